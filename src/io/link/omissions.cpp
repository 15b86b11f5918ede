#include "io/link/omissions.h"

namespace limber::link {

void omit_details(Document& document, bool omits_extra_bones, bool omits_all_names) {
  std::vector<Joint> joints = document.skeleton->joints();
  std::vector<int> uses(joints.size());
  for (const int pin : document.pins) ++uses[pin];
  for (const Handle& handle : document.handles) ++uses[handle.end];
  for (const Prop& prop : *document.props) {
    for (const Grip& grip : prop.grips) ++uses[grip.joint];
  }
  for (const Figure& figure : document.figures) {
    const int first = figure.first_joint;
    const int end = first + figure.joint_count;
    bool is_humanoid = false;
    for (int j = first; j < end; ++j) is_humanoid |= !joints[j].humanoid.empty();
    for (int j = end - 1; j >= first && is_humanoid && figure.built_in.empty(); --j) {
      Joint& joint = joints[j];
      joint.node = std::min(joint.node, 0);  // all that a bare skeleton needs of it is that it had a model
      if (joint.humanoid.empty() || omits_all_names) joint.name.clear();
      const bool is_posed = document.fk_pose[j] != joint.rest || document.shown_pose[j] != joint.rest;
      if (!omits_extra_bones || is_posed || uses[j] > 0 || !joint.humanoid.empty()) {
        if (joint.parent >= 0) ++uses[joint.parent];
      } else {
        joint = {.parent = joint.parent, .posable = joint.posable, .node = joint.node};
        document.fk_pose[j] = document.shown_pose[j] = joint.rest;
      }
    }
  }
  document.skeleton = document.skeleton->with_joints(std::move(joints));
}

}  // namespace limber::link
