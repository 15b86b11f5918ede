#include "io/gltf/read.h"

#include "base/capacity.h"
#include "base/error.h"
#include "io/gltf/accessor.h"
#include "io/gltf/read_constraints.h"
#include "io/gltf/read_morphs.h"
#include "io/gltf/vrm.h"
#include "io/gltf/vrma.h"
#include "scene/morphs.h"

namespace limber {
namespace {

/// Whether parts hang from other parts, as in a robot arm, rather than only being grouped.
bool is_jointed(const Field& root, const NodeTree& tree) {
  return std::ranges::any_of(tree.parents, [&](int parent) {
    if (parent < 0) return false;
    const Field node = root["nodes"].at(parent);
    return root["meshes"].size() == 0 || node["mesh"].optional_index_in("meshes") >= 0 ||
           (tree.parents[parent] >= 0 && transform_of_node(node).translation != kZeroVector);
  });
}

int target_node(const Field& channel) { return channel["target"]["node"].index_in("nodes"); }

Shared<std::vector<double>> read_times(const Accessor& input, const Clip& clip) {
  const std::vector<float> seconds = input.expect(input.size(), 1).floats();
  if (!std::ranges::is_sorted(seconds))
    fail(ErrorCode::InvalidFile, {"animations[", clip.source_animation, "] has key times that run backwards"});
  return std::vector<double>(seconds.begin(), seconds.end());
}

/// With `is_flat`, the sampler has a key's numbers as scalars, as it does for morph weights.
void read_keys(GltfFile& file, const Field& sampler, Curve& curve, bool is_flat = false) {
  const size_t keys = curve.times->size();
  const auto width = static_cast<size_t>(curve.width);
  const bool is_cubic = sampler["interpolation"].string() == "CUBICSPLINE";
  const bool is_step = sampler["interpolation"].string() == "STEP";
  const size_t values = is_cubic ? 3 * keys : keys;
  const Accessor output(file, sampler["output"].index_in("accessors"));
  curve.values = output.expect(is_flat ? values * width : values, is_flat ? 1 : width).floats();
  curve.modes.assign(keys, is_step ? Interpolation::Step : Interpolation::Linear);
  if (is_cubic) {
    curve.modes.assign(keys, Interpolation::Cubic);
    const std::vector<float> triples = std::exchange(curve.values, {});
    for (size_t i = 0; i < triples.size(); ++i)
      (i / width % 3 == 1 ? curve.values : curve.tangents).push_back(triples[i]);
  }
  if (curve.is_rotation) normalize_rotations(curve.values);
}

/// Every `stride`th number, from the one at `first`.
std::vector<float> column_of(const std::vector<float>& numbers, size_t first, size_t stride) {
  std::vector<float> column(numbers.size() / stride);
  for (size_t i = 0; i < column.size(); ++i) column[i] = numbers[first + (i * stride)];
  return column;
}

/// Checks every sampler, used or not, as an export keeps them all.
void check_animations(const Field& root) {
  std::uint64_t keys = 0;
  for (const Field& animation : root["animations"].items()) {
    for (const Field& sampler : animation["samplers"].items()) {
      for (const char* accessor : {"input", "output"}) sampler[accessor].index_in("accessors");
    }
    for (const Field& channel : animation["channels"].items()) {
      channel["target"]["node"].optional_index_in("nodes");
      keys += sampler_of_channel(animation, channel)["input"].item_of("accessors")["count"].amount();
    }
  }
  if (keys > capacity::kKeys)
    fail(ErrorCode::TooLarge, {"the file claims ", keys, " keys, but it may have ", capacity::kKeys});
}

std::vector<Shared<Clip>> read_clips(GltfFile& file, const NodeTree& tree, const Face& face) {
  const Field root = file.root();
  std::vector<std::optional<Shared<std::vector<double>>>> times_by_accessor(root["accessors"].size());
  std::vector<Shared<Clip>> clips;
  for (const Field& animation : root["animations"].items()) {
    Clip clip{.name = std::string(animation["name"].string()), .source_figure = 0, .source_animation = count(clips)};
    for (const Field& channel : animation["channels"].items()) {
      const Field sampler = sampler_of_channel(animation, channel);
      const int input = sampler["input"].index_in("accessors");
      auto& times = times_by_accessor[input];
      if (!times) times = read_times(Accessor(file, input), clip);
      if ((*times)->empty()) continue;
      const std::optional<Channel> driven = driven_channel(channel);
      if (!driven) {
        const std::string_view pointer = channel["target"].extension("KHR_animation_pointer")["pointer"].string();
        if (!pointer.empty()) file.warn({"Animation that uses KHR_animation_pointer is kept, but not played."});
        if (const auto [first, end] = morphs_of_channel(face, channel); first == end)
          clip.least_duration = std::max(clip.least_duration, (*times)->back());
        continue;
      }
      Curve& curve = clip.edit({tree.joints[target_node(channel)], *driven});
      curve = empty_curve(*driven);
      curve.times = *times;
      read_keys(file, sampler, curve);
    }
    read_morph_tracks(file, face, 0, clip);
    clip.is_edited = false;
    clips.emplace_back(std::move(clip));
  }
  return clips;
}

}  // namespace

void read_morph_tracks(GltfFile& file, const Face& face, int first_morph, Clip& clip) {
  const Field animation = file.root()["animations"].at(clip.source_animation);
  const bool was_edited = clip.is_edited;
  for (const Field& channel : animation["channels"].items()) {
    const auto [first, end] = morphs_of_channel(face, channel);
    if (first == end) continue;
    const Field sampler = sampler_of_channel(animation, channel);
    Curve all{.width = end - first};
    try {
      all.times = read_times(Accessor(file, sampler["input"].index_in("accessors")), clip);
      read_keys(file, sampler, all, true);
    } catch (const Error& error) {
      file.warn({"Some morph weights are not played: ", error.what(), "."});
      continue;
    }
    for (int t = 0; t < all.width && all.size() > 0; ++t) {
      clip.edit(morph_track(first_morph + first + t)) = {all.times, column_of(all.values, t, all.width), all.modes,
                                                         column_of(all.tangents, t, all.width)};
    }
  }
  clip.is_edited = was_edited;
}

std::vector<Joint> read_joints(const Field& root, NodeTree& tree) {
  enum Role : std::uint8_t { None, ForConstraint, Plain, Posable };
  std::vector<std::string> humanoid = vrm_bone_names(root);
  std::vector<Role> roles(tree.parents.size(), None);
  for (const Field& animation : root["animations"].items()) {
    for (const Field& channel : animation["channels"].items()) {
      if (driven_channel(channel)) roles[target_node(channel)] = Plain;
    }
  }
  for (const Field& skin : root["skins"].items()) {
    for (const Field& joint : skin["joints"].items()) roles[joint.index_in("nodes")] = Posable;
  }
  for (int node = 0; node < count(roles); ++node) {
    if (!humanoid[node].empty()) roles[node] = Posable;
  }
  if (std::ranges::count(roles, Posable) == 0) {
    if (std::ranges::count(roles, Plain) == 0 && !is_jointed(root, tree)) {
      fail(ErrorCode::Unsupported, {"this model has no skeleton, so there is nothing to pose. Add it to a scene as a "
                                    "prop, with addProp(); or rig it first, in Blender or Mixamo for example, and "
                                    "export it with its skin"});
    }
    tree.has_skeleton = false;
    std::ranges::fill(roles, Posable);
  }
  const auto add_ancestors = [&](Role role) {
    for (int k = count(tree.order) - 1; k >= 0; --k) {
      const int parent = tree.parents[tree.order[k]];
      if (parent >= 0 && roles[tree.order[k]] != None && roles[parent] == None) roles[parent] = role;
    }
  };
  add_ancestors(Plain);
  for (const int node : constraint_nodes(root)) {
    if (roles[node] == None) roles[node] = ForConstraint;
  }
  add_ancestors(ForConstraint);
  // These come last, so that the others have the indices that release 0.1 gave them.
  std::vector<int> order;
  for (const bool is_early : {true, false}) {
    for (const int node : tree.order) {
      if ((roles[node] == Plain || roles[node] == Posable) == is_early) order.push_back(node);
    }
  }
  tree.order = std::move(order);
  const size_t total = roles.size() - std::ranges::count(roles, None);
  if (total > capacity::kJoints)
    fail(ErrorCode::TooLarge, {"the file has ", total, " joints, but a scene may have ", capacity::kJoints});

  std::vector<Joint> joints;
  joints.reserve(total);
  for (const int node : tree.order) {
    if (roles[node] == None) continue;
    tree.joints[node] = count(joints);
    const Field source = root["nodes"].at(node);
    joints.push_back({.rest = transform_of_node(source),
                      .name = std::string(source["name"].string()),
                      .parent = tree.parents[node] < 0 ? -1 : tree.joints[tree.parents[node]],
                      .posable = roles[node] == Posable,
                      .node = node,
                      .humanoid = std::move(humanoid[node])});
  }
  return joints;
}

Document read_figure(GltfFile& file, const NodeTree& tree, Skeleton skeleton) {
  check_animations(file.root());
  if (!tree.has_skeleton) file.warn({"This model has no skeleton, so each of its nodes is a joint."});
  Document document(std::move(skeleton));
  document.figures[0].model = read_model(file, tree);
  match_morphs_to_models(document);
  document.clips = read_clips(file, tree, document.figures[0].model->face);
  document.warnings = file.warnings();
  document.upright = upright_of_vrm(file.root());
  leave_out_vrma_face(file.root(), tree, document);
  return document;
}

}  // namespace limber
