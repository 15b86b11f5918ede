#include "figures/as_body.h"

#include "base/error.h"
#include "humanoid/body_limits.h"
#include "humanoid/recognise.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"
#include "scene/stored.h"

namespace limber {

namespace {

constexpr const char* kUnsureWarning =
    "Limber is not sure which bones of this rig are which, so it has no humanoid map. If it is a humanoid, choose Map "
    "the body, under Poses.";

bool has_humanoid_names(const Skeleton& skeleton, JointRange range) {
  const auto joints = std::span(skeleton.joints()).subspan(range.first, range.end - range.first);
  return std::ranges::any_of(joints, [](const Joint& joint) { return !joint.humanoid.empty(); });
}

Recognition recognise_figure(const Document& document, int figure, const std::optional<Landmarks>& landmarks,
                             std::span<const Vec4> flesh = {}) {
  const Figure& which = document.figures[figure];
  return recognise(*document.skeleton, joints_of(which), {which.model.get(), document.clips, landmarks, flesh});
}

void write_map(const Recognition& found, JointRange range, std::vector<Joint>& joints) {
  for (int bone = kHumanoidBones - 1; bone >= 0; --bone) {
    if (found.map.joints[bone] >= 0) joints[found.map.joints[bone]].humanoid = bone_name(bone);
  }
  for (int j = range.first; j < range.end && found.t_pose; ++j) joints[j].stance = (*found.t_pose)[j].rotation;
}

void apply_map(const Recognition& found, JointRange range, Document& document) {
  if (found.verdict != Verdict::Humanoid) return;
  std::vector<Joint> joints = document.skeleton->joints();
  write_map(found, range, joints);
  document.skeleton = document.skeleton->with_joints(std::move(joints));
}

/// A built-in figure has limits of its own. Any other's came with the map.
void clear_map(Document& document, int figure) {
  const JointRange range = joints_of(document.figures[figure]);
  std::vector<Joint> joints = document.skeleton->joints();
  if (document.figures[figure].built_in.empty()) remove_body_limits(*document.skeleton, range, joints);
  for (int j = range.first; j < range.end; ++j) joints[j].humanoid.clear();
  document.skeleton = document.skeleton->with_joints(std::move(joints));
}

void check_landmarks(const Document& document, const Landmarks& landmarks) {
  const Skeleton& skeleton = *document.skeleton;
  const std::array<std::pair<int, const char*>, 4> named = {
      {{landmarks.hips, "hips"}, {landmarks.head, "head"}, {landmarks.hand, "hand"}, {landmarks.foot, "foot"}}};
  for (int i = 0; i < count(named); ++i) {
    const auto [joint, part] = named[i];
    skeleton.check_index(joint, part);
    if (figure_of(document, joint) != figure_of(document, landmarks.hips))
      refuse({"The ", part, ", ", skeleton.describe(joint), ", is not of the same figure as the hips."});
    for (int other = 1; other < count(named); ++other) {
      if (other == i || !skeleton.is_within(joint, named[other].first)) continue;
      refuse({"The ", part, " cannot be ", skeleton.describe(joint), ", as that is the ", named[other].second,
              " or hangs from it."});
    }
  }
}

}  // namespace

bool prepare_body(Document& document, std::span<const Vec4> flesh) {
  bool has_no_pose = false;
  const JointRange range = joints_of(document.figures[0]);
  if (!has_humanoid_names(*document.skeleton, range)) {
    const Recognition found = recognise_figure(document, 0, std::nullopt, flesh);
    if (found.verdict == Verdict::Unsure) document.warnings.emplace_back(kUnsureWarning);
    apply_map(found, range, document);
    has_no_pose = found.has_no_pose;
  }
  limit_bones(document, 0);
  return has_no_pose;
}

void name_bones(Document& document, int figure) {
  const JointRange range = joints_of(document.figures[figure]);
  if (has_humanoid_names(*document.skeleton, range)) return;
  Recognition found = recognise_figure(document, figure, std::nullopt);
  found.t_pose.reset();
  apply_map(found, range, document);
}

bool limit_bones(Document& document, int figure) {
  const Skeleton& skeleton = *document.skeleton;
  const std::optional<Humanoid> body = Humanoid::of(skeleton, joints_of(document.figures[figure]));
  // A cut-out's limbs fold in its plane, as no body's do.
  const Vec3 sizes = joint_bounds(skeleton, skeleton.rest_pose()).sizes();
  if (!body || (sizes.z() == 0 && body->map(Part::Toes) >= 0)) return false;
  std::vector<Joint> joints = skeleton.joints();
  add_body_limits(skeleton, *body, document.clips, joints);
  document.skeleton = skeleton.with_joints(std::move(joints));
  return true;
}

void unmap_humanoid(Document& document, int figure) {
  clear_map(document, figure);
  drop_broken_handles(document);
}

void map_humanoid(Document& document, const Landmarks& landmarks) {
  check_landmarks(document, landmarks);
  const Skeleton& skeleton = *document.skeleton;
  const int figure = figure_of(document, landmarks.hips);
  const JointRange range = joints_of(document.figures[figure]);
  const Recognition found = recognise_figure(document, figure, landmarks);
  if (found.verdict != Verdict::Humanoid) {
    refuse({"No body has the hand ", skeleton.describe(landmarks.hand), " and the foot ",
            skeleton.describe(landmarks.foot),
            ". Each must end a limb that has a twin on the other side, and all must hang from one joint."});
  }
  if (!skeleton.is_within(landmarks.head, found.map(Part::Hips)))
    refuse({"The head, ", skeleton.describe(landmarks.head), ", does not hang from the hips."});

  clear_map(document, figure);
  apply_map(found, range, document);
  if (document.figures[figure].built_in.empty()) limit_bones(document, figure);
  drop_broken_handles(document);
  std::erase(document.warnings, kUnsureWarning);
}

}  // namespace limber
