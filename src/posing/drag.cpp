#include "posing/drag.h"

#include "base/error.h"
#include "math/checks.h"
#include "posing/grips.h"
#include "posing/guide_cache.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// Steps are measured in this share of a figure's size, which on the mannequin is a centimetre.
constexpr float kStepUnit = 0.004F;
/// In those units. A longer step is a jump, and is met exactly.
constexpr float kLongestEasedStep = 10;
/// Multi-chain handles trail by ten degrees a solve.
constexpr int kMostCatchUps = 60;

DragOptions checked_options(const Scene& scene, DragOptions options) {
  if (options.tool == DragTool::Handle) options.joint = scene.handle(options.handle).end;
  scene.skeleton().check_index(options.joint);
  check_vector(options.point_local, "point");
  if (options.to_viewer_world) {
    check_vector(*options.to_viewer_world, "toViewer");
    if (!(options.to_viewer_world->norm() > 1e-12F)) refuse({"toViewer must be a direction, but is zero"});
  }
  if (const std::optional<DragRing>& ring = options.ring) {
    for (const Vec3& vector : {ring->centre_world, ring->first_world, ring->second_world}) check_vector(vector, "ring");
    if (!(ring->first_world.cross(ring->second_world).norm() > 0)) refuse({"a ring's two spokes must span a plane"});
    check_between(ring->axis, 0, 2, "ring.axis");
  }
  for (const int joint : options.together) scene.skeleton().check_index(joint, "together");
  std::erase(options.together, options.joint);
  if (options.together.empty()) return options;
  if (options.tool != DragTool::Move) refuse({"only the move tool can drag several joints together"});
  options.symmetry = false;
  return options;
}

std::unique_ptr<Gesture> begin_gesture(const Scene& scene, const RigGuide& guide, const DragOptions& options) {
  switch (options.tool) {
    case DragTool::Rotate: return begin_rotate(scene, guide, options);
    case DragTool::Chain: return begin_chain(scene, guide, options);
    case DragTool::Look: return begin_look(scene, options);
    case DragTool::Place: return begin_place(scene, guide, options);
    case DragTool::Draw: return begin_draw(scene, guide, options);
    case DragTool::Handle: return begin_handle(scene, options);
    case DragTool::Body: return begin_body(scene, guide, options);
    case DragTool::Move: break;
  }
  return (options.together.empty() ? begin_move : begin_group)(scene, guide, options);
}

/// Where the points are taken to have been before the first.
Vec3d first_point(const Scene& scene, const DragOptions& options, const Gesture& gesture) {
  if (options.ring) return options.ring->at(0).cast<double>();
  const Goal held = gesture.goal.value_or(Goal{.point_local = options.point_local, .end = options.joint});
  return precise_world_point(scene.skeleton(), scene.pose(), held.end, held.point_local);
}

}  // namespace

Drag::Drag(const Scene& scene, const RigGuide& guide, DragOptions options)
    : options_(checked_options(scene, std::move(options))),
      start_(scene.document()),
      loose_feet_(guide.loose_feet),
      skeleton_revision_(scene.skeleton_revision()) {
  begin_from(scene, guide);
}

void Drag::begin_from(const Scene& scene, const RigGuide& guide) {
  gesture_ = begin_gesture(scene, guide, options_);
  last_point_world_ = first_point(scene, options_, *gesture_);
  figure_size_ = guide.figure_sizes[figure_of(start_, options_.joint)];
  left_pose_ = scene.document().fk_pose;
  left_pins_ = scene.document().pins;
  pin_keeper_.reset();
  const DragTool tool = options_.tool;
  if (options_.symmetry && tool <= DragTool::Chain) symmetry_ = LiveSymmetry::of(scene, options_.joint);
  if (!left_pins_.empty() && tool != DragTool::Place && tool != DragTool::Draw)
    pin_keeper_.emplace(without_pins(scene, options_.together), figure_size_, gesture_->unpinned_joint,
                        tool == DragTool::Handle ? -1 : options_.joint);
  const std::optional<Goal>& goal = gesture_->goal;
  if (!goal || tool == DragTool::Body ||
      (tool == DragTool::Move && !options_.root && guide.bones[goal->end].is_carried))
    return;
  feedback_.chain_root = goal->root;
  feedback_.chain_end = goal->point_local == kZeroVector ? guide.bones[goal->end].shown_parent : goal->end;
}

