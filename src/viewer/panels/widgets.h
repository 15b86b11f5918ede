#pragma once

#include "generated/icons.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/fonts.h"
#include "viewer/panels/press.h"
#include "viewer/panels/theme.h"

// Controls in the product's style. Labels are the product's own words: users' text goes only through plain_text()
// and list_row(), never into a format string or an id.
namespace limber::viewer {

/// A fixed window with no title. Always pair it with ImGui::End().
void begin_card(const char* name, const char* role, const Vec2& position, const Vec2& size,
                const Vec2& pivot = Vec2::Zero());
/// The popup that ImGui::OpenPopup(label) opens, next to the control with that label unless it has been given a place.
/// If this returns true, end it with ImGui::EndPopup().
bool begin_popup(const char* label, const char* role = "menu");

/// Unlike the next three, it is only drawn: it suits a label that a control also has as its name.
void plain_text(std::string_view words, ImU32 tint = palette.text);
void paragraph(std::string_view words, ImU32 tint = palette.muted);
void heading(std::string_view words);
void text_row(const char* label, std::string_view words, ImU32 tint = palette.text);
/// For the last control.
void tooltip(const char* words);

/// Draws a button's face with ImGui's own hit testing, so that icons can be centred exactly.
bool button_face(const char* id, const std::string& words, const ImVec2& size, ImU32 resting, ImU32 hovered, ImU32 ink);
/// An icon with no background until it is hovered or on. The label is shown too if there is room.
bool tool_button(const char* glyph, const char* label, const char* hint, std::optional<bool> is_on = std::nullopt,
                 bool shows_label = false, float side = 32);
/// `width` 0 fits the label; negative fills the row.
bool button(const char* label, const char* glyph = "", float width = 0);
struct RowButton {
  const char* label;
  const char* glyph = "";
  const char* hint = "";
};
/// Buttons of equal width that fill the row. Returns the one that was clicked, or -1.
int button_row(std::initializer_list<RowButton> buttons);
void menu_rule();
bool menu_item(const char* glyph, const char* label, const char* shortcut = nullptr);
/// A selectable line of users' text, cut to fit. It is a toggle button, or in a choice's list an option.
bool list_row(int id, std::string_view words, bool is_selected, float width = 0, float indent = 0);

/// Starts a row with its label on the left; the next control fills the rest.
void row_label(const char* label);

// These return whether the user changed the value.
bool segments(const char* name, std::span<const char* const> labels, int& chosen, float width = 0);
bool tab_row(std::span<const char* const> labels, int& chosen);
bool choice_row(const char* label, std::span<const char* const> options, int& chosen);
/// The same without its label, in what is left of the line.
bool choice_field(const char* label, std::span<const char* const> options, int& chosen);
/// A line of text, which is typed in the page's own input and changes with each key. Empty, it shows its label.
bool search_field(const char* label, std::string& words, float width);
bool check_row(const char* label, bool& value);
/// The same with the switch at the right edge, for a long label.
bool wide_check_row(const char* label, bool& value);
bool joint_row(const char* label, const Skeleton& skeleton, int& joint, const std::function<bool(int)>& is_offered);

}  // namespace limber::viewer
