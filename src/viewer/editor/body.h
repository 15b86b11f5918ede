#pragma once

#include "viewer/editor/editor.h"
#include "viewer/editor/subject.h"

// The smooth body: the bones' distance field, drawn for figures that have no mesh, or in place of their meshes.
namespace limber::viewer {

bool shows_body(const Editor& editor);

/// The editor's scene, with the smooth body if it shows one. Bones that only steer a rig are left out of that.
Subject subject_of(const Editor& editor);
/// The same for a copy of its scene in another pose.
Subject subject_of(const Editor& editor, const Scene& posed);

}  // namespace limber::viewer
