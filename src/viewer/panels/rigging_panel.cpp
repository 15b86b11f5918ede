// The Rig tool's panel: the bones, the weights and the pictures of a drawing, or of a model that was given bones here.
#include "base/text.h"
#include "math/rotation.h"
#include "posing/skeleton_edits.h"
#include "scene/mirror.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/drawings.h"
#include "viewer/editor/layer_shapes.h"
#include "viewer/editor/rigging_commands.h"
#include "viewer/panels/ui.h"

namespace limber::viewer {
namespace {

JointRange picked_joints(const Ui& ui) {
  return joints_of(ui.scene().document().figures[ui.editor.selection().figure()]);
}

bool is_picked_drawing(const Ui& ui) { return is_drawing(ui.scene().document(), ui.editor.selection().figure()); }

void draw_paper_row(Editor& editor) {
  const Image* const image = picked_image(editor);
  float percent = 100 * picked_layers(editor)[editor.rigging.layer].paper_threshold;
  if (image == nullptr || percent == 0) return;
  if (DecodedPicture& paper = editor.rigging.paper; paper.png != image->bytes) {
    paper = {.png = image->bytes};
    editor.emit("paper");
  }
  ImGui::BeginDisabled(!has_paper_at_hand(editor));
  if (slider_row("Cut out", percent, 100 * kLeastPaperThreshold, 100 * kMostPaperThreshold, "%.0f%%"))
    cut_out_picked_layer(editor, percent / 100);
  tooltip("Raise it if paper is left, and lower it if the drawing is eaten away");
  ImGui::EndDisabled();
}

void draw_bones_tab(const Ui& ui) {
  Editor& editor = ui.editor;
  const int start =
      button_row({{"Fit a person", icon::kPersonStanding, "A ready skeleton, which takes poses and motion"},
                  {"Draw my own", icon::kPenLine, "Take the bones away, and click to lay new ones"}});
  if (start == 0) fit_ready_skeleton(editor);
  if (start == 1) clear_bones(editor);
  if (picked_layers(editor).size() == 1) draw_paper_row(editor);
  check_row("Symmetry", editor.rigging.is_symmetric);
  tooltip("The same joint on the other side mirrors the one that you drag  (S)");
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 128);
  check_row("Add bones", editor.rigging.adds_bones);
  tooltip("A click adds a bone to the picked joint");

