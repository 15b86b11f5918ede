#include <doctest/doctest.h>

#include "figures/figures.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/example.h"

namespace limber::test {
namespace {

bool has_been_edited(const viewer::Editor& editor) {
  return is_edited(editor.history().opening()->document, editor.scene().document());
}

}  // namespace

TEST_CASE("playing a clip and turning the view are no edits, but a pose at another frame is") {
  viewer::Editor editor(make_figure("tentacle"));
  editor.open(viewer::make_animation_example(), false);
  editor.timeline.seek(editor, 12);
  editor.timeline.set_range(editor, 5, 20);
  editor.set_dimensions(Dimensions::Two);
  viewer::look_from(editor, viewer::standard_views()[2]);
  CHECK_FALSE(has_been_edited(editor));
  editor.edit_once([](Scene& scene) { scene.set_local(1, {.rotation = Quat(0.8F, 0, 0, 0.6F)}); });
  CHECK(has_been_edited(editor));
  editor.undo();
  CHECK_FALSE(has_been_edited(editor));
}

TEST_CASE("undo and redo bring back the opening that a scene came from") {
  viewer::Editor editor(make_figure("tentacle"));
  editor.open(make_figure("tentacle"), false);
  viewer::toggle_pin(editor, 3);
  editor.open(make_figure("puppet"), true);
  CHECK(editor.history().opening()->number == 2);
  CHECK_FALSE(has_been_edited(editor));
  editor.undo();
  CHECK(editor.history().opening()->number == 1);
  CHECK(has_been_edited(editor));
  editor.redo();
  CHECK(editor.history().opening()->number == 2);
}

}  // namespace limber::test
