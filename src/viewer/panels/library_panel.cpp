// The ready-made poses and the user's own, by group or by search.
#include "base/text.h"
#include "viewer/editor/commands.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

constexpr std::array kShelfLabels = {"Basics", "Standing", "Sitting", "Floor",   "Walking",
                                     "Sport",  "Fighting", "Dance",   "Gesture", "Mine"};
static_assert(kShelfLabels.size() == LibraryUi::kSavedShelf + 1);

/// Whether each word of the search is somewhere in the name or the shelf's label.
bool matches_search(const std::string& search, std::string_view name, int shelf) {
  const std::string known = lower_case(text({name, " ", kShelfLabels[shelf]}));
  for (size_t start = 0; start < search.size();) {
    const size_t end = std::min(search.find(' ', start), search.size());
    if (known.find(search.substr(start, end - start)) == std::string::npos) return false;
    start = end + 1;
  }
  return true;
}

/// Two rows of five.
void draw_shelf_chips(LibraryUi& library) {
  constexpr size_t kPerRow = kShelfLabels.size() / 2;
  const ControlGroup group("radiogroup", "Group");
  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 2));
  float padding = 0;
  for (int shelf = 0; shelf < count(kShelfLabels); ++shelf) {
    if (shelf % kPerRow == 0) {
      padding = room / kPerRow;
      for (const char* label : std::span(kShelfLabels).subspan(shelf, kPerRow))
        padding -= ImGui::CalcTextSize(label).x / kPerRow;
    } else {
      ImGui::SameLine();
    }
    const char* const label = kShelfLabels[shelf];
    const bool is_on = shelf == library.shelf && library.search.empty();
    const ImVec2 size(std::floor(ImGui::CalcTextSize(label).x + padding), ImGui::GetFrameHeight());
    if (button_face(label, label, size, is_on ? palette.accent_fill : 0, is_on ? palette.accent_fill : palette.raised,
                    is_on ? palette.on_accent : palette.muted)) {
      library.shelf = shelf;
      library.search.clear();
    }
    last_control().role = "radio";
    last_control().is_on = is_on;
  }
  ImGui::PopStyleVar();
  ImGui::Dummy({0, 0});
}

void draw_library_filters(const Ui& ui) {
  LibraryUi& library = ui.state.library;
  const float room = ImGui::GetContentRegionAvail().x;
  search_field("Search poses", library.search, ui.layout.is_narrow ? 0.58F * room : room);
  if (!ui.layout.is_narrow) return draw_shelf_chips(library);
  // A phone's sheet has no height to spare.
  ImGui::SameLine();
  if (choice_field("Group", kShelfLabels, library.shelf)) library.search.clear();
}

/// Returns how many there are.
int draw_pose_grid(const Ui& ui) {
  const LibraryUi& library = ui.state.library;
  const std::string search = lower_case(library.search);
  int shown = 0;
  int id = 0;
  for (const SavedPose& saved : library.saved) {
    --id;
    const int shelf = LibraryUi::kSavedShelf;
    if (search.empty() ? library.shelf != shelf : !matches_search(search, saved.name, shelf)) continue;
    if (thumbnail_button(ui, id, saved.name, shown++ == 0, [&] { return Thumbnail{saved.pose}; }))
      edit_figure(ui.editor, [&](Scene& scene, int figure) { take_pose(scene, figure, saved.pose, saved.lift); });
  }
  id = 0;
  for (const BodyPreset& preset : body_presets()) {
    ++id;
    const bool is_on_shelf = library.shelf == 0 ? preset.is_original : library.shelf == preset.group + 1;
    if (search.empty() ? !is_on_shelf : !matches_search(search, preset.name, preset.group + 1)) continue;
    if (thumbnail_button(ui, id, preset.name, shown++ == 0, [&] { return Thumbnail{pose_of(preset)}; }))
      apply_preset(ui.editor, preset);
  }
  return shown;
}

void draw_saved_pose_buttons(const Ui& ui) {
  const float width =
      ((ImGui::GetContentRegionAvail().x + ImGui::GetStyle().ItemSpacing.x) / 3) - ImGui::GetStyle().ItemSpacing.x;
  if (button("Import…", "", width)) ui.editor.emit("importPoses");
  tooltip("Add the poses of a file that was exported here");
  ImGui::BeginDisabled(ui.state.library.saved.empty());
  ImGui::SameLine();
  if (button("Export all", "", width)) ui.editor.emit("exportPoses");
  tooltip("Download your poses as one file");
  ImGui::SameLine();
  if (button("Delete…", "", width)) ui.editor.emit("deletePoses");
  tooltip("Choose poses to delete");
  ImGui::EndDisabled();
}

}  // namespace

void draw_pose_library(const Ui& ui) {
  draw_library_filters(ui);
  const LibraryUi& library = ui.state.library;
  const bool shows_saved = library.search.empty() && library.shelf == LibraryUi::kSavedShelf;
  if (draw_pose_grid(ui) == 0)
    paragraph(shows_saved ? "Poses that you save are listed here, for any humanoid." : "No pose has that in its name.");
  if (button("Save this pose…", icon::kBookmarkPlus, -1)) ui.editor.emit("savePose");
  tooltip("Keep it under Mine");
  if (shows_saved) draw_saved_pose_buttons(ui);
}

}  // namespace limber::viewer
