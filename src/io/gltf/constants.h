#pragma once

// The numbers that glTF takes from OpenGL.
namespace limber::gltf {

// A sampler's wrap modes and filters.
inline constexpr int kRepeat = 10497;
inline constexpr int kClampToEdge = 33071;
inline constexpr int kMirroredRepeat = 33648;
inline constexpr int kNearest = 9728;
inline constexpr int kLinear = 9729;
inline constexpr int kNearestMipmapNearest = 9984;
inline constexpr int kLinearMipmapLinear = 9987;

// A primitive's modes. Those below these are points and lines.
inline constexpr int kTriangles = 4;
inline constexpr int kTriangleFan = 6;

// A buffer view's targets.
inline constexpr int kArrayBuffer = 34962;
inline constexpr int kElementArrayBuffer = 34963;

}  // namespace limber::gltf
