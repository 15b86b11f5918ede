#include "bindings/posing.h"
#include "io/link/link.h"
#include "math/checks.h"
#include "viewer/editor/commands.h"
#include "viewer/platform/stage.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {
namespace {

using bindings::guarded;
using bindings::List;
using emscripten::enum_;
using emscripten::value_object;

void bind_input() {
  enum_<Chrome>("Chrome").value("none", Chrome::None).value("compact", Chrome::Compact).value("full", Chrome::Full);
  enum_<Tone>("Tone")
      .value("plain", Tone::Plain)
      .value("good", Tone::Good)
      .value("warning", Tone::Warning)
      .value("bad", Tone::Bad);
  enum_<PointerPhase>("PointerPhase")
      .value("pointerdown", PointerPhase::Down)
      .value("pointermove", PointerPhase::Move)
      .value("pointerup", PointerPhase::Up)
      .value("pointercancel", PointerPhase::Cancel)
      .value("pointerleave", PointerPhase::Leave);
  value_object<KeyEvent>("KeyInput")
      .field("key", &KeyEvent::key)
      .field("command", &KeyEvent::command)
      .field("shift", &KeyEvent::shift);
}

}  // namespace

EMSCRIPTEN_BINDINGS(viewer) {
  bind_input();
  value_object<DragRecord>("DragRecord")
      .field("options", &DragRecord::options)
      .field(
          "points", +[](const DragRecord& record) { return List<Vec3>(record.points_world); },
          +[](DragRecord& record, const List<Vec3>& points) { record.points_world = points.items(); });
  emscripten::register_type<List<DragRecord>>("DragRecord[]");
  // Of the files that can be opened, only a saved scene has a pose or a camera.
  emscripten::function(
      "holdsWork", guarded([](const Scene& file) { return file.document().camera || !is_unposed(file.document()); }));
  emscripten::class_<Viewer>("Viewer")
      .function("scene", guarded([](Viewer& viewer) { return &viewer.editor().scene(); }),
                emscripten::allow_raw_pointers())
      .function("open", guarded([](Viewer& viewer, const Scene& scene, bool can_be_undone) {
                  viewer.interrupt().open(scene.document(), can_be_undone);
                }))
      .function("dress", guarded([](Viewer& viewer, const Scene& file, bool can_be_undone) {
                  return viewer.interrupt().dress(file.document(), can_be_undone);
                }))
      .function("add",
                guarded([](Viewer& viewer, const Scene& scene) { add_figures(viewer.interrupt(), scene.document()); }))
      .function("toLink", guarded([](Viewer& viewer, std::optional<int> room) {
                  return write_link(viewer.editor().document_as_seen(), room.value_or(kLinkRoom));
                }))
      .function("editCount", guarded([](Viewer& viewer) { return viewer.editor().scene().edit_count(); }))
      .function("setHostItems", guarded([](Viewer& viewer, const List<std::string>& labels) {
                  viewer.ui_state().host_items = labels.items();
                }))
      .function("openDefault", guarded([](Viewer& viewer, Dimensions dimensions) {
                  viewer.interrupt().open_default_figure(dimensions);
                }))
      .function("setDimensions",
                guarded([](Viewer& viewer, Dimensions dimensions) { viewer.interrupt().set_dimensions(dimensions); }))
      .function("undo", guarded([](Viewer& viewer) { viewer.interrupt().undo(); }))
      .function("redo", guarded([](Viewer& viewer) { viewer.interrupt().redo(); }))
      .function("configure", guarded([](Viewer& viewer, Chrome chrome, bool is_read_only, bool is_light) {
                  viewer.ui_state().is_light = is_light;
                  viewer.ui_state().chrome = chrome;
                  viewer.editor().timeline.may_unfold_itself = chrome == Chrome::Full;
                  if (chrome != Chrome::Full) viewer.editor().timeline.set_open(viewer.editor(), false);
                  viewer.interrupt().is_read_only = is_read_only;
                }))
      .function("notify", guarded([](Viewer& viewer, const std::string& words, Tone tone) {
                  viewer.editor().notice = {words, tone};
                  viewer.request_frames();
                }))
      .function("setWarning", guarded([](Viewer& viewer, const std::string& id, const std::string& words) {
                  std::map<std::string, std::string>& warnings = viewer.editor().standing_warnings;
                  words.empty() ? void(warnings.erase(id)) : void(warnings[id] = words);
                  viewer.request_frames();
                }))
      .function("dismissWarnings", guarded([](Viewer& viewer) {
                  Editor& editor = viewer.editor();
                  editor.dismissed_warnings = editor.scene().document().warnings;
                  viewer.request_frames();
                }))
      .function("project", guarded([](Viewer& viewer, const Vec3& point_world) {
                  check_vector(point_world, "point");
                  const Vec2 pixel = viewer.editor().view().project(point_world);
                  return Vec3(pixel.x(), pixel.y(), 0);
                }))
      // Each type and each detail ends in a NUL. One string costs far less on every frame than a list of objects.
      .function("takeEvents", guarded([](Viewer& viewer) {
                  std::string joined;
                  for (Event& event : viewer.take_events()) {
                    std::erase(event.detail, '\0');
                    joined += event.type + '\0' + event.detail + '\0';
                  }
                  return joined;
                }))
      .function("resize", &Viewer::resize)
      .function("pointer",
                guarded([](Viewer& viewer, PointerPhase phase, int id, float x, float y, int button, bool is_touch,
                           bool shift, bool alt) { viewer.pointer(phase, {id, x, y, button, is_touch, shift, alt}); }))
      .function("wheel", guarded([](Viewer& viewer, float x, float y, float pixels) { viewer.wheel(x, y, pixels); }))
      .function("key",
                guarded([](Viewer& viewer, const KeyEvent& event, bool is_down) { return viewer.key(event, is_down); }))
      .function("pastePose", guarded([](Viewer& viewer, const List<JointChange>& changes) {
                  viewer.interrupt().edit_once([&](Scene& scene) { scene.set_pose_data(changes.items()); });
                }))
      .function("loseFocus", guarded([](Viewer& viewer) { viewer.lose_focus(); }))
      .function("cursor", &Viewer::cursor)
      .function("needsFrame", &Viewer::needs_frame)
      .function("requestFrames", &Viewer::request_frames)
      .function("draw", guarded([](Viewer& viewer) { viewer.draw(); }))
      .function("lastDrags", guarded([](Viewer& viewer) { return List<DragRecord>(viewer.editor().last_drags); }));

  emscripten::function("createViewer", guarded([] { return std::make_unique<Viewer>(); }));
  emscripten::function("releaseGraphics", guarded([] { Stage::shared().release(); }));
  emscripten::function("dropUnusedModels", guarded([] { Stage::shared().drop_unused_models(); }));
}

}  // namespace limber::viewer
