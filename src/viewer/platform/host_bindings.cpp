// What a page that has its own controls reads and sets: the tool, the selection, the camera and the look.
#include "bindings/guard.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {

EMSCRIPTEN_BINDINGS(host) {
  using bindings::guarded;
  using bindings::List;
  using emscripten::function;
  using Color = std::optional<Vec3>;
  emscripten::enum_<Tool>("Tool")
      .value("move", Tool::AutoIk)
      .value("rotate", Tool::Rotate)
      .value("ik", Tool::Chain)
      .value("pin", Tool::Pin)
      .value("place", Tool::Place)
      .value("body", Tool::Body)
      .value("draw", Tool::Draw)
      .value("map", Tool::Map);
  // The Rig tool is what Draw becomes on a figure with layers, so to the page they are one.
  function("toolOf", guarded([](Viewer& viewer) {
             const Tool tool = viewer.editor().tool();
             return tool == Tool::Rig ? Tool::Draw : tool;
           }));
  function("setTool", guarded([](Viewer& viewer, Tool tool) { viewer.interrupt().set_tool(tool); }));
  function("selectedJoints", guarded([](Viewer& viewer) { return List<int>(viewer.editor().selection().joints()); }));
  function("selectJoints", guarded([](Viewer& viewer, const List<int>& given) {
             const std::vector<int> joints = given.items();
             for (const int joint : joints) viewer.editor().scene().skeleton().check_index(joint, "selection");
             Editor& editor = viewer.interrupt();
             editor.pick_joint(-1);
             for (const int joint : joints) editor.pick_joint(joint, true);
           }));
  function("shownCamera", guarded([](Viewer& viewer) { return viewer.editor().camera(); }));
  function("setHostColors", guarded([](Viewer& viewer, Color accent, Color backdrop, Color panel, Color text) {
             viewer.ui_state().host_colors = {accent, backdrop, panel, text};
             viewer.request_frames();
           }));
  function("setHostToolbar", guarded([](Viewer& viewer, bool has_one) {
             viewer.ui_state().has_host_toolbar = has_one;
             viewer.request_frames();
           }));
  function("isPale", guarded([](const Vec3& srgb) { return is_pale(srgb); }));
}

}  // namespace limber::viewer
