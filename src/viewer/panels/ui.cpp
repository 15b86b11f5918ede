#include "viewer/panels/ui.h"

#include <imgui_internal.h>

#include "viewer/panels/animation.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

static_assert(kPanels[kRigTab].draw == draw_rig_panel);

constexpr float kBottomBarRoom = 68;
constexpr float kMargin = 12;
constexpr float kToolbarRoom = 56;
constexpr float kToolbarWidth = 600;
constexpr float kSidePanelWidth = 324;
constexpr float kRiggingSheetHeight = 206;
constexpr float kLeastLabelScale = 0.78F;

void draw_tabs(const Ui& ui) {
  const bool is_studio = ui.state.side == SidePanel::Studio;
  const std::span<const Panel> panels = is_studio ? std::span<const Panel>(kStudioPanels) : kPanels;
  int& tab = is_studio ? ui.state.studio_tab : ui.state.technical_tab;
  std::vector<int> offered;
  std::vector<const char*> labels;
  int place = 0;
  for (int p = 0; p < count(panels); ++p) {
    if (panels[p].is_offered != nullptr && !panels[p].is_offered(ui)) continue;
    if (p == tab) place = count(offered);
    offered.push_back(p);
    labels.push_back(panels[p].label);
  }
  tab_row(labels, place);
  tab = offered[place];
  ImGui::Dummy({0, 2});
  ImGui::BeginChild(panels[tab].label, {0, 0});
  ImGui::BeginDisabled(ui.editor.is_read_only);
  panels[tab].draw(ui);
  ImGui::EndDisabled();
  ImGui::EndChild();
}

void draw_side_panel(const Ui& ui) {
  begin_card("Side panel", "region", ui.layout.side_panel.min(), ui.layout.side_panel.sizes());
  if (ui.state.side == SidePanel::Picture) {
    draw_picture_panel(ui);
  } else if (ui.state.side == SidePanel::Rigging) {
    draw_rigging_panel(ui);
  } else {
    (ui.state.animation.shows_run_ik && ui.state.side == SidePanel::Technical ? draw_run_ik_panel : draw_tabs)(ui);
  }
  ImGui::End();
}

/// The free area, less the toolbar, the status line and the frame's own bar.
Eigen::AlignedBox2f room_for_frame(const UiState& state, Eigen::AlignedBox2f room) {
  constexpr float kStatusRoom = 50;
  constexpr float kFrameBarRoom = 42;
  if (state.chrome == Chrome::None) return room;
  const bool has_bar = state.chrome == Chrome::Full && state.side != SidePanel::Picture;
  room.min() = Vec2(kMargin, kToolbarRoom + kMargin);
  room.max() -= Vec2(kMargin, kStatusRoom + (has_bar ? kFrameBarRoom : 0));
  return room;
}

}  // namespace

Layout::Layout(const UiState& state, const Vec2& size, bool is_timeline_open)
    : viewport{size, {Vec2::Zero(), size}},
      is_narrow(is_phone(size)),
      toolbar_width(size.x()),
      has_side_panel(state.side != SidePanel::Closed &&
                     state.chrome >= (state.side == SidePanel::Rigging ? Chrome::Compact : Chrome::Full)),
      has_bottom_bar(state.chrome == Chrome::Full && is_narrow) {
  if (has_bottom_bar) viewport.free_area.max().y() = std::max(size.y() - kBottomBarRoom + 6, 1.0F);
  const int toolbars = state.chrome == Chrome::Full ? 1 + int{state.has_host_toolbar}
                                                    : int{state.chrome == Chrome::Compact || state.has_host_toolbar};
  if (toolbars > 0 && size.y() > 3 * kToolbarRoom * static_cast<float>(toolbars))
    viewport.free_area.min().y() = (static_cast<float>(toolbars) - 0.4F) * kToolbarRoom;
  const float whole_height = viewport.free_area.sizes().y();
  if (has_side_panel && is_narrow) {  // a sheet from the bottom
    side_panel = {Vec2(6, std::floor(0.52F * size.y())), size - Vec2(6, has_bottom_bar ? kBottomBarRoom + 2 : 6)};
    // Joints are dragged while this one is open, so it leaves them all the room that it can.
    if (state.side == SidePanel::Rigging)
      side_panel.min().y() = std::max(side_panel.min().y(), side_panel.max().y() - kRiggingSheetHeight);
    viewport.free_area.max().y() = side_panel.min().y();
  } else if (has_side_panel) {
    // Where the toolbar does not fit beside the panel, it goes above it.
    const float left = size.x() - kMargin - kSidePanelWidth;
    if (left > kToolbarWidth) toolbar_width = left;
    side_panel = {Vec2(left, left > kToolbarWidth ? kMargin : kMargin + kToolbarRoom), size - Vec2(kMargin, kMargin)};
    viewport.free_area.max().x() = side_panel.min().x();
  }
  if (is_timeline_open) {
    const float margin = is_narrow ? 6 : kMargin;
    const Vec2 corner = viewport.free_area.max() - Vec2(margin, margin);
    timeline = {Vec2(margin, corner.y() - timeline_height(state.animation, corner.x() - margin)), corner};
    viewport.free_area.max().y() = std::max(timeline.min().y(), viewport.free_area.min().y() + kToolbarRoom);
  }
  viewport.scale = std::clamp(viewport.free_area.sizes().y() / whole_height, 0.1F, 1.0F);
  if (state.frame.is_shown) frame = fit_frame(state.frame.options, room_for_frame(state, viewport.free_area));
}

