#pragma once

#include "body/build.h"
#include "rig/loose_feet.h"
#include "scene/scene.h"

namespace limber {

/// A leg, and the spheres on its foot that meet the floor.
struct Sole {
  struct Pad {
    Vec3 centre_local;
    /// In world units.
    float radius;
    int joint;
  };

  std::vector<Pad> pads;
  int hip;
  int knee;
  int foot;
  /// The foot itself, where it has none.
  int toes;
  /// Not zero where an animal's last bone runs down to the floor, and so is both `knee` and `foot`: that bone's end.
  Vec3 ankle_local = kZeroVector;
};

/// What is worked out about a rig once, in order to draw it and let it be dragged. It holds until the skeleton, the
/// figures or the upright change.
struct RigGuide {
  /// From the rest pose, so that a scene looks the same in whichever pose it was opened.
  explicit RigGuide(const Scene& posed);

  struct Bone {
    /// Where a bone with no shown child ends, in its joint's space: its tip, or the end of the mesh that it moves.
    std::optional<Vec3> tip_local;
    /// Of the mesh around the bone, in world units.
    float thickness = 0;
    /// The nearest shown joint above, or -1.
    int shown_parent = -1;
    /// False for plain nodes, and for control and prop bones.
    bool is_shown = false;
    /// Dragging it moves it bodily, as no limb leads to it: a root, or the hips.
    bool is_carried = false;
    /// Of an animal: it lies on the way to a leg, above the floor.
    bool is_trunk = false;
  };

  /// What a humanoid or an animal stands on.
  struct Legs {
    std::vector<Sole> soles;
    /// The joint that the whole body hangs from, or -1.
    int hips = -1;
    /// From the hip joints to the ankles, as it stands.
    float length = 1;
  };

  /// The far end of the joint's bone in its own space; never zero.
  Vec3 lever_local(const Scene& scene, int joint) const;

  /// `size` in the units of a joint's position, which an armature's scale may make very unlike the world's.
  float size_in_parent(const Scene& scene, int joint) const;

  /// Null unless the joint is part of a humanoid.
  const Humanoid* body_at(const Scene& scene, int joint) const;

  /// Of a figure that is a humanoid. It is worked out when it is first asked for.
  std::shared_ptr<const BodyBuild> build_of(const Scene& scene, int figure) const;

  std::vector<Bone> bones;
  /// One for each figure.
  std::vector<std::optional<Humanoid>> bodies;
  std::vector<Legs> legs;
  /// The diagonal of the box around it; never zero.
  std::vector<float> figure_sizes;
  std::vector<LooseFoot> loose_feet;
  /// That of the largest figure.
  float size = 1;
  /// Along the upright Y: the height of the lowest point of the figures as they stand.
  float standing_floor = kInfinity;

 private:
  mutable std::vector<std::shared_ptr<const BodyBuild>> builds_;
};

/// Whether no figure has a model.
bool is_bare(const Document& document);
/// The joint's degrees of freedom in the scene's mode.
JointDofs dofs_in_mode(const Scene& scene, int joint);

Scene at_rest(const Scene& scene);
/// Points that outline what is drawn: the posed meshes, and the shown joints.
std::vector<Vec3> outline_points(const Scene& scene, const RigGuide& guide, const Figure* only = nullptr);

/// Adds the places that the shown joints pass through in the active clip.
void append_motion_points(const Scene& scene, const RigGuide& guide, std::vector<Vec3>& points);

/// The top of the limb that a solver should turn to move `end`, leaving out a collar bone or the like.
int limb_start(const Scene& scene, int end, bool for_two_bones);

/// A pole that leaves the goal's chain as it is.
Vec3 resting_pole(const Scene& scene, const Goal& goal, float twist_degrees = 0);

/// The joint's name, or its index where it has none.
std::string joint_label(const Skeleton& skeleton, int joint);

}  // namespace limber
