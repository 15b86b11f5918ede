// The line at the bottom: a hint, why a drag is missing, or a notice.
#include "base/text.h"
#include "viewer/panels/ui.h"

namespace limber::viewer {
namespace {

const char* tool_hint(const Ui& ui) {
  const bool is_flat = ui.scene().dimensions() == Dimensions::Two;
  if (ui.editor.is_read_only) return is_flat ? "Drag to look around." : "Drag to walk around the figure.";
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
    case Tool::AutoIk: break;
  }
  const std::vector<Marker> markers = list_markers(ui.editor);
  if (std::ranges::count(markers, MarkerKind::Gaze, &Marker::kind) > 0)
    return "Drag the eye to where the head should look.";
  if (ui.editor.is_symmetric) return "Symmetry is on: the limb that you move is mirrored.";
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

}  // namespace

void result_line(const Ui& ui, const SolveResult& result) {
  const Message message = explain(ui.editor.scene(), result);
  plain_text(result.reached() ? icon::kCircleCheck : icon::kCircleAlert, palette.of(message.tone));
  ImGui::SameLine();
  paragraph(message.text, palette.of(message.tone));
  if (result.reached() || result.distance == 0) return;
  ImGui::Indent(22);
  ImGui::TextDisabled("%.3g short of the target", static_cast<double>(result.distance));
  ImGui::Unindent(22);
}

void draw_status(const Ui& ui) {
  if (ui.state.chrome == Chrome::None) return;
  const Message message = ui.editor.notice.text.empty() ? status_of(ui) : ui.editor.notice;
  const Eigen::AlignedBox2f& area = ui.layout.viewport.free_area;
  const std::string words = legible(message.text);
  const char* const start = words.c_str();
  const char* const end = start + words.size();
  const float wrap = std::clamp(area.sizes().x() - 48, 60.0F, 640.0F);
  const ImVec2 size = ImGui::CalcTextSize(start, end, false, wrap);
  const ImVec2 at(std::floor(area.center().x() - (size.x / 2)), std::floor(area.max().y() - size.y - 20));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const bool is_plain = message.tone == Tone::Plain;
  list.AddRectFilled(at - ImVec2(14, 7), at + size + ImVec2(14, 7), color::faded(palette.panel, is_plain ? 0.7F : 1),
                     15);
  list.AddText(nullptr, 0, at, is_plain ? palette.muted : palette.of(message.tone), start, end, wrap);
}

}  // namespace limber::viewer
