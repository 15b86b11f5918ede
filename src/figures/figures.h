#pragma once

#include "scene/document.h"

namespace limber {

/// A figure that is made in code. Links depend on its skeleton, which must therefore never change.
struct BuiltIn {
  /// As `limber.figure()` spells it. Permanent.
  const char* name;
  const char* label;
  /// Null for a figure that has a shape.
  Document (*make)();
  /// The one that it starts with.
  std::optional<BodyShape> shape = std::nullopt;
};

std::span<const BuiltIn> built_in_figures();

/// Throws, listing the names, if there is no such figure.
Document make_figure(std::string_view name);

// These throw unless the figure is a woman, a man or a child.
Document make_figure(std::string_view name, const BodyShape& shape);
const BodyShape& usual_shape(std::string_view name);
/// Metres.
float usual_height(std::string_view name, float age);

/// For a figure of this name that has no shape.
[[noreturn]] void refuse_shape(std::string_view name);

/// The mannequin's joints as release 0.1 had them, with the first table of limits.
std::vector<Joint> first_mannequin_joints(std::vector<Joint> joints);

}  // namespace limber
