#include "posing/body_playback.h"

#include "math/rotation.h"
#include "posing/floor.h"
#include "posing/gripping_limb.h"
#include "posing/grips.h"
#include "posing/guide_cache.h"
#include "posing/solidity.h"
#include "posing/strain.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Shares of a leg's length: how near the floor a planted foot is at two keys, and how far apart its places are.
constexpr float kPlantedHeight = 0.03F;
constexpr float kPlantedDrift = 0.05F;
/// Metres, on a person 1.75 m tall. A limb that is no deeper than this in the body comes out on the side that it went
/// in.
constexpr float kShallow = 0.03F;
constexpr float kLimbLength = 0.55F;
constexpr float kDetourStep = radians(8);
constexpr int kWidestDetourSteps = 8;
/// Where the way between two keys is tried, the likeliest to be deep first.
constexpr std::array kTriedShares = {0.5, 0.25, 0.75, 0.375, 0.625, 0.125, 0.875};

/// An arm or a leg that the clip moves.
struct KeyedLimb {
  int figure;
  int top;
  int end;
  /// Null for an arm.
  const Sole* sole;
  /// The joints from `end` up to `top` that have rotation keys, and those that have none.
  std::vector<int> keyed;
  std::vector<int> unkeyed;
};

/// Legs come first, so that arms make way for them.
std::vector<KeyedLimb> keyed_limbs(const Skeleton& skeleton, const RigGuide& guide, const Clip& clip) {
  std::vector<KeyedLimb> limbs;
  const auto add = [&](int figure, int top, int end, const Sole* sole) {
    if (top < 0 || end < 0 || !skeleton.is_within(end, top)) return;
    KeyedLimb limb{figure, top, end, sole};
    for (int joint = end; joint >= top; joint = skeleton.parent(joint))
      (clip.find({joint, Channel::Rotation}) != nullptr ? limb.keyed : limb.unkeyed).push_back(joint);
    if (!limb.keyed.empty()) limbs.push_back(std::move(limb));
  };
  for (int figure = 0; figure < count(guide.bodies); ++figure) {
    const std::optional<Humanoid>& body = guide.bodies[figure];
    if (!body) continue;
    for (const Sole& sole : guide.legs[figure].soles) add(figure, sole.hip, sole.foot, &sole);
    for (const Side side : kBothSides) {
      const int hand = body->map(Part::Hand, side);
      add(figure, body->map(Part::UpperArm, side), hand >= 0 ? hand : body->map(Part::LowerArm, side), nullptr);
    }
  }
  return limbs;
}

/// The times of the keys on either side, of a joint or any above it. Nothing at a key, or outside them all.
std::optional<std::pair<double, double>> keys_around(const Skeleton& skeleton, const Clip& clip, int joint,
                                                     double seconds) {
  double before = -kNever;
  double after = kNever;
  for (; joint >= 0; joint = skeleton.parent(joint)) {
    for (const Channel channel : {Channel::Rotation, Channel::Translation}) {
      const Curve* const curve = clip.find({joint, channel});
      if (curve == nullptr) continue;
      const auto [first, last] = curve->keys_within(seconds, seconds);
      if (first < last) return std::nullopt;
      if (first > 0) before = std::max(before, curve->time(first - 1));
      if (first < curve->size()) after = std::min(after, curve->time(first));
    }
  }
  return before > -kNever && after < kNever ? std::optional(std::pair(before, after)) : std::nullopt;
}

/// One limb's way from one key to the next.
class LimbPath {
 public:
  LimbPath(const Scene& scene, const RigGuide& guide, const KeyedLimb& limb, const Pose& unkeyed,
           std::pair<double, double> seconds)
      : skeleton_(scene.skeleton()),
        body_(*guide.bodies[limb.figure]),
        clip_(*scene.active_clip()),
        limb_(limb),
        seconds_(seconds),
        from_(sampled(unkeyed, seconds.first)),
        to_(sampled(unkeyed, seconds.second)),
        solidity_(scene, guide, limb.figure, from_, unmoving_scenery(scene, guide)),
        problem_{.tasks = {{.kind = TaskKind::Orientation,
                            .rank = Rank::Preference,
                            .joint = limb.end,
                            .root = limb.top,
                            .weight = 0}},
                 .posture = {.pose = &preferred_},
                 .fixed_joints = limb.unkeyed,
                 .sliding = Sliding::None,
                 .length = kLimbLength * solidity_.unit()},
        scope_{.root = limb.top} {
    solidity_.allow_overlaps_of(skeleton_, to_);
    if (limb.sole == nullptr) return;
    scope_.spared = {body_.map(Part::UpperArm, Side::Left), body_.map(Part::UpperArm, Side::Right), -1};
    plant(solidity_.collider().scenery(), body_.leg_length);
  }

