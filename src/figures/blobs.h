#pragma once

#include <array>
#include <span>
#include <vector>

#include "math/types.h"

// A smooth solid, modelled as rounded forms that melt into each other. It is symmetric about the plane X = 0, and only
// the half on +X is given and meshed.
namespace limber {

/// An ellipsoid, swept along a line as it shrinks or grows.
struct Blob {
  Vec3 start = kZeroVector;
  /// These two are in the blob's own axes.
  Vec3 span = kZeroVector;
  Vec3 radii = Vec3::Ones();
  /// The cosine and the sine of the angle about Z that those axes are turned by.
  Vec2 turn = Vec2::UnitX();
  /// Its size at the end, as a share of that at the start.
  float taper = 1;
  /// How near it must be to the blobs before it to melt into them. With a negative one, it is carved out of them.
  float blend = 0;
  /// From 0 to 2: see BlobVertex.
  int group = 0;
};

struct BlobVertex {
  Vec3 position;
  Vec3 normal;
  /// From the blobs of each group. One that is far away is only known to be so.
  std::array<float, 3> distances;
};

struct BlobMesh {
  std::vector<BlobVertex> vertices;
  std::vector<int> indices;
};

/// By surface nets, on a grid of cubes of side `cell`. Where the mesh is open, its vertices are exactly on X = 0.
BlobMesh mesh_blobs(std::span<const Blob> blobs, float cell);

}  // namespace limber
