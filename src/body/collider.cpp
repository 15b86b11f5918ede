#include "body/collider.h"

#include "base/sort.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

// Metres, on a person 1.75 m tall.
/// What is nearer than this may be met within a step.
constexpr float kContactMargin = 0.04F;
constexpr float kEdgeRounding = 0.012F;
constexpr float kContactTolerance = 2e-4F;
constexpr float kDeepestAccepted = 0.003F;
/// A hull's corner may sink this far into the floor, so it counts only where the spheres and the soles' pads fall
/// short.
constexpr float kCornerGive = 0.004F;
constexpr float kCornerMargin = 0.01F;
constexpr size_t kMostContacts = 14;
/// Several times a drag's.
constexpr float kYieldingForce = 2000;

/// Whether one part may rest on another when both move with the hips: a leg on the other, or the seat on a heel.
bool meets_below_hips(int bone, int other) {
  if (bone == bone_of(Part::Hips)) return part_of(other) == Part::Foot;
  return is_of_leg(bone) && is_of_leg(other) && (part_of(bone) != Part::UpperLeg || part_of(other) != Part::UpperLeg);
}

}  // namespace

Collider::Collider(const Skeleton& skeleton, const Pose& start, const Volumes& own,
                   std::span<const Volumes* const> others, Scenery scenery, float unit)
    : own_(&own), others_(others.begin(), others.end()), scenery_(std::move(scenery)), unit_(unit) {
  const auto add = [&](const Volumes& volumes) {
    for (const Volumes::Solid& solid : volumes.solids)
      now_.solids.push_back({{.hull = &solid.hull}, &solid, solid.joint, &volumes == own_});
  };
  add(own);
  for (const Volumes* other : others) add(*other);
  for (const Scenery::Part& part : scenery_.parts)
    now_.solids.push_back({static_cast<const PlacedHull&>(part), nullptr, prop_obstacle(part.prop), false});
  allow_overlaps_of(skeleton, start);
}

void Collider::allow_overlaps_of(const Skeleton& skeleton, const Pose& pose) {
  place(skeleton, pose);
  starts_.push_back(now_);
}

void Collider::pass_through(const Skeleton& skeleton, int joint) {
  for (PlacedSolid& placed : now_.solids)
    placed.is_ignored |= placed.solid != nullptr && skeleton.is_within(placed.solid->joint, joint);
}

void Collider::place(const Skeleton& skeleton, const Pose& pose) {
  forward_kinematics(skeleton, pose, own_->joints.first, own_->joints.end, world_);
  now_.centres_world.clear();
  for (const Volumes::Sphere& sphere : own_->spheres)
    now_.centres_world.push_back(transform_point(world_[sphere.joint], sphere.centre_local));
  place_solids(std::span(now_.solids).first(own_->solids.size()));
  if (!are_others_fixed_) place_others(skeleton, pose);
}

void Collider::fix_others(const Skeleton& skeleton, const Pose& pose) {
  place_others(skeleton, pose);
  are_others_fixed_ = true;
}

void Collider::place_others(const Skeleton& skeleton, const Pose& pose) {
  size_t first = own_->solids.size();
  bool have_others_moved = false;
  for (const Volumes* other : others_) {
    const auto [begin, end] = other->joints;
    if (others_pose_.empty() || !std::equal(&pose[begin], &pose[end - 1] + 1, &others_pose_[begin])) {
      forward_kinematics(skeleton, pose, begin, end, world_);
      place_solids(std::span(now_.solids).subspan(first, other->solids.size()));
      have_others_moved = true;
    }
    first += other->solids.size();
  }
  if (have_others_moved) others_pose_ = pose;
}

