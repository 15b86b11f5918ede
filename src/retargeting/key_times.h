#pragma once

#include "retargeting/rig.h"

namespace limber::retargeting {

/// The seconds at which to key a retargeted clip: those of the source's keys, with more where its feet could slide or
/// dip under the floor between them. Throws TooLarge if there would be too many.
std::vector<double> key_times(const Clip& clip, const Rig& rig);

}  // namespace limber::retargeting