  const int joint = editor.selection().joint();
  ImGui::BeginDisabled(joint < 0 || ui.skeleton().parent(joint) < 0);
  const int clicked =
      button_row({{"Mirror limb", icon::kFlipHorizontal2, "Copy the picked joint, and all below it, to the other side"},
                  {"Delete joint", icon::kTrash2, "Take the picked joint away  (Delete)"}});
  ImGui::EndDisabled();
  if (clicked == 0) restructure_bones(editor, [&](Document& document) { mirror_branch(document, joint); });
  if (clicked == 1) delete_picked_joint(editor);
}

void draw_weights_tab(const Ui& ui) {
  Editor& editor = ui.editor;
  RiggingState& state = editor.rigging;
  const JointRange range = picked_joints(ui);
  if (int joint = editor.selection().joint();
      joint_row("Bone", ui.skeleton(), joint, [&](int offered) { return range.contains(offered); }))
    editor.pick_joint(joint);
  static constexpr std::array kWays = {"Add", "Take away"};
  row_label("Brush");
  if (int way = state.is_erasing ? 1 : 0; segments("Brush", kWays, way)) state.is_erasing = way == 1;
  slider_row("Brush size", state.brush_pixels, 6, 120, "%.0f px");
  slider_row("Strength", state.brush_strength, 0.05F, 1, "%.2f");
}

void draw_follows_row(const Ui& ui, const Layer& layer) {
  const JointRange range = picked_joints(ui);
  std::vector<std::string> names = {"The whole skeleton"};
  for (int joint = range.first; joint < range.end; ++joint) names.push_back(joint_label(ui.skeleton(), joint));
  std::vector<const char*> labels(names.size());
  std::ranges::transform(names, labels.begin(), [](const std::string& name) { return name.c_str(); });
  if (int chosen = layer.rigid_joint + 1; choice_row("Follows", labels, chosen))
    attach_picked_layer(ui.editor, chosen == 0 ? std::nullopt : std::optional(range.first + chosen - 1));
}

/// The picture's width and its turn, about the middle of what is drawn in it.
void draw_placement_rows(const Ui& ui) {
  Editor& editor = ui.editor;
  const Document& document = ui.scene().document();
  const int figure = editor.selection().figure();
  const Vec2 edge = picture_placement(document, figure, editor.rigging.layer).linear().col(0);
  const float size = editor.guide().size;
  const float old_turn = std::atan2(edge.y(), edge.x());
  float width = edge.norm();
  float turn_degrees = degrees(old_turn);
  bool has_changed = number_row("Width", width, 2e-3F * size, length_format(size), 1e-2F * size, 20 * size);
  has_changed |= number_row("Turn", turn_degrees, 0.5F, "%.0f°");
  if (!has_changed) return;
  Box3 bounds;
  for (const Vec3& corner : rest_corners_world(document, figure, editor.rigging.layer)) bounds.extend(corner);
  const Mat4 frame = rest_frame(document, figure);
  const Mat4 pivot =
      frame * to_matrix({.translation = transform_point(affine_inverse_or_zero(frame), bounds.center())});
  const float factor = width / edge.norm();
  const Transform change{.rotation = rotation_about(kUnitZ, radians(turn_degrees) - old_turn),
                         .scale = {factor, factor, 1}};
  transform_picked_layer(editor, pivot * to_matrix(change) * affine_inverse_or_zero(pivot));
}

void draw_pictures_tab(const Ui& ui) {
  Editor& editor = ui.editor;
  const int layers = count(picked_layers(editor));
  const auto icon_button = [](const char* glyph, const char* label, const char* hint, bool is_enabled) {
    ImGui::SameLine();
    ImGui::BeginDisabled(!is_enabled);
    const bool is_clicked = tool_button(glyph, label, hint, std::nullopt, false, ImGui::GetFrameHeight());
    ImGui::EndDisabled();
    return is_clicked;
  };
  const float icons_width = 3 * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x);
  if (button("Add pictures…", icon::kImage, ImGui::GetContentRegionAvail().x - icons_width))
    editor.emit("drawing", "add");
  if (icon_button(icon::kArrowUp, "Bring forward", "Bring the picture forward", editor.rigging.layer + 1 < layers))
    raise_picked_layer(editor, 1);
  if (icon_button(icon::kArrowDown, "Send backward", "Send the picture backward", editor.rigging.layer > 0))
    raise_picked_layer(editor, -1);
  if (icon_button(icon::kTrash2, "Remove the picture", "Remove the picture  (Delete)", layers > 1))
    remove_picked_layer(editor);
  draw_follows_row(ui, Layer(picked_layers(editor)[editor.rigging.layer]));
  draw_paper_row(editor);
  draw_placement_rows(ui);
  heading("From front to back");
  for (int layer = count(picked_layers(editor)) - 1; layer >= 0; --layer) {
    const std::string& name = picked_layers(editor)[layer].name;
    if (list_row(layer, name.empty() ? text({"Picture ", layer + 1}) : name, layer == editor.rigging.layer))
      editor.rigging.layer = layer;
  }
}

}  // namespace

