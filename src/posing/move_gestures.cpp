// The Move tool: a limb follows its end, a body its hips, and an elbow or a knee swivels.
#include "posing/body_gesture.h"
#include "posing/leaning.h"
#include "rig/kinematics.h"
#include "rig/limbs.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// A foot would sooner slide along the line of sight than leave the pointer, where that line meets the floor at more
/// than about twenty degrees.
constexpr float kDepthForce = 0.35F * kDragForce;

/// Splits the goal, the first task, into its parts across the view and along it.
void loosen_depth(const Vec3& to_viewer_world, float depth_force, Problem& problem) {
  Task& across_view = problem.tasks[0];
  across_view.direction_world = to_viewer_world.normalized();
  Task along_view = across_view;
  across_view.kind = TaskKind::Line;
  along_view.kind = TaskKind::Plane;
  along_view.max_force = depth_force;
  if (depth_force > 0) problem.tasks.push_back(along_view);
}

class LimbGesture final : public BodyGesture {
 public:
  LimbGesture(const Scene& scene, const RigGuide& guide, const DragOptions& options, const Goal& chain)
      : BodyGesture(scene, guide, options, chain) {
    const Skeleton& skeleton = scene.skeleton();
    holds_.add(scene, pins_, chain.root, options.joint, problem_);
    if (guide.body_at(scene, chain.end) == nullptr) plant_other_feet(scene, guide, chain);
    searches_ = holds_.places().empty();
    bool meets_floor = false;
    for (const Sole& sole : floor_.soles()) {
      const bool is_moved = skeleton.is_within(sole.knee, chain.root) || skeleton.is_within(chain.root, sole.knee);
      if (!is_moved || footings_.has(sole) || std::ranges::count(pins_, sole.foot) > 0) continue;
      floor_.keep_above(scene, sole, std::max(sole.foot, chain.root), problem_);
      meets_floor = true;
    }
    if (meets_floor && options.to_viewer_world && scene.dimensions() == Dimensions::Three)
      loosen_depth(*options.to_viewer_world, kDepthForce, problem_);
    if (!options.root && !options.symmetry) find_leaning(scene, guide, chain);
    prepare(scene, leaning_ ? leaning_->problem() : Problem());
  }

 private:
  /// An animal's feet stay where they stand while its trunk moves. Those below the grip let go as it is lifted.
  void plant_other_feet(const Scene& scene, const RigGuide& guide, const Goal& chain) {
    const Skeleton& skeleton = scene.skeleton();
    if (guide.bones[chain.end].is_trunk && guide.bones[chain.root].is_carried) problem_.floating_joint = chain.root;
    for (const Sole& sole : floor_.soles()) {
      const auto holds_it = [&](int pin) { return skeleton.is_within(pin, sole.foot); };
      const bool is_moved = skeleton.is_within(sole.hip, chain.root) && !skeleton.is_within(chain.end, sole.hip);
      if (is_moved && floor_.is_planted(scene, sole) && std::ranges::none_of(pins_, holds_it))
        footings_.plant(scene, sole, chain.root, skeleton.is_within(sole.hip, chain.end), holds_, problem_);
    }
  }

  /// For a whole arm that is held beyond its elbow, on a trunk that nothing pins.
  void find_leaning(const Scene& scene, const RigGuide& guide, const Goal& chain) {
    const Skeleton& skeleton = scene.skeleton();
    const Humanoid* const body = guide.body_at(scene, chain.end);
    if (body == nullptr || !searches_) return;
    for (const Side side : kBothSides) {
      const int shoulder = body->map(Part::UpperArm, side);
      const int elbow = std::max(body->map(Part::LowerArm, side), shoulder);
      if (shoulder < chain.root || !skeleton.is_within(chain.end, elbow) || !skeleton.is_within(elbow, shoulder))
        continue;
      const int hips = body->map(Part::Hips);
      const bool is_elbow_itself = chain.end == elbow && chain.point_local == Vec3::Zero();
      const auto holds_trunk = [&](int pin) {
        return skeleton.is_within(chain.end, pin) || (body->bone_at(pin) >= 0 && body->bone_at(pin) < kMiddleBones);
      };
      if (is_elbow_itself || chain.root == hips || !skeleton.is_within(chain.root, hips)) return;
      if (std::ranges::any_of(pins_, holds_trunk)) return;
      leaning_.emplace(scene, *body, side, chain, floor_, pins_, start_, holds_);
    }
  }

