#include "posing/skeleton_edits.h"

#include "base/error.h"
#include "math/checks.h"
#include "rig/kinematics.h"
#include "rig/names.h"
#include "scene/mirror.h"
#include "scene/morphs.h"
#include "scene/props.h"
#include "scene/stored.h"

namespace limber {
namespace {

/// A document's joints while they are out of order.
struct Draft {
  explicit Draft(const Document& document)
      : joints(document.skeleton->joints()), fk(document.fk_pose), shown(document.shown_pose), figures(joints.size()) {
    for (int f = 0; f < count(document.figures); ++f)
      std::fill_n(figures.begin() + document.figures[f].first_joint, document.figures[f].joint_count, f);
  }

  int add(Joint joint, int figure) {
    fk.push_back(joint.rest);
    shown.push_back(joint.rest);
    figures.push_back(figure);
    joints.push_back(std::move(joint));
    return count(joints) - 1;
  }

  /// Keeps it where it is in the world, in each of the three poses.
  void reparent(const Document& document, int joint, int parent) {
    const Skeleton& skeleton = *document.skeleton;
    const auto local_in = [&](const Pose& pose) {
      return checked_transform(decompose(affine_inverse_or_zero(world_matrix(skeleton, pose, parent)) *
                                         world_matrix(skeleton, pose, joint)));
    };
    joints[joint].parent = parent;
    joints[joint].rest = local_in(skeleton.rest_pose());
    fk[joint] = local_in(document.fk_pose);
    shown[joint] = local_in(document.shown_pose);
    reparented.push_back(joint);
  }

  /// Figure by figure, parents first, and otherwise in the order that they had.
  std::vector<int> order(int figure_count) const {
    std::vector<int> ordered;
    std::vector<bool> is_placed(joints.size());
    for (int f = 0; f < figure_count; ++f) {
      for (int j = 0; j < count(joints); ++j) {
        const auto end = static_cast<std::ptrdiff_t>(ordered.size());
        for (int up = j; figures[j] == f && up >= 0 && !is_placed[up]; up = joints[up].parent) {
          is_placed[up] = true;
          ordered.insert(ordered.begin() + end, up);
        }
      }
    }
    return ordered;
  }

