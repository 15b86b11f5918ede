#include "posing/preset_contacts.h"

#include "ik/constraint_solver.h"
#include "math/rotation.h"
#include "posing/floor.h"
#include "posing/guide_cache.h"
#include "posing/untangle.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// The lowest corner of a part changes as it turns, so each solve is made again.
constexpr int kPresetRounds = 4;
/// A contact that needs more than this is given up: a short arm should not wreck the pose to reach the floor.
constexpr float kPresetContactForce = 24;
constexpr float kPresetFacingForce = 3;
/// Beside a limb's joint, whose weight is one. A figure that cannot kneel should not fall over to get its knee down.
constexpr float kPresetHipsWeight = 30;
constexpr float kPresetSpineWeight = 10;
constexpr float kUnfoldingStepDegrees = 6;
constexpr int kMostUnfoldingSteps = 8;
/// In lengths of a leg. The fitting is done this far to the side, where no other figure or prop is in the way.
constexpr float kPresetWorkshopDistance = 40;

/// Which bit of BodyPreset::supports a bone counts towards.
int support_of(int bone) {
  const Part part = part_of(bone);
  if (bone < kMiddleBones) return part == Part::Hips ? 0 : part == Part::Head ? 2 : 1;
  const int of_side = part < Part::Hand ? 0 : part == Part::Hand ? 1 : part < Part::Foot ? 2 : 3;
  return (side_of(bone) == Side::Left ? 3 : 7) + of_side;
}

bool rests_on(const BodyPreset& preset, int bone) { return (preset.supports & (1U << support_of(bone))) != 0; }

class PresetFitter {
 public:
  PresetFitter(const Scene& scene, const RigGuide& guide, int figure, const BodyPreset& preset)
      : skeleton_(scene.skeleton()),
        guide_(guide),
        preset_(preset),
        body_(*guide.bodies[figure]),
        build_(guide.build_of(scene, figure)),
        up_world_(scene.document().upright.conjugate() * kUnitY),
        floor_(floor_of(scene, guide)),
        pose_(scene.pose()) {
    HumanoidPose wanted = pose_of(preset);
    wanted.hips_shift.x() = kPresetWorkshopDistance;
    body_.write(skeleton_, wanted, Dimensions::Three, pose_);
    float lowest = kInfinity;
    for (const Volumes::Solid& solid : build_->volumes.solids)
      lowest = std::min(lowest, height_of(solid.joint, lowest_corner_local(solid)));
    wanted.hips_shift += body_.facing.conjugate() * up_world_ * (preset.lift - (lowest / body_.leg_length));
    body_.write(skeleton_, wanted, Dimensions::Three, pose_);
    written_ = pose_;
  }

  Pose& pose() { return pose_; }
  /// Later solves stay near the pose as it is now.
  void keep_pose() { written_ = pose_; }

  /// Brings the lowest corner of each support to the floor, and keeps the rest of the trunk and the legs above it.
  void rest_on_supports() {
    const int hips = body_.map(Part::Hips);
    written_[hips].translation = pose_[hips].translation;  // The posture has no say in where the body is.
    Problem problem{.posture = {.pose = &written_, .weights = {{hips, kPresetHipsWeight}}}, .floating_joint = hips};
    problem.tasks = corners_;
    std::array<std::pair<float, int>, 11> lowest;
    lowest.fill({kInfinity, -1});
    for (const Volumes::Solid& solid : build_->volumes.solids) {
      const int support = support_of(solid.bone);
      const bool bears_weight = rests_on(preset_, solid.bone);
      if (support == 1) problem.posture.weights.push_back({solid.joint, kPresetSpineWeight});
      if (is_of_arm(solid.bone) && !bears_weight && !rests_on(preset_, bone_of(Part::Hand, side_of(solid.bone))))
        continue;
      Task task{.target_world = (up_world_ * floor_).cast<double>(),
                .direction_world = up_world_,
                .point_local = lowest_corner_local(solid),
                .kind = TaskKind::HalfSpace,
                .joint = solid.joint,
                .root = hips,
                .max_force = 2 * kPresetContactForce};
      float height = height_of(task.joint, task.point_local);
      // Fingers have spheres, and no hull.
      for (const Volumes::Sphere& finger : build_->volumes.spheres) {
        if (finger.bone != solid.bone || finger.joint == solid.joint) continue;
        const float finger_height = height_of(finger.joint, finger.centre_local) - finger.radius;
        if (finger_height >= height) continue;
        height = finger_height;
        task.point_local = point_in(skeleton_, pose_, solid.joint, finger.joint, finger.centre_local);
        task.target_world = (up_world_ * (floor_ + finger.radius)).cast<double>();
      }
      if (bears_weight && height < lowest[support].first) lowest[support] = {height, count(problem.tasks)};
      hang_from_shin(skeleton_, guide_.loose_feet, pose_, task.joint, task.point_local);
      if (!skeleton_.is_within(task.joint, hips)) return;
      problem.tasks.push_back(task);
      if (bears_weight) corners_.push_back(task);
      const bool lies_flat = part_of(solid.bone) == Part::Hand || part_of(solid.bone) >= Part::Foot;
      if (bears_weight && lies_flat && task.joint == solid.joint) keep_facing(solid.joint, hips, problem);
    }
    for (const auto& [height, task] : lowest) {
      if (task < 0) continue;
      problem.tasks[task].kind = TaskKind::Plane;
      problem.tasks[task].max_force = kPresetContactForce;
    }
    solve(problem);
  }

