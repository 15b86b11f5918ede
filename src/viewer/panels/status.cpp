// Messages over the viewport: a hint, why a drag is missing, a notice, and warnings.
#include "base/text.h"
#include "viewer/panels/ui.h"

namespace limber::viewer {
namespace {

const char* tool_hint(const Ui& ui) {
  const bool is_flat = ui.scene().dimensions() == Dimensions::Two;
  if (ui.editor.is_read_only) return is_flat ? "Drag to look around." : "Drag to walk around the figure.";
  if (ui.editor.is_placing_reference)
    return ui.state.is_touched ? "Drag to move the image. Pinch to scale it."
                               : "Drag to move the image. Scroll to scale it.";
  if (const char* const hint = prop_hint(ui)) return hint;
  switch (ui.editor.tool()) {
    case Tool::Rotate:
      return ui.editor.selection().joint() < 0 ? "Drag a joint to turn it." : "Drag the joint, or one of its rings.";
    case Tool::Chain:
      return ui.editor.chain_tool().has_chain() ? "Drag the target, or the pole to steer the bend."
                                                : "Pick a hand or a foot.";
    case Tool::Pin: return "Click a joint to pin it, and again to free it.";
    case Tool::Place: return "Drag a figure to move it, or its ring to turn it.";
    case Tool::Body:
      return body_handles(ui.editor.guide()).empty() ? "Six handles are for humanoids, and there is none here."
                                                     : "Drag a handle. The other five stay, and the rest follows.";
    case Tool::Draw:
      return ui.editor.selection().joint() < 0 ? "Click to start a skeleton, or pick a joint to go on from."
                                               : "Click to add a bone. Drag a joint to move it.";
    case Tool::Map:
      return std::array{"1 of 4: click the hips.", "2 of 4: click the head.", "3 of 4: click the figure's left hand.",
                        "4 of 4: click a foot."}[ui.editor.landmarks.size()];
    case Tool::Rig: return rigging_hint(ui);
    case Tool::AutoIk: break;
  }
  const std::vector<Marker> markers = list_markers(ui.editor);
  if (std::ranges::count(markers, MarkerKind::Gaze, &Marker::kind) > 0)
    return "Drag the eye to where the head should look.";
  if (ui.editor.is_symmetric) return "Symmetry is on: the limb that you move is mirrored.";
  if (ui.editor.is_camera_locked()) return "Drag any joint to pose. The camera is locked.";
  if (ui.state.frame.is_shown) return "The frame is the picture. Drag to compose it.";
  if (ui.layout.is_narrow || ui.state.chrome != Chrome::Full) return "Drag any joint to pose the figure.";
  return is_flat ? "Drag any joint to pose. Drag the background to pan. Drop in your own model."
                 : "Drag any joint to pose. Drag the background to orbit. Drop in your own model.";
}

Message status_of(const Ui& ui) {
  const PointerDrag* const drag = ui.pointers.drag();
  if (drag == nullptr) return {tool_hint(ui)};
  const DragFeedback& feedback = drag->feedback();
  const bool can_lengthen = ui.editor.tool() == Tool::AutoIk && feedback.chain_root >= 0 && !ui.layout.is_narrow;
  const char* const wheel_hint = can_lengthen ? ". Scroll to change the chain's length." : "";
  if (feedback.is_miss) {
    const Message reason = explain(ui.scene(), feedback);
    return {text({reason.text, wheel_hint}), reason.tone};
  }
  if (!can_lengthen) return {tool_hint(ui)};
  return {text({"Turning from ", joint_label(ui.skeleton(), feedback.chain_root), wheel_hint})};
}

/// Centred in the free area, with its text ending at `bottom`. Returns where the text of one above it may end.
float draw_pill(const Ui& ui, const Message& message, float bottom) {
  const Eigen::AlignedBox2f& area = ui.layout.viewport.free_area;
  std::string words;
  for (size_t start = 0; start < message.text.size();) {
    const size_t end = std::min(message.text.find('\n', start), message.text.size());
    words += text({start > 0 ? "\n" : "", legible(std::string_view(message.text).substr(start, end - start))});
    start = end + 1;
  }
  const float wrap = std::clamp(area.sizes().x() - 48, 60.0F, 640.0F);
  const ImVec2 size = ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap);
  const ImVec2 at(std::floor(area.center().x() - (size.x / 2)), std::floor(bottom - size.y));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const bool is_plain = message.tone == Tone::Plain;
  list.AddRectFilled(at - ImVec2(14, 7), at + size + ImVec2(14, 7), color::faded(palette.panel, is_plain ? 0.7F : 1),
                     15);
  list.AddText(nullptr, 0, at, is_plain ? palette.muted : palette.of(message.tone), words.c_str(), nullptr, wrap);
  return at.y - 20;
}

/// The file's warnings stay true after the notice has gone, so they can be read again here.
void draw_warnings_button(const Ui& ui) {
  const std::vector<std::string>& warnings = ui.scene().document().warnings;
  if (warnings.empty() || warnings == ui.editor.dismissed_warnings) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(2, 2));
  begin_card("File", "group", {ui.layout.is_narrow ? 6 : 12, 68}, Vec2::Zero());
  ImGui::PopStyleVar();
  const std::string words =
      text({icon::kCircleAlert, "  ", count(warnings), warnings.size() > 1 ? " warnings" : " warning"});
  const ImVec2 size(ImGui::CalcTextSize(words.c_str()).x + 20, ImGui::GetFrameHeight());
  if (button_face("Warnings", words, size, 0, palette.raised, palette.warning)) ui.editor.emit("warnings");
  tooltip("Read what was wrong with the file");
  ImGui::End();
}

}  // namespace

void result_line(const Ui& ui, const SolveResult& result) {
  const Message message = explain(ui.editor.scene(), result);
  plain_text(result.reached() ? icon::kCircleCheck : icon::kCircleAlert, palette.of(message.tone));
  ImGui::SameLine();
  paragraph(message.text, palette.of(message.tone));
  if (result.reached() || result.distance == 0) return;
  ImGui::Indent(22);
  paragraph(formatted("%.3g short of the target", result.distance));
  ImGui::Unindent(22);
}

void draw_status(const Ui& ui) {
  if (ui.state.chrome == Chrome::None) return;
  const Editor& editor = ui.editor;
  float bottom = ui.layout.viewport.free_area.max().y() - 20;
  bottom = draw_pill(ui, editor.notice.text.empty() ? status_of(ui) : editor.notice, bottom);
  for (const auto& [id, warning] : editor.standing_warnings) bottom = draw_pill(ui, {warning, Tone::Warning}, bottom);
  draw_warnings_button(ui);
  draw_tracing_card(ui);
  draw_rigging_card(ui);
}

}  // namespace limber::viewer
