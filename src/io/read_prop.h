#pragma once

#include "scene/prop.h"

namespace limber {

/// A glTF or GLB file as a prop, in one step: for one that needs no side files and no decoder. Loader takes any other.
Prop read_prop(Bytes file, std::string name);

}  // namespace limber
