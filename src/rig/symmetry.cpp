#include "rig/symmetry.h"

#include "base/text.h"
#include "rig/kinematics.h"
#include "rig/names.h"

namespace limber {
namespace {

/// Children are matched each against each, so a joint with more than this is left unpaired.
constexpr int kMostChildren = 64;
constexpr int kMostMirrors = 24;

Vec3 reflected(const Vec3& v, const Vec3& normal) { return v - normal * (2 * normal.dot(v)); }

std::vector<int> children_or_roots(const Skeleton& skeleton, JointRange range, int joint) {
  if (joint >= 0) return {skeleton.children(joint).begin(), skeleton.children(joint).end()};
  std::vector<int> roots;
  for (int j = range.first; j < range.end; ++j) {
    if (skeleton.parent(j) < 0) roots.push_back(j);
  }
  return roots;
}

void pair_by_name(const Skeleton& skeleton, JointRange range, std::string Joint::* field, Symmetry& symmetry) {
  std::vector<std::pair<int, std::string>> lefts;
  for (int j = range.first; j < range.end && count(lefts) < 1000; ++j) {
    std::string wanted = right_name_for(skeleton[j].*field);
    if (!wanted.empty()) lefts.emplace_back(j, std::move(wanted));
  }
  for (const auto& [left, wanted] : lefts) {
    for (int right = range.first; right < range.end && symmetry.partners[left] < 0; ++right) {
      if (skeleton[right].*field != wanted || symmetry.partners[right] >= 0) continue;
      symmetry.partners[left] = right;
      symmetry.partners[right] = left;
      symmetry.sides[left] = 1;
      symmetry.sides[right] = -1;
    }
  }
}

/// Pairs the children of joints that are paired, from the roots down. Returns how much it found to be two-sided.
float pair_by_place(const Skeleton& skeleton, const RestShape& shape, Symmetry& symmetry) {
  const auto misfit = [&](int a, int b) {
    const auto gap = [&](const Vec3& p, const Vec3& q) {
      return (reflected(p - symmetry.middle_world, symmetry.left_world) + symmetry.middle_world - q).norm();
    };
    const float bone = skeleton.parent(a) < 0 ? 0 : (shape.at(a) - shape.at(skeleton.parent(a))).norm();
    const float allowed = (0.04F * shape.size) + (0.25F * (bone + std::min(shape.spans[a], shape.spans[b])));
    return ((2 * gap(shape.at(a), shape.at(b))) + gap(shape.centroids_world[a], shape.centroids_world[b])) / allowed;
  };
  float found = 0;
  std::vector<int>& partners = symmetry.partners;
  for (int step = shape.range.first - 1; step < shape.range.end; ++step) {
    const int parent = step < shape.range.first ? -1 : step;
    if (parent >= 0 && partners[parent] < parent) continue;
    const std::vector<int> ours = children_or_roots(skeleton, shape.range, parent);
    const std::vector<int> theirs = children_or_roots(skeleton, shape.range, parent < 0 ? -1 : partners[parent]);
    for (bool goes_on = count(ours) <= kMostChildren && count(theirs) <= kMostChildren; goes_on;) {
      std::pair best(-1, -1);
      float least = kInfinity;
      for (const int a : ours) {
        for (const int b : theirs) {
          if (partners[a] >= 0 || partners[b] >= 0) continue;
          const float cost = misfit(a, b) + (a == b ? 0 : 1e-3F);
          // Limbs that are paired go on so, however they are bent.
          const bool is_only_way = count(ours) == 1 && count(theirs) == 1;
          if (cost < least && (cost < 1 || is_only_way)) best = {a, b}, least = cost;
        }
      }
      goes_on = best.first >= 0;
      if (!goes_on) break;
      partners[best.first] = best.second;
      partners[best.second] = best.first;
      if (best.first != best.second) found += std::max(1 - least, 0.0F);
    }
  }
  return found;
}

/// The world's axes, and the directions between siblings that are alike.
std::vector<Vec3> likely_mirrors(const Skeleton& skeleton, const RestShape& shape) {
  std::vector<Vec3> normals = {kUnitX, kUnitZ, kUnitY};
  for (int j = shape.range.first; j < shape.range.end; ++j) {
    const std::span<const int> children = skeleton.children(j).first(std::min<size_t>(skeleton.children(j).size(), 12));
    for (const int a : children) {
      for (const int b : children) {
        const bool are_alike = std::abs(shape.spans[a] - shape.spans[b]) < 0.03F * shape.spans[a];
        if (a >= b || !are_alike || count(normals) >= kMostMirrors) continue;
        normals.push_back(direction_or(shape.centroids_world[a] - shape.centroids_world[b], kUnitX));
      }
    }
  }
  return normals;
}

/// From the pairs. Riggers mirror across one of the world's axes, so a normal that is near one is that one.
void fit_mirror(const RestShape& shape, Symmetry& symmetry) {
  Vec3 across_pairs = kZeroVector;
  Vec3 sum = kZeroVector;
  float pairs = 0;
  for (int j = shape.range.first; j < shape.range.end; ++j) {
    if (symmetry.sides[j] <= 0) continue;
    across_pairs += shape.at(j) - shape.at(symmetry.partner(j));
    sum += shape.at(j) + shape.at(symmetry.partner(j));
    ++pairs;
  }
  if (pairs == 0) return;
  symmetry.middle_world = sum / (2 * pairs);
  // The limbs of a flat figure that is seen from the side lie one on the other.
  symmetry.left_world = across_pairs.norm() > 1e-4F * shape.size ? across_pairs.normalized() : kUnitZ;
  int axis = 0;
  if (symmetry.left_world.cwiseAbs().maxCoeff(&axis) > 0.999F)
    symmetry.left_world = Vec3::Unit(axis) * (symmetry.left_world[axis] < 0 ? -1 : 1);
}

}  // namespace

Pose standing_pose(const Skeleton& skeleton) {
  Pose pose;
  for (const Joint& joint : skeleton.joints()) pose.push_back(joint.standing());
  return pose;
}

RestShape::RestShape(const Skeleton& skeleton, JointRange joints)
    : range(joints),
      spans(skeleton.size(), -1),
      far_ends_world(skeleton.size()),
      centroids_world(skeleton.size(), kZeroVector) {
  std::vector<float> weights(skeleton.size());
  forward_kinematics(skeleton, standing_pose(skeleton), world);
  Box3 bounds;
  for (int j = range.end - 1; j >= range.first; --j) {
    if (spans[j] < 0) {
      far_ends_world[j] = transform_point(world[j], skeleton[j].tip.value_or(kZeroVector));
      spans[j] = (far_ends_world[j] - at(j)).norm();
    }
    if (skeleton[j].posable) bounds.extend(at(j));
    const int parent = skeleton.parent(j);
    const Vec3 sum = centroids_world[j] + transform_point(world[j], skeleton[j].tip.value_or(kZeroVector));
    centroids_world[j] = sum / ++weights[j];
    if (parent >= 0) {
      centroids_world[parent] += sum;
      weights[parent] += weights[j];
    }
    const float span = parent < 0 ? 0 : spans[j] + (at(j) - at(parent)).norm();
    if (parent < 0 || span <= spans[parent]) continue;
    spans[parent] = span;
    far_ends_world[parent] = far_ends_world[j];
  }
  size = bounds.isEmpty() ? 1 : std::max(bounds.diagonal().norm(), 1e-12F);
}

Symmetry::Symmetry(const Skeleton& skeleton, const RestShape& shape)
    : partners(skeleton.size(), -1), sides(skeleton.size(), 0) {
  const JointRange range = shape.range;
  int top = range.first;
  while (skeleton.children(top).size() == 1) top = skeleton.children(top)[0];
  middle_world = shape.at(top);
  pair_by_name(skeleton, range, &Joint::humanoid, *this);
  pair_by_name(skeleton, range, &Joint::name, *this);
  for (int j = range.end - 1; j >= range.first; --j) {  // what both of a pair hang from is in the middle
    const int parent = skeleton.parent(j);
    if (parent >= 0 && partners[j] >= 0 && partners[parent] < 0 && skeleton.parent(partners[j]) == parent)
      partners[parent] = parent;
  }

  if (std::ranges::count(sides, 1) > 0) {
    fit_mirror(shape, *this);
    pair_by_place(skeleton, shape, *this);
  } else {
    const Symmetry unpaired = *this;
    float most = -1;
    for (const Vec3& normal : likely_mirrors(skeleton, shape)) {
      Symmetry trial = unpaired;
      int axis = 0;
      normal.cwiseAbs().maxCoeff(&axis);
      trial.left_world = normal * (normal[axis] < 0 ? -1 : 1);
      const float found = pair_by_place(skeleton, shape, trial);
      if (found > 1.02F * most) most = found, *this = std::move(trial);
    }
  }

  for (int j = range.first; j < range.end; ++j) {
    if (!is_paired(j) || sides[j] != 0) continue;
    const int parent = skeleton.parent(j);
    const bool is_leftward = left_world.dot(shape.centroids_world[j] - shape.centroids_world[partners[j]]) > 0;
    sides[j] = is_leftward ? 1 : -1;
    if (parent >= 0 && sides[parent] != 0) sides[j] = sides[parent];
    sides[partners[j]] = -sides[j];
  }
}

Transform mirrored_local(const Skeleton& skeleton, const RestShape& shape, const Symmetry& symmetry, int joint,
                         const Transform& local) {
  const int partner = symmetry.partner(joint);
  const Transform rest = skeleton[joint].standing();
  Transform mirrored = skeleton[partner].standing();
  if (local == rest) return mirrored;
  const Mat3 mirror = Mat3::Identity() - 2 * symmetry.left_world * symmetry.left_world.transpose();
  const auto linear = [&](int j) -> Mat3 { return j < 0 ? Mat3::Identity() : linear_of(shape.world[j]); };
  const Mat3 from = linear(skeleton.parent(joint));
  const Mat3 to = linear(skeleton.parent(partner));
  mirrored.translation += inverse_or_zero(to) * (mirror * (from * (local.translation - rest.translation)));

  // An axis of rotation is reflected as a direction is, and reversed once for each mirror on its way.
  const auto axes_of = [](const Mat3& m) -> Mat3 {
    Mat3 axes = orientation_of(m).toRotationMatrix();
    if (m.determinant() < 0) axes.col(0) *= -1;
    return axes;
  };
  const Mat3 between = axes_of(to).transpose() * mirror * axes_of(from);
  Quat turn = local.rotation * rest.rotation.conjugate();
  turn.vec() = between * turn.vec() * (between.determinant() < 0 ? -1 : 1);
  if (local.rotation.coeffs() != rest.rotation.coeffs()) mirrored.rotation = (turn * mirrored.rotation).normalized();

  const Mat3 own = (axes_of(linear(partner)).transpose() * mirror * axes_of(linear(joint))).cwiseAbs();
  for (int k = 0; k < 3; ++k) {
    int source = 0;
    own.row(k).maxCoeff(&source);
    if (rest.scale[source] != 0) mirrored.scale[k] *= local.scale[source] / rest.scale[source];
  }
  return mirrored;
}

}  // namespace limber
