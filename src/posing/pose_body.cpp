#include "posing/pose_body.h"

#include "base/error.h"
#include "body/posture_model.h"
#include "math/checks.h"
#include "math/rotation.h"
#include "posing/floor.h"
#include "posing/grips.h"
#include "posing/seats.h"
#include "posing/solidity.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

constexpr int kPredictionRounds = 3;
/// Metres, on a person 1.75 m tall.
constexpr float kBodyTolerance = 2e-4F;
constexpr float kNearMiss = 0.005F;
/// A foot that has no goal, and is predicted this near the floor, stands on it.
constexpr float kStandingFoot = 0.15F;
constexpr float kFootSlack = 0.1F;
constexpr float kLongestShuffle = 0.03F;
constexpr float kStandingWeight = 0.05F;
constexpr int kQuickIterations = 30;
constexpr int kThoroughIterations = 150;

int bone_named(std::string_view name) {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all(kHumanoidBones);
    for (int bone = 0; bone < kHumanoidBones; ++bone) all[bone] = bone_name(bone);
    return all;
  }();
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    refuse({"each goal must be named for a VRM humanoid bone, such as \"leftHand\", but one is ", in_quotes(name)});
  return static_cast<int>(found - names.begin());
}

class BodyPoser {
 public:
  BodyPoser(const Scene& scene, const RigGuide& guide, const BodyOptions& options, Pose& pose)
      : scene_(scene),
        skeleton_(scene.skeleton()),
        guide_(guide),
        options_(options),
        build_(guide.build_of(scene, options.figure)),
        body_(*guide.bodies[options.figure]),
        upright_(scene.document().upright),
        hips_(body_.map(Part::Hips)),
        unit_(build_->proportions.unit),
        pose_(pose) {}

  BodyResult run(std::span<const BodyGoal> goals) {
    for (const BodyGoal& goal : goals) add_goal(goal);
    if (aims_.empty()) refuse({"poseBody needs a goal with a position or an orientation, and a weight above zero"});
    take_predicted_posture();
    const Pose predicted = pose_;
    solve();
    carry_feet(skeleton_, guide_.loose_feet, predicted, pose_);
    for (const Aim& aim : aims_) {
      if (aim.goal.has_orientation && chain_end_for(skeleton_, hips_, aim.goal.end) != aim.goal.end)
        pose_[aim.goal.end].rotation = local_rotation_for(skeleton_, pose_, aim.goal.end, aim.goal.orientation_world);
    }
    return result();
  }

 private:
  struct Aim {
    Goal goal;
    int bone;
    int task = -1;
  };

  void add_goal(const BodyGoal& given) {
    const int bone = bone_named(given.bone);
    if (body_.map.joints[bone] < 0) refuse({"this figure has no ", given.bone});
    if (given.position_world && !is_usable(*given.position_world))
      check_vector(*given.position_world, text({"the position of ", given.bone}));
    if (!(given.weight >= 0 && given.weight <= capacity::kMagnitude))
      check_between(given.weight, 0, capacity::kMagnitude, text({"the weight of ", given.bone}));
    const Goal goal{
        .orientation_world = given.orientation_world
                                 ? checked_rotation(*given.orientation_world, text({"the orientation of ", given.bone}))
                                 : Quat::Identity(),
        .target_world = given.position_world.value_or(kZeroVector),
        .root = hips_,
        .end = body_.map.joints[bone],
        .tolerance = kBodyTolerance * unit_,
        .weight = given.weight,
        .has_position = given.position_world.has_value(),
        .has_orientation = given.orientation_world.has_value()};
    if (goal.weight > 0 && (goal.has_position || goal.has_orientation)) aims_.push_back({goal, bone});
  }

