#include "viewer/editor/onion_skins.h"

#include "viewer/editor/body.h"

namespace limber::viewer {
namespace {

constexpr int kMostSolvesToSettle = 30;

std::unique_ptr<Scene> scene_at_frame(const Editor& editor, double frame) {
  auto scene = std::make_unique<Scene>(editor.scene());
  scene->set_frame(frame);
  // Multi-chain IK trails a target that has jumped.
  for (int solves = 0; solves < kMostSolvesToSettle; ++solves) {
    const Pose before = scene->pose();
    scene->solve();
    if (scene->pose() == before) break;
  }
  return scene;
}

OnionSkin onion_skin_at(const Editor& editor, double frame) {
  std::unique_ptr<Scene> scene = scene_at_frame(editor, frame);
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
