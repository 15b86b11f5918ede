#include "posing/gaze.h"

#include "math/checks.h"
#include "math/rotation.h"
#include "posing/body_edits.h"
#include "rig/kinematics.h"
#include "scene/morphs.h"

namespace limber {
namespace {

/// How far an eye turns from straight ahead, where its model does not say.
constexpr float kMostEyeYawDegrees = 35;
constexpr float kMostEyePitchDegrees = 25;

/// Degrees to the figure's left, and down.
struct Sight {
  explicit Sight(const Vec3& way_face)
      : yaw(degrees(std::atan2(way_face.x(), way_face.z()))),
        pitch(degrees(std::atan2(-way_face.y(), std::hypot(way_face.x(), way_face.z())))) {}

  float yaw;
  float pitch;
};

Quat eye_turn(float yaw_degrees, float pitch_degrees) {
  return from_euler({0, radians(yaw_degrees), 0}) * from_euler({radians(pitch_degrees), 0, 0});
}

/// Zero for a negative angle.
float mapped(const RangeMap& map, float angle_degrees) {
  return map.most_output * std::clamp(angle_degrees / map.most_input_degrees, 0.0F, 1.0F);
}

/// Null unless the figure is a VRM whose look-at has something to move.
const LookAt* working_look_at(const Figure& figure) {
  if (!figure.model || !figure.model->face.look_at) return nullptr;
  const LookAt& look = *figure.model->face.look_at;
  if (!look.uses_expressions) return look.eyes[0].joint >= 0 || look.eyes[1].joint >= 0 ? &look : nullptr;
  const auto moves_eyes = [](const Expression& expression) {
    return expression.group == ExpressionGroup::LookAt &&
           !(expression.morph_binds.empty() && expression.material_binds.empty());
  };
  return std::ranges::any_of(figure.model->face.expressions, moves_eyes) ? &look : nullptr;
}

void set_look_expressions(Scene& scene, int figure, const LookAt& look, const Sight& sight) {
  const std::array<std::pair<const char*, float>, 4> weights = {{{"lookLeft", mapped(look.outer, sight.yaw)},
                                                                 {"lookRight", mapped(look.outer, -sight.yaw)},
                                                                 {"lookDown", mapped(look.down, sight.pitch)},
                                                                 {"lookUp", mapped(look.up, -sight.pitch)}}};
  for (auto [m, end] = morphs_of(scene.document(), figure); m < end; ++m) {
    const Morph& morph = (*scene.document().morphs)[m];
    for (const auto& [name, weight] : weights) {
      if (morph.node < 0 && morph.name == name) scene.set_morph_weight(m, std::clamp(weight, 0.0F, 1.0F));
    }
  }
}

[[gnu::noinline]] void gaze_as_vrm(Scene& scene, int figure, const LookAt& look, const Vec3& point_world) {
  const Skeleton& skeleton = scene.skeleton();
  const int first = scene.document().figures[figure].first_joint;
  Pose pose = scene.pose();
  const Vec3 origin_world = transform_point(scene.world_matrices()[first + look.head], look.origin_head);
  const Quat world_to_face = look.head_to_face * world_orientation(skeleton, pose, first + look.head).conjugate();
  const Sight sight(world_to_face * Vec3(point_world - origin_world));
  if (look.uses_expressions) return set_look_expressions(scene, figure, look, sight);
  // three-vrm turns an eye's joint down by the map for up, and up by the map for down.
  const float pitch = mapped(look.up, sight.pitch) - mapped(look.down, -sight.pitch);
  for (const bool is_left : {true, false}) {
    const LookAt::Eye& eye = look.eyes[is_left ? 0 : 1];
    if (eye.joint < 0) continue;
    const float yaw =
        mapped(is_left ? look.outer : look.inner, sight.yaw) - mapped(is_left ? look.inner : look.outer, -sight.yaw);
    pose[first + eye.joint].rotation =
        (eye.parent_to_face.conjugate() * eye_turn(yaw, pitch) * eye.parent_to_face * eye.rest_local).normalized();
  }
  strike_pose(scene, pose);
}

void aim_eye_joints(Scene& scene, int figure, const Vec3& point_world) {
  const Humanoid body = humanoid_of(scene, figure);
  const Skeleton& skeleton = scene.skeleton();
  Pose pose = scene.pose();
  const Quat world_to_face = body.bearing(skeleton, pose, bone_of(Part::Head)).conjugate();
  for (const Side side : kBothSides) {
    const int bone = bone_of(Part::Eye, side);
    if (body.map.joints[bone] < 0) continue;
    const Sight sight(world_to_face * Vec3(point_world - world_point(skeleton, pose, body.map.joints[bone])));
    HumanoidPose wanted;
    wanted.turns[bone] = eye_turn(std::clamp(sight.yaw, -kMostEyeYawDegrees, kMostEyeYawDegrees),
                                  std::clamp(sight.pitch, -kMostEyePitchDegrees, kMostEyePitchDegrees));
    body.write(skeleton, wanted, scene.dimensions(), pose, bone, bone + 1);
  }
  strike_pose(scene, pose);
}

}  // namespace

bool can_move_eyes(const Document& document, int figure) {
  if (working_look_at(document.figures[figure]) != nullptr) return true;
  const BoneMap map(*document.skeleton, joints_of(document.figures[figure]));
  return map(Part::Eye, Side::Left) >= 0 || map(Part::Eye, Side::Right) >= 0;
}

void gaze_at(Scene& scene, int figure, const Vec3& point_world) {
  check_vector(point_world, "point");
  if (const LookAt* const look = working_look_at(scene.document().figures[figure]))
    return gaze_as_vrm(scene, figure, *look, point_world);
  (can_move_eyes(scene.document(), figure) ? aim_eye_joints : look_at)(scene, figure, point_world);
}

}  // namespace limber
