#include "retargeting/key_times.h"

#include "base/error.h"

namespace limber::retargeting {
namespace {

/// A gap that is longer than this is filled with about that many keys a second.
constexpr double kLongestGapSeconds = 1 / 23.0;
constexpr double kFillingRate = 30;
constexpr double kShortestGapSeconds = 5e-4;
/// A gap in which a leg's joint turns further than this is split, unless it is a short one already.
constexpr float kLargestTurn = radians(12);
constexpr double kHighestRate = 100;
/// Over an hour of capture at 120 frames a second.
constexpr size_t kMostKeys = 500'000;

std::vector<double> keyed_times(const Clip& clip) {
  std::vector<double> keyed = {0, clip.duration()};
  const std::vector<double>* last = nullptr;
  for (const Track& track : clip.tracks) {
    const std::vector<double>& times = *track.curve->times;
    if (times.size() < 2 || (last != nullptr && (last == &times || *last == times))) continue;
    last = &times;
    std::vector<double> both;
    std::ranges::set_union(keyed, times, std::back_inserter(both));
    keyed = std::move(both);
  }
  return keyed;
}

std::vector<const Curve*> leg_rotations(const Clip& clip, const Rig& rig) {
  std::vector<const Curve*> curves;
  for (const int bone :
       {0, kLegs[0].upper, kLegs[0].lower, kLegs[0].end, kLegs[1].upper, kLegs[1].lower, kLegs[1].end}) {
    const Curve* const curve = rig.has(bone) ? clip.find({rig.joint(bone), Channel::Rotation}) : nullptr;
    if (curve != nullptr) curves.push_back(curve);
  }
  return curves;
}

}  // namespace

std::vector<double> key_times(const Clip& clip, const Rig& rig) {
  const std::vector<const Curve*> legs = leg_rotations(clip, rig);
  std::vector<int> keys(legs.size());
  // In radians a second, on the way to this time.
  const auto fastest_turn = [&](double to) {
    double fastest = 0;
    for (int c = 0; c < count(legs); ++c) {
      const Curve& curve = *legs[c];
      int& key = keys[c];
      while (key < curve.size() && curve.time(key) < to) ++key;
      if (key == 0 || key == curve.size()) continue;
      const float cosine = Quat(curve.value(key - 1).data()).dot(Quat(curve.value(key).data()));
      const float angle = 2 * std::acos(std::min(std::abs(cosine), 1.0F));
      fastest = std::max(fastest, angle / (curve.time(key) - curve.time(key - 1)));
    }
    return fastest;
  };

  std::vector<double> seconds = {0};
  for (const double to : keyed_times(clip)) {
    const double from = seconds.back();
    const double gap = to - from;
    if (gap < kShortestGapSeconds) continue;
    double steps = gap < kLongestGapSeconds ? 1 : std::max(std::round(gap * kFillingRate), 2.0);
    if (const double most = std::floor(gap * kHighestRate / steps); most > 1)
      steps *= std::clamp(std::ceil(fastest_turn(to) * gap / steps / kLargestTurn), 1.0, most);
    if (static_cast<double>(seconds.size()) + steps > kMostKeys) {
      fail(ErrorCode::TooLarge, {"the source's clip ", in_quotes(clip.name), " is too long: retargeting takes at most ",
                                 kMostKeys, " frames"});
    }
    for (int step = 1; step < steps; ++step) seconds.push_back(std::lerp(from, to, step / steps));
    seconds.push_back(to);
  }
  return seconds;
}

}  // namespace limber::retargeting
