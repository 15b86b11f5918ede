#pragma once

#include <cstdint>

namespace limber {

/// What a BVH joint's position channels do to its OFFSET. Auto takes whichever keeps the first frame's bones nearer
/// their length.
enum class PositionChannels : std::uint8_t { Auto, Replace, Add };

/// What the caller decides about a file. Each format heeds those that bear on it.
struct ImportOptions {
  PositionChannels position_channels = PositionChannels::Auto;
  /// A humanoid whose rest pose is no pose opens in the T-pose that is worked out for it, and a BVH file of one frame
  /// opens in that frame.
  bool stands = false;
};

}  // namespace limber
