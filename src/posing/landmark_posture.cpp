#include "posing/landmark_posture.h"

#include "body/posture_model.h"
#include "math/rotation.h"

namespace limber {
namespace {

/// Where a landmark is on a left hand or foot or on the head, in centimetres and the T-pose's axes.
struct RigidMark {
  int landmark;
  std::array<float, 3> place;
};

constexpr std::array<RigidMark, 5> kFaceMarks = {{{landmark::kNose, {0, -1.7F, 11}},
                                                  {landmark::kLeftEye, {3.3F, 2, 9}},
                                                  {landmark::kRightEye, {-3.3F, 2, 9}},
                                                  {landmark::kEar, {7.6F, 0, 0}},
                                                  {landmark::kEar + 1, {-7.6F, 0, 0}}}};
constexpr std::array<RigidMark, 3> kHandMarks = {{{landmark::kWrist, {0, 0, 0}},
                                                  {landmark::kIndexKnuckle, {9, 0, 2.6F}},
                                                  {landmark::kLittleKnuckle, {8.3F, 0, -3}}}};
constexpr std::array<RigidMark, 3> kFootMarks = {
    {{landmark::kAnkle, {0, 7, 0}}, {landmark::kHeel, {0, 0, -5}}, {landmark::kToeTip, {0, 0, 16}}}};

constexpr int kRigidFitSteps = 40;
/// Metres, on a person 1.75 m tall. An ankle this near the height of the lowest point is of a foot on the floor.
constexpr float kGroundedAnkle = 0.12F;
/// A foot that is further from flat is not being stood on.
constexpr float kMostFlattening = radians(35);
/// A face that is turned further from the chest is a detector's mistake.
constexpr float kMostHeadTurn = radians(120);
constexpr float kMostToeBend = radians(70);

/// The bearing nearest to `start` that lays the marks on their landmarks, at any scale: Müller et al., "A robust method
/// to extract the rotational part of deformations", 2016. Nothing if too few are seen.
std::optional<Quat> rigid_fit(const PoseLandmarks& landmarks, std::span<const RigidMark> marks, Side side, Quat start) {
  std::vector<Vec3> places;
  std::vector<Vec3> seen;
  Vec3 places_sum = kZeroVector;
  Vec3 seen_sum = kZeroVector;
  for (const auto& [index, place] : marks) {
    const std::optional<Vec3>& point = landmarks.points[index + static_cast<int>(side)];
    if (!point) continue;
    places_sum += places.emplace_back(side == Side::Left ? place[0] : -place[0], place[1], place[2]);
    seen_sum += seen.emplace_back(*point);
  }
  if (count(seen) < (landmarks.has_depth ? 2 : 3)) return std::nullopt;
  const Vec3 known(1, 1, landmarks.has_depth ? 1 : 0);
  float seen_size = 0;
  for (int i = 0; i < count(seen); ++i) {
    places[i] -= places_sum / static_cast<float>(seen.size());
    seen[i] -= seen_sum / static_cast<float>(seen.size());
    seen_size += seen[i].squaredNorm();
  }
  if (!(seen_size > 1e-20F)) return std::nullopt;
  for (int step = 0; step < kRigidFitSteps; ++step) {
    float size = 0;
    float known_size = 0;
    for (const Vec3& place : places) {
      size += place.squaredNorm();
      known_size += (start * place).cwiseProduct(known).squaredNorm();
    }
    Vec3 torque = kZeroVector;
    for (int i = 0; i < count(seen); ++i) {
      const Vec3 now = start * places[i];
      torque += now.cross(seen[i] * std::sqrt(known_size / seen_size) - now.cwiseProduct(known));
    }
    start = (from_rotation_vector(torque / size) * start).normalized();
  }
  return start;
}

class PostureFit {
 public:
  PostureFit(const PoseLandmarks& landmarks, const Segments& segments, const Proportions& proportions)
      : landmarks_(landmarks),
        seen_(segments),
        proportions_(proportions),
        placed_(proportions.place({})),
        own_(placed_) {}