void Collider::place_solids(std::span<PlacedSolid> solids) const {
  for (PlacedSolid& placed : solids) {
    const Mat4& joint_world = world_[placed.solid->joint];
    const Mat3 to_hull = placed.solid->from_joint * inverse_or_zero(linear_of(joint_world));
    placed.to_hull.topLeftCorner<3, 3>() = to_hull;
    placed.to_hull.col(3).head<3>() = -to_hull * origin_of(joint_world);
    placed.to_hull.row(3) = Vec4::UnitW();
    placed.centre_world = origin_of(joint_world) + to_hull.transpose() * placed.hull->centre;
  }
}

Collider::Contact Collider::contact_with(const PlacedSolid& placed, const Vec3& point_world) const {
  const auto [normal_world, distance] = placed.nearness_of(point_world, kEdgeRounding * unit_);
  return {normal_world, distance, placed.obstacle};
}

std::pair<float, Vec3> Collider::lowest_corner(const PlacedSolid& placed) const {
  const Hull& hull = *placed.hull;
  const Vec3 up_hull = linear_of(placed.to_hull) * scenery_.up_world;
  Vec3 corner = hull.corners[0];
  for (const Vec3& point : hull.corners) {
    if (up_hull.dot(point) < up_hull.dot(corner)) corner = point;
  }
  return {scenery_.up_world.dot(placed.centre_world) + up_hull.dot(corner - hull.centre) - scenery_.floor_height,
          corner};
}

/// Spheres miss the corners of a blocky knee or shoe.
void Collider::add_corner_contact(int solid) {
  const PlacedSolid& placed = now_.solids[solid];
  if (scenery_.up_world.dot(placed.centre_world) - placed.hull->radius > scenery_.floor_height) return;
  const auto [height, corner] = lowest_corner(placed);
  float allowed = 0;
  for (const Placement& start : starts_) allowed = std::min(allowed, lowest_corner(start.solids[solid]).first);
  const float gap = height - allowed + (kCornerGive * unit_);
  if (height < 0 && gap < kCornerMargin * unit_)
    contacts_.push_back({scenery_.up_world, gap, -1, placed.solid->joint,
                         inverse_or_zero(placed.solid->from_joint) * corner, is_of_leg(placed.solid->bone)});
}

/// Parts that are joined overlap whatever the pose, and the limits see to those.
bool Collider::may_meet(const Volumes::Sphere& sphere, const PlacedSolid& placed) const {
  if (!placed.is_own) return true;
  const int other = placed.solid->bone;
  // A loose foot does not hang from its leg, so the scope has not left it out.
  if (is_of_leg(other) && is_of_leg(sphere.bone) && side_of(other) == side_of(sphere.bone)) return false;
  if (sphere.bone == bone_of(Part::Hips)) return part_of(other) == Part::Foot;
  if (sphere.bone < kMiddleBones) return is_of_leg(other) && part_of(sphere.bone) >= Part::Chest;
  return !sphere.is_socketed && !(part_of(sphere.bone) == Part::UpperLeg && other == bone_of(Part::Hips));
}

