#include "io/gltf/glb.h"

#include <cstring>

#include "base/capacity.h"
#include "base/error.h"

namespace limber {
namespace {

constexpr std::uint32_t kGlbMagic = 0x46546C67;
constexpr std::uint32_t kJsonChunk = 0x4E4F534A;
constexpr std::uint32_t kBinaryChunk = 0x004E4942;

std::uint32_t word_at(ByteSpan file, size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, &file[offset], 4);
  return word;
}

size_t whole_words(size_t bytes) { return (bytes + 3) / 4 * 4; }

}  // namespace

bool is_glb(ByteSpan file) { return file.size() >= 4 && word_at(file, 0) == kGlbMagic; }

GlbChunks split_glb(ByteSpan file) {
  const auto need = [&](std::uint64_t bytes) {
    if (bytes <= file.size()) return;
    fail(ErrorCode::InvalidFile, {"the GLB file is cut short: it claims ", bytes, " bytes, but has ", file.size()});
  };
  need(20);
  if (word_at(file, 4) != 2) {
    fail(ErrorCode::Unsupported,
         {"this GLB file is of version ", word_at(file, 4), ". Export it again as glTF 2.0, and open that"});
  }
  const size_t length = word_at(file, 8);
  need(length);
  if (word_at(file, 16) != kJsonChunk) fail(ErrorCode::InvalidFile, {"the GLB file does not begin with its JSON"});
  GlbChunks chunks;
  for (size_t start = 20; start <= length;) {
    const size_t size = word_at(file, start - 8);
    need(std::uint64_t{start} + size);
    if (start == 20) chunks.json = as_text(file.subspan(start, size));
    if (word_at(file, start - 4) == kBinaryChunk && chunks.binary.empty()) chunks.binary = file.subspan(start, size);
    start += size + 8;
  }
  return chunks;
}

size_t GlbBuilder::borrow(ByteSpan bytes) {
  if (size_ + bytes.size() > 2 * capacity::kFileBytes)
    fail(ErrorCode::TooLarge, {"the model's data comes to more than ", capacity::kFileBytes >> 19U, " MB"});
  parts_.push_back(bytes);
  return std::exchange(size_, size_ + whole_words(bytes.size()));
}

int GlbBuilder::add_view(ByteSpan bytes) {
  append_bytes(copies_.emplace_back(), bytes);
  Json view;
  view["buffer"] = 0;
  view["byteOffset"] = borrow(copies_.back());
  view["byteLength"] = bytes.size();
  return add_to(*json_, "bufferViews", std::move(view));
}

int GlbBuilder::add_accessor(ByteSpan bytes, size_t elements, Component component, const char* type) {
  Json accessor;
  accessor["bufferView"] = add_view(bytes);
  accessor["componentType"] = static_cast<int>(component);
  accessor["count"] = elements;
  accessor["type"] = type;
  return add_to(*json_, "accessors", std::move(accessor));
}

void GlbBuilder::take_buffers(Json& file, std::span<const std::optional<ByteSpan>> data) {
  const Field root(file);
  std::vector<size_t> places(data.size());  // an offset into buffer 0, or a stand-in's index
  for (int b = 0; b < count(data); ++b) {
    if (data[b]) {
      places[b] = borrow(*data[b]);
      continue;
    }
    stand_ins_.push_back(root["buffers"].at(b).json());
    stand_ins_.back().erase("uri");
    places[b] = stand_ins_.size();
  }
  for (const Field& view : root["bufferViews"].items()) {
    for (const Field& range : {view, meshopt_of(view)}) {
      if (!range) continue;
      const int buffer = range["buffer"].index_in("buffers");
      editable(range)["buffer"] = data[buffer] ? 0 : places[buffer];
      if (data[buffer]) editable(range)["byteOffset"] = range["byteOffset"].amount() + places[buffer];
    }
  }
}

Bytes GlbBuilder::write() {
  json_->erase("buffers");
  if (size_ > 0) {
    Json buffer;
    buffer["byteLength"] = size_;
    add_to(*json_, "buffers", std::move(buffer));
    for (const Json& stand_in : stand_ins_) add_to(*json_, "buffers", stand_in);
  }
  std::string source = json_text(*json_);
  source.resize(whole_words(source.size()), ' ');

  const size_t length = 20 + source.size() + (size_ > 0 ? 8 + size_ : 0);
  Bytes file;
  file.reserve(length);
  const auto add_words = [&](size_t first, size_t second) {
    append_bytes(file, bytes_of(std::array{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(second)}));
  };
  add_words(kGlbMagic, 2);
  append_bytes(file, bytes_of(std::array{static_cast<std::uint32_t>(length)}));
  add_words(source.size(), kJsonChunk);
  append_bytes(file, bytes_of(source));
  if (size_ > 0) add_words(size_, kBinaryChunk);
  for (const ByteSpan part : parts_) {
    append_bytes(file, part);
    file.resize(whole_words(file.size()));
  }
  return file;
}

ByteSpan bytes_in(ByteSpan binary, const Field& range) {
  const std::uint64_t offset = range["byteOffset"].amount();
  const std::uint64_t length = range["byteLength"].amount();
  if (range["buffer"].amount() != 0 || offset + length > binary.size()) range.reject({"has no data in the file"});
  return binary.subspan(static_cast<size_t>(offset), static_cast<size_t>(length));
}

Field meshopt_of(const Field& owner) {
  const Field older = owner.extension("EXT_meshopt_compression");
  return older ? older : owner.extension("KHR_meshopt_compression");
}

void list_extension(Json& file, const char* list, std::string_view name) {
  for (const Field& listed : Field(file)[list].items()) {
    if (listed.string() == name) return;
  }
  add_to(file, list, std::string(name));
}

void add_credit(Json& file, std::string_view credit) {
  const std::string_view credits = Field(file)["asset"]["copyright"].string();
  if (credits.find(credit) == std::string_view::npos)
    file["asset"]["copyright"] = text({credits, credits.empty() ? "" : "; ", credit});
}

}  // namespace limber
