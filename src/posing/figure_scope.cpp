#include "posing/figure_scope.h"

#include "posing/floor.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

// In diagonals of the box around the figure's bones.
/// The flesh of two bodies together, beyond their bones.
constexpr float kFleshMargin = 0.15F;
/// Farther hips have no limb that reaches it.
constexpr float kFarthestHips = 2;

Box3 bone_bounds(const Scene& scene, JointRange range) {
  Box3 bounds;
  for (int j = range.first; j < range.end; ++j) {
    if (!scene.skeleton()[j].posable) continue;
    for (const BonePoint point : {BonePoint::Head, BonePoint::Tail}) bounds.extend(scene.world_position(j, point));
  }
  return bounds;
}

bool holds_anything(const Document& document, JointRange range) {
  bool holds = false;
  for (const Prop& prop : *document.props) {
    for (const Grip& grip : prop.grips) holds |= range.contains(grip.joint);
  }
  for (const Clasp& clasp : *document.clasps) {
    for (const int joint : clasp.joints) holds |= range.contains(joint);
  }
  return holds;
}

}  // namespace

FigureScope::FigureScope(Scene& whole, int joint, Needs needs)
    : whole_(whole), figure_(figure_of(whole.document(), joint)), needs_(needs) {
  const Document& document = whole.document();
  const bool needs_whole = needs >= Needs::Clips && !document.clips.empty();
  if (needs_whole || document.figures.size() == 1 || holds_anything(document, joints_of(document.figures[figure_])))
    return;
  alone_ = whole.figure_alone(figure_);
  alone_->set_floor_height(floor_of(whole));
  first_revision_ = alone_->revision();
  if (misses_a_neighbour()) alone_.reset();
}

BodyResult FigureScope::in_whole(BodyResult result) const {
  for (int* joint : {&result.result.limiting_joint, &result.obstacle.held_joint, &result.obstacle.solid_joint}) {
    if (alone_ && *joint >= 0) *joint += whole_.document().figures[figure_].first_joint;
  }
  return result;
}

bool FigureScope::misses_a_neighbour() const {
  if (needs_ != Needs::OtherBodies && needs_ != Needs::OtherBodiesAndClips) return false;
  const Box3 own = bone_bounds(*alone_, {0, alone_->skeleton().size()});
  const float size = own.diagonal().norm();
  const Skeleton& skeleton = whole_.skeleton();
  for (int f = 0; f < count(whole_.document().figures); ++f) {
    const JointRange range = joints_of(whole_.document().figures[f]);
    int hips = range.first;
    while (hips < range.end && skeleton[hips].humanoid != "hips") ++hips;
    if (f != figure_ && hips < range.end &&
        own.exteriorDistance(world_point(skeleton, whole_.pose(), hips)) < kFarthestHips * size &&
        own.exteriorDistance(bone_bounds(whole_, range)) < kFleshMargin * size)
      return true;
  }
  return false;
}

bool FigureScope::commit() {
  if (!alone_ || alone_->revision() == first_revision_) return true;
  if (misses_a_neighbour()) {
    alone_.reset();
    return false;
  }
  whole_.take_figure(figure_, *alone_);
  return true;
}

}  // namespace limber
