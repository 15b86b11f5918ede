#include "scene/scene.h"

#include "base/error.h"
#include "math/checks.h"
#include "math/rotation.h"
#include "rig/kinematics.h"
#include "rig/rest_pose.h"
#include "scene/keys.h"
#include "scene/mirror.h"
#include "scene/pins.h"
#include "scene/props.h"
#include "scene/stored.h"

namespace limber {

Scene::Scene(Document document) : document_(std::move(document)) {
  check_document(document_, &document_);
  if (!document_.handles.empty()) solver_.resume(skeleton(), document_.handles, document_.shown_pose);
  constrain_shown_pose();
}

void Scene::constrain_shown_pose(int joint) {
  std::span<const Figure> figures = document_.figures;
  if (joint >= 0) figures = figures.subspan(figure_of(document_, joint), 1);
  has_constraints_ = joint >= 0 && document_.figures.size() > 1;
  for (const Figure& figure : figures) {
    if (!figure.model || figure.model->constraints.empty()) continue;
    apply_constraints(skeleton(), figure.model->constraints, figure.first_joint, document_.shown_pose);
    has_constraints_ = true;
  }
}

void Scene::edit(FunctionRef<void(Document&)> change) {
  Document edited = document_;
  change(edited);
  std::string notice;
  for (const Handle& handle : document_.handles) {
    if (std::ranges::binary_search(edited.handles, handle.id, {}, &Handle::id)) continue;
    const int lost = count(document_.handles) - count(edited.handles);
    notice = lost > 1 ? text({lost, " handles were removed, as the edit broke their chains."})
                      : text({"The ", lower_case(handle.solver->label), " handle on ", skeleton().describe(handle.end),
                              " was removed, as the edit broke its chain."});
    break;
  }
  const GripWatch grips(document_);
  restore(std::move(edited));
  carry_pins(document_, false);
  grips.keep(*this);
  notice_ = std::move(notice);
}

void Scene::restore(Document document) {
  check_document(document, &document_);
  if (document.skeleton != document_.skeleton) {
    ++skeleton_revision_;
    last_held_.clear();
    figure_skeletons_.clear();
  }
  document_ = std::move(document);
  notice_.clear();
  has_constraints_ = true;
  solver_.resume(skeleton(), document_.handles, document_.shown_pose);
  pose_changed();
}

void Scene::set_skeleton(Skeleton skeleton) {
  document_.skeleton = std::move(skeleton);
  figure_skeletons_.clear();
  skeleton_changed();
  pose_changed();
}

void Scene::skeleton_changed() {
  solver_.replan();
  ++skeleton_revision_;
  ++revision_;
}

void Scene::set_dimensions(Dimensions dimensions) {
  document_.dimensions = dimensions;
  solver_.replan();
  ++revision_;
}

void Scene::set_camera(const std::optional<Camera>& camera) {
  if (camera) check_camera(*camera);
  document_.camera = camera;
  ++camera_moves_;
  ++revision_;
}

void Scene::set_upright(const Quat& upright) {
  document_.upright = checked_rotation(upright, "upright");
  document_.floor_height.reset();
  ++revision_;
}

void Scene::set_light(const Light& light) {
  check_light(light);
  document_.light = light;
  ++revision_;
}

void Scene::set_reference(Reference reference) {
  check_reference(reference);
  document_.reference = std::move(reference);
  ++revision_;
}

void Scene::set_obeys_limits(bool obeys) {
  if (obeys != skeleton().obeys_limits()) set_skeleton(Skeleton(skeleton().joints(), obeys));
}

void Scene::set_pins(std::span<const int> pins) {
  std::vector<int> distinct;
  for (const int pin : pins) {
    skeleton().check_index(pin, "pins");
    if (std::ranges::find(distinct, pin) == distinct.end()) distinct.push_back(pin);
    check_pin_count(distinct.size());
  }
  document_.pins = std::move(distinct);
  place_new_pins(document_);
  ++revision_;
}

PinPlace Scene::place_to_hold(int joint) const {
  const auto pinned = std::ranges::find(document_.pin_places, joint, &PinPlace::joint);
  if (pinned != document_.pin_places.end()) return *pinned;
  PinPlace place = place_of(skeleton(), pose(), joint);
  const auto last = std::ranges::find(last_held_, joint, &PinPlace::joint);
  if (last == last_held_.end() || !is_at(*last, skeleton(), pose())) return place;
  place.position_world = last->position_world;
  if (angle_between(place.orientation_world, last->orientation_world) < 2 * kOrientationTolerance)
    place.orientation_world = last->orientation_world;
  return place;
}

void Scene::set_floor_height(std::optional<float> height) {
  check_between(height.value_or(0), -capacity::kMagnitude, capacity::kMagnitude, "floor");
  document_.floor_height = height;
  ++revision_;
}

void Scene::set_local(int joint, const LocalChange& change) {
  skeleton().check_index(joint);
  const auto changed = [&](const Transform& local) {
    return checked_transform({change.rotation.value_or(local.rotation), change.translation.value_or(local.translation),
                              change.scale.value_or(local.scale)});
  };
  const GripWatch grips(document_);
  document_.fk_pose[joint] = changed(document_.fk_pose[joint]);
  document_.shown_pose[joint] = changed(document_.shown_pose[joint]);
  solver_.forget(joint);
  pose_was_set(joint);
  grips.keep(*this);
}

void Scene::set_pose(Pose pose) {
  if (count(pose) != skeleton().size()) refuse({"the pose has ", count(pose), " joints, not ", skeleton().size()});
  for (Transform& local : pose) local = checked_transform(local);
  const GripWatch grips(document_);
  document_.fk_pose = pose;
  document_.shown_pose = std::move(pose);
  solver_.forget();
  pose_was_set();
  grips.keep(*this);
}

void Scene::set_pose_data(std::span<const JointChange> changes) {
  set_pose(with_changes(skeleton(), skeleton().rest_pose(), changes, Dimensions::Three));
  given_pose_data_.assign(changes.begin(), changes.end());
}

int Scene::edit_pose(const Pose& pose, std::span<const PinPlace> held) {
  if (count(pose) != skeleton().size()) refuse({"the pose has ", count(pose), " joints, not ", skeleton().size()});
  for (int j = 0; j < skeleton().size(); ++j) {
    if (pose[j] != document_.shown_pose[j]) checked_transform(pose[j]);
  }
  const GripWatch grips(document_);
  for (int j = 0; j < skeleton().size(); ++j) {
    if (pose[j] == document_.shown_pose[j]) continue;
    document_.fk_pose[j] = document_.shown_pose[j] = checked_transform(pose[j]);
    solver_.forget(j);
  }
  pose_changed();
  const int moved = carry_pins(document_);
  grips.keep(*this);
  last_held_.assign(held.begin(), held.end());
  for (PinPlace& place : document_.pin_places) {
    const auto kept = std::ranges::find(held, place.joint, &PinPlace::joint);
    if (kept != held.end() && is_at(*kept, skeleton(), document_.shown_pose)) place = *kept;
  }
  return moved;
}

void Scene::set_rest_pose() {
  set_skeleton(with_rest_pose(skeleton(), pose()));
  for (Handle& handle : document_.handles) handle.enabled |= !handle.solver->has_memory();
  assume_rest_pose();
}

void Scene::apply_pose() {
  document_.fk_pose = document_.shown_pose;
  ++revision_;
}

void Scene::update_joint(int joint, Joint changed) {
  const int figure = figure_of(document_, joint);
  const Joint& old = skeleton()[joint];
  changed.rest = old.rest;
  changed.stance = old.stance;
  // A handle reaches a loose foot by its humanoid name.
  if (changed.posable != old.posable || (changed.humanoid != old.humanoid && !document_.handles.empty())) {
    edit([&](Document& document) {
      document.skeleton.edit().update(joint, std::move(changed));
      drop_broken_handles(document);
    });
  } else {
    document_.skeleton.edit().update(joint, std::move(changed));
    if (figure < count(figure_skeletons_)) figure_skeletons_[figure].reset();
    skeleton_changed();
  }
  solver_.forget(joint);
}

void Scene::set_morph_weight(int morph, float weight) {
  check_between(morph, 0, count(document_.morph_weights) - 1, "morph");
  check_between(weight, -capacity::kMagnitude, capacity::kMagnitude, "weight");
  document_.morph_weights[morph] = weight;
  ++revision_;
}

const Mat4& Scene::world_matrix_of(int joint) const {
  if (!is_world_stale_ || document_.figures.size() == 1) return world_matrices()[joint];
  const std::pair wanted(figure_of(document_, joint), revision_);
  const JointRange range = joints_of(document_.figures[wanted.first]);
  if (placed_figure_ != wanted) forward_kinematics(skeleton(), pose(), range.first, range.end, world_);
  placed_figure_ = wanted;
  return world_[joint];
}

Vec3 Scene::world_position(int joint, BonePoint point) const {
  skeleton().check_index(joint);
  const Mat4& world = world_matrix_of(joint);
  return point == BonePoint::Head ? origin_of(world) : transform_point(world, tail_local(skeleton(), pose(), joint));
}

Vec3d Scene::precise_world_position(int joint, BonePoint point) const {
  const Vec3 position = world_position(joint, point);
  if (!is_far_from_origin(position)) return position.cast<double>();
  const Vec3 point_local = point == BonePoint::Head ? kZeroVector : tail_local(skeleton(), pose(), joint);
  return precise_world_point(skeleton(), pose(), joint, point_local);
}

int Scene::add_handle(const HandleChange& description) {
  Handle handle = changed({.id = document_.next_handle_id}, description, skeleton(), pose(), dimensions());
  if (handle.id >= kMostHandleIds) fail(ErrorCode::TooLarge, {"a scene may make ", kMostHandleIds, " handles in all"});
  check_overlap(handle, document_.handles, skeleton());
  check_handle_count(document_, &handle);
  document_.handles.push_back(std::move(handle));
  solver_.replan();
  ++revision_;
  return document_.next_handle_id++;
}

void Scene::update_handle(int id, const HandleChange& change) {
  Handle& handle = document_.handles[handle_index(id)];
  Handle updated = changed(handle, change, skeleton(), pose(), dimensions());
  check_overlap(updated, document_.handles, skeleton());
  if (updated.root != handle.root || updated.end != handle.end) check_handle_count(document_, &updated);
  const auto plan_of = [](const Handle& h) {
    return std::tie(h.solver, h.root, h.end, h.goal, h.enabled, h.iterations, h.tolerance, h.aim_axis_local);
  };
  if (plan_of(updated) != plan_of(handle)) solver_.replan();
  handle = std::move(updated);
  ++revision_;
}

void Scene::remove_handle(int id) {
  document_.handles.erase(document_.handles.begin() + handle_index(id));
  const auto is_its = [id](const Track& track) { return track.id.is_of_handle() && track.id.owner == id; };
  for (Shared<Clip>& clip : document_.clips) {
    if (std::ranges::any_of(clip->tracks, is_its)) std::erase_if(clip.edit().tracks, is_its);
  }
  solver_.replan();
  ++revision_;
}

void Scene::set_fps(double fps) {
  check_between(fps, 1e-3, 1e5, "fps");
  document_.fps = fps;
  ++revision_;
}

void Scene::set_play_range(const PlayRange& range) {
  check_play_range(range);
  document_.play_range = range;
  ++revision_;
}

const Clip* Scene::active_clip() const {
  return document_.active_clip < 0 ? nullptr : &*document_.clips[document_.active_clip];
}

void Scene::set_active_clip(int clip) {
  check_between(clip, -1, count(document_.clips) - 1, "activeClip");
  if (clip == document_.active_clip) return;
  if (const Clip* old = active_clip()) {
    old->release(skeleton(), document_.fk_pose);
    release_morphs(*old, *document_.morphs, document_.morph_weights);
    // A handle that the clip eases in and out is for that clip's sake, and must not hold on to a limb in another.
    for (Handle& handle : document_.handles) {
      const Curve* const weights = old->find({handle.id, Channel::IkWeight});
      if (weights != nullptr && std::ranges::count(weights->values, 0.0F) > 0) handle.ik_weight = 0;
    }
  }
  document_.active_clip = clip;
  document_.play_range.reset();
  solver_.forget();
  set_frame(document_.frame);
}

void Scene::set_frame(double frame) { set_frame(frame, nullptr); }

void Scene::take_solution(const Pose& solved) {
  solver_.resume(skeleton(), document_.handles, solved);
  solve();  // For its reports.
  const GripWatch grips(document_);
  document_.shown_pose = solved;
  pose_was_set();
  grips.keep(*this, false);
}

void Scene::set_frame(double frame, const PoseAdjustment& adjust) {
  check_frame(frame);
  document_.frame = frame;
  if (const Clip* clip = active_clip()) {
    clip->sample(frame / document_.fps, document_.fk_pose);
    sample_handles(*clip, frame / document_.fps, document_.handles);
    sample_morphs(*clip, frame / document_.fps, document_.morph_weights);
    if (prop_rules != nullptr) prop_rules->sample(*clip, frame / document_.fps, document_);
    if (adjust) adjust(frame, document_.fk_pose);
  }
  solve();
  if (active_clip() != nullptr) pose_was_set();
}

void Scene::set_keys(double seconds, std::span<const KeyValue> keys, Interpolation mode) {
  // The new keys are checked as a clip of their own, which spares looking at the old ones.
  const Clip* const active = active_clip();
  Clip added{.name = active == nullptr ? new_clip_name(document_) : active->name};
  added.set_keys(seconds, keys, mode);
  if (active == nullptr) return replace_active_clip(std::move(added));
  check_clip(added, document_, nullptr);
  for (const auto& [id, numbers] : keys) {
    if (const Curve* const curve = active->find(id); curve != nullptr && curve->width != count(numbers))
      refuse({"curve has ", count(numbers) / 3, " points, but the handle's other keys have ", curve->width / 3});
  }
  document_.clips[document_.active_clip].edit().set_keys(seconds, keys, mode);
  ++revision_;
}

void Scene::replace_active_clip(Clip clip) {
  clip.drop_empty_tracks();
  check_clip(clip, document_, active_clip());
  if (document_.active_clip < 0) {
    document_.clips.emplace_back(std::move(clip));
    document_.active_clip = count(document_.clips) - 1;
  } else {
    document_.clips[document_.active_clip] = std::move(clip);
  }
  ++revision_;
}

}  // namespace limber
