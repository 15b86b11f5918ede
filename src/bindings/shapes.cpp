// The shapes of the woman, the man and the child.
#include "bindings/frame.h"
#include "bindings/guard.h"
#include "figures/figures.h"
#include "figures/human.h"
#include "posing/figure_scope.h"
#include "posing/reshape.h"
#include "scene/mirror.h"

namespace limber::bindings {
namespace {

/// As web/api/shape.ts packs them: pairs of an index into kShapeFields and a value.
BodyShape changed_shape(std::string_view name, const BodyShape& shape, const std::vector<float>& numbers) {
  BodyShape changed = shape;
  bool names_height = false;
  for (size_t at = 0; at + 1 < numbers.size(); at += 2) {
    const auto value = kShapeFields[static_cast<size_t>(numbers[at])].value;
    changed.*value = numbers[at + 1];
    names_height |= value == &BodyShape::height;
  }
  check_shape(changed);
  if (!names_height && shape.height == usual_height(name, shape.age)) changed.height = usual_height(name, changed.age);
  return changed;
}

}  // namespace

EMSCRIPTEN_BINDINGS(shapes) {
  using emscripten::function;
  function("shapedFigure", guarded([](const std::string& name, const Typed<float>& numbers) {
             return std::make_unique<Scene>(make_figure(name, changed_shape(name, usual_shape(name), numbers.items())));
           }));
  function("setShape", guarded([](Scene& scene, const Typed<float>& numbers, std::optional<int> joint) {
             on_figure(scene, joint, Needs::OtherBodiesAndClips, [&](Scene& own, int figure) {
               const BodyShape& shape = shape_of(own.document(), figure);
               set_shape(own, figure, changed_shape(own.document().figures[figure].built_in, shape, numbers.items()));
             });
           }));
  function("getShape", guarded([](const Scene& scene, std::optional<int> joint) {
             const Figure& figure = scene.document().figures[figure_of(scene.document(), joint.value_or(0))];
             std::vector<float> numbers;
             for (const ShapeField& field : kShapeFields) {
               if (figure.shape) numbers.push_back(*figure.shape.*field.value);
             }
             return Typed<float>(numbers);
           }));
}

}  // namespace limber::bindings
