// The rules of animating: what an edit, a bake and playback must leave alone, and agree on.
#include "figures/figures.h"
#include "posing/handle_edits.h"
#include "posing/skeleton_edits.h"
#include "scene/long_turn.h"
#include "support.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/drags.h"
#include "viewer/editor/example.h"
#include "viewer/editor/key_commands.h"

namespace limber::test {
namespace {

using namespace viewer;
using Points = std::vector<Vec3>;

struct Studio : Editor {
  explicit Studio(Document document = make_figure("mannequin")) : Editor(std::move(document)) {
    set_viewport({{800, 600}, {Vec2::Zero(), Vec2(800, 600)}});
    timeline.set_open(*this, true);
    timeline.keys_automatically = true;
  }

  int joint(const char* name) const { return scene().skeleton().find_humanoid(name, 0); }
  Points points_at(double frame) {
    timeline.seek(*this, frame + 0.5);
    timeline.seek(*this, frame);
    Points points;
    for (int j = 0; j < scene().skeleton().size(); ++j) points.push_back(scene().world_position(j));
    return points;
  }
  /// With the pointer, as a user would.
  void pull(const Pick& pick, const Vec2& by) {
    const std::unique_ptr<PointerDrag> pulling = PointerDrag::start(*this, pick, Vec2::Zero());
    for (const float share : {0.5F, 1.0F}) pulling->move(*this, by * share);
    pulling->finish(*this);
    commit();
  }
  int handle_on(const char* end, const char* solver) {
    pick_joint(joint(end));
    add_handle(*this, find_solver(solver));
    return selection().handle();
  }
  void move_target(int id, const Vec3& by) {
    edit_once([&](Scene& edited) { edited.set_target(id, edited.handle(id).target + by); });
  }
  void finish_bake() {
    while (baker.is_running()) baker.tick(*this, 0.02);
  }
};

float farthest_apart(const Points& a, const Points& b) {
  float farthest = 0;
  for (int j = 0; j < count(a); ++j) farthest = std::max(farthest, apart(a[j], b[j]));
  return farthest;
}

TEST_CASE("with auto-key, an edit at one frame leaves every other keyed pose as it was") {
  for (std::uint32_t seed = 0; seed < 2; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Studio studio;
    studio.edit_once(
        [&](Scene& scene) { scene.edit([&](Document& edited) { edited.plays_through_body = seed == 1; }); });
    const int handle = studio.handle_on("rightFoot", "twoBone");
    std::map<double, Points> made;
    for (int step = 0; step < 8; ++step) {
      CAPTURE(step);
      const double frame = 15 * std::floor(random.between(0, 4.99F));
      studio.timeline.seek(studio, frame);
      const Vec2 by = any_vector(random).head<2>() * 30;
      studio.set_tool(step % 6 == 5 ? Tool::Place : Tool::AutoIk);
      if (step % 4 == 3) {
        studio.move_target(handle, any_vector(random).cwiseAbs() * 0.05F);
      } else {
        studio.pull(viewer::Grip{studio.joint(std::array{"leftHand", "rightHand", "leftFoot"}[step % 3])}, by);
      }
      made[frame] = studio.points_at(frame);
      for (const auto& [other, points] : made) CHECK(farthest_apart(studio.points_at(other), points) < 1e-3F);
    }
  }
}

TEST_CASE("pasting keys, and keying the whole pose, leave every other keyed pose as it was") {
  Studio studio;
  std::map<double, Points> made;
  const auto pull_at = [&](double frame, const char* joint) {
    studio.timeline.seek(studio, frame);
    studio.pull(viewer::Grip{studio.joint(joint)}, {20, -60});
  };
  const auto check_made = [&] {
    for (const auto& [frame, points] : made) CHECK(farthest_apart(studio.points_at(frame), points) < 1e-3F);
  };
  pull_at(10, "leftHand");
  pull_at(60, "leftHand");
  pull_at(40, "rightHand");
  for (const double frame : {0, 10, 40, 60}) made[frame] = studio.points_at(frame);

  studio.pick_joint(studio.joint("leftHand"));
  select_keys(studio, Lane::Picked, 0, 0);
  copy_selected_keys(studio);
  studio.timeline.seek(studio, 20);
  paste_copied_keys(studio);
  CHECK(farthest_apart(studio.points_at(20), made[10]) > 0.05F);
  check_made();

  studio.undo();
  studio.timeline.seek(studio, 25);
  studio.timeline.set_key(studio);
  check_made();
}

TEST_CASE("the keys inside a long turn are no poses, so a later edit eases in over the whole turn") {
  for (const Interpolation mode : {Interpolation::Linear, Interpolation::Smooth}) {
    Studio studio;
    studio.edit_once([&](Scene& scene) {
      key_pose(scene, 0, std::vector{0}, mode);
      key_pose(scene, 60, std::vector{0}, mode,
               {.axis_local = Vec3::UnitY(), .joint = 0, .from_frame = 0, .degrees = 360});
    });
    studio.timeline.seek(studio, 60);
    studio.pull(viewer::Grip{studio.joint("leftHand")}, {0, -60});
    CHECK(studio.scene().active_clip()->find({studio.joint("leftUpperArm")})->size() == 2);
  }
}

TEST_CASE("auto-key keys a pole that is dragged and a figure that is placed, and frame 0 stays") {
  Studio studio;
  const int handle = studio.handle_on("leftHand", "twoBone");
  studio.move_target(handle, {-0.05F, 0.2F, 0.15F});
  const Points first = studio.points_at(0);
  studio.timeline.seek(studio, 30);
  const Scene& scene = studio.scene();
  studio.pull(Marker{resting_pole(scene, goal_of(scene.handle(handle), scene.skeleton())), MarkerKind::Pole, handle},
              {90, -60});
  CHECK(farthest_apart(studio.points_at(30), first) > 0.01F);
  CHECK(farthest_apart(studio.points_at(0), first) < 2e-3F);

  studio.timeline.seek(studio, 30);
  studio.set_tool(Tool::Place);
  studio.pull(viewer::Grip{studio.joint("hips")}, {100, 0});
  CHECK(apart(studio.points_at(30)[0], first[0]) > 0.2F);
  CHECK(farthest_apart(studio.points_at(0), first) < 2e-3F);

  studio.edit_once([&](Scene& edited) { update_keyed_handle(edited, handle, {.clears_pole = true}); });
  studio.timeline.seek(studio, 20);
  CHECK_FALSE(scene.handle(handle).pole);
}

TEST_CASE("a multi-chain handle shows the same pose at a frame whether it was played, scrubbed or baked to") {
  for (std::uint32_t seed = 0; seed < 2; ++seed) {
    Random random(seed);
    Studio studio;
    const int handle = studio.handle_on("leftHand", "multiChain");
    for (const double frame : {20, 45, 70}) {
      studio.timeline.seek(studio, frame);
      studio.edit_once(
          [&](Scene& scene) { scene.set_target(handle, Vec3(0.25F, 1.3F, 0.25F) + any_vector(random) * 0.2F); });
    }
    std::vector<Points> played;
    for (int frame = 0; frame <= 70; ++frame) played.push_back(studio.points_at(frame));
    for (const int frame : {64, 3, 31, 70, 30, 12}) CHECK(farthest_apart(studio.points_at(frame), played[frame]) == 0);
    studio.baker.bake_keyframes(studio);
    studio.finish_bake();
    REQUIRE_FALSE(studio.scene().handle(handle).enabled);
    for (int frame = 0; frame <= 70; ++frame) CHECK(farthest_apart(studio.points_at(frame), played[frame]) < 1e-5F);
  }
}

TEST_CASE("Bake Keyframes keeps to the range, and leaves on a handle that other frames need") {
  Studio studio(make_animation_example());
  std::vector<Points> played;
  for (int frame = 0; frame <= 40; ++frame) played.push_back(studio.points_at(frame));
  studio.baker.options = {.range = FrameRange::StartEnd, .start_frame = 15, .end_frame = 25};
  studio.baker.bake_keyframes(studio);
  studio.finish_bake();
  CHECK(studio.notice.text.find("from frame 15 to 25") != std::string::npos);
  for (int frame = 0; frame <= 40; ++frame) {
    if (frame < 15 || frame > 25) CHECK(farthest_apart(studio.points_at(frame), played[frame]) < 1e-3F);
  }
}

TEST_CASE("with Active skeletons, Run IK takes the picked handle") {
  Studio studio;
  const int handle = studio.handle_on("leftHand", "multiChain");
  studio.timeline.seek(studio, 10);
  studio.move_target(handle, {0, 0.2F, 0.2F});
  studio.baker.takes_picked_joints = true;
  studio.baker.run_ik(studio);
  studio.finish_bake();
  CHECK(studio.notice.text.starts_with("Baked"));
  CHECK_FALSE(studio.scene().handle(handle).enabled);
}

TEST_CASE("applying one handle leaves another's limb alone") {
  Studio studio;
  studio.timeline.keys_automatically = false;
  const std::array handles = {studio.handle_on("leftHand", "twoBone"), studio.handle_on("rightHand", "twoBone")};
  for (const int handle : handles) studio.move_target(handle, {0, 0.3F, 0.2F});
  studio.edit_once([&](Scene& scene) { scene.update_handle(handles[1], {.channels = {.ik_weight = 0.5F}}); });
  const Points before = studio.points_at(0);
  studio.edit_once([&](Scene& scene) { apply_handle(scene, handles[0]); });
  CHECK(farthest_apart(studio.points_at(0), before) < 1e-5F);
}

TEST_CASE("a spline's keyed curve follows its root") {
  Studio studio(make_figure("tentacle"));
  const int tip = studio.scene().skeleton().size() - 1;
  studio.pick_joint(0);
  studio.pick_joint(tip, true);
  add_handle(studio, find_solver("spline"));
  const int handle = studio.selection().handle();
  studio.timeline.set_key(studio);
  studio.timeline.seek(studio, 20);
  studio.move_target(handle, {0.1F, -0.25F, 0});
  const Points first = studio.points_at(0);
  CHECK(studio.edit_once([&](Scene& scene) { update_keyed_handle(scene, handle, {.root = tip / 2}); }));
  CHECK(farthest_apart(studio.points_at(0), first) < 5e-3F);
  studio.points_at(20);
  CHECK(result_of(studio.scene(), studio.scene().handle(handle)).reached());
}

TEST_CASE("a keyed joint that is moved with Draw bones stays moved") {
  Studio studio{Document(Skeleton(chain_joints(3)))};
  studio.timeline.set_key(studio);
  studio.restructure([](Document& document) { move_joint(document, 2, {2, 0.5F, 0}); });
  const Points points = studio.points_at(1);
  CHECK(apart(points[2], {2, 0.5F, 0}) < 1e-6F);
  CHECK(apart(points[3], {3, 0, 0}) < 1e-6F);
}

}  // namespace
}  // namespace limber::test
