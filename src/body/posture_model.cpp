// The inputs and outputs here must agree with those in scripts/posture/fit.mjs.
#include "body/posture_model.h"

#include "body/network.h"
#include "math/rotation.h"

namespace limber {
namespace {

#include "body/posture_weights.inc"

constexpr std::array kLimbPoints = {Part::UpperArm, Part::LowerArm, Part::Hand,
                                    Part::UpperLeg, Part::LowerLeg, Part::Foot};
constexpr int kModelledPoints = 2 + (2 * kLimbPoints.size());
/// The outputs are two directions of the hips, three of each limb, and then turns.
constexpr size_t kFirstTurn = 14;
/// Inputs are in half metres, and flags are a half.
constexpr float kInputScale = 2;
constexpr float kFlag = 0.5F;
constexpr float kAnkleHeight = 0.085F;
/// How much of a point's miss is added to what the model is told of it in the next round.
constexpr float kFeedback = 0.7F;
/// Metres. Nothing that the model was fitted on is farther from the middle of its points.
constexpr float kFarthestInput = 1.2F;

int bone_of_point(int point) {
  if (point < 2) return bone_of(point == 0 ? Part::Hips : Part::Head);
  return bone_of(kLimbPoints[(point - 2) % kLimbPoints.size()], kBothSides[(point - 2) / kLimbPoints.size()]);
}

/// The rotation that takes one axis to a direction exactly, and another as near its own as can be.
Quat bearing_for(const Vec3& axis, const Vec3& direction, const Vec3& other_axis, const Vec3& other_direction) {
  const Vec3 way = direction_or(direction, axis);
  const Quat aimed = arc(axis, way);
  return rotation_about(way, angle_about(way, aimed * other_axis, other_direction)) * aimed;
}

/// `to_query` takes the model's axes, in which the hips face about +Z, to the query's.
HumanoidPose pose_from_outputs(std::span<const Vec3> outputs, const Quat& to_query) {
  HumanoidPose pose;
  const Quat hips = bearing_for(kUnitY, outputs[1], kUnitX, outputs[0]);
  pose.turns[0] = to_query * hips;
  const std::span<const Vec3> turns = outputs.subspan(kFirstTurn);
  Quat chest = hips;
  for (int bone = 1; bone <= bone_of(Part::Head); ++bone) {
    pose.turns[bone] = from_rotation_vector(turns[bone - 1]);
    if (bone <= bone_of(Part::UpperChest)) chest *= pose.turns[bone];
  }
  for (const Side side : kBothSides) {
    const auto s = static_cast<size_t>(side);
    size_t next = 5 + (3 * s);
    for (const Part part : {Part::Shoulder, Part::Hand, Part::Foot})
      pose.turns[bone_of(part, side)] = from_rotation_vector(turns[next++]);
    for (const bool is_arm : {true, false}) {
      const std::span<const Vec3> limb = outputs.subspan(2 + (6 * s) + (is_arm ? 0 : 3));
      const Vec3 along = is_arm ? Vec3(kUnitX * (side == Side::Left ? 1 : -1)) : Vec3(-kUnitY);
      const Vec3 point = kUnitZ * (is_arm ? -1 : 1);
      const Vec3 upper = direction_or(limb[0], along);
      const Vec3 lower = direction_or(limb[1], along);
      const Vec3 hinge = direction_or(limb[2].cross(upper + lower) + upper.cross(lower), point.cross(along));
      const Quat bearing = bearing_for(along, upper, point.cross(along), hinge);
      const Quat above = is_arm ? chest * pose.turns[bone_of(Part::Shoulder, side)] : hips;
      const int top = bone_of(is_arm ? Part::UpperArm : Part::UpperLeg, side);
      pose.turns[top] = above.conjugate() * bearing;
      // A limb that is quite straight would not know which way to bend.
      pose.turns[top + 1] = rotation_about(point.cross(along), std::max(angle_about(hinge, upper, lower), radians(4)));
    }
  }
  return pose;
}

using BodyInput = std::array<float, kBodySizes.front()>;
using BodyOutputs = std::array<Vec3, kBodySizes.back() / 3>;

/// The mean of the network's answer and its answer in a mirror, so that symmetric points give a symmetric pose.
BodyOutputs run_both_ways(const BodyInput& input) {
  static const Network network(kBodySizes, kBodyWeights, kBodyQuanta);
  const auto twin_in = [](size_t index, size_t first, size_t run) {
    return index < first ? index : first + ((index - first + run) % (2 * run));
  };
  BodyInput mirrored = input;
  for (size_t p = 0; p < kModelledPoints; ++p)
    Vec4::Map(&mirrored[4 * twin_in(p, 2, kLimbPoints.size())]) =
        Vec4::Map(&input[4 * p]).cwiseProduct(Vec4(-1, 1, 1, 1));
  BodyOutputs outputs;
  BodyOutputs others;
  network.run(input, {outputs[0].data(), kBodySizes.back()});
  network.run(mirrored, {others[0].data(), kBodySizes.back()});
  for (size_t o = 0; o < outputs.size(); ++o) {
    // The way to the hips' left flips as a turn's axis does. The rest before the turns are plain directions.
    const bool is_turn = o >= kFirstTurn;
    const size_t twin = is_turn ? twin_in(o, kFirstTurn + 5, 3) : twin_in(o, 2, 6);
    outputs[o] = (outputs[o] + others[twin].cwiseProduct(is_turn || o == 0 ? Vec3(1, -1, -1) : Vec3(-1, 1, 1))) / 2;
  }
  return outputs;
}

}  // namespace

bool is_modelled(int bone) {
  return bone == 0 || bone == bone_of(Part::Head) || std::ranges::count(kLimbPoints, part_of(bone)) > 0;
}

PredictedPosture predict_posture(const Proportions& proportions, const PostureQuery& query, int rounds) {
  const auto point_at = [&](int point) -> const std::optional<Vec3>& { return query.points[bone_of_point(point)]; };
  Vec3 middle = kZeroVector;
  float given = 0;
  for (int p = 0; p < kModelledPoints; ++p) {
    middle += point_at(p).value_or(kZeroVector);
    given += point_at(p) ? 1 : 0;
  }
  middle /= given;
  const bool heeds_floor =
      !query.points[bone_of(Part::Foot, Side::Left)] && !query.points[bone_of(Part::Foot, Side::Right)];

  std::array<Vec3, kModelledPoints> corrections;
  corrections.fill(kZeroVector);
  float floor_correction = 0;
  float heading = query.heading;
  PredictedPosture posture;
  for (int round = 0; round < rounds; ++round) {
    const Quat to_query = rotation_about(kUnitY, heading);
    const float scale = kInputScale / proportions.unit;
    BodyInput input{};
    for (int p = 0; p < kModelledPoints; ++p) {
      if (!point_at(p)) continue;
      const Vec3 offset = to_query.conjugate() * Vec3(*point_at(p) - middle + corrections[p]) * scale;
      const Vec3 bounded = offset * std::min(kInputScale * kFarthestInput / (offset.norm() + 1e-9F), 1.0F);
      Vec4::Map(&input[4 * static_cast<size_t>(p)]) = padded(bounded) + Vec4::UnitW() * kFlag;
    }
    if (heeds_floor) {
      input[input.size() - 3] =
          std::clamp((query.floor_height - middle.y() + floor_correction) * scale, -2 * kInputScale, 0.0F);
      input[input.size() - 2] = kFlag;
    }
    input.back() = query.is_heading_known ? 0 : kFlag;
    posture.pose = pose_from_outputs(run_both_ways(input), to_query);
    posture.bones = proportions.place(posture.pose);

    std::array<Vec3, kHumanoidBones>& at = posture.bones.at;
    Vec3 shift = middle;
    for (int p = 0; p < kModelledPoints; ++p) shift -= point_at(p) ? Vec3(at[bone_of_point(p)] / given) : kZeroVector;
    for (const int bone : main_bones()) at[bone] += shift;
    for (int p = 0; p < kModelledPoints; ++p) {
      if (point_at(p)) corrections[p] += (*point_at(p) - at[bone_of_point(p)]) * kFeedback;
    }
    const float lowest_ankle =
        std::min(at[bone_of(Part::Foot, Side::Left)].y(), at[bone_of(Part::Foot, Side::Right)].y());
    floor_correction += kFeedback * (query.floor_height + (kAnkleHeight * proportions.unit) - lowest_ankle);
    const Vec3 left = posture.pose.turns[0] * kUnitX;
    if (!query.is_heading_known) heading = std::atan2(-left.z(), left.x());
  }
  return posture;
}

PredictedLimb predict_limb(bool is_arm, Side side, const Vec3& reach, const Vec3& up) {
  static const Network arm(kArmSizes, kArmWeights, kArmQuanta);
  static const Network leg(kLegSizes, kLegWeights, kLegQuanta);
  // The networks are the left limbs'.
  const Vec3 mirror(side == Side::Left ? 1 : -1, 1, 1);
  const std::array<Vec3, 2> input = {reach.cwiseProduct(mirror) * (kInputScale / std::max(reach.norm(), 1.0F)),
                                     up.cwiseProduct(mirror)};
  std::array<Vec3, 2> output;
  (is_arm ? arm : leg).run({input[0].data(), 6}, {output[0].data(), 6});
  return {output[0].cwiseProduct(mirror), on_side(from_rotation_vector(output[1]), side)};
}

}  // namespace limber
