#include "posing/landmark_depth.h"

#include "body/posture_model.h"
#include "math/rotation.h"
#include "rig/joint_dofs.h"

namespace limber {
namespace {

using SegmentValues = std::array<float, Segments::kCount>;

/// Between the points that detectors mark on an adult, in lengths of the trunk.
constexpr SegmentValues kUsualLengths = {1, 0.4F, 0.68F, 0.56F, 0.5F, 0.56F, 0.5F, 0.82F, 0.8F, 0.82F, 0.8F};
/// Of the scale at which no segment is too long. Perspective and noise make some too long.
constexpr std::array kScaleShares = {0.88F, 0.94F, 1.0F};
constexpr float kSteepestLean = radians(88);
/// A lean of zero would be a saddle that the search could not leave.
constexpr float kLeastFirstLean = radians(8);
constexpr float kSharpestBend = radians(155);
constexpr int kTrunkPart = MarkedLimb::kCount;
constexpr int kWholeBody = kTrunkPart + 1;

/// How far a segment's seen length may be from the expected: as a share of it, and in lengths of the trunk. The widths
/// of the hips and the shoulders vary most.
constexpr float kLengthSpread = 0.07F;
constexpr float kWidthSpread = 0.12F;
constexpr float kLeastSpread = 0.012F;

// What each thing costs. They were tuned on the takes that the model of posture was fitted on.
namespace depth_cost {
constexpr float kLogScale = 15;
constexpr float kChangeInStream = 10;
constexpr float kSideBend = 20;
constexpr float kTwist = 22;
constexpr float kTilt = 3;
constexpr float kLeaningBack = 3;
constexpr float kLeaningInDepth = 1;
constexpr float kFaceTurnedAway = 1.5F;
constexpr float kSeenSideFar = 0.5F;
constexpr float kPastLimits = 66;
constexpr float kElbowSwivel = 6.6F;
constexpr float kKneeSwivel = 8;
constexpr float kLimbBack = 0.45F;
constexpr float kHandBehind = 2;
constexpr float kArmCrossed = 2.2F;
constexpr float kLegCrossed = 1;
constexpr float kOffBalance = 6.6F;
}  // namespace depth_cost

/// Finds the leans that cost least. A cost is the negative logarithm of a likelihood.
class DepthSearch {
 public:
  DepthSearch(const PoseLandmarks& landmarks, const Segments* expected)
      : flat_(landmarks), expected_(expected), now_(flat_) {
    for (const int limb : {0, 2})
      limits_[limb / 2] = make_dofs({}, t_pose_limits(MarkedLimb(limb).bone(0)), MarkedLimb(limb).along());
    for (const int side : {0, 1}) gaze_ += landmarks.span(landmark::kEar + side, landmark::kNose);
    for (const int top : {landmark::kShoulder, landmark::kHip, landmark::kEar})
      left_nearness_ += (landmarks.points[top] ? 1.0F : 0.0F) - (landmarks.points[top + 1] ? 1.0F : 0.0F);
  }

  Segments run(const SegmentValues& own_lengths) {
    Guess best;
    for (const SegmentValues* const lengths : {&own_lengths, &kUsualLengths}) {
      float scale = 0;
      for (int s = 0; s < Segments::kCount; ++s) {
        if (s != Segments::kHips) scale = std::max(scale, flat_.spans[s].norm() / (*lengths)[s]);
      }
      for (int start = 0; start < 4 * count(kScaleShares); ++start) {
        guess_ = {.lengths = lengths, .scale = scale * kScaleShares[start / 4]};
        for (int s = 0; s < Segments::upper_of(0); ++s) start_lean(s, start & (s == Segments::kTrunk ? 1 : 2));
        descend(kTrunkPart, radians(12));
        for (int limb = 0; limb < MarkedLimb::kCount; ++limb) search_limb(limb);
        guess_.cost = cost_of(kWholeBody) + (depth_cost::kLogScale * std::log(kScaleShares[start / 4]));
        if (!(guess_.cost > best.cost)) best = guess_;
      }
    }
    guess_ = best;
    for (int s = 0; s < Segments::kCount; ++s) set_lean(s, best.leans[s]);
    descend(kWholeBody, radians(4));
    for (int s = 0; s < Segments::kCount; ++s) now_.spans[s] *= (*best.lengths)[s] * best.scale;
    return now_;
  }

