#include "viewer/editor/announcement.h"

#include "base/text.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/prop_commands.h"

namespace limber::viewer {
namespace {

std::string notice_or_pick(const Editor& editor) {
  const int joint = editor.selection().joint();
  if (!editor.notice.text.empty()) return editor.notice.text;
  if (const Prop* const prop = editor.picked_prop()) return describe_prop(editor, *prop);
  std::string prompt =
      editor.tool() == Tool::Map
          ? text({"Mapping: ", kLandmarkNames[editor.landmarks.size()], ". Enter takes the picked joint. "})
          : "";
  if (joint < 0) return prompt;
  const Scene& scene = editor.scene();
  const Skeleton& skeleton = scene.skeleton();
  std::string words = text({prompt, joint_label(skeleton, joint), is_pinned(editor.scene(), joint) ? ", pinned" : ""});
  const Eigen::Vector3i turn =
      change_from_rest(skeleton, scene.pose(), joint).rotation_degrees.array().round().cast<int>();
  words += turn.isZero() ? ", not turned" : text({", turned ", turn.x(), ", ", turn.y(), ", ", turn.z(), " degrees"});
  // In hundredths of the figure's size, which mean the same in any unit.
  const Vec3 place = scene.document().upright * scene.world_position(joint) - Vec3(0, editor.floor_height(), 0);
  const Eigen::Vector3i at = (place * (100 / editor.guide().size)).array().round().cast<int>();
  return text({words, "; at ", at.x(), " across, ", at.y(), " up, ", at.z(), " forward"});
}

}  // namespace

std::string announcement(const Editor& editor) {
  std::string words = notice_or_pick(editor);
  for (const auto& [id, warning] : editor.standing_warnings) words += text({words.empty() ? "" : "\n", warning});
  return words;
}

}  // namespace limber::viewer
