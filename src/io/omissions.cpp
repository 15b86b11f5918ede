#include "io/bvh/bvh.h"
#include "io/export.h"
#include "io/gltf/vrm.h"
#include "math/rotation.h"
#include "scene/morphs.h"

namespace limber {
namespace {

/// Whether a joint that the active clip moves has been posed since, and not keyed.
bool has_unkeyed_pose(const Document& document) {
  Pose played = document.fk_pose;
  document.clips[document.active_clip]->sample(document.frame / document.fps, played);
  for (int j = 0; j < count(played); ++j) {
    const Transform& posed = document.fk_pose[j];
    if (angle_between(played[j].rotation, posed.rotation) > radians(0.1F) ||
        (played[j].translation - posed.translation).norm() > (1e-4F * posed.translation.norm()) + 1e-6F)
      return true;
  }
  return false;
}

/// Whether a handle that is turned on has keys, or works on a clip as that plays.
bool has_unbaked_handle(const Document& document) {
  for (const Handle& handle : document.handles) {
    if (!handle.enabled) continue;
    if (document.active_clip >= 0) return true;
    for (const Shared<Clip>& clip : document.clips) {
      for (const Track& track : clip->tracks) {
        if (track.id.is_of_handle() && track.id.owner == handle.id) return true;
      }
    }
  }
  return false;
}

bool has_mesh(const Figure& figure) { return figure.model && !figure.model->meshes.empty(); }

/// What a scene's faces are made of.
struct FaceUse {
  explicit FaceUse(const Document& document) {
    const std::vector<bool> are_used = morphs_in_use(document, document.clips);
    for (int m = 0; m < count(are_used); ++m) {
      if (!are_used[m]) continue;
      const Morph& morph = (*document.morphs)[m];
      const Model* const model = document.figures[morph.figure].model.get();
      has_morphs = true;
      lacks_model |= model == nullptr;
      if (model == nullptr || morph.node >= 0) continue;
      has_expressions = true;
      changes_materials |= !model->face.expressions[m - morphs_of(document, morph.figure).first].material_binds.empty();
    }
  }

  bool has_morphs = false;
  bool lacks_model = false;
  bool has_expressions = false;
  bool changes_materials = false;
};

}  // namespace

std::vector<Omission> omissions_of(const Document& document, ExportFormat format, const ExportOptions& options) {
  std::vector<Omission> omissions;
  const auto add = [&](bool applies, const char* code, const char* message, bool is_expected = true) {
    if (applies) omissions.push_back({code, message, is_expected});
  };
  if (format == ExportFormat::SavedScene) return omissions;
  const FaceUse face(document);
  if (format == ExportFormat::Glb) {
    add(has_unbaked_handle(document), "unbaked-handles",
        "The motion that IK handles make is left out, unless it is baked into keyframes first.", false);
    add(!can_stay_vrm(document) && has_vrm(document), "vrm",
        "A VRM must be one figure in its T-pose, with no props, so this will be a plain GLB, without expressions or "
        "spring "
        "bones. Its author and licence are kept.",
        false);
    const auto is_followed = [](const Prop& prop) { return prop.grips.size() > 1; };
    add(!document.clips.empty() && (!document.clasps->empty() || std::ranges::any_of(*document.props, is_followed)),
        "grips", "In clips, a hand that follows a prop or another hand has only its own keys. Baking sets them.");
    add(face.lacks_model, "morphs", "The morphs of a figure that lacks its model are left out.", false);
    add(face.has_expressions, "expressions",
        "The face keeps its look as weights of morph targets, which a VRM player resets.");
    add(face.changes_materials, "expression-materials",
        "The changes that expressions make to colours and textures are left out.", false);
  } else {
    const int clip = clip_for_bvh(document, options);
    const bool is_chosen = options.motion != ExportMotion::Auto;
    const bool is_active = clip >= 0 && clip == document.active_clip;
    add(clip >= 0 && (is_active ? has_unkeyed_pose(document) : !is_unposed(document)), "pose",
        "The pose that is shown is not in the clip, and is left out.", is_chosen);
    add(count(document.clips) > int{clip >= 0}, "clips",
        clip < 0 ? "The clips are left out." : "The other clips are left out.", is_chosen || is_active);
    add(document.figures.size() > 1, "figures", "The figures become one skeleton, as BVH holds only one.", false);
    add(std::ranges::any_of(document.figures, has_mesh), "meshes", "BVH holds no meshes.");
    add(!document.props->empty(), "props", "The props are left out, as BVH holds only joints.", false);
    add(face.has_morphs, "morphs", "The face is left out, as BVH holds no morphs or expressions.", false);
    add(true, "settings", "Limits, the floor, the camera and the light are left out.");
  }
  const bool has_motion = format == ExportFormat::Glb ? !document.clips.empty() : clip_for_bvh(document, options) >= 0;
  add(has_motion && document.plays_through_body, "body-playback",
      "Between keys, feet may slide and limbs may cross the body, unless the motion is baked into keyframes first.",
      false);
  add(!document.handles.empty(), "handles", "IK handles are left out. The pose that they made is kept.");
  add(!document.pins.empty(), "pins", "Pins are left out.");
  add(document.reference.image != nullptr, "reference", "The reference image is left out.");
  return omissions;
}

}  // namespace limber
