#pragma once

#include "humanoid/bones.h"
#include "scene/document.h"

// The figure that is the woman, the man and the child. It has every humanoid bone but the jaw, in the bones' order,
// and rests in the T-pose.
namespace limber {

/// One of a shape's numbers.
struct ShapeField {
  /// As the API and saved scenes spell it.
  const char* name;
  float BodyShape::* value;
  float least;
  float most;
};

/// Links store them in this order.
inline constexpr std::array kShapeFields = {
    ShapeField{"height", &BodyShape::height, 0.5F, 2.5F},   ShapeField{"age", &BodyShape::age, 1, 100},
    ShapeField{"femininity", &BodyShape::femininity, 0, 1}, ShapeField{"weight", &BodyShape::weight, 0, 1},
    ShapeField{"muscle", &BodyShape::muscle, 0, 1},         ShapeField{"headSize", &BodyShape::head_size, 0, 1},
};

/// Throws, naming the number that is out of range.
void check_shape(const BodyShape& shape);

/// Metres, to the millimetre. It does not change after the age of 20.
float typical_height(float age, float femininity);

inline constexpr int kHumanJoints = kHumanoidBones - 1;
/// Counting from the figure's first.
constexpr int human_joint_of(int bone) { return bone < bone_of(Part::Jaw) ? bone : bone - 1; }
constexpr int human_bone_of(int joint) { return joint < bone_of(Part::Jaw) ? joint : joint + 1; }

/// Links depend on the skeleton that a shape gives, which must therefore never change.
std::vector<Joint> human_joints(const BodyShape& shape);
/// One skinned mesh, which stands on the origin and is as tall as the shape says.
std::shared_ptr<const Model> human_model(const BodyShape& shape);

}  // namespace limber