  void aim(const Skeleton& skeleton, const Vec3d& point_world) override {
    BodyGesture::aim(skeleton, point_world);
    footings_.grip(rise_to(point_world), problem_);
    if (!leaning_) return;
    if (leaning_->aim(skeleton, point_world, step_length_)) {
      solver_.solve(skeleton, solution_, leaning_->problem());
    } else {
      for (int j = 0; j < skeleton.size(); ++j) {
        if (!skeleton.is_within(j, goal->root)) solution_[j] = start_[j];
      }
    }
    // The body has seen to it that the arm is bent, and by less than an arm on its own would be.
    const auto distance = static_cast<float>((point_world - start_point_world_).norm());
    strain_.apply(kLeaningArmBend, strain_share(distance, problem_.length), problem_);
  }

  static constexpr float kLeaningArmBend = radians(20);
  std::optional<Leaning> leaning_;
};

/// Moves a joint bodily, while the limbs below it keep their pins, and a body its planted feet.
class CarryGesture final : public BodyGesture {
 public:
  CarryGesture(const Scene& scene, const RigGuide& guide, const DragOptions& options)
      : BodyGesture(scene, guide, options, {.root = options.joint, .end = options.joint}) {
    const Skeleton& skeleton = scene.skeleton();
    const int joint = options.joint;
    problem_.length = guide.figure_sizes[figure_of(scene.document(), joint)] / 3;
    goal->tolerance = kRelativeTolerance * problem_.length;
    problem_.tasks[0].tolerance = 0.1F * goal->tolerance;
    problem_.floating_joint = joint;
    problem_.sliding = Sliding::None;
    const RigGuide::Legs& legs = guide.legs[figure_of(scene.document(), joint)];
    const int hips = guide.bones[joint].is_trunk ? joint : legs.hips;
    if (joint == hips) {
      hold_pins_of_body(scene, hips);
    } else {
      holds_.add(scene, pins_, joint, -1, problem_);
    }
    has_pins_ = !holds_.places().empty();

    if (hips >= 0 && hips != joint && skeleton.is_within(hips, joint)) problem_.fixed_joints.push_back(hips);
    for (const Sole& sole : floor_.soles()) {
      const auto holds_it = [&](int pin) { return skeleton.is_within(pin, sole.foot); };
      if (joint != hips || std::ranges::any_of(pins_, holds_it)) continue;
      const bool is_planted = floor_.is_planted(scene, sole);
      if (is_planted) footings_.plant(scene, sole, sole.hip, true, holds_, problem_);
      // A loose foot that is planted stays as it lies, however its shin leans.
      if (!is_planted || skeleton.is_within(sole.foot, sole.knee)) floor_.keep_above(scene, sole, sole.hip, problem_);
    }
    prepare(scene);
  }

 private:
  /// The pelvis does not turn for them, or a leg that has run out would tip the whole body over.
  void hold_pins_of_body(const Scene& scene, int hips) {
    const Skeleton& skeleton = scene.skeleton();
    std::vector<int> others = pins_;
    for (const Sole& sole : floor_.soles()) {
      const bool is_in_air = skeleton.is_within(sole.foot, sole.knee) && !floor_.touches(scene, sole);
      const auto is_below = [&](int pin) { return pin != sole.foot && skeleton.is_within(pin, sole.foot); };
      if (!is_in_air || std::ranges::any_of(pins_, is_below) || std::erase(others, sole.foot) == 0) continue;
      holds_.add_yielding(scene, sole.foot, sole.hip, problem_);
      floor_.keep_above(scene, sole, sole.hip, problem_);
    }
    for (const int limb : skeleton.children(hips)) holds_.add(scene, others, limb, -1, problem_);
  }

  void aim(const Skeleton& skeleton, const Vec3d& point_world) override {
    BodyGesture::aim(skeleton, point_world);
    const bool is_held = footings_.grip(rise_to(point_world), problem_) || has_pins_;
    const int joint = goal->end;
    start_[joint].translation = solution_[joint].translation;  // The posture has no say in where the body is.
    if (is_held) return;
    // A figure that nothing holds goes any distance in one step. Only the way down is left to the solver.
    Vec3 shift = (point_world - precise_world_point(skeleton, solution_, joint)).cast<float>();
    if (problem_.dimensions == Dimensions::Two) shift.z() = 0;
    if (problem_.tasks.size() > 1) shift -= floor_.up_world() * std::min(shift.dot(floor_.up_world()), 0.0F);
    solution_[joint].translation +=
        inverse_or_zero(linear_of(world_matrix(skeleton, solution_, skeleton.parent(joint)))) * shift;
    start_[joint].translation = solution_[joint].translation;
  }

  bool has_pins_ = false;
};

