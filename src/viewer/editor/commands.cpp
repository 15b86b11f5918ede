#include "viewer/editor/commands.h"

#include "base/error.h"
#include "camera/prop_extent.h"
#include "figures/as_body.h"
#include "posing/placement.h"
#include "posing/skeleton_edits.h"
#include "rig/limbs.h"
#include "viewer/editor/prop_commands.h"
#include "viewer/editor/rigging_commands.h"

namespace limber::viewer {
namespace {

constexpr std::array<StandardView, 6> kStandardViews = {{{"Front", "1", {0, 0, 1}},
                                                         {"Back", "2", {0, 0, -1}},
                                                         {"Left", "3", {1, 0, 0}},
                                                         {"Right", "4", {-1, 0, 0}},
                                                         {"Top", "5", {0, 1, 0.035F}},
                                                         {"3/4", "6", {0.6F, 0.2F, 1}}}};

}  // namespace

void edit_figure(Editor& editor, const std::function<void(Scene&, int)>& change) {
  editor.edit_once([&](Scene& scene) { change(scene, editor.selection().figure()); });
}

bool edit_limb(Editor& editor, int joint, const std::function<void(Scene&)>& change) {
  return editor.edit([&](Scene& scene) {
    change(scene);
    if (editor.is_symmetric) mirror_limb(scene, joint);
  });
}

bool is_pinned(const Scene& scene, int joint) { return std::ranges::count(scene.document().pins, joint) > 0; }

void toggle_pin(Editor& editor, int joint) {
  std::vector<int> pins = editor.scene().document().pins;
  if (std::erase(pins, joint) == 0) pins.push_back(joint);
  editor.edit_once([&](Scene& scene) { scene.set_pins(pins); });
}

void pick_pins(Editor& editor) {
  editor.set_tool(Tool::AutoIk);
  editor.pick_joint(-1);
  for (const int pin : editor.scene().document().pins) editor.pick_joint(pin, true);
  editor.notice = {"Drag any of the pins, and they all move.", Tone::Plain};
}

void add_handle(Editor& editor, const Solver& solver) {
  editor.edit_once([&](Scene& scene) {
    if (editor.selection().joints().empty()) refuse({"Pick the joint that the handle should move."});
    auto [first, end] = std::ranges::minmax(editor.selection().joints());
    if (chain_end_for(scene.skeleton(), -1, first) != first) std::swap(first, end);  // A loose foot may come first.
    int root = first == end ? limb_start(scene, end, solver.is_two_bone) : first;
    if (solver.aims && first == end) {  // It turns alone, but for a head, which takes its neck along.
      const int neck = scene.skeleton()[end].humanoid == "head" ? scene.skeleton().find_humanoid("neck", end) : -1;
      root = neck >= 0 ? neck : end;
    }
    if (root == end && !solver.has_memory() && !solver.aims)
      refuse({"A root has no chain above it. Pick a joint further down."});
    editor.pick_handle(
        scene.add_handle({.solver = solver.name, .root = root, .end = end, .fits_curve = solver.takes_curve}));
  });
}

void apply_preset(Editor& editor, const BodyPreset& preset) {
  edit_figure(editor, [&](Scene& scene, int figure) {
    take_preset(scene, figure, preset);
    keep_cups_upright(scene, figure);
  });
}

void mirror_figure(Editor& editor, Mirroring how) {
  edit_figure(editor, [&](Scene& scene, int figure) { mirror(scene, how, figure); });
}

void ground_figure(Editor& editor) { edit_figure(editor, drop_to_ground); }

void reset_picked(Editor& editor, bool whole_limb) {
  const int joint = editor.selection().joint();
  if (joint < 0) return;
  editor.commit();
  edit_limb(editor, joint, [&](Scene& scene) {
    int top = joint;
    Vec3 unused = kZeroVector;
    if (whole_limb) hang_from_shin(scene.skeleton(), editor.guide().loose_feet, scene.pose(), top, unused);
    reset_joint(scene, whole_limb ? limb_root(scene.skeleton(), top) : joint, whole_limb);
  });
  editor.commit();
}

void reset_active_figure(Editor& editor) { edit_figure(editor, reset_figure); }

void add_figures(Editor& editor, const Document& more) {
  const int first = count(editor.scene().document().figures);
  if (!editor.restructure(
          [&](Document& document) { document = with_figures_beside(document, more, editor.floor_height()); }))
    return;
  editor.notice = summary_of_warnings(more.warnings);
  editor.pick_figure(first);
  if (!editor.is_camera_locked()) frame_figures(editor);
}

void start_mapping(Editor& editor) {
  editor.pick_joint(-1);
  editor.set_tool(Tool::Map);
  editor.landmarks.clear();
  editor.notice = {};
}

void point_out(Editor& editor, int joint) {
  editor.landmarks.push_back(joint);
  if (editor.landmarks.size() < kLandmarkNames.size()) return;
  const std::vector<int> clicked = std::exchange(editor.landmarks, {});
  const auto make_map = [&](Document& document) {
    map_humanoid(document, {clicked[0], clicked[1], clicked[2], clicked[3]});
  };
  if (!editor.restructure(make_map)) {
    editor.notice.text += " Click the hips to try again.";
    return;
  }
  editor.set_tool(Tool::AutoIk);
  editor.pick_joint(-1);
  editor.shows_new_map = true;
  editor.notice = {"The body is mapped. Its left is blue, and its right is orange.", Tone::Good};
}

void start_skeleton(Editor& editor) {
  Joint root{.name = "bone1"};
  root.rest.translation = {0, 0.9F, 0};
  Document document{Skeleton({root})};
  document.dimensions = editor.scene().dimensions();
  document.camera = Camera{{0, 0.9F, 4.6F}, {0, 0.9F, 0}};
  document.floor_height = 0;
  editor.open(std::move(document), true);
  editor.set_tool(Tool::Draw);
  editor.pick_joint(0);
}

void draw_joint_at(Editor& editor, const Vec2& pixel) {
  const int parent = editor.selection().joint();
  Vec3 anchor_world = parent < 0 ? editor.camera().target : editor.scene().world_position(parent);
  if (parent < 0 && editor.view().is_flat()) anchor_world.z() = 0;
  const Vec3 position_world = editor.view().unproject(pixel, anchor_world);
  int added = -1;
  if (editor.restructure([&](Document& document) { added = add_joint(document, parent, position_world); }))
    editor.pick_joint(added);
}

void delete_picked_joint(Editor& editor) {
  const int joint = editor.selection().joint();
  if (joint < 0) return;
  const int parent = editor.scene().skeleton().parent(joint);
  const JointRange figure = joints_of(editor.scene().document().figures[editor.selection().figure()]);
  const auto remove = [&, has_layers = !picked_layers(editor).empty()](Document& document) {
    if (has_layers && joint == figure.first)
      refuse({"The first joint carries the whole figure, so it cannot be deleted."});
    delete_joint(document, joint);
  };
  if (restructure_bones(editor, remove)) editor.pick_joint(parent);
}

void rename_picked_joint(Editor& editor, const std::string& name) {
  editor.edit_once([&](Scene& scene) {
    const int picked = editor.selection().joint();
    const JointRange figure = joints_of(scene.document().figures[figure_of(scene.document(), picked)]);
    Joint joint = scene.skeleton()[picked];
    if (std::exchange(joint.name, name) == name) return;
    for (int other = figure.first; other < figure.end && !name.empty(); ++other) {
      if (scene.skeleton()[other].name == name) refuse({"Another joint is already named ", in_quotes(name), "."});
    }
    scene.update_joint(picked, std::move(joint));
  });
}

void frame_figures(Editor& editor) {
  if (shows_rest_pose(editor) && !editor.is_camera_locked()) return frame_for_rigging(editor);
  std::vector<Vec3> points_world = outline_points(editor.scene(), editor.guide());
  append_prop_vertices(editor.scene(), points_world);
  editor.move_camera(editor.view().framing(points_world));
}

std::span<const StandardView> standard_views() { return kStandardViews; }

void look_from(Editor& editor, const StandardView& view) {
  Camera camera = editor.camera();
  const Vec3 back = editor.scene().document().upright.conjugate() * Vec3(view.back.data()).normalized();
  camera.position = camera.target + back * (camera.position - camera.target).norm();
  editor.move_camera(camera);
}

void set_focal_length(Editor& editor, float millimetres) {
  const Camera camera = editor.camera();
  const Vec3 position = camera.target + (camera.position - camera.target) * (millimetres / camera.focal_length);
  editor.move_camera(Camera{position, camera.target, millimetres});
}

}  // namespace limber::viewer
