#pragma once

#include "bake/schedule.h"
#include "scene/document.h"

namespace limber {

/// Keys' times travel as floats, which cannot tell many more steps apart.
inline constexpr double kMostBakeSteps = 2e6;
inline constexpr double kMostBakeKeys = 2e7;

struct PlannedCurve {
  TrackId id;
  /// A handle that has no memory drives it, so its true value is known at any time.
  bool is_compensated = false;
};

/// What a bake will do, worked out from its options.
struct BakePlan {
  Schedule schedule;
  /// In order of id.
  std::vector<PlannedCurve> curves;
  /// The ids of the handles that become keys, and of those among them to turn off. One whose chain is only partly
  /// baked stays on, as the rest of the chain still needs it.
  std::vector<int> baked_handles;
  std::vector<int> disabled_handles;
  /// For each joint, the size of its skeleton.
  std::vector<float> sizes;
  /// The document's handles, with those that cannot affect the curves turned off.
  std::vector<Handle> handles;
  /// See BakeOptions.
  std::function<void(double frame, Pose& fk_pose)> adjust;
  /// The first and the last frame at which anything is keyed.
  double animation_start = 0;
  double animation_end = 0;

  bool bakes(int handle) const { return std::ranges::binary_search(baked_handles, handle); }
};

/// What the default tolerances are shares of, for the skeleton that a joint is in.
float skeleton_size(const Skeleton& skeleton, int joint);

/// Throws if an option is bad, or there is nothing to bake or too much.
BakePlan plan_bake(const Document& document, const BakeOptions& options);

}  // namespace limber
