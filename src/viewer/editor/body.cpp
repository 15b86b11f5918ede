#include "viewer/editor/body.h"

#include "rig/names.h"

namespace limber::viewer {
namespace {

bool has_body(const Editor& editor, const Figure& figure) {
  return editor.wants_body.value_or(!figure.model || figure.model->meshes.empty());
}

std::vector<BoneSegment> body_segments(const Editor& editor, const Scene& scene) {
  if (!shows_body(editor)) return {};
  const std::vector<RigGuide::Bone>& bones = editor.guide().bones;
  std::vector<bool> is_wanted;
  for (const Figure& figure : scene.document().figures)
    is_wanted.resize(is_wanted.size() + figure.joint_count, has_body(editor, figure));

  std::vector<BoneSegment> segments = bone_segments(scene.skeleton(), scene.world_matrices());
  std::erase_if(segments, [&](const BoneSegment& segment) {
    if (!is_wanted[segment.joint] || !bones[segment.end_joint].is_shown) return true;
    // From a marker on the floor up to the hips would be a third leg.
    return bones[segment.joint].shown_parent < 0 && segment.end_joint != segment.joint &&
           bones[segment.end_joint].is_carried &&
           has_word(words_of(scene.skeleton()[segment.joint].name), {"root", "reference", "armature"});
  });
  return segments;
}

}  // namespace

bool shows_body(const Editor& editor) {
  return std::ranges::any_of(editor.scene().document().figures,
                             [&](const Figure& figure) { return has_body(editor, figure); });
}

Subject subject_of(const Editor& editor) { return subject_of(editor, editor.scene()); }

Subject subject_of(const Editor& editor, const Scene& posed) {
  return {posed, editor.guide(), editor.floor_height(), body_segments(editor, posed), editor.wants_body != true};
}

}  // namespace limber::viewer
