#include <map>

#include "editor/sample_drawing.h"
#include "figures/figures.h"
#include "io/export.h"
#include "io/link/link.h"
#include "io/loader.h"
#include "io/saved/splitter.h"
#include "scene/keys.h"
#include "support.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/example.h"
#include "viewer/editor/key_commands.h"
#include "viewer/editor/lane_gesture.h"
#include "viewer/editor/rigging_commands.h"
#include "viewer/editor/shortcuts.h"

namespace limber::test {
namespace {

using namespace viewer;

/// Without the camera, which is not undone.
Bytes saved_state(const Editor& editor) {
  Document document = editor.scene().document();
  document.camera.reset();
  return export_document(document, ExportFormat::SavedScene);
}

void edit_at_random(Editor& editor, Pointers& pointers, Random& random) {
  const auto below = [&](int size) {
    return std::min(static_cast<int>(random.between(0, static_cast<float>(size))), size - 1);
  };
  const int kind = below(12);
  if (kind < 5) {
    const Vec2 from = editor.view().project(editor.scene().world_position(below(editor.scene().skeleton().size())));
    const Vec2 to = from + any_vector(random).head<2>() * 60;
    const Vec2 start = kind == 0 ? to : from;
    pointers.press(editor, {.x = start.x(), .y = start.y()});
    pointers.move(editor, {.x = to.x(), .y = to.y()});
    pointers.release(editor, {.x = to.x(), .y = to.y()});
  } else if (kind < 9) {
    const std::array keys = {"m", "m", "r", "i", "g", "b", "x", "s", "d", "]", "Enter", "Delete", "ArrowUp", "3"};
    run_shortcut(editor, pointers, {keys[below(count(keys))]});
  } else if (kind == 9) {
    add_handle(editor, solvers()[below(count(solvers()))]);
  } else if (kind == 10) {
    apply_preset(editor, body_presets()[below(count(body_presets()))]);
  } else if (count(editor.scene().document().figures) == 1) {
    add_figures(editor, make_figure("tentacle"));
  } else {
    editor.set_dimensions(below(2) == 0 ? Dimensions::Two : Dimensions::Three);
  }
}

void animate_at_random(Editor& editor, Pointers& pointers, Random& random) {
  const auto below = [&](int size) {
    return std::min(static_cast<int>(random.between(0, static_cast<float>(size))), size - 1);
  };
  const auto any_frame = [&] { return 5.0 * below(6); };
  const int kind = below(16);
  if (kind < 4) {
    editor.timeline.seek(editor, any_frame());
    edit_at_random(editor, pointers, random);
    editor.timeline.set_key(editor);
  } else if (kind < 7) {
    LaneGesture gesture(editor, below(3) == 0 ? Lane::Picked : Lane::All, any_frame(), 0.4, below(3) == 0);
    gesture.move(editor, any_frame());
    gesture.release(editor);
  } else if (kind < 13) {
    select_keys(editor, Lane::All, any_frame() / 2, 12 + any_frame());
    if (kind == 7) retime_selected_keys(editor, any_frame(), 20 + any_frame());
    if (kind == 8 || kind == 9) mirror_selected_keys(editor);
    if (kind == 10) delete_keys_at_hand(editor);
    if (kind == 11) editor.pick_joint(0);
    if (kind == 11) set_selected_turn(editor, 2, random.between(-800, 800));
    if (kind == 12) copy_selected_keys(editor);
    if (kind == 12) paste_copied_keys(editor);
  } else if (kind == 13) {
    rename_active_clip(editor, text({"Take ", below(2)}));
  } else {
    std::array{copy_active_clip, copy_active_clip, start_clip, remove_active_clip}[below(4)](editor);
  }
}

void rig_at_random(Editor& editor, Pointers& pointers, Random& random) {
  const auto below = [&](int size) {
    return std::min(static_cast<int>(random.between(0, static_cast<float>(size))), size - 1);
  };
  editor.pick_figure(0);
  start_rigging(editor);
  editor.rigging.mode = static_cast<RiggingMode>(below(3));
  editor.rigging.is_symmetric = below(2) == 0;
  editor.pick_joint(below(editor.scene().document().figures[0].joint_count));
  const int kind = below(14);
  if (kind < 6) {
    const std::vector<RestPoint> points = rest_points(editor);
    const Vec2 from = editor.view().project(points[below(count(points))].position_world);
    const Vec2 to = from + any_vector(random).head<2>() * 30;
    pointers.press(editor, {.x = from.x(), .y = from.y()});
    pointers.move(editor, {.x = to.x(), .y = to.y()});
    pointers.release(editor, {.x = to.x(), .y = to.y()});
  } else if (kind < 9) {
    run_shortcut(editor, pointers, {std::array{"Enter", "Delete", "ArrowLeft"}[below(3)]});
  }
  if (kind == 9) add_pictures(editor, {sample_hat()});
  if (kind == 10) raise_picked_layer(editor, below(2) == 0 ? 1 : -1);
  if (kind == 11) attach_picked_layer(editor, editor.selection().joint());
  if (kind == 12) order_picked_limb(editor, below(2) == 0);
  if (kind == 13) (below(3) == 0 ? clear_bones : fit_ready_skeleton)(editor);
  editor.set_tool(Tool::AutoIk);
}

}  // namespace

TEST_CASE("a drawing that is rigged, posed and keyed at random is saved, linked, exported and undone whole") {
  Random random(0);
  Editor editor(make_drawing({sample_person()}));
  editor.set_viewport({{800, 600}, {Vec2::Zero(), Vec2(800, 600)}});
  Pointers pointers;
  const Bytes first = saved_state(editor);
  for (int step = 1; step <= 30; ++step) {
    CAPTURE(step);
    rig_at_random(editor, pointers, random);
    if (step % 2 == 0) edit_at_random(editor, pointers, random);
    if (step % 7 == 0) editor.timeline.set_key(editor);
    if (step % 10 != 0) continue;
    const Document& document = editor.scene().document();
    for (const ExportFormat format : {ExportFormat::SavedScene, ExportFormat::Glb}) {
      const Document opened = Loader(export_document(document, format)).finish(PositionChannels::Auto);
      const std::vector<Vec3> shown = corners_world(document, 0, document.shown_pose);
      if (format == ExportFormat::Glb && document.figures.size() > 1) continue;
      REQUIRE(opened.figures[0].model->layers.size() == document.figures[0].model->layers.size());
      CHECK(largest_stray(corners_world(opened, 0, opened.shown_pose), shown) < 1e-3F);
    }
    CHECK(read_link(write_link(document)).skeleton->size() == document.skeleton->size());
  }
  const Bytes last = saved_state(editor);
  CHECK((last != first));
  while (editor.history().can_undo()) editor.undo();
  CHECK((saved_state(editor) == first));
  while (editor.history().can_redo()) editor.redo();
  CHECK((saved_state(editor) == last));
}

TEST_CASE(
    "random edits of keys and clips are undone one by one, and what they make can be saved, linked and exported") {
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Editor editor(make_figure("puppet"));
    editor.set_viewport({{800, 600}, {Vec2::Zero(), Vec2(800, 600)}});
    Pointers pointers;
    std::vector<std::vector<Shared<Clip>>> states = {editor.scene().document().clips};
    for (int step = 0; step < 50; ++step) {
      animate_at_random(editor, pointers, random);
      if (editor.scene().document().clips != states.back()) states.push_back(editor.scene().document().clips);
    }
    CHECK(states.size() > 15);
    const Document& document = editor.scene().document();
    const Bytes saved = saved_state(editor);
    CHECK((export_document(Loader(saved).finish(PositionChannels::Auto), ExportFormat::SavedScene) == saved));
    for (Shared<Clip> clip : document.clips) {
      // A link has room for a few tracks only.
      clip.edit().tracks.resize(std::min<size_t>(clip->tracks.size(), 3));
      Document sent = document;
      sent.clips = {clip};
      sent.active_clip = 0;
      CHECK(read_link(write_link(sent)).clips.at(0)->key_count() == clip->key_count());
    }
    const auto moves_joints = [](const Shared<Clip>& clip) {
      return std::ranges::any_of(clip->tracks, &TrackId::is_of_joint, &Track::id);
    };
    CHECK(count(Loader(export_document(document, ExportFormat::Glb)).finish(PositionChannels::Auto).clips) ==
          std::ranges::count_if(document.clips, moves_joints));
    for (; editor.history().can_undo(); editor.undo()) {
      if (!states.empty() && document.clips == states.back()) states.pop_back();
    }
    CHECK(states.size() <= 1);
    CHECK(document.clips.empty());
  }
}

