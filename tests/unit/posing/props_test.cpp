#include "posing/props.h"

#include "figures/figures.h"
#include "posing/edit_session.h"
#include "scene/key_selection.h"
#include "support.h"

namespace limber::test {
namespace {

TEST_CASE("holding a prop is one step to undo, and a move that changes nothing is none") {
  EditSession session(make_figure("mannequin"));
  const auto step = [&](const std::function<void(Scene&)>& change) {
    session.edit(change);
    return session.commit();
  };
  CHECK(step([](Scene& scene) { add_prop(scene, make_prop("cup")); }));
  CHECK_FALSE(step([](Scene& scene) { move_prop(scene, 0, {.translation = Vec3::Zero()}); }));
  const Document added = session.scene().document();
  CHECK(step([](Scene& scene) { hold(scene, 0, find_joint(scene.document(), "leftHand")); }));
  CHECK(session.scene().pose() != added.shown_pose);
  CHECK(session.undo());
  CHECK(session.scene().document() == added);
}

TEST_CASE("auto-key keys a prop that is moved, and its keys are pasted and left alone by mirroring") {
  EditSession session(make_figure("tentacle"));
  Scene& scene = session.scene();
  const int id = add_prop(scene, make_prop("box"));
  const auto place_at = [&](double frame) {
    scene.set_frame(frame);
    return find_prop(scene.document(), id).placed_world.translation;
  };
  const Vec3 start = place_at(10);
  const Vec3 end(2, 0, 0);
  session.edit([&](Scene& edited) { move_prop(edited, id, {.translation = end}); });
  session.commit(AutoKey{.frame = 10});
  CHECK(scene.active_clip()->tracks.size() == 1);
  paste_keys(scene, copy_keys(scene, {.frames = {0}}), 20);
  mirror_keys(scene, {.frames = {0, 10, 20}});
  CHECK(place_at(0) == start);
  CHECK(place_at(10) == end);
  CHECK(place_at(20) == start);
}

}  // namespace
}  // namespace limber::test
