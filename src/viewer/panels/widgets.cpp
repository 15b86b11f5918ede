#include "viewer/panels/widgets.h"

#include <imgui_internal.h>

#include "base/text.h"

namespace limber::viewer {
namespace {

constexpr float kLabelWidth = 92;
constexpr float kMenuWidth = 232;

std::string with_glyph(const char* glyph, const char* label) { return text({glyph, *glyph == 0 ? "" : "  ", label}); }

/// A combo box whose preview may be users' text. If this returns true, end it with ImGui::EndCombo().
bool begin_choice(const char* label, std::string_view preview) {
  const ImVec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
  const ImGuiID popup = ImGui::GetID(label);
  if (click_area(label, size, "combobox", label)) ImGui::OpenPopup(popup);
  last_control().value_text = preview;
  last_control().is_expanded = ImGui::IsPopupOpen(popup, ImGuiPopupFlags_None);
  const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const ImVec2 at = box.Min + ImGui::GetStyle().FramePadding;
  const ImVec4 clip(at.x, at.y, at.x + size.x - 34, at.y + 20);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.Min, box.Max, ImGui::GetColorU32(ImGui::IsItemHovered() ? palette.raised : palette.field), 6);
  list.AddText(nullptr, 0, at, ImGui::GetColorU32(palette.text), legible(preview).c_str(), nullptr, 0, &clip);
  list.AddText({clip.z + 2, at.y}, ImGui::GetColorU32(palette.muted), icon::kChevronDown);
  if (!ImGui::BeginComboPopup(popup, box, ImGuiComboFlags_HeightLarge)) return false;
  note_window("listbox", label);
  return true;
}

/// Returns whether it was chosen, which closes the list.
bool choice_option(int id, std::string_view words, bool is_chosen) {
  const bool is_clicked = list_row(id, words, is_chosen);
  last_control().role = "option";
  if (is_chosen && ImGui::IsWindowAppearing()) ImGui::SetScrollHereY();
  if (is_clicked) ImGui::CloseCurrentPopup();
  return is_clicked;
}

bool segment_row(const char* role, std::span<const char* const> labels, int& chosen, float width) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const ImVec2 size(width > 0 ? width : ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
  ImGui::GetWindowDrawList()->AddRectFilled(start, start + size, ImGui::GetColorU32(palette.field), 7);
  const int before = chosen;
  float spare = size.x;
  for (const char* label : labels) spare -= ImGui::CalcTextSize(label).x;
  for (int i = 0; i < count(labels); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    const bool is_on = i == before;
    const ImU32 raised = palette.chosen;
    const ImVec2 part(ImGui::CalcTextSize(labels[i]).x + (spare / static_cast<float>(labels.size())), size.y);
    if (button_face(labels[i], labels[i], part, is_on ? raised : 0, is_on ? raised : palette.raised,
                    is_on ? palette.text : palette.muted))
      chosen = i;
    last_control().role = role;
    last_control().is_on = is_on;
  }
  return chosen != before;
}

/// The switch is drawn at the right end of its area.
bool switch_area(const char* label, float width, bool& value) {
  const bool is_clicked = click_area(label, {width, ImGui::GetFrameHeight()}, "switch", label);
  value ^= is_clicked;
  last_control().is_on = value;
  const ImVec2 at = ImGui::GetItemRectMax() - ImVec2(36, (ImGui::GetFrameHeight() + 20) / 2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, at + ImVec2(36, 20),
                     ImGui::GetColorU32(value ? palette.accent_fill : color::faded(palette.muted, 0.45F)), 10);
  list.AddCircleFilled(at + ImVec2(value ? 26 : 10, 10), 7,
                       ImGui::GetColorU32(value ? palette.on_accent : color::kWhite));
  return is_clicked;
}

void wrapped_text(std::string_view words, ImU32 tint) {
  ImGui::PushTextWrapPos(0);
  plain_text(words, tint);
  ImGui::PopTextWrapPos();
}

}  // namespace

bool button_face(const char* id, const std::string& words, const ImVec2& size, ImU32 resting, ImU32 hovered,
                 ImU32 ink) {
  const bool is_clicked = click_area(id, size, "button", id);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  list.AddRectFilled(min, max, ImGui::GetColorU32(ImGui::IsItemHovered() ? hovered : resting), 7);
  list.AddText(ImFloor((min + max - ImGui::CalcTextSize(words.c_str())) / 2), ImGui::GetColorU32(ink), words.c_str());
  return is_clicked;
}

