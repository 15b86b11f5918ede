#include "retargeting/footsteps.h"

#include "math/rotation.h"

namespace limber::retargeting {
namespace {

/// A point is still if it keeps under a speed, in legs' lengths a second, over this many seconds.
constexpr float kStillSpeed = 0.3F;
constexpr double kStillSeconds = 0.06;
constexpr float kRestSpeed = 0.06F;
constexpr double kRestSeconds = 0.25;
constexpr double kFadeSeconds = 0.2;
/// Shares of a leg's length: how high above the ground a foot may be and still be on it.
constexpr float kOnGround = 0.07F;
/// From a person's ankle to the ball of the foot.
constexpr float kLongestFoot = 0.2F;
/// A planted foot ignores what the source's does within these bounds. Beyond them, it is meant to slide or turn.
constexpr float kSlideSlack = 0.04F;
constexpr float kLiftSlack = 0.02F;
constexpr float kTurnSlack = radians(4);
/// A planted foot that is tilted less than this is laid flat.
constexpr float kNearlyFlat = radians(9);

/// Marks every stretch of that length in which the point keeps under that speed.
void mark_still(std::span<const double> seconds, double window, float speed, Vec3 FootFrame::* point,
                bool FootFrame::* mark, std::span<FootFrame> foot) {
  for (int first = 0, last = 0, marked = 0; first < count(foot); ++first) {
    while (last < count(foot) && seconds[last] - seconds[first] < window) ++last;
    if (last == count(foot)) return;
    const float most = speed * static_cast<float>(seconds[last] - seconds[first]);
    const auto is_near = [&](int f) { return (foot[f].*point - foot[first].*point).squaredNorm() < squared(most); };
    if (!is_near(last) || !is_near((first + last) / 2)) continue;
    for (marked = std::max(marked, first); marked <= last; ++marked) foot[marked].*mark = true;
  }
}

/// Calls `visit` with each run of frames that pass the test.
template <class Test, class Visit>
void for_each_run(std::span<FootFrame> foot, Test test, Visit visit) {
  for (auto first = foot.begin(); (first = std::find_if(first, foot.end(), test)) != foot.end();) {
    const auto end = std::find_if_not(first, foot.end(), test);
    visit(std::span(first, end));
    first = end;
  }
}

/// Lets each run's first and last values die away in the frames around it.
void fade(std::span<const double> seconds, Vec4 FootFrame::* value, std::span<FootFrame> foot) {
  const auto is_free = [&](const FootFrame& frame) { return (frame.*value).w() == 0; };
  for_each_run(foot, is_free, [&](std::span<FootFrame> gap) {
    const int before = static_cast<int>(gap.data() - foot.data()) - 1;
    const int after = before + count(gap) + 1;
    const bool is_between = before >= 0 && after < count(foot);
    const double length = is_between ? std::min(seconds[after] - seconds[before], kFadeSeconds) : kFadeSeconds;
    for (const int edge : {before, after}) {
      for (int f = before + 1; f < after && edge >= 0 && edge < count(foot); ++f) {
        const auto left = static_cast<float>(1 - (std::abs(seconds[f] - seconds[edge]) / length));
        if (left > 0) foot[f].*value += foot[edge].*value * (left * left * (3 - (2 * left)));
      }
    }
  });
}

/// Moves `held` as little as keeps it within `slack` of `free`.
Vec3 dragged(const Vec3& held, const Vec3& free, float slack) {
  const float distance = (held - free).norm();
  return distance > slack ? Vec3(free + (held - free) * (slack / distance)) : held;
}

/// A cartoon's long foot would jack its leg up if it tilted as far as a person's does.
void lessen_tilt(float leg_length, float ground, const Vec3& ball, std::span<FootFrame> foot) {
  const float excess = 1 - (kLongestFoot * leg_length / std::max(ball.norm(), kLongestFoot * leg_length));
  if (excess <= 0) return;
  for (FootFrame& frame : foot) {
    const Vec3 up = frame.turn * kUnitY;
    const float share = excess * nearness_to_floor(frame.source_level - ground, leg_length) * ramp(up.y(), 0, 0.4F);
    frame.turn = nlerp(frame.turn, arc(up, kUnitY) * frame.turn, share);
  }
}

/// For frames in which both the heel and the ball are planted.
void hold_turn(std::span<FootFrame> run, bool is_on_ground) {
  Vec4 sum = Vec4::Zero();
  for (const FootFrame& frame : run) sum += frame.turn.coeffs() * (frame.turn.dot(run[0].turn) < 0 ? -1 : 1);
  Quat held(Vec4(sum.normalized()));
  const Vec3 up = held * kUnitY;
  const Quat levelling = is_on_ground && up.y() > std::cos(kNearlyFlat) ? arc(up, kUnitY) : Quat::Identity();
  for (FootFrame& frame : run) {
    const Quat off = held * frame.turn.conjugate();
    if (const float angle = 2 * off.vec().norm(); angle > kTurnSlack)
      held = nlerp(frame.turn, held, kTurnSlack / angle);
    frame.extra_turn << to_rotation_vector(levelling * held * frame.turn.conjugate()), 1;
  }
}

/// For frames in which the heel or the ball is planted. The foot rolls about whichever is.
void hold_place(std::span<FootFrame> run, float leg_length, float ground, const Vec3& ball) {
  const auto ball_in = [&](const FootFrame& frame) -> Vec3 {
    return from_rotation_vector(frame.extra_turn.head<3>()) * (frame.turn * ball);
  };
  // How far the target's ankle has rolled since the first frame, and how far the source's foot has slid.
  std::vector<std::pair<Vec3, Vec3>> paths(run.size(), {kZeroVector, kZeroVector});
  Vec3 last_ball = ball_in(run[0]);
  for (int f = 1; f < count(run); ++f) {
    const Vec3 ankle_step = run[f].source_ankle - run[f - 1].source_ankle;
    const Vec3 ball_step = run[f].source_ball - run[f - 1].source_ball;
    const float steps = ankle_step.squaredNorm() + ball_step.squaredNorm();
    float on_ball = steps > 0 ? ankle_step.squaredNorm() / steps : 0;
    const bool stays_on_heel = run[f].is_ankle_still && run[f - 1].is_ankle_still;
    const bool stays_on_ball = run[f].is_ball_still && run[f - 1].is_ball_still;
    if (stays_on_heel != stays_on_ball) on_ball = stays_on_ball ? 1 : 0;
    const Vec3 next_ball = ball_in(run[f]);
    paths[f].first = paths[f - 1].first + (last_ball - next_ball) * on_ball;
    paths[f].second = paths[f - 1].second + ankle_step + (ball_step - ankle_step) * on_ball;
    last_ball = next_ball;
  }

  const auto share = 1 / static_cast<float>(run.size());
  Vec3 slide = kZeroVector;
  float mean_level = 0;
  for (int f = 0; f < count(run); ++f) {
    slide += paths[f].second * share;
    mean_level += (run[f].source_level - ground) * share;
  }
  Vec3 mean_shift = kZeroVector;
  float level = mean_level;
  for (int f = 0; f < count(run); ++f) {
    FootFrame& frame = run[f];
    slide.y() = paths[f].second.y();
    slide = dragged(slide, paths[f].second, kSlideSlack * leg_length);
    const Vec3 shift = paths[f].first + slide - (frame.ankle - run[0].ankle);
    mean_shift += shift * share;
    const float free_level = frame.source_level - ground;
    level = std::clamp(level, free_level - (kLiftSlack * leg_length), free_level + (kLiftSlack * leg_length));
    const float wanted_level = mean_level < kOnGround * leg_length ? level - mean_level : level;
    frame.extra_shift = {shift.x(), wanted_level - free_level, shift.z(), 1};
  }
  for (FootFrame& frame : run) frame.extra_shift -= Vec4(mean_shift.x(), 0, mean_shift.z(), 0);
}

float percentile(std::vector<float>& values, size_t percent) {
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(values.size() * percent / 100);
  std::ranges::nth_element(values, nth);
  return *nth;
}

}  // namespace

void find_stillness(std::span<const double> seconds, float leg_length, std::span<FootFrame> foot) {
  mark_still(seconds, kStillSeconds, kStillSpeed * leg_length, &FootFrame::source_ankle, &FootFrame::is_ankle_still,
             foot);
  mark_still(seconds, kStillSeconds, kStillSpeed * leg_length, &FootFrame::source_ball, &FootFrame::is_ball_still,
             foot);
  mark_still(seconds, kRestSeconds, kRestSpeed * leg_length, &FootFrame::source_ball, &FootFrame::is_at_rest, foot);
}

float ground_level(const std::array<std::vector<FootFrame>, 2>& feet, float leg_length,
                   std::optional<float> standing_level, bool is_capture) {
  std::vector<float> planted;
  std::vector<float> lower;
  for (int f = 0; f < count(feet[0]); ++f) {
    const FootFrame& frame = feet[feet[0][f].source_level < feet[1][f].source_level ? 0 : 1][f];
    lower.push_back(frame.source_level);
    if (frame.is_sole_down && frame.is_ball_still) planted.push_back(frame.source_level);
  }
  if (planted.empty()) return standing_level.value_or(percentile(lower, 10));
  // Feet are also planted on steps and ladders, so the ground is in the middle of the lowest plants.
  const float highest = percentile(planted, 5) + (kOnGround * leg_length);
  std::erase_if(planted, [&](float level) { return level > highest; });
  const float level = percentile(planted, 50);
  const bool hovers = standing_level && !is_capture && std::abs(level - *standing_level) > kOnGround * leg_length;
  return hovers ? *standing_level : level;
}

void plant_foot(std::span<const double> seconds, float leg_length, float ground, const Vec3& ball,
                std::span<FootFrame> foot) {
  const auto is_on_ground = [&](const FootFrame& frame) {
    return frame.source_level < ground + (kOnGround * leg_length);
  };
  for (FootFrame& frame : foot) {
    if (!frame.is_at_rest && !is_on_ground(frame)) frame.is_ankle_still = frame.is_ball_still = false;
  }
  lessen_tilt(leg_length, ground, ball, foot);
  const auto is_flat = [](const FootFrame& frame) { return frame.is_ankle_still && frame.is_ball_still; };
  for_each_run(foot, is_flat, [&](std::span<FootFrame> run) { hold_turn(run, is_on_ground(run[run.size() / 2])); });
  fade(seconds, &FootFrame::extra_turn, foot);
  const auto is_planted = [](const FootFrame& frame) { return frame.is_ankle_still || frame.is_ball_still; };
  for_each_run(foot, is_planted, [&](std::span<FootFrame> run) { hold_place(run, leg_length, ground, ball); });
  fade(seconds, &FootFrame::extra_shift, foot);
}

}  // namespace limber::retargeting