  std::vector<Joint> joints;
  Pose fk;
  Pose shown;
  /// -1 for a joint that is deleted.
  std::vector<int> figures;
  std::vector<int> reparented;
};

/// A joint's keys are measured from its parent, so they mean nothing under another.
void drop_keys_of(Document& document, const std::vector<int>& joints) {
  const auto is_theirs = [&](const Track& track) {
    return track.id.is_of_joint() && std::ranges::count(joints, track.id.owner) > 0;
  };
  for (Shared<Clip>& clip : document.clips) std::erase_if(clip.edit().tracks, is_theirs);
}

/// Returns each of the draft's joints' new index, or -1.
std::vector<int> finish(Document& document, const Draft& draft) {
  Document done = document;
  let_go(done, [&](const Prop* /*prop*/, int joint) { return draft.figures[joint] < 0; });
  const int figure_count = std::ranges::max(draft.figures) + 1;
  done.figures.resize(std::max(figure_count, count(done.figures)));
  for (Figure& figure : done.figures) figure.joint_count = 0;
  done.fk_pose.clear();
  done.shown_pose.clear();
  std::vector<Joint> joints;
  std::vector<int> places(draft.joints.size(), -1);
  for (const int j : draft.order(figure_count)) {
    places[j] = count(joints);
    Figure& figure = done.figures[draft.figures[j]];
    if (figure.joint_count++ == 0) figure.first_joint = places[j];
    int& parent = joints.emplace_back(draft.joints[j]).parent;
    if (parent >= 0) parent = places[parent];
    done.fk_pose.push_back(draft.fk[j]);
    done.shown_pose.push_back(draft.shown[j]);
  }
  if (joints.empty()) refuse({"A scene needs at least one joint."});
  done.skeleton = done.skeleton->with_joints(std::move(joints));
  drop_keys_of(done, draft.reparented);
  renumber_joints(done, places);
  drop_broken_handles(done);

  for (int f = count(done.figures) - 1; f >= 0; --f) {
    if (done.figures[f].joint_count > 0) continue;
    remove_morphs_of(done, f);
    done.figures.erase(done.figures.begin() + f);
    for (int c = count(done.clips) - 1; c >= 0; --c) {
      Clip& clip = done.clips[c].edit();
      const bool was_its = clip.source_figure == f;
      if (clip.source_figure >= f) clip.source_figure = was_its ? -1 : clip.source_figure - 1;
      if (!was_its || !clip.tracks.empty()) continue;
      done.clips.erase(done.clips.begin() + c);
      if (done.active_clip >= c) done.active_clip = done.active_clip == c ? -1 : done.active_clip - 1;
    }
  }
  document = std::move(done);
  return places;
}

void check_unbound(const Document& document, int joint) {
  if (is_bound(document, joint))
    refuse({"A mesh is bound to ", document.skeleton->describe(joint),
            ", so it cannot be changed. Bones that you draw can."});
}

void check_takes_children(const Document& document, int joint) {
  if (joint >= 0 && !takes_children(document, joint)) refuse({"Bones cannot be added to a model from a file."});
}

const Pose& pose_to_measure(const Document& document, MeasuredIn pose) {
  return pose == MeasuredIn::RestPose ? document.skeleton->rest_pose() : document.shown_pose;
}

/// Moves a joint in its parent's space: at rest, in both poses and in every key.
void shift_joint(Draft& draft, std::vector<Shared<Clip>>& clips, int joint, const Vec3& by) {
  for (Transform* local : {&draft.joints[joint].rest, &draft.fk[joint], &draft.shown[joint]}) local->translation += by;
  for (Shared<Clip>& clip : clips) {
    if (clip->find({joint, Channel::Translation}) == nullptr) continue;
    std::vector<float>& values = clip.edit().edit({joint, Channel::Translation}).values;
    for (size_t at = 0; at < values.size(); at += 3) Vec3::Map(&values[at]) += by;
  }
}

}  // namespace

bool is_bound(const Document& document, int joint) {
  const Figure& figure = document.figures[figure_of(document, joint)];
  if (!figure.model) return false;
  return figure.built_in.empty() || joint - figure.first_joint < count(figure.model->skins[0]);
}

bool takes_children(const Document& document, int joint) {
  const Figure& figure = document.figures[figure_of(document, joint)];
  return !figure.model || !figure.built_in.empty();
}

int add_joint(Document& document, int parent, const Vec3& position_world, MeasuredIn pose) {
  check_vector(position_world, "position");
  check_takes_children(document, parent);
  Draft draft(document);
  Joint joint{.parent = parent};
  joint.rest.translation =
      transform_point(affine_inverse_or_zero(world_matrix(*document.skeleton, pose_to_measure(document, pose), parent)),
                      position_world);
  for (int number = 1; joint.name.empty() || std::ranges::count(draft.joints, joint.name, &Joint::name) > 0; ++number)
    joint.name = text({"bone", number});
  draft.add(std::move(joint), parent < 0 ? count(document.figures) : draft.figures[parent]);
  return finish(document, draft).back();
}

void move_joint(Document& document, int joint, const Vec3& position_world, MeasuredIn pose) {
  check_unbound(document, joint);
  check_vector(position_world, "position");
  const Skeleton& skeleton = *document.skeleton;
  const Pose& measured = pose_to_measure(document, pose);
  const Vec3 shift_world = position_world - world_point(skeleton, measured, joint);
  Draft draft(document);
  const auto shift = [&](int j, const Vec3& by_world) {
    const Mat3 to_parent = inverse_or_zero(linear_of(world_matrix(skeleton, measured, skeleton.parent(j))));
    shift_joint(draft, document.clips, j, to_parent * by_world);
  };
  shift(joint, shift_world);
  for (const int child : skeleton.children(joint)) shift(child, -shift_world);
  finish(document, draft);
}

void move_rest_tip(Document& document, int joint, const Vec3& position_world) {
  check_unbound(document, joint);
  check_vector(position_world, "position");
  const Skeleton& skeleton = *document.skeleton;
  Draft draft(document);
  draft.joints[joint].tip =
      transform_point(affine_inverse_or_zero(world_matrix(skeleton, skeleton.rest_pose(), joint)), position_world);
  finish(document, draft);
}

void replace_joints(Document& document, int figure, std::span<const Joint> joints) {
  const JointRange range = joints_of(document.figures[figure]);
  check_unbound(document, range.first);
  Document replaced = document;
  Draft draft(document);
  std::ranges::replace(draft.figures, figure, -1);
  std::vector<int> places;
  for (Joint joint : joints) {
    if (joint.parent >= 0) joint.parent = places[joint.parent];
    const int old = places.empty() ? range.first : find_joint(document, joint.name, figure);
    if (old < 0 || draft.figures[old] >= 0 || draft.joints[old].parent != joint.parent) {
      places.push_back(draft.add(std::move(joint), figure));
      continue;
    }
    shift_joint(draft, replaced.clips, old, joint.rest.translation - draft.joints[old].rest.translation);
    if (const Quat& rested = draft.joints[old].rest.rotation; rested.coeffs() != joint.rest.rotation.coeffs()) {
      for (Transform* local : {&draft.fk[old], &draft.shown[old]})
        local->rotation = (joint.rest.rotation * rested.conjugate() * local->rotation).normalized();
    }
    joint.node = draft.joints[old].node;
    draft.joints[old] = std::move(joint);
    draft.figures[old] = figure;
    places.push_back(old);
  }
  finish(replaced, draft);
  document = std::move(replaced);
}

int reparent_joint(Document& document, int joint, int parent) {
  check_unbound(document, joint);
  check_takes_children(document, parent);
  const Skeleton& skeleton = *document.skeleton;
  if (parent >= 0 && skeleton.is_within(parent, joint))
    refuse({"A bone cannot hang from itself, or from one below it."});
  Draft draft(document);
  draft.reparent(document, joint, parent);
  for (int j = joint; j < skeleton.size() && parent >= 0; ++j) {
    if (skeleton.is_within(j, joint)) draft.figures[j] = draft.figures[parent];
  }
  return finish(document, draft)[joint];
}

void delete_joint(Document& document, int joint) {
  check_unbound(document, joint);
  Draft draft(document);
  for (const int child : document.skeleton->children(joint))
    draft.reparent(document, child, document.skeleton->parent(joint));
  draft.figures[joint] = -1;
  finish(document, draft);
}

void mirror_branch(Document& document, int joint) {
  const Skeleton& skeleton = *document.skeleton;
  skeleton.check_index(joint);
  if (skeleton.parent(joint) < 0) refuse({"Pick the first bone of the limb to mirror, rather than the root."});
  check_takes_children(document, joint);
  const auto rest_at = [&](int j) { return world_point(skeleton, skeleton.rest_pose(), j); };
  const Vec3 left = document.upright.conjugate() * kUnitX;
  const Vec3 middle = rest_at(skeleton.root_of(joint));
  Draft draft(document);
  std::vector<int> twins(skeleton.size(), -1);
  float leftness = 0;
  for (int j = joint; j < skeleton.size(); ++j)
    leftness += skeleton.is_within(j, joint) ? left.dot(rest_at(j) - middle) : 0;
  // The twins rest with their parent's axes, so each one's offset is taken in the same space.
  const Mat3 to_local =
      inverse_or_zero(linear_of(world_matrix(skeleton, skeleton.rest_pose(), skeleton.parent(joint))));
  const auto image_of = [&](int j) -> Vec3 { return rest_at(j) - left * (2 * left.dot(rest_at(j) - middle)); };
  for (int j = joint; j < skeleton.size(); ++j) {
    if (!skeleton.is_within(j, joint)) continue;
    const int parent = skeleton.parent(j);
    Joint twin{.parent = j == joint ? parent : twins[parent]};
    twin.rest.translation = to_local * (image_of(j) - (j == joint ? rest_at(parent) : image_of(parent)));
    std::string& name = draft.joints[j].name;
    const auto other_name = leftness > 0 ? right_name_for : left_name_for;
    if (name.size() < 2 || other_name("_" + name).empty()) name += leftness > 0 ? ".L" : ".R";
    twin.name = other_name(name);
    twins[j] = draft.add(std::move(twin), draft.figures[j]);
  }
  finish(document, draft);
}

void delete_figure(Document& document, int figure) {
  Draft draft(document);
  std::ranges::replace(draft.figures, figure, -1);
  finish(document, draft);
}

void set_humanoid(Document& document, int joint, const std::string& name) {
  const Figure& figure = document.figures[figure_of(document, joint)];
  const JointRange range = joints_of(figure);
  const bool is_built_in = !figure.built_in.empty();
  std::vector<Joint> joints = document.skeleton->joints();
  for (int j = range.first; j < range.end; ++j) {
    if (joints[j].humanoid.empty() || (j != joint && joints[j].humanoid != name)) continue;
    joints[j].humanoid.clear();
    if (!is_built_in) joints[j].limits = {};
  }
  joints[joint].humanoid = name;
  document.skeleton = document.skeleton->with_joints(std::move(joints));
  drop_broken_handles(document);
}

}  // namespace limber