/// Swings a bent elbow or knee about the line from the limb's top to its end, which both stay.
class SwivelGesture final : public BodyGesture {
 public:
  SwivelGesture(const Scene& scene, const RigGuide& guide, const DragOptions& options, int top, int end)
      : BodyGesture(scene, guide, options, {.root = top, .end = options.joint}) {
    is_steering = true;
    if (options.to_viewer_world) loosen_depth(*options.to_viewer_world, 0, problem_);
    const auto is_below_end = [&](int pin) { return scene.skeleton().is_within(pin, end); };
    if (std::ranges::none_of(pins_, is_below_end)) holds_.add_yielding(scene, end, top, problem_);
    holds_.add(scene, pins_, top, options.joint, problem_);
    for (const Sole& sole : floor_.soles()) {
      if (sole.foot == end && std::ranges::count(pins_, end) == 0) floor_.keep_above(scene, sole, end, problem_);
    }
    prepare(scene);
  }

 private:
  void aim(const Skeleton& /*skeleton*/, const Vec3d& point_world) override {
    problem_.tasks[0].target_world = point_world;
  }
};

/// The top and the end of a limb whose elbow or knee this is. A straight one has no circle to go round.
std::optional<std::pair<int, int>> bent_limb(const Scene& scene, const RigGuide& guide, int joint) {
  const Humanoid* const body = guide.body_at(scene, joint);
  const int bone = body == nullptr ? -1 : body->bone_at(joint);
  if (bone < 0 || (part_of(bone) != Part::LowerArm && part_of(bone) != Part::LowerLeg)) return std::nullopt;
  std::array limb = {body->map.joints[bone - 1], joint, body->map.joints[bone + 1]};
  if (limb[2] < 0) limb[2] = scene.skeleton().main_child(joint);
  if (std::ranges::min(limb) < 0 || scene.dimensions() == Dimensions::Two) return std::nullopt;
  if (!scene.skeleton().is_within(joint, limb[0])) return std::nullopt;
  const auto bone_at = [&](int i) {
    return direction_or(scene.world_position(limb[i + 1]) - scene.world_position(limb[i]), Vec3::Zero());
  };
  const bool is_bent =
      bone_at(0).dot(bone_at(1)) < std::cos(radians(15)) && bone_at(0).cross(bone_at(1)).norm() > 0.05F;
  return is_bent ? std::optional(std::pair(limb[0], limb[2])) : std::nullopt;
}

int root_of_drag(const Scene& scene, const RigGuide& guide, const Goal& grip) {
  const Skeleton& skeleton = scene.skeleton();
  const std::vector<RigGuide::Bone>& bones = guide.bones;
  const RigGuide::Legs& legs = guide.legs[figure_of(scene.document(), grip.end)];
  if (guide.body_at(scene, grip.end) == nullptr) {
    if (bones[grip.end].is_trunk) return legs.hips;
    for (const Sole& sole : legs.soles) {
      const bool is_in_leg = skeleton.is_within(grip.end, sole.hip) && skeleton.is_within(sole.knee, grip.end);
      if ((is_in_leg && grip.end != sole.hip) || grip.end == sole.foot) return sole.hip;
    }
  }
  int root = limb_root(skeleton, grip.end);
  if (const int above = skeleton.posable_parent(root); above >= 0 && grip.point_local == Vec3::Zero()) {
    // The top of a limb is moved by the limb that it grows from, and a head by the spine as well as the neck.
    const int next_root = limb_root(skeleton, above);
    const int base = skeleton.posable_parent(next_root);
    const bool is_top = (scene.world_position(root) - scene.world_position(grip.end)).norm() < 1e-4F * guide.size;
    const bool tops_spine = skeleton.main_child(above) == root && base >= 0 && bones[base].is_carried &&
                            skeleton.main_child(base) == next_root;
    if (is_top || tops_spine) root = next_root;
  }
  // Nothing above the hips should tip the whole figure over.
  for (int joint = bones[grip.end].shown_parent; joint > root; joint = skeleton.parent(joint)) {
    if (bones[joint].is_carried) root = joint;
  }
  return root;
}

}  // namespace

std::unique_ptr<Gesture> begin_move(const Scene& scene, const RigGuide& guide, const DragOptions& options) {
  Goal chain{.point_local = options.point_local, .end = options.joint};
  hang_from_shin(scene.skeleton(), guide.loose_feet, scene.pose(), chain.end, chain.point_local);
  if (options.root) {
    check_chain(scene.skeleton(), *options.root, chain.end, "root", "joint");
  } else if (guide.bones[chain.end].is_carried) {
    return std::make_unique<CarryGesture>(scene, guide, options);
  } else if (const auto limb = bent_limb(scene, guide, options.joint); limb && options.point_local == Vec3::Zero()) {
    return std::make_unique<SwivelGesture>(scene, guide, options, limb->first, limb->second);
  }
  chain.root = options.root ? *options.root : root_of_drag(scene, guide, chain);
  return std::make_unique<LimbGesture>(scene, guide, options, chain);
}

}  // namespace limber
