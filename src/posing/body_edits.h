#pragma once

#include "posing/presets.h"
#include "scene/mirror.h"

// Whole-body edits of one figure, which is given by its index.
namespace limber {

/// Throws if the figure is no humanoid.
Humanoid humanoid_of(const Scene& scene, int figure);

/// The height, along the upright Y, of the figure's lowest point. What a humanoid holds or trails does not count.
float lowest_point(const Document& document, int figure, const Pose& pose);
/// Release 0.1's name for floor_of(), which is the same under every figure.
float floor_under(const Document& document, int figure);

void drop_to_ground(Scene& scene, int figure);
/// The figure stays over the spot where it is, and as far off the ground as `lift` says, in lengths of a leg.
void take_pose(Scene& scene, int figure, const HumanoidPose& wanted, float lift);
/// take_pose(), with the preset fitted to the figure's build so that it rests on the floor and not in itself.
void take_preset(Scene& scene, int figure, const BodyPreset& preset);
/// In lengths of a leg.
float lift_of(const Scene& scene, int figure);
/// Takes only that hand's fingers from the pose.
void take_hand(Scene& scene, int figure, Side side, const HumanoidPose& wanted);

/// Turns the neck and the head, as far as their limits allow.
void look_at(Scene& scene, int figure, const Vec3& point_world);
/// The pose that look_at() would strike.
Pose looking_at(const Scene& scene, int figure, const Vec3& point_world);

/// Puts a joint back to rest, and with `below`, all that hangs from it.
void reset_joint(Scene& scene, int joint, bool below);
void reset_figure(Scene& scene, int figure);
/// Scene::assume_rest_pose(), but a figure whose rest pose is no pose takes its T-pose.
void assume_standing_pose(Scene& scene);

/// Whether the figure takes the preset as in release 0.1, where only the floor is solid.
inline bool is_as_released(const BodyPreset& preset, const Figure& figure) {
  return preset.is_original && !figure.shape;
}

}  // namespace limber
