#pragma once

#include "humanoid/name_clues.h"
#include "mesh/model.h"
#include "rig/symmetry.h"

// What is known of a figure's joints before any is taken for a bone. Lists go by the joint's index in the skeleton.
namespace limber {

/// What holds in every pose.
struct Evidence {
  /// `model` may be null.
  Evidence(const Skeleton& rig, JointRange joints, const Model* model, std::span<const Vec4> flesh = {});

  /// Those that are part of the body.
  std::span<const int> children(int joint) const {
    return std::span(body_children_).subspan(first_child_[joint], first_child_[joint + 1] - first_child_[joint]);
  }
  /// Whether the figure has a mesh, and nothing of it follows this joint or those below.
  bool is_idle(int joint) const { return has_mesh && mesh_below[joint] == 0; }

  const Skeleton& skeleton;
  JointRange range;
  std::vector<NameClue> clues;
  /// The share of the mesh that follows each joint, and that follows it or those below.
  std::vector<float> mesh_share;
  std::vector<float> mesh_below;
  /// Where each bone ends, in its joint's space: its tip or, failing that, as far again as the middle of its mesh.
  std::vector<Vec3> tips_local;
  /// False for control, helper and plain joints that lead to no other kind.
  std::vector<bool> is_body;
  bool has_mesh = false;

 private:
  void weigh_mesh(const Model& model);
  void share_out_mesh();

  std::vector<int> body_children_;
  std::vector<int> first_child_;
};

/// Where the body's joints are in one pose.
struct PosedShape {
  PosedShape(const Evidence& evidence, const Pose& pose);

  float gap(int a, int b) const { return (at[a] - at[b]).norm(); }

  std::vector<Vec3> at;
  /// The length of the longest run of bones below each joint, and where that run ends.
  std::vector<float> spans;
  std::vector<Vec3> far_ends_world;
  /// The diagonal of the box around the body; never zero.
  float size = 1;
};

/// The lowest joint that both are within, or -1.
int common_ancestor(const Skeleton& skeleton, int a, int b);

/// The posable joints below `above`, down to `joint`.
std::vector<int> run_between(const Skeleton& skeleton, int above, int joint);

}  // namespace limber
