// Pictures to export, and the frame that shows them.
#include "bindings/posing.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {

using bindings::guarded;
using bindings::Typed;

EMSCRIPTEN_BINDINGS(picture_export) {
  using emscripten::function;
  using emscripten::value_object;
  emscripten::enum_<Pass>("Pass")
      .value("color", Pass::Color)
      .value("toon", Pass::Toon)
      .value("lineart", Pass::LineArt)
      .value("lineart_controlnet", Pass::LineArtControlNet)
      .value("depth", Pass::Depth)
      .value("normal", Pass::Normal)
      .value("normal_controlnet", Pass::NormalControlNet)
      .value("mask", Pass::Mask)
      .value("openpose", Pass::OpenPose);
  value_object<Tile>("Tile")
      .field("left", &Tile::left)
      .field("top", &Tile::top)
      .field("width", &Tile::width)
      .field("height", &Tile::height);
  value_object<PictureOptions>("PictureOptions")
      .field("width", &PictureOptions::width)
      .field("height", &PictureOptions::height)
      .field("pass", &PictureOptions::pass)
      .field("hasBackground", &PictureOptions::has_background)
      .field("hasFloor", &PictureOptions::has_floor)
      .field("hasProps", &PictureOptions::has_props);
  value_object<PictureFrame>("PictureFrame")
      .field("options", &PictureFrame::options)
      .field("isShown", &PictureFrame::is_shown);

  function("drawPicture", guarded([](Viewer& viewer, const PictureOptions& options, const Tile& tile) {
             viewer.draw_picture(options, tile);
           }));
  function("pictureKeypoints", guarded([](Viewer& viewer, int width, int height) {
             const Editor& editor = viewer.editor();
             const View view = viewer.view_for({width, height}, {0, 0, width, height});
             return bindings::open_pose_numbers(editor.scene(), editor.guide(), view);
           }));
  function("pictureFrame", guarded([](Viewer& viewer) { return viewer.ui_state().frame; }));
  function("setPictureFrame", guarded([](Viewer& viewer, const PictureFrame& frame) {
             viewer.ui_state().frame.options = frame.options;
             viewer.ui_state().show_frame(frame.is_shown);
             viewer.request_frames();
           }));
  // Its left, top, width and height. Without a frame, the element's.
  function("pictureBox", guarded([](Viewer& viewer) {
             const Eigen::AlignedBox2f box = viewer.editor().view().viewport().whole();
             const std::array numbers = {box.min().x(), box.min().y(), box.sizes().x(), box.sizes().y()};
             return Typed<float>(std::span<const float>(numbers));
           }));
}

}  // namespace limber::viewer
