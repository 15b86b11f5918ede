#include "math/spline.h"

#include "ik/aim.h"
#include "ik/bend.h"
#include "ik/chain_solvers.h"
#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Steps along a polyline in straight strides. Past its end, it carries straight on.
class Walker {
 public:
  explicit Walker(std::span<const Vec3> polyline) : polyline_(polyline) {}

  /// The next point that is `length` from `position`.
  Vec3 stride(const Vec3& position, float length) {
    const int last = count(polyline_) - 1;
    while (next_ < last && (polyline_[next_] - position).norm() < length * (1 - 1e-5F)) ++next_;
    const Vec3& from = polyline_[next_ - 1];
    const Vec3 direction = direction_or(polyline_[next_] - from, kUnitX);
    const float nearest = (position - from).dot(direction);
    const float aside_squared = across(position - from, direction).squaredNorm();
    return from + direction * (nearest + std::sqrt(std::max(0.0F, squared(length) - aside_squared)));
  }

  /// How much of the polyline is left beyond `position`, where the last stride ended. Negative past its end.
  float left_from(const Vec3& position) const {
    const Vec3 direction = direction_or(polyline_[next_] - polyline_[next_ - 1], kUnitX);
    float left = (polyline_[next_] - position).dot(direction);
    for (int i = next_ + 1; i < count(polyline_); ++i) left += (polyline_[i] - polyline_[i - 1]).norm();
    return left;
  }

 private:
  std::span<const Vec3> polyline_;
  int next_ = 1;
};

/// By how much the polyline is longer than the chain that is laid along it.
float spare_length(const Chain& chain, std::span<const Vec3> polyline) {
  Walker walker(polyline);
  Vec3 position = kZeroVector;
  for (const Link& link : chain.links) {
    if (link.length > 0) position = walker.stride(position, link.length);
  }
  return walker.left_from(position);
}

/// Scales the polyline's departure from the straight line between its ends, until the chain just covers it.
void fit_to_chain(const Chain& chain, float tolerance, std::vector<Vec3>& polyline) {
  // A curve with less bulge than this share of the chain's length is given a bow, so that there is something to deepen.
  constexpr float kLeastBulge = 0.05F;
  constexpr float kMostScale = 16;
  constexpr int kMostHalvings = 24;
  if (std::abs(spare_length(chain, polyline)) <= tolerance) return;

  const Vec3 end = polyline.back();
  const Vec3 ahead = direction_or(end, kUnitX);
  thread_local std::vector<Vec3> drawn;
  drawn = polyline;
  float length = 0;
  Vec3 bulge = kZeroVector;
  for (int i = 1; i < count(drawn); ++i) {
    length += (drawn[i] - drawn[i - 1]).norm();
    if (const Vec3 aside = across(drawn[i], ahead); aside.squaredNorm() > bulge.squaredNorm()) bulge = aside;
  }
  const Vec3 side = ahead.cross(chain.links[0].orientation() * bend_normal(chain));
  const Vec3 bow = direction_or(bulge + side * (1e-4F * chain.length), any_across(ahead)) *
                   std::max((kLeastBulge * chain.length) - bulge.norm(), 0.0F);

  float low = 0;
  float high = end.norm() < chain.length ? kMostScale : 0;
  for (int halvings = 0; halvings < kMostHalvings; ++halvings) {
    const float scale = (low + high) / 2;
    float along = 0;
    for (int i = 1; i + 1 < count(drawn); ++i) {
      along += (drawn[i] - drawn[i - 1]).norm() / length;
      const Vec3 departure = drawn[i] - end * along;
      const Vec3 aside = across(departure, ahead);
      // Deepened along the line as well, the curve would tie loops.
      polyline[i] =
          end * along + (departure - aside) * std::min(scale, 1.0F) + (aside + bow * std::sin(kPi * along)) * scale;
    }
    const float spare = spare_length(chain, polyline);
    if (std::abs(spare) <= tolerance || high == 0) return;
    (spare > 0 ? high : low) = scale;
  }
}

}  // namespace

SolveReport solve_spline(Chain& chain, const ChainGoal& goal) {
  thread_local std::vector<Vec3> polyline;
  trace_spline(kZeroVector, goal.curve, polyline);
  // Each bone adds its share of the twist. Aiming adds none, so no bend of the curve can make it flip.
  if (!chain.planar && goal.twist != 0) {
    for (Link& link : chain.links) {
      if (link.length > 0)
        link.turn *= rotation_about(link.bone / link.length, goal.twist * link.length / chain.length);
      if (link.dofs->limited) link.turn = link.dofs->clamped(link.turn);
    }
  }
  if (count(polyline) < 2) return {.iterations = 1};
  if (goal.fits_curve) fit_to_chain(chain, goal.tolerance / 2, polyline);

  if (Link& first = chain.links[0]; !chain.planar && !first.dofs->limited && !chain.is_stiff && first.length > 0) {
    // The curve may leave the root in any direction, even the one opposite to rest.
    const Quat start = first.orientation();
    const Vec3 from = start * first.bone / first.length;
    const Vec3 to = Walker(polyline).stride(kZeroVector, first.length).normalized();
    first.turn = first.base.conjugate() * swing_limb(from, to, start * bend_normal(chain)) * start;
  }
  Walker walker(polyline);
  bool is_held_back = false;
  Vec3 wanted = kZeroVector;
  lay_bones(chain, [&](int i, const Vec3& position) -> Vec3 {
    is_held_back |= (position - wanted).norm() > 1e-3F * chain.length;
    if (!(chain.links[i].length > 0)) return kZeroVector;
    wanted = walker.stride(position, chain.links[i].length);
    return wanted - position;
  });
  is_held_back |= (chain.end() - wanted).norm() > 1e-3F * chain.length;
  if (is_held_back && chain.limited_joint >= 0) return {1, SolveStatus::Limited, chain.limited_joint};
  return {.iterations = 1};
}

std::vector<Vec3> curve_through(const Skeleton& skeleton, const Pose& pose, int root, int end) {
  std::vector<int> path;
  list_chain(skeleton, root, end, path);
  std::vector<Vec3> joints_world;
  Mat4 world = world_matrix(skeleton, pose, skeleton.parent(root));
  for (const int joint : path) {
    world = compose(world, pose[joint]);
    joints_world.push_back(origin_of(world));
  }
  const Vec3 first = joints_world.front();
  const Vec3 last = world_point(skeleton, pose, end);
  const auto is_on_line = [&](const Vec3& p) {
    return distance_to_segment(p, first, last) <= 1e-5F * (last - first).norm();
  };
  if (std::ranges::all_of(joints_world, is_on_line)) return {(first * 2 + last) / 3, (first + last * 2) / 3, last};
  joints_world.back() = last;
  joints_world.erase(joints_world.begin());
  return joints_world;
}

}  // namespace limber