  /// The first round takes the hand to its place on the part, and later ones close what gap is left.
  void lay_hand(Side side, int round) {
    const BodyPreset::Arm& arm = preset_.arms[static_cast<int>(side)];
    const Volumes::Solid* const hand = solid_of(bone_of(Part::Hand, side));
    const Volumes::Solid* const part = solid_of(arm.touched_bone);
    const int top = body_.map(Part::UpperArm, side);
    if (hand == nullptr || part == nullptr || part == hand || top < 0 || !skeleton_.is_within(hand->joint, top)) return;
    const Vec3 palm_local = inverse_or_zero(hand->from_joint) * box_of(*hand).center();
    const auto in_hull = [&](int joint, const Vec3& point_local) -> Vec3 {
      return part->from_joint * point_in(skeleton_, pose_, part->joint, joint, point_local);
    };
    const Vec3 palm_hull = in_hull(hand->joint, palm_local);
    const Box3 box = box_of(*part);
    Vec3 shift = box.center() + Vec3(arm.touch_in_box.data()).cwiseProduct(box.sizes() / 2) - palm_hull;
    // Hands that touch each other meet half way.
    if (side == Side::Left && preset_.arms[1].touched_bone == hand->bone) shift /= 2;
    float least_gap = kInfinity;
    for (const Volumes::Sphere& sphere : build_->volumes.spheres) {
      if (round == 0 || sphere.bone != hand->bone) continue;
      const auto [normal, distance] =
          part->hull.nearness_of(in_hull(sphere.joint, sphere.centre_local), 0.02F * build_->proportions.unit);
      if (distance - sphere.radius >= least_gap) continue;
      least_gap = distance - sphere.radius;
      shift = -normal * least_gap;
    }
    Problem problem;
    problem.tasks.push_back(
        {.target_world = precise_world_point(skeleton_, pose_, part->joint,
                                             inverse_or_zero(part->from_joint) * (palm_hull + shift)),
         .point_local = palm_local,
         .joint = hand->joint,
         .root = top,
         .max_force = 2 * kPresetContactForce});
    keep_facing(hand->joint, top, problem);
    solve(problem);
  }

  /// Whether a knee or a thigh is in the belly or the chest.
  bool is_folded_too_far() const {
    for (const Volumes::Solid& solid : build_->volumes.solids) {
      for (const Volumes::Sphere& sphere : build_->volumes.spheres) {
        if (support_of(solid.bone) != 1 || part_of(sphere.bone) != Part::UpperLeg || sphere.is_socketed) continue;
        const Vec3 centre =
            solid.from_joint * point_in(skeleton_, pose_, solid.joint, sphere.joint, sphere.centre_local);
        if (solid.hull.nearness_of(centre, 0.02F * build_->proportions.unit).distance < sphere.radius) return true;
      }
    }
    return false;
  }

 private:
  static Box3 box_of(const Volumes::Solid& solid) {
    Box3 box;
    for (const Vec3& corner : solid.hull.corners) box.extend(corner);
    return box;
  }

  /// That of the nearest bone above, where the figure lacks this one. Null for -1.
  const Volumes::Solid* solid_of(int bone) const {
    for (; bone >= 0; bone = parent_bone(bone)) {
      for (const Volumes::Solid& solid : build_->volumes.solids) {
        if (solid.bone == bone) return &solid;
      }
    }
    return nullptr;
  }