void Drag::check_usable(const Scene& scene) const {
  if (is_over_) refuse({"this drag is over; begin another"});
  if (scene.skeleton_revision() != skeleton_revision_) refuse({"the skeleton has changed since this drag began"});
}

/// A Move drag carries on from whatever else has been done to its joints, or to the pins, since its last step.
void Drag::catch_up_with_edits(const Scene& scene) {
  if (options_.tool != DragTool::Move) return;
  const Document& document = scene.document();
  bool is_stale = document.pins != left_pins_;
  for (int j = 0; j < count(left_pose_); ++j) is_stale |= gesture_->moves(j) && document.fk_pose[j] != left_pose_[j];
  if (!is_stale) return;
  begin_from(scene, *guide_of(scene));
  is_trailing_ = false;
  feedback_.result = {};
}

void Drag::take_pose(Scene& scene, const Pose& asked, const DragStep& step) {
  const Skeleton& skeleton = scene.skeleton();
  Pose pose = asked;
  if (options_.tool != DragTool::Move && options_.tool != DragTool::Body)
    carry_feet(skeleton, loose_feet_, scene.pose(), pose);
  const Pose unmirrored = pose;
  if (symmetry_) symmetry_->mirror(skeleton, pose);
  std::vector<PinPlace> held = gesture_->held;
  if (pin_keeper_ && (options_.tool != DragTool::Move || symmetry_)) {
    pose = pin_keeper_->follow(skeleton, pose, step.most_turn);
    is_trailing_ |= pin_keeper_->is_trailing();
    for (const PinPlace& place : pin_keeper_->places()) {
      if (place.joint != options_.joint) held.push_back(place);
    }
  }
  if (gesture_->carries_handles || symmetry_)
    carry_handles(scene, gesture_->carries_handles ? scene.pose() : unmirrored, pose);
  scene.edit_pose(pose, held);
}

void Drag::run_handles(Scene& scene, const Document& before) {
  if (scene.document().handles.empty() && scene.pose() == scene.document().fk_pose) return;
  scene.solve();
  if (!pin_keeper_ || pin_keeper_->hold_against_handles(scene)) return;
  // A pin comes before the drag, which stops where the pin last held.
  scene.edit([&](Document& document) { restore_poses(before, document); });
  is_trailing_ = false;
}

/// Hands that cannot be brought together again, as when both figures are pinned, stop the drag where they last held.
void Drag::stop_at_torn_grip(Scene& scene, const Document& before) {
  if (before.skeleton != scene.document().skeleton || !is_any_grip_torn(scene, scene.pose()) ||
      is_any_grip_torn(scene, before.shown_pose))
    return;
  scene.restore(before);
  is_trailing_ = false;
}

