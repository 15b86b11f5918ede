#pragma once

#include "posing/drag.h"

// What the viewer says of a solve or a file.
namespace limber::viewer {

enum class Tone : std::uint8_t { Plain, Good, Warning, Bad };

class Editor;

struct Message {
  std::string text;
  Tone tone = Tone::Plain;
  /// If given, a notice is withdrawn as soon as this returns false.
  std::function<bool(const Editor&)> is_true;
};

/// The first few of a file's warnings, a line each, and where to read the rest. Empty if there are none.
Message summary_of_warnings(std::span<const std::string> warnings);

/// How near a handle is to its goal in the shown pose.
SolveResult result_of(const Scene& scene, const Handle& handle);

/// These say why a solve, or a drag, missed.
Message explain(const Scene& scene, const SolveResult& result);
Message explain(const Scene& scene, const DragFeedback& feedback);

}  // namespace limber::viewer
