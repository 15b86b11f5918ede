// The panels' controls, for the page that mirrors them.
#include "bindings/guard.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {

EMSCRIPTEN_BINDINGS(controls) {
  using bindings::guarded;
  using bindings::List;
  using emscripten::function;
  emscripten::enum_<ControlAction>("ControlAction")
      .value("focus", ControlAction::Focus)
      .value("press", ControlAction::Press)
      .value("setValue", ControlAction::SetValue)
      .value("setText", ControlAction::SetText);
  emscripten::value_object<Control>("Control")
      .field("id", &Control::id)
      .field("parent", &Control::parent)
      .field("role", &Control::role)
      .field("label", &Control::label)
      .field("name", &Control::name)
      .field("hint", &Control::hint)
      .field("left", &Control::left)
      .field("top", &Control::top)
      .field("width", &Control::width)
      .field("height", &Control::height)
      .field("isDisabled", &Control::is_disabled)
      .field("isOn", &Control::is_on)
      .field("isExpanded", &Control::is_expanded)
      .field("valueText", &Control::value_text)
      .field("min", &Control::min)
      .field("max", &Control::max)
      .field("step", &Control::step);
  emscripten::register_type<List<Control>>("Control[]");
  function("haveControlsChanged", guarded([](Viewer& viewer) { return viewer.have_controls_changed(); }));
  function("listControls", guarded([](Viewer& viewer) { return List<Control>(viewer.ui_state().controls.list); }));
  function("operateControl", guarded([](Viewer& viewer, ImGuiID id, ControlAction action, float value,
                                        const std::string& words) { viewer.operate({id, action, value, words}); }));
  function("locateControl", guarded([](Viewer& viewer, const std::string& label) {
             const std::optional<Vec2> pixel = viewer.ui_state().controls.locate(label);
             return pixel ? std::optional(Vec3(pixel->x(), pixel->y(), 0)) : std::nullopt;
           }));
  function("countAsDoubleClick", guarded([](Viewer& viewer) { viewer.ui_state().press.is_repeat = true; }));
}

}  // namespace limber::viewer
