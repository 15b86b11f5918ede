// A Linkage's FK and errors: the inner loops of the constraint solver.
#include "ik/linkage.h"

#include "math/rotation.h"

namespace limber {
namespace {

/// Turns two columns of a frame about the third.
inline void turn_columns(Vec4& first, Vec4& second, float cosine, float sine) {
  const Vec4 turned = first * cosine + second * sine;
  second = second * cosine - first * sine;
  first = turned;
}

/// The angular velocity for a unit change of a rotation vector along `change`.
Vec3 spin_of(const Vec3& rotation, const Vec3& change) {
  const float angle_squared = rotation.squaredNorm();
  const Vec3 sideways = rotation.cross(change);
  if (angle_squared < 1e-3F) return change + sideways / 2;
  const float angle = std::sqrt(angle_squared);
  const auto [sines, cosines] = sines_and_cosines(Vec4::Constant(angle));
  return change + sideways * ((1 - cosines.x()) / angle_squared) +
         rotation.cross(sideways) * ((angle - sines.x()) / (angle_squared * angle));
}

/// The direction in which a cone's swing grows, and the one around it.
std::pair<Vec3, Vec3> cone_directions(const Vec4& at) {
  const Vec3 outward = direction_or({at.x(), 0, at.z()}, kUnitX);
  return {outward, Vec3(-outward.z(), 0, outward.x())};
}

void move_euler(Linkage::Node& node, const Vec4& angles) {
  const auto [sines, cosines] = sines_and_cosines(angles);
  Vec4 x = node.frame.col(0);
  Vec4 y = node.frame.col(1);
  Vec4 z = node.frame.col(2);
  node.directions[0] = x;
  turn_columns(y, z, cosines.x(), sines.x());
  node.directions[1] = y;
  turn_columns(z, x, cosines.y(), sines.y());
  node.directions[2] = z;
  turn_columns(x, y, cosines.z(), sines.z());
  node.frame.col(0) = x;
  node.frame.col(1) = y;
  node.frame.col(2) = z;
}

void move(Linkage::Node& node, const Vec4& at) {
  if (node.motion == Linkage::Motion::Axes) {
    move_euler(node, at);
    return;
  }
  if (node.motion == Linkage::Motion::Slide) {
    for (int k = 0; k < 3; ++k) node.directions[k] = node.frame.col(k);
    node.frame.col(3) += node.frame * at;
    return;
  }
  const Mat4 unturned = node.frame;
  node.frame = compose(unturned, {.rotation = node.dofs.turn_at(at.head<3>())});
  if (node.motion == Linkage::Motion::Ball) {
    for (int k = 0; k < 3; ++k) node.directions[k] = unturned * padded(spin_of(at.head<3>(), Vec3::Unit(k)));
  } else {
    const auto [outward, around] = cone_directions(at);
    node.directions = {unturned * padded(outward), node.frame.col(1),
                       unturned * padded(spin_of({at.x(), 0, at.z()}, around))};
  }
}

void set_room(Linkage::Axis& axis, const Linkage::Node& node, const Vec4& at) {
  float value = at[axis.slot];
  float min = node.dofs.min[axis.slot];
  float max = node.dofs.max[axis.slot];
  if (node.motion == Linkage::Motion::Cone && axis.slot != 1) {
    value = axis.slot == 0 ? std::sqrt(squared(at.x()) + squared(at.z())) : 0;
  } else if (!node.dofs.limited) {
    min = -kInfinity;
    max = kInfinity;
  }
  axis.room_below = std::min(min - value, 0.0F);
  axis.room_above = std::max(max - value, 0.0F);
  axis.range_position =
      node.dofs.limited && node.motion != Linkage::Motion::Slide ? ((2 * value) - min - max) / (max - min) : 0;
}

}  // namespace

void Linkage::place(const Coordinates& coordinates) {
  for (int n = 0; n < count(nodes); ++n) {
    Node& node = nodes[n];
    if (node.parent < 0) {
      node.frame = node.placement;
    } else if (node.is_aligned) {
      const Mat4& parent = nodes[node.parent].frame;
      node.frame.leftCols<3>() = parent.leftCols<3>();
      node.frame.col(3).noalias() = parent * node.placement.col(3);
    } else {
      node.frame.noalias() = nodes[node.parent].frame * node.placement;
    }
    move(node, coordinates[n]);
  }
  for (Term& term : terms) term.point = nodes[term.node].frame * term.placement.col(3);
}

float Linkage::measure(Errors& errors) {
  errors.resize(terms.size());
  float cost = 0;
  for (int t = 0; t < count(terms); ++t) {
    Term& term = terms[t];
    Vec4 error = term.target - term.point;
    if (is_planar_) error.z() = 0;
    if (term.kind == TaskKind::Orientation) {
      const Quat present = orientation_of(linear_of(nodes[term.node].frame * term.placement));
      error = padded(to_rotation_vector(Quat(term.target) * present.conjugate()));
      if (is_planar_) error.x() = error.y() = 0;
    } else if (term.kind != TaskKind::Point) {
      const TaskError projected = projected_error(term.kind, error, term.direction, term.radius);
      error = projected.error;
      term.directions = projected.directions;
    }
    errors[t] = error * term.scale - term.slack;
    if (term.rank == Rank::Goal) cost += violation(t, errors);
  }
  return cost;
}

void Linkage::find_room(const Coordinates& coordinates) {
  for (Axis& axis : axes) set_room(axis, nodes[axis.node], coordinates[axis.node]);
}

void Linkage::advance(const Coordinates& from, std::span<const float> amounts, Coordinates& to) const {
  to.resize(from.size());
  for (int n = 0; n < count(from); ++n) to[n] = from[n];  // a call to memcpy costs more, in wasm
  for (int a = 0; a < count(axes); ++a) {
    const Axis& axis = axes[a];
    const Node& node = nodes[axis.node];
    Vec4& at = to[axis.node];
    if (node.motion == Motion::Cone && axis.slot != 1) {
      const auto [outward, around] = cone_directions(from[axis.node]);
      at += padded(axis.slot == 0 ? outward : around) * amounts[a];
      if (axis.slot == 2) at = padded(node.dofs.clamped(Vec3(at.head<3>())));
    } else {
      at[axis.slot] += amounts[a];
      if (node.dofs.limited)
        at[axis.slot] = std::clamp(at[axis.slot], node.dofs.min[axis.slot], node.dofs.max[axis.slot]);
    }
  }
}

float Linkage::along(const Axis& axis, const Coordinates& at, const Vec4& change) const {
  if (nodes[axis.node].motion != Motion::Cone || axis.slot == 1) return change[axis.slot];
  const auto [outward, around] = cone_directions(at[axis.node]);
  return padded(axis.slot == 0 ? outward : around).dot(change);
}

void Linkage::clamp(Coordinates& coordinates) const {
  for (int n = 0; n < count(nodes); ++n) coordinates[n] = padded(nodes[n].dofs.clamped(Vec3(coordinates[n].head<3>())));
}

bool Linkage::are_met(Rank rank, const Errors& errors) const {
  for (int t = 0; t < count(terms); ++t) {
    if (terms[t].rank <= rank && !is_met(t, errors)) return false;
  }
  return true;
}

void Linkage::relax(Rank rank, Errors& errors) {
  for (int t = 0; t < count(terms); ++t) {
    if (terms[t].rank != rank || terms[t].max_force < kInfinity || is_met(t, errors)) continue;
    terms[t].slack += errors[t];
    errors[t].setZero();
  }
}

}  // namespace limber
