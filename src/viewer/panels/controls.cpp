#include "viewer/panels/controls.h"

#include <imgui_internal.h>

namespace limber::viewer {
namespace {

/// Of a long list, only what is this many pixels from sight is recorded. The focus scrolls the rest in as it moves.
constexpr float kRecordedMargin = 1500;

Controls* recording = nullptr;
ImGuiID open_group = 0;
/// The last control, if it was not recorded.
std::optional<Control> unrecorded;

ImGuiID id_of_words(std::string_view words) {
  return ImHashData(words.data(), words.size(), ImGui::GetCurrentWindow()->IDStack.back() + 1);
}

Control& record(ImGuiID id, ImGuiID parent, const char* role, std::string_view label, const ImRect& box) {
  unrecorded.reset();
  return recording->list.emplace_back(Control{.id = id,
                                              .parent = parent,
                                              .role = role,
                                              .label = std::string(label),
                                              .left = box.Min.x,
                                              .top = box.Min.y,
                                              .width = box.GetWidth(),
                                              .height = box.GetHeight()});
}

Control& record_item(ImGuiID id, const char* role, std::string_view label) {
  const ImGuiWindow& window = *ImGui::GetCurrentWindow();
  ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  ImRect recorded_box = window.ClipRect;
  recorded_box.Expand(kRecordedMargin);
  if (window.SkipItems || !recorded_box.Overlaps(box)) return unrecorded.emplace();
  box.ClipWithFull(window.ClipRect);
  return record(id, open_group != 0 ? open_group : window.RootWindow->ID, role, label, box);
}

/// With a row to spare, so that a list which draws only what is in sight has a next row to move to.
void bring_into_sight() {
  ImGuiWindow* const window = ImGui::GetCurrentWindow();
  ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  box.Expand({0, ImGui::GetFrameHeight()});
  if ((window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0)
    ImGui::ScrollToRect(window, box, ImGuiScrollFlags_KeepVisibleEdgeY | ImGuiScrollFlags_NoScrollParent);
  ImGui::ClosePopupsOverWindow(window, false);
}

}  // namespace

std::optional<Vec2> Controls::locate(std::string_view label) const {
  std::optional<Vec2> found;
  for (const Control& control : list) {
    if (control.label == label && control.height > 0)
      found = Vec2(control.left + (control.width / 2), control.top + (control.height / 2));
  }
  return found;
}

void record_controls_in(Controls& controls) {
  controls.list.clear();
  recording = &controls;
}

Control& note_control(const char* role, std::string_view label) {
  Control& control = record_item(ImGui::GetItemID(), role, label);
  control.is_disabled = (ImGui::GetItemFlags() & ImGuiItemFlags_Disabled) != 0;
  if (requested(ControlAction::Focus)) bring_into_sight();
  return control;
}

void note_text(std::string_view words, const char* role) { record_item(id_of_words(words), role, "").name = words; }

void note_window(const char* role, std::string_view name) {
  const ImGuiWindow& window = *ImGui::GetCurrentWindow();
  record(window.ID, 0, role, "", window.Rect()).name = name;
}

void note_place(std::string_view label, const Vec2& pixel) {
  record(0, 0, "", label, {pixel.x() - 1, pixel.y() - 1, pixel.x() + 1, pixel.y() + 1});
}

Control& last_control() { return unrecorded ? *unrecorded : recording->list.back(); }

Control& control_labelled(std::string_view label) {
  const auto found = std::find_if(recording->list.rbegin(), recording->list.rend(),
                                  [&](const Control& control) { return control.label == label; });
  return found == recording->list.rend() ? unrecorded.emplace() : *found;
}

ControlGroup::ControlGroup(const char* role, std::string_view name) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  open_group = id_of_words(name) + 1;
  record(open_group, ImGui::GetCurrentWindow()->RootWindow->ID, role, "", {at, at}).name = name;
}

ControlGroup::~ControlGroup() { open_group = 0; }

std::optional<float> requested(ControlAction action) {
  const std::optional<ControlRequest>& request = recording->request;
  const Control& control = last_control();
  if (!request || request->id != control.id || request->action != action) return std::nullopt;
  if (control.is_disabled && action != ControlAction::Focus) return std::nullopt;
  return request->value;
}

std::optional<std::string> requested_text() {
  return requested(ControlAction::SetText) ? std::optional(recording->request->words) : std::nullopt;
}

void start_typing() { recording->typed_field = last_control().id; }

}  // namespace limber::viewer
