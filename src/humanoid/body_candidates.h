#pragma once

#include "humanoid/limb_candidates.h"

// The second step of recognition: each pair of arms with each pair of legs, scored as a whole body.
namespace limber {

enum class Verdict : std::uint8_t {
  /// Nothing of the figure is like a body with arms and legs.
  Other,
  /// It goes on all fours, or is built as a dinosaur or a bird is.
  Animal,
  /// It may be a humanoid, but no map is both plausible and clearly the best.
  Unsure,
  Humanoid,
};

struct BodyCandidate {
  /// The left comes first.
  LimbPair arms;
  LimbPair legs;
  int hips = -1;
  /// What the arms hang from.
  int chest = -1;
  int head = -1;
  /// From the middle of the hip joints towards that of the shoulders.
  Vec3 up_world = kUnitY;
  /// The cosine of the angle by which the legs leave the trunk's line: 1 when it stands, and 0 on all fours.
  float uprightness = 0;
  float score = 0;

  /// Whether names say that its arms are arms, and its legs legs.
  bool is_named() const { return arms.name_score >= 2 && legs.name_score >= 2; }
};

struct Judgement {
  Verdict verdict = Verdict::Other;
  BodyCandidate body;
  bool has_tail = false;
};

/// The best body in one pose, and whether to believe it. With landmarks, any body that can be posed is believed.
Judgement judge_body(const Evidence& evidence, const PosedShape& shape, const Landmarks* landmarks);

}  // namespace limber
