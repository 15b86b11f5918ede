#include "io/gltf/read_morphs.h"

#include "base/capacity.h"
#include "base/error.h"
#include "io/gltf/accessor.h"
#include "io/gltf/read_expressions.h"

namespace limber {
namespace {

constexpr std::array kMorphedAttributes = {"POSITION", "NORMAL"};

Field primitives_of(const Field& node) { return node["mesh"].optional_item_of("meshes")["primitives"]; }

int target_count(const Field& node) {
  int targets = 0;
  for (const Field& primitive : primitives_of(node).items()) targets = std::max(targets, primitive["targets"].size());
  return targets;
}

/// glTF has no field for names. By custom they are in the `extras` of the mesh or of its primitives, which may be
/// anything.
std::string_view target_name(const Field& owner, int target) {
  const Field extras = owner["extras"];
  if (!extras || !extras.json().is_object()) return "";
  const Field names = extras["targetNames"];
  const bool has_name = names && names.json().is_array() && target < names.size();
  return has_name && names.at(target).json().is_string() ? names.at(target).string() : "";
}

void check_morph_claim(std::uint64_t claimed, size_t most, const char* what) {
  if (claimed > most) fail(ErrorCode::TooLarge, {"the model has more than ", most, " ", what});
}

/// Looks only at the JSON. Returns each node's number of targets.
std::vector<int> checked_target_counts(const Field& root, std::span<const ShownNode> shown) {
  std::vector<int> counts(root["nodes"].size());
  std::vector<bool> is_counted(root["accessors"].size());
  std::uint64_t targets = 0;
  std::uint64_t shapes = 0;
  std::uint64_t stored_offsets = 0;
  std::uint64_t used_offsets = 0;
  for (const ShownNode& one : shown) {
    const Field node = root["nodes"].at(one.node);
    counts[one.node] = target_count(node);
    check_morph_claim(targets += counts[one.node], capacity::kMorphs, "morph targets");
    for (const Field& primitive : primitives_of(node).items()) {
      check_morph_claim(shapes += primitive["targets"].size(), capacity::kMorphParts, "targets of primitives");
      for (const Field& target : primitive["targets"].items()) {
        for (const char* attribute : kMorphedAttributes) {
          const int index = target[attribute].optional_index_in("accessors");
          if (index < 0) continue;
          const Field accessor = root["accessors"].at(index);
          const bool is_dense = accessor["bufferView"].number_or(-1) >= 0;
          const std::uint64_t offsets = (is_dense ? accessor : accessor["sparse"])["count"].amount();
          used_offsets += offsets;
          stored_offsets += is_counted[index] ? 0 : offsets;
          is_counted[index] = true;
        }
      }
    }
  }
  check_morph_claim(stored_offsets, capacity::kMorphOffsets, "morph offsets");
  check_morph_claim(used_offsets, capacity::kNumbersRead, "uses of morph offsets");
  std::uint64_t tracks = 0;
  std::uint64_t keys = 0;
  for (const Field& animation : root["animations"].items()) {
    for (const Field& channel : animation["channels"].items()) {
      const int node = channel["target"]["node"].optional_index_in("nodes");
      if (node < 0 || channel["target"]["path"].string() != "weights") continue;
      tracks += counts[node];
      keys += counts[node] * sampler_of_channel(animation, channel)["input"].item_of("accessors")["count"].amount();
    }
  }
  check_morph_claim(tracks, capacity::kMorphParts, "morph tracks");
  check_morph_claim(keys, capacity::kMorphKeys, "morph keys");
  return counts;
}

/// Reads each accessor once, as the parts of a VRM often share them.
class OffsetReader {
 public:
  explicit OffsetReader(GltfFile& file) : file_(file), known_(file.root()["accessors"].size()) {}

  std::shared_ptr<const VertexOffsets> read(const Field& index, size_t vertices) {
    const int source = index.optional_index_in("accessors");
    if (source < 0 || vertices == 0) return nullptr;
    Known& known = known_[source];
    if (known.vertices == 0) {
      try {
        const Accessor accessor(file_, source);
        if (accessor.width() == 3) known.offsets = std::make_shared<VertexOffsets>(accessor.offsets());
        known.vertices = accessor.size();
      } catch (const Error&) {
        known.vertices = SIZE_MAX;
      }
    }
    if (known.vertices == vertices && known.offsets) return known.offsets;
    file_.warn({"A morph target is damaged, or does not fit its mesh, and moves nothing."});
    return nullptr;
  }

