#include "viewer/editor/ready_skeleton.h"

#include "figures/builder.h"
#include "humanoid/bones.h"
#include "viewer/editor/layer_shapes.h"

namespace limber::viewer {
namespace {

struct ReadyBone {
  Part part;
  /// How far it turns either way in a drawing. Limbs may be drawn in any pose, so they have room to reach any other.
  /// A trunk has less than a body's, as what is drawn on it would be distorted.
  float flat_degrees;
};

constexpr std::array<ReadyBone, 5> kReadyTrunk = {
    {{Part::Hips, 0}, {Part::Spine, 20}, {Part::Chest, 15}, {Part::Neck, 20}, {Part::Head, 35}}};
constexpr std::array<ReadyBone, 3> kReadyArm = {{{Part::UpperArm, 180}, {Part::LowerArm, 150}, {Part::Hand, 80}}};
constexpr std::array<ReadyBone, 3> kReadyLeg = {{{Part::UpperLeg, 140}, {Part::LowerLeg, 150}, {Part::Foot, 100}}};

}  // namespace

std::vector<Joint> ready_skeleton(std::span<const Vec3> corners, bool is_flat) {
  const StickFigure stick = fit_stick_figure(Silhouette(corners));
  std::vector<Joint> joints;
  std::vector<Vec3> positions;
  const auto inside = [&](const Vec2& point, float usual_z) -> Vec3 {
    const Ray ray{{point.x(), point.y(), 0}, -kUnitZ, -kInfinity};
    const std::optional<Vec2> span = is_flat ? std::nullopt : span_along(ray, corners);
    return {point.x(), point.y(), span ? -span->mean() : usual_z};
  };
  // There is one more point than bones, for the last one's tip.
  const auto add_run = [&](std::span<const ReadyBone> bones, std::span<const Vec2> points, Side side, int parent) {
    for (int i = 0; i < count(bones); ++i) {
      const Vec3 above = parent < 0 ? kZeroVector : positions[parent];
      const std::string name = bone_name(bone_of(bones[i].part, side));
      Joint& joint = joints.emplace_back(Joint{.name = name, .parent = parent, .humanoid = name});
      joint.rest.translation = positions.emplace_back(inside(points[i], above.z())) - above;
      if (const float most = bones[i].flat_degrees; is_flat && most > 0)
        joint.limits = axis_limits({0, 0}, {0, 0}, {-most, most});
      parent = count(joints) - 1;
    }
    joints.back().tip = inside(points.back(), positions.back().z()) - positions.back();
  };
  constexpr int kChest = 2;
  add_run(kReadyTrunk, stick.trunk, Side::Left, -1);
  for (const Side side : kBothSides) add_run(kReadyLeg, stick.legs[static_cast<int>(side)], side, 0);
  for (const Side side : kBothSides) add_run(kReadyArm, stick.arms[static_cast<int>(side)], side, kChest);
  return joints;
}

}  // namespace limber::viewer