  /// From what is on the left and on the right, and the way that the head or the hips are turned.
  void guess_heading(PostureQuery& query) const {
    const Quat present = options_.is_continuous ? body_.bearing(skeleton_, pose_, 0) : body_.facing;
    Vec3 left = upright_ * present * kUnitX * (unit_ * (options_.is_continuous ? 1 : 0.01F));
    for (const auto& [part, weight] : {std::pair(Part::UpperLeg, 20.0F),
                                       {Part::UpperArm, 6.0F},
                                       {Part::LowerLeg, 2.0F},
                                       {Part::Foot, 1.5F},
                                       {Part::LowerArm, 1.5F},
                                       {Part::Hand, 1.0F}}) {
      const std::optional<Vec3>& one = query.points[bone_of(part, Side::Left)];
      const std::optional<Vec3>& other = query.points[bone_of(part, Side::Right)];
      if (one && other) left += (*one - *other) * weight;
    }
    for (const Aim& aim : aims_) {
      if (!aim.goal.has_orientation || (aim.bone >= kMiddleBones && part_of(aim.bone) != Part::Foot)) continue;
      left += upright_ * aim.goal.orientation_world * body_.t_axes[aim.bone].conjugate() * kUnitX *
              (unit_ * (aim.bone == 0 ? 100 : 1.5F));
      query.is_heading_known |= aim.bone == 0;
    }
    if (options_.facing_world) {
      left = kUnitY.cross(upright_ * *options_.facing_world);
      query.is_heading_known = true;
    }
    query.heading = std::atan2(-left.z(), left.x());
  }

  PostureQuery query() const {
    PostureQuery query;
    bool has_point = false;
    for (const Aim& aim : aims_) {
      if (!aim.goal.has_position || !is_modelled(aim.bone)) continue;
      query.points[aim.bone] = upright_ * aim.goal.target_world;
      has_point = true;
    }
    // The model knows nothing of these bones, so the figure starts where it is.
    if (!has_point) query.points[0] = upright_ * scene_.world_position(hips_);
    if (!query.points[bone_of(Part::Foot, Side::Left)] && !query.points[bone_of(Part::Foot, Side::Right)])
      query.floor_height = floor_of(scene_, guide_);
    guess_heading(query);
    return query;
  }

  void take_predicted_posture() {
    PredictedPosture posture = predict_posture(build_->proportions, query(), kPredictionRounds);
    const Humanoid& body = build_->body;
    if (options_.is_continuous) last_ = pose_;
    for (const int bone : main_bones()) {
      for (int j = body.map.joints[bone]; j >= hips_; j = skeleton_.parent(j)) pose_[j] = skeleton_[j].standing();
    }
    for (const LooseFoot& loose : guide_.loose_feet) {
      if (body.bone_at(loose.foot) >= 0) pose_[loose.foot] = skeleton_[loose.foot].standing();
    }
    posture.pose.turns[0] = (upright_ * body.facing).conjugate() * posture.pose.turns[0];
    posture.pose.hips_shift =
        body.facing.conjugate() *
        Vec3(upright_.conjugate() * posture.bones.at[0] - world_point(skeleton_, skeleton_.rest_pose(), hips_)) /
        body.leg_length;
    body.write(skeleton_, posture.pose, Dimensions::Three, pose_);
    for (int j = 0; j < count(last_); ++j) {
      if (last_[j] == pose_[j]) continue;
      pose_[j].rotation = slerp(pose_[j].rotation, last_[j].rotation, options_.kept_share);
      pose_[j].translation += (last_[j].translation - pose_[j].translation) * options_.kept_share;
    }
  }

  void add_tasks(Goal goal, Problem& problem) const {
    const int end = goal.end;
    hang_from_shin(skeleton_, guide_.loose_feet, pose_, goal.end, goal.point_local);
    if (goal.has_position) problem.tasks.push_back(point_task(goal));
    if (goal.has_orientation && goal.end == end) problem.tasks.push_back(orientation_task(goal));
  }

  /// For a figure with no goal on either foot.
  void stand_on_floor(Problem& problem) const {
    const auto is_on_foot = [](const Aim& aim) {
      return aim.goal.has_position && is_of_leg(aim.bone) && part_of(aim.bone) >= Part::Foot;
    };
    if (std::ranges::any_of(aims_, is_on_foot)) return;
    const Floor floor(scene_, guide_, options_.figure);
    const Vec3& up = floor.up_world();
    for (const Sole& sole : floor.soles()) {
      const Vec3 ankle = world_point(skeleton_, pose_, sole.foot);
      const float height = up.dot(ankle) - floor.standing_ankle(sole);
      if (height > kStandingFoot * unit_) continue;
      Vec3 place = ankle - up * height;
      if (!last_.empty()) {
        // In a stream, a foot stays until the body has left it behind, and then goes after it a little at a time.
        const Vec3 was = world_point(skeleton_, last_, sole.foot);
        const Vec3 way = across(place - was, up);
        const float step = std::clamp(way.norm() - (kFootSlack * unit_), 0.0F, kLongestShuffle * unit_);
        place += direction_or(way, kZeroVector) * step - way;
      }
      const int bone = body_.bone_at(sole.foot);
      const Quat bearing = body_.bearing(skeleton_, pose_, bone);
      add_tasks({.orientation_world = arc(bearing * kUnitY, up) * bearing * body_.t_axes[bone],
                 .target_world = place,
                 .root = hips_,
                 .end = sole.foot,
                 .tolerance = 10 * kBodyTolerance * unit_,
                 .weight = kStandingWeight,
                 .has_orientation = true},
                problem);
    }
  }

