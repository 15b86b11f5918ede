// Making a Linkage from a pose and a problem, and a pose from its coordinates.
#include "ik/linkage.h"
#include "math/rotation.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

constexpr std::uint8_t kListed = 1;
constexpr std::uint8_t kTurns = 2;
constexpr std::uint8_t kSlides = 4;
constexpr std::uint8_t kOverridden = 8;

/// Sliding by the chain's length costs more than turning by a radian, so limbs move before hips do.
constexpr float kSlideMobility = 0.1F;
/// An orientation error of one radian counts as much as this share of the chain's length.
constexpr float kOrientationLever = 0.35F;

}  // namespace

void Linkage::list_joints(const Skeleton& skeleton, const Problem& problem, std::span<const StrayJoint> spared) {
  // Only the last solve's entries are cleared, so a solve costs its own joints and not the scene's.
  for (const int joint : joints_) roles_[joint] = 0;
  joints_.clear();
  if (count(roles_) < skeleton.size()) {
    roles_.resize(skeleton.size());
    slots_.resize(skeleton.size());
    overrides_.resize(skeleton.size());
  }
  for (const Task& task : problem.tasks) {
    const auto listed = static_cast<std::ptrdiff_t>(joints_.size());
    for (int joint = task.joint; joint >= 0 && roles_[joint] == 0; joint = skeleton.parent(joint)) {
      joints_.push_back(joint);
      roles_[joint] = kListed;
    }
    std::reverse(joints_.begin() + listed, joints_.end());  // Parents come first.
    for (int joint = task.joint; task.root >= 0 && joint >= task.root; joint = skeleton.parent(joint))
      roles_[joint] |= task.turns(joint) ? kTurns | kSlides : kSlides;
  }
  for (const int joint : problem.fixed_joints) roles_[joint] &= kListed;
  for (const StrayJoint& stray : spared) roles_[stray.joint] &= kListed;
  for (int o = 0; o < count(problem.overrides); ++o) {
    const int joint = problem.overrides[o].joint;
    if (roles_[joint] == 0 || (roles_[joint] & kOverridden) != 0) continue;
    roles_[joint] |= kOverridden;
    overrides_[joint] = o;
  }
}

void Linkage::add_slide(const Joint& joint, int index, const Transform& local, bool is_floating, PathJoint& way) {
  JointDofs bounds{.min = Vec3::Constant(-kInfinity), .max = Vec3::Constant(kInfinity), .kind = LimitKind::Axes};
  if (!is_floating) {
    const Vec3 slid = local.translation - joint.rest.translation;
    bounds.min = joint.translation_limits->min - slid;
    bounds.max = joint.translation_limits->max - slid;
    bounds.limited = true;
    if (limited_joint < 0) limited_joint = index;
    for (int k = 0; k < 3; ++k) {
      const bool leaves_plane = is_planar_ && std::abs(way.plane_normal[k]) > 1e-4F * way.plane_normal.norm();
      if (leaves_plane) bounds.min[k] = bounds.max[k] = 0;
    }
  }
  start.push_back(padded(bounds.clamped(Vec3(kZeroVector))));
  if (start.back().norm() > 1e-5F * (bounds.max - bounds.min).norm()) strays.push_back({local.rotation, index});
  Node& node = nodes.emplace_back(bounds, Motion::Slide, way.node, index);
  node.translation = local.translation;
  node.placement = compose(way.to_node, {.translation = local.translation});
  way.to_node.setIdentity();
  way.is_identity = true;
  way.node = count(nodes) - 1;
}

void Linkage::add_turn(const JointDofs& dofs, int index, const Transform& local, PathJoint& way) {
  Node& node = nodes.emplace_back(dofs, Motion::Ball, way.node, index);
  if (dofs.kind == LimitKind::None) {
    node.dofs.before = local.rotation;  // Coordinates near zero are far from their singularity.
    start.emplace_back(Vec4::Zero());
  } else {
    node.motion = dofs.kind == LimitKind::Cone ? Motion::Cone : Motion::Axes;
    const Quat turn = dofs.to_turn(local.rotation);
    const bool is_at_zero = turn.vec() == kZeroVector && dofs.clamped(Vec3(kZeroVector)) == kZeroVector;
    const Vec3 wanted = is_at_zero ? kZeroVector : dofs.coordinates(turn);
    start.push_back(padded(dofs.clamped(wanted)));
    const bool is_off_hinge = dofs.hinge >= 0 && across(turn.vec(), Vec3::Unit(dofs.hinge)).norm() > 1e-4F;
    if (is_off_hinge || (start.back() - padded(wanted)).squaredNorm() > 1e-8F)
      strays.push_back({local.rotation, index});
  }
  node.is_aligned = way.is_identity && node.dofs.before.vec() == kZeroVector;
  if (node.is_aligned) {
    node.placement = way.to_node;
    node.placement.col(3).head<3>() = local.translation;
  } else {
    node.placement = compose(way.to_node, {.rotation = node.dofs.before, .translation = local.translation});
  }
  way.is_identity = dofs.after.vec() == kZeroVector && local.scale == Vec3::Ones();
  way.to_node = way.is_identity ? Mat4::Identity() : to_matrix({.rotation = dofs.after, .scale = local.scale});
  way.node = count(nodes) - 1;
}