void follow_rig_tool(const Ui& ui) {
  Editor& editor = ui.editor;
  UiState& state = ui.state;
  // This waits a pass, for the layout that the panel's coming or going gives.
  if (std::exchange(state.needs_rig_framing, false) && !picked_layers(editor).empty()) frame_for_rigging(editor);
  const bool has_lost_panel = state.has_rig_tool && state.side != SidePanel::Rigging;
  if (editor.tool() == Tool::Rig && has_lost_panel) editor.set_tool(Tool::AutoIk);
  const bool has_tool = editor.tool() == Tool::Rig;
  if (std::exchange(state.has_rig_tool, has_tool) == has_tool) return;
  if (has_tool) state.show_frame(false);
  if (has_tool || state.side == SidePanel::Rigging) state.side = has_tool ? SidePanel::Rigging : SidePanel::Closed;
  if (!has_tool) editor.rigging.paper = {};
  state.needs_rig_framing = true;
}

void draw_rigging_panel(const Ui& ui) {
  Editor& editor = ui.editor;
  if (editor.tool() != Tool::Rig) return;
  constexpr float kDoneWidth = 74;
  static constexpr std::array kTabs = {"Bones", "Weights", "Pictures"};
  const std::span<const char* const> tabs = std::span(kTabs).first(is_picked_drawing(ui) ? 3 : 2);
  int tab = std::min(static_cast<int>(editor.rigging.mode), count(tabs) - 1);
  segments("Edit", tabs, tab, ImGui::GetContentRegionAvail().x - kDoneWidth - ImGui::GetStyle().ItemSpacing.x);
  editor.rigging.mode = static_cast<RiggingMode>(tab);
  ImGui::SameLine();
  const bool is_done = button_face("Pose it", "Pose it", {kDoneWidth, ImGui::GetFrameHeight()}, palette.accent_fill,
                                   palette.accent_fill, palette.on_accent);
  ImGui::Dummy({0, 2});
  ImGui::BeginChild(kTabs[tab], {0, 0});
  std::array{draw_bones_tab, draw_weights_tab, draw_pictures_tab}[tab](ui);
  ImGui::EndChild();
  if (!is_done) return;
  editor.pick_joint(-1);
  editor.set_tool(Tool::AutoIk);
}

void draw_rigging_card(const Ui& ui) {
  Editor& editor = ui.editor;
  if (editor.tool() == Tool::Rig || editor.is_read_only || ui.state.frame.is_shown || picked_layers(editor).empty())
    return;
  const bool is_under_tracing_card = editor.is_placing_reference || editor.is_camera_locked();
  const float right = ui.layout.viewport.free_area.max().x() - (ui.layout.is_narrow ? 6.0F : 12.0F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(2, 2));
  begin_card("Drawing", "group", {right, is_under_tracing_card ? 110 : 68}, Vec2::Zero(), {1, 0});
  ImGui::PopStyleVar();
  // The card grows to the left, so the button that is always there stays where it is.
  if (editor.selection().joint() >= 0 && is_picked_drawing(ui)) {
    if (tool_button(icon::kBringToFront, "In front", "Draw the picked limb in front of the rest", std::nullopt, true))
      order_picked_limb(editor, true);
    ImGui::SameLine(0, 2);
    if (tool_button(icon::kSendToBack, "Behind", "Draw the picked limb behind the rest", std::nullopt, true))
      order_picked_limb(editor, false);
    ImGui::SameLine(0, 2);
  }
  if (tool_button(icon::kBone, "Edit bones", "The bones, the weights and the pictures  (B)", std::nullopt, true))
    start_rigging(editor);
  ImGui::End();
}

const char* rigging_hint(const Ui& ui) {
  const RiggingState& state = ui.editor.rigging;
  const bool has_joint = ui.editor.selection().joint() >= 0;
  if (state.mode == RiggingMode::Pictures) return "Drag a picture into place.";
  if (state.mode == RiggingMode::Weights)
    return has_joint ? "Paint what this bone moves. Red follows it fully." : "Pick a joint to see what its bone moves.";
  if (!state.adds_bones) return "Drag the joints into place, then press Pose it.";
  if (has_joint) return "Click to add a bone. Pick a joint to branch from it.";
  const JointRange range = picked_joints(ui);
  return range.end == range.first + 1 ? "Click where the skeleton starts." : "Pick a joint to go on from.";
}

}  // namespace limber::viewer
