#include "ik/bend.h"

#include "math/rotation.h"

namespace limber {
namespace {

constexpr float kStraight = 1e-3F;  // radians
constexpr float kZigzag = radians(15);

/// How one link moves through the family of shapes, as rotation vectors in its unturned axes.
struct Flex {
  Quat start;
  Vec3 to_straight;
  Vec3 curl_axis;
};

/// The hinge's axis, pointing the way that it has more room to turn.
Vec3 roomier_way(const Link& link, const Hinge& hinge) {
  const JointDofs& dofs = *link.dofs;
  const int k = hinge.coordinate;
  return dofs.max[k] + dofs.min[k] >= 2 * dofs.coordinates(link.turn)[k] - 1e-4F ? hinge.axis : Vec3(-hinge.axis);
}

void list_flexes(const Chain& chain, Vec3 normal, std::vector<Flex>& flexes) {
  flexes.clear();
  Vec3 incoming = chain.links[0].bone;
  for (const Link& link : std::span(chain.links).subspan(1)) {
    normal = link.base.conjugate() * normal;
    incoming = link.base.conjugate() * incoming;
    const Vec3 bend = to_rotation_vector(arc(incoming, link.turn * link.bone, normal));
    const bool is_bent_back = bend.dot(normal) < -kZigzag;
    Vec3 curl_axis = is_bent_back ? Vec3(-normal) : normal;
    if (const auto hinge = hinge_of(link); hinge && link.dofs->limited) {
      const Vec3 way = roomier_way(link, *hinge);
      const int k = hinge->coordinate;
      const bool goes_both_ways = std::min(link.dofs->max[k], -link.dofs->min[k]) > kZigzag;
      curl_axis = goes_both_ways && way.dot(curl_axis) < -0.5F ? Vec3(-way) : way;
    }
    flexes.push_back({link.turn, -bend.cwiseProduct(link.dofs->looseness.cwiseSign()),
                      curl_axis.cwiseProduct(link.dofs->looseness)});
    normal = link.turn.conjugate() * normal;
    incoming = link.length > 0 ? link.bone : Vec3(link.turn.conjugate() * incoming);
  }
}

/// From -1 (straight) through 0 (as it was) to the radians by which each link curls. Returns the end's distance.
float take_shape(Chain& chain, std::span<const Flex> flexes, float amount) {
  for (int i = 0; i < count(flexes); ++i) {
    const Flex& flex = flexes[i];
    Link& link = chain.links[i + 1];
    link.turn = from_rotation_vector(amount < 0 ? flex.to_straight * -amount : flex.curl_axis * amount) * flex.start;
    if (link.dofs->limited) link.turn = link.dofs->clamped(link.turn);
  }
  return chain.end().norm();
}

}  // namespace

std::optional<Hinge> hinge_of(const Link& link) {
  const JointDofs& dofs = *link.dofs;
  if (dofs.hinge >= 0) return Hinge{Vec3::Unit(dofs.hinge), dofs.hinge};
  if (dofs.kind != LimitKind::Axes) return std::nullopt;
  const Vec3 bone = link.turn * link.bone;
  const Vec3 y_axis = rotation_about(kUnitX, dofs.coordinates(link.turn).x()) * kUnitY;
  const auto sweep = [&](const Hinge& hinge) {
    return (dofs.max - dofs.min)[hinge.coordinate] * hinge.axis.cross(bone).squaredNorm();
  };
  return std::ranges::max({Hinge{link.turn * kUnitZ, 2}, Hinge{kUnitX, 0}, Hinge{y_axis, 1}}, {}, sweep);
}

Vec3 bend_normal(const Chain& chain) {
  Vec3 area = kZeroVector;
  Vec3 first_bend = kZeroVector;
  Vec3 widest_hinge = kZeroVector;
  float widest_range = 0;
  Quat axes = Quat::Identity();
  Vec3 position = chain.links[0].bone;
  for (const Link& link : std::span(chain.links).subspan(1)) {
    axes *= link.base;
    if (const auto hinge = link.dofs->limited ? hinge_of(link) : std::nullopt) {
      const float range =
          (link.dofs->max - link.dofs->min)[hinge->coordinate] * hinge->axis.cross(link.turn * link.bone).norm();
      if (range > widest_range * 1.001F) {
        widest_range = range;
        widest_hinge = axes * roomier_way(link, *hinge);
      }
    }
    axes *= link.turn;
    const Vec3 bone = axes * link.bone;
    const Vec3 swept = position.cross(bone);
    area += swept;
    if (first_bend == kZeroVector && swept.norm() > kStraight * position.norm() * link.length) first_bend = swept;
    position += bone;
  }
  if (area.norm() > 0.02F * squared(chain.length)) return area.normalized();
  if (widest_range > 0) return widest_hinge;
  if (first_bend != kZeroVector) return (area.norm() > 0.5F * first_bend.norm() ? area : first_bend).normalized();
  return any_across(direction_or(position, kUnitX));
}

void bend_to_distance(Chain& chain, float distance, const Vec3& normal_turned) {
  const float precision = 1e-6F * chain.length;
  float reached = chain.end().norm();
  if (count(chain.links) < 2 || std::abs(reached - distance) <= precision) return;
  thread_local std::vector<Flex> flexes;
  list_flexes(chain, normal_turned, flexes);

  // Bracket the amount between one that is too long and one that is too short.
  float too_long = 0;
  float too_short = 0;
  if (distance > reached) {
    too_long = -1;
    if (take_shape(chain, flexes, too_long) <= distance + precision) return;
  } else {
    const float stride = kPi / static_cast<float>(8 * count(chain.links));
    for (int step = 0; reached > distance; ++step) {
      const float before = reached;
      too_long = too_short;
      too_short = step < 16 ? too_short + stride : too_short * 1.1F;
      reached = take_shape(chain, flexes, too_short);
      if ((reached >= before && step >= 8) || too_short > kPi) {  // as tight as this curl gets
        take_shape(chain, flexes, too_long);
        return;
      }
    }
  }
  for (int halving = 0; halving < 24; ++halving) {
    const float middle = (too_long + too_short) / 2;
    const float miss = take_shape(chain, flexes, middle) - distance;
    if (std::abs(miss) <= precision) return;
    (miss > 0 ? too_long : too_short) = middle;
  }
}

bool bends_away_from_pole(const Chain& chain, const ChainGoal& goal, const Vec3& normal_turned) {
  if (!goal.pole || chain.links[0].dofs->hinge < 0) return false;
  return goal.target.cross(chain.links[0].orientation() * normal_turned).dot(*goal.pole) < 0;
}

}  // namespace limber
