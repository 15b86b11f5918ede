#pragma once

#include "io/json.h"

// glTF's binary container.
namespace limber {

struct GlbChunks {
  std::string_view json;
  ByteSpan binary;
};

bool is_glb(ByteSpan file);
GlbChunks split_glb(ByteSpan file);

/// A glTF file being put together, with its data in buffer 0. It borrows what is added until it is written.
class GlbBuilder {
 public:
  explicit GlbBuilder(Json& json) : json_(&json) {}

  Json& json() { return *json_; }
  /// Returns where the bytes begin in buffer 0.
  size_t borrow(ByteSpan bytes);
  /// Keeps a copy, and returns the index of a new buffer view.
  int add_view(ByteSpan bytes);
  /// `type` is "VEC3" or the like. Returns the accessor's index.
  int add_accessor(ByteSpan bytes, size_t elements, Component component, const char* type);
  Json& accessor(int index) { return (*json_)["accessors"][index]; }

  /// Appends a file's buffers: the first of `data` goes with its first buffer, and so on. Those with none are
  /// meshopt's stand-ins, and stay buffers of their own. Rewrites the file's buffer views to suit.
  void take_buffers(Json& file, std::span<const std::optional<ByteSpan>> data);

  Bytes write();

 private:
  Json* json_;
  std::vector<ByteSpan> parts_;
  std::vector<Bytes> copies_;
  Json stand_ins_ = Json::array();
  size_t size_ = 0;
};

/// What a buffer view, or its compressed form, takes of a GLB's binary chunk. Throws unless it lies within that.
ByteSpan bytes_in(ByteSpan binary, const Field& range);

/// A buffer's or a buffer view's meshopt extension, under either of its names.
Field meshopt_of(const Field& owner);

/// Adds a name to `extensionsUsed` or `extensionsRequired`, once.
void list_extension(Json& file, const char* list, std::string_view name);

/// Adds to the file's copyright notice, once. A credit may be a condition of a licence.
void add_credit(Json& file, std::string_view credit);

}  // namespace limber
