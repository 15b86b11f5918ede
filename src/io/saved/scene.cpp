#include "io/saved/scene.h"

#include "base/error.h"
#include "figures/figures.h"
#include "io/gltf/read.h"
#include "io/saved/clips.h"
#include "io/saved/model_files.h"
#include "io/saved/props.h"
#include "io/saved/sections.h"
#include "math/checks.h"
#include "scene/morphs.h"
#include "scene/pins.h"
#include "scene/props.h"
#include "scene/stored.h"

namespace limber {
namespace {

constexpr std::string_view kBufferStart = R"({"uri":"data:application/octet-stream;base64,)";

void describe_transform(const Archive& entry, Transform& transform) {
  entry.value("translation", transform.translation);
  entry.value("rotation", transform.rotation);
  entry.value("scale", transform.scale);
}

void describe_range(const Archive& entry, Range3& range) {
  entry.value("min", range.min);
  entry.value("max", range.max);
}

void describe_joint(const Archive& entry, Joint& joint) {
  entry.value("name", joint.name);
  entry.value("parent", joint.parent);
  describe_transform(entry, joint.rest);
  entry.value("tip", joint.tip);
  entry.value("stiffness", joint.stiffness);
  entry.value("stance", joint.stance);
  entry.value("posable", joint.posable);
  entry.value("node", joint.node);
  entry.value("humanoid", joint.humanoid);
  if (entry.has("translationLimits", joint.translation_limits))
    describe_range(entry.object("translationLimits"), *joint.translation_limits);
  if (!entry.has("limits", joint.limits != Limits())) return;
  const Archive limits = entry.object("limits");
  limits.choice("kind", joint.limits.kind, {"none", "axes", "cone"});
  describe_range(limits, joint.limits.range_degrees);
  limits.value("swing", joint.limits.swing_degrees);
  limits.value("frame", joint.limits.frame);
  limits.value("origin", joint.limits.origin);
}

/// Each is left out where it is the same as the one before: rest, then the FK pose, then the shown pose.
void describe_poses(const Archive& scene, Document& document) {
  for (int j = 0; j < document.skeleton->size(); ++j) {
    const Archive entry =
        scene.is_reading() ? scene.item("joints", j) : Archive::writing(editable(scene.field()["joints"].at(j)));
    const auto describe = [&](const char* key, Transform& local, const Transform& before) {
      if (scene.is_reading()) local = before;
      if (entry.has(key, local != before)) describe_transform(entry.object(key), local);
      local = checked_transform(local);
    };
    describe("pose", document.fk_pose[j], (*document.skeleton)[j].rest);
    describe("shown", document.shown_pose[j], document.fk_pose[j]);
  }
}

void describe_handle(const Archive& entry, Handle& handle) {
  std::string solver = handle.solver != nullptr ? handle.solver->name : "";
  entry.value("solver", solver);
  handle.solver = &find_solver(solver);
  entry.value("id", handle.id);
  entry.value("root", handle.root);
  entry.value("end", handle.end);
  entry.choice("goal", handle.goal, {"position", "orientation", "both"});
  entry.value("enabled", handle.enabled);
  entry.value("target", handle.target);
  entry.value("orientation", handle.orientation);
  entry.value("pole", handle.pole);
  handle.curve.resize(entry.size_of_list("curve", 3 * count(handle.curve)) / 3);
  if (!handle.curve.empty()) entry.value("curve", std::span(handle.curve[0].data(), 3 * handle.curve.size()));
  entry.value("iterations", handle.iterations);
  entry.value("tolerance", handle.tolerance);
  entry.value("softness", handle.softness);
  entry.value("twist", handle.twist_degrees);
  entry.value("weight", handle.weight);
  entry.value("ikWeight", handle.ik_weight);
  if (handle.solver->aims) entry.value("axis", handle.aim_axis_local);
}

/// All but its joints, models and clips.
void describe_document(const Archive& scene, Document& document) {
  describe_poses(scene, document);
  scene.choice("dimensions", document.dimensions, {"2D", "3D"});
  scene.value("upright", document.upright);
  scene.value("fps", document.fps);
  scene.value("frame", document.frame);
  scene.value("activeClip", document.active_clip);
  scene.value("nextHandleId", document.next_handle_id);
  scene.value("floorHeight", document.floor_height);
  if (scene.has("light", document.light != Light())) {
    scene.object("light").value("azimuth", document.light.azimuth_degrees);
    scene.object("light").value("elevation", document.light.elevation_degrees);
  }
  if (scene.has("reference", document.reference != Reference()))
    scene.object("reference").value("opacity", document.reference.opacity);
  if (scene.has("playRange", document.play_range)) {
    const Archive range = scene.object("playRange");
    range.value("start", document.play_range->start_seconds);
    range.value("end", document.play_range->end_seconds);
  }
  if (scene.has("camera", document.camera)) {
    const Archive camera = scene.object("camera");
    camera.value("position", document.camera->position);
    camera.value("target", document.camera->target);
    camera.value("focalLength", document.camera->focal_length);
  }
  const auto describe_list = [&](const char* key, auto& items, auto describe) {
    const int size = scene.size_of_list(key, count(items));
    for (int i = 0; i < size; ++i) {
      if (i == count(items)) items.push_back({});
      describe(scene.item(key, i), items[i]);
    }
  };
  describe_list("handles", document.handles, describe_handle);
  describe_list("pins", document.pins, [](const Archive& entry, int& pin) { entry.value("joint", pin); });
  describe_list("warnings", document.warnings,
                [](const Archive& entry, std::string& words) { entry.value("text", words); });
  describe_list("figures", document.figures, [](const Archive& entry, Figure& figure) {
    entry.value("firstJoint", figure.first_joint);
    entry.value("jointCount", figure.joint_count);
    entry.value("builtIn", figure.built_in);
    entry.value("modelUrl", figure.model_url);
  });
}

Bytes saved_buffer(const Field& index, const ParsedJson& scene) {
  const Field uri = index.root()["buffers"].at(index.index_in("buffers"))["uri"];
  std::optional<Bytes> bytes = data_in(uri, scene);
  if (!bytes) uri.reject({"must be a data URI"});
  return std::move(*bytes);
}

std::shared_ptr<const Model> model_for(const Figure& figure, const Skeleton& skeleton, GltfFile* file) {
  if (figure.shape && (file != nullptr || figure.built_in.empty())) refuse_shape(name_of(figure, skeleton));
  if (file != nullptr) {
    NodeTree tree = read_node_tree(file->root());
    for (int j = 0; j < figure.joint_count; ++j) {
      const int node = skeleton[figure.first_joint + j].node;
      check_between(node, 0, count(tree.joints) - 1, "a joint's node");
      tree.joints[node] = j;
    }
    return read_model(*file, tree);
  }
  if (figure.built_in.empty()) return nullptr;
  if (std::ranges::find(built_in_figures(), figure.built_in, &BuiltIn::name) == built_in_figures().end())
    fail(ErrorCode::NewerVersion, {"the figure ", in_quotes(figure.built_in), " needs a newer version of Limber"});
  const Figure made =
      (figure.shape ? make_figure(figure.built_in, *figure.shape) : make_figure(figure.built_in)).figures[0];
  if (made.shape != figure.shape) refuse({"the figure ", in_quotes(figure.built_in), " lacks its shape"});
  check_between(figure.joint_count, made.joint_count, capacity::kJoints, "a built-in figure's jointCount");
  return made.model;
}

/// Release 0.1 did not play morphs, and left their keys in the models' files.
void add_morph_tracks(Document& document, std::span<const std::unique_ptr<GltfFile>> models) {
  if (document.morphs->empty()) return;
  // Copies of one clip would otherwise let a small file ask for any number of tracks.
  size_t tracks = 0;
  size_t keys = 0;
  for (Shared<Clip>& clip : document.clips) {
    const int figure = clip->source_figure;
    if (figure < 0) continue;
    tracks -= clip->tracks.size();
    keys -= clip->key_count();
    read_morph_tracks(*models[figure], document.figures[figure].model->face, morphs_of(document, figure).first,
                      clip.edit());
    tracks += clip->tracks.size();
    keys += clip->key_count();
    if (tracks > capacity::kMorphParts || keys > capacity::kMorphKeys) {
      document.warnings.emplace_back("The scene has too many morph keys, so those of its later clips are not played.");
      break;
    }
  }
  if (document.active_clip >= 0)
    sample_morphs(*document.clips[document.active_clip], document.frame / document.fps, document.morph_weights);
}

/// A scene with no sections is of version 1, which every release opens.
int version_of(const Json& json) { return Field(json)["sections"] ? 2 : 1; }

}  // namespace

