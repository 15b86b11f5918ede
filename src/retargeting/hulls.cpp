#include "retargeting/hulls.h"

#include "mesh/skinning.h"
#include "posing/underside.h"
#include "scene/mirror.h"

namespace limber::retargeting {
namespace {

/// Directions through the points of a grid on an octahedron. A ball's hull by these 66 is within 4% of its radius.
std::vector<Vec3> hull_directions() {
  constexpr int kSteps = 4;
  std::vector<Vec3> directions;
  for (int x = -kSteps; x <= kSteps; ++x) {
    for (int z = std::abs(x) - kSteps; z <= kSteps - std::abs(x); ++z) {
      const int y = kSteps - std::abs(x) - std::abs(z);
      directions.emplace_back(Eigen::Vector3i(x, y, z).cast<float>());
      if (y > 0) directions.emplace_back(Eigen::Vector3i(x, -y, z).cast<float>());
    }
  }
  return directions;
}

using PointBlock = Eigen::Matrix<float, 4, 3>;

/// The last block is filled up with the last point.
std::vector<PointBlock> in_blocks(std::span<const Vec3> points) {
  std::vector<PointBlock> blocks((points.size() + 3) / 4);
  for (int i = 0; i < 4 * count(blocks); ++i) blocks[i / 4].row(i % 4) = points[std::min(i, count(points) - 1)];
  return blocks;
}

Hull hull_of(std::span<const Vec3> points, std::span<const Vec3> directions) {
  if (points.empty()) return {};
  const std::vector<PointBlock> blocks = in_blocks(points);
  Hull hull;
  std::vector<Vec3> outermost;
  for (const Vec3& direction : directions) {
    const auto along = [&](const PointBlock& block) -> Vec4 {
      return block.col(0) * direction.x() + block.col(1) * direction.y() + block.col(2) * direction.z();
    };
    const PointBlock* best = blocks.data();
    float furthest = -kInfinity;
    for (const PointBlock& block : blocks) {
      if (const float reach = along(block).maxCoeff(); reach > furthest) {
        furthest = reach;
        best = &block;
      }
    }
    int row = 0;
    along(*best).maxCoeff(&row);
    const Vec3 point = best->row(row);
    if (std::ranges::find(outermost, point) == outermost.end()) outermost.push_back(point);
    hull.radius = std::max(hull.radius, point.norm());
  }
  hull.blocks = in_blocks(outermost);
  return hull;
}

}  // namespace

std::array<Hull, kHumanoidBones> hulls_of(const Rig& rig, const Figure& figure, std::span<const int> carriers,
                                          std::span<const std::pair<int, Vec3>> extra_points) {
  const JointRange range = joints_of(figure);
  const std::vector<int> bones = bones_of_joints(rig.skeleton, range, rig.body.map);
  std::array<std::vector<Vec3>, kHumanoidBones> points;
  const auto add = [&](int joint, const Vec3& point) {
    const int carrier = carriers[joint];
    if (carrier >= 0 && point.allFinite()) points[carrier].emplace_back(point - rig.positions[carrier]);
  };
  for (const auto& [bone, point] : extra_points) add(rig.joint(bone), point);
  for (int j = range.first; j < range.end; ++j) {
    if (bones[j - range.first] < 0) continue;
    // Rigs that have a mesh may leave their hips' joint on the floor, and their tips anywhere.
    if (j != rig.joint(0)) add(j, origin_of(rig.matrices[j]));
    if (rig.skeleton[j].tip && !has_mesh(figure)) add(j, transform_point(rig.matrices[j], *rig.skeleton[j].tip));
  }

  if (figure.model) {
    std::vector<Vec3> vertices;
    append_posed_vertices(*figure.model, std::span(rig.matrices).subspan(range.first), true, vertices);
    const std::vector<int> joints = main_joints_of_vertices(*figure.model);
    std::array<bool, kHumanoidBones> has_skin{};
    for (const bool takes_skinned : {true, false}) {
      int end = 0;
      for (const Mesh& mesh : figure.model->meshes) {
        const int first = std::exchange(end, end + count(figure.model->geometries[mesh.geometry].positions));
        for (int vertex = first; vertex < end && mesh.is_skinned == takes_skinned; ++vertex) {
          const int bone = joints[vertex] < 0 ? -1 : bones[joints[vertex]];
          if (bone < 0) continue;
          has_skin[bone] |= mesh.is_skinned;
          if (mesh.is_skinned || !has_skin[bone] || is_firm(part_of(bone)))
            add(range.first + joints[vertex], vertices[vertex]);
        }
      }
    }
  }

  const std::vector<Vec3> directions = hull_directions();
  std::array<Hull, kHumanoidBones> hulls;
  for (int bone = 0; bone < kHumanoidBones; ++bone) hulls[bone] = hull_of(points[bone], directions);
  return hulls;
}

float lowest_of(const Rig& rig, std::span<const Hull> hulls) {
  float lowest = kInfinity;
  for (int bone = 0; bone < count(hulls); ++bone) {
    for (const PointBlock& block : hulls[bone].blocks)
      lowest = std::min(lowest, rig.positions[bone].y() + block.col(1).minCoeff());
  }
  return lowest;
}

}  // namespace limber::retargeting
