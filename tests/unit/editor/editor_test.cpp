#include <doctest/doctest.h>

#include "figures/figures.h"
#include "math/random.h"
#include "math/rotation.h"
#include "viewer/editor/channels.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/shortcuts.h"

using namespace limber;
using namespace limber::viewer;

namespace {

/// An editor and a mouse.
struct Desk {
  explicit Desk(const char* figure) : editor(make_figure(figure)) {
    editor.set_viewport({{800, 600}, {Vec2::Zero(), Vec2(800, 600)}});
  }

  int joint(const char* name) const { return editor.scene().skeleton().find(name); }
  Vec2 pixel(int index) const { return editor.view().project(editor.scene().world_position(index)); }

  /// Returns the largest turn of any joint in one step, after the first few.
  float drag(const Vec2& from, const Vec2& by, int steps) {
    const auto event_at = [](const Vec2& at) { return PointerEvent{.x = at.x(), .y = at.y()}; };
    pointers.press(editor, event_at(from));
    float largest = 0;
    for (int step = 1; step <= steps; ++step) {
      const Pose before = editor.scene().pose();
      pointers.move(editor, event_at(from + by * (static_cast<float>(step) / static_cast<float>(steps))));
      for (int j = 0; j < count(before) && step > 4; ++j) {
        largest = std::max(largest, angle_between(before[j].rotation, editor.scene().pose()[j].rotation));
      }
    }
    pointers.release(editor, event_at(from + by));
    return largest;
  }

  Editor editor;
  Pointers pointers;
};

}  // namespace

TEST_CASE("a view's matrix, projection and unprojection agree") {
  for (const Dimensions dimensions : {Dimensions::Two, Dimensions::Three}) {
    const Viewport viewport{{800, 600}, {Vec2(0, 40), Vec2(500, 600)}};
    const View view({{3, 2, 5}, {0, 1, 0}}, Quat::Identity(), dimensions, viewport, Box3(-Vec3::Ones(), Vec3::Ones()));
    const Vec3 point(0.4F, 0.7F, -0.3F);
    const Vec4 clip = view.world_to_clip() * Vec4(point.x(), point.y(), point.z(), 1);
    CHECK((Vec2(400 * (1 + (clip.x() / clip.w())), 300 * (1 - (clip.y() / clip.w()))) - view.project(point)).norm() <
          0.01F);
    CHECK(std::abs(clip.z()) < clip.w());
    CHECK((view.project(view.unproject({120, 340}, point)) - Vec2(120, 340)).norm() < 0.01F);
  }
}

TEST_CASE("every joint of every built-in figure is framed, and is picked by a click on it, or its hand is") {
  for (const BuiltIn& figure : built_in_figures()) {
    Desk desk(figure.name);
    for (int j = 0; j < desk.editor.scene().skeleton().size(); ++j) {
      CAPTURE(desk.editor.scene().skeleton()[j].name);
      CHECK(desk.editor.view().viewport().free_area.contains(desk.pixel(j)));
      if (desk.editor.scene().skeleton()[j].humanoid.ends_with("Eye")) continue;  // The gaze turns those.
      const auto picked = [&] {
        const Pick pick = pick_at(desk.editor, desk.pixel(j), 10);
        REQUIRE(std::holds_alternative<viewer::Grip>(pick));
        return std::get<viewer::Grip>(pick).joint;
      };
      if (picked() == j) continue;
      // A finger is too small to tell apart until the view is close.
      const Skeleton& skeleton = desk.editor.scene().skeleton();
      CHECK(skeleton[picked()].humanoid.ends_with("Hand"));
      CHECK(skeleton.is_within(j, picked()));
      const Camera far = desk.editor.camera();
      const Vec3 finger = desk.editor.scene().world_position(j);
      desk.editor.scene().set_camera(Camera{finger + (far.position - far.target) / 12, finger, far.focal_length});
      CHECK(picked() == j);
      desk.editor.scene().set_camera(far);
    }
  }
}