 private:
  struct Guess {
    const SegmentValues* lengths = nullptr;
    /// The trunk's length in the picture's units.
    float scale = 1;
    /// Radians out of the picture, towards the viewer.
    SegmentValues leans{};
    float cost = kInfinity;
  };

  float seen_length(int s) const { return flat_.spans[s].norm() / guess_.scale; }

  void set_lean(int s, float lean) {
    lean = guess_.leans[s] = std::clamp(lean, -kSteepestLean, kSteepestLean);
    if (flat_.has(s)) {
      now_.spans[s] = flat_.spans[s].normalized() * std::cos(lean) + Vec3(0, 0, std::sin(lean));
    }
    if (s > Segments::kShoulders) return;
    if (!flat_.has(Segments::kTrunk)) now_.spans[Segments::kTrunk] = kUnitY;
    const Vec3 side_on(0, 0, guess_.leans[Segments::kHips] < 0 ? -1 : 1);
    for (const int line : {Segments::kHips, Segments::kShoulders}) {
      const int other = Segments::kHips + Segments::kShoulders - line;
      if (!flat_.has(line)) now_.spans[line] = flat_.has(other) ? now_.spans[other] : side_on;
    }
    hips_ = now_.bearing_of(Segments::kHips);
    chest_ = now_.bearing_of(Segments::kShoulders);
  }

  void start_lean(int s, int is_away) {
    const float lean = std::max(std::acos(std::min(seen_length(s) / (*guess_.lengths)[s], 1.0F)), kLeastFirstLean);
    set_lean(s, is_away != 0 ? -lean : lean);
  }

  /// How badly the segment's length in the picture goes with its lean.
  float misfit(int s) const {
    if (!flat_.has(s)) return 0;
    const float length = (*guess_.lengths)[s];
    const float spread =
        ((s == Segments::kHips || s == Segments::kShoulders ? kWidthSpread : kLengthSpread) * seen_length(s)) +
        kLeastSpread;
    // Student's t, so that one point that is astray does not decide the rest.
    float cost = std::log1p(squared((seen_length(s) - (length * std::cos(guess_.leans[s]))) / spread) / 8) * 4;
    if (expected_ != nullptr && expected_->has(s))
      cost += depth_cost::kChangeInStream * (1 - now_.spans[s].dot(expected_->spans[s].normalized()));
    return cost;
  }

  float trunk_cost() const {
    const Vec3& trunk = now_.spans[Segments::kTrunk];
    const Vec3& hips = now_.spans[Segments::kHips];
    const Vec3& shoulders = now_.spans[Segments::kShoulders];
    const Vec3 front = chest_ * kUnitZ;
    const float bent_sideways = squared(hips.dot(trunk)) + squared(shoulders.dot(trunk));
    const float twisted = 1 - hips.dot(shoulders);
    const float leaning_back = std::max(front.y(), 0.0F);
    const float face_ahead = std::clamp(front.dot(gaze_) / (0.2F * guess_.scale), -1.0F, 1.0F);
    return misfit(Segments::kTrunk) + misfit(Segments::kHips) + misfit(Segments::kShoulders) +
           (depth_cost::kSideBend * bent_sideways) + (depth_cost::kTwist * twisted) +
           (depth_cost::kTilt * (squared(hips.y()) + squared(shoulders.y()))) +
           (depth_cost::kLeaningBack * leaning_back) - (depth_cost::kFaceTurnedAway * face_ahead) +
           (depth_cost::kLeaningInDepth * squared(trunk.z())) -
           (depth_cost::kSeenSideFar * left_nearness_ * shoulders.z());
  }

