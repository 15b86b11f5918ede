#include "io/gltf/write.h"

#include "base/error.h"
#include "io/gltf/keys.h"
#include "io/gltf/merge.h"
#include "io/gltf/record.h"
#include "io/gltf/tree.h"
#include "io/gltf/vrm.h"
#include "io/gltf/write_figure.h"
#include "scene/stored.h"

namespace limber {
namespace {

bool is_from_file(const Figure& figure) { return figure.model && !figure.model->source_glb.empty(); }

class GlbWriter {
 public:
  explicit GlbWriter(const Document& document)
      : document_(document),
        skeleton_(*document.skeleton),
        nodes_(skeleton_.size()),
        node_ranges_(document.figures.size()),
        source_animations_(document.figures.size()) {}

  /// Writes all but the record.
  void add_scene() {
    const bool drops_vrm = !can_stay_vrm(document_);
    for (int f = 0; f < count(document_.figures); ++f) {
      const Figure& figure = document_.figures[f];
      if (!is_from_file(figure)) continue;
      const int first_node = merge_glb(glb_, figure.model->source_glb, drops_vrm, source_animations_[f]);
      for (int j = figure.first_joint; j < figure.first_joint + figure.joint_count; ++j)
        nodes_[j] = first_node + skeleton_[j].node;
      node_ranges_[f] = {first_node, node_count()};
      if (drops_vrm) add_skin_for_bones(glb_, skeleton_, figure, nodes_);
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
    for (const Shared<Clip>& clip : document_.clips) add_animation(*clip);
  }

  void add_record() {
    if (needs_record(document_, Field(json_))) write_record(document_, nodes_, node_ranges_, json_);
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

  int add_floats(ByteSpan bytes, size_t width, const char* type) {
    return glb_.add_accessor(bytes, bytes.size() / (4 * width), Component::Float, type);
  }

  Json sampler_of(const Curve& curve) {
    GltfKeys keys = gltf_keys_of(curve);
    if (keys.times != last_times_) {
      last_input_ = add_floats(bytes_of(keys.times), 1, "SCALAR");
      add_to(glb_.accessor(last_input_), "min", keys.times.front());
      add_to(glb_.accessor(last_input_), "max", keys.times.back());
      last_times_ = std::move(keys.times);
    }
    Json sampler;
    sampler["input"] = last_input_;
    sampler["output"] = add_floats(bytes_of(keys.values), curve.width, curve.is_rotation ? "VEC4" : "VEC3");
    if (keys.mode != Interpolation::Linear)
      sampler["interpolation"] = keys.mode == Interpolation::Step ? "STEP" : "CUBICSPLINE";
    return sampler;
  }

  /// Of an edited clip's source, what Limber does not play is kept: morph weights, extras and the like.
  void rewrite_joint_channels(Json& animation, const Clip& clip) {
    const Json original = animation;
    const Field source(original);
    animation.erase("channels");
    animation.erase("samplers");
    const auto add_channel = [&](Json channel, Json sampler) {
      channel["sampler"] = add_to(animation, "samplers", std::move(sampler));
      add_to(animation, "channels", std::move(channel));
    };
    for (const Field& channel : source["channels"].items()) {
      if (!driven_channel(channel)) add_channel(channel.json(), sampler_of_channel(source, channel).json());
    }
    for (const auto& [id, curve] : clip.tracks) {
      if (!id.is_of_joint()) continue;
      pose_node(id.owner, true);
      Json channel;
      channel["target"]["node"] = nodes_[id.owner];
      channel["target"]["path"] = kChannelPaths[static_cast<int>(id.channel)];
      add_channel(std::move(channel), sampler_of(*curve));
    }
  }

  void add_animation(const Clip& clip) {
    const bool has_source = clip.source_figure >= 0;
    Json animation =
        has_source ? Field(source_animations_[clip.source_figure]).at(clip.source_animation).json() : Json::object();
    if (clip.is_edited || !has_source) rewrite_joint_channels(animation, clip);
    if (Field(animation)["name"].string() != clip.name) animation["name"] = clip.name;
    if (Field(animation)["channels"]) add_to(json_, "animations", std::move(animation));
  }

  const Document& document_;
  const Skeleton& skeleton_;
  Json json_;
  GlbBuilder glb_{json_};
  /// For each joint.
  std::vector<int> nodes_;
  /// These two are for each figure.
  std::vector<NodeRange> node_ranges_;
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
