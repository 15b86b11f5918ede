#include "posing/pose_on_props.h"

#include "posing/floor.h"
#include "posing/gripping_limb.h"
#include "posing/guide_cache.h"
#include "posing/seats.h"
#include "rig/kinematics.h"
#include "rig/loose_feet.h"

namespace limber {
namespace {

// Shares of a leg's length.
/// How far flesh gives on a seat.
constexpr float kFleshGive = 0.015F;
/// A prop that reaches higher above a thigh than this, such as a table, is not what it sits on.
constexpr float kSeatProbeHeight = 0.12F;
constexpr float kClearingStep = 0.02F;
/// Feet that a seat lifts by more than this are left to hang.
constexpr float kHangingFeet = 0.2F;
constexpr int kMostStepsOnSeat = 12;
constexpr int kMostStepsOffSeat = 35;

class PoseOnProps {
 public:
  PoseOnProps(const Scene& scene, int figure, Pose& pose)
      : scene_(scene),
        skeleton_(scene.skeleton()),
        guide_(guide_of(scene)),
        build_(guide_->build_of(scene, figure)),
        body_(build_->body),
        scenery_(scenery_of(scene, *guide_, figure)),
        pose_(pose) {}

  void place() {
    if (!sits_on_prop(scene_, *build_, scenery_)) return shift(scenery_.up_world * height_stood_on());
    if (!is_sitting()) return step_clear(kMostStepsOffSeat);
    const float start = hips_height();
    shift(scenery_.up_world * (scenery_.up_world.dot(scene_.world_position(body_.map(Part::Hips))) - start));
    shift(scenery_.up_world * depth_of_seat_and_thighs());
    step_clear(kMostStepsOnSeat);
    if (const float rise = hips_height() - start; rise < kHangingFeet * body_.leg_length) lower_feet(rise);
  }

 private:
  Vec3 at(int joint, const Vec3& point_local = kZeroVector) const {
    return world_point(skeleton_, pose_, joint, point_local);
  }
  float hips_height() const { return scenery_.up_world.dot(at(body_.map(Part::Hips))); }

  void shift(const Vec3& by_world) {
    const int hips = body_.map(Part::Hips);
    const Pose before = pose_;
    pose_[hips].translation +=
        inverse_or_zero(linear_of(world_matrix(skeleton_, pose_, skeleton_.parent(hips)))) * by_world;
    carry_feet(skeleton_, guide_->loose_feet, before, pose_);
  }

  /// Of the ground under the lower foot, above the floor.
  float height_stood_on() const {
    float lowest = kInfinity;
    for (const Side side : kBothSides) {
      const Vec3 leg_world =
          scene_.world_position(std::max(body_.map(Part::UpperLeg, side), body_.map(Part::Foot, side)));
      lowest = std::min(lowest, scenery_.up_world.dot(leg_world) - scenery_.height_above_ground(leg_world));
    }
    return std::max(lowest - scenery_.floor_height, 0.0F);
  }

  /// Whether both thighs are nearer to level than to hanging.
  bool is_sitting() const {
    return std::ranges::all_of(kBothSides, [&](Side side) {
      const Quat thigh = body_.bearing(skeleton_, pose_, bone_of(Part::UpperLeg, side));
      return scenery_.up_world.dot(thigh * kUnitY) < 0.7F;
    });
  }

  /// Negative if they are above the seat.
  float depth_of_seat_and_thighs() const {
    const float probe = kSeatProbeHeight * body_.leg_length;
    float deepest = -probe;
    for (const Volumes::Sphere& sphere : build_->volumes.spheres) {
      if (part_of(sphere.bone) != Part::Hips && part_of(sphere.bone) != Part::UpperLeg) continue;
      const float drop = scenery_.height_above_props(at(sphere.joint, sphere.centre_local) + scenery_.up_world * probe);
      if (drop > 0) deepest = std::max(deepest, probe + sphere.radius - drop - (kFleshGive * body_.leg_length));
    }
    return deepest;
  }

  bool is_in_prop() const {
    for (const Volumes::Sphere& sphere : build_->volumes.spheres) {
      if (is_of_arm(sphere.bone)) continue;
      const Vec3 centre_world = at(sphere.joint, sphere.centre_local);
      for (const Scenery::Part& part : scenery_.parts) {
        if (part.nearness_of(centre_world, kClearingStep * body_.leg_length).distance <
            sphere.radius - (2 * kFleshGive * body_.leg_length))
          return true;
      }
    }
    return false;
  }

  /// Forwards, away from a back rest or off the seat. If that does not help, the figure stays.
  void step_clear(int most_steps) {
    const Pose start = pose_;
    const Vec3 forward_world = body_.facing * kUnitZ;
    for (int step = 0; step < most_steps; ++step) {
      if (!is_in_prop()) return;
      shift(forward_world * (kClearingStep * body_.leg_length));
    }
    pose_ = start;
  }

  void lower_feet(float drop) {
    for (const Side side : kBothSides) {
      const int foot = body_.map(Part::Foot, side);
      if (foot < 0 || !skeleton_.is_within(foot, body_.map(Part::UpperLeg, side))) continue;
      Transform wanted_world = frame_in(skeleton_, pose_, foot);
      wanted_world.translation -= scenery_.up_world * drop;
      GrippingLimb(scene_, foot, -1, pose_).move(wanted_world, pose_);
    }
  }

  const Scene& scene_;
  const Skeleton& skeleton_;
  std::shared_ptr<const RigGuide> guide_;
  std::shared_ptr<const BodyBuild> build_;
  const Humanoid& body_;
  Scenery scenery_;
  Pose& pose_;
};

}  // namespace

void keep_on_props(const Scene& scene, int figure, Pose& pose) {
  const Document& document = scene.document();
  if (!document.props->empty() && document.is_solid && scene.dimensions() == Dimensions::Three)
    PoseOnProps(scene, figure, pose).place();
}

}  // namespace limber
