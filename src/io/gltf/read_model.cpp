// Reads which meshes a glTF file shows, where they stand, and their skins.
#include "base/capacity.h"
#include "base/error.h"
#include "io/gltf/accessor.h"
#include "io/gltf/layer_extras.h"
#include "io/gltf/read.h"
#include "io/gltf/read_constraints.h"
#include "io/gltf/read_geometry.h"
#include "io/gltf/read_morphs.h"
#include "io/gltf/vertices.h"

namespace limber {
namespace {

struct MeshSize {
  std::uint64_t vertices = 0;
  std::uint64_t indices = 0;
};

MeshSize claimed_size(const Field& mesh) {
  const auto elements = [](const Field& index) { return index.optional_item_of("accessors")["count"].amount(); };
  MeshSize size;
  for (const Field& primitive : mesh["primitives"].items()) {
    const Field attributes = primitive["attributes"];
    // Even an empty primitive takes time for each node that shows it.
    size.vertices += std::max<std::uint64_t>({elements(attributes["POSITION"]), attributes.keys().size(), 1});
    size.indices += elements(primitive["indices"]);
  }
  return size;
}

void check_claims(const Field& root, std::span<const int> shown_nodes) {
  std::vector<std::optional<MeshSize>> sizes(root["meshes"].size());
  MeshSize total;
  for (const int node : shown_nodes) {
    const int mesh = root["nodes"].at(node)["mesh"].index_in("meshes");
    if (!sizes[mesh]) sizes[mesh] = claimed_size(root["meshes"].at(mesh));
    total.vertices += sizes[mesh]->vertices;
    total.indices += sizes[mesh]->indices;
    if (total.vertices > capacity::kVertices)
      fail(ErrorCode::TooLarge,
           {"the file claims ", total.vertices, " vertices, but it may have ", capacity::kVertices});
    if (total.indices > capacity::kIndices)
      fail(ErrorCode::TooLarge, {"the file claims ", total.indices, " indices, but it may have ", capacity::kIndices});
  }
}

class ModelReader {
 public:
  ModelReader(GltfFile& file, const NodeTree& tree)
      : file_(file),
        root_(file.root()),
        tree_(tree),
        materials_(file, model_.images),
        skins_(root_["skins"].size(), -1),
        first_geometries_(2 * root_["meshes"].size(), -1) {}

  Model read() {
    const Field nodes = root_["nodes"];
    std::vector<int> is_shown(nodes.size());
    for (const int node : shown_roots(root_)) is_shown[node] = 1;
    std::vector<Bone> places(is_shown.size());
    for (const int node : tree_.order) {
      const int parent = tree_.parents[node];
      if (parent >= 0) is_shown[node] |= is_shown[parent];
      if (tree_.joints[node] >= 0) {
        places[node].joint = tree_.joints[node];
      } else {
        if (parent >= 0) places[node] = places[parent];
        places[node].to_joint = compose(places[node].to_joint, transform_of_node(nodes.at(node)));
      }
    }
    std::vector<int> shown;
    for (int node = 0; node < nodes.size(); ++node) {
      if (nodes.at(node)["mesh"].optional_index_in("meshes") >= 0 && is_shown[node] != 0) shown.push_back(node);
    }
    check_claims(root_, shown);
    std::vector<ShownNode> parts(shown.size());
    for (int s = 0; s < count(shown); ++s) {
      const int first_mesh = count(model_.meshes);
      const int first_geometry = add_meshes(nodes.at(shown[s]), places[shown[s]]);
      parts[s] = {shown[s], first_geometry, first_mesh, count(model_.meshes)};
    }
    read_morphs(file_, tree_, parts, model_);
    std::vector<Field> shown_nodes;
    shown_nodes.reserve(shown.size());
    for (const int node : shown) shown_nodes.push_back(nodes.at(node));
    read_layers(shown_nodes, count(tree_.joints) - static_cast<int>(std::ranges::count(tree_.joints, -1)), model_);
    return std::move(model_);
  }

