#include "figures/human.h"
#include "io/link/parts.h"
#include "scene/stored.h"

namespace limber::link {
namespace {

/// Exactly, and in few bits if it is 0.5 or another whole number of hundredths.
void code_shape_number(Coder& coder, float& value) {
  const float hundredths = std::round(value * 100);
  if (!coder.flag(value != 0.5F)) {
    value = 0.5F;
  } else if (coder.flag(hundredths / 100 == value)) {
    value = static_cast<float>(coder.natural(static_cast<int>(hundredths))) / 100;
  } else {
    coder.real(value);
  }
}

}  // namespace

std::vector<BodyShape> shapes_of(std::span<const Figure> figures) {
  std::vector<BodyShape> shapes;
  for (const Figure& figure : figures) {
    if (figure.shape) shapes.push_back(*figure.shape);
  }
  return shapes;
}

void code_shapes(Coder& coder, std::vector<BodyShape>& shapes) {
  const int size = coder.size(count(shapes), count(kShapeFields));
  check_shape_count(size);
  shapes.resize(size);
  for (BodyShape& shape : shapes) {
    for (const ShapeField& field : kShapeFields) code_shape_number(coder, shape.*field.value);
    check_shape(shape);
  }
}

void code_shaped_figures(Coder& coder, Document& document) {
  std::vector<BodyShape> shapes = shapes_of(document.figures);
  code_shapes(coder, shapes);
  for (Figure& figure : document.figures) {
    if (figure.shape && coder.is_reading()) figure.model = human_model(*figure.shape);
  }
}

}  // namespace limber::link