  /// Puts the limb of a pose that was sampled at this time on its way.
  void place(double seconds, Pose& pose) {
    const auto along = static_cast<float>((seconds - seconds_.first) / (seconds_.second - seconds_.first));
    if (!is_planted_) take(find_detour(), along, pose);
    preferred_ = pose;
    if (is_planted_) {
      problem_.tasks[0].orientation_world = slerp(foot_world_[0], foot_world_[1], along);
      problem_.tasks[1].target_world = (ball_world_[0] + (ball_world_[1] - ball_world_[0]) * along).cast<double>();
      solver_.solve(skeleton_, pose, problem_);
    }
    if (!solidity_.allows(skeleton_, pose, scope_)) solidity_.solve(skeleton_, solver_, pose, problem_, scope_);
  }

 private:
  /// A swing of the whole limb, which is nothing at the keys and greatest halfway.
  struct Detour {
    /// 0 is outwards, and 1 and -1 are forwards and backwards.
    int way = 0;
    float angle = 0;
  };

  /// `along` is the share of the time between the keys.
  void take(const Detour& detour, float along, Pose& pose) const {
    if (detour.angle == 0) return;
    // Where the limb itself moves, the detour keeps to its pace, and so eases as the keys do.
    constexpr float kClockShare = radians(2);
    float gone = kClockShare * along;
    float left = kClockShare * (1 - along);
    for (const int joint : limb_.keyed) {
      gone += angle_between(from_[joint].rotation, pose[joint].rotation);
      left += angle_between(to_[joint].rotation, pose[joint].rotation);
    }
    const Vec3 way_world = detour.way == 0 ? outwards_of(skeleton_, pose, limb_.top)
                                           : Vec3(body_.bearing(skeleton_, pose, 0) * kUnitZ * detour.way);
    const Vec3 limb_world = world_point(skeleton_, pose, limb_.end) - world_point(skeleton_, pose, limb_.top);
    const Vec3 axis_world = direction_or(limb_world, way_world).cross(way_world);
    const float angle = detour.angle * std::sin(kPi * gone / (gone + left)) * axis_world.norm();
    swing(skeleton_, limb_.top, direction_or(axis_world, kUnitZ), angle, pose);
  }

  /// How deep the limb gets in any body on the way, or anything above `enough`. The floor has only one way out.
  float depth_of(const Detour& detour, float enough) {
    float depth = 0;
    for (const double share : kTriedShares) {
      Pose pose = sampled(from_, std::lerp(seconds_.first, seconds_.second, share));
      take(detour, static_cast<float>(share), pose);
      solidity_.allows(skeleton_, pose, scope_);
      for (const Collider::Contact& contact : solidity_.collider().contacts()) {
        if (contact.obstacle != -1) depth = std::max(depth, -contact.gap);
      }
      if (depth > enough) break;
    }
    return depth;
  }

  /// The smallest that keeps the limb shallow all the way or, failing that, the best. It is the same for every frame.
  Detour find_detour() {
    Detour best;
    if (limb_.keyed.back() != limb_.top) return best;
    float least_depth = depth_of(best, kInfinity);
    for (int steps = 1; steps <= kWidestDetourSteps && least_depth > kShallow * solidity_.unit(); ++steps) {
      for (const int way : {0, 1, -1}) {
        const Detour detour{way, kDetourStep * static_cast<float>(steps)};
        if (const float depth = depth_of(detour, least_depth); depth < least_depth) {
          least_depth = depth;
          best = detour;
        }
      }
    }
    return best;
  }

  Pose sampled(Pose pose, double seconds) const {
    clip_.sample(seconds, pose);
    return pose;
  }

