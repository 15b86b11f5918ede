#include "io/gltf/accessor.h"

#include "base/capacity.h"
#include "base/error.h"
#include "io/gltf/vertices.h"

namespace limber {
namespace {

cgltf_type element_type_in(const Field& type) {
  // In the order of cgltf_type, after its invalid one.
  constexpr std::array<std::string_view, 7> kNames = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
  const auto found = std::ranges::find(kNames, type.string());
  return found == kNames.end() ? cgltf_type_invalid : static_cast<cgltf_type>(1 + (found - kNames.begin()));
}

cgltf_component_type component_type_in(const Field& type) {
  switch (static_cast<Component>(std::min<std::uint64_t>(type.amount(), UINT16_MAX))) {
    case Component::Int8: return cgltf_component_type_r_8;
    case Component::Uint8: return cgltf_component_type_r_8u;
    case Component::Int16: return cgltf_component_type_r_16;
    case Component::Uint16: return cgltf_component_type_r_16u;
    case Component::Uint32: return cgltf_component_type_r_32u;
    case Component::Float: return cgltf_component_type_r_32f;
  }
  return cgltf_component_type_invalid;
}

/// Of one element, in bytes.
size_t packed_size(const cgltf_accessor& layout, const Field& owner) {
  const size_t size = cgltf_calc_size(layout.type, layout.component_type);
  if (size == 0) owner.reject({"has a type or a componentType that is not one of glTF's"});
  return size;
}

/// Where the elements begin. cgltf's own check of this can overflow in 32 bits.
const std::uint8_t* located(const cgltf_accessor& layout, ByteSpan view, const Field& owner) {
  const std::uint64_t offset = owner["byteOffset"].amount();
  const size_t packed = packed_size(layout, owner);
  const std::uint64_t end =
      offset + (layout.count == 0 ? 0 : (std::uint64_t{layout.stride} * (layout.count - 1)) + packed);
  if (end > view.size())
    owner.reject(
        {"claims ", layout.count, " elements, which need ", end, " bytes, but its buffer view has ", view.size()});
  return view.data() + offset;
}

void unpack(cgltf_accessor layout, const std::uint8_t* first, float* out) {
  if (layout.count == 0) return;
  cgltf_buffer_view view{.data = const_cast<std::uint8_t*>(first)};
  layout.buffer_view = first == nullptr ? nullptr : &view;
  const size_t size = cgltf_accessor_unpack_floats(&layout, out, SIZE_MAX);
  if (layout.normalized == 0 || layout.component_type == cgltf_component_type_r_32f) return;
  // glTF asks for this, and cgltf does not do it.
  for (float& number : std::span(out, size)) number = std::max(number, -1.0F);
}

}  // namespace

Accessor::Accessor(GltfFile& file, int index)
    : file_(&file),
      field_(file.root()["accessors"].at(index)),
      layout_{.component_type = component_type_in(field_["componentType"]),
              .normalized = field_["normalized"].flag_or(false),
              .type = element_type_in(field_["type"]),
              .count = static_cast<size_t>(field_["count"].amount())} {
  layout_.stride = packed_size(layout_, field_);
  if (const Bytes* const decoded = file.draco_output(index)) {
    if (decoded->empty()) fail(ErrorCode::InvalidFile, {"a Draco mesh lacks data that its primitive lists"});
    first_ = decoded->data();
    layout_.count = decoded->size() / layout_.stride;
  } else if (const int view = field_["bufferView"].optional_index_in("bufferViews"); view >= 0) {
    const auto stride = static_cast<size_t>(file.root()["bufferViews"].at(view)["byteStride"].amount());
    layout_.stride = std::max(layout_.stride, stride);
    first_ = located(layout_, file.view(view), field_);
  }
}

const Accessor& Accessor::expect(size_t size, size_t width) const {
  if (size != this->size() || width != this->width())
    field_.reject(
        {"must have ", size, " elements of ", width, " numbers, but has ", this->size(), " of ", this->width()});
  file_->count_as_read(std::uint64_t{size} * width);
  return *this;
}

void Accessor::unpack_all(float* out) const {
  unpack(layout_, first_, out);
  const auto [places, numbers] = unpack_sparse();
  for (size_t i = 0; i < places.size(); ++i) std::copy_n(&numbers[i * width()], width(), out + (places[i] * width()));
}

/// cgltf 1.14 steps through sparse values by the dense ones' stride, and does not check where it writes them.
Accessor::Replacements Accessor::unpack_sparse() const {
  const Field sparse = field_["sparse"];
  if (!sparse) return {};
  const auto unpacked = [&](cgltf_accessor part, const Field& source) {
    part.count = static_cast<size_t>(sparse["count"].amount());
    part.stride = cgltf_calc_size(part.type, part.component_type);
    const std::uint8_t* const first = located(part, file_->view(source["bufferView"].index_in("bufferViews")), source);
    file_->count_as_read(std::uint64_t{part.count} * cgltf_num_components(part.type));
    std::vector<float> numbers(part.count * cgltf_num_components(part.type));
    unpack(part, first, numbers.data());
    return numbers;
  };
  const Field indices = sparse["indices"];
  const std::vector<float> places =
      unpacked({.component_type = component_type_in(indices["componentType"]), .type = cgltf_type_scalar}, indices);
  for (const float place : places) {
    if (!(place >= 0 && place < static_cast<double>(size())))
      indices.reject({"has ", place, ", but the accessor has ", size(), " elements"});
  }
  return {as_indices(places), unpacked(layout_, sparse["values"])};
}

void Accessor::check_usable(std::span<const float> numbers) const {
  if (!are_usable(numbers)) field_.reject({"holds a number that is not finite, or not within ", capacity::kMagnitude});
}

void Accessor::read(float* out) const {
  unpack_all(out);
  check_usable({out, size() * width()});
}

std::vector<float> Accessor::floats() const {
  std::vector<float> numbers(size() * width());
  read(numbers.data());
  return numbers;
}

std::vector<float> Accessor::raw_floats() const {
  std::vector<float> numbers(size() * width());
  unpack_all(numbers.data());
  return numbers;
}

VertexOffsets Accessor::offsets() const {
  if (first_ != nullptr) {
    std::vector<Vec3> all(size());
    if (!all.empty()) read(all[0].data());
    return compact_offsets(std::move(all));
  }
  auto [places, numbers] = unpack_sparse();
  check_usable(numbers);
  VertexOffsets listed{std::move(places), std::vector<Vec3>(numbers.size() / 3)};
  if (!numbers.empty()) std::ranges::copy(numbers, listed.offsets[0].data());
  return listed;
}

std::vector<std::uint32_t> Accessor::integers() const {
  static_assert(capacity::kVertices <= 1U << 24U, "a float must hold any index exactly");
  Accessor plain = *this;
  plain.layout_.normalized = 0;
  return as_indices(plain.raw_floats());
}

}  // namespace limber