  float limb_cost(int index) const {
    const int s = Segments::upper_of(index);
    if (!flat_.has(s) && !flat_.has(s + 1)) return 0;
    // As a left limb, in the axes of what it hangs from. A segment that is not seen goes on from the other.
    const MarkedLimb limb(index & 2);
    const Quat to_base = (limb.is_arm ? chest_ : hips_).conjugate();
    const auto as_left = [&](const Vec3& v) -> Vec3 {
      return (to_base * v).cwiseProduct(Vec3(index % 2 == 0 ? 1 : -1, 1, 1));
    };
    const Vec3 upper = as_left(now_.spans[flat_.has(s) ? s : s + 1]);
    const Vec3 lower = as_left(now_.spans[flat_.has(s + 1) ? s + 1 : s]);
    const Vec3 reach = (upper + lower) / 2;
    const Vec3 usual_pole = predict_limb(limb.is_arm, Side::Left, reach, as_left(kUnitY)).pole;
    const Vec3 jut = (upper - lower) / 2;
    const float swivelled = jut.norm() - jut.dot(direction_or(across(usual_pole, reach.normalized()), usual_pole));
    const float too_sharp = std::max(std::cos(kSharpestBend) - upper.dot(lower), 0.0F);
    const JointDofs& limits = limits_[index / 2];
    const float past_limits =
        limits.excess(limits.to_turn(upper_bearing(limb, upper, lower, usual_pole))) + (4 * too_sharp);
    const float cost = misfit(s) + misfit(s + 1) + (depth_cost::kPastLimits * squared(past_limits));
    if (limb.is_arm) {
      const float behind = std::max(-reach.z(), 0.0F);
      const float crossed = std::max(-upper.x(), 0.0F);
      return cost + (depth_cost::kElbowSwivel * swivelled) - (depth_cost::kLimbBack * reach.z()) +
             (depth_cost::kHandBehind * behind) + (depth_cost::kArmCrossed * crossed);
    }
    // A foot that is well below the hips is likely to be under the body's weight.
    const Vec3 ankle = (now_.spans[s] + now_.spans[s + 1]) / 2;
    const float off_balance =
        squared(ankle.z() - (0.15F * now_.spans[Segments::kTrunk].z())) * std::max(-ankle.y(), 0.0F);
    return cost + (depth_cost::kKneeSwivel * swivelled) - (depth_cost::kLimbBack * upper.z()) +
           (depth_cost::kOffBalance * off_balance) + (depth_cost::kLegCrossed * std::max(-upper.x(), 0.0F));
  }

  float cost_of(int part) const {
    if (part < kTrunkPart) return limb_cost(part);
    float cost = trunk_cost();
    for (int limb = 0; part == kWholeBody && limb < MarkedLimb::kCount; ++limb) cost += limb_cost(limb);
    return cost;
  }

  /// A compass search over the part's leans. Returns its cost.
  float descend(int part, float step) {
    const int first = part < kTrunkPart ? Segments::upper_of(part) : 0;
    const int end = part == kWholeBody ? Segments::kCount : Segments::upper_of(part < kTrunkPart ? part + 1 : 0);
    float least = cost_of(part);
    for (int halvings = 0; halvings < 2;) {
      const float before = least;
      for (int s = first; s < end; ++s) {
        for (const float change : {step, -step}) {
          const float lean = guess_.leans[s];
          set_lean(s, lean + change);
          if (const float cost = cost_of(part); cost < least) {
            least = cost;
            break;
          }
          set_lean(s, lean);
        }
      }
      if (least < before) continue;
      step /= 2;
      ++halvings;
    }
    return least;
  }

  /// Each of its segments may lean either way.
  void search_limb(int limb) {
    const int s = Segments::upper_of(limb);
    float least = kInfinity;
    SegmentValues best{};
    for (int start = 0; start < 4; ++start) {
      start_lean(s, start & 1);
      start_lean(s + 1, start & 2);
      if (const float cost = descend(limb, radians(14)); cost < least) {
        least = cost;
        best = guess_.leans;
      }
    }
    for (const int each : {s, s + 1}) set_lean(each, best[each]);
  }

  Segments flat_;
  const Segments* expected_;
  /// From the ears to the nose.
  Vec3 gaze_ = kZeroVector;
  /// Positive if more of the left side is seen than of the right, as that side is then likely the nearer.
  float left_nearness_ = 0;
  /// A left shoulder's and a left hip's.
  std::array<JointDofs, 2> limits_;
  Guess guess_;
  /// The guess's unit directions, and the bearings that follow from them.
  Segments now_;
  Quat hips_ = Quat::Identity();
  Quat chest_ = Quat::Identity();
};

}  // namespace

Segments with_depth(const PoseLandmarks& landmarks, const Segments& own, const Segments* expected) {
  SegmentValues lengths = kUsualLengths;
  for (int s = 0; s < Segments::kCount; ++s) {
    if (own.has(s) && own.has(Segments::kTrunk)) lengths[s] = own.spans[s].norm() / own.spans[Segments::kTrunk].norm();
  }
  return DepthSearch(landmarks, expected).run(lengths);
}

}  // namespace limber
