// The edits that the element's dialogs and clipboard make for the user. Each is an undo step.
#include "bindings/posing.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/key_commands.h"
#include "viewer/editor/tracing.h"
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
  function("checkHumanoidPose",
           guarded([](const Typed<float>& numbers) { bindings::pose_in_numbers(numbers.items()); }));
  function("clearSavedPoses", guarded([](Viewer& viewer) {
             viewer.ui_state().library.saved.clear();
             viewer.request_frames();
           }));
  function("addSavedPose", guarded([](Viewer& viewer, const std::string& name, const Typed<float>& given) {
             const std::vector<float> numbers = given.items();
             viewer.ui_state().library.saved.push_back({bindings::pose_in_numbers(numbers), name, numbers.back()});
           }));
  function("showSavedPoses", guarded([](Viewer& viewer) { viewer.ui_state().library.show_saved(); }));
  function("renamePicked",
           guarded([](Viewer& viewer, const std::string& name) { rename_picked_joint(viewer.interrupt(), name); }));
  function("renameActiveClip",
           guarded([](Viewer& viewer, const std::string& name) { rename_active_clip(viewer.interrupt(), name); }));
  function("setReference", guarded([](Viewer& viewer, const Typed<std::uint8_t>& bytes, const std::string& type) {
             set_reference_image(viewer.interrupt(), std::make_shared<Image>(Image{bytes.items(), type}));
           }));
}

}  // namespace limber::viewer