void begin_card(const char* name, const char* role, const Vec2& position, const Vec2& size, const Vec2& pivot) {
  ImGui::SetNextWindowPos(to_im(position), ImGuiCond_Always, to_im(pivot));
  ImGui::SetNextWindowSize(to_im(size));
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoScrollWithMouse);
  note_window(role, name);
}

bool begin_popup(const char* label, const char* role) {
  Control& opener = control_labelled(label);
  opener.is_expanded = ImGui::IsPopupOpen(label);
  if ((ImGui::GetCurrentContext()->NextWindowData.Flags & ImGuiNextWindowDataFlags_HasPos) == 0) {
    const float room_below = ImGui::GetIO().DisplaySize.y - opener.top - opener.height;
    const bool is_above = room_below < 300 && opener.top > room_below;
    ImGui::SetNextWindowPos({opener.left, is_above ? opener.top - 4 : opener.top + opener.height + 4}, ImGuiCond_Always,
                            {0, is_above ? 1.0F : 0.0F});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, (is_above ? opener.top : room_below) - 10});
  }
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(6, 6));
  const bool is_open = ImGui::BeginPopup(label, ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (is_open) note_window(role, label);
  return is_open;
}

void plain_text(std::string_view words, ImU32 tint) {
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  ImGui::TextUnformatted(legible(words).c_str());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 tint) {
  wrapped_text(words, tint);
  note_text(words);
}

void text_row(const char* label, std::string_view words, ImU32 tint) {
  row_label(label);
  wrapped_text(words, tint);
  note_text(text({label, ": ", words}));
}

void heading(std::string_view words) {
  ImGui::Dummy({0, 2});
  ImGui::Separator();
  ImGui::Dummy({0, 1});
  plain_text(words);
  note_text(words, "heading");
}

void tooltip(const char* words) {
  last_control().hint = words;
  // Once clicked, it needs no explaining, and the tip would cover what it opened.
  if (ImRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()).Contains(ImGui::GetIO().MouseClickedPos[0])) return;
  if (ImGui::GetIO().MouseSource == ImGuiMouseSource_Mouse &&
      ImGui::IsItemHovered(ImGuiHoveredFlags_DelayShort | ImGuiHoveredFlags_AllowWhenDisabled) &&
      ImGui::BeginTooltip()) {
    ImGui::PushTextWrapPos(ImGui::GetIO().DisplaySize.x - 40);
    plain_text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }
}

bool tool_button(const char* glyph, const char* label, const char* hint, std::optional<bool> is_on, bool shows_label,
                 float side) {
  const std::string words = shows_label ? with_glyph(glyph, label) : glyph;
  const bool is_lit = is_on.value_or(false);
  const float width = shows_label ? ImGui::CalcTextSize(words.c_str()).x + 20 : side;
  const bool is_clicked =
      button_face(label, words, {width, side}, is_lit ? palette.accent_fill : 0,
                  is_lit ? palette.accent_fill : palette.raised, is_lit ? palette.on_accent : palette.text);
  last_control().is_on = is_on;
  tooltip(hint);
  return is_clicked;
}

bool button(const char* label, const char* glyph, float width) {
  const std::string words = with_glyph(glyph, label);
  if (width == 0) width = ImGui::CalcTextSize(words.c_str()).x + 20;
  if (width < 0) width = ImGui::GetContentRegionAvail().x;
  return button_face(label, words, {width, ImGui::GetFrameHeight()}, palette.field, palette.raised, palette.text);
}

int button_row(std::initializer_list<RowButton> buttons) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = ((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(buttons.size())) - gap;
  int clicked = -1;
  for (const RowButton& one : buttons) {
    if (&one != buttons.begin()) ImGui::SameLine();
    if (button(one.label, one.glyph, width)) clicked = static_cast<int>(&one - buttons.begin());
    if (*one.hint != 0) tooltip(one.hint);
  }
  return clicked;
}

void menu_rule() {
  ImGui::Dummy({kMenuWidth, 5});
  const ImVec2 at = ImGui::GetItemRectMin();
  ImGui::GetWindowDrawList()->AddRectFilled(at + ImVec2(8, 2), at + ImVec2(kMenuWidth - 8, 3), palette.border);
}

