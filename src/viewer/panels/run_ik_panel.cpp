// Every option of Run IK, its progress and its report.
#include "base/text.h"
#include "viewer/panels/animation.h"

namespace limber::viewer {
namespace {

/// Returns whether it is on.
bool option_switch(const char* label, bool& value, const char* hint) {
  wide_check_row(label, value);
  tooltip(hint);
  return value;
}

void frames_row(const char* label, double& value, float per_pixel, float min, float max, const char* hint,
                const char* format = "%g") {
  row_label(label);
  frames_field(label, value, per_pixel, min, max, format);
  tooltip(hint);
}

template <class Enum>
void enum_segments(const char* label, std::span<const char* const> names, Enum& value) {
  row_label(label);
  ImGui::PushID(label);
  if (int chosen = static_cast<int>(value); segments(label, names, chosen)) value = static_cast<Enum>(chosen);
  ImGui::PopID();
}

/// Shows the default until the user sets a value.
void tolerance_row(const char* label, const char* id, std::optional<float>& tolerance, float fallback,
                   const char* format, const char* hint) {
  row_label(label);
  if (float value = tolerance.value_or(fallback); number_field(id, value, 0.02F * fallback, format, 0, 1e6F))
    tolerance = value;
  tooltip(hint);
}

void curve_tolerance_rows(const char* translation_id, const char* rotation_id, CurveTolerances& tolerances,
                          float size) {
  tolerance_row("Translation", translation_id, tolerances.translation, kDefaultTranslationShare * size, "%.3g",
                "How far a joint's position curve may be off");
  tolerance_row("Rotation", rotation_id, tolerances.rotation_degrees, kDefaultRotationDegrees, "%.3g°",
                "How far a joint's rotation curve may be off");
}

void draw_range_options(const Ui& ui) {
  static constexpr std::array kSkeletons = {"All", "Active"};
  static constexpr std::array kRanges = {"All", "Current", "Start/End"};
  Baker& baker = ui.editor.baker;
  BakeOptions& options = baker.options;
  enum_segments("Skeletons", kSkeletons, baker.takes_picked_joints);
  if (baker.takes_picked_joints) paragraph("The picked handle's chain, or each picked joint and all below it.");
  if (int range = static_cast<int>(options.range); choice_row("Frame range", kRanges, range)) {
    options.range = static_cast<FrameRange>(range);
    options.start_frame = ui.editor.timeline.start_frame();
    options.end_frame = ui.editor.timeline.end_frame();
  }
  if (options.range == FrameRange::Current) paragraph("From the current frame, until you press Esc.");
  if (options.range == FrameRange::StartEnd) {
    frames_row("Start", options.start_frame, 1, 0, 1e7F, "The first frame to key");
    frames_row("End", options.end_frame, 1, 0, 1e7F, "The last frame to key");
    paragraph("Bake Keyframes keeps to this range too.");
  }
  frames_row("By frames", options.by_frames, 0.02F, 0, 1e4F, "The spacing of keys, in frames");
  frames_row("Sample rate", options.sample_rate, 0.02F, 0, 1e4F,
             "The step of the simulation, in frames: finer is smoother");
}

void draw_single_options(BakeOptions& options, float size) {
  static constexpr std::array kCompensations = {"None", "Motion blur", "Fields", "Both"};
  if (!option_switch("With single/spline IK", options.with_single, "Also bake the handles that are not multi-chain"))
    return;
  option_switch("Disable single/spline IK", options.disables_single, "Turn those handles off afterward");
  if (int kind = static_cast<int>(options.compensation); choice_row("Compensate", kCompensations, kind)) {
    options.compensation = static_cast<Compensation>(kind);
  }
  if (options.compensation == Compensation::None) return;
  if (options.compensation != Compensation::Fields) {
    frames_row("Shutter", options.shutter_degrees, 1, 0, 360,
               "Motion blur looks this angle / 720 before and after each frame", "%g°");
  }
  curve_tolerance_rows("Compensation translation", "Compensation rotation", options.compensation_tolerances, size);
  option_switch("Detection only", options.only_detects, "Change nothing, and mark where compensation is needed");
}

void draw_run_options(const Ui& ui) {
  BakeOptions& options = ui.editor.baker.options;
  const float size = skeleton_size(ui.skeleton(), std::max(ui.editor.selection().joint(), 0));
  draw_range_options(ui);
  ImGui::Separator();
  if (option_switch("Simplify", options.simplifies, "Remove as many keys as the tolerances allow")) {
    curve_tolerance_rows("Translation tolerance", "Rotation tolerance", options.simplify_tolerances, size);
    tolerance_row("World", "World tolerance", options.world_tolerance, kDefaultWorldShare * size, "%.3g",
                  "How far any joint or tip may move, with all errors added up");
  }
  ImGui::Separator();
  option_switch("Disable multi IK", options.disables_multi_chain, "Turn the multi-chain handles off afterward");
  option_switch("Redraw", ui.editor.baker.redraws, "Show each key as it is made");
  ImGui::Separator();
  draw_single_options(options, size);
}

/// As runs of whole frames: "3 to 7, 12".
void frame_list_row(const char* label, const std::vector<double>& frames, ImU32 tint) {
  constexpr int kMostListed = 6;
  std::vector<std::pair<double, double>> runs;
  for (const double frame : frames) {
    const double whole = std::nearbyint(frame);
    if (runs.empty() || whole > runs.back().second + 1) runs.emplace_back(whole, whole);
    runs.back().second = whole;
  }
  if (runs.empty()) return;
  std::string list = runs[0].first == runs.back().second ? "Frame " : "Frames ";
  for (int i = 0; i < std::min(count(runs), kMostListed); ++i) {
    const auto [first, last] = runs[i];
    list += text({i > 0 ? ", " : "", first}) + (last > first ? text({" to ", last}) : "");
  }
  if (count(runs) > kMostListed) list += text({" and ", count(runs) - kMostListed, " more runs"});
  text_row(label, list, tint);
}

void draw_report(const Ui& ui, const BakeReport& report) {
  const bool has_only_detected = ui.editor.baker.has_only_detected();
  heading(has_only_detected ? "Detected, with nothing changed" : "Baked");
  if (!has_only_detected) {
    text_row("Keys", report.keys_kept < report.keys_baked ? text({report.keys_kept, " kept of ", report.keys_baked})
                                                          : text({report.keys_baked}));
  }
  if (const WorstError& worst = report.worst_error; !has_only_detected && report.keys_kept < report.keys_baked) {
    text_row("Curve error", text({formatted("%.2g°", worst.rotation_degrees), ", and ",
                                  formatted("%.2g", worst.translation), " in position"}));
    const std::string joint = joint_label(ui.skeleton(), std::min(worst.joint, ui.skeleton().size() - 1));
    text_row("World error", text({formatted("%.2g", worst.world), " at ", joint, ", frame ", worst.frame}));
  }
  frame_list_row(has_only_detected ? "Needs keys" : "Extra keys", report.compensation_frames, color::kPole);
  frame_list_row("Missed at", report.missed_frames, palette.warning);
  if (has_only_detected && report.compensation_frames.empty()) paragraph("No compensation is needed.");
}

}  // namespace

void draw_bake_progress(const Ui& ui) {
  Baker& baker = ui.editor.baker;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x - 96, 1.0F), ImGui::GetFrameHeight());
  const float share = baker.is_open_ended() ? 0 : baker.progress();
  const std::string words = baker.is_open_ended() ? text({"Baking frame ", std::floor(baker.frame())})
                                                  : text({"Baking  ", static_cast<int>(100 * share), "%"});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, at + size, palette.field, 7);
  if (share > 0.02F)
    list.AddRectFilled(at, at + (size * ImVec2(share, 1)), color::faded(palette.accent_fill, 0.45F), 7);
  list.AddText(at + ImGui::GetStyle().FramePadding, palette.text, words.c_str());
  ImGui::InvisibleButton("progress", size);
  note_control("progressbar", "Baking").value_text = words;
  ImGui::SameLine(0, 6);
  if (button(baker.is_open_ended() ? "Stop" : "Cancel", icon::kX, -1)) baker.stop(ui.editor);
}

