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
  bool press_command(const char* key) { return run_shortcut(*this, pointers, {.key = key, .command = true}); }
  Frames selected() { return timeline.lanes.selection(*this).frames; }
  int joint(const char* name) const { return scene().skeleton().find(name); }
  void key_at(const Frames& frames) {
    for (const double at : frames) {
      timeline.seek(*this, at);
      timeline.set_key(*this);
    }
  }
  /// In the upper lane, with ten pixels to a frame. With no `to`, it is a click.
  void drag_lane(double from, std::optional<double> to, bool adds = false) {
    LaneGesture gesture(*this, Lane::All, from, 0.1, adds);
    if (to) gesture.move(*this, *to);
    gesture.release(*this);
  }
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
  // The example has a pose at every tenth frame. Each is kept, and those after 30 need no key for that.
  const Frames with_poses = {0, 10, 20, 25, 30};
  CHECK(animator.scene().active_clip()->find({head, Channel::Rotation})->size() == count(with_poses));
  CHECK(animator.scene().active_clip()->key_count() == before.clips[0]->key_count() + count(with_poses));
  animator.edit_once([](Scene& scene) { scene.set_target(0, {0.2F, 0.2F, 0}); });
  animator.pick_handle(0);
  CHECK(animator.keys(Lane::Picked) == with_poses);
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

TEST_CASE("with Loop off, playback stops at the end, and Play starts it again from the start") {
  Animator animator(make_animation_example());
  animator.press("l");
  animator.press(" ");
  animator.timeline.tick(animator, 3);
  CHECK(animator.frame() == 80);
  CHECK_FALSE(animator.timeline.is_playing());
  animator.press(" ");
  CHECK(animator.frame() == 0);
}

TEST_CASE("a drag along a capture's keys scrubs, even from a key that was just clicked") {
  Animator animator(make_figure("tentacle"));
  for (int frame = 0; frame <= 20; ++frame) animator.key_at({1.0 * frame});
  const auto clips = animator.scene().document().clips;
  for (const double from : {0, 7, 20}) {
    animator.drag_lane(from, std::nullopt);
    CHECK(animator.selected() == Frames{from});
    animator.drag_lane(from, 12);
    CHECK(animator.frame() == 12);
    CHECK(animator.scene().document().clips == clips);
  }
}

TEST_CASE("keys are selected by Shift, a box and the keyboard; each edit of them is one undo step") {
  Animator animator(make_figure("mannequin"));
  animator.turn(animator.joint("leftUpperArm"), 40);
  animator.key_at({0, 10, 20, 30});
  std::vector<std::vector<Shared<Clip>>> states = {animator.scene().document().clips};
  const auto check_step = [&](const Frames& keys, const Frames& selected) {
    CHECK(animator.keys() == keys);
    CHECK(animator.selected() == selected);
    CHECK(animator.scene().document().clips != states.back());
    states.push_back(animator.scene().document().clips);
  };
  animator.drag_lane(10, std::nullopt);
  animator.drag_lane(30, std::nullopt, true);
  animator.drag_lane(30, 35);
  check_step({0, 15, 20, 35}, {15, 35});
  animator.drag_lane(36.2, 46.2);
  check_step({0, 15, 20, 45}, {15, 45});
  animator.press("Escape");
  animator.drag_lane(25, 12, true);
  CHECK(animator.press_command("c"));
  animator.timeline.seek(animator, 50);
  CHECK(animator.press_command("v"));
  check_step({0, 15, 20, 45, 50, 55}, {50, 55});
  animator.press("x");
  check_step({0, 15, 20, 45, 50, 55}, {50, 55});
  CHECK(animator.scene().world_position(animator.joint("rightHand")).z() < -0.1F);
  for (const char* key : {",", "<", "Delete"}) animator.press(key);
  check_step({0, 15, 50, 55}, {});
  animator.press_command("a");
  animator.press("Delete");
  check_step({}, {});
  for (states.pop_back(); !states.empty(); states.pop_back()) {
    animator.undo();
    CHECK(animator.scene().document().clips == states.back());
  }
  // With no keys selected, the clipboard's keys are the page's again.
  CHECK_FALSE(animator.press_command("c"));
  CHECK_FALSE(animator.press_command("v"));
}

TEST_CASE("with a handle picked, Delete at its key deletes the key, and elsewhere the handle") {
  Animator animator(make_animation_example());
  animator.pick_handle(3);
  animator.timeline.seek(animator, 20);
  animator.press("Delete");
  CHECK(animator.keys(Lane::Picked) == Frames{0, 40, 60, 80});
  CHECK(animator.keys().size() == 9);
  animator.press("Delete");
  CHECK(animator.scene().document().handles.size() == 3);
}

TEST_CASE("an animation that is opened shows its timeline, where the viewer has one") {
  Editor editor(make_figure("tentacle"));
  editor.open(make_figure("mannequin"), true);
  CHECK_FALSE(editor.timeline.is_open());
  for (const bool may_unfold : {false, true}) {
    editor.timeline.may_unfold_itself = may_unfold;
    editor.open(make_animation_example(), true);
    CHECK(editor.timeline.is_open() == may_unfold);
  }
}

