#pragma once

#include "humanoid/limb_candidates.h"
#include "scene/document.h"

namespace limber {

/// For the one figure of a file that has just been read: its humanoid names, stance and limits, if it is a humanoid.
/// If it may be one, but its bones cannot be told, the document gets a warning. Returns whether it is a humanoid whose
/// rest pose is none that a body could take.
/// A figure whose mesh is elsewhere may have `flesh`: see FigureSources.
bool prepare_body(Document& document, std::span<const Vec4> flesh = {});
/// Works out the figure's humanoid names, unless it has some already.
void name_bones(Document& document, int figure);
/// Gives a humanoid figure anatomical limits, in place of those that its bones have. Returns whether it is one.
bool limit_bones(Document& document, int figure);

/// Works out a figure's humanoid names, stance and limits from four of its joints, in place of those that it has.
/// Throws, naming the cause, if no body has them.
void map_humanoid(Document& document, const Landmarks& landmarks);
/// Takes away a figure's humanoid names, and the limits that came with them.
void unmap_humanoid(Document& document, int figure);

}  // namespace limber
