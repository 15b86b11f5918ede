#pragma once

#include "viewer/editor/editor.h"

namespace limber::viewer {

/// For a screen reader: the notice, or else the picked joint or prop and its state; then the standing warnings.
std::string announcement(const Editor& editor);

}  // namespace limber::viewer