void draw_ui(const Ui& ui) {
  record_controls_in(ui.state.controls);
  follow_press(ui.state.press);
  follow_rig_tool(ui);
  ui.state.is_joint_panel_shown = ui.state.is_rig_panel_shown = false;
  const PictureFrame frame_before = ui.state.frame;
  if (!ui.layout.frame.isEmpty()) draw_picture_frame(ui);
  if (ui.state.chrome == Chrome::Full || (ui.state.chrome == Chrome::Compact && !ui.state.has_host_toolbar))
    draw_toolbar(ui);
  if (ui.layout.has_side_panel) draw_side_panel(ui);
  ui.state.animation.pinch.area.setEmpty();
  if (!ui.layout.timeline.isEmpty()) {
    draw_timeline(ui);
    draw_handle_paths(ui);
  }
  if (ui.editor.tool() == Tool::Rig) {
    draw_rigging_overlay(ui);
  } else {
    draw_overlay(ui);
    draw_prop_overlay(ui);
  }
  draw_status(ui);
  if (ui.state.frame != frame_before) ui.editor.emit("framechange");
  ui.state.controls.request.reset();
  // However many frames a field is dragged in, that is one undo step.
  if (!ImGui::IsAnyItemActive() && !ui.pointers.is_pressed() && !ui.pointers.is_wheeling()) {
    ui.editor.commit();
    ui.state.held_numbers.reset();
  }
}

bool thumbnail_button(const Ui& ui, int id, std::string_view name, bool is_first,
                      const std::function<Thumbnail()>& picture) {
  const float room = ImGui::GetWindowContentRegionMax().x;
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float columns = std::max(std::floor(room / 80), 1.0F);
  const float side = std::floor((room + gap) / columns) - gap;
  if (!is_first && ImGui::GetItemRectMax().x + gap + side < ImGui::GetWindowPos().x + room + 1) ImGui::SameLine();
  ImGui::PushID(id);
  const bool is_clicked = click_area("thumbnail", {side, side + 18}, "button", name);
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return is_clicked;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 at = ImGui::GetItemRectMin();
  const ImVec2 end = ImGui::GetItemRectMax();
  list.AddRectFilled(at, end, ImGui::GetColorU32(ImGui::IsItemHovered() ? palette.raised : palette.field), 7);
  if (const unsigned texture = ui.state.find_thumbnail(picture()); texture != 0) {
    list.AddImage(reinterpret_cast<ImTextureID>(texture), at + ImVec2(3, 2), at + ImVec2(side - 3, side - 4), {0, 1},
                  {1, 0}, ImGui::GetColorU32(color::kWhite));
  }
  // A long name is set a little smaller, and only then cut short.
  const std::string words = legible(name);
  const float width = ImGui::CalcTextSize(words.c_str()).x;
  const float scale = (side - 6) / std::max(width, side - 6);
  if (scale > kLeastLabelScale) {
    const float size = ImGui::GetFontSize();
    list.AddText(nullptr, size * scale,
                 ImFloor(at + ImVec2((side - (width * scale)) / 2, side - 3 + (size * (1 - scale) * 0.7F))),
                 ImGui::GetColorU32(palette.muted), words.c_str());
  } else {
    ImGui::PushStyleColor(ImGuiCol_Text, palette.muted);
    ImGui::RenderTextEllipsis(&list, at + ImVec2(4, side - 3), end, end.x - 3, end.x - 3, words.c_str(), nullptr,
                              nullptr);
    ImGui::PopStyleColor();
  }
  return is_clicked;
}

bool is_over_panel(const Vec2& pixel) {
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return true;
  return std::ranges::any_of(ImGui::GetCurrentContext()->Windows, [&](const ImGuiWindow* window) {
    return window->Active && !window->Hidden && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
           window->OuterRectClipped.Contains(to_im(pixel));
  });
}

}  // namespace limber::viewer