 private:
  /// The index of the first of the node's geometries. Nodes share a mesh's unless they morph it their own way.
  int geometries_for(const Field& node, bool is_skinned) {
    const int mesh = node["mesh"].index_in("meshes");
    const bool has_own_weights = node["weights"].size() > 0;
    int& shared = first_geometries_[(2 * mesh) + int{is_skinned}];
    if (!has_own_weights && shared >= 0) return shared;

    const int first = count(model_.geometries);
    if (!has_own_weights) shared = first;
    MeshUse use{.mesh = root_["meshes"].at(mesh), .is_skinned = is_skinned};
    for (const Field& weight : (has_own_weights ? node : use.mesh)["weights"].items())
      use.morph_weights.push_back(weight.real_or(0));
    for (const Field& primitive : use.mesh["primitives"].items())
      model_.geometries.push_back(read_geometry(file_, materials_, use, primitive));
    return first;
  }

  /// Returns what geometries_for() does.
  int add_meshes(const Field& node, const Bone& place) {
    const Field mesh = node["mesh"].item_of("meshes");
    const int source_skin = node["skin"].optional_index_in("skins");
    const int first = geometries_for(node, source_skin >= 0);
    const int end = first + mesh["primitives"].size();
    if (node.extension("EXT_mesh_gpu_instancing")) file_.warn({"Instanced meshes are shown only once."});

    int rigid_skin = -1;
    for (int g = first; g < end; ++g) {
      const Geometry& geometry = model_.geometries[g];
      if (geometry.positions.empty()) continue;
      if (geometry.influence_sets > 0) {
        const int skin = skin_for(source_skin);
        const int highest = highest_bone(geometry);
        if (highest >= count(model_.skins[skin]))
          mesh.reject({"uses joint ", highest, " of a skin that has ", count(model_.skins[skin]), " joints"});
        model_.meshes.push_back({g, skin, true});
        continue;
      }
      if (rigid_skin < 0) {
        rigid_skin = count(model_.skins);
        model_.skins.emplace_back().push_back(place);
      }
      model_.meshes.push_back({g, rigid_skin, false});
    }
    return first;
  }

  int skin_for(int index) {
    int& known = skins_[index];
    if (known >= 0) return known;
    const Field skin = root_["skins"].at(index);
    const std::vector<Field> joints = skin["joints"].items();
    std::vector<float> matrices;
    if (const int source = skin["inverseBindMatrices"].optional_index_in("accessors"); source >= 0) {
      const Accessor accessor(file_, source);
      const size_t size = std::clamp(accessor.size(), joints.size(), capacity::kJoints + joints.size());
      matrices = accessor.expect(size, 16).floats();
    }
    known = count(model_.skins);
    std::vector<Bone>& bones = model_.skins.emplace_back();
    for (const Field& joint : joints) {
      const int node = joint.index_in("nodes");
      Bone bone{.joint = tree_.joints[node]};
      if (bone.joint < 0) fail(ErrorCode::InvalidFile, {"node ", node, " is in a skin, but is no joint"});
      if (!matrices.empty()) std::copy_n(&matrices[16 * bones.size()], 16, bone.to_joint.data());
      bones.push_back(bone);
    }
    return known;
  }

  GltfFile& file_;
  const Field root_;
  const NodeTree& tree_;
  Model model_;
  MaterialReader materials_;
  /// From the file's indices to the model's; -1 until read.
  std::vector<int> skins_;
  /// Two for each mesh: rigid, then skinned.
  std::vector<int> first_geometries_;
};

}  // namespace

std::shared_ptr<const Model> read_model(GltfFile& file, const NodeTree& tree) {
  auto model = std::make_shared<Model>(ModelReader(file, tree).read());
  model->constraints = read_constraints(file, tree);
  model->source_glb = file.take_glb();
  return model;
}

std::shared_ptr<const Model> read_static_model(GltfFile& file) {
  // Every node is read as a joint, and then folded into the bones that follow it.
  NodeTree tree = read_node_tree(file.root());
  std::vector<Mat4> nodes_world(tree.parents.size());
  for (const int node : tree.order) {
    const int parent = tree.parents[node];
    tree.joints[node] = node;
    nodes_world[node] =
        compose(parent < 0 ? Mat4::Identity() : nodes_world[parent], transform_of_node(file.root()["nodes"].at(node)));
  }
  auto model = std::make_shared<Model>(ModelReader(file, tree).read());
  for (std::vector<Bone>& skin : model->skins) {
    for (Bone& bone : skin) {
      bone = {nodes_world[bone.joint] * bone.to_joint};
      if (!are_usable({bone.to_joint.data(), 16})) fail(ErrorCode::InvalidFile, {"a mesh is placed too far away"});
    }
  }
  model->source_glb = file.take_glb();
  return model;
}

}  // namespace limber
