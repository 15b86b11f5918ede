#include "viewer/editor/shortcuts.h"

#include "base/text.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/drawings.h"
#include "viewer/editor/key_commands.h"
#include "viewer/editor/prop_commands.h"
#include "viewer/editor/rigging_commands.h"
#include "viewer/editor/tracing.h"

namespace limber::viewer {
namespace {

bool run_command(Editor& editor, const std::string& key, bool shift) {
  if (key == "z" && !shift) {
    editor.undo();
  } else if (key == "z" || key == "y") {
    editor.redo();
  } else {
    return false;
  }
  return true;
}

/// Through the joints that are shown, and round again.
void pick_next_joint(Editor& editor, int step, bool adds) {
  const std::vector<RigGuide::Bone>& bones = editor.guide().bones;
  int joint = editor.selection().joint() < 0 && step < 0 ? 0 : editor.selection().joint();
  for (int tried = 0; tried < count(bones); ++tried) {
    joint = (joint + step + count(bones)) % count(bones);
    if (bones[joint].is_shown) return editor.pick_joint(joint, adds);
  }
}

/// A little above the picked joint, or in the middle of the view. The arrows then move it.
void draw_joint_by_key(Editor& editor) {
  const View view = editor.view();
  const int picked = editor.selection().joint();
  draw_joint_at(editor, picked < 0 ? Vec2(view.viewport().free_area.center())
                                   : view.project(editor.scene().world_position(picked)) - Vec2(0, 60));
}

/// Drags the picked joint a few pixels, as the pointer would. With none picked, it moves the camera.
void nudge(Editor& editor, const Vec2& direction, bool shift) {
  const View view = editor.view();
  if (editor.is_placing_reference) return move_reference(editor, direction * (shift ? 1 : 8));
  if (shows_rest_pose(editor) && (editor.selection().joint() >= 0 || editor.rigging.mode == RiggingMode::Pictures))
    return RiggingDrag::nudge(editor, direction * (shift ? 2 : 8));
  if (editor.selection().prop() >= 0 && !editor.is_read_only)
    return nudge_picked_prop(editor, direction * (shift ? 2 : 8));
  if (editor.selection().joint() < 0 || editor.is_read_only || editor.tool() == Tool::Rig)
    return editor.move_camera(view.is_flat() || shift ? view.panned(24 * direction) : view.orbited(24 * direction));
  editor.commit();
  editor.notice = {};
  const std::unique_ptr<PointerDrag> drag = PointerDrag::start(editor, Grip{editor.selection().joint()}, Vec2::Zero());
  if (!drag) return;
  drag->move(editor, direction * (shift ? 3 : 12));
  drag->finish(editor);
  editor.commit();
  if (drag->feedback().is_miss) editor.notice = explain(editor.scene(), drag->feedback());
}

bool run_view_shortcut(Editor& editor, const std::string& key, bool shift) {
  const std::array<std::pair<const char*, Vec2>, 4> arrows = {
      {{"arrowleft", {-1, 0}}, {"arrowright", {1, 0}}, {"arrowup", {0, -1}}, {"arrowdown", {0, 1}}}};
  for (const auto& [name, direction] : arrows) {
    if (key != name) continue;
    nudge(editor, direction, shift);
    return true;
  }
  for (const StandardView& view : standard_views()) {
    if (key != view.key || editor.view().is_flat()) continue;
    look_from(editor, view);
    return true;
  }
  if (key != "+" && key != "=" && key != "-") return false;
  const Vec2 middle = editor.view().viewport().free_area.center();
  if (editor.is_placing_reference) {
    move_reference(editor, Vec2::Zero(), key == "-" ? 1 / 1.05F : 1.05F, middle);
  } else {
    editor.move_camera(editor.view().zoomed(key == "-" ? 0.8F : 1.25F, middle));
  }
  return true;
}

/// The keys that would change a pose which the Rig tool may not be showing do its own work instead, or nothing.
bool run_rigging_shortcut(Editor& editor, const std::string& key) {
  RiggingState& state = editor.rigging;
  const int picked = editor.selection().joint();
  if (key == "s") {
    state.is_symmetric = !state.is_symmetric;
  } else if (key == "enter") {
    if (state.mode != RiggingMode::Bones) return true;
    const std::vector<RestPoint> points = rest_points(editor);
    const Vec2 from = editor.view().project(points[std::max(picked - points[0].joint, 0)].position_world);
    add_bone_at(editor, from - Vec2(0, 60));
  } else if (key == "delete" || key == "backspace") {
    if (state.mode == RiggingMode::Bones) delete_picked_joint(editor);
    if (state.mode == RiggingMode::Pictures && picked_layers(editor).size() > 1) remove_picked_layer(editor);
  } else {
    return key == "x" || key == "d";
  }
  return true;
}

bool run_posing_shortcut(Editor& editor, const std::string& key, bool shift) {
  const bool is_delete = key == "delete" || key == "backspace";
  const bool is_next = key == "]" || key == "}" || key == "pagedown";
  if (is_next || key == "[" || key == "{" || key == "pageup") {
    editor.notice = {};
    pick_next_joint(editor, is_next ? 1 : -1, shift);
  } else if (key == "enter" && editor.tool() == Tool::Draw) {
    draw_joint_by_key(editor);
  } else if (key == "enter" && editor.selection().joint() >= 0) {
    (editor.tool() == Tool::Map ? point_out : toggle_pin)(editor, editor.selection().joint());
  } else if (is_delete && editor.selection().joint() >= 0) {
    editor.tool() == Tool::Draw ? delete_picked_joint(editor) : reset_picked(editor, shift);
  } else if (is_delete && editor.selection().prop() >= 0) {
    remove_picked_prop(editor);
  } else if (key == "x") {
    mirror_figure(editor, Mirroring::Flip);
  } else if (key == "d") {
    editor.selection().prop() >= 0 ? put_down_picked_prop(editor) : ground_figure(editor);
  } else if (key == "s") {
    editor.is_symmetric = !editor.is_symmetric;
    editor.notice = {editor.is_symmetric ? "Symmetry is on." : "Symmetry is off.", Tone::Plain,
                     [was_on = editor.is_symmetric](const Editor& now) { return now.is_symmetric == was_on; }};
  } else {
    return false;
  }
  return true;
}

bool run_timeline_shortcut(Editor& editor, const std::string& key) {
  Timeline& timeline = editor.timeline;
  const double frame = editor.scene().document().frame;
  const std::array<std::pair<const char*, double>, 4> jumps = {{{"arrowleft", std::ceil(frame) - 1},
                                                                {"arrowright", std::floor(frame) + 1},
                                                                {"home", timeline.start_frame()},
                                                                {"end", timeline.end_frame()}}};
  for (const auto& [name, to_frame] : jumps) {
    if (key != name) continue;
    timeline.seek(editor, to_frame);
    editor.emit("change");
    return true;
  }
  if (key == " ") {
    timeline.set_playing(editor, !timeline.is_playing());
  } else if (key == "k") {
    timeline.set_key(editor);
  } else if (key == "l") {
    timeline.loops = !timeline.loops;
  } else if (key == "o") {
    timeline.shows_onion_skins = !timeline.shows_onion_skins;
  } else {
    return false;
  }
  return true;
}

/// Delete, X and Ctrl+C are for the keys while some are selected, and otherwise for the pose.
bool run_key_shortcut(Editor& editor, const std::string& key, const KeyEvent& event) {
  Timeline& timeline = editor.timeline;
  const bool has_selection = !timeline.lanes.selection(editor).frames.empty();
  const bool is_delete = key == "delete" || key == "backspace";
  if (event.command) {
    if (key == "c" && !has_selection) timeline.copied_keys.reset();  // Ctrl+V is to paste the pose that is copied now.
    if (key == "a") {
      select_all_keys(editor, lane_at_hand(editor));
    } else if (key == "c" && has_selection) {
      copy_selected_keys(editor);
    } else if (key == "v" && timeline.copied_keys) {
      paste_copied_keys(editor);
    } else {
      return false;
    }
  } else if (key == "," || key == "." || key == "<" || key == ">") {
    step_to_key(editor, key == "." || key == ">" ? 1 : -1, event.shift || key == "<" || key == ">");
  } else if (key == "z") {
    timeline.window.zoom(event.shift ? 0.5 : 2, editor.scene().document().frame);
  } else if (key == "x" && has_selection) {
    mirror_selected_keys(editor);
  } else if (is_delete && (has_selection || (lane_at_hand(editor) == Lane::Picked && has_keys_at_hand(editor)))) {
    delete_keys_at_hand(editor);
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool run_shortcut(Editor& editor, Pointers& pointers, const KeyEvent& event) {
  const std::string key = lower_case(event.key);
  if (key == "escape" && editor.baker.is_running()) {
    editor.baker.stop(editor);
    return true;
  }
  if (key == "escape") {
    if (pointers.cancel(editor)) return true;
    if (editor.timeline.is_open() && !editor.timeline.lanes.selection(editor).frames.empty()) {
      editor.timeline.lanes.select_none();
      return true;
    }
    if (std::exchange(editor.is_placing_reference, false)) return true;
    if (editor.tool() == Tool::Rig && editor.selection().joint() < 0) {
      editor.set_tool(Tool::AutoIk);
      return true;
    }
    const bool was_mapping = std::exchange(editor.shows_new_map, false) || editor.tool() == Tool::Map;
    if (editor.tool() == Tool::Map) editor.set_tool(Tool::AutoIk);
    const bool had_something = was_mapping || editor.selection().joint() >= 0 || editor.selection().handle() >= 0 ||
                               editor.selection().prop() >= 0 || !editor.notice.text.empty();
    editor.pick_joint(-1);
    editor.notice = {};
    return had_something;
  }
  if (pointers.is_pressed()) return false;
  if (key == "f" && !event.command) {
    frame_figures(editor);
    return true;
  }
  if (editor.timeline.is_open() && !event.command && !event.shift && run_timeline_shortcut(editor, key)) return true;
  if (editor.timeline.is_open() && run_key_shortcut(editor, key, event)) return true;
  if (!event.command && run_view_shortcut(editor, key, event.shift)) return true;
  if (editor.is_read_only) return false;
  if (event.command) return run_command(editor, key, event.shift);

  if (editor.tool() == Tool::Rig && run_rigging_shortcut(editor, key)) return true;
  if ((key == "delete" || key == "backspace") && editor.selection().handle() >= 0) {
    return editor.edit_once([&](Scene& scene) { scene.remove_handle(editor.selection().handle()); });
  }
  for (const auto& [letter, tool] : {std::pair{"m", Tool::AutoIk},
                                     {"r", Tool::Rotate},
                                     {"i", Tool::Chain},
                                     {"p", Tool::Pin},
                                     {"g", Tool::Place},
                                     {"h", Tool::Body},
                                     {"b", Tool::Draw}}) {
    if (key != letter) continue;
    editor.set_tool(tool);
    return true;
  }
  return run_posing_shortcut(editor, key, event.shift);
}

}  // namespace limber::viewer