void draw_run_ik_panel(const Ui& ui) {
  Baker& baker = ui.editor.baker;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(9, 8));
  ImGui::AlignTextToFramePadding();
  ImGui::PopStyleVar();
  plain_text("Run IK");
  note_text("Run IK", "heading");
  ImGui::SameLine(ImGui::GetContentRegionMax().x - 28);
  if (tool_button(icon::kX, "Close Run IK", "Back to the panels")) ui.state.animation.shows_run_ik = false;

  ImGui::BeginDisabled(ui.editor.is_read_only);
  ImGui::BeginChild("options", {0, -ImGui::GetFrameHeightWithSpacing()});
  ImGui::BeginDisabled(baker.is_running());
  // The report comes first, so that it is in view however short the panel is.
  const BakeReport* const report = baker.report(ui.scene());
  if (report != nullptr && !ui.state.animation.had_report) ImGui::SetScrollY(0);
  ui.state.animation.had_report = report != nullptr;
  if (report != nullptr) {
    draw_report(ui, *report);
    ImGui::Separator();
  }
  draw_run_options(ui);
  ImGui::EndDisabled();
  ImGui::EndChild();

  if (baker.is_running()) {
    draw_bake_progress(ui);
  } else if (button("Run IK", icon::kCog, -1)) {
    baker.run_ik(ui.editor);
  }
  ImGui::EndDisabled();
}

}  // namespace limber::viewer
