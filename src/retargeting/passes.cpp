// The two passes of a Job over its frames.
#include "retargeting/retarget.h"

namespace limber::retargeting {

void Job::follow_frames(int end) {
  const auto scaled = [&](const Vec3& point) -> Vec3 { return across(point, target_.plane_normal()) * scale_; };
  SourceFrame source;
  BonePose pose;
  for (; followed_ < end; ++followed_) {
    source_.read((*seconds_)[followed_], source);
    target_.follow(source, pose);
    for (Keys& keys : keys_)
      Vec4::Map(&keys.rotations[4 * static_cast<size_t>(followed_)]) = pose.turns[keys.bone->bone].coeffs();
    crotches_.push_back(scaled((source.positions[kLegs[0].upper] + source.positions[kLegs[1].upper]) / 2));
    target_.place_legs(crotches_.back(), pose);
    for (int side = 0; side < 2; ++side) {
      const int foot = kLegs[side].end;
      const bool is_sole_down = (source.bearings[foot] * kUnitY).y() > 0.8F;
      feet_[side].push_back({pose.turns[foot], pose.positions[foot], scaled(source.positions[foot]),
                             scaled(source.balls[side]), source.foot_levels[side] * scale_, is_sole_down});
    }
  }
}

void Job::settle_frames(int end) {
  BonePose pose;
  for (; settled_ < end; ++settled_) {
    const auto frame = static_cast<size_t>(settled_);
    for (const Keys& keys : keys_) pose.turns[keys.bone->bone].coeffs() = Vec4::Map(&keys.rotations[4 * frame]);
    grounding_.place(target_, (*seconds_)[frame], crotches_[frame] + crotch_shift_,
                     {&feet_[0][frame], &feet_[1][frame]}, pose);
    if (options_.is_in_place) target_.shift(across(target_.rig().positions[0] - pose.positions[0], kUnitY), pose);
    for (Keys& keys : keys_) {
      float* const key = &keys.rotations[4 * frame];
      const Vec4 rotation = target_.local_rotation(*keys.bone, pose).coeffs();
      // Not every player takes the short way round by itself.
      const bool is_opposed = frame == 0 ? rotation.w() < 0 : rotation.dot(Vec4::Map(key - 4)) < 0;
      Vec4::Map(key) = is_opposed ? Vec4(-rotation) : rotation;
      if (!keys.translations.empty())
        Vec3::Map(&keys.translations[3 * frame]) = target_.local_translation(*keys.bone, pose);
    }
  }
}

}  // namespace limber::retargeting
