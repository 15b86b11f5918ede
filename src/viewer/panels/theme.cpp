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
                           .on_accent = color::kWhite,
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
                            .on_accent = color::kWhite,
                            .good = rgb(0x12824A),
                            .warning = rgb(0xB05F00),
                            .bad = rgb(0xC92A35)};

ImU32 packed(const Vec3& srgb) { return ImGui::ColorConvertFloat4ToU32({srgb.x(), srgb.y(), srgb.z(), 1}); }

Vec3 unpacked(ImU32 color) {
  const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(color);
  return {parts.x, parts.y, parts.z};
}

Palette palette_for(bool is_light, const HostColors& host) {
  Palette colors = is_light ? kLight : kDark;
  if (host.panel || host.text) {
    const Vec3 panel = host.panel.value_or(unpacked(colors.panel));
    const Vec3 text = host.text.value_or(unpacked(colors.text));
    const auto towards_text = [&](float share) { return packed(panel + share * (text - panel)); };
    colors.panel = colors.popup = packed(panel);
    colors.field = towards_text(0.08F);
    colors.border = color::faded(packed(text), 0.12F);
    colors.raised = towards_text(0.16F);
    colors.chosen = towards_text(0.24F);
    colors.muted = towards_text(0.72F);
    colors.text = packed(text);
  }
  if (host.accent) {
    colors.accent = colors.accent_fill = packed(*host.accent);
    colors.on_accent = is_pale(*host.accent) ? color::kInk : color::kWhite;
    colors.chosen = packed(0.7F * unpacked(colors.field) + 0.3F * *host.accent);
  }
  return colors;
}

}  // namespace

void apply_theme(bool is_light, bool is_for_fingers, const HostColors& host) {
  if (host.panel) is_light = is_pale(*host.panel);
  palette = palette_for(is_light, host);
  ImGuiStyle& style = ImGui::GetStyle();
  const float padding = is_for_fingers ? 10.0F : 6.0F;
  const auto has = [&](ImGuiCol part, ImU32 color) {
    return ImGui::ColorConvertFloat4ToU32(style.Colors[part]) == color;
  };
  if (style.FramePadding.y == padding && has(ImGuiCol_Text, palette.text) && has(ImGuiCol_WindowBg, palette.panel) &&
      has(ImGuiCol_CheckMark, palette.accent))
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
