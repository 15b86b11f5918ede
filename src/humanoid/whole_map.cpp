#include "humanoid/whole_map.h"

namespace limber {
namespace {

void find_trunk(const Evidence& evidence, const BodyCandidate& body, BoneMap& map) {
  const Skeleton& skeleton = evidence.skeleton;
  const auto is_a = [&](int joint, BoneRole role) { return joint >= 0 && evidence.clues[joint].role == role; };
  // 3ds Max hangs the legs from the spine, and the arms from the neck.
  const int above = skeleton.parent(body.hips);
  const int hips = map(Part::Hips) =
      is_a(body.hips, BoneRole::Spine) && is_a(above, BoneRole::Hips) ? above : body.hips;
  int chest = is_a(body.chest, BoneRole::Neck) ? skeleton.parent(body.chest) : body.chest;
  if (body.head >= 0) chest = std::max(common_ancestor(skeleton, chest, skeleton.parent(body.head)), hips);

  std::vector<int> spine = run_between(skeleton, hips, chest);
  if (count(spine) > 1 && is_a(spine[0], BoneRole::Hips)) spine.erase(spine.begin());
  if (!spine.empty()) map(Part::Spine) = spine[0];
  if (count(spine) > 1) map(Part::Chest) = spine[count(spine) / 2];
  if (count(spine) > 2) map(Part::UpperChest) = spine.back();
  map(Part::Head) = body.head;
  if (const std::vector<int> neck = run_between(skeleton, chest, body.head); count(neck) > 1) map(Part::Neck) = neck[0];
}

void find_face(const Evidence& evidence, BoneMap& map) {
  const int head = map(Part::Head);
  for (int j = evidence.range.end - 1; j > head && head >= 0; --j) {
    const NameClue& clue = evidence.clues[j];
    if (clue.role != BoneRole::Jaw && clue.role != BoneRole::Eye) continue;
    if (!evidence.is_body[j] || clue.is_marker || clue.is_control || !evidence.skeleton.is_within(j, head)) continue;
    if (clue.role == BoneRole::Jaw && clue.side == 0) map(Part::Jaw) = j;
    if (clue.role == BoneRole::Eye && clue.side != 0) map(Part::Eye, clue.side > 0 ? Side::Left : Side::Right) = j;
  }
}

int collar_of(const Evidence& evidence, const Limb& arm) {
  const Skeleton& skeleton = evidence.skeleton;
  for (const int joint : run_between(skeleton, skeleton.parent(arm.branch), skeleton.parent(arm.upper))) {
    if (!evidence.clues[joint].is_helper) return joint;
  }
  return -1;
}

int toes_of(const Evidence& evidence, int foot) {
  if (foot < 0) return -1;
  int named = 0;
  int found = -1;
  for (const int child : evidence.children(foot)) {
    const NameClue& clue = evidence.clues[child];
    if (clue.is_marker || clue.is_control || clue.role >= BoneRole::Jaw || !evidence.skeleton[child].posable) continue;
    if (clue.role == BoneRole::Toes) ++named;
    if (clue.role == BoneRole::Toes || evidence.children(foot).size() == 1) found = child;
  }
  return named > 1 ? -1 : found;  // No one of several toes stands for all.
}

}  // namespace

BoneMap whole_map(const Evidence& evidence, const PosedShape& shape, const BodyCandidate& body) {
  BoneMap map;
  find_trunk(evidence, body, map);
  find_face(evidence, map);
  const Vec3 left_world = shape.at[body.legs.limbs[0].upper] - shape.at[body.legs.limbs[1].upper];
  for (const Side side : kBothSides) {
    const Limb& arm = body.arms.limbs[static_cast<int>(side)];
    const Limb& leg = body.legs.limbs[static_cast<int>(side)];
    map(Part::Shoulder, side) = collar_of(evidence, arm);
    map(Part::UpperArm, side) = arm.upper;
    map(Part::LowerArm, side) = arm.lower;
    map(Part::Hand, side) = arm.end;
    map(Part::UpperLeg, side) = leg.upper;
    map(Part::LowerLeg, side) = leg.lower;
    map(Part::Foot, side) = leg.end;
    map(Part::Toes, side) = toes_of(evidence, leg.end);
    find_fingers(evidence, shape, side, direction_or(left_world.cross(body.up_world), kZeroVector), map);
  }
  return map;
}

}  // namespace limber
