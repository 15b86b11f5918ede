#include <doctest/doctest.h>

#include "figures/figures.h"
#include "math/rotation.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/example.h"
#include "viewer/editor/key_commands.h"
#include "viewer/editor/lane_gesture.h"
#include "viewer/editor/onion_skins.h"
#include "viewer/editor/plots.h"
#include "viewer/editor/shortcuts.h"

namespace limber::viewer {
namespace {

using Frames = std::vector<double>;

struct Animator : Editor {
  explicit Animator(Document document) : Editor(std::move(document)) {
    timeline.set_open(*this, true);
    sync();
  }

  double frame() const { return scene().document().frame; }
  Frames keys(Lane lane = Lane::All) { return timeline.key_frames(*this, lane); }
  void turn(int joint, float angle_degrees) {
    edit_once([&](Scene& edited) { edited.set_local(joint, {rotation_about(Vec3::UnitY(), radians(angle_degrees))}); });
  }
  bool press(const char* key) { return run_shortcut(*this, pointers, {.key = key}); }
  void finish_bake() {
    while (baker.is_running()) baker.tick(*this, 0.02);
  }

  Pointers pointers;
};

TEST_CASE("setting, moving and deleting a key are each one undo step") {
  Animator animator(make_figure("tentacle"));
  animator.timeline.seek(animator, 12);
  CHECK_FALSE(animator.history().can_undo());
  animator.press("k");
  CHECK(animator.timeline.end_frame() == 60);
  move_key(animator, Lane::All, 12, 20);
  CHECK(animator.keys() == Frames{20});
  animator.press("Delete");
  for (const Frames& expected : {Frames{}, Frames{20}, Frames{12}, Frames{}}) {
    CHECK(animator.keys() == expected);
    animator.undo();
  }
}

TEST_CASE("auto-key keys only what changed, from its old value, in the edit's own undo step") {
  Animator animator(make_animation_example());
  const Document before = animator.scene().document();
  const int head = animator.scene().skeleton().find_humanoid("head", 0);
  animator.timeline.keys_automatically = true;
  animator.timeline.seek(animator, 25);
  animator.turn(head, 30);
  animator.pick_joint(head);
  CHECK(animator.keys(Lane::Picked) == Frames{0, 25});
  CHECK(animator.scene().active_clip()->key_count() == before.clips[0]->key_count() + 2);
  animator.edit_once([](Scene& scene) { scene.set_target(0, {0.2F, 0.2F, 0}); });
  animator.pick_handle(0);
  CHECK(animator.keys(Lane::Picked) == Frames{0, 25});
  animator.undo();
  animator.undo();
  CHECK(animator.scene().document().clips == before.clips);
}

TEST_CASE("playback loops within the range, which can be undone") {
  Animator animator(make_animation_example());
  animator.timeline.set_range(animator, 10, 20);
  animator.commit();
  animator.press(" ");
  animator.timeline.tick(animator, 0.41);
  CHECK(animator.frame() == doctest::Approx(12.3));
  animator.press(" ");
  CHECK(animator.frame() == 12);
  animator.undo();
  CHECK(animator.timeline.end_frame() == 80);
}

TEST_CASE("picking a clip frames all of its motion") {
  Animator animator(Document(*make_figure("mannequin").skeleton));
  animator.timeline.keys_automatically = true;
  animator.timeline.seek(animator, 20);
  animator.edit_once([](Scene& scene) { scene.set_local(0, {.translation = Vec3(9, 1, 0)}); });
  const auto is_in_view = [&] { return Viewport().free_area.contains(animator.view().project({9, 1, 0})); };
  CHECK_FALSE(is_in_view());
  for (const int clip : {-1, 0}) {
    animator.timeline.seek(animator, 0);
    animator.edit_once([clip](Scene& scene) { scene.set_active_clip(clip); });
  }
  CHECK(is_in_view());
}

TEST_CASE("a plotted turn goes on past half a circle") {
  Animator animator(make_figure("mannequin"));
  for (int key = 0; key <= 4; ++key) {
    animator.timeline.seek(animator, key);
    animator.turn(0, 60.0F * static_cast<float>(key));
    animator.timeline.set_key(animator);
  }
  CHECK(plot_track(animator.scene(), {0, Channel::Rotation}, 0, 4, 41).back().isApprox(Vec3(0, 240, 0), 1e-3F));
}

TEST_CASE("the example bakes with no miss, as one undo step") {
  Animator animator(make_animation_example());
  const Document before = animator.scene().document();
  animator.baker.bake_keyframes(animator);
  animator.finish_bake();
  REQUIRE(animator.baker.report(animator.scene()) != nullptr);
  CHECK(animator.baker.report(animator.scene())->missed_frames.empty());
  CHECK(animator.keys().size() == 81);
  animator.undo();
  CHECK(animator.scene().document() == before);
  CHECK(animator.baker.report(animator.scene()) == nullptr);
}

TEST_CASE("Redraw shows each key; meanwhile edits are refused, and Esc leaves nothing changed") {
  Animator animator(make_animation_example());
  const Document before = animator.scene().document();
  animator.baker.redraws = true;
  animator.baker.run_ik(animator);
  Frames shown;
  while (animator.frame() < 3) {
    animator.baker.tick(animator, 0.02);
    if (shown.empty() || shown.back() != animator.frame()) shown.push_back(animator.frame());
  }
  CHECK(shown == Frames{0, 1, 2, 3});
  animator.turn(0, 90);
  animator.press("Escape");
  CHECK(animator.scene().document() == before);
  CHECK_FALSE(animator.history().can_undo());
}

TEST_CASE("a bake from the current frame keeps pace with the clock, and Esc keeps its keys") {
  Animator animator(make_animation_example());
  animator.timeline.seek(animator, 100);
  animator.baker.options.range = FrameRange::Current;
  animator.baker.run_ik(animator);
  for (int tick = 0; tick < 200; ++tick) animator.baker.tick(animator, tick == 0 ? 0.35 : 0);
  animator.press("Escape");
  animator.finish_bake();
  CHECK(animator.keys().back() == 111);
  CHECK(animator.frame() == 111);
}

}  // namespace
}  // namespace limber::viewer
