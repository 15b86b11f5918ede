#pragma once

#include "scene/document.h"

namespace limber {

/// Leaves 100 characters of a 2,000-character URL for the page's address.
inline constexpr int kLinkRoom = 1899;

/// A figure's `model_url` is this and a file's name if the model came from the user's own disk.
inline constexpr std::string_view kLocalFilePrefix = "local:/";

/// A URL's fragment, without its '#'. Keys go along only while it stays within `room` characters: every clip, or
/// else the active one. Models and the reference image never do. A skeleton that is too long is coded compactly, and
/// then without what its pose does not need.
std::string write_link(const Document& document, int room = kLinkRoom);

/// From a whole URL, or only its fragment. Throws rather than give a pose that was not sent.
Document read_link(std::string_view link);

/// Gives the first figure of `file` to each bare figure of `document` that has its skeleton, as one from a link
/// does. The pose stays. Returns whether there was any.
bool dress(Document& document, const Document& file);

}  // namespace limber
