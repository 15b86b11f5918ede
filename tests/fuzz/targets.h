#pragma once

#include <cstdint>
#include <span>

// What the fuzzers run, and the unit tests replay. Each may refuse its input with limber::Error, and nothing else.
namespace limber::fuzz {

using Input = std::span<const std::uint8_t>;

/// BVH, glTF and saved scenes, told apart by content. Whatever opens is then played, solved and exported.
void file(Input input);
/// FBX is converted, and then used as any other file.
void fbx(Input input);
/// The input is a link's bits, which get a true checksum so that the reader sees them. It is also tried as text.
void link(Input input);
/// The input is the list that pose data becomes once TypeScript has parsed it.
void pose_data(Input input);

}  // namespace limber::fuzz
