#include "viewer/editor/onion_skins.h"

#include "viewer/editor/body.h"

namespace limber::viewer {
namespace {

OnionSkin onion_skin_at(Editor& editor, double frame) {
  // From before any edit that is under way, each step of which would otherwise start the simulation anew.
  auto scene = editor.history().is_open() ? std::make_unique<Scene>(editor.history().before())
                                          : std::make_unique<Scene>(editor.scene());
  editor.playback.show(*scene, frame);
  Framing framing;
  framing.set_figure_size(editor.guide().size);
  const View view = framing.view_in(*scene, editor.view().viewport(), editor.camera());
  Subject subject = subject_of(editor, *scene);
  return {std::move(scene), std::move(subject), view, frame < editor.scene().document().frame};
}

}  // namespace

std::vector<OnionSkin> onion_skins(Editor& editor) {
  Timeline& timeline = editor.timeline;
  std::vector<OnionSkin> skins;
  if (!timeline.shows_onion_skins || !timeline.is_open() || timeline.is_playing() || editor.baker.is_running())
    return skins;
  // An edit of the rig that is under way has left the guide unfit for the figures as they were.
  if (editor.history().is_open() && editor.history().before().figures != editor.scene().document().figures)
    return skins;
  const Lane lane = timeline.key_frames(editor, Lane::Picked).empty() ? Lane::All : Lane::Picked;
  const std::vector<double>& frames = timeline.key_frames(editor, lane);
  const double now = editor.scene().document().frame;
  if (const auto here = std::ranges::lower_bound(frames, now - frame_slack(now)); here != frames.begin())
    skins.push_back(onion_skin_at(editor, here[-1]));
  if (const auto next = std::ranges::upper_bound(frames, now + frame_slack(now)); next != frames.end())
    skins.push_back(onion_skin_at(editor, *next));
  return skins;
}

}  // namespace limber::viewer