void Linkage::add_joint(const Skeleton& skeleton, Pose& pose, const Problem& problem, int joint) {
  const int parent = skeleton.parent(joint);
  PathJoint way = parent < 0 ? PathJoint{Mat4::Identity(), kUnitZ, -1} : path_[slots_[parent]];
  Transform local = pose[joint];
  const unsigned role = skeleton[joint].posable ? roles_[joint] : 0;

  const bool is_floating = joint == problem.floating_joint;
  const bool may_slide = skeleton[joint].translation_limits && problem.sliding != Sliding::None &&
                         (problem.sliding == Sliding::All || skeleton.posable_parent(joint) < 0);
  if ((role & kSlides) != 0 && (is_floating || may_slide)) {
    add_slide(skeleton[joint], joint, local, is_floating, way);
    local.translation.setZero();
  }
  bool turns = (role & kTurns) != 0;
  if (turns) {
    const JointDofs& own = (role & kOverridden) != 0 ? problem.overrides[overrides_[joint]].dofs : skeleton.dofs(joint);
    if (is_planar_) planar_dofs_ = planar_dofs(own, local.rotation, way.plane_normal);
    const JointDofs& dofs = is_planar_ ? planar_dofs_ : own;
    if (dofs.limited && limited_joint < 0) limited_joint = joint;
    turns = !dofs.is_locked();
    if (turns) {
      add_turn(dofs, joint, local, way);
    } else {
      if (locked_joint < 0) locked_joint = joint;
      const Quat lock = dofs.to_local(dofs.turn_at(dofs.min));
      if ((lock.conjugate() * local.rotation).vec().squaredNorm() > 1e-8F) strays.push_back({local.rotation, joint});
      pose[joint].rotation = local.rotation = lock;
    }
  }
  if (!turns) {
    way.to_node = compose(way.to_node, local);
    way.is_identity = false;
  }
  if (is_planar_) way.plane_normal = local.scale.cwiseProduct(local.rotation.conjugate() * way.plane_normal);
  is_skewed |= local.scale != Vec3::Ones() && !keeps_angles(local.scale);
  slots_[joint] = count(path_);
  path_.push_back(way);
}

void Linkage::read(const Skeleton& skeleton, Pose& pose, const Problem& problem, std::span<const StrayJoint> spared) {
  is_planar_ = problem.dimensions == Dimensions::Two;
  is_skewed = false;
  strays.clear();
  limited_joint = locked_joint = -1;
  nodes.clear();
  start.clear();
  path_.clear();
  list_joints(skeleton, problem, spared);
  for (const int joint : joints_) add_joint(skeleton, pose, problem, joint);
  add_terms(problem, centre_top_nodes(skeleton, pose));
  is_one_chain = terms.size() == 1 && problem.tasks.size() == 1;
  place(start);
  scale_terms(problem);
  add_axes();
  posture.clear();
  posture_weights.clear();
  bends.clear();
  if (problem.posture.pose != nullptr) add_posture(problem.posture);
}

Vec3d Linkage::centre_top_nodes(const Skeleton& skeleton, const Pose& pose) {
  Vec3d centre_world = Vec3d::Zero();
  for (Node& node : nodes) {
    if (node.parent >= 0) continue;
    const Vec3d origin_world = precise_world_point(skeleton, pose, node.joint);
    if (&node == nodes.data()) centre_world = origin_world;
    node.placement.col(3).head<3>() = (origin_world - centre_world).cast<float>();
  }
  return centre_world;
}