bool is_saved_scene(const Field& root) {
  return root["format"] && root["format"].json().is_string() && root["format"].string() == "limber-scene";
}

std::vector<std::unique_ptr<GltfFile>> open_saved_models(const ParsedJson& scene) {
  const Field root(scene.root);
  if (root["version"].number() > kSavedSceneVersion) {
    fail(ErrorCode::NewerVersion,
         {"this scene was saved by a newer Limber, as version ", root["version"].number(),
          "; this one opens up to version ", kSavedSceneVersion, ". Update Limber to open it"});
  }
  if (root["version"].integer(1, kSavedSceneVersion) >= 2) check_saved_sections(root["sections"]);
  std::vector<std::unique_ptr<GltfFile>> models;
  for (const Field& figure : root["figures"].items())
    models.push_back(figure["model"] ? GltfFile::from_glb(saved_buffer(figure["model"], scene)) : nullptr);
  const Field of_props = root["propModels"];
  check_prop_count(of_props.size());
  for (int p = 0; p < of_props.size(); ++p) {
    const bool is_new = first_with_same_buffer(of_props, p) == p;
    models.push_back(is_new ? GltfFile::from_glb(saved_buffer(of_props.at(p)["buffer"], scene)) : nullptr);
  }
  return models;
}

Document read_saved_scene(const ParsedJson& scene, std::span<const std::unique_ptr<GltfFile>> files) {
  const Field root(scene.root);
  const auto models = files.first(std::min(count(files), root["figures"].size()));
  const Archive archive = Archive::reading(root);
  if (root["joints"].size() > static_cast<int>(capacity::kJoints))
    fail(ErrorCode::TooLarge, {"the file has more than the ", capacity::kJoints, " joints that a scene may have"});
  std::vector<Joint> joints;
  joints.reserve(root["joints"].size());
  for (const Field& entry : root["joints"].items()) describe_joint(Archive::reading(entry), joints.emplace_back());
  Document document{Skeleton(std::move(joints), root["limitsEnabled"].flag_or(true))};
  document.figures.clear();
  describe_document(archive, document);
  check_references(document);
  if (const Field buffer = root["reference"]["buffer"]) {
    Image image{saved_buffer(buffer, scene)};
    image.mime_type = image_type_of(image.bytes);
    document.reference.image = std::make_shared<Image>(std::move(image));
  }

  if (root["version"].number() >= 2) read_saved_sections(root["sections"], document);
  for (const Field& entry : root["clips"].items()) {
    Clip clip = read_saved_clip(Archive::reading(entry), saved_buffer(entry["buffer"], scene), document);
    check_between(clip.source_figure, -1, count(models) - 1, "a clip's sourceFigure");
    if (clip.source_figure >= 0) {
      const GltfFile* const source = models[clip.source_figure].get();
      check_between(clip.source_animation, 0, source == nullptr ? -1 : source->root()["animations"].size() - 1,
                    "a clip's sourceAnimation");
    }
    document.clips.emplace_back(std::move(clip));
  }
  accept_stored(document);
  for (int f = 0; f < count(models); ++f)
    document.figures[f].model = model_for(document.figures[f], *document.skeleton, models[f].get());
  if (!files.empty()) read_prop_models(root["propModels"], files.subspan(models.size()), document);
  const bool predates_morphs = document.morphs->empty();
  match_morphs_to_models(document);
  if (predates_morphs) add_morph_tracks(document, models);
  return document;
}

