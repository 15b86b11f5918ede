#include "posing/palm.h"

#include "math/rotation.h"
#include "mesh/skinning.h"
#include "posing/guide_cache.h"
#include "posing/presets.h"

namespace limber {
namespace {

// Shares of the length from the wrist to the knuckles:
constexpr float kHalfPalmThickness = 0.13F;
constexpr float kThickestHandle = 0.2F;
constexpr float kHandSpacing = 1.1F;

/// Of a forearm, for a hand that has no fingers to measure.
constexpr float kHandShare = 0.4F;
constexpr float kTightestCurl = 0.74F;
/// A handle lies aslant in a fist, leaning towards the fingers.
constexpr float kHandleSlant = radians(15);
/// A prop that is this many times longer than it is wide is held like a tool.
constexpr float kLeastToolLength = 2.5F;

/// Tools are modelled with their origin at the handle, at the end beyond it, or in the middle.
PropGrip tool_grip(const Box3& bounds, int long_axis, float hand_length) {
  const Vec3 sizes = bounds.sizes();
  const int wide_axis = (long_axis + (sizes[(long_axis + 1) % 3] > sizes[(long_axis + 2) % 3] ? 1 : 2)) % 3;
  const float length = sizes[long_axis];
  const bool points_back = bounds.center()[long_axis] < -0.01F * length;
  const Vec3 along = Vec3::Unit(long_axis) * (points_back ? -1 : 1);
  Mat3 axes;
  axes << along.cross(Vec3::Unit(wide_axis)), along, Vec3::Unit(wide_axis);
  const float butt = along.dot(bounds.center()) - (length / 2);
  const float height = -butt > 0.05F * length ? -butt : 0.13F * length;
  Vec3 point = bounds.exteriorDistance(kZeroVector) < 0.02F * length ? kZeroVector : Vec3(bounds.center());
  point += along * (butt + height - along.dot(point));
  // A second hand goes below the first, if there is room.
  const float spacing = kHandSpacing * hand_length;
  const float radius = sizes.minCoeff() / 2;
  const bool is_bar = radius < 0.04F * length;
  return {orientation_of(axes), point, is_bar ? std::min(radius, kThickestHandle * hand_length) : radius,
          height > spacing ? spacing : -spacing};
}

}  // namespace

std::optional<Palm> Palm::of(const Scene& scene, int joint) {
  const std::string& name = scene.skeleton()[joint].humanoid;
  const bool is_forearm = name.ends_with("LowerArm");
  if (!is_forearm && !name.ends_with("Hand")) return std::nullopt;
  const std::shared_ptr<const RigGuide> guide = guide_of(scene);
  const Humanoid* const body = guide->body_at(scene, joint);
  const int bone = body == nullptr ? -1 : body->bone_at(joint);
  if (bone < 0 || (is_forearm && body->map(Part::Hand, side_of(bone)) >= 0)) return std::nullopt;
  Palm palm{{guide, body}, kZeroVector, kZeroVector, side_of(bone), bone};
  const Vec3 joint_world = scene.world_position(joint);
  Vec3 reach_world = kZeroVector;
  float fingers = 0;
  for (const Part finger : std::span(kFingers).subspan(1)) {
    if (body->map(finger, palm.side) < 0) continue;
    reach_world += scene.world_position(body->map(finger, palm.side)) - joint_world;
    ++fingers;
  }
  if (is_forearm && fingers == 0)
    reach_world = linear_of(scene.world_matrices()[joint]) * guide->lever_local(scene, joint);
  palm.knuckles =
      body->bearing(scene.skeleton(), scene.pose(), bone).conjugate() * reach_world / std::max(fingers, 1.0F);
  if (is_forearm) {
    palm.wrist = palm.knuckles / (1 + kHandShare);
    palm.knuckles -= palm.wrist;
  }
  const int elbow = body->map(Part::LowerArm, palm.side);
  const float forearm = elbow < 0 ? 0.3F * body->leg_length : (scene.world_position(elbow) - joint_world).norm();
  // Some rigs start a finger at the wrist.
  if (palm.knuckles.norm() <= 0.4F * kHandShare * forearm)
    palm.knuckles = kUnitX * (std::max(kHandShare * forearm, 1e-9F) * (palm.side == Side::Left ? 1.0F : -1.0F));
  return palm;
}

float Palm::curl_around(const PropGrip& grip) const {
  // Fitted to where the mannequin's fingers meet a cylinder.
  const float radius = std::max(grip.radius, grip.finger_radius) / knuckles.norm();
  return std::clamp(0.25F / (radius + 0.19F), 0.12F, kTightestCurl);
}

Transform Palm::prop_local(const PropGrip& grip, int earlier_hands, float roll_degrees, Dimensions dimensions) const {
  const Quat grip_to_left_hand(0.5F, 0.5F, 0.5F, 0.5F);
  const float tightness = curl_around(grip) / kTightestCurl;
  const Quat left = rotation_about(kUnitY, grip.spacing != 0 ? kHandleSlant * tightness : 0) * grip_to_left_hand *
                    rotation_about(kUnitY, radians(grip.roll_degrees + roll_degrees));
  const Quat turn = on_side(left, side) * grip.axes.conjugate();
  const Vec3 in_hand = wrist + knuckles * std::lerp(0.72F, 0.92F, tightness) -
                       kUnitY * ((kHalfPalmThickness * knuckles.norm()) + grip.radius);
  // A flat figure shows its palm, so that what it holds lies in the picture.
  const Quat to_joint = t_axes().conjugate() * rotation_about(kUnitX, dimensions == Dimensions::Two ? -kPi / 2 : 0);
  return {to_joint * turn, to_joint * Vec3(in_hand - turn * grip.held_point(earlier_hands))};
}

void Palm::curl_fingers(const Scene& scene, float curl, Pose& pose) const {
  HumanoidPose wanted;
  shape_hand(wanted, side, {"", {curl, curl, curl, curl, curl}, 0.1F});
  body->write(scene.skeleton(), wanted, scene.dimensions(), pose, bone_of(Part::Thumb, side),
              bone_of(Part::Little, side) + 3);
}

PropGrip grip_of(const Prop& prop, float hand_length) {
  const Vec3& scale = prop.placed_world.scale;
  if (std::optional<PropGrip> grip = built_in_grip(prop)) {
    const Vec3 along_axes = (grip->axes.conjugate() * scale).cwiseAbs();
    grip->point = grip->point.cwiseProduct(scale);
    grip->radius *= grip->roll_degrees == 0 ? along_axes.x() : along_axes.z();
    grip->finger_radius *= along_axes.x();
    if (grip->spacing > 0) grip->spacing = std::max(grip->spacing * along_axes.y(), 0.9F * hand_length);
    return *grip;
  }
  std::vector<Vec3> points;
  if (prop.model) append_posed_vertices(*prop.model, {}, true, points);
  if (points.empty()) return {};
  Box3 bounds;
  for (const Vec3& point : points) bounds.extend(point.cwiseProduct(scale));
  const Vec3 sizes = bounds.sizes();
  int long_axis = 0;
  const float length = sizes.maxCoeff(&long_axis);
  if (length > kLeastToolLength * (sizes.sum() - length - sizes.minCoeff()))
    return tool_grip(bounds, long_axis, hand_length);
  return {.point = bounds.center(), .radius = sizes.x() / 2};
}

}  // namespace limber
