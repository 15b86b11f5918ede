// Links depend on every number here but the typical heights: see human_joints().
#include "figures/human_frame.h"

#include "math/checks.h"

namespace limber {
namespace {

using Millimetres = std::array<std::int16_t, 3>;

Vec3 vector_of(const Millimetres& numbers) {
  return {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2])};
}

/// By bone, with the first of each finger. An elbow lies behind its arm's line and a knee ahead of its leg's, so that
/// each knows its way to bend.
constexpr std::array<Millimetres, 21> kDrawnJoints = {{
    {0, 975, 0},     {0, 1065, -5},    {0, 1185, -10},   {0, 1305, -15},   {0, 1480, -20},   {0, 1580, -5},
    {0, 1580, -5},   {31, 1637, 70},   {30, 1425, -5},   {182, 1420, -15}, {475, 1420, -25}, {725, 1420, -15},
    {88, 910, 0},    {88, 490, 8},     {88, 75, -15},    {88, 20, 115},    {750, 1412, 8},   {823, 1420, 15},
    {826, 1420, -6}, {823, 1420, -26}, {816, 1420, -45},
}};
constexpr std::array<Millimetres, 5> kFingerSpans = {{{64, -12, 64}, {84, 0, 0}, {92, 0, 0}, {85, 0, 0}, {68, 0, 0}}};
/// How far along a finger each of its bones starts.
constexpr std::array kKnuckles = {0.0F, 0.43F, 0.73F, 1.0F};
constexpr float kDrawnHeadsTall = 7.85F;
constexpr int kFirstFinger = bone_of(Part::Thumb);

/// What changes as a child grows.
struct Growth {
  float age;
  float heads_tall;
  /// The hip joints' height, as a share of the whole.
  float hip_share;
  /// These two are beside an adult's of the same height.
  float girth;
  float arm_length;
  /// Metres.
  float male_height;
  float female_height;
};

constexpr std::array<Growth, 8> kGrowth = {{
    {1, 4.3F, 0.4F, 1.3F, 0.88F, 0.76F, 0.74F},
    {2, 4.8F, 0.43F, 1.2F, 0.9F, 0.88F, 0.86F},
    {4, 5.4F, 0.465F, 1.1F, 0.93F, 1.03F, 1.02F},
    {7, 6, 0.495F, 1.02F, 0.96F, 1.22F, 1.22F},
    {10, 6.6F, 0.515F, 0.97F, 0.98F, 1.38F, 1.38F},
    {13, 7.1F, 0.525F, 0.96F, 1, 1.56F, 1.56F},
    {16, 7.45F, 0.523F, 0.98F, 1, 1.73F, 1.62F},
    {20, 7.6F, 0.52F, 1, 1, 1.77F, 1.64F},
}};

float mixed(float from, float to, float share) { return from + ((to - from) * share); }

float at_age(float age, float Growth::* measure) {
  int row = 1;
  while (row + 1 < count(kGrowth) && age > kGrowth[row].age) ++row;
  return mixed(kGrowth[row - 1].*measure, kGrowth[row].*measure, ramp(age, kGrowth[row - 1].age, kGrowth[row].age));
}

}  // namespace

float ramp(float value, float from, float to) { return std::clamp((value - from) / (to - from), 0.0F, 1.0F); }

void check_shape(const BodyShape& shape) {
  for (const ShapeField& field : kShapeFields) check_between(shape.*field.value, field.least, field.most, field.name);
}

float typical_height(float age, float femininity) {
  return std::round(1000 * mixed(at_age(age, &Growth::male_height), at_age(age, &Growth::female_height), femininity)) /
         1000;
}

