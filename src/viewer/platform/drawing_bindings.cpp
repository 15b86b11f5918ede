// Pictures that the element has decoded, and static models, as figures.
#include "base/error.h"
#include "bindings/guard.h"
#include "rigging/pixels.h"
#include "viewer/editor/drawings.h"
#include "viewer/editor/rigging_commands.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {
namespace {

using bindings::guarded;
using bindings::Typed;

/// Each has the fields of a DecodedPicture.
std::vector<DecodedPicture> decoded_pictures(const emscripten::val& list) {
  std::vector<DecodedPicture> pictures;
  for (int i = 0; i < list["length"].as<int>(); ++i) {
    const emscripten::val given = list[i];
    pictures.push_back({given["name"].as<std::string>(), given["width"].as<int>(), given["height"].as<int>(),
                        Typed<std::uint8_t>(given["rgba"]).items(), Typed<std::uint8_t>(given["png"]).items()});
  }
  return pictures;
}

}  // namespace

EMSCRIPTEN_BINDINGS(viewer_drawings) {
  using emscripten::function;
  function("checkDrawingSize", guarded([](int width, int height) { check_picture_size(width, height); }));
  function("makeDrawing", guarded([](const emscripten::val& pictures) {
             return std::make_unique<Scene>(make_drawing(decoded_pictures(pictures)));
           }));
  function("makeFigureOfProp",
           guarded([](Viewer& viewer) { return std::make_unique<Scene>(make_figure_of_prop(viewer.editor())); }));
  function("startRigging", guarded([](Viewer& viewer) {
             start_rigging(viewer.interrupt());
             viewer.ui_state().needs_rig_framing = true;
           }));
  function("takesPictures", guarded([](Viewer& viewer) {
             return viewer.editor().tool() == Tool::Rig && picked_image(viewer.editor()) != nullptr;
           }));
  function("addPictures", guarded([](Viewer& viewer, const emscripten::val& pictures) {
             add_pictures(viewer.interrupt(), decoded_pictures(pictures));
           }));
  // The PNG that the editor wants decoded, so as to cut out its paper again.
  function("paperBytes",
           guarded([](Viewer& viewer) { return Typed<std::uint8_t>(viewer.editor().rigging.paper.png); }));
  function("supplyPaper", guarded([](Viewer& viewer, const emscripten::val& pictures) {
             DecodedPicture decoded = std::move(decoded_pictures(pictures).at(0));
             DecodedPicture& wanted = viewer.editor().rigging.paper;
             if (decoded.png == wanted.png) wanted = std::move(decoded);
             viewer.request_frames();
           }));
}

}  // namespace limber::viewer
