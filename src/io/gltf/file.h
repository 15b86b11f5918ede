#pragma once

#include <map>

#include "io/draco.h"
#include "io/gltf/glb.h"

namespace limber {

/// A glTF file on its way in: first given its side files, then packed into one GLB, then read. Its JSON is
/// parsed once, and each field is checked as it is read.
class GltfFile {
 public:
  /// `parsed` is the file's JSON, and may point into it.
  GltfFile(Bytes file, ParsedJson parsed);
  static std::unique_ptr<GltfFile> from_glb(Bytes file);

  Field root() const { return Field(parsed_.root); }

  /// The URIs of its buffers and images, each once, sorted.
  const std::vector<std::string>& side_files() const { return side_files_; }
  void supply(int side_file, Bytes bytes);

  /// Returns what the host's decoders are to fill. Throws MissingResource if a buffer was not supplied.
  /// What follows needs this to have been called.
  std::vector<DracoMesh*> pack();
  /// Checked to lie within the file, and decompressed.
  ByteSpan view(int index);
  /// What Draco's decoder made for an accessor; null if it is not Draco's.
  const Bytes* draco_output(int accessor) const;
  /// A small file can ask for the same data again and again. Throws TooLarge past capacity::kNumbersRead.
  void count_as_read(std::uint64_t numbers);
  Bytes take_glb() { return std::move(file_); }

  void warn(std::initializer_list<TextPart> warning);
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  /// What a buffer's or an image's `uri` leads to; nothing if that was not supplied.
  std::optional<ByteSpan> data_of(const Field& uri, std::vector<Bytes>& decoded);
  std::vector<std::optional<ByteSpan>> buffer_data(std::vector<Bytes>& decoded);
  /// Returns the size of a compressed view. Throws if that is past belief, or takes the file past its limit.
  size_t count_as_decompressed(const Field& meshopt);
  void find_newer_meshopt_views();
  void find_draco_meshes();
  void add_draco_mesh(const Field& primitive, const Field& draco);

  Bytes file_;
  ParsedJson parsed_;
  ByteSpan binary_;
  std::vector<std::string> side_files_;
  std::vector<std::optional<Bytes>> supplied_;
  std::vector<DracoMesh> draco_meshes_;
  /// For the last of the accessors, which add_draco_mesh() made.
  std::vector<const Bytes*> draco_outputs_;
  std::uint64_t numbers_read_ = 0;
  std::vector<Bytes> decompressed_views_;
  /// By the view's index.
  std::map<int, DracoMesh> newer_meshopt_views_;
  std::uint64_t decompressed_bytes_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace limber
