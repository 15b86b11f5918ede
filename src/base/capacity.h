#pragma once

#include <cstddef>

// How much Limber takes. Input past one of these is refused before anything is allocated for it.
namespace limber::capacity {

inline constexpr size_t kFileBytes = size_t{512} << 20U;
inline constexpr size_t kJoints = 65'535;
/// Of a glTF file, joints or not.
inline constexpr size_t kNodes = 250'000;
inline constexpr size_t kVertices = 10'000'000;
inline constexpr size_t kIndices = 60'000'000;
inline constexpr size_t kKeys = 80'000'000;
/// A model that is past one of these four opens without its morphs, and says so. A target counts once for each node
/// that shows it.
inline constexpr size_t kMorphs = 10'000;
/// Each counted once, however many primitives share it. A sparse accessor has only those that it lists.
inline constexpr size_t kMorphOffsets = 40'000'000;
inline constexpr size_t kMorphKeys = 40'000'000;
/// For each of: the targets of all its primitives, the morph tracks of all its clips, and its expressions' binds.
inline constexpr size_t kMorphParts = 500'000;
/// A target with a longer name is numbered instead.
inline constexpr size_t kMorphNameBytes = 1'000;
inline constexpr size_t kSideFiles = 10'000;
/// From a glTF file's accessors, each counted every time that it is used.
inline constexpr size_t kNumbersRead = 500'000'000;
inline constexpr size_t kJsonValues = 10'000'000;
inline constexpr int kJsonDepth = 200;
inline constexpr size_t kPins = 500;
inline constexpr size_t kHandles = 10'000;
/// The lengths of all the handles' chains, added up.
inline constexpr size_t kHandledJoints = 1'000'000;
inline constexpr size_t kCurvePoints = 10'000;

/// For coordinates and scales: squares and cross products of such numbers still fit a float.
inline constexpr float kMagnitude = 1e9F;

}  // namespace limber::capacity
