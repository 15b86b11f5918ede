#include "scene/stored.h"

#include "base/error.h"
#include "ik/chain_solvers.h"
#include "math/checks.h"
#include "rig/loose_feet.h"
#include "scene/keys.h"
#include "scene/pins.h"
#include "scene/props.h"

namespace limber {
namespace {

void check_poses(Document& document) {
  for (Pose* pose : {&document.fk_pose, &document.shown_pose}) {
    if (count(*pose) != document.skeleton->size())
      refuse({"the pose has ", count(*pose), " joints, but the skeleton has ", document.skeleton->size()});
    for (Transform& local : *pose) local = checked_transform(local);
  }
}

bool has_usable_chain(const Handle& handle, const Skeleton& skeleton) {
  if (handle.root < 0 || handle.end < 0 ||
      !skeleton.is_within(chain_end_for(skeleton, handle.root, handle.end), handle.root))
    return false;
  if (handle.solver->aims) return skeleton.is_within(handle.end, handle.root);
  return !handle.solver->is_two_bone || has_two_bones(skeleton, handle.root, handle.end);
}

constexpr int kMostShapes = 100;

}  // namespace

void check_shape_count(int shapes) {
  if (shapes > kMostShapes) fail(ErrorCode::TooLarge, {"a scene may have ", kMostShapes, " figures with a shape"});
}

void check_references(Document& document) {
  const Skeleton& skeleton = *document.skeleton;
  document.upright = checked_rotation(document.upright, "upright");
  for (const Joint& joint : skeleton.joints()) check_between(joint.node, -1, INT32_MAX, "a joint's node");
  check_between(document.fps, 1e-3, 1e5, "fps");
  check_frame(document.frame);
  if (document.play_range) check_play_range(*document.play_range);
  if (document.camera) check_camera(*document.camera);
  check_light(document.light);
  check_reference(document.reference);
  check_between(document.floor_height.value_or(0), -capacity::kMagnitude, capacity::kMagnitude, "floorHeight");
  check_pin_count(document.pins.size());
  for (const int pin : document.pins) skeleton.check_index(pin, "pins");
  check_between(document.next_handle_id, 0, kMostHandleIds, "nextHandleId");
  for (const Handle& handle : document.handles) {
    skeleton.check_index(handle.root, "root");
    skeleton.check_index(handle.end, "end");
  }
  check_handle_count(document);
  int last_id = -1;
  for (Handle& handle : document.handles) {
    check_between(handle.id, last_id + 1, document.next_handle_id - 1, "each handle's id");
    last_id = handle.id;
    handle.orientation = checked_rotation(handle.orientation, "orientation");
    if (handle.solver->takes_curve && handle.curve.empty()) refuse({"handle ", handle.id, " has no curve"});
    if (handle.solver->aims && !handle.aim_axis_local) refuse({"handle ", handle.id, " has no axis"});
  }
  if (document.morph_weights.size() != document.morphs->size()) refuse({"each morph needs one weight"});
  int next_joint = 0;
  int shapes = 0;
  for (const Figure& figure : document.figures) {
    if (figure.shape) check_shape_count(++shapes);
    check_between(figure.first_joint, next_joint, next_joint, "a figure's firstJoint");
    check_between(figure.joint_count, 1, skeleton.size() - next_joint, "a figure's jointCount");
    next_joint += figure.joint_count;
    for (int j = figure.first_joint; j < next_joint; ++j) {
      if (skeleton.parent(j) >= 0) check_between(skeleton.parent(j), figure.first_joint, j, "a joint's parent");
    }
  }
  check_between(next_joint, skeleton.size(), skeleton.size(), "the sum of the figures' joints");
}

void check_document(Document& document, const Document* checked) {
  check_poses(document);
  check_references(document);
  for (const Handle& handle : document.handles)
    changed(handle, description_of(handle), *document.skeleton, document.shown_pose);
  if (prop_rules != nullptr) prop_rules->check(document);
  place_new_pins(document);
  for (PinPlace& place : document.pin_places) {
    if (!place.position_world.allFinite()) refuse({"a pin's place must be finite"});
    place.orientation_world = checked_rotation(place.orientation_world, "a pin's orientation");
  }
  check_between(document.active_clip, -1, count(document.clips) - 1, "activeClip");
  for (int c = 0; c < count(document.clips); ++c) {
    const bool is_known = checked != nullptr && c < count(checked->clips);
    check_clip(*document.clips[c], document, is_known ? &*checked->clips[c] : nullptr);
  }
}

void check_clip(const Clip& clip, const Document& document, const Clip* checked) {
  check_between(clip.source_figure, -1, count(document.figures) - 1, "a clip's sourceFigure");
  for (const auto& [id, curve] : clip.tracks) {
    if (!has_owner(id, document)) {
      refuse({"the clip ", in_quotes(clip.name), " has keys for ", id.owner_word(), " ", id.owner,
              ", which the scene does not have"});
    }
    if (checked != nullptr && checked->find(id) == &*curve) continue;
    if (curve->size() == 0 || !has_usable_keys(*curve))
      refuse({"the clip ", in_quotes(clip.name), " would have a key that is out of range"});
  }
}

void accept_stored(Document& document) {
  for (const int id : drop_broken_handles(document))
    document.warnings.push_back(
        text({"Handle ", id, " was left out, as its chain is no longer one that it can solve."}));
  check_document(document, &document);
}

std::vector<int> drop_broken_handles(Document& document) {
  std::vector<int> dropped;
  std::erase_if(document.handles, [&](const Handle& handle) {
    const bool is_broken = !has_usable_chain(handle, *document.skeleton);
    if (is_broken) dropped.push_back(handle.id);
    return is_broken;
  });
  const auto is_orphan = [&](const Track& track) { return !has_owner(track.id, document); };
  for (Shared<Clip>& clip : document.clips) {
    if (std::ranges::any_of(clip->tracks, is_orphan)) std::erase_if(clip.edit().tracks, is_orphan);
  }
  return dropped;
}

bool has_owner(const TrackId& id, const Document& document) {
  if (id.is_of_joint()) return id.owner >= 0 && id.owner < document.skeleton->size();
  if (id.is_of_morph()) return id.owner >= 0 && id.owner < count(document.morph_weights);
  if (id.is_of_prop()) return std::ranges::find(*document.props, id.owner, &Prop::id) != document.props->end();
  return std::ranges::binary_search(document.handles, id.owner, {}, &Handle::id);
}

bool has_usable_keys(const Curve& curve) {
  for (int key = 0; key < curve.size(); ++key) {
    if (curve.modes[key] > (curve.tangents.empty() ? Interpolation::Smooth : Interpolation::Cubic)) return false;
    if (curve.is_rotation && !is_usable(Quat(curve.value(key).data()))) return false;
    if (!std::isfinite(curve.time(key)) || (key > 0 && curve.time(key) < curve.time(key - 1))) return false;
  }
  const auto is_in_range = [](float number) { return std::abs(number) <= capacity::kMagnitude; };
  return std::ranges::all_of(curve.values, is_in_range) && std::ranges::all_of(curve.tangents, is_in_range);
}

}  // namespace limber
