#pragma once

#include "io/bvh/bvh.h"  // Programs written against release 0.1 have it from here.
#include "io/importer.h"

namespace limber {

/// Throws TooLarge past capacity::kFileBytes. For a host to call before it copies a file in.
void check_file_size(double bytes);

/// Opens a file of any format in io/formats.h, told apart by content. It works in steps, each taken once and in
/// this order, so that the host can fetch what a file needs between them.
class Loader {
 public:
  explicit Loader(Bytes file);

  /// For a file that is to be a prop, which needs no joints. Throws Unsupported unless it is a model.
  void expect_prop();

  /// The URIs of a model's buffers and images, as it spells them.
  std::vector<std::string> side_files() const;
  void supply(int side_file, Bytes bytes);

  /// For the host to decode. Throws MissingResource if a buffer was not supplied.
  std::span<DracoMesh* const> draco_meshes();

  Document finish(const ImportOptions& options);
  Document finish(PositionChannels reading = PositionChannels::Auto) { return finish({.position_channels = reading}); }
  /// In place of finish(), after expect_prop(): the meshes as they rest. With no name, it has one from the file.
  Prop finish_prop(std::string name);

 private:
  std::unique_ptr<Importer> importer_;
  std::vector<DracoMesh*> draco_meshes_;
  bool is_unpacked_ = false;
};

}  // namespace limber
