#include "base/error.h"
#include "editor/sample_drawing.h"
#include "figures/built_in_props.h"
#include "figures/figures.h"
#include "io/export.h"
#include "io/loader.h"
#include "io/read_prop.h"
#include "rigging/layers.h"
#include "support.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/prop_commands.h"
#include "viewer/editor/rigging_commands.h"
#include "viewer/editor/shortcuts.h"

namespace limber::test {
namespace {

using namespace viewer;

/// An editor with the Rig tool in hand, and a mouse.
struct RiggingDesk {
  explicit RiggingDesk(Document document) : editor(std::move(document)) {
    editor.set_viewport({{800, 600}, {Vec2::Zero(), Vec2(800, 600)}});
    start_rigging(editor);
  }

  const Document& document() const { return editor.scene().document(); }
  int joint(const char* name) const { return editor.scene().skeleton().find(name); }
  Vec3 rest(const char* name) const {
    return world_point(*document().skeleton, document().skeleton->rest_pose(), joint(name));
  }
  std::vector<Vec3> shown() const { return corners_world(document(), 0, document().shown_pose); }
  Box3 bounds_of(int layer) const {
    Box3 bounds;
    for (const Vec3& corner : corners_world(document(), 0, document().shown_pose, layer)) bounds.extend(corner);
    return bounds;
  }

  PointerEvent at(const Vec3& point_world) const {
    const Vec2 pixel = editor.view().project(point_world);
    return {.x = pixel.x(), .y = pixel.y()};
  }
  void drag(const Vec3& from_world, const Vec3& to_world) {
    const PointerEvent end = at(to_world);
    pointers.press(editor, at(from_world));
    pointers.move(editor, end);
    pointers.release(editor, end);
  }
  void click(const Vec3& point_world) { drag(point_world, point_world); }

