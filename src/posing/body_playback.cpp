#include "posing/body_playback.h"

#include "math/rotation.h"
#include "posing/floor.h"
#include "posing/guide_cache.h"
#include "posing/solidity.h"
#include "posing/strain.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Shares of a leg's length: how near the floor a planted foot is at two keys, and how far apart its places are.
constexpr float kPlantedHeight = 0.03F;
constexpr float kPlantedDrift = 0.05F;
/// The span between two keys is halved this many times at most, in looking for a way round.
constexpr int kMostSpanHalvings = 6;
constexpr float kLimbLength = 0.55F;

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
        clip_(*scene.active_clip()),
        limb_(limb),
        seconds_(seconds),
        from_(sampled(unkeyed, seconds.first)),
        to_(sampled(unkeyed, seconds.second)),
        solidity_(scene, guide, limb.figure, from_),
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
    const Humanoid& body = *guide.bodies[limb.figure];
    scope_.spared = {body.map(Part::UpperArm, Side::Left), body.map(Part::UpperArm, Side::Right), -1};
    plant(Floor(scene, guide, limb.figure), body.leg_length);
  }

  /// Puts the limb of a pose that was sampled at this time on its way.
  void place(double seconds, double frame_seconds, Pose& pose) {
    // The limb is taken out of what it is in halfway between the keys, then halfway to there, and so on. So its way
    // round is one and the same from either side. Each detour is a turn of each joint from where its keys put it.
    auto [early, late] = seconds_;
    std::vector<Quat> early_detour(limb_.keyed.size(), Quat::Identity());
    std::vector<Quat> late_detour = early_detour;
    for (int halvings = 0; halvings < kMostSpanHalvings && late - early > frame_seconds; ++halvings) {
      const double middle = (early + late) / 2;
      Pose halfway = sampled(from_, middle);
      std::vector<Quat> detour = settle(middle, early_detour, late_detour, 0.5F, halfway);
      (seconds < middle ? late_detour : early_detour) = std::move(detour);
      (seconds < middle ? late : early) = middle;
    }
    settle(seconds, early_detour, late_detour, static_cast<float>((seconds - early) / (late - early)), pose);
  }

 private:
  Pose sampled(Pose pose, double seconds) const {
    clip_.sample(seconds, pose);
    return pose;
  }

  void plant(const Floor& floor, float leg_length) {
    const Sole& sole = *limb_.sole;
    const auto touches_in = [&](const Pose& pose) {
      return std::ranges::any_of(sole.pads, [&](const Sole::Pad& pad) {
        const float height = floor.up_world().dot(world_point(skeleton_, pose, pad.joint, pad.centre_local));
        return height - pad.radius - floor.height() < kPlantedHeight * leg_length;
      });
    };
    ball_world_ = {world_point(skeleton_, from_, sole.toes), world_point(skeleton_, to_, sole.toes)};
    is_planted_ =
        touches_in(from_) && touches_in(to_) && (ball_world_[1] - ball_world_[0]).norm() < kPlantedDrift * leg_length;
    if (!is_planted_) return;
    foot_world_ = {world_orientation(skeleton_, from_, sole.foot), world_orientation(skeleton_, to_, sole.foot)};
    problem_.tasks[0].weight = 1;
    problem_.tasks[0].max_force = kDragForce / 10;
    problem_.tasks.push_back({.joint = sole.toes,
                              .root = limb_.top,
                              .tolerance = kRelativeTolerance * leg_length,
                              .max_force = 10 * kDragForce});
  }

  /// Starts from a mix of two detours, and returns the one that it comes to.
  std::vector<Quat> settle(double seconds, std::span<const Quat> early, std::span<const Quat> late, float share,
                           Pose& pose) {
    std::vector<Quat> detour;
    for (int k = 0; k < count(limb_.keyed); ++k) {
      Quat& rotation = pose[limb_.keyed[k]].rotation;
      detour.push_back(rotation.conjugate());
      if (early[k].vec() != Vec3::Zero() || late[k].vec() != Vec3::Zero())
        rotation = (rotation * slerp(early[k], late[k], share)).normalized();
    }
    preferred_ = pose;
    if (is_planted_) {
      const auto along = static_cast<float>((seconds - seconds_.first) / (seconds_.second - seconds_.first));
      problem_.tasks[0].orientation_world = slerp(foot_world_[0], foot_world_[1], along);
      problem_.tasks[1].target_world = (ball_world_[0] + (ball_world_[1] - ball_world_[0]) * along).cast<double>();
      solver_.solve(skeleton_, pose, problem_);
      if (!solidity_.allows(skeleton_, pose, scope_)) solidity_.solve(skeleton_, solver_, pose, problem_, scope_);
    } else if (!solidity_.allows(skeleton_, pose, scope_)) {
      solidity_.solve_limb(skeleton_, solver_, pose, problem_, scope_, limb_.end);
      for (const int joint : limb_.unkeyed) pose[joint] = preferred_[joint];
    }
    for (int k = 0; k < count(limb_.keyed); ++k) {
      const Quat& rotation = pose[limb_.keyed[k]].rotation;
      detour[k] = detour[k].conjugate().coeffs() == rotation.coeffs() ? Quat::Identity() : detour[k] * rotation;
    }
    return detour;
  }

  const Skeleton& skeleton_;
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
    if (span) LimbPath(scene, *guide, limb, pose, *span).place(frame / fps, 1 / fps, pose);
  }
}

}  // namespace

void play_frame(Scene& scene, double frame) {
  if (!plays_through_body(scene)) return scene.set_frame(frame);
  scene.set_frame(frame, [&](double at, Pose& pose) { adjust(scene, at, pose); });
}

BakeOptions with_body_playback(const Scene& scene, BakeOptions options) {
  if (!plays_through_body(scene)) return options;
  for (const KeyedLimb& limb : keyed_limbs(scene.skeleton(), *guide_of(scene), *scene.active_clip()))
    options.adjusted_joints.insert(options.adjusted_joints.end(), limb.keyed.begin(), limb.keyed.end());
  options.adjust = [start = Scene(scene.document())](double frame, Pose& pose) { adjust(start, frame, pose); };
  return options;
}

}  // namespace limber
