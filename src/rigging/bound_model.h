#pragma once

#include "mesh/distance_field.h"
#include "scene/document.h"

// The steps that binding and editing share. A bound geometry's positions are in the world, as it was when it was bound.
namespace limber::rigging {

/// A figure in the pose that meshes are bound to. Joints count from its first.
class BindPose {
 public:
  BindPose(const Document& document, int figure, const Pose& pose);

  std::span<const Mat4> joints_world() const { return joints_world_; }
  /// Every joint, in order.
  std::vector<Bone> skin() const;
  /// Gives them weights as one shape, or all to `rigid_joint` unless that is -1.
  void weigh(std::span<Geometry* const> geometries, int rigid_joint) const;

 private:
  std::vector<Mat4> joints_world_;
  std::vector<BoneSegment> bones_world_;
};

/// Throws unless it is one of the figure's. Returns its index from the figure's first, or -1 for none.
int joint_in_figure(const Document& document, int figure, std::optional<int> joint);

/// A copy to change. If it has layers it has no file, which is written anew when the scene is saved or exported.
Model editable_copy(const Model& model);

/// Returns the index of the first.
int add_images(Model& model, std::vector<Image> images);

/// Makes a model the figure's or, if it has no meshes, leaves the figure bare.
void give_model(Document& document, int figure, Model model);

/// Moves a geometry, and keeps its faces turned outwards.
void transform_geometry(Geometry& geometry, const Mat4& matrix);

/// Puts a picture's triangles in the order of its limbs, and its material and depth in that of the layers. `joints` are
/// the figure's.
void stack_picture(Model& model, int layer, std::span<const Joint> joints);

/// For each of a figure's joints, until the user orders its limbs: a humanoid's arms are in front of the rest.
std::vector<int> usual_limb_ranks(std::span<const Joint> joints);

std::span<const Joint> own_joints_of(const Document& document, int figure);

}  // namespace limber::rigging
