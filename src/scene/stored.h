#pragma once

#include "scene/document.h"

// The rules that every document keeps, whether it was edited, or read back from a file or a link.
namespace limber {

/// Throws if anything is out of range, refers to what is not there, or cannot be solved. Rotations are made units,
/// and new pins are placed. Keys that the document shares with `checked` are not looked at again.
void check_document(Document& document, const Document* checked = nullptr);

/// The part of check_document() for one clip. Curves that it shares with `checked` are not looked at again.
void check_clip(const Clip& clip, const Document& document, const Clip* checked);

/// The part of check_document() that a reader needs before it reads clips: every index is in range.
void check_references(Document& document);

/// A reader's last step. An earlier release could store a handle that no solver can run: this removes it, with a
/// warning, and then checks the document. The reader must have checked the keys.
void accept_stored(Document& document);

/// Removes the handles whose chains no longer suit their solvers, with their keys. Returns their ids.
std::vector<int> drop_broken_handles(Document& document);

/// Of the figures that have a shape, each of which takes time and memory to make. Throws TooLarge.
void check_shape_count(int shapes);

bool has_owner(const TrackId& id, const Document& document);
bool has_usable_keys(const Curve& curve);

}  // namespace limber
