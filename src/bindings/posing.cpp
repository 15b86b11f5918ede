// The posing tools, and what they need to know of a scene's figures.
#include "bindings/posing.h"

#include "base/error.h"
#include "camera/framing.h"
#include "figures/as_body.h"
#include "math/checks.h"
#include "posing/body_edits.h"
#include "posing/figure_scope.h"
#include "posing/floor.h"
#include "posing/guide_cache.h"
#include "posing/placement.h"
#include "posing/skeleton_edits.h"
#include "scene/mirror.h"

namespace limber::bindings {
namespace {

int figure_at(const Scene& scene, std::optional<int> joint) { return figure_of(scene.document(), joint.value_or(0)); }

/// Four numbers for each bone, then the lift.
Typed<float> numbers_of_pose(const Scene& scene, int figure) {
  std::vector<float> numbers;
  for (const Quat& turn : humanoid_of(scene, figure).read(scene.skeleton(), scene.pose()).turns)
    numbers.insert(numbers.end(), turn.coeffs().begin(), turn.coeffs().end());
  numbers.push_back(lift_of(scene, figure));
  return Typed<float>(numbers);
}

void bind_tools() {
  using emscripten::function;
  using Joint = std::optional<int>;
  function("humanoidBones", guarded([] {
             std::vector<std::string> names(kHumanoidBones);
             for (int bone = 0; bone < kHumanoidBones; ++bone) names[bone] = bone_name(bone);
             return List<std::string>(names);
           }));
  function("humanoidPose", guarded([](Scene& scene, Joint joint) {
             FigureScope scope(scene, joint.value_or(0), Needs::Nothing);
             return numbers_of_pose(scope.scene(), scope.figure());
           }));
  function("setHumanoidPose", guarded([](Scene& scene, const Typed<float>& numbers, Joint joint) {
             on_figure(scene, joint, Needs::Nothing,
                       [&](Scene& own, int figure) { take_numbers(own, figure, numbers); });
           }));
  function("applyPreset", guarded([](Scene& scene, const std::string& name, Joint joint) {
             const BodyPreset& preset = find_body_preset(name);
             const bool is_solid = !is_as_released(preset, scene.document().figures[figure_at(scene, joint)]);
             on_figure(scene, joint, is_solid ? Needs::OtherBodies : Needs::Nothing,
                       [&](Scene& own, int figure) { take_preset(own, figure, preset); });
           }));
  function("shapeHand", guarded([](Scene& scene, bool is_left, const std::string& name, Joint joint) {
             const Side side = is_left ? Side::Left : Side::Right;
             HumanoidPose pose;
             shape_hand(pose, side, find_hand_shape(name));
             on_figure(scene, joint, Needs::Nothing,
                       [&](Scene& own, int figure) { take_hand(own, figure, side, pose); });
           }));
  function("lookAt", guarded([](Scene& scene, const Vec3& point, Joint joint) {
             on_figure(scene, joint, Needs::Nothing, [&](Scene& own, int figure) { look_at(own, figure, point); });
           }));
  function("dropToGround",
           guarded([](Scene& scene, Joint joint) { on_figure(scene, joint, Needs::Nothing, drop_to_ground); }));
  function("mirrorFigure", guarded([](Scene& scene, Mirroring how, int joint) {
             on_figure(scene, joint, Needs::Nothing, [&](Scene& own, int figure) { mirror(own, how, figure); });
           }));
  function("moveFigure", guarded([](Scene& scene, const Vec3& translation, const Quat& rotation, Joint joint) {
             on_figure(scene, joint, Needs::Clips, [&](Scene& own, int figure) {
               edit_figures(own, [&](Document& document) {
                 move_figure(document, figure, checked_transform({rotation, translation}));
               });
             });
           }));
  function("addJoint", guarded([](Scene& scene, Joint parent, const Vec3& position) {
             int added = 0;
             if (parent) scene.skeleton().check_index(*parent, "parent");
             edit_figures(scene,
                          [&](Document& document) { added = add_joint(document, parent.value_or(-1), position); });
             return added;
           }));
  function("reparentJoint", guarded([](Scene& scene, int joint, Joint parent) {
             if (parent) scene.skeleton().check_index(*parent, "parent");
             edit_figures(scene,
                          [&](Document& document) { joint = reparent_joint(document, joint, parent.value_or(-1)); });
             return joint;
           }));
  function("removeJoint", guarded([](Scene& scene, int joint) {
             edit_figures(scene, [&](Document& document) { delete_joint(document, joint); });
           }));
  function("mapHumanoid", guarded([](Scene& scene, int hips, int head, int hand, int foot) {
             edit_figures(scene, [&](Document& document) { map_humanoid(document, {hips, head, hand, foot}); });
           }));
  function("unmapHumanoid", guarded([](Scene& scene, Joint joint) {
             edit_figures(scene, [&](Document& document) { unmap_humanoid(document, figure_at(scene, joint)); });
           }));
  emscripten::value_object<Light>("Light")
      .field("azimuth", &Light::azimuth_degrees)
      .field("elevation", &Light::elevation_degrees);
  function("light", guarded([](const Scene& scene) { return scene.document().light; }));
  function("setLight", guarded([](Scene& scene, const Light& light) { scene.set_light(light); }));
}

struct FigureSummary {
  std::string name;
  int first_joint = 0;
  int joint_count = 0;
};

template <class Named>
List<std::string> names_of(std::span<const Named> all) {
  std::vector<std::string> names;
  for (const Named& one : all) names.emplace_back(one.name);
  return List<std::string>(names);
}

void bind_figures() {
  using emscripten::function;
  emscripten::value_object<FigureSummary>("FigureSummary")
      .field("name", &FigureSummary::name)
      .field("firstJoint", &FigureSummary::first_joint)
      .field("jointCount", &FigureSummary::joint_count);
  emscripten::register_type<List<FigureSummary>>("FigureSummary[]");
  function("figures", guarded([](const Scene& scene) {
             std::vector<FigureSummary> figures;
             for (const Figure& figure : scene.document().figures)
               figures.push_back({name_of(figure, scene.skeleton()), figure.first_joint, figure.joint_count});
             return List<FigureSummary>(figures);
           }));
  function("findJoint", guarded([](const Scene& scene, const std::string& name, std::optional<int> joint) {
             return find_joint(scene.document(), name, joint ? std::optional(figure_at(scene, joint)) : std::nullopt);
           }));
  function("cloneScene", guarded([](const Scene& scene) { return std::make_unique<Scene>(scene); }));
  function("floorOf", guarded([](const Scene& scene) { return floor_of(scene); }));
  function("setFloor", guarded([](Scene& scene, float height) { scene.set_floor_height(height); }));
  function("bodyPresets", guarded([] { return names_of(body_presets()); }));
  function("bodyPresetGroups", guarded([] {
             std::vector<std::string> groups;
             for (const BodyPreset& preset : body_presets()) groups.emplace_back(kPresetGroups[preset.group]);
             return List<std::string>(groups);
           }));
  function("handShapes", guarded([] { return names_of(hand_shapes()); }));
  function("openPose", guarded([](const Scene& scene, float width, float height, std::optional<Camera> camera) {
             return open_pose_numbers(scene, *guide_of(scene), picture_view(scene, {width, height}, camera));
           }));
}

}  // namespace

HumanoidPose pose_in_numbers(std::span<const float> numbers) {
  if (count(numbers) != kNumbersOfPose)
    refuse({"a pose has ", kNumbersOfPose, " numbers, but this has ", count(numbers)});
  HumanoidPose pose;
  for (int bone = 0; bone < kHumanoidBones; ++bone)
    pose.turns[bone] = checked_rotation(Quat(&numbers[4 * static_cast<size_t>(bone)]), bone_name(bone));
  check_between(numbers.back(), -1e6, 1e6, "lift");
  return pose;
}

void take_numbers(Scene& scene, int figure, const Typed<float>& given) {
  const std::vector<float> numbers = given.items();
  const HumanoidPose pose = pose_in_numbers(numbers);
  take_pose(scene, figure, pose, numbers.back());
}

Typed<float> open_pose_numbers(const Scene& scene, const RigGuide& guide, const View& view) {
  const std::vector<OpenPosePerson> people = open_pose_of(scene, guide, view);
  return Typed<float>(
      std::span(reinterpret_cast<const float*>(people.data()), people.size() * sizeof(OpenPosePerson) / sizeof(float)));
}

EMSCRIPTEN_BINDINGS(posing) {
  bind_tools();
  bind_figures();
}

}  // namespace limber::bindings
