// What the element needs in order to offer a file's motion to the figure that was on screen.
#include "bindings/guard.h"
#include "scene/mirror.h"
#include "viewer/editor/motion_offer.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {

EMSCRIPTEN_BINDINGS(motion_offer) {
  using bindings::guarded;
  using emscripten::function;
  // As its first joint, or -1.
  function("figureToMove", guarded([](Viewer& viewer) {
             const int figure = figure_to_move(viewer.editor());
             return figure < 0 ? -1 : viewer.editor().scene().document().figures[figure].first_joint;
           }));
  function("clipsOfHumanoids",
           guarded([](const Scene& scene) { return bindings::List<int>(clips_of_humanoids(scene.document())); }));
  function("undoOpening", guarded([](Viewer& viewer) { undo_opening(viewer.interrupt()); }));
  function("playNewClip", guarded([](Viewer& viewer, const Scene& made, int clip, int joint) {
             play_new_clip(viewer.interrupt(), made.document(), clip, figure_of(made.document(), joint));
           }));
}

}  // namespace limber::viewer
