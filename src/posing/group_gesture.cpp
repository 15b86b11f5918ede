// The Move tool on several joints at once. Each has a drag of its own, and parents go first.
#include "base/sort.h"
#include "posing/gesture.h"
#include "posing/grips.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// Of the figure's size. Limbs take turns to move this far, so that none runs into where another still is.
constexpr float kLongestGroupStep = 0.01F;
constexpr double kMostGroupSteps = 32;

class GroupGesture final : public Gesture {
 public:
  GroupGesture(const Scene& scene, const RigGuide& guide, const DragOptions& options, std::vector<int> joints)
      : unpinned_(without_pins(scene, joints)),
        start_world_(precise_world_point(scene.skeleton(), scene.pose(), options.joint, options.point_local)),
        longest_step_(kLongestGroupStep * guide.figure_sizes[figure_of(scene.document(), options.joint)]) {
    const Skeleton& skeleton = scene.skeleton();
    // A loose foot may be listed before the hips that carry its leg.
    heap_sort(joints, [&](int joint) { return std::pair(chain_end_for(skeleton, -1, joint), joint); });
    for (int i = 0; i < count(joints); ++i) {
      const int joint = joints[i];
      if (i > 0 && joint == joints[i - 1]) continue;
      DragOptions own{.joint = joint, .is_plain = options.is_plain, .together = joints};
      const int end = chain_end_for(skeleton, -1, joint);
      if (!guide.bones[end].is_carried) own.root = root_of_move(scene, guide, joint);
      // No chain reaches above another of the joints, which it would move.
      for (const int above : std::span(joints).first(i)) {
        if (own.root && above > *own.root && skeleton.is_within(end, above)) own.root = above;
      }
      members_.push_back({begin_move(unpinned_, guide, own), precise_world_point(skeleton, scene.pose(), joint)});
      const std::vector<PinPlace>& places = members_.back().gesture->held;
      held.insert(held.end(), places.begin(), places.end());
    }
    goal = {.point_local = options.point_local, .root = options.joint, .end = options.joint};
    unpinned_joint = options.joint;
    has_own_target = true;
  }

  bool moves(int joint) const override {
    return std::ranges::any_of(members_, [&](const Member& member) { return member.gesture->moves(joint); });
  }

  std::optional<Pose> move(Scene& scene, const DragStep& step) override {
    const GripsSuspended suspended;  // Grips are seen to once, when the scene takes the whole pose.
    unpinned_.edit_pose(scene.pose(), held);
    const Vec3d path = step.point_world - start_world_ - shift_world_;
    const int parts = static_cast<int>(std::clamp(std::ceil(path.norm() / longest_step_), 1.0, kMostGroupSteps));
    for (int left = parts - 1; left >= 0; --left) {
      shift_world_ = step.point_world - start_world_ - path * (static_cast<double>(left) / parts);
      DragStep part = step;
      part.most_turn /= static_cast<float>(parts);
      part.is_exact &= left == 0;
      for (const Member& member : members_) {
        part.point_world = member.start_world + shift_world_;
        const Pose pose = *member.gesture->move(unpinned_, part);
        // Even at the same point, a joint must be solved again if its parent has moved.
        part.is_repeat &= pose == unpinned_.pose();
        unpinned_.edit_pose(pose, held);
      }
    }
    report_worst();
    return unpinned_.pose();
  }

 private:
  struct Member {
    std::unique_ptr<Gesture> gesture;
    Vec3d start_world;
  };

  /// The verdict is that of the joint that is farthest from its point.
  void report_worst() {
    double worst = -1;
    is_trailing = false;
    for (const auto& [gesture, start_world] : members_) {
      is_trailing |= gesture->is_trailing;
      const Vec3d target_world = start_world + shift_world_;
      const Goal& own = *gesture->goal;
      const double miss =
          (precise_world_point(unpinned_.skeleton(), unpinned_.pose(), own.end, own.point_local) - target_world).norm();
      if (miss <= worst) continue;
      worst = miss;
      goal = own;
      goal->set_target(target_world);
      report = gesture->report;
      obstacle = gesture->obstacle;
    }
  }

  /// The members work on this, so that none of them holds another's pin.
  Scene unpinned_;
  std::vector<Member> members_;
  Vec3d start_world_;
  Vec3d shift_world_ = Vec3d::Zero();
  float longest_step_;
};

}  // namespace

Scene without_pins(const Scene& scene, std::span<const int> joints) {
  Scene copy = scene;
  std::vector<int> pins = scene.document().pins;
  for (const int joint : joints) std::erase(pins, joint);
  copy.set_pins(pins);
  return copy;
}

std::unique_ptr<Gesture> begin_group(const Scene& scene, const RigGuide& guide, const DragOptions& options) {
  std::vector<int> joints = options.together;
  joints.push_back(options.joint);
  return std::make_unique<GroupGesture>(scene, guide, options, std::move(joints));
}

}  // namespace limber
