#include "posing/props.h"

#include "figures/figures.h"
#include "io/export.h"
#include "io/loader.h"
#include "math/rotation.h"
#include "posing/placement.h"
#include "support.h"
#include "viewer/editor/key_commands.h"
#include "viewer/editor/prop_commands.h"
#include "viewer/editor/prop_gizmo.h"
#include "viewer/editor/prop_placement.h"
#include "viewer/editor/shortcuts.h"
#include "viewer/editor/sitting.h"

namespace limber::test {
namespace {

using namespace viewer;

/// The mannequin, a mouse, and props.
struct PropStage {
  /// `to_world` takes the mannequin to other units and axes.
  explicit PropStage(const Transform& to_world = {}) : editor(mannequin_in(to_world)), metre(to_world.scale.x()) {
    editor.set_viewport({{1000, 700}, {Vec2::Zero(), Vec2(1000, 700)}});
  }

  static Document mannequin_in(const Transform& to_world) {
    Document document = make_figure("mannequin");
    move_figure(document, 0, to_world);
    document.upright = to_world.rotation.conjugate();
    return document;
  }

  int add(const char* name) {
    REQUIRE(bring_in_prop(editor, make_prop(name)));
    return editor.selection().prop();
  }

  const Prop& prop(int id) const { return find_prop(editor.scene().document(), id); }
  Box3 bounds(int id) const {
    return bounds_upright(editor.scene(), prop(id), shown_transform(editor.scene(), prop(id)));
  }
  Vec2 pixel(const Vec3& point_upright) const {
    return editor.view().project(editor.scene().document().upright.conjugate() * point_upright);
  }
  Vec3 joint_upright(const char* name) const {
    return editor.scene().document().upright * editor.scene().world_position(editor.scene().skeleton().find(name));
  }

  void drag(const Vec2& from, const Vec2& to) {
    pointers.press(editor, {.x = from.x(), .y = from.y()});
    for (const float share : {0.3F, 0.6F, 1.0F})
      pointers.move(editor, {.x = std::lerp(from.x(), to.x(), share), .y = std::lerp(from.y(), to.y(), share)});
    pointers.release(editor, {.x = to.x(), .y = to.y()});
  }

  /// By its middle, until its foot is seen at that point.
  void slide(int id, const Vec3& to_upright) {
    const Vec2 from = pixel(bounds(id).center());
    drag(from, from + pixel(to_upright) - pixel(foot_of(bounds(id))));
  }

  void pull(PropPart part, int axis, float pixels) {
    const View view = editor.view();
    for (const PropPick& handle : list_prop_handles(editor, view)) {
      const Vec2 tip = view.project(handle.point_world);
      if (handle.part == part && handle.axis == axis)
        drag(tip, tip + (tip - view.project(handle.from_world)).normalized() * pixels);
    }
  }

