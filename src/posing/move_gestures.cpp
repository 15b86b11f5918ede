// The Move tool: a limb follows its end, and an elbow or a knee swivels.
#include "body/limb_posture.h"
#include "posing/body_gesture.h"
#include "posing/hand_contact.h"
#include "posing/leaning.h"
#include "rig/kinematics.h"
#include "rig/limbs.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// A foot would sooner slide along the line of sight than leave the pointer, where that line meets the floor at more
/// than about twenty degrees.
constexpr float kDepthForce = 0.35F * kDragForce;
/// A hand gives way along it sooner, so as to slide over the body and not to press on it.
constexpr float kHandDepthForce = 0.1F * kDragForce;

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
    const Humanoid* const body = guide.body_at(scene, chain.end);
    const int top = body == nullptr ? -1 : whole_limb_of(skeleton, *body, chain);
    const bool meets_body = solidity_ && top >= 0 && is_of_arm(top);
    if ((meets_floor || meets_body) && options.to_viewer_world && scene.dimensions() == Dimensions::Three)
      loosen_depth(*options.to_viewer_world, meets_body ? kHandDepthForce : kDepthForce, problem_);
    if (build_ && top >= 0 && is_of_leg(top)) find_lowest_ankle(scene, options);
    if (meets_body) {
      hand_.emplace(scene, *body, side_of(top), chain, options.to_viewer_world, *solidity_, problem_);
      scope_.spared.fill(-1);  // A hand slides over the other arm, and does not push it away.
    }
    if (build_ && top >= 0 && LimbPosture::suits(skeleton, build_->body, top))
      posture_.emplace(skeleton, start_, build_->body, build_->proportions, top, floor_.up_world(), problem_);
    if (top >= 0 && !options.root && !options.symmetry) find_leaning(scene, guide, options, chain, top);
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

  bool is_upright(const Scene& scene, const Humanoid& body) const {
    return floor_.up_world().dot(scene.world_position(body.map(Part::Hips))) - floor_.height() >
           kLowestStandingHips * body.leg_length;
  }

  /// The foot of a figure that stands is not pressed below where it lies flat, or it would roll over on its edge.
  void find_lowest_ankle(const Scene& scene, const DragOptions& options) {
    const auto sole = std::ranges::find(floor_.soles(), options.joint, &Sole::foot);
    if (sole == floor_.soles().end() || options.point_local != kZeroVector || !is_upright(scene, build_->body)) return;
    const Vec3& up = floor_.up_world();
    lowest_ankle_ =
        std::min(floor_.standing_ankle(*sole), static_cast<float>(up.cast<double>().dot(start_point_world_)));
    const Vec3 to_viewer = options.to_viewer_world.value_or(up).normalized();
    lift_world_ = std::abs(to_viewer.dot(up)) > kDepthForce / kDragForce ? Vec3(to_viewer / to_viewer.dot(up)) : up;
  }

  /// On a trunk that nothing pins. It follows a foot only to keep its balance on the other.
  void find_leaning(const Scene& scene, const RigGuide& guide, const DragOptions& options, const Goal& chain, int top) {
    const Skeleton& skeleton = scene.skeleton();
    leaning_build_ = guide.build_of(scene, figure_of(scene.document(), chain.end));
    const Humanoid& body = leaning_build_->body;
    const int hips = body.map(Part::Hips);
    const auto holds_trunk = [&](int pin) {
      return skeleton.is_within(chain.end, pin) || (body.bone_at(pin) >= 0 && body.bone_at(pin) < kMiddleBones);
    };
    if (!searches_ || chain.root == hips || !skeleton.is_within(chain.root, hips) ||
        std::ranges::any_of(pins_, holds_trunk))
      return;
    std::optional<Balance> balance =
        options.is_plain || count(floor_.soles()) < 2 ? std::nullopt : balance_of(scene, *leaning_build_, floor_);
    const auto bears_weight = [&](const Sole& sole) {
      return !skeleton.is_within(sole.hip, chain.root) && floor_.touches(scene, sole);
    };
    if (is_of_leg(top) && !(balance && is_upright(scene, body) && std::ranges::any_of(floor_.soles(), bears_weight)))
      return;
    leaning_.emplace(scene, *leaning_build_, top, chain, floor_, pins_, start_, std::move(balance), holds_);
    is_arm_ = is_of_arm(top);
  }

  Vec3d guided(const Skeleton& skeleton, const Vec3d& point_world) override {
    if (hand_) return hand_->guided(skeleton, point_world, *solidity_, strain_share(distance_, problem_.length));
    const double depth = lowest_ankle_ - floor_.up_world().cast<double>().dot(point_world);
    return depth > 0 ? point_world + lift_world_.cast<double>() * depth : point_world;
  }

  void lean(const Skeleton& skeleton, const Vec3d& point_world) {
    if (leaning_->aim(skeleton, solution_, point_world, step_length_)) {
      const auto [left, right] = free_arms_.tops();
      solve_apart(skeleton, leaning_->problem(),
                  {leaning_->problem().floating_joint, {left, right, goal->root}, false});
    } else {
      for (int j = 0; j < skeleton.size(); ++j) {
        const auto is_above = [&](int top) { return top >= 0 && skeleton.is_within(j, top); };
        if (!is_above(goal->root) && std::ranges::none_of(free_arms_.tops(), is_above)) solution_[j] = start_[j];
      }
    }
    // The body has seen to it that the arm is bent, and by less than an arm on its own would be.
    if (is_arm_) strain_.apply(kLeaningArmBend, strain_share(distance_, problem_.length), problem_);
  }

  void aim(const Skeleton& skeleton, const Vec3d& point_world) override {
    BodyGesture::aim(skeleton, point_world);
    footings_.grip(rise_to(point_world), problem_);
    if (leaning_) lean(skeleton, point_world);
    if (posture_) {
      const Vec3 shift =
          (point_world - precise_world_point(skeleton, solution_, goal->end, goal->point_local)).cast<float>();
      posture_->aim(skeleton, solution_, shift * std::min(kLookAhead * problem_.length / (shift.norm() + 1e-20F), 1.0F),
                    distance_, problem_, preferred_);
    }
    if (hand_)
      hand_->aim(skeleton, start_, solution_, *solidity_, strain_share(distance_ / 2, problem_.length), problem_);
  }

  static constexpr float kLeaningArmBend = radians(20);
  /// Of a leg's length. A figure whose hips are lower sits or kneels, and moves a leg without shifting its weight.
  static constexpr float kLowestStandingHips = 0.6F;
  /// Of the limb's length: its posture is that for where its end is going, if that is no farther than this.
  static constexpr float kLookAhead = 0.06F;
  std::shared_ptr<const BodyBuild> leaning_build_;
  std::optional<Leaning> leaning_;
  std::optional<LimbPosture> posture_;
  std::optional<HandContact> hand_;
  float lowest_ankle_ = -kInfinity;
  /// The way that a point below that is moved, for each unit that it must rise.
  Vec3 lift_world_ = kZeroVector;
  bool is_arm_ = false;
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
    return direction_or(scene.world_position(limb[i + 1]) - scene.world_position(limb[i]), kZeroVector);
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
  if (const int above = skeleton.posable_parent(root); above >= 0 && grip.point_local == kZeroVector) {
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

int root_of_move(const Scene& scene, const RigGuide& guide, int joint) {
  Goal grip{.end = joint};
  hang_from_shin(scene.skeleton(), guide.loose_feet, scene.pose(), grip.end, grip.point_local);
  return root_of_drag(scene, guide, grip);
}

std::unique_ptr<Gesture> begin_move(const Scene& scene, const RigGuide& guide, const DragOptions& options) {
  Goal chain{.point_local = options.point_local, .end = options.joint};
  hang_from_shin(scene.skeleton(), guide.loose_feet, scene.pose(), chain.end, chain.point_local);
  if (options.root) {
    check_chain(scene.skeleton(), *options.root, chain.end, "root", "joint");
  } else if (guide.bones[chain.end].is_carried) {
    return begin_carry(scene, guide, options);
  } else if (const auto limb = bent_limb(scene, guide, options.joint); limb && options.point_local == kZeroVector) {
    return std::make_unique<SwivelGesture>(scene, guide, options, limb->first, limb->second);
  }
  chain.root = options.root ? *options.root : root_of_drag(scene, guide, chain);
  // A joint that sits on the one that carries it has no lever to be turned by, so it is carried too.
  if (!options.root && guide.bones[chain.root].is_carried &&
      (world_point(scene.skeleton(), scene.pose(), chain.end, chain.point_local) - scene.world_position(chain.root))
              .norm() < 1e-3F * guide.size) {
    DragOptions carried = options;
    carried.joint = chain.root;
    return begin_carry(scene, guide, carried);
  }
  return std::make_unique<LimbGesture>(scene, guide, options, chain);
}

}  // namespace limber
