#pragma once

#include <imgui.h>

#include <optional>
#include <string>
#include <vector>

#include "math/types.h"

// The panels are only pixels, so each widget also describes itself here as it is drawn. The page mirrors the list into
// the DOM for the keyboard and for assistive technology, and sends back what is done there as requests.
namespace limber::viewer {

struct Control {
  /// Stable from frame to frame. `parent` is the control that holds it, or 0.
  ImGuiID id = 0;
  ImGuiID parent = 0;
  /// An ARIA role, or "text". Empty for a place that can only be located.
  std::string role;
  /// For locate(). It is also the name that is spoken, unless there is a `name`.
  std::string label;
  std::string name;
  std::string hint;
  /// The part that is in sight, in CSS pixels. It has no height if it is scrolled away.
  float left = 0;
  float top = 0;
  float width = 0;
  float height = 0;
  bool is_disabled = false;
  /// Pressed, checked or selected, as suits the role.
  std::optional<bool> is_on;
  /// Only for a control that opens a popup.
  std::optional<bool> is_expanded;
  /// As it is shown, with its unit.
  std::string value_text;
  /// Of a number. Equal ends mean that there are none.
  float min = 0;
  float max = 0;
  float step = 0;

  bool operator==(const Control&) const = default;
};

enum class ControlAction : std::uint8_t { Focus, Press, SetValue, SetText };

struct ControlRequest {
  ImGuiID id;
  ControlAction action;
  float value;
  std::string words;
};

/// One viewer's controls, as of the last pass over the panels.
struct Controls {
  /// The middle of the last control with this label that is in sight.
  std::optional<Vec2> locate(std::string_view label) const;

  std::vector<Control> list;
  /// For the next pass.
  std::optional<ControlRequest> request;
  /// The field that was clicked in the last pass, to be typed in; or 0.
  ImGuiID typed_field = 0;
};

/// Empties the list. The functions below then fill it.
void record_controls_in(Controls& controls);
/// Describes the last item. The reference holds until the next control is noted.
Control& note_control(const char* role, std::string_view label);
/// The same for words that have just been drawn.
void note_text(std::string_view words, const char* role = "text");
/// Describes the window that has just been begun.
void note_window(const char* role, std::string_view name);
void note_place(std::string_view label, const Vec2& pixel);
Control& last_control();
/// The last one with this label, which must have been noted.
Control& control_labelled(std::string_view label);

/// Holds the controls that are noted while it lives.
class ControlGroup {
 public:
  ControlGroup(const char* role, std::string_view name);
  ControlGroup(const ControlGroup&) = delete;
  ControlGroup& operator=(const ControlGroup&) = delete;
  ~ControlGroup();
};

/// The request's value, if this action was asked of the last control and it is enabled.
std::optional<float> requested(ControlAction action);
/// The same for what has been typed in the last control.
std::optional<std::string> requested_text();
/// Asks the page to let the user type in the last control.
void start_typing();

}  // namespace limber::viewer