  HumanoidPose run(const Vec3& up, bool flattens_feet) {
    complete_trunk(up);
    predict();
    align_trunk();
    const auto head = rigid_fit(landmarks_, kFaceMarks, Side::Left, bearing(Part::UpperChest));
    if (head && angle_between(*head, bearing(Part::UpperChest)) < kMostHeadTurn) {
      set_bearing(bone_of(Part::Neck), slerp(bearing(Part::UpperChest), *head, 0.5F));
      set_bearing(bone_of(Part::Head), *head);
    }
    for (int limb = 0; limb < MarkedLimb::kCount; ++limb) align_limb(MarkedLimb(limb));
    for (const Side side : kBothSides)
      settle_foot(side, up, flattens_feet || !is_end_seen_[2 + static_cast<int>(side)]);
    return pose_;
  }

 private:
  const Quat& bearing(Part part, Side side = Side::Left) const { return placed_.bearings[bone_of(part, side)]; }

  void set_bearing(int bone, const Quat& wanted) {
    pose_.turns[bone] = (bone == 0 ? wanted : placed_.bearings[parent_bone(bone)].conjugate() * wanted).normalized();
    placed_ = proportions_.place(pose_);
  }

  /// As long as the figure's own.
  Vec3 resized(int segment) const {
    return direction_or(seen_.spans[segment], kZeroVector) * own_.spans[segment].norm();
  }

  void complete_trunk(const Vec3& up) {
    float seen_length = 0;
    float own_length = 0;
    for (int s = 0; s < Segments::kCount; ++s) {
      if (!seen_.has(s) || !own_.has(s)) continue;
      seen_length += seen_.spans[s].norm();
      own_length += own_.spans[s].norm();
    }
    to_own_size_ = seen_length > 0 ? own_length / seen_length : 0;

    Vec3& hips = seen_.spans[Segments::kHips];
    Vec3& shoulders = seen_.spans[Segments::kShoulders];
    // In a profile with one side hidden, the side that is seen is the nearer.
    if (!seen_.has(Segments::kShoulders))
      shoulders = direction_or(hips, Vec3(0, 0, landmarks_.points[landmark::kShoulder] ? 1 : -1));
    if (!seen_.has(Segments::kHips)) hips = across(shoulders, direction_or(seen_.spans[Segments::kTrunk], up));
    if (!seen_.has(Segments::kTrunk)) seen_.spans[Segments::kTrunk] = up;
  }

  void predict() {
    PostureQuery query{.floor_height =
                           -(own_.spans[Segments::upper_of(2)] + own_.spans[Segments::upper_of(2) + 1]).norm() -
                           (0.08F * proportions_.unit)};
    for (int index = 0; index < MarkedLimb::kCount; ++index) {
      const MarkedLimb limb(index);
      const int s = Segments::upper_of(index);
      Vec3 at =
          resized(limb.is_arm ? Segments::kShoulders : Segments::kHips) * (limb.side == Side::Left ? 0.5F : -0.5F);
      if (limb.is_arm) at += resized(Segments::kTrunk);
      query.points[limb.bone(0)] = at;
      if (!seen_.has(s)) place_middle(limb);
      for (int step = 0; step < 2 && seen_.has(s + step); ++step)
        query.points[limb.bone(step + 1)] = at += resized(s + step);
    }
    const Vec3& left = seen_.spans[Segments::kHips];
    query.heading = std::atan2(-left.z(), left.x());
    pose_ = predict_posture(proportions_, query, 1).pose;
    placed_ = proportions_.place(pose_);
  }

  /// An elbow or a knee that is hidden between two joints that are seen goes where a person's would.
  void place_middle(const MarkedLimb& limb) {
    const int s = Segments::upper_of(limb.index);
    const Vec3 reach = landmarks_.span(limb.landmark(0), limb.landmark(2)) * to_own_size_ /
                       (own_.spans[s].norm() + own_.spans[s + 1].norm());
    if (!(reach.squaredNorm() > 0) || !own_.has(s)) return;
    const Quat base = seen_.bearing_of(limb.is_arm ? Segments::kShoulders : Segments::kHips);
    const Vec3 pole =
        base * predict_limb(limb.is_arm, limb.side, base.conjugate() * reach, base.conjugate() * kUnitY).pole;
    const Vec3 jut =
        direction_or(across(pole, reach.normalized()), pole) * std::sqrt(std::max(1 - reach.squaredNorm(), 0.0F));
    seen_.spans[s] = reach + jut;
    seen_.spans[s + 1] = reach - jut;
  }

