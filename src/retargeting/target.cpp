// What is worked out about a target once.
#include "retargeting/target.h"

#include "base/error.h"
#include "posing/floor.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber::retargeting {
namespace {

Rig rig_to_move(const Document& document, int figure) {
  std::optional<Rig> rig = Rig::of(document, document.figures[figure]);
  if (rig) return std::move(*rig);
  refuse({"the figure ", in_quotes(name_of(document.figures[figure], *document.skeleton)),
          " is not a humanoid, so it cannot take a humanoid's motion"});
}

/// The source's bone that a finger's bone follows, or -1. A hand with fewer fingers lends the nearest that it has.
int finger_to_follow(const Rig& source, int bone) {
  const int thumb = bone_of(Part::Thumb, side_of(bone));
  const int finger = (bone - thumb) / 3;
  for (const int step : {0, -1, 1, -2, 2, -3, 3}) {
    const int other = finger + step;
    if (step != 0 && (finger == 0 || other < 1 || other > 4)) continue;
    if (source.has(thumb + (3 * other)) || source.has(thumb + (3 * other) + 1)) return bone + (3 * step);
  }
  return -1;
}

/// The bone above `first`, then those from `first` to `last` that the rig has.
std::vector<int> run_of(const Rig& rig, Part first, Part last) {
  std::vector<int> run = {parent_bone(bone_of(first))};
  for (int bone = bone_of(first); bone <= bone_of(last); ++bone) {
    if (rig.has(bone)) run.push_back(bone);
  }
  return run;
}

}  // namespace

Target::Target(const Scene& scene, int figure, const Rig& source)
    : rig_(rig_to_move(scene.document(), figure)), scale_(rig_.leg_length / source.leg_length) {
  if (scene.dimensions() == Dimensions::Two) plane_normal_ = rig_.stage_from_world * kUnitZ;
  std::vector<int> carriers(rig_.skeleton.size(), -1);
  choose_bones(source, carriers);
  choose_leaders(source);
  find_floor(scene, carriers);
  group_bones();
}

void Target::choose_bones(const Rig& source, std::vector<int>& carriers) {
  const Skeleton& skeleton = rig_.skeleton;
  std::array<bool, kHumanoidBones> is_moved{};
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    // Fingers, eyes and a jaw that the source lacks are left for the user to pose.
    const Part part = part_of(bone);
    is_moved[bone] = rig_.has(bone) && (part < Part::Thumb || finger_to_follow(source, bone) >= 0) &&
                     ((part != Part::Eye && part != Part::Jaw) || source.has(bone));
    if (is_moved[bone]) carriers[rig_.joint(bone)] = bone;
  }
  for (int j = 0; j < skeleton.size(); ++j) {
    if (carriers[j] < 0 && skeleton.parent(j) >= 0) carriers[j] = carriers[skeleton.parent(j)];
  }

  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    const auto is_in = [&](const Limb& limb) { return rig_.has(limb.upper) && bone > limb.upper && bone <= limb.end; };
    if (!is_moved[bone] && std::ranges::none_of(kLimbs, is_in)) continue;
    const int joint = rig_.joint(bone);
    Bone& added = bones_.emplace_back();
    added.bone = bone;
    added.joint = joint;
    added.anchor = joint < 0 || skeleton.parent(joint) < 0 ? -1 : carriers[skeleton.parent(joint)];
    added.carrier = parent_bone(bone);
    while (added.carrier > 0 && !is_moved[added.carrier]) added.carrier = parent_bone(added.carrier);
    if (added.anchor >= 0 && added.anchor < bone && part_of(bone) != Part::Foot) added.carrier = added.anchor;
    added.offset = rig_.positions[bone] - rig_.positions[std::max(added.carrier, 0)];
    added.direction = kZeroVector;
    added.from_bearing = rig_.from_t_pose[bone].conjugate();
    if (joint < 0) continue;
    const Quat axes = rig_.parent_axes(joint);
    added.before = axes.conjugate();
    added.after = axes * skeleton[joint].standing().rotation;
    if (added.is_translated()) to_parent_[bone] = affine_inverse_or_zero(rig_.parent_matrix(joint));
  }
}