  float worst_miss(const Problem& problem, int tasks) const {
    float worst = 0;
    for (const Task& task : std::span(problem.tasks).first(tasks)) {
      const Vec3 miss =
          task.kind == TaskKind::Point
              ? Vec3(task.target_world.cast<float>() - world_point(skeleton_, pose_, task.joint, task.point_local))
              : Vec3(to_rotation_vector(task.orientation_world *
                                        world_orientation(skeleton_, pose_, task.joint).conjugate()) *
                     unit_);
      worst = std::max(worst, miss.norm());
    }
    return worst;
  }

  void solve() {
    thread_local ConstraintSolver solver;
    Problem problem{.floating_joint = hips_, .sliding = Sliding::None, .length = 0.9F * unit_};
    for (Aim& aim : aims_) {
      aim.task = count(problem.tasks);
      add_tasks(aim.goal, problem);
    }
    const int own_tasks = count(problem.tasks);
    const auto run = [&](const SolverOptions& options) {
      const std::span<const SolveReport> reports = solver.solve(skeleton_, pose_, problem, options);
      reports_.assign(reports.begin(), reports.end());
    };
    // The steps are the smallest that meet the goals, so the pose stays near the model's.
    const SolverOptions quick{.iterations = kQuickIterations, .avoids_limits = false, .restarts = false};
    stand_on_floor(problem);
    run(quick);
    problem.tasks.resize(own_tasks);
    if (worst_miss(problem, own_tasks) > kBodyTolerance * unit_) run(quick);
    if (!options_.is_continuous && worst_miss(problem, own_tasks) > kNearMiss * unit_)
      run({.iterations = kThoroughIterations});
    if (options_.is_solid.value_or(scene_.document().is_solid)) keep_solid(solver, problem);
  }

  /// The floor, props and other figures may move the whole body. Then each limb in turn is taken out of the rest of it.
  void keep_solid(ConstraintSolver& solver, Problem& problem) {
    // What overlaps as the figure stands is how it is built. It starts far above the floor, which nothing may be under.
    Pose standing = scene_.pose();
    const JointRange range = joints_of(scene_.document().figures[options_.figure]);
    for (int j = range.first; j < range.end; ++j) standing[j] = skeleton_[j].standing();
    const Floor floor(scene_, guide_, options_.figure);
    const Mat3 to_parent = inverse_or_zero(linear_of(world_matrix(skeleton_, standing, skeleton_.parent(hips_))));
    const float rise =
        floor_of(scene_, guide_) - floor.up_world().dot(world_point(skeleton_, standing, hips_)) + (100 * unit_);
    standing[hips_].translation += to_parent * floor.up_world() * rise;
    Solidity solidity(scene_, guide_, options_.figure, standing);
    const SolverOptions options{.iterations = kQuickIterations, .avoids_limits = false, .restarts = false};

    // From inside a seat, the nearest way out may be through its side. So the body starts on top, and is drawn down.
    const float sunk = depth_in_seat(skeleton_, pose_, *build_, solidity.collider().scenery());
    if (sunk > 0) {
      pose_[hips_].translation += to_parent * floor.up_world() * sunk;
      solidity.solve(skeleton_, solver, pose_, problem, {.root = hips_, .heeds_own_body = false}, options);
      obstacle_ = solidity.obstacle();
      for (const Collider::Contact& contact : solidity.collider().contacts()) {
        if (!obstacle_ && contact.obstacle < -1) obstacle_ = obstacle_of(contact.obstacle);
      }
    }

    const auto settle = [&](const CollisionScope& scope, Problem& part) {
      if (solidity.allows(skeleton_, pose_, scope)) return;
      const int deepest = solidity.collider().contacts()[0].obstacle;
      solidity.solve(skeleton_, solver, pose_, part, scope, options);
      if (solidity.obstacle() || !obstacle_) obstacle_ = solidity.obstacle().value_or(obstacle_of(deepest));
    };
    const int own_tasks = count(problem.tasks);
    for (const Part part : {Part::Hand, Part::Foot}) {
      for (const Side side : kBothSides) {
        const int end = chain_end_for(skeleton_, hips_, body_.map(part, side));
        if (end >= 0)
          problem.tasks.push_back({.kind = TaskKind::Orientation, .joint = end, .root = hips_, .weight = 0});
      }
    }
    settle({.root = hips_, .heeds_own_body = false}, problem);
    for (const Part part : {Part::UpperLeg, Part::UpperArm}) {
      for (const Side side : kBothSides) {
        const int top = body_.map(part, side);
        if (top < 0) continue;
        Problem limb{.sliding = Sliding::None, .length = problem.length};
        for (Task task : problem.tasks) {
          task.root = top;
          if (skeleton_.is_within(task.joint, top)) limb.tasks.push_back(task);
        }
        // Legs go first, and arms then make way for them.
        const bool is_leg = part == Part::UpperLeg;
        settle({.root = top,
                .spared = {is_leg ? body_.map(Part::UpperArm, Side::Left) : -1,
                           is_leg ? body_.map(Part::UpperArm, Side::Right) : -1, -1}},
               limb);
      }
    }
    problem.tasks.resize(own_tasks);
  }

