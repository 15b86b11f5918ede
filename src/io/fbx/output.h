#pragma once

#include "io/fbx/fbx.h"
#include "io/fbx/parse.h"
#include "io/gltf/glb.h"

namespace limber::fbx {

/// The GLB that a conversion makes. FBX lets one mesh or curve be used any number of times, so this counts the work,
/// and throws TooLarge once it is more than a file that Limber opens could hold.
class Output {
 public:
  Json& json() { return json_; }
  void warn(std::initializer_list<TextPart> warning);
  /// To be called before the numbers are worked out.
  void count_numbers(std::uint64_t numbers);

  /// `target` is that of a buffer view with vertices or indices.
  int add_view(ByteSpan bytes, int target = 0);
  /// These return the accessor's index. `width` is the count of numbers in an element.
  int add_accessor(Json accessor, size_t elements, size_t width, Component component);
  int add_numbers(ByteSpan bytes, size_t width, Component component, int target = 0);
  int add_floats(std::span<const float> numbers, size_t width, int target = 0);
  /// glTF requires these of positions and of times.
  void set_bounds(int accessor, std::span<const float> numbers, size_t width);

  ConvertedFbx finish();

 private:
  Json json_;
  GlbBuilder glb_{json_};
  std::vector<std::string> warnings_;
  std::uint64_t numbers_ = 0;
};

/// Throws InvalidFile unless it is finite, and within capacity::kMagnitude.
float usable(double number);
void append(std::vector<float>& out, std::span<const double> numbers);
Json list_of(std::span<const double> numbers);

}  // namespace limber::fbx
