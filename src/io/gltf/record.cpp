#include "io/gltf/record.h"

#include "base/error.h"
#include "figures/as_body.h"
#include "io/figure_setup.h"
#include "io/gltf/prop_nodes.h"
#include "io/gltf/read.h"
#include "io/gltf/vrm.h"
#include "io/gltf/write_figure.h"
#include "io/saved/scene.h"
#include "scene/morphs.h"

namespace limber {
namespace {

/// What a record holds of a scene.
Document recorded_part(const Document& document, std::vector<Joint> joints) {
  Document part(document.skeleton->with_joints(std::move(joints)));
  part.fk_pose = part.shown_pose = document.shown_pose;
  part.figures.clear();
  for (const Figure& figure : document.figures) part.figures.push_back({figure.first_joint, figure.joint_count});
  part.morphs = document.morphs;
  part.morph_weights = document.morph_weights;
  part.props = document.props;
  part.clasps = document.clasps;
  part.next_prop_id = document.next_prop_id;
  // The nodes hold their models.
  for (Prop& prop : part.props.edit()) {
    if (!prop.is_built_in) prop.model.reset();
  }
  part.upright = document.upright;
  part.camera = document.camera;
  part.floor_height = document.floor_height;
  part.light = document.light;
  part.fps = document.fps;
  part.dimensions = document.dimensions;
  part.is_solid = document.is_solid;
  part.keeps_balance = document.keeps_balance;
  part.plays_through_body = document.plays_through_body;
  return part;
}

Bytes saved_part(const Document& document) {
  return write_saved_scene(recorded_part(document, document.skeleton->joints()));
}

/// glTF allows `extras` of any type, but only an object has room for a record.
bool takes_record(const Field& root) { return !root["extras"] || root["extras"].json().is_object(); }

/// The node that an export put above a figure's roots, which is no joint; or -1.
int common_root_in(const SceneRecord& record, int figure, const Field& root) {
  const int node = record.node_ranges[figure].first;
  const Field entry = root["nodes"].at(node);
  const bool is_before_joints = (*record.document.skeleton)[record.document.figures[figure].first_joint].node == 1;
  if (!is_before_joints || entry["name"].string() != kCommonRootName || entry.keys().size() != 2) return -1;
  for (const Field& animation : root["animations"].items()) {
    for (const Field& channel : animation["channels"].items()) {
      if (channel["target"]["node"].optional_index_in("nodes") == node) return -1;
    }
  }
  const Figure& own = record.document.figures[figure];
  const auto joints = std::span(record.document.skeleton->joints()).subspan(own.first_joint, own.joint_count);
  return std::ranges::count(joints, 0, &Joint::node) == 0 && entry["children"].size() > 1 ? node : -1;
}

/// Whether each joint is a node that has its name, parent and pose, and no other node needs to be a joint.
bool fits_nodes(const SceneRecord& record, const Field& root) {
  NodeTree tree = read_node_tree(root);
  read_joints(root, tree);
  const Skeleton& skeleton = *record.document.skeleton;
  std::vector<int> owners(tree.joints.size(), -1);
  std::vector<int> joint_nodes;
  int nodes_in_figures = 0;
  const int figures = count(record.document.figures);
  for (int f = 0; f < figures; ++f) {
    const NodeRange range = record.node_ranges[f];
    const Figure& figure = record.document.figures[f];
    nodes_in_figures += range.end - range.first;
    if (nodes_in_figures > count(owners)) return false;
    const int common_root = common_root_in(record, f, root);
    if (common_root >= 0) tree.joints[common_root] = -1;
    for (int j = figure.first_joint; j < figure.first_joint + figure.joint_count; ++j) {
      if (skeleton[j].node < 0 || skeleton[j].node >= range.end - range.first) return false;
      const int node = range.first + skeleton[j].node;
      const Field entry = root["nodes"].at(node);
      const int parent = skeleton.parent(j) < 0 ? common_root : range.first + skeleton[skeleton.parent(j)].node;
      if (std::exchange(owners[node], j) >= 0 || tree.parents[node] != parent ||
          entry["name"].string() != skeleton[j].name ||
          !to_matrix(transform_of_node(entry)).isApprox(to_matrix(record.document.shown_pose[j]), 1e-4F))
        return false;
      tree.joints[node] = -1;
      joint_nodes.push_back(node);
    }
  }
  return std::ranges::max(std::span(tree.joints).first(nodes_in_figures)) < 0 &&
         fits_prop_nodes(record.document, std::span(record.node_ranges).subspan(figures), nodes_in_figures, root,
                         tree.parents, joint_nodes);
}

/// Every figure's file has every clip, with its own share of the tracks.
void join_clip(Clip& clip, const Clip& share, int figure) {
  if (share.tracks.empty() && share.least_duration == 0) return;
  const bool is_first_share = clip.tracks.empty() && clip.least_duration == 0;
  // An export takes what Limber does not play from one figure's file.
  if (is_first_share || share.least_duration > 0) clip.source_figure = figure;
  clip.is_edited = !is_first_share;
  clip.least_duration = std::max(clip.least_duration, share.least_duration);
  for (const Track& track : share.tracks) clip.tracks.push_back(track);
  clip.sort_tracks();
}

/// A weight for each morph of the opened document: the record's, or else its model's.
std::vector<float> recorded_weights(Document recorded, const Document& opened) {
  recorded.figures = opened.figures;
  match_morphs_to_models(recorded);
  return recorded.morph_weights;
}

}  // namespace

Document with_recorded_face(Document document, bool stays_vrm) {
  const Model* const model = document.figures[0].model.get();
  std::vector<bool> are_kept(document.morph_weights.size());
  if (stays_vrm && model != nullptr && !model->face.expressions.empty() && !are_kept.empty()) {
    // Keys of expressions become keys of their targets, to which an expression that stayed set would add.
    const auto has_morph_keys = [](const Shared<Clip>& clip) {
      return std::ranges::any_of(clip->tracks, [](const Track& track) { return track.id.is_of_morph(); });
    };
    if (std::ranges::any_of(document.clips, has_morph_keys)) {
      document.morph_weights = shown_weights(document, 0);
      std::fill_n(document.morph_weights.begin(), model->face.expressions.size(), 0.0F);
    }
    are_kept = morphs_in_use(document, {});
  }
  keep_morphs(document, are_kept);
  return document;
}

bool differs_from_source(const Document& document, const Field& root) {
  const Figure& figure = document.figures[0];
  // The nodes have been written, so a rest pose that differs from the model's shows only in its own file.
  const ParsedJson source = parse_json(split_glb(figure.model->source_glb).json);
  NodeTree tree = read_node_tree(Field(source.root));
  Document opened(Skeleton(read_joints(Field(source.root), tree)), figure.model);
  opened.clips = document.clips;
  opened.camera = document.camera;
  opened.upright = upright_of_vrm(root);
  set_up_figure(opened, {});
  return saved_part(opened) != saved_part(document);
}

bool needs_record(const Document& document, const Field& root) {
  const Model* const model = document.figures[0].model.get();
  return document.figures.size() > 1 || !document.props->empty() || model == nullptr || model->source_glb.empty() ||
         was_exported_by_limber(root) || !is_unposed(document) || differs_from_source(document, root);
}

void write_record(const Document& document, std::span<const int> nodes, std::span<const NodeRange> node_ranges,
                  Json& file) {
  const Field root(file);
  if (!was_exported_by_limber(root)) {
    const Field other = root["asset"]["generator"];
    const std::string_view name = other && other.json().is_string() ? other.string() : "";
    file["asset"]["generator"] = text({"Limber", name.empty() ? "" : ", from ", name});
  }
  if (!takes_record(root)) return;
  std::vector<Joint> joints = document.skeleton->joints();
  const int figures = count(document.figures);
  for (int f = 0; f < figures; ++f) {
    const Figure& figure = document.figures[f];
    for (int j = figure.first_joint; j < figure.first_joint + figure.joint_count; ++j)
      joints[j].node = nodes[j] - node_ranges[f].first;
  }
  Json record = saved_scene_without_buffers(recorded_part(document, std::move(joints)));
  for (int r = 0; r < count(node_ranges); ++r) {
    if (r >= figures) add_to(record, "propNodes", Json::object());
    Json& entry = editable(r < figures ? Field(record)["figures"].at(r) : Field(record)["propNodes"].at(r - figures));
    entry["firstNode"] = node_ranges[r].first;
    entry["endNode"] = node_ranges[r].end;
  }
  file["extras"]["limber"] = std::move(record);
}

std::optional<SceneRecord> read_record(GltfFile& file) {
  const Field root = file.root();
  if (!takes_record(root) || !root["extras"]["limber"]) return std::nullopt;
  try {
    const Field stored = root["extras"]["limber"];
    stored["version"].integer(1, kSavedSceneVersion);
    const Document saved = read_saved_scene({stored.json()}, {});
    SceneRecord record{recorded_part(saved, saved.skeleton->joints())};
    for (const char* list : {"figures", "propNodes"}) {
      for (const Field& entry : stored[list].items()) {
        const int first = entry["firstNode"].index_in("nodes");
        record.node_ranges.push_back({first, entry["endNode"].integer(first, root["nodes"].size())});
      }
    }
    if (fits_nodes(record, root)) return record;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the model itself may be sound
  }
  file.warn(
      {"The rest pose and humanoid map that Limber stored in this file no longer fit it, so they are worked out "
       "again."});
  return std::nullopt;
}

Document read_recorded_scene(Document document, std::span<const std::unique_ptr<GltfFile>> files) {
  const Document recorded = document;
  keep_morphs(document, std::vector<bool>(document.morphs->size()));
  for (int f = 0; f < count(document.figures); ++f) {
    Figure& figure = document.figures[f];
    NodeTree tree = read_node_tree(files[f]->root());
    std::vector<Joint> joints;
    for (int j = 0; j < figure.joint_count; ++j) {
      Joint& joint = joints.emplace_back((*document.skeleton)[figure.first_joint + j]);
      joint.parent = std::max(joint.parent - figure.first_joint, -1);
      tree.joints[joint.node] = j;
    }
    // A skeleton that was made in code has a map but no limits, which any humanoid from a file gets.
    const bool is_unlimited = std::ranges::all_of(joints, [](const Joint& joint) { return joint.limits == Limits(); });
    Document own = read_figure(*files[f], tree, Skeleton(std::move(joints)));
    figure.model = own.figures[0].model;
    for (const std::string& warning : own.warnings) document.warnings.push_back(warning);
    for (Shared<Clip>& clip : own.clips) shift_owners(clip.edit(), figure.first_joint, count(document.morph_weights));
    append_morphs(document, own, f);
    if (f == 0) document.clips = own.clips;
    for (int c = 0; f > 0 && c < count(own.clips); ++c) join_clip(document.clips[c].edit(), *own.clips[c], f);
    if (is_unlimited) limit_bones(document, f);
  }
  read_prop_nodes(document, files.subspan(document.figures.size()));
  if (!recorded.morphs->empty()) document.morph_weights = recorded_weights(recorded, document);
  return document;
}

bool was_exported_by_limber(const Field& root) {
  const Field generator = root["asset"]["generator"];
  return generator && generator.json().is_string() && generator.string().starts_with("Limber");
}

}  // namespace limber
