#include "viewer/panels/press.h"

#include <imgui_internal.h>

#include "viewer/panels/controls.h"

namespace limber::viewer {
namespace {

/// In pixels: less than this is a click with an unsteady hand.
constexpr float kMouseSlop = 3;
constexpr float kFingerSlop = 8;

Press* followed = nullptr;

void scroll_under_finger(ImGuiWindow* window) {
  if (window == nullptr || (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) != 0) return;
  if (ImGui::GetActiveID() == ImGui::GetWindowScrollbarID(window, ImGuiAxis_Y)) return;
  if (window->ScrollMax.y <= 0 && window != window->RootWindow) return scroll_under_finger(window->ParentWindow);
  ImGui::SetScrollY(window, window->Scroll.y - ImGui::GetIO().MouseDelta.y);
}

bool is_finger() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }

}  // namespace

void follow_press(Press& press) {
  followed = &press;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    press.kind = Press::Kind::Click;
    press.window = ImGui::GetCurrentContext()->HoveredWindow;
  }
  if (press.kind == Press::Kind::Click &&
      ImGui::IsMouseDragging(ImGuiMouseButton_Left, is_finger() ? kFingerSlop : kMouseSlop)) {
    const ImVec2 by = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
    press.kind = is_finger() && std::abs(by.y) > std::abs(by.x) ? Press::Kind::Scroll : Press::Kind::Drag;
  }
  if (press.kind == Press::Kind::Scroll && ImGui::IsMouseDown(ImGuiMouseButton_Left)) scroll_under_finger(press.window);
}

Press& current_press() { return *followed; }

bool click_area(const char* id, const ImVec2& size, const char* role, std::string_view label) {
  const bool is_released = ImGui::InvisibleButton(id, size);
  note_control(role, label);
  Press& press = current_press();
  if (ImGui::IsItemActivated())
    press.is_stray = std::exchange(press.control, ImGui::GetItemID()) != ImGui::GetItemID() && press.is_repeat;
  // A finger that has scrolled the panel is still over the control that it began on.
  const bool is_clicked = is_released && !press.is_stray && (press.kind == Press::Kind::Click || !is_finger());
  return is_clicked || requested(ControlAction::Press);
}

}  // namespace limber::viewer