HumanFrame::HumanFrame(const BodyShape& shape)
    : infancy(ramp(shape.age, 10, 1)),
      maturity(ramp(shape.age, 10, 19)),
      old_age(ramp(shape.age, 45, 90)),
      femininity(mixed(0.35F, shape.femininity, maturity)),
      fat(((2 * shape.weight) - 1) * (shape.weight > 0.5F ? 1 : 0.36F)),
      girth_(at_age(shape.age, &Growth::girth)) {
  const float usual_head = kDrawnHeadsTall / at_age(shape.age, &Growth::heads_tall);
  head_ = usual_head * mixed(0.8F, 1.2F, shape.head_size);
  // The head takes its room from the rest, so that the height holds.
  const float crown = kHeight - drawn_joint(bone_of(Part::Head)).y();
  const float body = kHeight - (crown * head_);
  const float hip = at_age(shape.age, &Growth::hip_share) * kHeight * body / (kHeight - (crown * usual_head));
  trunk_ = (body - hip) / (670 - (20 * infancy));
  shoulders_ = 1 - (0.16F * femininity) + (0.1F * fat) + (0.08F * (shape.muscle - 0.5F) * maturity);
  arm_ = at_age(shape.age, &Growth::arm_length) * (1 - (0.03F * femininity));
  hand_ = 1 - (0.08F * femininity) + (0.04F * infancy);
  foot_ = 1 - (0.07F * femininity) + (0.12F * infancy);
  leg_ = (hip - (75 * foot_)) / 835;

  joints[0] = {0, hip + (65 * trunk_), 0};
  for (int bone = 1; bone < count(joints); ++bone) {
    const int parent = parent_bone(bone);
    Vec3& joint = joints[bone];
    joint = joints[parent] + scale_of(parent).cwiseProduct(drawn_joint(bone) - drawn_joint(parent));
    switch (part_of(bone)) {
      case Part::UpperLeg: joint.x() *= 1 + (0.04F * femininity * maturity) + (0.16F * fat); break;
      case Part::Eye: joint.y() -= 14 * infancy * head_; break;
      // An old back stoops.
      case Part::UpperChest: joint.z() -= 14 * old_age; break;
      case Part::Neck: joint.z() += 30 * old_age; break;
      case Part::Head: joint.z() += 22 * old_age; break;
      default: break;
    }
  }
}

Vec3 HumanFrame::drawn_joint(int bone) {
  if (bone < kFirstFinger) return vector_of(kDrawnJoints[bone]);
  const int finger = (bone - kFirstFinger) / 3;
  return vector_of(kDrawnJoints[kFirstFinger + finger]) +
         vector_of(kFingerSpans[finger]) * kKnuckles[(bone - kFirstFinger) % 3];
}

Vec3 HumanFrame::scale_of(int bone) const {
  const Part part = part_of(bone);
  const float neck = girth_ * (1 + (0.15F * infancy));
  if (part < Part::Neck) return {girth_, trunk_, girth_};
  if (part == Part::Neck) return {neck, trunk_ * (1 - (0.2F * infancy)), neck};
  if (part < Part::Shoulder) return {head_ * (1 + (0.05F * infancy)), head_, head_};
  if (part == Part::Shoulder) return {girth_ * shoulders_, trunk_, girth_};
  if (part < Part::Hand) return {arm_, girth_, girth_};
  if (part == Part::Hand || part > Part::Toes) return Vec3::Constant(hand_);
  if (part < Part::Foot) return {girth_, leg_, girth_};
  return {foot_ * (1 + girth_) / 2, foot_, foot_};
}

Vec3 HumanFrame::span_of(int bone) const {
  if (bone < kFirstFinger) return {0, kHeight - joints[bone].y(), 0};
  const int knuckle = (bone - kFirstFinger) % 3;
  return vector_of(kFingerSpans[(bone - kFirstFinger) / 3]) * (hand_ * (kKnuckles[knuckle + 1] - kKnuckles[knuckle]));
}

std::vector<Joint> human_joints(const BodyShape& shape) {
  const HumanFrame frame(shape);
  std::vector<Joint> joints(kHumanJoints);
  for (int j = 0; j < kHumanJoints; ++j) {
    const int bone = human_bone_of(j);
    const Part part = part_of(bone);
    const int left = bone_of(part);
    Vec3 to_metres = Vec3::Constant(shape.height / HumanFrame::kHeight);
    if (bone != left) to_metres.x() *= -1;
    Joint& joint = joints[j];
    joint.name = joint.humanoid = bone_name(bone);
    joint.parent = human_joint_of(parent_bone(bone));
    joint.limits = t_pose_limits(bone, LimitTable::Second);
    const Vec3 start = j == 0 ? kZeroVector : frame.joints[parent_bone(left)];
    joint.rest.translation = to_metres.cwiseProduct(frame.joints[left] - start);
    joint.rest.translation.x() += 0.0F;  // so that no mirrored zero is stored as -0

    Vec3 tip = kZeroVector;
    if (part == Part::Head || (left > kFirstFinger && (left - kFirstFinger) % 3 == 2)) tip = frame.span_of(left);
    if (part == Part::Eye) tip.z() = 15 * frame.scale_of(left).z();
    if (part == Part::Hand) tip.x() = 101 * frame.scale_of(left).x();
    if (part == Part::Toes) tip.z() = 70 * frame.scale_of(left).z();
    if (tip != kZeroVector) joint.tip = to_metres.cwiseProduct(tip);
    if (part == Part::Shoulder) joint.stiffness = Vec3::Constant(0.4F);
  }
  joints[0].translation_limits = Range3{Vec3::Constant(-1), Vec3::Constant(1)};
  return joints;
}

}  // namespace limber
