// The drags that change more than a pose: where a figure stands, where a drawn joint rests, and a handle.
#include "base/error.h"
#include "posing/floor.h"
#include "posing/gesture.h"
#include "posing/grips.h"
#include "posing/placement.h"
#include "posing/skeleton_edits.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// Shows the move in the pose alone, which is cheap, and makes it for good at the end.
class PlaceGesture final : public Gesture {
 public:
  PlaceGesture(const Scene& scene, const RigGuide& guide, const DragOptions& options)
      : start_(scene.document()),
        held_world_(precise_world_point(scene.skeleton(), scene.pose(), options.joint, options.point_local)),
        figure_(figure_of(start_, options.joint)),
        floor_height_(floor_of(scene, guide)),
        moves_pose_only_(options.moves_pose_only),
        was_torn_(is_any_grip_torn(scene, scene.pose())) {
    if (options.ring) {
      ring_.emplace(*options.ring);
      held_world_ = options.ring->centre_world.cast<double>();
    }
  }

  std::optional<Pose> move(Scene& scene, const DragStep& step) override {
    Transform by{.translation = (step.point_world - held_world_).cast<float>()};
    if (ring_) {
      by.rotation = ring_->rotation_at(step.point_world);
      by.translation = held_world_.cast<float>() - by.rotation * Vec3(held_world_.cast<float>());
    }
    apply(scene, move_posed_figure, by);
    if (was_torn_ || !is_any_grip_torn(scene, scene.pose())) by_ = by;
    return std::nullopt;
  }

  void finish(Scene& scene) override {
    if (!moves_pose_only_) apply(scene, move_figure, by_);
  }

 private:
  void apply(Scene& scene, void (*move_by)(Document&, int, const Transform&), const Transform& by) const {
    // A figure that is pulled along by the hand starts again too, so that only the one that is placed counts as moved.
    if (!grip_pairs(start_).empty()) scene.edit([&](Document& document) { restore_poses(start_, document); });
    scene.edit([&](Document& document) {
      restore_poses(start_, document);
      document.floor_height = floor_height_;
      move_by(document, figure_, by);
    });
  }

  Document start_;
  Vec3d held_world_;
  std::optional<RingTurn> ring_;
  Transform by_;
  int figure_;
  float floor_height_;
  bool moves_pose_only_;
  bool was_torn_;
};

class DrawGesture final : public Gesture {
 public:
  DrawGesture(const Scene& scene, const RigGuide& guide, int joint)
      : joint_(joint), floor_height_(floor_of(scene, guide)) {}

  std::optional<Pose> move(Scene& scene, const DragStep& step) override {
    scene.edit([&](Document& document) {
      document.floor_height = floor_height_;
      move_joint(document, joint_, step.point_world.cast<float>());
    });
    return std::nullopt;
  }

 private:
  int joint_;
  float floor_height_;
};

class HandleGesture final : public Gesture {
 public:
  HandleGesture(const Scene& scene, const DragOptions& options)
      : start_(scene.handle(options.handle)), part_(options.part), curve_point_(options.curve_point) {
    if (options.ring) ring_.emplace(*options.ring);
    if (part_ == DragPart::CurvePoint && (curve_point_ < 0 || curve_point_ >= count(start_.curve)))
      refuse({"handle ", start_.id, " has no curve point ", curve_point_});
  }

  std::optional<Pose> move(Scene& scene, const DragStep& step) override {
    const Vec3 point_world = step.point_world.cast<float>();
    HandleChannels channels;
    if (ring_) {
      channels.orientation = ring_->rotation_at(step.point_world) * start_.orientation;
    } else if (part_ == DragPart::Target) {
      channels = {.target = point_world, .target_remainder = rounding_remainder(step.point_world)};
    } else if (part_ == DragPart::Pole) {
      channels.pole = point_world;
    } else {
      channels.curve = start_.curve;
      (*channels.curve)[curve_point_] = point_world;
    }
    scene.update_handle(start_.id, {channels});
    return std::nullopt;
  }

 private:
  Handle start_;
  std::optional<RingTurn> ring_;
  DragPart part_;
  int curve_point_;
};

}  // namespace

void restore_poses(const Document& from, Document& document) {
  document.fk_pose = from.fk_pose;
  document.shown_pose = from.shown_pose;
  document.pin_places = from.pin_places;
  for (Handle& handle : document.handles) {
    const auto old = std::ranges::lower_bound(from.handles, handle.id, {}, &Handle::id);
    if (old != from.handles.end() && old->id == handle.id) handle = *old;
  }
}

std::unique_ptr<Gesture> begin_place(const Scene& scene, const RigGuide& guide, const DragOptions& options) {
  return std::make_unique<PlaceGesture>(scene, guide, options);
}

std::unique_ptr<Gesture> begin_draw(const Scene& scene, const RigGuide& guide, const DragOptions& options) {
  return std::make_unique<DrawGesture>(scene, guide, options.joint);
}

std::unique_ptr<Gesture> begin_handle(const Scene& scene, const DragOptions& options) {
  return std::make_unique<HandleGesture>(scene, options);
}

}  // namespace limber
