#pragma once

#include "io/import_options.h"
#include "scene/prop.h"

namespace limber {

/// A glTF or GLB file as a prop: its meshes as they rest. It needs no joints. Throws as opening the file would, and if
/// it has nothing to draw.
Prop read_prop(std::span<const std::uint8_t> bytes, std::string name, const ImportOptions& options = {});

}  // namespace limber
