// Props to add, those in the scene, and what can be done with the picked one.
#include "base/text.h"
#include "math/rotation.h"
#include "posing/props.h"
#include "viewer/editor/prop_commands.h"
#include "viewer/editor/prop_gizmo.h"
#include "viewer/editor/prop_placement.h"
#include "viewer/editor/sitting.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {
namespace {

const char* prop_icon(std::string_view built_in) {
  static constexpr std::array<std::pair<std::string_view, const char*>, 10> kPropIcons = {
      {{"cylinder", icon::kCylinder},
       {"sphere", icon::kCircle},
       {"chair", icon::kArmchair},
       {"table", icon::kTable},
       {"stairs", icon::kChartNoAxesColumnIncreasing},
       {"wall", icon::kBrickWall},
       {"cup", icon::kCoffee},
       {"phone", icon::kSmartphone},
       {"sword", icon::kSword},
       {"staff", icon::kSlash}}};
  for (const auto& [name, glyph] : kPropIcons) {
    if (name == built_in) return glyph;
  }
  return icon::kBox;
}

/// Starts the next cell of a grid that fills the panel's width, and returns the cell's width.
float next_grid_cell(int index, int columns) {
  if (index % columns != 0) ImGui::SameLine();
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return std::floor((ImGui::GetWindowContentRegionMax().x + gap) / static_cast<float>(columns)) - gap;
}

/// An icon above its caption. `label` is its name for screen readers.
bool prop_tile(int index, const char* glyph, const std::string& caption, const std::string& label) {
  constexpr float kCaptionSize = 13;
  const ImVec2 size(next_grid_cell(index, ImGui::GetWindowContentRegionMax().x > 330 ? 6 : 4), 46);
  const bool is_clicked = button_face(label.c_str(), "", size, palette.field, palette.raised, 0);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 top = ImGui::GetItemRectMin() + ImVec2(size.x / 2, 6);
  list.AddText(ImFloor(top - ImVec2(ImGui::CalcTextSize(glyph).x / 2, 0)), ImGui::GetColorU32(palette.text), glyph);
  const float width = ImGui::CalcTextSize(caption.c_str()).x * kCaptionSize / ImGui::GetFontSize();
  list.AddText(nullptr, kCaptionSize, ImFloor(top + ImVec2(-width / 2, 22)), ImGui::GetColorU32(palette.muted),
               caption.c_str());
  return is_clicked;
}

void draw_prop_tiles(Editor& editor) {
  const std::span<const char* const> names = built_in_props();
  for (int p = 0; p < count(names); ++p) {
    const std::string caption = built_in_label(names[p]);
    const std::string label = text({"Add ", caption.ends_with('s') ? "" : "a ", names[p]});
    if (prop_tile(p, prop_icon(names[p]), caption, label)) bring_in_prop(editor, make_prop(names[p]));
  }
  if (prop_tile(count(names), icon::kFolderOpen, "File…", "Add a model from a file…")) editor.emit("open", "prop");
  tooltip("A glTF, FBX or zipped model. One with no skeleton can also be dropped on the page");
}

void draw_prop_list(Editor& editor) {
  const Document& document = editor.scene().document();
  const Shared<std::vector<Prop>> props = document.props;
  const int columns = std::ranges::all_of(*props, &Prop::is_built_in) ? 3 : 2;
  for (int p = 0; p < count(*props); ++p) {
    const Prop& prop = (*props)[p];
    const bool is_picked = prop.id == editor.selection().prop();
    if (!list_row(prop.id, prop_label(document, prop), is_picked, next_grid_cell(p, columns))) continue;
    if (!handles_props(editor.tool())) editor.set_tool(Tool::AutoIk);
    editor.pick_prop(prop.id);
  }
}

void draw_holding_buttons(Editor& editor, const Prop& prop) {
  const Humanoid* const body = editor.picked_body();
  if (body == nullptr) return;
  const auto holds = [&](Side side) {
    return std::ranges::count(prop.grips, holding_joint(*body, side), &limber::Grip::joint) > 0;
  };
  const int held = (holds(Side::Left) ? 1 : 0) + (holds(Side::Right) ? 2 : 0);
  static constexpr std::array kLabels = {"Hold in left hand", "Hold in right hand", "Hold in both hands"};
  static constexpr std::array kCaptions = {"Left", "Right", "Both"};
  row_label("Hold in hand");
  const float width = std::floor((ImGui::GetContentRegionAvail().x - (2 * ImGui::GetStyle().ItemSpacing.x)) / 3);
  int clicked = -1;
  for (int way = 0; way < count(kLabels); ++way) {
    if (way > 0) ImGui::SameLine();
    const bool is_on = held == way + 1;
    if (button_face(kLabels[way], kCaptions[way], {width, ImGui::GetFrameHeight()},
                    is_on ? palette.accent_fill : palette.field, is_on ? palette.accent_fill : palette.raised,
                    is_on ? palette.on_accent : palette.text))
      clicked = way;
    last_control().is_on = is_on;
    tooltip(kLabels[way]);
  }
  if (clicked >= 0 && held == clicked + 1) return release_picked_prop(editor);
  if (clicked == 0 || clicked == 1) hold_picked_prop(editor, {clicked == 0 ? Side::Left : Side::Right});
  if (clicked == 2 && held == 1) hold_picked_prop(editor, {Side::Left, Side::Right});
  if (clicked == 2 && held != 1) hold_picked_prop(editor, {Side::Right, Side::Left});
}

/// Whether it is too thin to sit on.
bool is_slight(const Editor& editor, const Prop& prop) {
  const Vec3 sizes = extent_local(prop).sizes().cwiseProduct(prop.placed_world.scale).cwiseAbs();
  return sizes.sum() - sizes.minCoeff() - sizes.maxCoeff() < 0.1F * editor.guide().size;
}

void draw_prop_actions(const Ui& ui, const Prop& prop) {
  Editor& editor = ui.editor;
  const bool is_held = !prop.grips.empty();
  const float width = next_grid_cell(0, 2);
  if (is_held) {
    if (button("Let go", icon::kHand, width)) release_picked_prop(editor);
  } else {
    ImGui::BeginDisabled(is_slight(editor, prop) || editor.picked_body() == nullptr ||
                         ui.scene().dimensions() == Dimensions::Two);
    if (button("Sit here", icon::kArmchair, width)) sit_on_picked_prop(editor);
    tooltip("Sit the figure that was last touched on it");
    ImGui::EndDisabled();
  }
  ImGui::SameLine();
  if (button("Put down", icon::kArrowDownToLine, width)) put_down_picked_prop(editor);
  tooltip("On the floor, or on what is under it  (D)");
  if (button("Duplicate", icon::kCopy, width)) duplicate_picked_prop(editor);
  ImGui::SameLine();
  if (button("Remove", icon::kTrash2, width)) remove_picked_prop(editor);
  tooltip("Take it out of the scene  (Delete)");
  if (prop.is_built_in) return;
  if (button("Give it bones", icon::kBone, -1)) editor.emit("rigProp");
  tooltip("Open this model alone, as a figure that can be posed");
}

/// Of the two sets of XYZ angles, the smaller: a chair that faces away reads 0, 180, 0.
Vec3 plainest_degrees(const Quat& rotation) {
  const Vec3 first = to_euler(rotation);
  const Vec3 second = other_euler(first).unaryExpr([](float angle) { return wrapped_near(angle, 0); });
  return (second.squaredNorm() < first.squaredNorm() ? second : first) * degrees(1);
}

/// In the world's axes, with the rotation as XYZ angles from standing upright.
void draw_prop_numbers(const Ui& ui, const Prop& prop) {
  const Transform world = shown_transform(ui.scene(), prop);
  const Quat upright = ui.scene().document().upright;
  const float size = ui.editor.guide().size;
  LocalChange change;
  row_label("Position");
  if (Vec3 position = world.translation;
      vector_fields("Position", position, 2e-3F * size, length_format(size), ui.position_axes()))
    change.translation = position;
  row_label("Rotation");
  const bool is_kept = ui.state.held_numbers && ui.state.held_joint == -1;
  if (Vec3 angles = is_kept ? *ui.state.held_numbers : plainest_degrees(upright * world.rotation);
      vector_fields("Rotation", angles, 0.5F, "%.0f°", ui.scene().dimensions() == Dimensions::Two ? 4 : 7)) {
    change.rotation = (upright.conjugate() * from_euler(angles * radians(1))).normalized();
    ui.state.held_numbers = angles;
    ui.state.held_joint = -1;
  }
  row_label("Scale");
  const float largest = world.scale.cwiseAbs().maxCoeff();
  const char* const format = largest < 0.1F ? "%.4f" : "%.2f";
  if (Vec3 scale = world.scale; vector_fields("Scale", scale, 4e-3F * largest, format, 7, 1e-6F, 1e6F))
    change.scale = scale;
  if (change.translation || change.rotation || change.scale)
    ui.editor.edit([&](Scene& scene) { move_prop(scene, prop.id, change); });
  if (float longest = size_of_prop(prop);
      number_row("Size", longest, 2e-3F * size, length_format(size), 1e-3F * size, 1e3F * size))
    resize_picked_prop(ui.editor, longest);
  tooltip("Its longest side. The others keep in proportion");
}

void draw_clasp_button(Editor& editor) {
  const bool are_joined = !joined_hands(editor).empty();
  const bool can_join = hands_to_join(editor).has_value();
  if (!are_joined && !can_join) return;
  heading("Two figures");
  const float width = next_grid_cell(0, 2);
  ImGui::BeginDisabled(!can_join);
  if (button("Hold hands", icon::kHandshake, width)) join_hands(editor);
  tooltip("The figure that was last touched takes the nearest free hand of another");
  ImGui::EndDisabled();
  ImGui::SameLine();
  ImGui::BeginDisabled(!are_joined);
  if (button("Part hands", icon::kHand, width)) part_hands(editor);
  ImGui::EndDisabled();
}

}  // namespace

void draw_props_panel(const Ui& ui) {
  Editor& editor = ui.editor;
  draw_prop_tiles(editor);  // Above the list, so that they stay where they are as it grows.
  if (!ui.scene().document().props->empty()) {
    ImGui::Separator();
    draw_prop_list(editor);
  }
  if (editor.picked_prop() != nullptr) {
    // A copy, as any of the buttons may change the props.
    const Prop prop = *editor.picked_prop();
    ImGui::Separator();
    // What the prop is most likely for comes first, as a phone's sheet shows only one of these rows.
    const bool is_for_holding = is_slight(editor, prop);
    if (is_for_holding) draw_holding_buttons(editor, prop);
    draw_prop_actions(ui, prop);
    if (!is_for_holding) draw_holding_buttons(editor, prop);
  }
  if (editor.picked_prop() != nullptr) draw_prop_numbers(ui, Prop(*editor.picked_prop()));
  draw_clasp_button(editor);
}

}  // namespace limber::viewer