  Editor editor;
  Pointers pointers;
};

float summed_weight(const RiggingDesk& desk, const char* name) {
  float total = 0;
  for (const float weight : weights_of_joint(desk.document(), 0, desk.joint(name))) total += weight;
  return total;
}

}  // namespace

TEST_CASE("the ready skeleton follows a drawing's limbs, on paper or not, and takes presets in the plane") {
  for (const bool is_on_paper : {false, true}) {
    RiggingDesk desk(make_drawing({sample_person(is_on_paper)}));
    const auto off_line = [&](const char* name, const Vec3& from, const Vec3& to) {
      return distance_to_segment(desk.rest(name), from, to);
    };
    CHECK(off_line("leftLowerArm", sample_point_world(82, 60), sample_point_world(94, 69)) < 0.04F);
    CHECK(off_line("rightLowerLeg", sample_point_world(55, 95), sample_point_world(51, 109)) < 0.04F);
    CHECK(off_line("head", sample_point_world(64, 46), sample_point_world(64, 34)) < 0.04F);
    CHECK(desk.editor.rigging.is_symmetric);

    for (const BodyPreset& preset : body_presets().first(is_on_paper ? 3 : 15)) {
      CAPTURE(preset.name);
      apply_preset(desk.editor, preset);
      const Box3 bounds = desk.bounds_of(0);
      CHECK(bounds.sizes().z() < 1e-4F);
      if (preset.lift == 0) CHECK(std::abs(bounds.min().y() - desk.editor.floor_height()) < 0.02F);
    }
  }
}

TEST_CASE("a shape with no limbs, or a thin line, still gets a humanoid") {
  for (const PenStroke& stroke :
       {PenStroke{{64, 40}, {64, 90}, 30}, PenStroke{{64, 4}, {64, 124}, 1}, PenStroke{{4, 64}, {124, 64}, 2}}) {
    const Editor editor(make_drawing({stroked_picture("blob", 128, {&stroke, 1}, false)}));
    CHECK(editor.picked_body() != nullptr);
  }
}

TEST_CASE("a clear picture and blank paper are refused by name") {
  CHECK_THROWS_WITH(make_drawing({stroked_picture("a.png", 16, {}, false)}),
                    doctest::Contains("\"a.png\": it is wholly clear"));
  CHECK_THROWS_WITH(make_drawing({stroked_picture("b.png", 16, {}, true)}), doctest::Contains("no drawing stands out"));
}

TEST_CASE("dragging a joint's rest place moves its twin and binds again, while the picture and the pose stay") {
  RiggingDesk desk(make_drawing({sample_person()}));
  apply_preset(desk.editor, find_body_preset("Wave"));
  const Document before = desk.document();
  const float weight = summed_weight(desk, "leftLowerArm");
  const Vec3 wanted = sample_point_world(78, 57);
  desk.drag(desk.rest("leftLowerArm"), wanted);
  CHECK(apart(desk.rest("leftLowerArm"), wanted) < 1e-4F);
  CHECK(std::abs(desk.rest("rightLowerArm").x() + wanted.x() - (2 * desk.rest("hips").x())) < 1e-4F);
  CHECK(summed_weight(desk, "leftLowerArm") > 1.2F * weight);
  CHECK(largest_stray(rest_corners_world(desk.document(), 0), rest_corners_world(before, 0)) < 1e-4F);
  CHECK(largest_turn_degrees(desk.document().shown_pose, before.shown_pose) < 1e-3F);
  CHECK(desk.editor.selection().joint() == desk.joint("leftLowerArm"));
  desk.editor.undo();
  CHECK((desk.document().figures == before.figures));
}

TEST_CASE("bones that are drawn on a picture bend it, and one that would leave them all outside is refused") {
  const PenStroke worm{{10, 64}, {118, 64}, 8};
  RiggingDesk desk(make_drawing({stroked_picture("worm", 128, {&worm, 1}, false)}));
  clear_bones(desk.editor);
  desk.click(sample_point_world(12, 64));
  desk.click(sample_point_world(64, 64));
  desk.click(sample_point_world(116, 64));
  REQUIRE(desk.document().skeleton->size() == 3);
  CHECK(apart(desk.rest("bone1"), sample_point_world(12, 64)) < 1e-4F);
  desk.editor.edit_once([](Scene& scene) { scene.set_local(1, {rotation_about(Vec3::UnitZ(), kPi / 2)}); });
  CHECK(desk.bounds_of(0).max().y() > sample_point_world(0, 10).y());
  CHECK(desk.bounds_of(0).min().x() < sample_point_world(4, 0).x());

  desk.drag(desk.rest("bone1"), sample_point_world(12, 10));
  desk.drag(desk.rest("bone2"), sample_point_world(64, 10));
  const Document before = desk.document();
  desk.drag(desk.rest("bone3"), sample_point_world(116, 10));
  CHECK(desk.editor.notice.tone == Tone::Bad);
  CHECK((desk.document() == before));
}

TEST_CASE("a stroke of the brush is one undo step, and Esc takes one back") {
  RiggingDesk desk(make_drawing({sample_person()}));
  desk.editor.rigging.mode = RiggingMode::Weights;
  desk.click(desk.rest("leftUpperArm"));
  const float weight = summed_weight(desk, "leftUpperArm");
  desk.drag(sample_point_world(72, 62), sample_point_world(72, 78));
  CHECK(summed_weight(desk, "leftUpperArm") > weight + 1);
  desk.editor.undo();
  CHECK_FALSE(desk.editor.history().can_undo());

  desk.editor.rigging.is_erasing = true;
  desk.pointers.press(desk.editor, desk.at(sample_point_world(76, 55)));
  desk.pointers.move(desk.editor, desk.at(sample_point_world(84, 61)));
  CHECK(summed_weight(desk, "leftUpperArm") < weight);
  run_shortcut(desk.editor, desk.pointers, {"Escape"});
  CHECK(summed_weight(desk, "leftUpperArm") == weight);
}

TEST_CASE("an added picture is placed, ordered and carried by one bone, and can still be edited once reopened") {
  RiggingDesk desk(make_drawing({sample_person()}));
  add_pictures(desk.editor, {sample_hat()});
  REQUIRE(picked_layers(desk.editor).size() == 2);
  CHECK(picked_layers(desk.editor)[1].rigid_joint == desk.joint("head"));
  CHECK(apart(desk.bounds_of(1).center(), sample_point_world(35, 6.5F)) < 0.02F);
  desk.drag(sample_point_world(35, 6.5F), sample_point_world(106, 78));
  attach_picked_layer(desk.editor, desk.joint("leftHand"));
  raise_picked_layer(desk.editor, -1);

  RiggingDesk reopened(Loader(export_document(desk.document(), ExportFormat::SavedScene)).finish());
  CHECK(picked_layers(reopened.editor)[0].name == "hat.png");
  reopened.drag(reopened.rest("leftLowerArm"), sample_point_world(80, 58));
  CHECK(apart(reopened.rest("leftLowerArm"), sample_point_world(80, 58)) < 1e-4F);
  CHECK(apart(reopened.bounds_of(0).center(), sample_point_world(106, 78)) < 0.02F);
  apply_preset(reopened.editor, find_body_preset("Akimbo"));
  const Vec3 fingers = reopened.editor.scene().world_position(reopened.joint("leftHand"), BonePoint::Tail);
  CHECK(apart(reopened.bounds_of(0).center(), fingers) < 0.1F);
}

TEST_CASE("the paper's threshold cuts away what is faint, and a lower one brings it back in the same place") {
  RiggingDesk desk(make_drawing({sample_person(true)}));
  desk.editor.rigging.paper = sample_person(true);
  const auto has_tuft = [&] {
    const Ray ray{sample_point_world(90, 26), Vec3::UnitZ(), -kInfinity};
    return span_along(ray, desk.shown()).has_value();
  };
  const Box3 bounds = desk.bounds_of(0);
  CHECK(has_tuft());
  cut_out_picked_layer(desk.editor, 0.5F);
  CHECK_FALSE(has_tuft());
  cut_out_picked_layer(desk.editor, 0.15F);
  CHECK(has_tuft());
  CHECK(has_paper_at_hand(desk.editor));
  CHECK(apart(desk.bounds_of(0).max(), bounds.max()) < 1e-4F);
}

TEST_CASE("a static model gets a skeleton inside it, near where its own joints were") {
  const Scene mannequin(make_figure("mannequin"));
  Editor editor(make_figure("tentacle"));
  editor.set_viewport({{800, 600}, {Vec2::Zero(), Vec2(800, 600)}});
  REQUIRE(bring_in_prop(editor, read_prop(export_document(mannequin.document(), ExportFormat::Glb), "statue")));
  RiggingDesk desk(make_figure_of_prop(editor));
  const float scale = desk.bounds_of(0).sizes().y() / 1.75F;
  for (const char* name : {"leftLowerLeg", "rightLowerArm", "head"}) {
    CAPTURE(name);
    CHECK(apart(desk.rest(name) / scale, mannequin.world_position(mannequin.skeleton().find(name))) < 0.12F);
  }
  const float height = desk.bounds_of(0).sizes().y();
  apply_preset(desk.editor, find_body_preset("Crouch"));
  CHECK(desk.bounds_of(0).sizes().y() < 0.8F * height);
}

}  // namespace limber::test
