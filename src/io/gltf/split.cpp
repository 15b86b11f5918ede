#include "io/gltf/split.h"

#include "base/error.h"
#include "io/gltf/merge.h"
#include "io/gltf/references.h"
#include "io/gltf/tree.h"
#include "io/loader.h"

namespace limber {
namespace {

Json animation_of_nodes(const Field& animation, NodeRange range) {
  Json part = Json::object();
  for (const char* key : {"name", "extras"}) {
    if (animation[key]) part[key] = animation[key].json();
  }
  for (const Field& channel : animation["channels"].items()) {
    if (!range.contains(channel["target"]["node"].optional_index_in("nodes"))) continue;
    Json copy = channel.json();
    copy["sampler"] = add_to(part, "samplers", sampler_of_channel(animation, channel).json());
    add_to(part, "channels", std::move(copy));
  }
  return part;
}

/// Copies into the part the items of one of the file's lists that it points to, and points it to the copies.
void copy_used_items(const Field& root, const char* list, NodeRange range, Json& part) {
  if (list == std::string_view("nodes")) {
    return renumber_references(part, list, [&](const Field& index) {
      const int node = index.integer(0, INT32_MAX);
      if (!range.contains(node)) fail(ErrorCode::InvalidFile, {"node ", node, " belongs to two of the file's figures"});
      return node - range.first;
    });
  }
  std::map<int, int> places;
  Json copies;
  renumber_references(part, list, [&](const Field& index) {
    const auto [place, is_new] = places.try_emplace(index.integer(0, INT32_MAX));
    if (is_new) place->second = add_to(copies, list, root[list].at(place->first).json());
    return place->second;
  });
  if (!places.empty()) part[list] = std::move(copies[list]);
}

Bytes glb_of_nodes(const Field& root, ByteSpan binary, NodeRange range, std::span<const int> roots) {
  Json part = Json::object();
  for (const char* key : {"asset", "buffers", "extensions", "extensionsUsed", "extensionsRequired"}) {
    if (root[key]) part[key] = root[key].json();
  }
  for (int node = range.first; node < range.end; ++node) add_to(part, "nodes", root["nodes"].at(node).json());
  add_to(part, "scenes", Json::object());
  for (const int node : roots) {
    if (range.contains(node)) show_node(part, node - range.first);
  }
  for (const Field& animation : root["animations"].items())
    add_to(part, "animations", animation_of_nodes(animation, range));
  // Skins point to nodes too, so nodes are renumbered last.
  for (const char* list : std::span(kIndexedLists).subspan(1)) copy_used_items(root, list, range, part);
  copy_used_items(root, "nodes", range, part);

  GlbBuilder glb(part);
  std::vector<std::optional<ByteSpan>> data(root["buffers"].size());
  if (!data.empty()) data[0] = ByteSpan();
  glb.take_buffers(part, data);
  for (const Field& view : Field(part)["bufferViews"].items()) {
    for (const Field& stored : {view, meshopt_of(view)}) {
      if (!stored || stored["buffer"].amount() != 0) continue;
      editable(stored)["byteOffset"] = glb.borrow(bytes_in(binary, stored));
    }
  }
  return glb.write();
}

/// The children from `first_cut` on that are outside their parent's range become roots.
void cut_children(const Field& root, NodeRange range, int first_cut, std::vector<int>& roots) {
  for (int node = range.first; node < range.end; ++node) {
    const Field parent = root["nodes"].at(node);
    std::vector<int> children;
    for (const Field& child : parent["children"].items()) children.push_back(child.index_in("nodes"));
    editable(parent).erase("children");
    for (const int child : children) {
      if (child >= first_cut && !range.contains(child)) {
        roots.push_back(child);
      } else {
        add_to(editable(parent), "children", child);
      }
    }
  }
}

}  // namespace

std::vector<Bytes> split_by_nodes(GltfFile& file, std::span<const NodeRange> ranges, int figures) {
  const Bytes whole = file.take_glb();
  const GlbChunks chunks = split_glb(whole);
  // The file's own JSON has been changed to describe what Draco's decoder makes.
  ParsedJson parsed = parse_json(chunks.json);
  const Field root(parsed.root);
  std::vector<int> roots = shown_roots(root);
  for (int r = 0; figures < count(ranges) && r <= figures; ++r)
    cut_children(root, ranges[r], ranges[figures].first, roots);
  std::uint64_t channels = 0;
  for (const Field& animation : root["animations"].items()) channels += animation["channels"].size();
  // Looking at a channel takes as long as reading some tens of numbers.
  file.count_as_read(ranges.size() * (roots.size() + (20 * channels)));
  std::vector<Bytes> parts;
  double bytes = 0;
  for (const NodeRange range : ranges) {
    bytes += static_cast<double>(parts.emplace_back(glb_of_nodes(root, chunks.binary, range, roots)).size());
    check_file_size(bytes);
  }
  return parts;
}

}  // namespace limber