TEST_CASE("a hand's lane has its arm's keys, and not the other arm's or the trunk's") {
  Animator animator(make_figure("mannequin"));
  for (const char* name : {"leftUpperArm", "leftLowerArm", "rightLowerArm", "spine"}) {
    animator.timeline.seek(animator, animator.frame() + 10);
    animator.edit_once([&](Scene& scene) {
      key_pose(scene, animator.frame(), std::vector{animator.joint(name)}, Interpolation::Linear);
    });
  }
  animator.pick_joint(animator.joint("leftHand"));
  CHECK(animator.keys(Lane::Picked) == Frames{10, 20});
}

TEST_CASE("an edit of the rig keeps the range, and another document gets its own") {
  Animator animator(make_figure("tentacle"));
  animator.set_viewport({{800, 600}, {Vec2::Zero(), Vec2(800, 600)}});
  animator.key_at({0, 12});
  const Document keyed = animator.scene().document();
  animator.pick_joint(2);
  draw_joint_at(animator, {100, 100});
  REQUIRE(animator.scene().skeleton().size() > keyed.skeleton->size());
  CHECK(animator.timeline.end_frame() == 60);
  animator.undo();
  CHECK(animator.timeline.end_frame() == 60);
  animator.open(keyed, true);
  CHECK(animator.timeline.end_frame() == 12);
}

TEST_CASE("Rename refuses a name that another joint of the figure has") {
  Animator animator(make_figure("mannequin"));
  add_figures(animator, make_figure("tentacle"));
  const int head = animator.joint("head");
  animator.pick_joint(head);
  rename_picked_joint(animator, "leftHand");
  CHECK(animator.scene().skeleton()[head].name == "head");
  CHECK(animator.notice.text == "Another joint is already named \"leftHand\".");
  const std::string of_other_figure = animator.scene().skeleton().joints().back().name;
  rename_picked_joint(animator, of_other_figure);
  CHECK(animator.scene().skeleton()[head].name == of_other_figure);
}

TEST_CASE("the window zooms about a frame, stays in the range, and follows the playhead") {
  Animator animator(make_figure("tentacle"));
  animator.key_at({18'000, 9000});
  TimeWindow& window = animator.timeline.window;
  for (int press = 0; press < 4; ++press) animator.press("z");
  CHECK(window.frames() == 1125);
  CHECK(window.start_frame() == 8437.5);
  animator.press("End");
  CHECK(window.end_frame() == 18'000);
  window.zoom(1e9, 18'000);
  CHECK(window.start_frame() == 17'995);
  window.zoom(1e-9, 0);
  CHECK_FALSE(window.is_zoomed());
}

TEST_CASE("onion skins are the poses of the keys on either side, and leave the scene as it is") {
  Animator animator(make_animation_example());
  animator.timeline.seek(animator, 20);
  CHECK(onion_skins(animator).empty());
  animator.press("o");
  const Document before = animator.scene().document();
  const std::vector<OnionSkin> skins = onion_skins(animator);
  REQUIRE(skins.size() == 2);
  for (const OnionSkin& skin : skins) {
    CHECK(skin.scene->document().frame == (skin.is_earlier ? 10 : 30));
    CHECK((skin.scene->world_position(animator.joint("rightHand")) - skin.scene->handle(2).target).norm() < 1e-3F);
  }
  CHECK(animator.scene().document() == before);
}

TEST_CASE("Turn sends the picked joint the long way to the selected key, and can be changed again") {
  Animator animator(make_figure("mannequin"));
  animator.key_at({0, 30});
  animator.pick_joint(0);
  pick_key(animator, Lane::Picked, 30);
  for (const float turn : {720.0F, -270.0F, 90.0F}) {
    set_selected_turn(animator, 1, turn);
    CHECK(degrees_of(animator, *selected_turn(animator), 1) == doctest::Approx(turn));
    CHECK(main_axis_of(animator, *selected_turn(animator)) == 1);
    const std::vector<Vec3> angles = plot_track(animator.scene(), {0, Channel::Rotation}, 0, 30, 61);
    CHECK(angles.back().y() == doctest::Approx(turn).epsilon(1e-3));
    CHECK(std::ranges::is_sorted(angles, {}, [&](const Vec3& angle) { return angle.y() / turn; }));
  }
  CHECK(animator.keys() == Frames{0, 30});
}

TEST_CASE("hips that are tilted spin about the vertical") {
  Animator animator(make_figure("mannequin"));
  animator.edit_once([](Scene& scene) { scene.set_local(0, {rotation_about(Vec3::UnitZ(), radians(12))}); });
  animator.key_at({0, 30});
  const int foot = animator.joint("leftFoot");
  const float height = animator.scene().world_position(foot).y();
  animator.pick_joint(0);
  pick_key(animator, Lane::Picked, 30);
  set_selected_turn(animator, 1, 360);
  CHECK(degrees_of(animator, *selected_turn(animator), 1) == doctest::Approx(360));
  for (const double frame : {7, 15, 22}) {
    animator.timeline.seek(animator, frame);
    CHECK(std::abs(animator.scene().world_position(foot).y() - height) < 1e-3F);
  }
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
  CHECK(animator.timeline.end_frame() == 111);
  animator.undo();
  CHECK(animator.timeline.end_frame() == 80);
}

}  // namespace
}  // namespace limber::viewer
