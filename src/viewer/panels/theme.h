#pragma once

#include <imgui.h>

#include "viewer/editor/editor.h"
#include "viewer/panels/host_colors.h"

namespace limber::viewer {

namespace color {

// These are the same in both themes, as they are drawn over the figures.
inline constexpr ImU32 kInk = IM_COL32(18, 20, 26, 255);
inline constexpr ImU32 kWhite = IM_COL32(255, 255, 255, 255);
inline constexpr ImU32 kPin = IM_COL32(255, 190, 80, 255);
inline constexpr ImU32 kPole = IM_COL32(200, 150, 255, 255);
/// A humanoid's left, its right, and its middle.
inline constexpr std::array kBodySides = {IM_COL32(90, 175, 255, 255), IM_COL32(255, 150, 70, 255),
                                          IM_COL32(150, 225, 130, 255)};
inline constexpr std::array kAxes = {IM_COL32(255, 105, 115, 255), IM_COL32(130, 220, 100, 255),
                                     IM_COL32(100, 165, 255, 255)};

constexpr ImU32 faded(ImU32 color, float opacity) {
  return (color & ~IM_COL32_A_MASK) | (static_cast<ImU32>(static_cast<float>(color >> 24U) * opacity) << 24U);
}

}  // namespace color

struct Palette {
  ImU32 text, muted, panel, popup, field, raised, chosen, border, accent, accent_fill, on_accent, good, warning, bad;

  ImU32 of(Tone tone) const { return std::array{text, good, warning, bad}[static_cast<size_t>(tone)]; }
};

/// Of the viewer whose turn it is.
inline constinit Palette palette{};

/// Sets `palette`, and the style of the current ImGui context.
void apply_theme(bool is_light, bool is_for_fingers, const HostColors& host);

inline ImVec2 to_im(const Vec2& v) { return {v.x(), v.y()}; }

}  // namespace limber::viewer
