#include <map>

#include "figures/figures.h"
#include "io/export.h"
#include "io/loader.h"
#include "io/saved/splitter.h"
#include "scene/keys.h"
#include "support.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/example.h"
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

}  // namespace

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
