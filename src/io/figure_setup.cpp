#include "io/figure_setup.h"

#include "figures/as_body.h"
#include "humanoid/bones.h"
#include "io/upright.h"
#include "rig/kinematics.h"
#include "rig/symmetry.h"

namespace limber {
namespace {

void stand_upright(Document& document) {
  const std::optional<Quat> standing = upright_of_biped(*document.skeleton, standing_pose(*document.skeleton));
  if (standing) {
    document.upright = *standing;
  } else if (!document.figures[0].model) {
    // Some rest poses are no pose at all, with every bone along one axis. The motion then tells, but a humanoid has a
    // pose that stands, and may be lying down in its motion.
    Pose moving = standing_pose(*document.skeleton);
    const bool is_humanoid = BoneMap(*document.skeleton, {0, document.skeleton->size()})(Part::Hips) >= 0;
    if (!document.clips.empty() && !is_humanoid) document.clips[0]->sample(0, moving);
    document.upright = upright_of(*document.skeleton, moving);
  }
}

/// Along the upright Y.
float bottom_of(const Document& document, const Pose& pose) {
  const Box3 bounds = joint_bounds(*document.skeleton, pose);
  return std::min((document.upright * bounds.min()).y(), (document.upright * bounds.max()).y());
}

/// A root with no OFFSET rests at the origin, with its legs under the ground that the shown pose is on.
void stand_rest_pose_on_ground(Document& document) {
  const float depth = -bottom_of(document, standing_pose(*document.skeleton));
  if (depth <= 0 || bottom_of(document, document.shown_pose) < -0.1F * depth) return;
  std::vector<Joint> joints = document.skeleton->joints();
  joints[0].rest.translation = document.upright.conjugate() * Vec3(0, depth, 0);
  document.skeleton = document.skeleton->with_joints(std::move(joints));
}

/// A bare skeleton's motion of one frame is a pose. Programs may rely on a file opening at rest, so unless they ask, it
/// is struck only where the root has no place of its own, as in the files that Limber writes.
void strike_only_frame(Document& document, bool is_asked) {
  if (document.figures[0].model || document.clips.empty() || document.clips[0]->duration() > 0) return;
  const Clip& clip = *document.clips[0];
  const bool is_placed_by_frame =
      (*document.skeleton)[0].rest.translation == kZeroVector && clip.find({0, Channel::Translation}) != nullptr;
  if (!is_asked && !is_placed_by_frame) return;
  clip.sample(0, document.fk_pose);
  document.shown_pose = document.fk_pose;
  if (is_placed_by_frame) stand_rest_pose_on_ground(document);
}

}  // namespace

void set_up_figure(Document& document, const ImportOptions& options) {
  const bool has_no_pose = prepare_body(document);
  stand_upright(document);
  if (options.stands && has_no_pose && is_unposed(document))
    document.fk_pose = document.shown_pose = standing_pose(*document.skeleton);
  strike_only_frame(document, options.stands);
}

}  // namespace limber
