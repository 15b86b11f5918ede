// Every joint's numbers, to read and to type.
#include "base/text.h"
#include "viewer/editor/channels.h"
#include "viewer/editor/commands.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {

void channel_fields(const Ui& ui, int joint, Channel channel, const char* label, std::string_view name) {
  UiState& state = ui.state;
  const bool is_held = state.held_numbers && state.held_joint == joint && state.held_channel == channel;
  Vec3 numbers = is_held ? *state.held_numbers : channel_numbers(ui.scene(), joint, channel);
  unsigned axes = 0;
  for (int k = 0; k < 3; ++k)
    axes |= has_axis(channel, ui.scene().dimensions(), k) ? 1U << static_cast<unsigned>(k) : 0U;

  const float size_parent = ui.editor.guide().size_in_parent(ui.scene(), joint);
  const auto fields = [&](float per_pixel, const char* format) {
    return vector_fields(label, numbers, per_pixel, format, axes, 0, 0, name);
  };
  bool has_changed = false;
  if (channel == Channel::Rotation) has_changed = fields(0.5F, "%.1f°");
  if (channel == Channel::Translation) has_changed = fields(1e-3F * size_parent, length_format(size_parent));
  if (channel == Channel::Scale) has_changed = fields(0.005F, "%.2f");
  if (!has_changed ||
      !edit_limb(ui.editor, joint, [&](Scene& scene) { set_channel_numbers(scene, joint, channel, numbers); }))
    return;
  state.held_numbers = numbers;
  state.held_joint = joint;
  state.held_channel = channel;
}

void draw_joint_table(const Ui& ui) {
  static constexpr std::array kChannelLabels = {"Rotation", "Position", "Scale"};
  int channel = static_cast<int>(ui.state.table_channel);
  if (segments("Numbers", kChannelLabels, channel)) ui.state.table_channel = static_cast<Channel>(channel);
  std::vector<int> rows;
  for (int j = 0; j < ui.skeleton().size(); ++j) {
    if (ui.skeleton()[j].posable) rows.push_back(j);
  }

  ImGui::BeginChild("rows");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(3, 3));
  const float row_height = ImGui::GetFrameHeightWithSpacing();
  const int picked = ui.editor.selection().joint();
  if (std::exchange(ui.state.table_joint, picked) != picked && picked >= 0 && !ImGui::IsWindowHovered()) {
    ImGui::SetScrollY((static_cast<float>(std::ranges::find(rows, picked) - rows.begin()) * row_height) -
                      (ImGui::GetWindowHeight() / 2));
  }
  const float name_width = 0.42F * ImGui::GetContentRegionAvail().x;
  ImGuiListClipper clipper;
  clipper.Begin(count(rows), row_height);
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const int joint = rows[row];
      const std::string label = joint_label(ui.skeleton(), joint);
      if (list_row(joint, label, joint == picked, name_width)) ui.editor.pick_joint(joint, ImGui::GetIO().KeyShift);
      tooltip(label.c_str());
      last_control().hint.clear();  // It is already the name.
      ImGui::SameLine();
      channel_fields(ui, joint, ui.state.table_channel, std::to_string(joint).c_str(),
                     text({label, " ", lower_case(kChannelLabels[channel])}));
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace limber::viewer
