#pragma once

#include <array>

#include "viewer/editor/silhouette.h"

namespace limber::viewer {

/// Where a person's joints are in a picture of them from the front, with their left towards +X.
struct StickFigure {
  /// The hips, the spine, the chest, the neck, the head and the top of the head.
  std::array<Vec2, 6> trunk;
  /// The left and the right: the shoulder, the elbow, the wrist and the fingertips.
  std::array<std::array<Vec2, 4>, 2> arms;
  /// The hip, the knee, the ankle and the toes.
  std::array<std::array<Vec2, 4>, 2> legs;
};

/// Follows the middle of each limb that stands out from the shape. One that does not is put where it would hang.
StickFigure fit_stick_figure(const Silhouette& shape);

}  // namespace limber::viewer