  float height_of(int joint, const Vec3& point_local) const {
    return up_world_.dot(world_point(skeleton_, pose_, joint, point_local)) - floor_;
  }

  Vec3 lowest_corner_local(const Volumes::Solid& solid) const {
    const Vec3 up_hull = body_.bearing(skeleton_, pose_, solid.bone).conjugate() * up_world_;
    Vec3 lowest = solid.hull.corners[0];
    for (const Vec3& corner : solid.hull.corners) {
      if (up_hull.dot(corner) < up_hull.dot(lowest)) lowest = corner;
    }
    return inverse_or_zero(solid.from_joint) * lowest;
  }

  void keep_facing(int joint, int root, Problem& problem) const {
    problem.tasks.push_back({.orientation_world = world_orientation(skeleton_, written_, joint),
                             .kind = TaskKind::Orientation,
                             .joint = joint,
                             .root = root,
                             .max_force = kPresetFacingForce});
  }

  void solve(Problem& problem) {
    const Pose before = pose_;
    if (problem.posture.pose == nullptr) problem.posture.pose = &before;
    problem.sliding = Sliding::None;
    problem.length = body_.leg_length;
    // A task that yields is stiff within its tolerance, so with none the solver stalls.
    for (Task& task : problem.tasks) {
      task.rank = Rank::Preference;
      task.tolerance = task.kind == TaskKind::Orientation ? kOrientationTolerance : kRelativeTolerance * problem.length;
    }
    solver_.solve(skeleton_, pose_, problem);
    carry_feet(skeleton_, guide_.loose_feet, before, pose_);
  }

  const Skeleton& skeleton_;
  const RigGuide& guide_;
  const BodyPreset& preset_;
  const Humanoid& body_;
  std::shared_ptr<const BodyBuild> build_;
  Vec3 up_world_;
  float floor_;
  Pose pose_;
  /// The pose to stay near. At first it has the preset's own angles.
  Pose written_;
  /// Earlier rounds' lowest corners stay above the floor too, or a sole would rock from heel to toe.
  std::vector<Task> corners_;
  ConstraintSolver solver_;
};

/// Takes a step towards sitting up, and leaves the legs where they are. Returns false if the trunk is upright already.
bool step_towards_upright(BodyPreset& preset) {
  const float of_hips = std::clamp(preset.hips[0], 0.0F, kUnfoldingStepDegrees / 2);
  const float of_spine = std::clamp(preset.spine[0], 0.0F, kUnfoldingStepDegrees);
  preset.hips[0] -= of_hips;
  preset.spine[0] -= of_spine;
  preset.head[0] += of_spine / 2;
  for (BodyPreset::Leg& leg : preset.legs) leg.forward -= of_hips;
  for (BodyPreset::Arm& arm : preset.arms) arm.forward -= of_spine;
  return of_hips + of_spine > 0;
}

}  // namespace

HumanoidPose pose_with_contacts(const Scene& scene, int figure, BodyPreset preset) {
  const std::shared_ptr<const RigGuide> guide = guide_of(scene);
  const bool rests_on_hand =
      rests_on(preset, bone_of(Part::Hand, Side::Left)) || rests_on(preset, bone_of(Part::Hand, Side::Right));
  // A stout figure bends less, as untangling would throw its legs aside.
  for (int step = 0; step < kMostUnfoldingSteps && !rests_on_hand; ++step) {
    if (!PresetFitter(scene, *guide, figure, preset).is_folded_too_far() || !step_towards_upright(preset)) break;
  }
  PresetFitter fitter(scene, *guide, figure, preset);
  for (int round = 0; round < kPresetRounds && preset.supports != 0; ++round) fitter.rest_on_supports();
  for (int round = 0; round < kPresetRounds; ++round) {
    for (const Side side : kBothSides) fitter.lay_hand(side, round);
  }
  const bool stands_on_right = rests_on(preset, bone_of(Part::Foot, Side::Right));
  const bool has_untangled =
      untangle_limbs(scene, *guide, figure, fitter.pose(),
                     {.frees_hanging_arms = true, .first_leg = stands_on_right ? Side::Left : Side::Right})
          .has_value();
  // That may have swung a propping arm off the floor.
  if (has_untangled && rests_on_hand) {
    fitter.keep_pose();
    for (int round = 1; round < kPresetRounds; ++round) fitter.rest_on_supports();
  }
  return guide->bodies[figure]->read(scene.skeleton(), fitter.pose());
}

}  // namespace limber