void Target::choose_leaders(const Rig& source) {
  const auto entry = [&](int bone) -> Bone& { return *std::ranges::find(bones_, bone, &Bone::bone); };
  for (Bone& bone : bones_) {
    if (bone.joint < 0) continue;
    if (source.has(bone.bone)) bone.follows = bone.bone;
    if (part_of(bone.bone) >= Part::Thumb) bone.follows = finger_to_follow(source, bone.bone);
  }
  // A spine or a neck shares out the source's bend evenly, however many bones each has.
  for (const auto& [first, last] : {std::pair(Part::Spine, Part::UpperChest), std::pair(Part::Neck, Part::Head)}) {
    const std::vector<int> ours = run_of(rig_, first, last);
    const std::vector<int> theirs = run_of(source, first, last);
    for (int i = 1, steps = count(ours) - 1; i <= steps; ++i) {
      const int along = i * (count(theirs) - 1);
      Bone& bone = entry(ours[i]);
      bone.follows = theirs[along / steps];
      if (along % steps == 0) continue;
      bone.also_follows = theirs[(along / steps) + 1];
      bone.second_share = static_cast<float>(along % steps) / static_cast<float>(steps);
    }
  }
  for (const auto [upper, lower, end] : kLimbs) {
    if (!rig_.has(upper) || !source.has(upper)) continue;
    const auto aim = [&](int from, int to) {
      entry(from).follows = from;
      entry(from).aim = {from, to};
      entry(from).direction = rig_.positions[to] - rig_.positions[from];
    };
    const bool is_whole = !rig_.has(lower) || rig_.body.folded_leg_of(upper) != nullptr;
    aim(upper, is_whole ? end : lower);
    is_whole ? void(entry(lower).follows = -1) : aim(lower, end);
  }
}

void Target::find_floor(const Scene& scene, std::span<const int> carriers) {
  const Document& document = scene.document();
  // The scene's floor under the hips, as it is for the rig with even scales.
  const int hips = rig_.joint(0);
  const Mat4 real = world_matrix(scene.skeleton(), standing_pose(scene.skeleton()), hips);
  const Vec3 up_world = document.upright.conjugate() * kUnitY;
  const Vec3 under_world = origin_of(real) + up_world * (floor_of(scene) - up_world.dot(origin_of(real)));
  floor_ = transform_point(rig_.matrices[hips] * affine_inverse_or_zero(real), under_world).y();

  // A bare skeleton's feet have no flesh, so they get soles where the floor is, if it stands on that.
  std::vector<std::pair<int, Vec3>> pads;
  for (int side = 0; side < 2 && !has_mesh(rig_.figure); ++side) {
    const int foot = kLegs[side].end;
    const int bone = rig_.has(foot) ? foot : rig_.bone_above(foot);
    const Vec3& ankle = rig_.positions[foot];
    pads.emplace_back(bone, ankle);
    if (ankle.y() < floor_ || ankle.y() > floor_ + (0.2F * rig_.leg_length)) continue;
    for (const Vec3& point : {ankle, Vec3(ankle + rig_.balls[side])})
      pads.emplace_back(bone, Vec3(point.x(), floor_, point.z()));
  }
  hulls_ = hulls_of(rig_, carriers, pads);

  // A foot without toes rolls over its tip.
  for (int side = 0; side < 2; ++side) {
    if (rig_.has(kLegs[side].end + 1)) continue;
    for (const auto& block : hulls_[kLegs[side].end].blocks)
      rig_.balls[side].z() = std::max(rig_.balls[side].z(), block.col(2).maxCoeff());
  }

  const float bottom = std::min(lowest_of(rig_, hulls_), rig_.positions[kLegs[0].end].y());
  // Soles that were modelled a hair above the floor keep that height, so that standing is the rest pose.
  const bool is_as_modelled = !document.floor_height && bottom > floor_ && bottom < floor_ + (0.02F * rig_.leg_length);
  if (is_as_modelled || (rig_.stage_from_world * up_world).y() < 0.99F) floor_ = bottom;
  standing_level_ = floor_ + std::min(rig_.positions[kLegs[0].end].y(), rig_.positions[kLegs[1].end].y()) - bottom;
}

void Target::group_bones() {
  for (const Bone& entry : bones_) {
    const int bone = entry.bone;
    if (hulls_[bone].blocks.empty()) continue;
    const Part part = part_of(bone);
    const int side = static_cast<int>(side_of(bone));
    const int foot = kLegs[side].end;
    all_.push_back(bone);
    if (part == Part::Foot || part == Part::Toes || (!rig_.has(foot) && bone == rig_.bone_above(foot))) {
      soles_[side].push_back(bone);
    } else if (part == Part::LowerArm || part == Part::Hand || part >= Part::Thumb ||
               (part == Part::UpperArm && !rig_.has(bone + 1))) {
      forearms_[side].push_back(bone);
    } else if (part != Part::LowerLeg) {
      trunk_.push_back(bone);
    }
  }
}

}  // namespace limber::retargeting
