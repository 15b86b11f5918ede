#pragma once

#include "anim/clip.h"
#include "humanoid/whole_map.h"

// Working out which joints are which bones of a humanoid.
namespace limber {

/// What may be known of a figure besides its skeleton.
struct FigureSources {
  const Model* model = nullptr;
  std::span<const Shared<Clip>> clips;
  std::optional<Landmarks> landmarks;
  /// In place of a model, for each joint: the sum of the vertices that it moves, in its own space and by weight, with
  /// the sum of the weights in W.
  std::span<const Vec4> flesh;
};

struct Recognition {
  Verdict verdict = Verdict::Other;
  /// Empty unless the verdict is Humanoid.
  BoneMap map;
  /// A T-pose of the whole skeleton, if the figure does not stand in its rest pose.
  std::optional<Pose> t_pose;
  /// Its rest pose is none that a body could take, as when every bone lies along one axis.
  bool has_no_pose = false;
};

/// Weighs names, the mesh, symmetry, proportions and posture. Figures of over 4,000 joints are not searched.
Recognition recognise(const Skeleton& skeleton, JointRange range, const FigureSources& sources);

/// From the skeleton alone. Empty unless the figure is clearly a humanoid.
inline BoneMap recognise(const Skeleton& skeleton, JointRange range) { return recognise(skeleton, range, {}).map; }

}  // namespace limber
