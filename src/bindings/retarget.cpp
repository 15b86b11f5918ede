#include "retargeting/retarget.h"

#include "bindings/guard.h"
#include "scene/mirror.h"

namespace limber::bindings {

EMSCRIPTEN_BINDINGS(retarget) {
  using retargeting::Job;
  emscripten::class_<Job>("Retargeting")
      .function("advance", guarded([](Job& job) {
                  job.advance();
                  return job.progress();
                }))
      .function("checkFits", guarded([](Job& job, Scene& scene) { job.check_fits(scene); }))
      .function("commit", guarded([](Job& job, Scene& scene) { return job.commit(scene); }));
  emscripten::function(
      "startRetargeting",
      guarded([](const Scene& scene, const Scene& source, std::optional<int> clip,
                 const std::optional<std::string>& name, int joint, bool is_in_place, bool locks_feet) {
        const int figure = figure_of(scene.document(), joint);
        return std::make_unique<Job>(scene, source, retargeting::Options{clip, name, figure, is_in_place, locks_feet});
      }));
}

}  // namespace limber::bindings
