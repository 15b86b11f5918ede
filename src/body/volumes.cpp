#include "body/volumes.h"

#include "humanoid/name_clues.h"
#include "mesh/skinning.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Metres, on a person 1.75 m tall. A longer edge is sampled along its length.
constexpr float kLongestEdge = 0.025F;
constexpr size_t kMostCornersSampled = 60'000;
constexpr int kMostSlices = 7;
/// Of a thigh or an upper arm, from its top.
constexpr float kSocketedShare = 0.42F;

/// For each bone, its points in world units, from its joint and in the axes of its bearing.
using Clouds = std::array<std::vector<Vec3>, kHumanoidBones>;

/// The bone whose part each joint's mesh belongs to, or -1.
std::vector<int> parts_of_joints(const Skeleton& skeleton, JointRange range, const Humanoid& body) {
  std::vector<int> parts(range.end, -1);
  std::vector<bool> leads_to_bone(range.end);
  for (int j = range.end - 1; j >= range.first; --j) {
    const int parent = skeleton.parent(j);
    if (parent >= 0 && (leads_to_bone[j] || body.bone_at(j) >= 0)) leads_to_bone[parent] = true;
  }
  for (int j = range.first; j < range.end; ++j) {
    const int bone = body.bone_at(j);
    const int above = skeleton.parent(j) < 0 ? -1 : parts[skeleton.parent(j)];
    const Part part = part_of(std::max(bone, 0));
    if (bone >= 0 && part != Part::Shoulder && part != Part::Eye && part != Part::Jaw) {
      parts[j] = bone;
      continue;
    }
    // The face and the breasts are flesh, and what hangs from a bone in a chain of its own is not.
    const NameClue clue = clue_in(skeleton[j].name);
    const bool is_chain = !skeleton.children(j).empty() && !skeleton.children(skeleton.children(j)[0]).empty();
    const bool is_held = clue.role == BoneRole::Appendage && above >= 0 && is_of_arm(above);
    const bool hangs =
        clue.role == BoneRole::Tail || is_held ||
        (is_chain && !clue.is_helper && (clue.role == BoneRole::Appendage || clue.role == BoneRole::Unknown));
    parts[j] = hangs && bone < 0 && !leads_to_bone[j] ? -1 : above;
  }
  return parts;
}

/// In the world, as the figure stands.
Clouds sample_mesh(const Model& model, std::span<const Mat4> world, std::span<const int> parts, float unit) {
  std::vector<Vec3> positions;
  append_posed_vertices(model, world, true, positions);
  const std::vector<int> joints = main_joints_of_vertices(model);
  size_t corners = 0;
  for (const Mesh& mesh : model.meshes) corners += model.geometries[mesh.geometry].indices.size();
  const size_t stride = 3 * (1 + (corners / kMostCornersSampled));
  Clouds clouds;
  std::vector<bool> is_sampled(positions.size());
  size_t first = 0;
  for (const Mesh& mesh : model.meshes) {
    const Geometry& geometry = model.geometries[mesh.geometry];
    for (size_t corner = 0; corner + 2 < geometry.indices.size(); corner += corner % 3 == 2 ? stride - 2 : 1) {
      const size_t from = first + geometry.indices[corner];
      const size_t to = first + geometry.indices[corner % 3 == 2 ? corner - 2 : corner + 1];
      const float pieces = (positions[to] - positions[from]).norm() / (kLongestEdge * unit);
      const int samples = pieces < 16 ? 1 + static_cast<int>(pieces) : 16;
      // Several edges start at each vertex, which is taken once.
      const int first_sample = is_sampled[from] ? 1 : 0;
      is_sampled[from] = true;
      for (int i = first_sample; i < samples; ++i) {
        const int joint = joints[2 * i <= samples ? from : to];
        const Vec3 point =
            positions[from] + (positions[to] - positions[from]) * (static_cast<float>(i) / static_cast<float>(samples));
        if (joint >= 0 && parts[joint] >= 0 && point.allFinite()) clouds[parts[joint]].push_back(point);
      }
    }
    first += geometry.positions.size();
  }
  return clouds;
}

/// The axis of the T-pose that a bone lies along.
int axis_of(int bone) {
  const Part part = part_of(bone);
  if (part == Part::Foot || part == Part::Toes) return 2;
  return is_of_arm(bone) || part >= Part::Thumb ? 0 : 1;
}

/// A person's flesh around a bare bone: an ellipse across it at each end.
std::vector<Vec3> typical_cloud(int bone, const Proportions& proportions) {
  struct Girth {
    Part part;
    /// Metres: half of each of its two widths at its start, the share of those at its end, and its least length.
    float wide, deep, taper, length;
  };
  constexpr std::array<Girth, 12> kGirths = {
      Girth{Part::Hips, 0.1F, 0.15F, 0.85F, 0},  {Part::Spine, 0.085F, 0.12F, 1, 0},
      {Part::Chest, 0.095F, 0.125F, 1.1F, 0},    {Part::UpperChest, 0.1F, 0.14F, 0.7F, 0},
      {Part::Neck, 0.045F, 0.045F, 1, 0},        {Part::Head, 0.09F, 0.075F, 0.9F, 0.16F},
      {Part::UpperArm, 0.045F, 0.045F, 0.8F, 0}, {Part::LowerArm, 0.037F, 0.037F, 0.7F, 0},
      {Part::Hand, 0.016F, 0.04F, 1, 0.12F},     {Part::UpperLeg, 0.075F, 0.075F, 0.65F, 0},
      {Part::LowerLeg, 0.052F, 0.052F, 0.6F, 0}, {Part::Foot, 0.035F, 0.035F, 0.7F, 0.13F}};
  const auto girth = std::ranges::find(kGirths, part_of(bone), &Girth::part);
  std::vector<Vec3> cloud;
  if (girth == kGirths.end()) return cloud;
  const int axis = axis_of(bone);
  Vec3 end = Vec3::Unit(axis) *
             (girth->length * proportions.unit * (axis == 0 && side_of(bone) == Side::Right ? -1.0F : 1.0F));
  for (int next = bone + 1; girth->length == 0 && end == kZeroVector && parent_bone(next) == next - 1; ++next)
    end = proportions.offsets[next];
  const Vec3 start = bone == 0
                         ? Vec3(0, proportions.offsets[bone_of(Part::UpperLeg)].y() - (0.04F * proportions.unit), 0)
                         : kZeroVector;
  constexpr int kRings = 12;
  for (int point = 0; point < kRings * kRings; ++point) {
    const int ring = point / kRings;
    const float along = static_cast<float>(ring) / (kRings - 1);
    const float angle = 2 * kPi * static_cast<float>(point) / kRings;
    const Vec3 around = Vec3::Unit((axis + 1) % 3) * (girth->wide * std::cos(angle)) +
                        Vec3::Unit((axis + 2) % 3) * (girth->deep * std::sin(angle));
    cloud.emplace_back(start + (end - start) * along +
                       around * (proportions.unit * std::lerp(1.0F, girth->taper, along)));
  }
  return cloud;
}

