// The calls on a Source that are made for every frame.
#include "retargeting/source.h"

namespace limber::retargeting {

void Source::read(double seconds, SourceFrame& frame) {
  if (simulation_) {
    while (!simulation_->approach(seconds * document_.fps)) continue;
    return measure(simulation_->pose(), frame);
  }
  sample(seconds);
  measure(pose_, frame);
}

void Source::sample(double seconds) {
  for (auto& [curve, values, key] : cursors_) {
    const int last = curve->size() - 1;
    while (key < last && curve->time(key + 1) <= seconds) ++key;
    // Nearly every frame is on a key, or on a short straight way between two, which spares the search and the slerp.
    const int next = std::min(key + 1, last);
    const double since = seconds - curve->time(key);
    const float share =
        next == key || since <= 0 ? 0 : static_cast<float>(since / (curve->time(next) - curve->time(key)));
    const float* const from = curve->value(key).data();
    const float* const to = curve->value(next).data();
    const bool is_straight = share == 0 || curve->modes[key] == Interpolation::Linear;
    if (is_straight && !curve->is_rotation) {
      Vec3::Map(values.data()) = Vec3(from) + (Vec3(to) - Vec3(from)) * share;
    } else if (share == 0) {
      Vec4::Map(values.data()) = Vec4::Map(from);
    } else if (is_straight && std::abs(Quat(from).dot(Quat(to))) > 0.98F) {
      Vec4::Map(values.data()) = nlerp(Quat(from), Quat(to), share).coeffs();
    } else {
      curve->sample(seconds, values);
    }
  }
}

void Source::measure(const Pose& pose, SourceFrame& frame) {
  for (Link& link : std::span(links_).subspan(1)) {
    const Link& parent = links_[link.parent];
    const Transform& local = pose[link.joint];
    link.turn = parent.turn * (link.before * local.rotation * link.after);
    link.position = parent.position + parent.turn * Vec3(link.parent_linear * local.translation);
  }
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    const Mount& mount = mounts_[bone];
    frame.bearings[bone] = links_[mount.link].turn * mount.to_bearing;
    frame.positions[bone] = links_[mount.link].position;
  }
  for (const auto [upper, lower, end] : kLimbs) {
    for (const int bone : {lower, end}) {
      if (!rig_.has(bone)) frame.positions[bone] += links_[mounts_[bone].link].turn * mounts_[bone].offset;
    }
  }
  for (int side = 0; side < 2; ++side) {
    const auto [thigh, shin, foot] = kLegs[side];
    const Vec3& ankle = frame.positions[foot];
    frame.balls[side] = ankle + frame.bearings[foot] * balls_[side];
    frame.foot_levels[side] = std::min(ankle.y(), frame.balls[side].y() - balls_[side].y());
    if (!rig_.body.folded_legs[side]) continue;
    // A folded leg stands for a human one whose ankle is in the same place.
    const Vec3 half = (ankle - frame.positions[thigh]) / 2;
    const float bulge = std::sqrt(std::max(squared(rig_.leg_length / 2) - half.squaredNorm(), 0.0F));
    const Vec3 forwards = direction_or(half.cross(frame.bearings[thigh] * kUnitX), kZeroVector);
    frame.positions[shin] = frame.positions[thigh] + half + forwards * bulge;
    frame.bearings[shin] = frame.bearings[thigh];
  }
}

}  // namespace limber::retargeting
