// The edits that the element's dialogs and clipboard make for the user. Each is an undo step.
#include "bindings/posing.h"
#include "viewer/editor/commands.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {

using bindings::guarded;
using bindings::take_numbers;
using bindings::Typed;

EMSCRIPTEN_BINDINGS(studio) {
  using emscripten::function;
  function("activeHumanoid", guarded([](Viewer& viewer) {
             const Humanoid* const body = viewer.editor().picked_body();
             return body == nullptr ? std::nullopt : std::optional(body->map(Part::Hips));
           }));
  function("pasteHumanoidPose", guarded([](Viewer& viewer, const Typed<float>& numbers) {
             edit_figure(viewer.interrupt(), [&](Scene& scene, int figure) { take_numbers(scene, figure, numbers); });
           }));
  function("renamePicked", guarded([](Viewer& viewer, const std::string& name) {
             const int picked = viewer.editor().selection().joint();
             viewer.interrupt().edit_once([&](Scene& scene) {
               scene.skeleton().check_index(picked);
               Joint joint = scene.skeleton()[picked];
               joint.name = name;
               scene.update_joint(picked, std::move(joint));
             });
           }));
  function("setReference", guarded([](Viewer& viewer, const Typed<std::uint8_t>& bytes, const std::string& type) {
             viewer.interrupt().edit_once([&](Scene& scene) {
               scene.set_reference(
                   {std::make_shared<Image>(Image{bytes.items(), type}), scene.document().reference.opacity});
             });
           }));
}

}  // namespace limber::viewer
