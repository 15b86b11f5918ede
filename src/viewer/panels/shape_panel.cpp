// The sliders of a woman, a man or a child.
#include "figures/human.h"
#include "posing/reshape.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

struct ShapeSlider {
  const char* label;
  const char* format;
  /// A value is rounded to what the slider shows, which also keeps links short.
  float steps_per_unit;
  const char* hint;
};

/// In the order of kShapeFields.
constexpr std::array<ShapeSlider, kShapeFields.size()> kShapeSliders = {{
    {"Height", "%.2f m", 100, "From the soles to the crown"},
    {"Age", "%.0f", 1, "In years. The height grows with it"},
    {"Femininity", "%.2f", 100, "From a man's build to a woman's"},
    {"Weight", "%.2f", 100, "From thin to heavy"},
    {"Muscle", "%.2f", 100, "From slight to strong"},
    {"Head size", "%.2f", 100, "The height stays as it is"},
}};

/// The figure stays as tall for its age as it was.
float height_at_age(const BodyShape& shape, float age) {
  const float growth = typical_height(age, shape.femininity) / typical_height(shape.age, shape.femininity);
  return std::clamp(std::round(1000 * shape.height * growth) / 1000, kShapeFields[0].least, kShapeFields[0].most);
}

/// Each step of a drag starts from the scene as the drag found it, so that sliding back gives the same pose.
void slide_shape(Editor& editor, float BodyShape::* field, float value) {
  const int figure = editor.selection().figure();
  if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) editor.commit();
  editor.edit([&](Scene& scene) {
    scene.restore(editor.history().before());
    BodyShape shape = shape_of(scene.document(), figure);
    if (field == &BodyShape::age) shape.height = height_at_age(shape, value);
    shape.*field = value;
    set_shape(scene, figure, shape);
  });
}

}  // namespace

bool has_shape(const Ui& ui) { return ui.scene().document().figures[ui.editor.selection().figure()].shape.has_value(); }

void draw_shape_panel(const Ui& ui) {
  const BodyShape shape = shape_of(ui.scene().document(), ui.editor.selection().figure());
  for (int f = 0; f < count(kShapeFields); ++f) {
    const ShapeField& field = kShapeFields[f];
    const ShapeSlider& slider = kShapeSliders[f];
    float value = shape.*field.value;
    const bool has_changed = slider_row(slider.label, value, field.least, field.most, slider.format);
    value = std::round(value * slider.steps_per_unit) / slider.steps_per_unit;
    if (has_changed && value != shape.*field.value) slide_shape(ui.editor, field.value, value);
    tooltip(slider.hint);
  }
}

}  // namespace limber::viewer