std::vector<ByteSpan> write_saved_head(Json& json, Document& document) {
  write_model_files(document);
  const Archive archive = Archive::writing(json);
  for (int j = 0; j < document.skeleton->size(); ++j) {
    Joint joint = (*document.skeleton)[j];
    describe_joint(archive.item("joints", j), joint);
  }
  describe_document(archive, document);
  place_new_pins(document);
  write_saved_sections(archive, document);
  if (!document.skeleton->obeys_limits()) json["limitsEnabled"] = false;

  std::vector<ByteSpan> buffers;
  if (document.reference.image) {
    json["reference"]["buffer"] = buffers.size();
    buffers.emplace_back(document.reference.image->bytes);
  }
  for (int f = 0; f < count(document.figures); ++f) {
    const Model* const model = document.figures[f].model.get();
    if (model == nullptr || model->source_glb.empty()) continue;
    editable(archive.field()["figures"].at(f))["model"] = buffers.size();
    buffers.emplace_back(model->source_glb);
  }
  write_prop_models(archive, document, buffers);
  return buffers;
}

std::string saved_head_text(const Json& json) {
  return text({R"({"format":"limber-scene","version":)", version_of(json), ",", json_text(json).substr(1)});
}

Json saved_scene_without_buffers(Document document) {
  Json json;
  write_saved_head(json, document);
  json["format"] = "limber-scene";
  json["version"] = version_of(json);
  return json;
}

std::uint64_t saved_size_of(ByteSpan buffer) { return kBufferStart.size() + ((buffer.size() + 2) / 3 * 4) + 3; }

void check_saved_size(std::uint64_t file_bytes) {
  if (file_bytes <= capacity::kFileBytes) return;
  fail(ErrorCode::TooLarge, {"the scene would be too large to open again: over ", capacity::kFileBytes >> 20U, " MB"});
}

Bytes write_saved_scene(Document document) {
  Json json;
  std::vector<ByteSpan> buffers = write_saved_head(json, document);
  std::vector<Bytes> keys(document.clips.size());
  for (int c = 0; c < count(keys); ++c) {
    const Archive entry = Archive::writing(json).item("clips", c);
    int buffer = count(buffers);
    entry.value("buffer", buffer);
    keys[c] = write_saved_clip(entry, *document.clips[c]);
    buffers.emplace_back(keys[c]);
  }

  // By hand, so that the buffers are never copied into JSON strings.
  std::string head = saved_head_text(json);
  head.pop_back();
  head += R"(,"buffers":[)";
  std::uint64_t size = head.size() + 3;
  for (const ByteSpan buffer : buffers) size += saved_size_of(buffer);
  check_saved_size(size);
  Bytes file;
  file.reserve(static_cast<size_t>(size));
  append_bytes(file, bytes_of(head));
  for (const ByteSpan& buffer : buffers) {
    append_bytes(file, bytes_of(kBufferStart));
    append_base64(file, buffer);
    append_bytes(file, bytes_of(std::string_view(&buffer == &buffers.back() ? "\"}" : "\"},")));
  }
  append_bytes(file, bytes_of(std::string_view("]}\n")));
  return file;
}

}  // namespace limber
