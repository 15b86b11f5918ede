// A character's look: a turn and then a nod, shared from the spine up, and the eyes for what is left.
#include "game/character.h"
#include "math/rotation.h"

namespace limber::game {
namespace {

/// How far the face turns from the way that the hips face, and tips up or down.
constexpr float kMostYaw = radians(105);
constexpr float kMostPitch = radians(65);
/// Behind this, the look is given up by degrees, so that the head does not snap from one shoulder to the other.
constexpr float kFadeYaw = radians(135);
/// The cosine and the sine of the 35 degrees that an eye may turn from the face.
constexpr float kEyeCosine = 0.819F;
constexpr float kEyeSine = 0.574F;

/// Within a range about zero, which is widened to take in what the animation does.
float within(float wanted, float most, float animated) {
  return std::clamp(wanted, std::min(-most, animated), std::max(most, animated));
}

}  // namespace

void Character::turn_eyes(const Vec3& target, float weight) {
  const Vec3 face = direction_of(head_.bone, head_.forward_local);
  for (const Facing& eye : eyes_) {
    if (eye.bone < 0) continue;
    Vec3 wanted = direction_or(target - at(eye.bone), face);
    if (wanted.dot(face) < kEyeCosine) wanted = face * kEyeCosine + direction_or(across(wanted, face), face) * kEyeSine;
    turn(eye.bone, slerp(Quat::Identity(), arc(direction_of(eye.bone, eye.forward_local), wanted), weight));
    refresh(eye.bone);
  }
}

SolveResult Character::look_at(const Skeleton& skeleton, const Vec3& target, float weight) {
  const int head = head_.bone;
  const Vec3 face = direction_of(head, head_.forward_local);
  const Vec3 sight = direction_or(target - at(head), face);
  // The turn is about the body's up, which keeps the eyes level. A face that points along that has its own up added.
  const Vec3 hips_up = direction_of(hips_.bone, hips_.up_local);
  const Vec3 up = direction_or(hips_up + direction_of(head, head_.up_local) * squared(face.dot(hips_up)), hips_up);
  const Vec3 ahead = direction_of(hips_.bone, hips_.forward_local);
  const auto pitch_of = [&](const Vec3& direction) {
    return std::atan2(direction.dot(up), across(direction, up).norm());
  };
  const float face_yaw = angle_about(up, ahead, face);
  const float face_pitch = pitch_of(face);
  const float sight_yaw = angle_about(up, ahead, sight);
  const float fade = std::min((kPi - std::abs(sight_yaw)) / (kPi - kFadeYaw), 1.0F);
  // Straight overhead or underfoot, the way to turn is unknown.
  const float sureness = std::min(5 * across(sight, up).norm(), 1.0F);
  const float yaw = (within(sight_yaw, kMostYaw, face_yaw) - face_yaw) * fade * sureness * weight;
  const float pitch = (within(pitch_of(sight), kMostPitch, face_pitch) - face_pitch) * weight;

  int limiting_bone = head;
  if (std::abs(yaw) + std::abs(pitch) > 2e-5F) {
    const Vec3 nod_axis = direction_or(face.cross(up), kZeroVector);
    float share = 0;
    Quat so_far = Quat::Identity();
    for (const LookShare& part : look_shares_) {
      share += part.share;
      const Quat whole = rotation_about(up, share * yaw) * rotation_about(nod_axis, share * pitch);
      const Quat animated = locals_[part.bone].rotation;
      if (part.bone == head) {
        // The head has been carried aside, and takes up that and whatever the limits below it refused.
        const Vec3 head_was = at(head);
        refresh(look_shares_[0].bone);
        const Vec3 new_sight = direction_or(target - at(head), sight);
        const Quat parallax =
            head_was == at(head) ? Quat::Identity() : slerp(Quat::Identity(), arc(sight, new_sight), weight);
        const Quat own = whole * so_far.conjugate();
        turn(head, arc(own * direction_of(head, head_.forward_local), parallax * (whole * face)) * own);
      } else {
        turn(part.bone, so_far.conjugate() * whole);
      }
      if (keep_within_limits(skeleton, part.bone, animated)) limiting_bone = part.bone;
      so_far = whole;
    }
    refresh(head);
  }
  if (weight > 0) turn_eyes(target, weight * fade);

  const Facing& judged = eyes_[0].bone >= 0 ? eyes_[0] : head_;
  const Vec3 to_target = target - at(judged.bone);
  const Vec3 gaze = direction_of(judged.bone, judged.forward_local);
  const Vec3 miss = to_target - gaze * std::max(to_target.dot(gaze), 0.0F);
  const float distance = (base_to_world_ * miss).norm();
  if (miss.norm() <= kOrientationTolerance * to_target.norm()) return {SolveStatus::Reached, distance, 1};
  if (weight < 1) return {SolveStatus::Blended, distance, 1};
  return {SolveStatus::Limited, distance, 1, joints_[limiting_bone]};
}

}  // namespace limber::game
