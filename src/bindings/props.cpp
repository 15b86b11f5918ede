// Props, and hands that hold them or each other.
#include "posing/props.h"

#include "bindings/guard.h"

namespace limber::bindings {
namespace {

struct PropSummary {
  Transform transform;
  std::string name;
  List<int> held_by{emscripten::val::undefined()};
  int id = 0;
};

List<PropSummary> summaries_of_props(const Scene& scene) {
  List<PropSummary> summaries(emscripten::val::array());
  for (const Prop& prop : *scene.document().props) {
    std::vector<int> joints;
    joints.reserve(prop.grips.size());
    for (const Grip& grip : prop.grips) joints.push_back(grip.joint);
    summaries.call<void>(
        "push", PropSummary{transform_world(prop, scene.world_matrices()), prop.name, List<int>(joints), prop.id});
  }
  return summaries;
}

}  // namespace

EMSCRIPTEN_BINDINGS(props) {
  using emscripten::function;
  emscripten::value_object<PropSummary>("PropSummary")
      .field("id", &PropSummary::id)
      .field("name", &PropSummary::name)
      .field("transform", &PropSummary::transform)
      .field("heldBy", &PropSummary::held_by);
  emscripten::register_type<List<PropSummary>>("PropSummary[]");
  const emscripten::class_<Prop> prop_class("Prop");
  function("builtInProps", guarded([] {
             return List<std::string>(std::vector<std::string>(built_in_props().begin(), built_in_props().end()));
           }));
  function("makeProp", guarded([](const std::string& name) { return std::make_unique<Prop>(make_prop(name)); }));
  function("props", guarded([](const Scene& scene) { return summaries_of_props(scene); }));
  function("addProp",
           guarded([](Scene& scene, const Prop& prop, std::optional<Vec3> translation, std::optional<Quat> rotation,
                      std::optional<Vec3> scale) { return add_prop(scene, prop, {rotation, translation, scale}); }));
  function("moveProp",
           guarded([](Scene& scene, int id, std::optional<Vec3> translation, std::optional<Quat> rotation,
                      std::optional<Vec3> scale) { move_prop(scene, id, {rotation, translation, scale}); }));
  function("removeProp", guarded([](Scene& scene, int id) { remove_prop(scene, id); }));
  function("hold", guarded([](Scene& scene, int id, int joint) { hold(scene, id, joint); }));
  function("release", guarded([](Scene& scene, int id, std::optional<int> joint) { release(scene, id, joint); }));
  function("keyProp", guarded([](Scene& scene, int id, double frame, Interpolation mode) {
             key_prop(scene, id, frame / scene.document().fps, mode);
           }));
  function("holdHands", guarded([](Scene& scene, int a, int b) { hold_hands(scene, a, b); }));
  function("releaseHands", guarded([](Scene& scene, int joint) { release_hands(scene, joint); }));
  // Two joints for each clasp.
  function("claspedHands", guarded([](const Scene& scene) {
             std::vector<int> joints;
             for (const Clasp& clasp : *scene.document().clasps) {
               for (const int joint : clasp.joints) joints.push_back(joint);
             }
             return List<int>(joints);
           }));
}

}  // namespace limber::bindings
