// The Move tool on a body's hips, or on any other joint that is moved bodily.
#include "posing/body_gesture.h"
#include "posing/leaning.h"
#include "posing/seats.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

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
    bool has_dragged_leg = false;
    for (const Sole& sole : floor_.soles()) {
      const auto holds_it = [&](int pin) { return skeleton.is_within(pin, sole.foot); };
      const auto is_of_this_leg = [&](int other) { return skeleton.is_within(other, sole.knee) || holds_it(other); };
      if (joint != hips || std::ranges::any_of(pins_, holds_it)) continue;
      if (std::ranges::any_of(options.together, is_of_this_leg)) {
        has_dragged_leg = true;
        continue;
      }
      const bool is_planted = floor_.is_planted(scene, sole);
      if (is_planted) footings_.plant(scene, sole, sole.hip, true, holds_, problem_);
      if (is_planted && build_) footings_.note_lifted_heel(scene, sole, floor_);
      // A loose foot that is planted stays as it lies, however its shin leans.
      if (!is_planted || skeleton.is_within(sole.foot, sole.knee)) floor_.keep_above(scene, sole, sole.hip, problem_);
    }
    if (build_ && joint == hips && !options.is_plain && !has_dragged_leg) {
      scope_.parts_legs = true;
      keep_knees_apart(scene);
      find_poise(scene);
      if (solidity_ && options.to_viewer_world && !footings_.empty())
        seat_ = SeatBehind::find(scene, *build_, floor_.scenery(), forward_world_, *options.to_viewer_world);
    }
    prepare(scene, poise_);
  }

 private:
  /// Legs at their limits would otherwise let the hips lower by crossing at the knees.
  void keep_knees_apart(const Scene& scene) {
    const Humanoid& body = build_->body;
    const Vec3 left_world = body.bearing(scene.skeleton(), start_, 0) * kUnitX;
    for (const Sole& sole : floor_.soles()) {
      if (!footings_.has(sole)) continue;
      const Vec3 outwards = left_world * (sole.hip == body.map(Part::UpperLeg, Side::Left) ? 1 : -1);
      const Vec3 knee_world = scene.world_position(sole.knee);
      const float spread = std::max(outwards.dot(knee_world - scene.world_position(sole.hip)), 0.0F);
      knees_.emplace_back(count(problem_.tasks),
                          (knee_world - outwards * (spread + (kKneesIn * body.leg_length))).cast<double>());
      problem_.tasks.push_back({.direction_world = outwards,
                                .kind = TaskKind::HalfSpace,
                                .rank = Rank::Preference,
                                .joint = sole.knee,
                                .root = sole.hip,
                                .max_force = kDragForce});
    }
  }

  /// From 1 to 0, as the seat or a knee comes down to where it will take the weight.
  float need_of_poise(const Skeleton& skeleton) const {
    const auto height_of = [&](int joint) {
      return (floor_.up_world().dot(world_point(skeleton, solution_, joint)) - floor_.height()) /
             build_->body.leg_length;
    };
    float need = 1;
    for (const Sole& sole : floor_.soles())
      need = std::min({need, (height_of(sole.hip) - kSeatNearlyDown) / kPoiseFade,
                       (height_of(sole.knee) - kKneeNearlyDown) / kPoiseFade});
    const float above_seat =
        distance_to_seat(floor_.scenery(), world_point(skeleton, solution_, goal->end)) / build_->body.leg_length;
    need = std::min(need, (above_seat - kOnSeat) / kPoiseFade);
    return std::max(need, 0.0F);
  }

  /// The trunk leans to keep the weight over the feet, unless a pin holds it.
  void find_poise(const Scene& scene) {
    const Skeleton& skeleton = scene.skeleton();
    const Humanoid& body = build_->body;
    forward_world_ = direction_or(across(body.bearing(skeleton, start_, 0) * kUnitZ, floor_.up_world()), kZeroVector);
    const auto is_on_leg = [&](int pin) {
      return std::ranges::any_of(floor_.soles(), [&](const Sole& sole) {
        return skeleton.is_within(pin, sole.hip) || skeleton.is_within(pin, sole.foot);
      });
    };
    if (std::ranges::all_of(pins_, is_on_leg)) balance_ = balance_of(scene, *build_, floor_);
    if (!balance_) return;
    poise_ = {.tasks = {level_head_task(skeleton, body, start_)},
              .posture = {.pose = &start_, .weights = {{goal->end, kPoiseTiltWeight}}},
              .sliding = Sliding::None,
              .length = problem_.length};
    balance_->add_tasks(kPoiseForce, kSidePoiseForce, poise_);
  }

  /// The pelvis does not turn for them, or a leg that has run out would tip the whole body over.
  void hold_pins_of_body(const Scene& scene, int hips) {
    const Skeleton& skeleton = scene.skeleton();
    std::vector<int> others = pins_;
    for (const Sole& sole : floor_.soles()) {
      const bool is_raised = skeleton.is_within(sole.foot, sole.knee) && !floor_.has_heel_down(scene, sole);
      const auto is_below = [&](int pin) { return pin != sole.foot && skeleton.is_within(pin, sole.foot); };
      if (!is_raised || std::ranges::any_of(pins_, is_below) || std::erase(others, sole.foot) == 0) continue;
      holds_.add_yielding(scene, sole.foot, sole.hip, problem_);
      floor_.keep_above(scene, sole, sole.hip, problem_);
    }
    for (const int limb : skeleton.children(hips)) holds_.add(scene, others, limb, -1, problem_);
  }

  Vec3d guided(const Skeleton& /*skeleton*/, const Vec3d& point_world) override {
    return seat_ ? seat_->guided(point_world) : point_world;
  }

  void aim(const Skeleton& skeleton, const Vec3d& point_world) override {
    BodyGesture::aim(skeleton, point_world);
    const bool is_held = footings_.grip(rise_to(point_world), problem_) || has_pins_;
    footings_.lower_heels(skeleton, rise_to(point_world), problem_, preferred_);
    if (solidity_ && forward_world_ != kZeroVector)
      footings_.make_room_for_seat((point_world - start_point_world_).cast<float>(), forward_world_, floor_, problem_);
    for (const auto& [task, first_world] : knees_) {
      // The bound follows the hips inwards, but a knee over a planted foot need not follow them outwards.
      const Vec3d outwards = problem_.tasks[task].direction_world.cast<double>();
      problem_.tasks[task].target_world =
          first_world + outwards * std::min(outwards.dot(point_world - start_point_world_), 0.0);
    }
    const int joint = goal->end;
    preferred_[joint].translation = solution_[joint].translation;  // The posture has no say in where the body is.
    if (balance_) {
      poise_.posture.viscosity = problem_.posture.viscosity / 4;
      balance_->aim(skeleton, solution_, strain_share(distance_ / 2, problem_.length), poise_);
      // Back at the start there is nothing to make up for, though the pose is still a step away.
      const float need = distance_ > goal->tolerance ? need_of_poise(skeleton) : 0;
      for (Task& task : std::span(poise_.tasks).subspan(1)) {
        task.max_force *= std::max(need, 1e-3F);
        task.weight *= need > 0 ? 1 : 0;
      }
      solver_.solve(skeleton, solution_, poise_);
    }
    if (is_held) return;
    // A figure that nothing holds goes any distance in one step. Only the way down is left to the solver.
    Vec3 shift = (point_world - precise_world_point(skeleton, solution_, joint)).cast<float>();
    if (problem_.dimensions == Dimensions::Two) shift.z() = 0;
    if (problem_.tasks.size() > 1) shift -= floor_.up_world() * std::min(shift.dot(floor_.up_world()), 0.0F);
    solution_[joint].translation +=
        inverse_or_zero(linear_of(world_matrix(skeleton, solution_, skeleton.parent(joint)))) * shift;
    preferred_[joint].translation = solution_[joint].translation;
  }

  /// Beside a joint's weight of one. People lean much further forward than to the side.
  static constexpr float kPoiseForce = 3.5F;
  static constexpr float kSidePoiseForce = 0.8F;
  static constexpr float kPoiseTiltWeight = 1.2F;

  // Shares of a leg's length.
  static constexpr float kSeatNearlyDown = 0.3F;
  static constexpr float kOnSeat = 0.2F;
  static constexpr float kKneeNearlyDown = 0.18F;
  static constexpr float kPoiseFade = 0.18F;
  static constexpr float kKneesIn = 0.02F;

  /// Each knee's task, and a point of its bound at the start.
  std::vector<std::pair<int, Vec3d>> knees_;
  Problem poise_;
  std::optional<Balance> balance_;
  std::optional<SeatBehind> seat_;
  /// Zero unless a humanoid is dragged by its hips.
  Vec3 forward_world_ = kZeroVector;
  bool has_pins_ = false;
};

}  // namespace

std::unique_ptr<Gesture> begin_carry(const Scene& scene, const RigGuide& guide, const DragOptions& options) {
  return std::make_unique<CarryGesture>(scene, guide, options);
}

}  // namespace limber
