#include "posing/handle_edits.h"

#include "base/error.h"
#include "ik/chain_solvers.h"
#include "math/checks.h"
#include "posing/body_playback.h"
#include "posing/rig_guide.h"
#include "rig/kinematics.h"
#include "scene/keys.h"

namespace limber {
namespace {

/// The keys of a spline's curve, for a chain that starts at `root`. The scene still has the old chain.
Curve curve_keys_from(const Scene& scene, int clip, const Handle& handle, int root) {
  Scene played(scene.document());
  played.set_active_clip(clip);
  const Curve& old = *played.active_clip()->find({handle.id, Channel::CurvePoints});
  std::vector<int> path;
  list_chain(scene.skeleton(), root, goal_of(handle, scene.skeleton()).end, path);
  Curve keys{.times = old.times, .modes = old.modes, .width = 3 * std::max(count(path) - 1, 1)};
  for (int key = 0; key < old.size(); ++key) {
    played.set_frame(old.time(key) * scene.document().fps);
    const auto add = [&](const Vec3& point) { keys.values.insert(keys.values.end(), point.data(), point.data() + 3); };
    for (int i = 1; i + 1 < count(path); ++i) add(played.world_position(path[i]));
    add(played.handle(handle.id).target);
    if (keys.modes[key] == Interpolation::Cubic) keys.modes[key] = Interpolation::Smooth;
  }
  return keys;
}

}  // namespace

void apply_handle(Scene& scene, int id) {
  const Skeleton& skeleton = scene.skeleton();
  const Goal chain = goal_of(scene.handle(id), skeleton);
  const std::vector<LooseFoot> feet = loose_feet(skeleton);
  if (scene.handle(id).enabled) {
    scene.edit([&](Document& document) {
      for (int joint = chain.end; joint >= chain.root; joint = skeleton.parent(joint)) {
        if (chain.turns(joint) || skeleton[joint].translation_limits)
          document.fk_pose[joint] = document.shown_pose[joint];
      }
      for (const auto [foot, shin] : feet) {
        if (skeleton.is_within(shin, chain.root)) document.fk_pose[foot] = document.shown_pose[foot];
      }
    });
  }
  scene.remove_handle(id);
}

void update_keyed_handle(Scene& scene, int id, const HandleChange& change) {
  const Scene before(scene.document());
  const Handle& old = before.handle(id);
  scene.update_handle(id, change);
  const int root = scene.handle(id).root;
  if (!change.clears_pole && root == old.root) return;
  scene.edit([&](Document& document) {
    for (int c = 0; c < count(document.clips); ++c) {
      Shared<Clip>& clip = document.clips[c];
      if (const TrackId pole{id, Channel::Pole}; change.clears_pole && clip->find(pole) != nullptr) {
        clip.edit().edit(pole) = {};
        clip.edit().drop_empty_tracks();
      }
      if (const TrackId points{id, Channel::CurvePoints}; root != old.root && clip->find(points) != nullptr)
        clip.edit().edit(points) = curve_keys_from(before, c, old, root);
    }
  });
}

int hold_joint(Scene& scene, int joint, double start_frame, double end_frame, double ease_frames) {
  scene.skeleton().check_index(joint);
  check_between(start_frame, 0, 1e8, "the first frame of a hold");
  check_between(end_frame, start_frame, 1e8, "the last frame of a hold");
  check_between(ease_frames, 0, 1e8, "ease");
  const Clip* const clip = scene.active_clip();
  if (clip == nullptr || clip->tracks.empty()) refuse({"a hold is part of a clip, but no clip with keys is active"});
  const int root = limb_start(scene, joint, true);
  if (root == joint) refuse({scene.skeleton().describe(joint), " has no limb above it to hold it"});

  Scene played(scene.document());
  play_frame(played, start_frame);
  const double last_frame = clip->duration() * scene.document().fps;
  const int id =
      scene.add_handle({.channels = {.orientation = world_orientation(played.skeleton(), played.pose(), joint),
                                     .target = played.world_position(joint)},
                        .solver = has_two_bones(scene.skeleton(), root, joint) ? "twoBone" : "ccd",
                        .root = root,
                        .end = joint,
                        .goal = GoalKind::Both});
  const auto key = [&](double frame, float ik_weight) {
    key_handle(scene, id, frame, {.ik_weight = ik_weight}, Interpolation::Smooth);
  };
  // The easing stays within the clip, which must not grow for it.
  const double ease = std::max(ease_frames, 1.0);
  if (start_frame > 0) key(std::max(start_frame - ease, 0.0), 0);
  key(start_frame, 1);
  key(end_frame, 1);
  if (end_frame + 0.5 < last_frame) key(std::min(end_frame + ease, last_frame), 0);
  play_frame(scene, scene.document().frame);
  return id;
}

}  // namespace limber
