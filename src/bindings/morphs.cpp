// Morphs, and where the eyes look.
#include "scene/morphs.h"

#include "bindings/guard.h"
#include "posing/figure_scope.h"
#include "posing/gaze.h"
#include "scene/mirror.h"

namespace limber::bindings {

EMSCRIPTEN_BINDINGS(morphs) {
  using emscripten::function;
  emscripten::value_object<NamedMorph>("NamedMorph")
      .field("name", &NamedMorph::name)
      .field("figure", &NamedMorph::figure)
      .field("weight", &NamedMorph::weight);
  emscripten::register_type<List<NamedMorph>>("NamedMorph[]");
  function("morphs", guarded([](const Scene& scene) {
             List<NamedMorph> list(emscripten::val::array());
             for (int f = 0; f < count(scene.document().figures); ++f) {
               for (const NamedMorph& morph : named_morphs(scene.document(), f)) list.call<void>("push", morph);
             }
             return list;
           }));
  function("setMorph", guarded([](Scene& scene, const std::string& name, float weight, std::optional<int> joint) {
             set_morph(scene, figure_of(scene.document(), joint.value_or(0)), name, weight);
           }));
  function("resetMorphs", guarded([](Scene& scene, std::optional<int> joint) {
             reset_morphs(scene, figure_of(scene.document(), joint.value_or(0)));
           }));
  function("gazeAt", guarded([](Scene& scene, const Vec3& point, std::optional<int> joint) {
             on_figure(scene, joint, Needs::Nothing, [&](Scene& own, int figure) { gaze_at(own, figure, point); });
           }));
}

}  // namespace limber::bindings
