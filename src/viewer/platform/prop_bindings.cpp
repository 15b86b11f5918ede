// Takes a model that the element has read into the scene, as a prop.
#include "bindings/guard.h"
#include "scene/props.h"
#include "viewer/editor/prop_commands.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {

EMSCRIPTEN_BINDINGS(viewer_props) {
  emscripten::function("bringInProp", bindings::guarded([](Viewer& viewer, const Prop& prop,
                                                           const bindings::List<std::string>& warnings) {
                         Editor& editor = viewer.interrupt();
                         // Here it throws, so that the load fails, where an edit would only tell the user.
                         check_prop_count(editor.scene().document().props->size() + 1);
                         editor.baker.cancel(editor);
                         bring_in_model(editor, prop, warnings.items());
                       }));
}

}  // namespace limber::viewer
