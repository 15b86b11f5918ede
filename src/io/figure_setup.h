#pragma once

#include "io/import_options.h"
#include "scene/document.h"

namespace limber {

/// For the one figure of a file that has just been read: works out its humanoid bones, their limits, which way is up,
/// and the pose that it opens in.
void set_up_figure(Document& document, const ImportOptions& options);

}  // namespace limber
