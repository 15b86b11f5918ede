#pragma once

#include "scene/document.h"

namespace limber {

/// The file of a model that was made in code, as binding makes them.
struct ModelFile {
  std::shared_ptr<const Model> model;
  /// It has nothing but its `source_glb`.
  std::shared_ptr<const Model> written;
  /// For each of its figure's joints.
  std::vector<int> nodes;
};

/// Readies a copy of a document for saving: each figure that is not built in, and whose model has no file, gets a model
/// that is only that file, and its joints get their nodes. Returns the files, which need not be written again if they
/// are given back as `known`.
std::vector<ModelFile> write_model_files(Document& document, std::span<const ModelFile> known = {});

}  // namespace limber
