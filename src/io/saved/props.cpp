#include "io/saved/props.h"

#include "base/error.h"
#include "figures/built_in_props.h"
#include "io/gltf/read.h"
#include "scene/props.h"

namespace limber {
namespace {

void describe_frame(const Archive& entry, Transform& frame) {
  entry.value("translation", frame.translation);
  entry.value("rotation", frame.rotation);
}

void describe_prop(const Archive& entry, Prop& prop) {
  entry.require("id");
  entry.value("id", prop.id);
  entry.value("name", prop.name);
  entry.value("builtIn", prop.is_built_in);
  describe_frame(entry, prop.placed_world);
  entry.value("scale", prop.placed_world.scale);
  prop.grips.resize(entry.size_of_list("grips", count(prop.grips)));
  for (int g = 0; g < count(prop.grips); ++g) {
    const Archive grip = entry.item("grips", g);
    grip.require("joint");
    grip.value("joint", prop.grips[g].joint);
    describe_frame(grip, prop.grips[g].prop_local);
  }
  if (!entry.is_reading() || !prop.is_built_in) return;
  if (std::ranges::find(built_in_props(), prop.name) == built_in_props().end())
    fail(ErrorCode::NewerVersion, {"the prop ", in_quotes(prop.name), " needs a newer version of Limber"});
  prop.model = make_prop(prop.name).model;
}

}  // namespace

void describe_props(const Archive& section, Document& document) {
  section.value("nextId", document.next_prop_id);
  std::vector<Prop>& props = document.props.edit();
  const int size = section.size_of_list("props", count(props));
  check_prop_count(size);
  props.resize(size);
  for (int p = 0; p < size; ++p) describe_prop(section.item("props", p), props[p]);
  std::vector<Clasp>& clasps = document.clasps.edit();
  clasps.resize(section.size_of_list("clasps", count(clasps)));
  for (int c = 0; c < count(clasps); ++c) {
    const Archive entry = section.item("clasps", c);
    entry.value("first", clasps[c].joints[0]);
    entry.value("second", clasps[c].joints[1]);
    describe_frame(entry, clasps[c].second_local);
  }
  if (section.is_reading()) check_props(document);
}

void write_prop_models(const Archive& scene, const Document& document, std::vector<ByteSpan>& buffers) {
  int listed = 0;
  for (const Prop& prop : *document.props) {
    if (prop.is_built_in || !prop.model) continue;
    const Bytes& file = prop.model->source_glb;
    int buffer = 0;
    while (buffer < count(buffers) && buffers[buffer].data() != file.data()) ++buffer;
    if (buffer == count(buffers)) buffers.emplace_back(file);
    scene.item("propModels", listed++).value("buffer", buffer);
  }
}

void read_prop_models(const Field& listed, std::span<const std::unique_ptr<GltfFile>> files, Document& document) {
  const auto needed = std::ranges::count(*document.props, false, &Prop::is_built_in);
  if (needed == 0) return;
  if (needed != count(files)) listed.reject({"must have one entry for each of the ", needed, " props from files"});
  std::vector<std::shared_ptr<const Model>> models;
  for (Prop& prop : document.props.edit()) {
    if (prop.is_built_in) continue;
    const int entry = count(models);
    prop.model = files[entry] ? read_static_model(*files[entry]) : models[first_with_same_buffer(listed, entry)];
    models.push_back(prop.model);
  }
}

int first_with_same_buffer(const Field& listed, int entry) {
  int first = 0;
  while (listed.at(first)["buffer"].number() != listed.at(entry)["buffer"].number()) ++first;
  return first;
}

}  // namespace limber