  void plant(const Scenery& scenery, float leg_length) {
    const Sole& sole = *limb_.sole;
    const auto touches_in = [&](const Pose& pose) {
      return std::ranges::any_of(sole.pads, [&](const Sole::Pad& pad) {
        const float height = scenery.height_above_ground(world_point(skeleton_, pose, pad.joint, pad.centre_local));
        return height - pad.radius < kPlantedHeight * leg_length;
      });
    };
    ball_world_ = {world_point(skeleton_, from_, sole.toes), world_point(skeleton_, to_, sole.toes)};
    is_planted_ =
        touches_in(from_) && touches_in(to_) && (ball_world_[1] - ball_world_[0]).norm() < kPlantedDrift * leg_length;
    if (!is_planted_) return;
    foot_world_ = {world_orientation(skeleton_, from_, sole.foot), world_orientation(skeleton_, to_, sole.foot)};
    problem_.tasks[0].weight = 1;
    problem_.tasks[0].tolerance = kOrientationTolerance;
    problem_.tasks[0].max_force = kDragForce / 10;
    problem_.tasks.push_back({.joint = sole.toes, .root = limb_.top, .tolerance = kRelativeTolerance * leg_length});
  }

  const Skeleton& skeleton_;
  const Humanoid& body_;
  const Clip& clip_;
  const KeyedLimb& limb_;
  std::pair<double, double> seconds_;
  Pose from_;
  Pose to_;
  Pose preferred_;
  Solidity solidity_;
  Problem problem_;
  CollisionScope scope_;
  ConstraintSolver solver_;
  /// At the two keys.
  std::array<Vec3, 2> ball_world_;
  std::array<Quat, 2> foot_world_;
  bool is_planted_ = false;
};

bool plays_through_body(const Scene& scene) {
  return scene.document().plays_through_body && scene.active_clip() != nullptr &&
         scene.dimensions() == Dimensions::Three;
}

void adjust(const Scene& scene, double frame, Pose& pose) {
  const std::shared_ptr<const RigGuide> guide = guide_of(scene);
  const Clip& clip = *scene.active_clip();
  const double fps = scene.document().fps;
  for (const KeyedLimb& limb : keyed_limbs(scene.skeleton(), *guide, clip)) {
    const auto span = keys_around(scene.skeleton(), clip, limb.end, frame / fps);
    if (span) LimbPath(scene, *guide, limb, pose, *span).place(frame / fps, pose);
  }
}

/// Adds the arms of hands that hold something together. They depend on the handles, which a bake runs only later, so a
/// scene of their own plays each frame first.
BakeOptions with_gripping_limbs(const Scene& scene, BakeOptions options) {
  std::vector<int> joints;
  for (const GripPair& pair : grip_pairs(scene.document())) {
    for (const auto& [end, other] : {std::pair(pair.leader, pair.follower), std::pair(pair.follower, pair.leader)}) {
      if (scene.skeleton().is_within(other, end)) continue;
      const int top = gripping_limb_top(scene.skeleton(), end, other);
      for (int j = end; j >= top; j = scene.skeleton().parent(j)) {
        if (scene.skeleton()[j].posable) joints.push_back(j);
      }
    }
  }
  if (joints.empty() || scene.active_clip() == nullptr) return options;
  options.adjusted_joints.insert(options.adjusted_joints.end(), joints.begin(), joints.end());
  options.adjust = [played = std::make_shared<Scene>(scene.document()), joints](double frame, Pose& pose) {
    play_frame(*played, frame);
    if (plays_through_body(*played)) adjust(*played, frame, pose);
    for (const int joint : joints) pose[joint].rotation = played->document().fk_pose[joint].rotation;
  };
  return options;
}

}  // namespace

void play_frame(Scene& scene, double frame) {
  if (!plays_through_body(scene)) return scene.set_frame(frame);
  scene.set_frame(frame, [&](double at, Pose& pose) { adjust(scene, at, pose); });
}

BakeOptions with_body_playback(const Scene& scene, BakeOptions options) {
  if (!plays_through_body(scene)) return with_gripping_limbs(scene, std::move(options));
  for (const KeyedLimb& limb : keyed_limbs(scene.skeleton(), *guide_of(scene), *scene.active_clip()))
    options.adjusted_joints.insert(options.adjusted_joints.end(), limb.keyed.begin(), limb.keyed.end());
  options.adjust = [start = Scene(scene.document())](double frame, Pose& pose) { adjust(start, frame, pose); };
  return with_gripping_limbs(scene, std::move(options));
}

}  // namespace limber
