#include "io/saved/model_files.h"

#include "io/gltf/write_figure.h"

namespace limber {
namespace {

/// Its nodes need no names or transforms, as a saved scene has its own skeleton, and an export writes them.
ModelFile write_model_file(const Skeleton& skeleton, const Figure& figure) {
  Json json;
  json["asset"]["version"] = "2.0";
  json["asset"]["generator"] = "Limber";
  GlbBuilder glb(json);
  std::vector<int> nodes = add_figure(glb, skeleton, figure);
  auto written = std::make_shared<Model>();
  written->source_glb = glb.write();
  return {figure.model, std::move(written), std::move(nodes)};
}

}  // namespace

std::vector<ModelFile> write_model_files(Document& document, std::span<const ModelFile> known) {
  std::vector<ModelFile> files;
  std::vector<Joint> joints;
  for (Figure& figure : document.figures) {
    if (!figure.model || !figure.built_in.empty() || !figure.model->source_glb.empty()) continue;
    const auto old = std::ranges::find(known, figure.model, &ModelFile::model);
    files.push_back(old == known.end() ? write_model_file(*document.skeleton, figure) : *old);
    figure.model = files.back().written;
    if (joints.empty()) joints = document.skeleton->joints();
    for (int j = 0; j < figure.joint_count; ++j) joints[figure.first_joint + j].node = files.back().nodes[j];
  }
  if (!files.empty()) document.skeleton = document.skeleton->with_joints(std::move(joints));
  return files;
}

}  // namespace limber
