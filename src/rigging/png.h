#pragma once

#include "mesh/model.h"
#include "rigging/pixels.h"

namespace limber::rigging {

/// Lossless, and made for speed: each row is its difference from the one above, and only runs of zeros are matched.
/// Throws TooLarge if a scene that held it could not be saved.
Bytes encode_png(const Pixels& pixels);

/// Whether the bytes begin as a PNG of this size does.
bool is_png_of_size(std::span<const std::uint8_t> bytes, int width, int height);

}  // namespace limber::rigging
