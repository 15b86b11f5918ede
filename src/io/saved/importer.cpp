#include "io/saved/importer.h"

#include "io/saved/scene.h"

namespace limber {
namespace {

class SavedSceneImporter : public Importer {
 public:
  SavedSceneImporter(Bytes source, ParsedJson parsed)
      : source_(std::move(source)), parsed_(std::move(parsed)), models_(open_saved_models(parsed_)) {}

  std::vector<DracoMesh*> unpack() override {
    std::vector<DracoMesh*> meshes;
    for (const std::unique_ptr<GltfFile>& model : models_) {
      if (model) std::ranges::copy(model->pack(), std::back_inserter(meshes));
    }
    return meshes;
  }

  Document read(const ImportOptions& /*options*/) override { return read_saved_scene(parsed_, models_); }
  bool restores_a_scene() const override { return true; }

 private:
  /// `parsed_` points into it.
  Bytes source_;
  ParsedJson parsed_;
  /// As open_saved_models() gives them.
  std::vector<std::unique_ptr<GltfFile>> models_;
};

}  // namespace

std::unique_ptr<Importer> open_saved_scene(Bytes& source, ParsedJson& parsed) {
  if (!is_saved_scene(Field(parsed.root))) return nullptr;
  return std::make_unique<SavedSceneImporter>(std::move(source), std::move(parsed));
}

}  // namespace limber
