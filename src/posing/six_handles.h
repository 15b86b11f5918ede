#pragma once

#include "posing/rig_guide.h"

namespace limber {

struct BodyHandle {
  int bone;
  int joint;
};

/// The head, hips, hands and feet of every humanoid, as far as it has them. DragTool::Body takes these joints.
std::vector<BodyHandle> body_handles(const RigGuide& guide);

}  // namespace limber
