#include "io/fbx/output.h"

#include "base/error.h"

namespace limber::fbx {

void Output::warn(std::initializer_list<TextPart> warning) {
  constexpr size_t kMostWarnings = 20;
  std::string words = text(warning);
  if (warnings_.size() < kMostWarnings && std::ranges::find(warnings_, words) == warnings_.end())
    warnings_.push_back(std::move(words));
}

void Output::count_numbers(std::uint64_t numbers) {
  numbers_ += numbers;
  if (numbers_ > capacity::kFileBytes / sizeof(float)) {
    fail(ErrorCode::TooLarge, {"the FBX file's meshes and takes come to more than ", capacity::kFileBytes >> 20U,
                               " MB. Export it with lighter meshes, or fewer takes"});
  }
}

int Output::add_view(ByteSpan bytes, int target) {
  const int view = glb_.add_view(bytes);
  if (target != 0) json_["bufferViews"][view]["target"] = target;
  return view;
}

int Output::add_accessor(Json accessor, size_t elements, size_t width, Component component) {
  constexpr std::uint64_t kNumbersInItsJson = 256;
  count_numbers(kNumbersInItsJson);
  constexpr std::array kVectors = {"SCALAR", "VEC2", "VEC3", "VEC4"};
  accessor["type"] = width == 16 ? "MAT4" : kVectors[width - 1];
  accessor["count"] = elements;
  accessor["componentType"] = static_cast<int>(component);
  return add_to(json_, "accessors", std::move(accessor));
}

int Output::add_numbers(ByteSpan bytes, size_t width, Component component, int target) {
  Json accessor;
  accessor["bufferView"] = add_view(bytes, target);
  const size_t component_bytes = component == Component::Uint16 ? 2 : 4;
  return add_accessor(std::move(accessor), bytes.size() / (width * component_bytes), width, component);
}

int Output::add_floats(std::span<const float> numbers, size_t width, int target) {
  return add_numbers(bytes_of(numbers), width, Component::Float, target);
}

void Output::set_bounds(int accessor, std::span<const float> numbers, size_t width) {
  for (size_t k = 0; k < width; ++k) {
    float least = numbers[k];
    float most = numbers[k];
    for (size_t at = k; at < numbers.size(); at += width) {
      least = std::min(least, numbers[at]);
      most = std::max(most, numbers[at]);
    }
    add_to(glb_.accessor(accessor), "min", least);
    add_to(glb_.accessor(accessor), "max", most);
  }
}

ConvertedFbx Output::finish() { return {glb_.write(), std::move(warnings_)}; }

float usable(double number) {
  if (std::abs(number) <= capacity::kMagnitude) return static_cast<float>(number);
  fail(ErrorCode::InvalidFile,
       {"the FBX file holds a number that is not finite, or not within ", capacity::kMagnitude});
}

void append(std::vector<float>& out, std::span<const double> numbers) {
  for (const double number : numbers) out.push_back(usable(number));
}

Json list_of(std::span<const double> numbers) {
  Json list;
  for (const double number : numbers) list.push_back(usable(number));
  return list;
}

}  // namespace limber::fbx
