#pragma once

#include "io/export_options.h"
#include "io/import_options.h"
#include "scene/document.h"

namespace limber {

/// `source` is UTF-8, and ends in a line break.
Document read_bvh(std::string_view source, PositionChannels reading);

/// The clip that write_bvh() would write, or -1 for the shown pose. Throws if the scene lacks the one that is asked
/// for.
int clip_for_bvh(const Document& document, const ExportOptions& options);

/// A clip at the scene's frame rate, with handles solved; or the shown pose as one frame.
Bytes write_bvh(Document document, const ExportOptions& options = {});

}  // namespace limber
