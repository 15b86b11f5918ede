#pragma once

#include "humanoid/evidence.h"

// The first step of recognition: every pair of branches that could be arms or legs, each scored by itself. A score
// is a sum of evidence, roughly in natural logarithms of odds.
namespace limber {

/// The joints that a user has pointed out. The hand and the foot may be of either side.
struct Landmarks {
  int hips;
  int head;
  int hand;
  int foot;
};

/// A rig may lack the lower bone and the end, which are then -1.
struct Limb {
  /// The joint at which it leaves the trunk: the upper bone, or one above that.
  int branch = -1;
  int upper = -1;
  int lower = -1;
  int end = -1;
};

struct LimbPair {
  /// Which is the left is not yet known.
  std::array<Limb, 2> limbs;
  float score = 0;
  /// The part of the score that comes from names.
  float name_score = 0;
};

/// The best of each kind, best first.
struct LimbCandidates {
  std::vector<LimbPair> arms;
  std::vector<LimbPair> legs;
};

/// With landmarks, only the limbs that end at their hand and foot, whatever those are called.
LimbCandidates find_limb_candidates(const Evidence& evidence, const PosedShape& shape, const Landmarks* landmarks);

/// Where a limb ends, also if it has no joint there.
inline Vec3 end_of(const Limb& limb, const PosedShape& shape) {
  return limb.end >= 0 ? shape.at[limb.end] : shape.far_ends_world[std::max(limb.upper, limb.lower)];
}

/// Zero where a ratio is typical, and falling slowly, as cartoons are far from typical. `spread` is in logarithms.
inline float ratio_score(float ratio, float typical, float spread) {
  return -1.5F * std::log(1 + squared(std::log(std::clamp(ratio, 1e-3F, 1e3F) / typical) / spread));
}

}  // namespace limber
