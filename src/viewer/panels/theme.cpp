#include "viewer/panels/theme.h"

namespace limber::viewer {

namespace {

constexpr ImU32 rgb(unsigned hex, unsigned alpha = 255) {
  return IM_COL32(hex >> 16U, (hex >> 8U) & 255U, hex & 255U, alpha);
}

constexpr Palette kDark = {.text = rgb(0xE8EAF0),
                           .muted = rgb(0x9CA2B2),
                           .panel = rgb(0x181A21, 250),
                           .popup = rgb(0x1F222B),
                           .field = rgb(0x292C37),
                           .raised = rgb(0x3A3F4F),
                           .chosen = rgb(0x4C5368),
                           .border = rgb(0xFFFFFF, 20),
                           .accent = rgb(0x60A5FF),
                           .accent_fill = rgb(0x306CD6),
                           .good = rgb(0x5CD696),
                           .warning = rgb(0xFFBE50),
                           .bad = rgb(0xFF7070)};
constexpr Palette kLight = {.text = rgb(0x1D212B),
                            .muted = rgb(0x5A6273),
                            .panel = rgb(0xFFFFFF, 252),
                            .popup = rgb(0xFFFFFF),
                            .field = rgb(0xEEF0F4),
                            .raised = rgb(0xDDE1E9),
                            .chosen = rgb(0xCFDCF5),
                            .border = rgb(0x1D212B, 30),
                            .accent = rgb(0x2F74E8),
                            .accent_fill = rgb(0x306CD6),
                            .good = rgb(0x12824A),
                            .warning = rgb(0xB05F00),
                            .bad = rgb(0xC92A35)};

}  // namespace

void apply_theme(bool is_light, bool is_for_fingers) {
  palette = is_light ? kLight : kDark;
  ImGuiStyle& style = ImGui::GetStyle();
  const float padding = is_for_fingers ? 10.0F : 6.0F;
  if (style.FramePadding.y == padding && ImGui::ColorConvertFloat4ToU32(style.Colors[ImGuiCol_Text]) == palette.text)
    return;
  style.WindowPadding = {14, 12};
  style.FramePadding = {9, padding};
  style.ItemSpacing = {6, 6};
  style.ItemInnerSpacing = {6, 6};
  style.CellPadding = {2, 2};
  style.WindowMinSize = {1, 1};
  style.WindowRounding = 12;
  style.PopupRounding = 9;
  style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = 6;
  style.ScrollbarSize = 9;
  style.GrabMinSize = 6;
  style.DisabledAlpha = 0.36F;
  style.AntiAliasedLinesUseTex = false;  // those lines are a CSS pixel soft, however dense the screen
  style.CircleTessellationMaxError = 0.08F;
  style.HoverDelayShort = 0.35F;

  const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 with) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(with);
  };
  paint({ImGuiCol_Text}, palette.text);
  paint({ImGuiCol_TextDisabled}, palette.muted);
  paint({ImGuiCol_WindowBg}, palette.panel);
  paint({ImGuiCol_PopupBg}, palette.popup);
  paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight}, palette.border);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button}, palette.field);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
         ImGuiCol_ScrollbarGrab},
        palette.raised);
  paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
         ImGuiCol_PlotHistogram},
        palette.accent_fill);
  paint({ImGuiCol_Header, ImGuiCol_TextSelectedBg}, color::faded(palette.accent_fill, is_light ? 0.25F : 0.45F));
  paint({ImGuiCol_CheckMark, ImGuiCol_NavHighlight}, palette.accent);
  paint({ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg}, 0);
  paint({ImGuiCol_TableHeaderBg}, palette.panel);
}

}  // namespace limber::viewer
