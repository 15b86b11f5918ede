#include "camera/face_points.h"

namespace limber {
namespace {

/// A point on the left of a face, and its twin on the right. A point on the middle line is its own twin.
struct FaceMark {
  std::uint8_t left, right;
  /// Millimetres from midway between the pupils: to the figure's left, up, and forwards.
  std::int8_t x, y, z;
};

// clang-format off
constexpr std::array<FaceMark, 41> kFaceTemplate = {{
    // The jaw, from the ear to the chin.
    {16, 0, 72, -4, -68}, {15, 1, 71, -23, -67}, {14, 2, 68, -42, -64}, {13, 3, 63, -60, -59}, {12, 4, 55, -77, -50},
    {11, 5, 44, -92, -37}, {10, 6, 31, -104, -23}, {9, 7, 16, -113, -11}, {8, 8, 0, -116, -6},
    // The brow, from the outside.
    {26, 17, 56, 12, -12}, {25, 18, 47, 19, -3}, {24, 19, 36, 22, 3}, {23, 20, 24, 21, 7}, {22, 21, 13, 17, 9},
    // Down the nose, and then under it.
    {27, 27, 0, 2, 9}, {28, 28, 0, -11, 15}, {29, 29, 0, -24, 21}, {30, 30, 0, -37, 26},
    {35, 31, 15, -48, 8}, {34, 32, 8, -50, 13}, {33, 33, 0, -52, 15},
    // Round the eye, from its outer corner over the top, and then the pupil.
    {45, 36, 45, 0, -8}, {44, 37, 37, 5, -1}, {43, 38, 26, 5, 0}, {42, 39, 17, -1, -2}, {47, 40, 26, -5, 0},
    {46, 41, 37, -5, -1}, {69, 68, 31, 0, 0},
    // The outside of the lips from the top, and then their inside.
    {51, 51, 0, -66, 14}, {52, 50, 7, -64, 13}, {53, 49, 17, -67, 8}, {54, 48, 26, -73, -3}, {55, 59, 18, -81, 4},
    {56, 58, 8, -85, 9}, {57, 57, 0, -86, 10},
    {62, 62, 0, -72, 11}, {63, 61, 8, -72, 10}, {64, 60, 21, -73, 0}, {65, 67, 8, -76, 9}, {66, 66, 0, -77, 10},
    // The ear.
    {71, 70, 76, -20, -90}}};
// clang-format on

/// Of the template, in millimetres.
constexpr float kPupilAside = 31;
constexpr float kChinBelow = 116;
constexpr float kNoseAhead = 26;
constexpr float kHeadWidth = 168;
constexpr float kHeadDepth = 226;

/// In the head's axes. Every scale is in its units for a millimetre of the template.
struct FaceFit {
  Vec3 between_eyes;
  /// Of the jaw and the ears.
  Vec3 scale;
  /// Across, of all else.
  float feature_scale;
};

FaceFit fit_to_mesh(std::span<const Vec3> corners) {
  Box3 head;
  for (const Vec3& corner : corners) head.extend(corner);
  // Hats and horns are at the top, so the rest gives the width and the front.
  Box3 lower;
  for (const Vec3& corner : corners) {
    if (corner.y() <= head.min().y() + (0.7F * head.sizes().y())) lower.extend(corner);
  }
  const float width = std::max(lower.sizes().x(), 0.5F * head.sizes().x());
  const float height = std::min(head.sizes().y(), 1.45F * width);
  // A person's eyes are half way up. A round head is a child's or a cartoon's, whose eyes are lower.
  const float eye_height = height * std::clamp(1.05F - (0.72F * width / height), 0.4F, 0.52F);
  const float across = std::min(width, 1.1F * height) / kHeadWidth;
  const Vec3 scale(across, eye_height / (kChinBelow + 6), std::min(across, head.sizes().z() / kHeadDepth));
  return {{0, head.min().y() + eye_height, lower.max().z() - (kNoseAhead * scale.z())}, scale, across};
}

}  // namespace

FacePoints face_points(const Scene& scene, const RigGuide& guide, int figure) {
  const Humanoid& body = *guide.bodies[figure];
  const int head = body.map(Part::Head);
  const Mat4& head_world = scene.world_matrices()[head];
  Mat3 axes_world = body.bearing(scene.skeleton(), scene.pose(), bone_of(Part::Head)).toRotationMatrix();
  const float millimetre = body.leg_length / 830;
  FaceFit fit{Vec3(0, 83, 91) * millimetre, Vec3::Constant(millimetre), millimetre};
  bool has_mesh = false;
  const Model* const model = scene.document().figures[figure].model.get();
  if (model != nullptr && !model->meshes.empty()) {
    for (const Volumes::Solid& solid : guide.build_of(scene, figure)->volumes.solids) {
      if (solid.joint != head) continue;
      axes_world = linear_of(head_world) * inverse_or_zero(solid.from_joint);
      fit = fit_to_mesh(solid.hull.corners);
      has_mesh = true;
    }
  }

  const int left_eye = body.map(Part::Eye, Side::Left);
  const int right_eye = body.map(Part::Eye, Side::Right);
  if (left_eye >= 0 && right_eye >= 0) {
    const Mat3 to_head = inverse_or_zero(axes_world);
    const Vec3 left = to_head * Vec3(scene.world_position(left_eye) - origin_of(head_world));
    const Vec3 right = to_head * Vec3(scene.world_position(right_eye) - origin_of(head_world));
    const Vec3 middle = (left + right) / 2;
    const float spread = std::abs(left.x() - right.x()) / (2 * kPupilAside);
    if (!has_mesh) {
      fit.scale.setConstant(std::max(spread, 0.8F * millimetre));
    } else {  // The chin stays where it is, within reason.
      fit.scale.y() =
          std::max(fit.scale.y() + ((middle.y() - fit.between_eyes.y()) / kChinBelow), 0.5F * fit.scale.y());
    }
    // Large drawn eyes turn about points that are deep in the head and close together.
    fit.between_eyes = {middle.x(), middle.y(), std::max(middle.z(), fit.between_eyes.z())};
    fit.feature_scale = spread < 0.7F * fit.scale.x() ? fit.scale.x() : std::min(spread, 1.4F * fit.scale.x());
  }

  FacePoints points;
  for (const FaceMark& mark : kFaceTemplate) {
    Vec3 scale = fit.scale;
    if (mark.right > 16 && mark.right != kRightEar) scale.x() = fit.feature_scale;
    Vec3 place(mark.x, mark.y, mark.z);
    for (const int index : {mark.left, mark.right}) {
      points[index] = {origin_of(head_world) + axes_world * Vec3(fit.between_eyes + place.cwiseProduct(scale)),
                       direction_or(axes_world * Vec3(place.x(), 0, place.z() + 85), kZeroVector)};
      place.x() = -place.x();
    }
  }
  return points;
}

}  // namespace limber