/// Slices a cloud along its bone and, if it is flat, across, and gives each cell a sphere as thick as the cell is.
std::vector<Vec4> cover_with_spheres(std::span<const Vec3> cloud, int axis, int most_slices) {
  Box3 bounds;
  for (const Vec3& point : cloud) bounds.extend(point);
  const Vec3 sizes = bounds.sizes().cwiseMax(1e-20F);
  const int wide = sizes[(axis + 1) % 3] > sizes[(axis + 2) % 3] ? (axis + 1) % 3 : (axis + 2) % 3;
  const float thickness = sizes[3 - axis - wide];
  const auto slices =
      static_cast<int>(std::clamp(std::ceil(1.7F * sizes[axis] / thickness), 1.0F, static_cast<float>(most_slices)));
  const auto columns = static_cast<int>(std::clamp((sizes[wide] / thickness) + 0.65F, 1.0F, 3.0F));
  const auto cell_of = [&](const Vec3& point) {
    const Vec3 share = (point - bounds.min()).cwiseQuotient(sizes) * 0.9999F;
    return (static_cast<int>(share[axis] * static_cast<float>(slices)) * columns) +
           static_cast<int>(share[wide] * static_cast<float>(columns));
  };
  std::vector<Box3> cells(static_cast<size_t>(slices) * columns);
  for (const Vec3& point : cloud) cells[cell_of(point)].extend(point);
  std::vector<Vec4> spheres(cells.size(), Vec4::Zero());
  for (const Vec3& point : cloud) {
    const int cell = cell_of(point);
    const Vec3 centre = cells[cell].center();
    spheres[cell] << centre, std::max(spheres[cell].w(), across(point - centre, Vec3::Unit(axis)).norm());
  }
  std::erase_if(spheres, [](const Vec4& sphere) { return sphere.w() == 0; });
  for (Vec4& sphere : spheres) {  // Those at the ends must not stand out beyond them.
    const float inset = std::min(sphere.w(), sizes[axis] / 2);
    sphere[axis] = std::min(std::max(sphere[axis], bounds.min()[axis] + inset), bounds.max()[axis] - inset);
  }
  return spheres;
}

}  // namespace

Volumes::Volumes(const Skeleton& skeleton, JointRange range, const Humanoid& body, const Proportions& proportions,
                 const Model* model)
    : joints(range) {
  const Pose standing = standing_pose(skeleton);
  std::vector<Mat4> world;
  forward_kinematics(skeleton, standing, world);
  Clouds clouds;
  if (model != nullptr) {
    const std::vector<int> parts = parts_of_joints(skeleton, range, body);
    clouds = sample_mesh(*model, std::span(world).subspan(range.first), std::span(parts).subspan(range.first),
                         proportions.unit);
  }
  const bool has_mesh = std::ranges::any_of(clouds, [](const std::vector<Vec3>& cloud) { return !cloud.empty(); });
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    const int joint = body.map.joints[bone];
    if (joint < 0) continue;
    const Quat to_bearing = body.t_axes[bone] * orientation_of(linear_of(world[joint])).conjugate();
    std::vector<Vec3>& cloud = clouds[bone];
    for (Vec3& point : cloud) point = to_bearing * Vec3(point - origin_of(world[joint]));
    if (!has_mesh) cloud = typical_cloud(bone, proportions);
    if (cloud.size() < 4) continue;

    const Mat3 from_joint = to_bearing.toRotationMatrix() * linear_of(world[joint]);
    const Part part = part_of(bone);
    const bool is_finger = part >= Part::Thumb;
    if (!is_finger) solids.push_back({Hull(cloud), from_joint, joint, bone});
    const bool is_top = part == Part::UpperArm || part == Part::UpperLeg;
    for (const Vec4& sphere : cover_with_spheres(cloud, axis_of(bone), is_finger ? 2 : kMostSlices)) {
      const Vec3 centre = sphere.head<3>();
      spheres.push_back({inverse_or_zero(from_joint) * centre, sphere.w(), joint,
                         is_finger ? bone_of(Part::Hand, side_of(bone)) : bone,
                         is_top && centre.norm() < kSocketedShare * proportions.offsets[bone + 1].norm(),
                         part == Part::LowerLeg ? centre.norm() + sphere.w() > proportions.offsets[bone + 1].norm()
                                                : part == Part::Foot || part == Part::Toes});
    }
  }
}

}  // namespace limber
