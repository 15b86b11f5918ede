#pragma once

#include <ufbx.h>

#include <memory>

#include "io/encodings.h"

static_assert(UFBX_HEADER_VERSION >= ufbx_pack_version(0, 20, 0), "ufbx must be 0.20 or later");

namespace limber::fbx {

using ParsedScene = std::unique_ptr<ufbx_scene, decltype(&ufbx_free_scene)>;

/// Geometric transforms are folded into the meshes, and each node inherits its parent's whole transform, as in glTF.
ParsedScene parse(Bytes file);

/// Makes ufbx fail as too large, before it takes the memory that a small file may claim.
ufbx_allocator_opts bounded_allocator();

/// Throws the Error that suits one of ufbx's.
[[noreturn]] void fail_with(const ufbx_error& error);

inline std::string_view view_of(ufbx_string words) { return {words.data, words.length}; }

}  // namespace limber::fbx
