// The reference image, and poses from pictures.
#include "bindings/guard.h"
#include "viewer/editor/picture_pose.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {

using bindings::guarded;
using bindings::Typed;

EMSCRIPTEN_BINDINGS(picture) {
  using emscripten::function;
  // It tells one image from another, and is zero for none.
  function("referenceId", guarded([](Viewer& viewer) {
             return reinterpret_cast<std::uintptr_t>(viewer.editor().scene().document().reference.image.get());
           }));
  function("referenceBytes", guarded([](Viewer& viewer) {
             const std::shared_ptr<const Image>& image = viewer.editor().scene().document().reference.image;
             return Typed<std::uint8_t>(image ? std::span(image->bytes) : std::span<const std::uint8_t>());
           }));
  // An empty `in_space` and a width of zero are for what is not known.
  function("takePicturedPose", guarded([](Viewer& viewer, const Typed<float>& in_picture, const Typed<float>& in_space,
                                          float width, float height) {
             PicturedPerson person{landmarks_from(in_picture.items(), false)};
             if (in_space.size() > 0) person.in_space = landmarks_from(in_space.items(), true);
             if (width > 0) person.picture_size = Vec2(width, height);
             take_pictured_pose(viewer.interrupt(), person);
           }));
}

}  // namespace limber::viewer
