#include "io/gltf/write.h"

#include "base/error.h"
#include "base/function_ref.h"
#include "io/gltf/keys.h"
#include "io/gltf/merge.h"
#include "io/gltf/morph_keys.h"
#include "io/gltf/prop_nodes.h"
#include "io/gltf/read_morphs.h"
#include "io/gltf/record.h"
#include "io/gltf/tree.h"
#include "io/gltf/vrm.h"
#include "io/gltf/write_figure.h"
#include "scene/morphs.h"
#include "scene/stored.h"

namespace limber {
namespace {

bool is_from_file(const Figure& figure) { return figure.model && !figure.model->source_glb.empty(); }

class GlbWriter {
 public:
  explicit GlbWriter(const Document& document)
      : document_(document),
        skeleton_(*document.skeleton),
        drops_vrm_(!can_stay_vrm(document)),
        nodes_(skeleton_.size()),
        node_ranges_(document.figures.size()),
        source_animations_(document.figures.size()) {}

  /// Writes all but the record.
  void add_scene() {
    for (int f = 0; f < count(document_.figures); ++f) {
      const Figure& figure = document_.figures[f];
      if (!is_from_file(figure)) continue;
      const int first_node = merge_glb(glb_, figure.model->source_glb, drops_vrm_, source_animations_[f]);
      for (int j = figure.first_joint; j < figure.first_joint + figure.joint_count; ++j)
        nodes_[j] = first_node + skeleton_[j].node;
      node_ranges_[f] = {first_node, node_count()};
      weigh_nodes(f);
      if (drops_vrm_) add_skin_for_bones(glb_, skeleton_, figure, nodes_);
    }
    if (json_.is_null()) {
      json_["asset"]["version"] = "2.0";
      json_["asset"]["generator"] = "Limber";
    }
    for (int f = 0; f < count(document_.figures); ++f) {
      const Figure& figure = document_.figures[f];
      if (is_from_file(figure)) continue;
      const int first_node = node_count();
      std::ranges::copy(add_figure(glb_, skeleton_, figure), nodes_.begin() + figure.first_joint);
      node_ranges_[f] = {first_node, node_count()};
    }
    for (int j = 0; j < skeleton_.size(); ++j) pose_node(j, false);
    for (const NodeRange range : add_props(glb_, document_, nodes_)) node_ranges_.push_back(range);
    for (const Shared<Clip>& clip : document_.clips) add_animation(*clip);
  }

  void add_record() {
    const Document recorded = with_recorded_face(document_, !drops_vrm_);
    if (needs_record(recorded, Field(json_))) write_record(recorded, nodes_, node_ranges_, json_);
  }

  Bytes finish() { return glb_.write(); }

 private:
  int node_count() const { return json_.is_null() ? 0 : Field(json_)["nodes"].size(); }
  Field node_of(int joint) const { return Field(json_)["nodes"].at(nodes_[joint]); }

  /// Touches only what differs. A node that is animated may not have a matrix.
  void pose_node(int joint, bool is_animated) {
    const Field field = node_of(joint);
    Json& node = editable(field);
    if (field["name"].string() != skeleton_[joint].name) node["name"] = skeleton_[joint].name;
    const Transform& shown = document_.shown_pose[joint];
    Transform stored = transform_of_node(field);
    if (stored == shown && !is_animated) return;
    if (node.erase("matrix") > 0) stored = transform_of_node(field);
    for (const Channel channel : {Channel::Rotation, Channel::Translation, Channel::Scale}) {
      if (std::ranges::equal(values_of(shown, channel), values_of(stored, channel))) continue;
      Transform written = shown;
      for (float& part : values_of(written, Channel::Rotation)) part = std::clamp(part, -1.0F, 1.0F);
      node[kChannelPaths[static_cast<int>(channel)]] = json_of(values_of(written, channel));
    }
  }

  /// Calls `visit(node, first, end)` for each of a figure's nodes that has morph targets, with their range in its face.
  void for_each_morphed_node(int figure, FunctionRef<void(int, int, int)> visit) const {
    const Face& face = document_.figures[figure].model->face;
    for (int first = count(face.expressions); first < count(face.morphs);) {
      const int node = face.morphs[first].node;
      const int end = morphs_of_node(face, node).second;
      visit(node_ranges_[figure].first + node, std::exchange(first, end), end);
    }
  }

  /// Touches only the nodes whose weights differ.
  [[gnu::noinline]] void weigh_nodes(int figure) {
    const std::vector<float> shown = shown_weights(document_, figure);
    if (shown.empty()) return;
    for_each_morphed_node(figure, [&](int index, int first, int end) {
      const Field node = Field(json_)["nodes"].at(index);
      bool differs = false;
      for (int m = first; m < end; ++m) differs |= shown[m] != default_weight(node, m - first);
      if (differs) editable(node)["weights"] = json_of(std::span(shown).subspan(first, end - first));
    });
  }

  int add_floats(ByteSpan bytes, size_t width, const char* type) {
    return glb_.add_accessor(bytes, bytes.size() / (4 * width), Component::Float, type);
  }