std::span<const Collider::Contact> Collider::find_contacts(const Skeleton& skeleton, const CollisionScope& scope) {
  contacts_.clear();
  const float margin = kContactMargin * unit_;
  const auto is_in_scope = [&](int joint) {
    const auto is_above = [&](int top) { return top >= 0 && skeleton.is_within(joint, top); };
    return is_above(scope.root) && std::ranges::none_of(scope.spared, is_above);
  };
  std::vector<int> spheres;
  Box3 bounds;
  for (int s = 0; s < count(own_->spheres); ++s) {
    if (!is_in_scope(own_->spheres[s].joint)) continue;
    spheres.push_back(s);
    const Vec3 reach = Vec3::Constant(own_->spheres[s].radius + margin);
    bounds.extend(Box3(now_.centres_world[s] - reach, now_.centres_world[s] + reach));
  }
  const Vec3 middle_world = bounds.center();
  const float scope_radius = spheres.empty() ? 0 : bounds.sizes().norm() / 2;
  // Each solid that may be in the way, and whether it moves too.
  std::vector<std::pair<int, bool>> obstacles;
  for (int o = 0; o < count(now_.solids); ++o) {
    const PlacedSolid& placed = now_.solids[o];
    if (placed.is_ignored) continue;
    if (!placed.is_own && !placed.is_near(middle_world, scope_radius)) continue;
    const auto is_above = [&](int joint) { return joint >= 0 && skeleton.is_within(placed.solid->joint, joint); };
    if (placed.is_own && std::ranges::any_of(scope.spared, is_above)) continue;
    const bool moves = placed.is_own && is_above(scope.root);
    if (moves) add_corner_contact(o);
    if (!placed.is_own || (moves ? scope.parts_legs : scope.heeds_own_body)) obstacles.emplace_back(o, moves);
  }
  for (const int s : spheres) {
    const Volumes::Sphere& sphere = own_->spheres[s];
    const Vec3& centre = now_.centres_world[s];
    const float height = scenery_.up_world.dot(centre) - scenery_.floor_height - sphere.radius;
    if (height < margin && !sphere.is_of_sole) {
      float allowed = 0;
      for (const Placement& start : starts_)
        allowed =
            std::min(allowed, scenery_.up_world.dot(start.centres_world[s]) - scenery_.floor_height - sphere.radius);
      contacts_.push_back({scenery_.up_world, height - allowed, -1, sphere.joint, sphere.centre_local});
    }
    for (const auto& [o, moves] : obstacles) {
      const PlacedSolid& placed = now_.solids[o];
      if (moves && !meets_below_hips(sphere.bone, placed.solid->bone)) continue;
      if (!placed.is_near(centre, sphere.radius + margin) || !may_meet(sphere, placed)) continue;
      Contact contact = contact_with(placed, centre);
      if (contact.gap - sphere.radius >= margin) continue;
      float allowed = sphere.radius;
      for (const Placement& start : starts_)
        allowed = std::min(allowed, contact_with(start.solids[o], start.centres_world[s]).gap);
      contact.gap -= allowed;
      contact.joint = sphere.joint;
      contact.yields = moves;
      contact.point_local = sphere.centre_local;
      contacts_.push_back(contact);
    }
  }
  std::erase_if(contacts_, [&](const Contact& contact) { return !(contact.gap < margin); });
  heap_sort(contacts_, &Contact::gap);
  contacts_.resize(std::min(contacts_.size(), kMostContacts));
  return contacts_;
}

bool Collider::is_clear() const { return depth() < kDeepestAccepted * unit_; }

void Collider::add_tasks(Problem& problem) const {
  for (const Contact& contact : contacts_) {
    const Vec3 point_world = transform_point(world_[contact.joint], contact.point_local);
    problem.tasks.push_back({.target_world = (point_world - contact.normal_world * contact.gap).cast<double>(),
                             .direction_world = contact.normal_world,
                             .point_local = contact.point_local,
                             .kind = TaskKind::HalfSpace,
                             .rank = contact.yields ? Rank::Preference : Rank::Hard,
                             .joint = contact.joint,
                             .tolerance = kContactTolerance * unit_,
                             .max_force = contact.yields ? kYieldingForce : kInfinity});
  }
}

Collider::Contact Collider::nearest_to(const Skeleton& skeleton, const Vec3& point_world, int root,
                                       bool heeds_scenery) const {
  Contact nearest{scenery_.up_world,
                  heeds_scenery ? scenery_.up_world.dot(point_world) - scenery_.floor_height : kInfinity, -1};
  for (const PlacedSolid& placed : now_.solids) {
    const bool is_too_far = !placed.is_near(point_world, std::max(nearest.gap, 0.0F));
    if (is_too_far || placed.is_ignored || (placed.solid == nullptr && !heeds_scenery)) continue;
    if (placed.is_own && skeleton.is_within(placed.solid->joint, root)) continue;
    if (const Contact contact = contact_with(placed, point_world); contact.gap < nearest.gap) nearest = contact;
  }
  return nearest;
}

}  // namespace limber