 private:
  struct Known {
    std::shared_ptr<const VertexOffsets> offsets;
    /// Zero until it is read.
    size_t vertices = 0;
  };

  GltfFile& file_;
  std::vector<Known> known_;
};

void add_targets(const Field& node, int node_index, int targets, int& unnamed, Face& face) {
  for (int t = 0; t < targets; ++t) {
    std::string_view given = target_name(node["mesh"].item_of("meshes"), t);
    if (given.empty()) given = target_name(primitives_of(node).at(0), t);
    const bool is_named = !given.empty() && given.size() <= capacity::kMorphNameBytes;
    face.morphs.push_back({.name = is_named ? std::string(given) : text({"morph ", ++unnamed}),
                           .rest_weight = default_weight(node, t),
                           .node = node_index});
  }
}

void number_namesakes(Face& face) {
  std::map<std::string, int> seen;
  for (Morph& morph : face.morphs) {
    // An expression has its name to itself, or setting it would add to its own target twice.
    if (morph.node >= 0 && seen[morph.name] < 0) morph.name += " (target)";
    int& earlier = seen[morph.name];
    morph.ordinal = std::max(earlier, 0);
    earlier = morph.node < 0 ? -1 : morph.ordinal + 1;
  }
}

Face read_face(GltfFile& file, const NodeTree& tree, std::span<const ShownNode> shown, Model& model) {
  const Field root = file.root();
  const std::vector<int> counts = checked_target_counts(root, shown);
  Face face;
  int unnamed = 0;
  OffsetReader reader(file);
  for (const ShownNode& one : shown) {
    const Field node = root["nodes"].at(one.node);
    add_targets(node, one.node, counts[one.node], unnamed, face);
    for (int p = 0; p < primitives_of(node).size(); ++p) {
      Geometry& geometry = model.geometries[one.first_geometry + p];
      const Field targets = primitives_of(node).at(p)["targets"];
      for (int t = count(geometry.shapes); t < targets.size(); ++t) {
        geometry.shapes.push_back({reader.read(targets.at(t)["POSITION"], geometry.positions.size()),
                                   reader.read(targets.at(t)["NORMAL"], geometry.normals.size()),
                                   default_weight(node, t)});
      }
    }
  }
  try {
    Face expressive = face;
    read_expressions(root, expressive);
    expressive.look_at = read_look_at(root, tree);
    face = std::move(expressive);
  } catch (const Error& error) {
    file.warn({"The VRM's expressions and look-at are kept, but not used: ", error.what(), "."});
  }
  number_namesakes(face);
  return face;
}

}  // namespace

void read_morphs(GltfFile& file, const NodeTree& tree, std::span<const ShownNode> shown, Model& model) {
  try {
    model.face = read_face(file, tree, shown, model);
  } catch (const Error& error) {
    file.warn({"Morph targets are kept, but cannot be set or played: ", error.what(), "."});
  }
  for (const ShownNode& one : shown) {
    const auto [first, end] = morphs_of_node(model.face, one.node);
    for (int m = one.first_mesh; m < one.end_mesh && first < end; ++m) model.meshes[m].first_morph = first;
  }
}

std::pair<int, int> morphs_of_node(const Face& face, int node) {
  const auto first_of = [&](int n) {
    return static_cast<int>(std::ranges::lower_bound(face.morphs, n, {}, &Morph::node) - face.morphs.begin());
  };
  return {first_of(node), node < 0 ? first_of(node) : first_of(node + 1)};
}

std::pair<int, int> morphs_of_channel(const Face& face, const Field& channel) {
  const Field target = channel["target"];
  return morphs_of_node(face, target["path"].string() == "weights" ? target["node"].optional_index_in("nodes") : -1);
}

float default_weight(const Field& node, int target) {
  const Field weights = (node["weights"].size() > 0 ? node : node["mesh"].item_of("meshes"))["weights"];
  return target < weights.size() ? weights.at(target).real_or(0) : 0;
}

}  // namespace limber