  BodyResult result() const {
    BodyResult worst{.result = {.iterations = reports_.empty() ? 0 : reports_[0].iterations}};
    for (const Aim& aim : aims_) {
      const SolveReport report = aim.task < count(reports_) ? reports_[aim.task] : SolveReport();
      const SolveResult result = judge(skeleton_, pose_, aim.goal, Dimensions::Three, report);
      const auto badness = [](const SolveResult& of) { return std::pair(!of.reached(), of.distance); };
      if (badness(result) > badness(worst.result)) worst.result = result;
    }
    if (worst.result.reached() || !obstacle_) return worst;
    worst.obstacle = *obstacle_;
    worst.result.status = SolveStatus::OutOfReach;
    worst.result.limiting_joint = -1;
    return worst;
  }

  const Scene& scene_;
  const Skeleton& skeleton_;
  const RigGuide& guide_;
  const BodyOptions& options_;
  std::shared_ptr<const BodyBuild> build_;
  const Humanoid& body_;
  Quat upright_;
  int hips_;
  float unit_;
  Pose& pose_;
  /// The pose to follow on from; empty if there is none.
  Pose last_;
  std::vector<Aim> aims_;
  std::vector<SolveReport> reports_;
  std::optional<Obstacle> obstacle_;
};

}  // namespace

BodyResult posed_body(const Scene& scene, const RigGuide& guide, std::span<const BodyGoal> goals,
                      const BodyOptions& options, Pose& pose) {
  if (!guide.bodies[options.figure])
    refuse({"this figure is not a humanoid: it needs hips, a spine or a head, and both upper legs"});
  if (scene.dimensions() == Dimensions::Two) refuse({"poseBody needs a 3D scene, but this one is 2D"});
  if (options.facing_world) {
    check_vector(*options.facing_world, "facing");
    const Vec3 facing = scene.document().upright * *options.facing_world;
    if (!(std::hypot(facing.x(), facing.z()) > 1e-6F * facing.norm()))
      refuse({"facing must be a direction, and not straight up or down"});
  }
  return BodyPoser(scene, guide, options, pose).run(goals);
}

BodyResult pose_body(Scene& scene, const RigGuide& guide, std::span<const BodyGoal> goals, const BodyOptions& options) {
  Pose pose = scene.pose();
  BodyResult result = posed_body(scene, guide, goals, options, pose);
  strike_pose(scene, pose);
  // A hand that holds something with another may have been taken from its goal.
  for (const BodyGoal& goal : goals) {
    const int joint = find_joint(scene.document(), goal.bone, options.figure);
    if (joint < 0 || !goal.position_world || !has_paired_joint(scene.document(), joint)) continue;
    const Vec3 now_world = scene.world_position(joint);
    const float miss = (now_world - *goal.position_world).norm();
    if (now_world == world_point(scene.skeleton(), pose, joint) || miss <= result.result.distance) continue;
    if (miss > 1e-3F * guide.figure_sizes[options.figure]) result.result.status = SolveStatus::OutOfReach;
    result.result.distance = miss;
  }
  return result;
}

}  // namespace limber
