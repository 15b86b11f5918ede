#include "rigging/heat_weights.h"

#include <Eigen/SparseCholesky>

#include "base/error.h"
#include "rigging/heat_sources.h"

namespace limber::rigging {
namespace {

/// How firmly a point keeps to its own bone. The paper has 1. More makes the blend at a joint shorter, so that linear
/// blend skinning pinches less of a bent limb.
constexpr double kHeatTransfer = 3;
/// Heat never quite dies away. This much is taken off every weight, so that a limb leaves distant parts still.
constexpr float kFaintWeight = 0.02F;

/// The lower half of the Laplacian, with `transfers` added to its diagonal.
Eigen::SparseMatrix<double> heat_matrix(const Surface& surface, std::vector<double> transfers) {
  for (const Surface::Edge& edge : surface.edges) {
    for (const int end : edge.ends) transfers[end] += edge.conductance;
  }
  const int points = count(transfers);
  Eigen::SparseMatrix<double> matrix(points, points);
  matrix.resizeNonZeros(points + count(surface.edges));
  int entries = 0;
  const auto add = [&](int row, double value) {
    matrix.innerIndexPtr()[entries] = row;
    matrix.valuePtr()[entries++] = value;
  };
  auto edge = surface.edges.begin();
  for (int p = 0; p < points; ++p) {
    add(p, transfers[p]);
    for (; edge != surface.edges.end() && edge->ends[0] == p; ++edge) add(edge->ends[1], -edge->conductance);
    matrix.outerIndexPtr()[p + 1] = entries;
  }
  return matrix;
}

void drop_faint_weights(Influences& influences) {
  const float cut = std::min(kFaintWeight, std::ranges::max(influences.weights) / 2);
  float total = 0;
  for (float& weight : influences.weights) total += weight = std::max(weight - cut, 0.0F);
  for (int k = 0; k < 4; ++k) {
    influences.weights[k] /= total;
    if (influences.weights[k] == 0) influences.bones[k] = 0;
  }
}

}  // namespace

void check_mesh_size(size_t vertices, size_t indices) {
  if (vertices <= kMostVertices && indices <= 3 * kMostTriangles) return;
  fail(ErrorCode::TooLarge, {"the mesh has ", vertices, " vertices and ", indices / 3,
                             " triangles, but one to bind may have ", kMostVertices, " and ", kMostTriangles});
}

void offer_influence(Influences& influences, int joint, float weight) {
  const auto lightest = std::ranges::min_element(influences.weights) - influences.weights.begin();
  if (weight <= influences.weights[lightest]) return;
  influences.weights[lightest] = weight;
  influences.bones[lightest] = static_cast<std::uint16_t>(joint);
}

std::vector<Influences> heat_weights(std::span<const Vec3> positions_world, std::span<const std::uint32_t> indices,
                                     std::span<const BoneSegment> bones_world) {
  check_mesh_size(positions_world.size(), indices.size());
  if (std::uint64_t{positions_world.size()} * bones_world.size() > kMostWeights) {
    fail(ErrorCode::TooLarge, {positions_world.size(), " vertices are too many to bind to ", bones_world.size(),
                               " bones: the one times the other may be ", kMostWeights});
  }
  const Surface surface(positions_world, indices);
  const std::vector<HeatSource> sources = find_heat_sources(surface, bones_world);
  const int points = count(sources);
  std::vector<double> transfers(points);
  std::vector<int> points_of_joint;
  for (int p = 0; p < points; ++p) {
    const auto [joint, distance] = sources[p];
    if (joint < 0) continue;
    // The least of these keeps a part that has no area solvable.
    transfers[p] = std::max(kHeatTransfer * surface.areas[p] / (squared(distance) + 1e-10), 1e-8);
    if (joint >= count(points_of_joint)) points_of_joint.resize(joint + 1);
    ++points_of_joint[joint];
  }

  const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> solver(heat_matrix(surface, transfers));
  std::vector<Influences> of_points(points);
  Eigen::VectorXd heat(points);
  Eigen::VectorXd weights;
  for (int joint = 0; joint < count(points_of_joint); ++joint) {
    if (points_of_joint[joint] == 0) continue;
    for (int p = 0; p < points; ++p) heat[p] = sources[p].joint == joint ? transfers[p] : 0;
    weights = solver.solve(heat);
    for (int p = 0; p < points; ++p) offer_influence(of_points[p], joint, static_cast<float>(weights[p]));
  }
  for (Influences& influences : of_points) drop_faint_weights(influences);

  std::vector<Influences> of_vertices(positions_world.size());
  for (int v = 0; v < count(of_vertices); ++v) of_vertices[v] = of_points[surface.point_of_vertex[v]];
  return of_vertices;
}

}  // namespace limber::rigging