  Json sampler_of(GltfKeys keys, size_t width, const char* type) {
    if (keys.times != last_times_) {
      last_input_ = add_floats(bytes_of(keys.times), 1, "SCALAR");
      add_to(glb_.accessor(last_input_), "min", keys.times.front());
      add_to(glb_.accessor(last_input_), "max", keys.times.back());
      last_times_ = std::move(keys.times);
    }
    Json sampler;
    sampler["input"] = last_input_;
    sampler["output"] = add_floats(bytes_of(keys.values), width, type);
    if (keys.mode != Interpolation::Linear)
      sampler["interpolation"] = keys.mode == Interpolation::Step ? "STEP" : "CUBICSPLINE";
    return sampler;
  }

  static void add_channel(Json& animation, Json channel, Json sampler) {
    channel["sampler"] = add_to(animation, "samplers", std::move(sampler));
    add_to(animation, "channels", std::move(channel));
  }

  static Json channel_for(int node, const char* path) {
    Json channel;
    channel["target"]["node"] = node;
    channel["target"]["path"] = path;
    return channel;
  }

  [[gnu::noinline]] void add_weight_channels(Json& animation, const Clip& clip, int figure) {
    const MorphKeys morphs = morph_keys_of(document_, clip, figure);
    const GltfKeys& all = morphs.keys;
    if (all.times.empty()) return;
    for_each_morphed_node(figure, [&](int node, int first, int end) {
      bool is_driven = false;
      for (int m = first; m < end; ++m) is_driven |= morphs.are_driven[m];
      if (!is_driven) return;
      GltfKeys keys{all.mode, all.times};
      for (auto row = all.values.begin(); row != all.values.end(); row += count(morphs.are_driven))
        keys.values.insert(keys.values.end(), row + first, row + end);
      add_channel(animation, channel_for(node, "weights"), sampler_of(std::move(keys), 1, "SCALAR"));
    });
  }

  /// For a channel of the clip's source.
  bool is_played(const Field& channel, const Clip& clip) const {
    if (driven_channel(channel)) return true;
    if (channel["target"]["path"].string() != "weights") return false;
    const int node = channel["target"]["node"].number_or(-1) < 0 ? -1 : channel["target"]["node"].integer(0, INT32_MAX);
    const auto [first, end] = morphs_of_node(document_.figures[clip.source_figure].model->face,
                                             node - node_ranges_[clip.source_figure].first);
    return first < end;
  }

  /// Of an edited clip's source, what Limber does not play is kept: extras, other kinds of channel and the like.
  [[gnu::noinline]] void keep_unplayed_channels(Json& animation, const Clip& clip) {
    const Json original = animation;
    const Field source(original);
    animation.erase("channels");
    animation.erase("samplers");
    for (const Field& channel : source["channels"].items()) {
      if (!is_played(channel, clip)) add_channel(animation, channel.json(), sampler_of_channel(source, channel).json());
    }
  }

  void add_channels(Json& animation, const Clip& clip) {
    for (const auto& [id, curve] : clip.tracks) {
      int node = id.is_of_joint() ? nodes_[id.owner] : -1;
      if (id.is_of_prop())
        node = node_for_prop_track(document_, std::span(node_ranges_).subspan(document_.figures.size()), id);
      if (node < 0) continue;
      if (id.is_of_joint()) pose_node(id.owner, true);
      add_channel(animation, channel_for(node, kChannelPaths[static_cast<int>(id.channel)]),
                  sampler_of(gltf_keys_of(*curve), curve->width, curve->is_rotation ? "VEC4" : "VEC3"));
    }
    for (int f = 0; f < count(document_.figures); ++f) {
      const Model* const model = document_.figures[f].model.get();
      if (model != nullptr && !model->face.morphs.empty()) add_weight_channels(animation, clip, f);
    }
  }

  void add_animation(const Clip& clip) {
    const bool has_source = clip.source_figure >= 0;
    Json animation =
        has_source ? Field(source_animations_[clip.source_figure]).at(clip.source_animation).json() : Json::object();
    if (has_source && clip.is_edited) keep_unplayed_channels(animation, clip);
    if (!has_source || clip.is_edited) add_channels(animation, clip);
    if (Field(animation)["name"].string() != clip.name) animation["name"] = clip.name;
    if (Field(animation)["channels"]) add_to(json_, "animations", std::move(animation));
  }

  const Document& document_;
  const Skeleton& skeleton_;
  /// Also for any scene that is posed, VRM or not.
  bool drops_vrm_;
  Json json_;
  GlbBuilder glb_{json_};
  /// For each joint.
  std::vector<int> nodes_;
  /// As in a SceneRecord.
  std::vector<NodeRange> node_ranges_;
  /// For each figure.
  std::vector<Json> source_animations_;
  /// Neighbouring curves mostly have the same times, and then share an accessor.
  std::vector<float> last_times_;
  int last_input_ = 0;
};

}  // namespace

Bytes write_glb(const Document& document) {
  try {
    GlbWriter writer(document);
    writer.add_scene();
    writer.add_record();
    return writer.finish();
  } catch (const Json::exception& error) {
    fail(ErrorCode::InvalidFile, {"the model's file is not valid glTF, and cannot be patched: ", error.what()});
  }
}

Bytes write_glb(Skeleton skeleton, Model model, std::vector<Shared<Clip>> clips) {
  model.source_glb.clear();
  Document document(std::move(skeleton), std::make_shared<Model>(std::move(model)));
  for (Shared<Clip>& clip : clips) clip.edit().source_figure = -1;
  document.clips = std::move(clips);
  check_document(document);
  GlbWriter writer(document);
  writer.add_scene();
  return writer.finish();
}

}  // namespace limber