  Editor editor;
  Pointers pointers;
  float metre;
};

const std::array kPropWorlds = {Transform{},
                                Transform{rotation_about(Vec3::UnitX(), kPi / 2), {0, 0, 0}, {100, 100, 100}}};

}  // namespace

TEST_CASE("each new prop rests on something, in view and clear of the others, in centimetres with Z up") {
  const Transform& world = kPropWorlds[1];
  PropStage stage(world);
  std::vector<Box3> taken;
  for (const char* const name : built_in_props()) {
    CAPTURE(std::string(name));
    const int id = stage.add(name);
    const Box3 bounds = stage.bounds(id);
    CHECK(is_in_view(stage.editor, bounds));
    CHECK(std::abs(ground_under(stage.editor, bounds.center(), id) - bounds.min().y()) < 1e-3F * stage.metre);
    for (const char* const joint : {"hips", "leftFoot", "rightLowerLeg", "leftHand"})
      CHECK_FALSE(bounds.contains(stage.joint_upright(joint)));
    for (const Box3& other : taken) CHECK(bounds.intersection(other).sizes().minCoeff() < 1e-3F * stage.metre);
    taken.push_back(bounds);
  }
}

TEST_CASE("a dragged cup goes from a table to the floor and back, and a chair stays on the floor") {
  for (const Transform& world : kPropWorlds) {
    PropStage stage(world);
    const Box3 table = stage.bounds(stage.add("table"));
    const int chair = stage.add("chair");
    const int cup = stage.add("cup");
    const Vec3 on_table = foot_of(table) + Vec3(0.2F * stage.metre, table.sizes().y(), 0);
    const Vec3 on_floor = foot_of(table) + Vec3(0, 0, 0.8F * stage.metre);
    for (const Vec3& place : {on_floor, on_table}) {
      stage.slide(cup, place);
      CHECK((foot_of(stage.bounds(cup)) - place).norm() < 0.01F * stage.metre);
    }
    stage.editor.undo();
    CHECK((foot_of(stage.bounds(cup)) - on_floor).norm() < 0.01F * stage.metre);
    const Vec3 before = foot_of(stage.bounds(chair));
    stage.slide(chair, on_table);
    CHECK((foot_of(stage.bounds(chair)) - before).norm() > 0.3F * stage.metre);
    CHECK(std::abs(stage.bounds(chair).min().y() - before.y()) < 1e-3F * stage.metre);
  }
}

TEST_CASE("a prop's handles lift, scale, stretch and tip it, and it never sinks into the floor") {
  PropStage stage;
  Editor& editor = stage.editor;
  const int box = stage.add("box");
  const Box3 start = stage.bounds(box);
  stage.pull(PropPart::Arrow, 1, 60);
  CHECK(stage.bounds(box).min().y() > start.min().y() + 0.1F);
  stage.pull(PropPart::Arrow, 1, -200);
  CHECK(stage.bounds(box).isApprox(start, 1e-3F));

  stage.pull(PropPart::Scale, 0, 30);
  const Vec3 scale = stage.prop(box).placed_world.scale;
  CHECK((scale.x() > 1.05F && scale.minCoeff() == scale.maxCoeff()));
  editor.set_tool(Tool::Place);
  stage.pull(PropPart::Stretch, 1, 30);
  CHECK(stage.prop(box).placed_world.scale.y() > 1.05F * scale.y());
  CHECK(stage.prop(box).placed_world.scale.x() == scale.x());

  editor.set_tool(Tool::Rotate);
  const Ring ring = list_rings(editor, editor.view())[2];
  stage.drag(editor.view().project(ring.at(0.5F)), editor.view().project(ring.at(1.1F)));
  CHECK(angle_between(stage.prop(box).placed_world.rotation, rotation_about(Vec3::UnitZ(), 0.6F)) < 0.05F);
  CHECK(std::abs(stage.bounds(box).min().y() - start.min().y()) < 1e-4F);
  const Box3 tipped = stage.bounds(box);
  resize_picked_prop(editor, size_of_prop(stage.prop(box)) / 2);
  CHECK(stage.bounds(box).sizes().isApprox(tipped.sizes() / 2, 1e-3F));
  CHECK((foot_of(stage.bounds(box)) - foot_of(tipped)).norm() < 1e-4F);
  for (int step = 0; step < 6; ++step) editor.undo();
  CHECK(stage.bounds(box).isApprox(start));
}

TEST_CASE("a figure sits on a chair and on stairs, whichever way they face") {
  for (const auto& [name, height, world] :
       {std::tuple{"chair", 0.45F, kPropWorlds[1]}, {"stairs", 0.34F, kPropWorlds[0]}}) {
    CAPTURE(height);
    PropStage stage(world);
    const int id = stage.add(name);
    const Quat turn = rotation_about(Vec3::UnitY(), 2);
    move_prop(stage.editor.scene(), id, {.rotation = world.rotation * turn});
    sit_on_picked_prop(stage.editor);
    const Vec3 hip = stage.joint_upright("leftUpperLeg");
    const float seat = ground_under(stage.editor, hip);
    CHECK(std::abs((seat / stage.metre) - height) < 0.02F);
    CHECK(std::abs(((hip.y() - seat) / stage.metre) - 0.09F) < 0.04F);
    CHECK((stage.joint_upright("leftLowerLeg") - hip).normalized().dot(turn * Vec3::UnitZ()) > 0.8F);
    const Vec3 ankle = stage.joint_upright("rightFoot");
    CHECK(ankle.y() - ground_under(stage.editor, ankle) < 0.12F * stage.metre);
  }
}

TEST_CASE("a cup is held upright by either hand, and goes to the other when that takes it") {
  const Transform& world = kPropWorlds[1];
  PropStage stage(world);
  const int cup = stage.add("cup");
  for (const Side side : kBothSides) {
    hold_picked_prop(stage.editor, {side});
    REQUIRE(stage.prop(cup).grips.size() == 1);
    CHECK(stage.prop(cup).grips[0].joint == stage.editor.picked_body()->map(Part::Hand, side));
    const Quat turn = shown_transform(stage.editor.scene(), stage.prop(cup)).rotation;
    CHECK((turn * Vec3::UnitY()).dot(up_of(stage.editor.scene())) > 0.97F);
  }
}

TEST_CASE("random edits of props are undone and redone whole, and what they make can be saved") {
  PropStage stage;
  Editor& editor = stage.editor;
  Random random(3);
  const auto below = [&](int size) { return static_cast<int>(random.between(0, static_cast<float>(size))) % size; };
  const auto saved = [&] {
    Document document = editor.scene().document();
    document.camera.reset();
    return export_document(document, ExportFormat::SavedScene);
  };
  const Bytes first = saved();
  for (int step = 0; step < 40; ++step) {
    const int kind = editor.picked_prop() == nullptr ? 0 : below(10);
    if (kind == 0) stage.add(built_in_props()[below(count(built_in_props()))]);
    if (kind == 1) hold_picked_prop(editor, {kBothSides[below(2)]});
    if (kind == 2) duplicate_picked_prop(editor);
    if (kind == 3) sit_on_picked_prop(editor);
    if (kind == 4 || kind == 5) stage.slide(editor.selection().prop(), any_vector(random));
    const std::array keys = {"m", "r", "g", "d", "x", "ArrowLeft", "ArrowUp", "Delete"};
    if (kind > 5) run_shortcut(editor, stage.pointers, {keys[below(count(keys))]});
  }
  const Bytes last = saved();
  CHECK(!editor.scene().document().props->empty());
  CHECK((export_document(Loader(last).finish(), ExportFormat::SavedScene) == last));
  while (editor.history().can_undo()) editor.undo();
  CHECK((saved() == first));
  while (editor.history().can_redo()) editor.redo();
  CHECK((saved() == last));
}

TEST_CASE("auto-key keys a moved prop in a lane of its own, and Delete takes its key before it takes the prop") {
  PropStage stage;
  Editor& editor = stage.editor;
  const int box = stage.add("box");
  const Vec3 start = foot_of(stage.bounds(box));
  editor.timeline.set_open(editor, true);
  editor.timeline.keys_automatically = true;
  editor.timeline.seek(editor, 10);
  stage.slide(box, start + Vec3(0, 0, 0.4F));
  CHECK(editor.timeline.key_frames(editor, Lane::Picked) == std::vector<double>{0, 10});
  move_key(editor, Lane::Picked, 10, 20);
  editor.timeline.seek(editor, 10);
  CHECK(std::abs(foot_of(stage.bounds(box)).z() - start.z() - 0.2F) < 0.02F);
  editor.timeline.seek(editor, 20);
  run_shortcut(editor, stage.pointers, {"Delete"});
  CHECK(editor.timeline.key_frames(editor, Lane::Picked) == std::vector<double>{0});
  run_shortcut(editor, stage.pointers, {"Delete"});
  CHECK(editor.scene().document().props->empty());
  CHECK(editor.selection().prop() == -1);
}

}  // namespace limber::test
