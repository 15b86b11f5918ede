#include "io/gltf/bind_pose.h"

#include "base/error.h"
#include "figures/as_body.h"
#include "humanoid/humanoid.h"
#include "io/gltf/accessor.h"
#include "math/checks.h"
#include "math/rotation.h"
#include "rig/rest_pose.h"

namespace limber {
namespace {

/// How far from its bind pose the trunk, and a thigh, of a figure that stands at ease may be turned.
constexpr float kMostTrunkTurn = radians(25);
constexpr float kMostThighTurn = radians(40);

float scale_of(const Mat4& matrix) { return linear_of(matrix).col(0).norm(); }

/// From the space that a skin's joints were bound in to the world. glTF says that this is the identity, but exporters
/// also bind in the space of the mesh's node, or fold a quantised mesh's scale and shift into the matrices.
/// `joints_bound` are in that space, and `first_world` is where the first of them is now.
Mat4 bind_space_of(std::span<const Mat4> joints_bound, const Mat4& first_world, const Mat4& mesh_world) {
  Vec3 centre = kZeroVector;
  for (const Mat4& joint : joints_bound) centre += origin_of(joint) / static_cast<float>(joints_bound.size());
  const auto growth_from = [&](const Mat4& space) { return scale_of(first_world) / scale_of(space * joints_bound[0]); };
  const auto keeps_size = [&](const Mat4& space) { return std::abs(growth_from(space) - 1) < 0.01F; };
  // A figure is modelled above the origin.
  const auto fit_of = [&](const Mat4& space) {
    return direction_or(transform_point(space, centre), kZeroVector).y() + (keeps_size(space) ? 3.0F : 0.0F);
  };
  Mat4 space = Mat4::Identity();
  if (fit_of(mesh_world) > fit_of(space) + 0.1F) space = mesh_world;
  if (keeps_size(space)) return space;
  space.topRows<3>() *= growth_from(space);
  space.col(3).head<3>() += origin_of(first_world) - origin_of(space * joints_bound[0]);
  return space;
}

/// For each node, its world matrix when it was bound, if a skin tells.
std::vector<std::optional<Mat4>> bound_nodes(GltfFile& file, const NodeTree& tree) {
  const Field root = file.root();
  std::vector<Mat4> world(tree.parents.size(), Mat4::Identity());
  std::vector<int> mesh_nodes(root["skins"].size(), -1);
  for (const int node : tree.order) {
    const Field entry = root["nodes"].at(node);
    world[node] = compose(world[tree.parents[node] < 0 ? node : tree.parents[node]], transform_of_node(entry));
    if (const int skin = entry["skin"].optional_index_in("skins"); skin >= 0) mesh_nodes[skin] = node;
  }
  std::vector<std::optional<Mat4>> bound(world.size());
  for (int s = 0; s < count(mesh_nodes); ++s) {
    const Field joints = root["skins"].at(s)["joints"];
    const int source = root["skins"].at(s)["inverseBindMatrices"].optional_index_in("accessors");
    if (source < 0 || joints.size() == 0) continue;
    const std::vector<float> numbers = Accessor(file, source).expect(joints.size(), 16).floats();
    std::vector<Mat4> matrices;
    for (size_t at = 0; at < numbers.size(); at += 16) matrices.push_back(affine_inverse_or_zero(Mat4(&numbers[at])));
    const Mat4 space = bind_space_of(matrices, world[joints.at(0).index_in("nodes")],
                                     mesh_nodes[s] < 0 ? Mat4::Identity() : world[mesh_nodes[s]]);
    for (int k = 0; k < count(matrices); ++k) {
      std::optional<Mat4>& node = bound[joints.at(k).index_in("nodes")];
      if (!node && scale_of(matrices[k]) > 0) node = space * matrices[k];
    }
  }
  return bound;
}

/// `document` rests as it was bound.
bool is_humanoid_off_its_feet(Document document) {
  prepare_body(document);
  const Skeleton& skeleton = *document.skeleton;
  const std::optional<Humanoid> body = Humanoid::of(skeleton, {0, skeleton.size()});
  if (!body) return false;
  const auto turn_of = [&](int bone) {
    return angle_between(body->bearing(skeleton, document.shown_pose, bone),
                         body->bearing(skeleton, skeleton.rest_pose(), bone));
  };
  return turn_of(bone_of(Part::UpperChest)) > kMostTrunkTurn ||
         std::max(turn_of(bone_of(Part::UpperLeg, Side::Left)), turn_of(bone_of(Part::UpperLeg, Side::Right))) >
             kMostThighTurn;
}

}  // namespace

Pose bind_pose(GltfFile& file, const NodeTree& tree, const Skeleton& skeleton) {
  Pose pose = skeleton.rest_pose();
  // Several roots may be several figures, which were all bound on one spot.
  if (std::ranges::count(skeleton.joints(), -1, &Joint::parent) > 1) return pose;
  try {
    const std::vector<std::optional<Mat4>> bound = bound_nodes(file, tree);
    std::vector<Mat4> world(pose.size(), Mat4::Identity());
    for (int j = 0; j < skeleton.size(); ++j) {
      const Mat4 above = world[std::max(skeleton.parent(j), 0)];
      if (const std::optional<Mat4>& own = bound[skeleton[j].node]) {
        const Mat4 local = affine_inverse_or_zero(above) * *own;
        if (!local.isApprox(to_matrix(pose[j]), 1e-5F)) pose[j] = checked_transform(decompose(local));
      }
      world[j] = compose(above, pose[j]);
    }
    return pose;
  } catch (const Error&) {
    return skeleton.rest_pose();  // Whether a damaged skin matters is for the model's reader to say.
  }
}

void rest_as_bound_if_posed(Document& document, const Pose& bound, bool is_export) {
  if (bound == document.skeleton->rest_pose()) return;
  Document rested = document;
  rested.skeleton = with_rest_pose(*document.skeleton, bound);
  if (is_export || is_humanoid_off_its_feet(rested)) document = std::move(rested);
}

}  // namespace limber
