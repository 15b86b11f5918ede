#include "io/gltf/importer.h"

#include "base/error.h"
#include "io/gltf/bind_pose.h"
#include "io/gltf/read.h"
#include "io/gltf/record.h"

namespace limber {
namespace {

/// What a file that was converted from another format said of itself.
void read_source_settings(const Field& root, Document& document) {
  const Field extras = root["asset"]["extras"];
  if (!extras || !extras.json().is_object()) return;
  document.fps = extras["limberSource"]["fps"].number_or(document.fps);
  extras["limberSource"]["upright"].read(document.upright);
}

class GltfImporter : public Importer {
 public:
  explicit GltfImporter(std::unique_ptr<GltfFile> file) : file_(std::move(file)) {}

  std::vector<std::string> side_files() const override { return file_->side_files(); }
  void supply(int side_file, Bytes&& bytes) override { file_->supply(side_file, std::move(bytes)); }

  std::vector<DracoMesh*> unpack() override {
    std::vector<DracoMesh*> meshes = file_->pack();
    if (!is_prop_) record_ = read_record(*file_);
    if (!record_) return meshes;
    if (record_->node_ranges.size() == 1) {
      figure_files_.push_back(std::move(file_));
      return meshes;
    }
    meshes.clear();
    for (Bytes& part : split_by_nodes(*file_, record_->node_ranges, count(record_->document.figures))) {
      for (DracoMesh* mesh : figure_files_.emplace_back(GltfFile::from_glb(std::move(part)))->pack())
        meshes.push_back(mesh);
    }
    return meshes;
  }

  Document read(const ImportOptions& /*options*/) override {
    if (record_) return read_recorded_scene(std::move(record_->document), figure_files_);
    NodeTree tree = read_node_tree(file_->root());
    Skeleton skeleton(read_joints(file_->root(), tree));
    const Pose bound = bind_pose(*file_, tree, skeleton);
    Document document = read_figure(*file_, tree, std::move(skeleton));
    read_source_settings(file_->root(), document);
    rest_as_bound_if_posed(document, bound, was_exported_by_limber(file_->root()));
    return document;
  }

  bool expect_prop() override { return is_prop_ = true; }

  Prop read_prop() override {
    const Field root = file_->root();
    Prop prop{.model = read_static_model(*file_)};
    if (prop.model->meshes.empty()) fail(ErrorCode::Unsupported, {"this model has no meshes, so it cannot be a prop"});
    for (const Field& node : root["nodes"].items()) {
      if (prop.name.empty() && node["mesh"]) prop.name = node["name"].string();
    }
    if (prop.name.empty()) prop.name = "model";
    const Field extras = root["asset"]["extras"];
    if (extras && extras.json().is_object()) extras["limberSource"]["upright"].read(prop.placed_world.rotation);
    return prop;
  }

  bool restores_a_scene() const override { return record_.has_value(); }

 private:
  std::unique_ptr<GltfFile> file_;
  std::optional<SceneRecord> record_;
  /// One for each of the record's ranges of nodes.
  std::vector<std::unique_ptr<GltfFile>> figure_files_;
  bool is_prop_ = false;
};

}  // namespace

std::unique_ptr<Importer> open_glb(Bytes& file) {
  if (!is_glb(file)) return nullptr;
  return std::make_unique<GltfImporter>(GltfFile::from_glb(std::move(file)));
}

std::unique_ptr<Importer> open_gltf(Bytes& source, ParsedJson& parsed) {
  if (!Field(parsed.root)["asset"]) return nullptr;
  return std::make_unique<GltfImporter>(std::make_unique<GltfFile>(std::move(source), std::move(parsed)));
}

Document read_glb(Bytes file) {
  const std::unique_ptr<GltfFile> opened = GltfFile::from_glb(std::move(file));
  opened->pack();
  NodeTree tree = read_node_tree(opened->root());
  Skeleton skeleton(read_joints(opened->root(), tree));
  return read_figure(*opened, tree, std::move(skeleton));
}

}  // namespace limber
