#include "viewer/editor/messages.h"

#include "base/text.h"

namespace limber::viewer {

Message summary_of_warnings(std::span<const std::string> warnings) {
  constexpr int kMostShown = 3;
  Message summary{.tone = Tone::Warning};
  const int shown = count(warnings) > kMostShown ? kMostShown - 1 : count(warnings);
  for (int i = 0; i < shown; ++i) summary.text += text({i > 0 ? "\n" : "", warnings[i]});
  if (shown < count(warnings)) summary.text += text({"\nWarnings, at the top left, lists all ", count(warnings), "."});
  return summary;
}

SolveResult result_of(const Scene& scene, const Handle& handle) {
  // The pose may have been edited since the solve, so the distance is measured afresh and only the reason is kept.
  Goal goal = goal_of(handle, scene.skeleton());
  aim_goal(goal, handle, scene.skeleton(), scene.pose());
  return judge(scene.skeleton(), scene.pose(), goal, scene.dimensions(), scene.last_report(handle.id));
}

Message explain(const Scene& scene, const SolveResult& result) {
  switch (result.status) {
    case SolveStatus::Reached: return {"Target reached", Tone::Good};
    case SolveStatus::OutOfReach: return {"Out of reach", Tone::Warning};
    case SolveStatus::NotConverged: return {"Not there yet", Tone::Warning};
    case SolveStatus::Blended: return {"Eased short of the target", Tone::Plain};
    case SolveStatus::Limited: break;
  }
  const int joint = result.limiting_joint;
  if (joint < 0 || joint >= scene.skeleton().size()) return {"Held by a limit", Tone::Warning};
  return {text({"Held by the limit of ", joint_label(scene.skeleton(), joint)}), Tone::Warning};
}

Message explain(const Scene& scene, const DragFeedback& feedback) {
  const auto [joint, is_floor, solid_joint, prop_id] = feedback.obstacle;
  for (const Prop& prop : *scene.document().props) {
    if (prop.id == prop_id) return {text({"In the way: ", prop.name}), Tone::Warning};
  }
  if (solid_joint >= 0) return {text({"In the way: ", joint_label(scene.skeleton(), solid_joint)}), Tone::Warning};
  if (is_floor) return {"Held by the floor", Tone::Warning};
  if (std::ranges::count(scene.document().pins, joint) == 0) return explain(scene, feedback.result);
  return {text({"Held by the pin on ", joint_label(scene.skeleton(), joint)}), Tone::Warning};
}

}  // namespace limber::viewer