bool menu_item(const char* glyph, const char* label, const char* shortcut) {
  const bool is_clicked = button_face(label, "", {kMenuWidth, ImGui::GetFrameHeight()}, 0, palette.raised, 0);
  last_control().role = "menuitem";
  if (shortcut != nullptr) last_control().hint = shortcut;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 at = ImGui::GetItemRectMin() + ImGui::GetStyle().FramePadding;
  list.AddText(at, ImGui::GetColorU32(palette.muted), glyph);
  list.AddText(at + ImVec2(26, 0), ImGui::GetColorU32(palette.text), legible(label).c_str());
  if (shortcut != nullptr)
    list.AddText(at + ImVec2(kMenuWidth - 18 - ImGui::CalcTextSize(shortcut).x, 0), ImGui::GetColorU32(palette.muted),
                 shortcut);
  if (is_clicked) ImGui::CloseCurrentPopup();
  return is_clicked;
}

bool list_row(int id, std::string_view words, bool is_selected, float width, float indent) {
  ImGui::PushID(id);
  const ImVec2 size(width > 0 ? width : ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
  const bool is_clicked = click_area("row", size, "button", words);
  ImGui::PopID();
  last_control().is_on = is_selected;
  if (!ImGui::IsItemVisible()) return is_clicked;
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (is_selected || ImGui::IsItemHovered())
    list.AddRectFilled(min, max, ImGui::GetColorU32(is_selected ? ImGuiCol_Header : ImGuiCol_HeaderHovered), 6);
  ImGui::RenderTextEllipsis(&list, min + ImVec2(7 + indent, ImGui::GetStyle().FramePadding.y), max, max.x - 3,
                            max.x - 3, legible(words).c_str(), nullptr, nullptr);
  return is_clicked;
}

void row_label(const char* label) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  plain_text(label, palette.muted);
  ImGui::SameLine(start + kLabelWidth);
  ImGui::SetNextItemWidth(-FLT_MIN);
}

bool segments(const char* name, std::span<const char* const> labels, int& chosen, float width) {
  const ControlGroup group("radiogroup", name);
  return segment_row("radio", labels, chosen, width);
}

bool tab_row(std::span<const char* const> labels, int& chosen) {
  const ControlGroup group("tablist", "Panels");
  return segment_row("tab", labels, chosen, 0);
}

bool choice_row(const char* label, std::span<const char* const> options, int& chosen) {
  row_label(label);
  return choice_field(label, options, chosen);
}

bool choice_field(const char* label, std::span<const char* const> options, int& chosen) {
  const int before = chosen;
  if (!begin_choice(label, options[chosen])) return false;
  for (int i = 0; i < count(options); ++i) {
    if (choice_option(i, options[i], i == before)) chosen = i;
  }
  ImGui::EndCombo();
  return chosen != before;
}

bool joint_row(const char* label, const Skeleton& skeleton, int& joint, const std::function<bool(int)>& is_offered) {
  const int before = joint;
  row_label(label);
  if (!begin_choice(label, joint < 0 ? "None" : joint_label(skeleton, joint))) return false;
  for (int j = 0; j < skeleton.size(); ++j) {
    if (is_offered(j) && choice_option(j, joint_label(skeleton, j), j == before)) joint = j;
  }
  ImGui::EndCombo();
  return joint != before;
}

bool search_field(const char* label, std::string& words, float width) {
  if (click_area(label, {width, ImGui::GetFrameHeight()}, "searchbox", label)) start_typing();
  const std::optional<std::string> typed = requested_text();
  if (typed) words = *typed;
  last_control().value_text = words;
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const ImVec2 at = min + ImGui::GetStyle().FramePadding;
  const ImVec4 clip(min.x, min.y, max.x - 8, max.y);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, ImGui::GetColorU32(ImGui::IsItemHovered() ? palette.raised : palette.field), 6);
  list.AddText(at, ImGui::GetColorU32(palette.muted), icon::kSearch);
  list.AddText(nullptr, 0, at + ImVec2(24, 0), ImGui::GetColorU32(words.empty() ? palette.muted : palette.text),
               legible(words.empty() ? label : words).c_str(), nullptr, 0, &clip);
  return typed.has_value();
}

bool check_row(const char* label, bool& value) {
  row_label(label);
  return switch_area(label, 36, value);
}

bool wide_check_row(const char* label, bool& value) {
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetStyle().FramePadding.y);
  ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(palette.muted), label);
  return switch_area(label, ImGui::GetContentRegionAvail().x, value);
}

}  // namespace limber::viewer
