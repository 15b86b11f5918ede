#include "viewer/editor/motion_offer.h"

#include "base/error.h"
#include "scene/clips.h"
#include "scene/mirror.h"

namespace limber::viewer {

int figure_to_move(const Editor& editor) {
  if (editor.picked_body() != nullptr) return editor.selection().figure();
  for (int figure = 0; figure < count(editor.guide().bodies); ++figure) {
    if (editor.guide().bodies[figure]) return figure;
  }
  return -1;
}

std::vector<int> clips_of_humanoids(const Document& document) {
  const auto is_of_humanoid = [&](const Track& track) {
    return track.id.is_of_joint() && !(*document.skeleton)[track.id.owner].humanoid.empty();
  };
  std::vector<int> clips;
  for (int c = 0; c < count(document.clips); ++c) {
    if (document.clips[c]->duration() > 0 && std::ranges::any_of(document.clips[c]->tracks, is_of_humanoid))
      clips.push_back(c);
  }
  return clips;
}

void undo_opening(Editor& editor) {
  const auto opening_number = [&] {
    return editor.history().opening() == nullptr ? 0 : editor.history().opening()->number;
  };
  for (const int opened = opening_number(); opening_number() == opened && editor.history().can_undo();) editor.undo();
}

void play_new_clip(Editor& editor, const Document& made, int clip, int figure) {
  editor.baker.cancel(editor);
  bool had_handles = false;
  const bool is_added = editor.edit_once([&](Scene& scene) {
    if (scene.document().skeleton != made.skeleton)
      refuse({"The figure changed meanwhile, so it did not take the motion."});
    const int added = append_clip(scene, clip_at(made, clip));
    scene.edit([&](Document& document) {
      document.camera.reset();
      for (Handle& handle : document.handles) {
        if (joints_of(document.figures[figure]).contains(handle.end))
          had_handles |= std::exchange(handle.enabled, false);
      }
    });
    scene.set_active_clip(added);
    scene.set_frame(0);
  });
  if (!is_added) return;
  editor.timeline.start_over(editor.scene().document());
  editor.reframe();
  editor.timeline.set_playing(editor, true);
  editor.notice = {};
  if (had_handles) editor.notice = {"The figure's IK handles were turned off, so that it follows the motion."};
}

}  // namespace limber::viewer
