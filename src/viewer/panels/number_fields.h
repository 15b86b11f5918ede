#pragma once

#include "viewer/panels/widgets.h"

// Numbers that are dragged sideways, or clicked and typed. The typing is done in the page's own input, and arrives as
// one value. Each function returns whether the user changed the value. Equal ends mean that there are none.
namespace limber::viewer {

/// `name` is spoken in the label's place, if it is given.
bool number_field(const char* label, float& value, float per_pixel, const char* format, float min = 0, float max = 0,
                  std::string_view name = "");
bool number_row(const char* label, float& value, float per_pixel, const char* format, float min = 0, float max = 0);
bool count_row(const char* label, int& value, int min, int max);
bool slider_row(const char* label, float& value, float min, float max, const char* format);
bool share_row(const char* label, float& value);
/// The same for a name that is users' text, which is cut to fit. `id` tells the rows apart.
bool named_share_row(int id, const std::string& name, float& value);
/// Side by side, in the width that is left. Bit k of `axes` shows axis k.
bool vector_fields(const char* label, Vec3& value, float per_pixel, const char* format, unsigned axes = 7,
                   float min = 0, float max = 0, std::string_view name = "");

/// `format` is printf's, for one number.
std::string formatted(const char* format, float number);
/// A format with enough decimals for lengths in a rig of this size.
const char* length_format(float rig_size);

}  // namespace limber::viewer
