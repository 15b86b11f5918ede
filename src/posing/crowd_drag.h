#pragma once

#include "posing/drag.h"
#include "posing/figure_scope.h"

namespace limber {

/// A Drag whose steps cost the same in a crowd: it works on its figure alone, until that comes near another body. From
/// there a drag of the whole scene carries on.
class CrowdDrag {
 public:
  CrowdDrag(Scene& scene, const DragOptions& options);

  BodyResult to(Scene& scene, const Vec3d& point_world);
  void end(Scene& scene);
  void cancel(Scene& scene);
  bool is_trailing() const { return (whole_ ? whole_ : alone_)->is_trailing(); }

 private:
  /// Goes to the point or, with none, ends.
  BodyResult step(Scene& scene, const Vec3d* point_world);

  DragOptions options_;
  std::unique_ptr<Drag> alone_;
  std::unique_ptr<Drag> whole_;
  std::uint32_t skeleton_revision_;
};

}  // namespace limber
