#pragma once

#include "anim/curve.h"

namespace limber {

/// Gives a curve a key at this time without changing its shape, and fixes the tangents around it. The part on either
/// side then plays as before, whatever becomes of the other. Returns that key's index.
int cut_curve(Curve& curve, double seconds, double frame_seconds);

}  // namespace limber
