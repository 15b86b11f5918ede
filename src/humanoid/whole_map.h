#pragma once

#include "humanoid/body_candidates.h"
#include "humanoid/bones.h"

// The last step of recognition: the bones that follow from the limbs and the head.
namespace limber {

BoneMap whole_map(const Evidence& evidence, const PosedShape& shape, const BodyCandidate& body);

/// `forward_world` is the way that the figure faces.
void find_fingers(const Evidence& evidence, const PosedShape& shape, Side side, const Vec3& forward_world,
                  BoneMap& map);

}  // namespace limber
