#include "retargeting/hulls.h"

#include "mesh/skinning.h"
#include "posing/underside.h"
#include "scene/mirror.h"

namespace limber::retargeting {
namespace {

/// Lines through the points of a grid on an octahedron. A ball's hull by these 33 is within 4% of its radius.
std::vector<Vec3> hull_axes() {
  constexpr int kSteps = 4;
  std::vector<Vec3> axes;
  for (int x = -kSteps; x <= kSteps; ++x) {
    for (int z = std::abs(x) - kSteps; z <= kSteps - std::abs(x); ++z) {
      const int y = kSteps - std::abs(x) - std::abs(z);
      if (std::tuple(y, x, z) > std::tuple(0, 0, 0)) axes.emplace_back(Eigen::Vector3i(x, y, z).cast<float>());
    }
  }
  return axes;
}

/// Fills a block as it is begun, so that every row is one of the points.
void add_point(const Vec3& point, int& points_so_far, Hull& hull) {
  if (points_so_far % 4 == 0) hull.blocks.emplace_back(point.transpose().replicate<4, 1>());
  hull.blocks.back().row(points_so_far++ % 4) = point;
}

Hull outermost_of(const Hull& whole, std::span<const Vec3> axes) {
  // Comparing across a vector's lanes is slow, so it is done once for each stretch of blocks.
  constexpr size_t kStretch = 8;
  const std::span blocks(whole.blocks);
  const auto stretch_at = [&](size_t first) {
    return blocks.subspan(first, std::min(kStretch, blocks.size() - first));
  };
  Hull hull;
  int kept = 0;
  std::vector<bool> is_kept(4 * blocks.size());
  for (const Vec3& axis : blocks.empty() ? axes.first(0) : axes) {
    const auto along = [x = axis.x(), y = axis.y(), z = axis.z()](const Hull::Block& block) -> Vec4 {
      return block.col(0) * x + block.col(1) * y + block.col(2) * z;
    };
    // The furthest along each way of the axis, and where its stretch begins.
    std::array<std::pair<float, size_t>, 2> ends = {{{kInfinity, 0}, {-kInfinity, 0}}};
    for (size_t first = 0; first < blocks.size(); first += kStretch) {
      Vec4 least = Vec4::Constant(kInfinity);
      Vec4 most = -least;
      for (const Hull::Block& block : stretch_at(first)) {
        const Vec4 reach = along(block);
        least = least.cwiseMin(reach);
        most = most.cwiseMax(reach);
      }
      if (least.minCoeff() < ends[0].first) ends[0] = {least.minCoeff(), first};
      if (most.maxCoeff() > ends[1].first) ends[1] = {most.maxCoeff(), first};
    }
    for (auto [reach, index] : ends) {
      while (index + 1 < blocks.size() && (along(blocks[index]).array() - reach).abs().minCoeff() > 0) ++index;
      int row = 0;
      (along(blocks[index]).array() - reach).abs().minCoeff(&row);
      if (is_kept[(4 * index) + row]) continue;
      is_kept[(4 * index) + row] = true;
      add_point(blocks[index].row(row), kept, hull);
      hull.radius = std::max(hull.radius, blocks[index].row(row).norm());
    }
  }
  return hull;
}

}  // namespace

std::array<Hull, kHumanoidBones> hulls_of(const Rig& rig, std::span<const int> carriers,
                                          std::span<const std::pair<int, Vec3>> extra_points) {
  const Figure& figure = rig.figure;
  const JointRange range = joints_of(figure);
  const std::vector<int> bones = bones_of_joints(rig.skeleton, range, rig.body.map);
  std::array<Hull, kHumanoidBones> hulls;
  std::array<int, kHumanoidBones> sizes{};
  const auto add = [&](int joint, const Vec3& point) {
    const int carrier = carriers[joint];
    if (carrier >= 0 && std::isfinite(point.sum()))
      add_point(point - rig.positions[carrier], sizes[carrier], hulls[carrier]);
  };
  for (const auto& [bone, point] : extra_points) add(rig.joint(bone), point);
  for (int j = range.first; j < range.end; ++j) {
    if (bones[j - range.first] < 0) continue;
    // Rigs that have a mesh may leave their hips' joint on the floor, and their tips anywhere.
    if (j != rig.joint(0)) add(j, origin_of(rig.matrices[j]));
    if (rig.skeleton[j].tip && !has_mesh(figure)) add(j, transform_point(rig.matrices[j], *rig.skeleton[j].tip));
  }

  if (figure.model) {
    const std::vector<int> joints = main_joints_of_vertices(*figure.model);
    std::vector<Vec3> vertices;
    vertices.reserve(joints.size());
    append_posed_vertices(*figure.model, std::span(rig.matrices).subspan(range.first), true, vertices);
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

  const std::vector<Vec3> axes = hull_axes();
  for (Hull& hull : hulls) hull = outermost_of(hull, axes);
  return hulls;
}

float lowest_of(const Rig& rig, std::span<const Hull> hulls) {
  float lowest = kInfinity;
  for (int bone = 0; bone < count(hulls); ++bone) {
    for (const Hull::Block& block : hulls[bone].blocks)
      lowest = std::min(lowest, rig.positions[bone].y() + block.col(1).minCoeff());
  }
  return lowest;
}

}  // namespace limber::retargeting