void Linkage::add_terms(const Problem& problem, const Vec3d& centre_world) {
  terms.clear();
  ranks_ = 0;
  for (int t = 0; t < count(problem.tasks); ++t) {
    const Task& task = problem.tasks[t];
    const PathJoint& way = path_[slots_[task.joint]];
    if (way.node < 0 || !(task.weight > 0)) continue;
    const Vec4 target = task.kind == TaskKind::Orientation
                            ? task.orientation_world.coeffs()
                            : Vec4(padded((task.target_world - centre_world).cast<float>()) + Vec4::UnitW());
    Term& term = terms.emplace_back(task, t, way.node);
    term.placement = way.to_node;
    term.placement.col(3) += way.to_node * padded(task.point_local);
    term.target = target;
    term.next = std::exchange(nodes[way.node].first_term, count(terms) - 1);
    ranks_ |= 1U << static_cast<unsigned>(task.rank);
  }
}

void Linkage::scale_terms(const Problem& problem) {
  length_ = 0;
  float heaviest_goal = 0;
  for (Term& term : terms) {
    const Task& task = problem.tasks[term.task];
    if (term.rank == Rank::Goal) heaviest_goal = std::max(heaviest_goal, task.weight);
    float bones = 0;
    float slides = 0;
    Vec4 top = term.point;
    for (int n = term.node; n >= 0; n = nodes[n].parent) {
      const Node& node = nodes[n];
      bones += (node.frame.col(3) - top).norm();
      top = node.frame.col(3);
      if (node.motion != Motion::Slide) continue;
      slides += node.dofs.limited ? (node.frame * padded(node.dofs.max - node.dofs.min)).norm() : kInfinity;
    }
    length_ = std::max(length_, bones > 0 || slides == kInfinity ? bones : slides);
    if (term.kind != TaskKind::Point && term.kind != TaskKind::Ball) continue;
    if (is_planar_) term.target.z() = top.z();
    const float distance = static_cast<float>((term.target - top).cast<double>().norm());
    term.is_beyond_reach = !is_skewed && distance > bones + slides + task.radius + task.tolerance;
    // From this far, only the direction matters, and the errors of other terms would be lost in rounding.
    const float farthest = 50 * (bones + slides + task.radius);
    if (distance > farthest) term.target = top + (term.target - top) * (farthest / distance);
  }
  if (problem.length > 0) length_ = problem.length;
  if (!(length_ > 1e-18F)) length_ = 1;
  for (Term& term : terms) {
    const Task& task = problem.tasks[term.task];
    const bool is_orientation = term.kind == TaskKind::Orientation;
    const float weight = term.rank == Rank::Goal ? task.weight / heaviest_goal : task.weight;
    term.scale = std::sqrt(weight) * (is_orientation ? kOrientationLever : 1 / length_);
    term.tolerance_squared = squared(term.scale * std::max(task.tolerance, is_orientation ? 0 : 3e-7F * length_));
  }
}

void Linkage::add_axes() {
  axes.clear();
  for (int n = 0; n < count(nodes); ++n) {
    Node& node = nodes[n];
    const JointDofs& dofs = node.dofs;
    const Mat3 linear = linear_of(node.frame);
    if (is_skewed) {
      const float volume = linear.determinant();
      node.inverse_scale = std::abs(volume) > 1e-30F ? 1 / volume : 0;
    } else {
      const Vec3 x = linear.col(0);
      node.inverse_scale = std::copysign(1 / x.norm(), x.normalized().cross(linear.col(1)).dot(linear.col(2)));
    }
    node.first_axis = count(axes);
    for (int k = 0; k < 3; ++k) {
      const float range = node.motion == Motion::Ball ? kInfinity : dofs.max[k] - dofs.min[k];
      float mobility = squared(dofs.looseness[k]);
      if (node.motion == Motion::Slide) {
        mobility = kSlideMobility * squared(length_) / linear.col(k).squaredNorm();
      } else {
        if (node.motion == Motion::Cone && k != 1) mobility = dofs.looseness.x() * dofs.looseness.z();
        mobility *= std::clamp(range / radians(120), 0.1F, 1.0F);  // A joint with little room takes less of the work.
      }
      if (range > 0 && mobility > 0 && mobility < kInfinity) axes.push_back({n, k, mobility, 1 / mobility});
    }
    node.end_axis = count(axes);
  }
}

void Linkage::write(const Coordinates& coordinates, Pose& pose) const {
  for (int n = 0; n < count(nodes); ++n) {
    const Node& node = nodes[n];
    if (coordinates[n] == start[n] && strays.empty()) continue;
    const Vec3 at = coordinates[n].head<3>();
    if (node.motion == Motion::Slide) {
      pose[node.joint].translation = node.translation + at;
    } else {
      pose[node.joint].rotation = node.dofs.to_local(node.dofs.turn_at(at)).normalized();
    }
  }
}

}  // namespace limber