void Drag::judge_step(const Scene& scene, const Vec3d& point_world) {
  const Skeleton& skeleton = scene.skeleton();
  std::optional<Goal> goal = gesture_->goal;
  SolveReport report = gesture_->report;
  if (goal && !gesture_->has_own_target) goal->set_target(point_world);
  if (options_.tool == DragTool::Handle) {
    const Handle& handle = scene.handle(options_.handle);
    goal = goal_of(handle, skeleton);
    aim_goal(*goal, handle, skeleton, scene.pose());
    report = scene.last_report(handle.id);
  }
  const float distance_before = feedback_.result.distance;
  feedback_.result = {};
  feedback_.obstacle = gesture_->obstacle;
  feedback_.is_miss = pin_keeper_ && pin_keeper_->opposing_pin() >= 0;
  if (feedback_.is_miss) {
    feedback_.obstacle = {pin_keeper_->opposing_pin()};
    report = {report.iterations, SolveStatus::OutOfReach};
  }
  if (!goal) return;

  const Vec3d actual_world = precise_world_point(skeleton, scene.pose(), goal->end, goal->point_local);
  feedback_.wanted_world = goal->target_world;
  feedback_.actual_world = actual_world.cast<float>();
  if (options_.to_viewer_world && scene.dimensions() == Dimensions::Three && !goal->aim_axis_local) {
    const Vec3d line = options_.to_viewer_world->cast<double>().normalized();
    const Vec3d target_world = goal->precise_target_world();
    goal->set_target(target_world + line * line.dot(actual_world - target_world));
  }
  feedback_.result = judge(skeleton, scene.pose(), *goal, scene.dimensions(), report);
  SolveStatus& status = feedback_.result.status;
  // The gesture got there, and a handle or a grip took the joint back.
  const bool is_overruled = !is_trailing_ && (scene.pose() != scene.document().fk_pose ||
                                              has_paired_joint(scene.document(), skeleton.root_of(goal->end)));
  if (options_.tool == DragTool::Move && status == SolveStatus::NotConverged && is_overruled)
    status = SolveStatus::OutOfReach;
  if (options_.tool == DragTool::Handle)
    is_trailing_ = status == SolveStatus::NotConverged && feedback_.result.distance != distance_before;
  const bool is_eased = status == SolveStatus::Blended && options_.tool == DragTool::Move;
  feedback_.is_miss |= status != SolveStatus::Reached && !is_eased && !is_trailing_ && !gesture_->is_steering;
}

void Drag::take_step(Scene& scene, const DragStep& step) {
  const Document before = scene.document();
  if (pin_keeper_) pin_keeper_->begin_step();
  try {
    const std::optional<Pose> pose = gesture_->move(scene, step);
    is_trailing_ = gesture_->is_trailing;
    if (pose) take_pose(scene, *pose, step);
    run_handles(scene, before);
    stop_at_torn_grip(scene, before);
  } catch (const Error&) {
    if (scene.document() != before) scene.restore(before);
    skeleton_revision_ = scene.skeleton_revision();
    throw;
  }
  skeleton_revision_ = scene.skeleton_revision();
  left_pose_ = scene.document().fk_pose;
  judge_step(scene, step.point_world);
}

SolveResult Drag::to(Scene& scene, const Vec3d& point_world) {
  check_usable(scene);
  check_vector(point_world.cast<float>(), "point");
  catch_up_with_edits(scene);
  const auto units = static_cast<float>((point_world - last_point_world_).norm()) / (kStepUnit * figure_size_);
  const bool is_jump = units > kLongestEasedStep;
  take_step(scene, {.point_world = point_world,
                    .most_turn = is_jump ? kInfinity : kMostTurn * std::max(units - 1, 1.0F),
                    .is_repeat = has_moved_ && units == 0,
                    .is_exact = is_jump});
  last_point_world_ = point_world;
  has_moved_ = true;
  return feedback_.result;
}

void Drag::end(Scene& scene) {
  if (is_over_) return;
  if (has_moved_ && scene.skeleton_revision() == skeleton_revision_) {
    catch_up_with_edits(scene);
    const DragStep last{.point_world = last_point_world_, .most_turn = kInfinity, .is_repeat = true, .is_exact = true};
    bool goes_on = is_trailing_ || feedback_.result.status == SolveStatus::Blended;
    for (int round = 0; goes_on && round < kMostCatchUps; ++round) {
      take_step(scene, last);
      goes_on = is_trailing_;
    }
    gesture_->finish(scene);
  }
  is_over_ = true;
  is_trailing_ = false;
}

void Drag::cancel(Scene& scene) {
  if (is_over_) return;
  if (has_moved_ && scene.skeleton_revision() == skeleton_revision_) {
    Document document = scene.document();
    restore_poses(start_, document);
    document.skeleton = start_.skeleton;
    if (options_.tool == DragTool::Draw) document.clips = start_.clips;
    if (options_.tool == DragTool::Place || options_.tool == DragTool::Draw)
      document.floor_height = start_.floor_height;
    scene.restore(std::move(document));
  }
  is_over_ = true;
  is_trailing_ = false;
}

}  // namespace limber