TEST_CASE("a hand that is dragged across the body and over the head never pops") {
  Desk desk("mannequin");
  const int hand = desk.joint("leftHand");
  for (const Vec2& by : {Vec2(-110, 90), Vec2(-130, -60), Vec2(90, -130)}) {
    const Vec2 from = desk.pixel(hand);
    CHECK(degrees(desk.drag(from, by, 40)) < 10);
    CHECK((desk.pixel(hand) - from - by).norm() < 25);
  }
}

TEST_CASE("a dragged head takes the spine with it") {
  Desk desk("mannequin");
  const Vec2 from = desk.pixel(desk.joint("head"));
  desk.drag(from, {45, 12}, 10);
  CHECK((desk.pixel(desk.joint("head")) - from - Vec2(45, 12)).norm() < 1);
}

TEST_CASE("two-bone IK takes the arm or the leg, without the collar bone") {
  const Desk desk("mannequin");
  CHECK(limb_start(desk.editor.scene(), desk.joint("leftHand"), true) == desk.joint("leftUpperArm"));
  CHECK(limb_start(desk.editor.scene(), desk.joint("rightFoot"), true) == desk.joint("rightUpperLeg"));
  CHECK(limb_start(desk.editor.scene(), desk.joint("leftIndexDistal"), false) == desk.joint("leftIndexProximal"));
}

TEST_CASE("a miss names the limit that holds it") {
  Desk desk("puppet");
  const Vec2 foot = desk.pixel(desk.joint("leftFoot"));
  const Vec2 hip = desk.pixel(desk.joint("leftUpperLeg"));
  desk.pointers.press(desk.editor, {.x = foot.x(), .y = foot.y()});
  desk.pointers.move(desk.editor, {.x = hip.x(), .y = hip.y() + 12});
  REQUIRE(desk.pointers.drag() != nullptr);
  CHECK(explain(desk.editor.scene(), desk.pointers.drag()->feedback().result).text ==
        "Held by the limit of leftLowerLeg");
}

TEST_CASE("undoing random gestures restores the first pose, and redoing them the last") {
  Desk desk("puppet");
  Random random(7);
  const Document first = desk.editor.scene().document();
  const int joints = first.skeleton->size();
  for (int gesture = 0; gesture < 16; ++gesture) {
    run_shortcut(desk.editor, desk.pointers, {std::string(1, "mrip"[gesture % 4])});
    const int joint = static_cast<int>(random.between(0, static_cast<float>(joints) - 0.01F));
    const Vec2 by = gesture % 4 == 3 ? Vec2::Zero() : Vec2(random.between(-40, 40), random.between(-40, 40));
    desk.drag(desk.pixel(joint), by, 2);
    if (gesture == 9) add_handle(desk.editor, find_solver("multiChain"));
  }
  const Document last = desk.editor.scene().document();
  CHECK(last.shown_pose != first.shown_pose);
  while (desk.editor.history().can_undo()) desk.editor.undo();
  CHECK(desk.editor.scene().document() == first);
  while (desk.editor.history().can_redo()) desk.editor.redo();
  CHECK(desk.editor.scene().document() == last);
}

TEST_CASE("a rotation typed in 2D keeps what the joint has out of the plane") {
  Desk desk("mannequin");
  Scene& scene = desk.editor.scene();
  const int arm = desk.joint("leftUpperArm");
  set_channel_numbers(scene, arm, Channel::Rotation, {0, -40, 0});
  const float depth = scene.world_position(desk.joint("leftHand")).z();
  desk.editor.set_dimensions(Dimensions::Two);
  set_channel_numbers(scene, arm, Channel::Rotation, {0, 0, 30});
  CHECK(scene.world_position(desk.joint("leftHand")).z() == doctest::Approx(depth));
  CHECK(scene.world_position(desk.joint("leftHand")).y() > 1.55F);
}