TEST_CASE("after random edits, undoing all gives the first state and redoing all the last; saving changes nothing") {
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Editor editor(make_figure("puppet"));
    editor.set_viewport({{800, 600}, {Vec2::Zero(), Vec2(800, 600)}});
    Pointers pointers;
    const Bytes first = saved_state(editor);
    for (int step = 1; step <= 30; ++step) {
      edit_at_random(editor, pointers, random);
      if (step % 10 != 0) continue;
      const Bytes saved = saved_state(editor);
      CHECK((export_document(Loader(saved).finish(PositionChannels::Auto), ExportFormat::SavedScene) == saved));
    }
    const Bytes last = saved_state(editor);
    CHECK((last != first));
    while (editor.history().can_undo()) editor.undo();
    CHECK((saved_state(editor) == first));
    while (editor.history().can_redo()) editor.redo();
    CHECK((saved_state(editor) == last));
  }
}

TEST_CASE("through random edits and undos, the parts that a splitter has given join into the saved scene") {
  Random random(7);
  Editor editor(make_animation_example());
  editor.set_viewport({{800, 600}, {Vec2::Zero(), Vec2(800, 600)}});
  Pointers pointers;
  SceneSplitter splitter;
  std::map<int, Bytes> given;
  const auto bytes_in = [&](const ScenePart& part) -> const Bytes& {
    if (part.bytes) CHECK(given.try_emplace(part.id, part.bytes->begin(), part.bytes->end()).second);
    return given.at(part.id);
  };
  for (int step = 0; step < 12; ++step) {
    CAPTURE(step);
    if (step % 4 == 0) edit_at_random(editor, pointers, random);
    if (step % 4 == 1) editor.edit_once([&](Scene& scene) { key_pose(scene, step, {}, Interpolation::Linear); });
    if (step % 4 == 2) editor.undo();
    if (step == 7) editor.scene().set_reference({std::make_shared<Image>(Image{{1, 2, 3}, "image/png"})});
    const SplitScene scene = splitter.split(editor.scene().document());
    std::string file = scene.head.substr(0, scene.head.size() - 1) + R"(,"clips":[)";
    for (const ScenePart& clip : scene.clips) (file += as_text(bytes_in(clip))) += ',';
    file.back() = ']';
    file += R"(,"buffers":[)";
    for (const ScenePart& buffer : scene.buffers) {
      Bytes base64;
      append_base64(base64, bytes_in(buffer));
      file += text({R"({"uri":"data:;base64,)", as_text(base64), R"("},)"});
    }
    file.back() = ']';
    file += '}';
    const Document joined = Loader(Bytes(file.begin(), file.end())).finish();
    CHECK((export_document(joined, ExportFormat::SavedScene) ==
           export_document(editor.scene().document(), ExportFormat::SavedScene)));
    if (step == 3 || step == 11) CHECK_FALSE(scene.buffers.back().bytes);
  }
}

}  // namespace limber::test
