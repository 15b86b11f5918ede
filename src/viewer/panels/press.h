#pragma once

#include <imgui.h>

#include <cstdint>
#include <string_view>

struct ImGuiWindow;

// What a press on the panels turns out to be. A finger has no wheel, so it scrolls by the same press that could be a
// click or a drag of a slider.
namespace limber::viewer {

struct Press {
  enum class Kind : std::uint8_t {
    /// It has not moved far from where it began.
    Click,
    Drag,
    /// A finger has set off up or down.
    Scroll
  };

  Kind kind = Kind::Click;
  /// The system counts it as the second of a double click.
  bool is_repeat = false;
  /// It is such a click, and another control has come under the pointer since the first.
  bool is_stray = false;
  ImGuiID control = 0;
  ImGuiWindow* window = nullptr;
  /// The number that is being dragged, before it is rounded.
  float dragged_value = 0;
};

/// Call at the start of a pass. It scrolls the window under a finger.
void follow_press(Press& press);
Press& current_press();

/// An invisible control. Returns whether it was clicked, or pressed by the keyboard or by assistive technology.
bool click_area(const char* id, const ImVec2& size, const char* role, std::string_view label);

}  // namespace limber::viewer
