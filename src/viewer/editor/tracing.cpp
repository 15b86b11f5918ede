#include "viewer/editor/tracing.h"

#include "camera/reference_box.h"

namespace limber::viewer {

void place_reference(Editor& editor, Reference reference) {
  const Vec2 size = editor.view().viewport().whole().sizes();
  if (!reference.view_aspect) reference.view_aspect = size.x() / size.y();
  reference.offset = reference.offset.cwiseMax(-Reference::kMostOffset).cwiseMin(Reference::kMostOffset);
  reference.scale = std::clamp(reference.scale, 1 / Reference::kMostScale, Reference::kMostScale);
  editor.edit([&](Scene& scene) {
    // A scene with no camera of its own is framed afresh whenever the view changes.
    scene.set_camera(editor.camera());
    scene.set_reference(reference);
  });
}

void move_reference(Editor& editor, const Vec2& by_pixels, float factor, const Vec2& about_pixel) {
  const Viewport viewport = editor.view().viewport();
  Reference reference = editor.scene().document().reference;
  const float scale = std::clamp(reference.scale * factor, 1 / Reference::kMostScale, Reference::kMostScale);
  const Vec2 shift =
      by_pixels + (reference_box(reference, viewport).center() - about_pixel) * ((scale / reference.scale) - 1);
  reference.offset += Vec2(shift.x(), -shift.y()) / shorter_side_pixels(viewport);
  reference.scale = scale;
  place_reference(editor, reference);
}

void set_reference_image(Editor& editor, std::shared_ptr<const Image> image) {
  const Reference last = editor.scene().document().reference;
  Reference reference;
  if (image) {
    reference = {.image = std::move(image),
                 .opacity = last.opacity,
                 .figure_opacity = last.figure_opacity,
                 .locks_camera = last.locks_camera};
  }
  editor.commit();
  editor.edit([&](Scene& scene) { scene.set_reference(reference); });
  if (reference.locks_camera) place_reference(editor, reference);
  editor.commit();
}

void lock_camera(Editor& editor, bool is_locked) {
  Reference reference = editor.scene().document().reference;
  reference.locks_camera = is_locked;
  editor.commit();
  place_reference(editor, reference);
  editor.commit();
}

}  // namespace limber::viewer