  /// The model has said how the pelvis tilts and the back curves. This makes the three lines of the trunk exact.
  void align_trunk() {
    const auto turn_towards = [&](Part part, int segment, float share) {
      const Quat turn = arc(Segments(placed_).spans[segment], seen_.spans[segment]);
      set_bearing(bone_of(part), slerp(Quat::Identity(), turn, share) * bearing(part));
    };
    for (int round = 0; round < 3; ++round) {
      set_bearing(0, seen_.bearing_of(Segments::kHips) * Segments(placed_).bearing_of(Segments::kHips).conjugate() *
                         bearing(Part::Hips));
      turn_towards(Part::Spine, Segments::kShoulders, 0.33F);
      turn_towards(Part::Chest, Segments::kShoulders, 0.5F);
      turn_towards(Part::UpperChest, Segments::kShoulders, 1);
      turn_towards(Part::Spine, Segments::kTrunk, 1);
    }
  }

  void align_limb(const MarkedLimb& limb) {
    const int s = Segments::upper_of(limb.index);
    const int top = limb.bone(0);
    const auto direction = [&](int step) {
      return direction_or(seen_.spans[s + step], placed_.bearings[top + step] * limb.along());
    };
    const auto bend = [&](const Vec3& usual_pole) {
      const Vec3 upper = direction(0);
      const Vec3 hinge = limb.pole().cross(limb.along());
      set_bearing(top, upper_bearing(limb, upper, direction(1), usual_pole));
      // What a nearly straight limb bends to the side is shared between its bones, so that its end keeps its place.
      const Vec3 lower = direction(1);
      const Vec3 hinge_now = placed_.bearings[top] * hinge;
      const float angle = angle_about(hinge_now, upper, lower);
      const Quat bent = rotation_about(hinge_now, angle) * placed_.bearings[top];
      const Quat aside = slerp(Quat::Identity(), arc(bent * limb.along(), lower), 0.5F);
      set_bearing(top, aside * placed_.bearings[top]);
      set_bearing(top + 1, aside * bent);
    };
    if (seen_.has(s) || seen_.has(s + 1))
      bend((placed_.bearings[top] * limb.pole()) + (placed_.bearings[top + 1] * limb.pole()));

    // With depth, the heel and the toe give the sole's line, whatever the ankle's height.
    const bool has_sole = landmarks_.has_depth && landmarks_.span(limb.landmark(3), limb.landmark(4)) != kZeroVector;
    const std::span<const RigidMark> marks =
        limb.is_arm ? kHandMarks : std::span<const RigidMark>(kFootMarks).subspan(has_sole ? 1 : 0);
    const auto end = rigid_fit(landmarks_, marks, limb.side, placed_.bearings[top + (limb.is_arm ? 1 : 2)]);
    if (!end) return;
    // A straight knee faces as its foot does.
    if (!limb.is_arm) bend((*end * kUnitX).cross(-direction(0) - direction(1)));
    set_bearing(top + 2, *end);
    is_end_seen_[limb.index] = true;
  }

  /// Of a foot on the floor, the toes lie flat if the whole does not.
  void settle_foot(Side side, const Vec3& up, bool may_flatten) {
    const int foot = bone_of(Part::Foot, side);
    float lowest = 0;
    for (const int bone : main_bones()) {
      if (part_of(bone) != Part::Toes) lowest = std::min(lowest, placed_.at[bone].dot(up));
    }
    if (placed_.at[foot].dot(up) - lowest > kGroundedAnkle * proportions_.unit) return;
    const Quat flattening = arc(bearing(Part::Foot, side) * kUnitY, up);
    if (may_flatten && angle_between(flattening, Quat::Identity()) < kMostFlattening)
      set_bearing(foot, flattening * bearing(Part::Foot, side));
    const float pitch = angle_about(kUnitX, bearing(Part::Foot, side).conjugate() * up, kUnitY);
    if (pitch > 0 && pitch < kMostToeBend) pose_.turns[foot + 1] = rotation_about(kUnitX, -pitch);
  }

  const PoseLandmarks& landmarks_;
  Segments seen_;
  const Proportions& proportions_;
  HumanoidPose pose_;
  PlacedBones placed_;
  /// The figure's, in the T-pose.
  Segments own_;
  float to_own_size_ = 1;
  std::array<bool, MarkedLimb::kCount> is_end_seen_{};
};

}  // namespace

HumanoidPose posture_of(const PoseLandmarks& landmarks, const Segments& segments, const Proportions& proportions,
                        const Vec3& up, bool flattens_feet) {
  return PostureFit(landmarks, segments, proportions).run(up, flattens_feet);
}

}  // namespace limber
