#include "rigging/layers.h"

#include "figures/built_in_props.h"
#include "io/gltf/write.h"
#include "io/loader.h"
#include "io/sample_figure.h"
#include "io/saved/scene.h"
#include "io/saved/splitter.h"
#include "mesh/skinning.h"
#include "posing/skeleton_edits.h"
#include "rigging/bind.h"
#include "scene/scene.h"
#include "support.h"

namespace limber::test {
namespace {

/// An opaque strip along a chain of unit bones.
void bind_strip(Document& document, std::optional<int> rigid_joint = {}, std::optional<int> replaced = {}) {
  const Bytes rgba(size_t{4} * 64 * 16, 255);
  PictureBinding binding{{.name = "100% strip", .rigid_joint = rigid_joint}, {-0.5F, -0.5F, 0}, {3.5F, 0.5F, 0}};
  binding.replaced_layer = replaced;
  bind_picture(document, pixels_in(rgba, 64, 16), binding);
}

Document bound_strip() {
  Document document{Skeleton(chain_joints(3))};
  bind_strip(document);
  return document;
}

std::vector<Vec3> shown_vertices(const Document& document) {
  std::vector<Vec3> vertices;
  append_posed_vertices(*document.figures[0].model, Scene(document).world_matrices(), false, vertices);
  return vertices;
}

float largest_vertex_gap(std::span<const Vec3> a, std::span<const Vec3> b) {
  REQUIRE(a.size() == b.size());
  float farthest = 0;
  for (int v = 0; v < count(a); ++v) farthest = std::max(farthest, apart(a[v], b[v]));
  return farthest;
}

float weight_near(const Document& document, int joint, const Vec3& point) {
  const std::vector<Vec3>& positions = document.figures[0].model->geometries[0].positions;
  const auto nearest = std::ranges::min_element(positions, {}, [&](const Vec3& p) { return apart(p, point); });
  return weights_of_joint(document, 0, joint)[nearest - positions.begin()];
}

Document opened_again(Bytes file) {
  Loader loader(std::move(file));
  loader.draco_meshes();
  return loader.finish();
}

TEST_CASE("moving a bone in its rest place leaves the picture where it is, and binds it again") {
  Document document = bound_strip();
  const std::vector<Vec3> before = shown_vertices(document);
  CHECK(weight_near(document, 1, {1.4F, 0, 0}) > 0.9F);
  edit_bones(document, 0, [](Document& bare) { move_joint(bare, 1, {1.8F, 0, 0}); });
  CHECK(largest_vertex_gap(shown_vertices(document), before) < 1e-5F);
  CHECK(weight_near(document, 0, {1.4F, 0, 0}) > 0.9F);

  const Document kept = document;
  const auto move_all_away = [](Document& bare) {
    for (int j = 0; j < 4; ++j) move_joint(bare, j, {static_cast<float>(j), 5, 0});
  };
  CHECK_THROWS_WITH(edit_bones(document, 0, move_all_away), doctest::Contains("bones all miss"));
  CHECK(document == kept);
}

TEST_CASE("a rigid layer follows its joint through renumbering, and then the joint above") {
  Document document = bound_strip();
  bind_strip(document, 3);
  edit_bones(document, 0, [](Document& bare) { delete_joint(bare, 1); });
  CHECK(layers_of(document, 0)[1].rigid_joint == 2);
  edit_bones(document, 0, [](Document& bare) { delete_joint(bare, 2); });
  CHECK(layers_of(document, 0)[1].rigid_joint == 1);
}

TEST_CASE("the brush works on the figure as it is posed, and shares its picture with the undo history") {
  Document document = bound_strip();
  document.shown_pose[0].translation.y() = 10;
  const Document before = document;
  CHECK_FALSE(paint_weights(document, {.joint = 0, .centre_world = {2.5F, 0, 0}, .radius_world = 0.4F}));
  CHECK(document == before);
  CHECK(paint_weights(document, {.joint = 0, .centre_world = {2.5F, 10, 0}, .radius_world = 0.4F, .strength = 1}));
  CHECK(weight_near(document, 0, {2.5F, 0, 0}) > 0.9F);
  CHECK(weight_near(document, 0, {3.2F, 0, 0}) == 0);
  CHECK(document.figures[0].model->all_images().data() == before.figures[0].model->all_images().data());
  CHECK(paint_weights(document, {.joint = 1, .centre_world = {1.5F, 10, 0}, .radius_world = 0.4F, .strength = -1}));
  CHECK(weight_near(document, 1, {1.5F, 0, 0}) < 0.1F);
}

TEST_CASE("what the brush painted outlasts a moved joint and a moved picture, but not the loss of its own joint") {
  Document document = bound_strip();
  const Vec3 painted(0.3F, 0, 0);
  REQUIRE(paint_weights(document, {.joint = 2, .centre_world = painted, .radius_world = 0.3F, .strength = 1}));
  document = opened_again(write_saved_scene(document));
  const float weight = weight_near(document, 2, painted);
  REQUIRE(weight > 0.9F);

  edit_bones(document, 0, [](Document& bare) { move_joint(bare, 1, {1.8F, 0, 0}); });
  CHECK(weight_near(document, 2, painted) == weight);
  CHECK(weight_near(document, 0, {1.4F, 0, 0}) > 0.9F);
  transform_layer(document, 0, 0, to_matrix({.translation = {0.2F, 0, 0}}));
  CHECK(weight_near(document, 2, {0.5F, 0, 0}) == weight);
  edit_bones(document, 0, [](Document& bare) { delete_joint(bare, 1); });
  CHECK(weight_near(document, 1, {0.5F, 0, 0}) == weight);

  edit_bones(document, 0, [](Document& bare) { delete_joint(bare, 1); });
  CHECK(weight_near(document, 0, {0.5F, 0, 0}) > 0.99F);
  CHECK_FALSE(layers_of(document, 0)[0].is_painted);
}

TEST_CASE("a limb that is sent behind is drawn first, and a replaced picture keeps that and its place") {
  Document document = bound_strip();
  bind_strip(document, 0);
  const auto first_drawn = [&] {
    const Geometry& geometry = document.figures[0].model->geometries[0];
    return geometry.positions[geometry.indices[0]].x();
  };
  CHECK(first_drawn() < 1.2F);
  order_limb(document, 2, false);
  CHECK(first_drawn() > 1.8F);
  bind_strip(document, std::nullopt, 0);
  CHECK(layers_of(document, 0).size() == 2);
  CHECK(document.figures[0].model->all_images().size() == 2);
  CHECK(first_drawn() > 1.8F);
  const auto [bottom_left, top_right] = picture_corners_world(document, 0, 1);
  CHECK(apart(bottom_left, {-0.5F, -0.5F, 0}) + apart(top_right, {3.5F, 0.5F, 0}) < 1e-4F);
}

TEST_CASE("a static model keeps its place and its file's materials, however often it is saved and bound again") {
  Bytes file = sample_glb();
  // Limber does not draw this, so only a copy of the material can keep it.
  const std::string_view roughness = R"("roughnessFactor":0.7)";
  std::ranges::search(file, roughness).back() = '3';
  Loader loader(std::move(file));
  loader.expect_prop();
  loader.draco_meshes();
  const Prop prop = loader.finish_prop("sample");
  const Mat4 placed = to_matrix({.translation = {1, 0, 0}, .scale = {-1, 1, 1}});
  std::vector<Vec3> expected;
  append_posed_vertices(*prop.model, {}, true, expected);
  for (Vec3& vertex : expected) vertex = transform_point(placed, vertex);

  Document document = bound_strip();
  bind_static_model(document, *prop.model, placed, {.rigid_joint = 1});
  for (int round = 0; round < 3; ++round) {
    document = opened_again(write_saved_scene(document));
    edit_bones(document, 0, [](Document& bare) { move_joint(bare, 1, {1.2F, 0, 0}); });
  }
  remove_layer(document, 0, 0);
  const Bytes glb = write_glb(document);
  CHECK(as_text(glb).find(R"("roughnessFactor":0.3)") != std::string_view::npos);
  const Document opened = opened_again(glb);
  CHECK(largest_vertex_gap(shown_vertices(opened), expected) < 1e-4F);
  REQUIRE(opened.figures[0].model->images.size() == 1);
  CHECK(opened.figures[0].model->images[0].bytes == prop.model->images[0].bytes);
}

TEST_CASE("autosave writes a bound model once") {
  SceneSplitter splitter;
  Document document = bound_strip();
  CHECK(splitter.split(document).buffers.at(0).bytes.has_value());
  document.shown_pose[0].translation.y() = 1;
  CHECK_FALSE(splitter.split(document).buffers.at(0).bytes.has_value());
}

TEST_CASE("after any edits of its layers, a figure is saved and exported with them") {
  const Prop box = make_prop("box");
  for (unsigned seed = 1; seed <= 3; ++seed) {
    Random random(seed);
    Document document = bound_strip();
    const auto below = [&](int end) { return std::min(static_cast<int>(random.between(0, 1) * float(end)), end - 1); };
    const auto joint = [&] { return below(document.skeleton->size()); };
    const auto layer = [&] { return below(count(layers_of(document, 0))); };
    const auto place = [&] { return Vec3(random.between(0, 3), random.between(-0.3F, 0.3F), 0); };
    const std::vector<std::function<void()>> edits = {
        [&] { bind_strip(document, joint()); },
        [&] { bind_static_model(document, *box.model, Mat4::Identity(), {.rigid_joint = joint()}); },
        [&] { edit_bones(document, 0, [&](Document& bare) { add_joint(bare, joint(), place()); }); },
        [&] { edit_bones(document, 0, [&](Document& bare) { move_joint(bare, joint(), place()); }); },
        [&] { attach_layer(document, 0, layer(), joint()); },
        [&] { reorder_layer(document, 0, layer(), layer()); },
        [&] { transform_layer(document, 0, layer(), to_matrix({.translation = {0.01F, 0, 0}})); },
        [&] { order_limb(document, joint(), below(2) == 0); },
        [&] { paint_weights(document, {joint(), place(), 0.5F, random.between(-1, 1)}); },
        [&] { document.shown_pose[joint()].rotation = rotation_about(Vec3::UnitZ(), random.between(-0.1F, 0.1F)); },
        [&] {
          if (layers_of(document, 0).size() > 1) remove_layer(document, 0, layer());
        },
    };
    for (int step = 1; step <= 24; ++step) {
      edits[below(count(edits))]();
      if (step % 4 != 0) continue;
      const Document opened = opened_again(step % 8 == 0 ? write_glb(document) : write_saved_scene(document));
      CHECK(opened.warnings.empty());
      CHECK(largest_vertex_gap(shown_vertices(opened), shown_vertices(document)) < 1e-4F);
      const auto state_of = [](const Layer& l) {
        return std::tie(l.kind, l.name, l.rigid_joint, l.limb_ranks, l.lift, l.is_painted);
      };
      CHECK(std::ranges::equal(layers_of(opened, 0), layers_of(document, 0), {}, state_of, state_of));
      document = opened;
    }
  }
}

}  // namespace
}  // namespace limber::test
