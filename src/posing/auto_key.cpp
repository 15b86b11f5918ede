#include "posing/auto_key.h"

#include "posing/body_playback.h"
#include "posing/rig_guide.h"
#include "scene/long_turn.h"
#include "scene/props.h"

namespace limber {
namespace {

/// A curve with this many keys, this few frames apart on average, was sampled and not posed.
constexpr int kLeastSampledKeys = 12;
constexpr double kWidestSampleFrames = 2.5;

/// In seconds, in order.
std::vector<double> times_of_poses(const Clip& clip, double fps) {
  std::vector<double> times;
  for (const Track& track : clip.tracks) {
    const Curve& curve = *track.curve;
    const double frames = (curve.times->back() - curve.time(0)) * fps;
    if (curve.size() >= kLeastSampledKeys && frames <= kWidestSampleFrames * (curve.size() - 1)) continue;
    const bool is_rotation = track.id.is_of_joint() && track.id.channel == Channel::Rotation;
    const std::vector<bool> is_waypoint = is_rotation ? find_waypoints(curve) : std::vector<bool>(curve.size());
    for (int key = 0; key < curve.size(); ++key) {
      if (is_waypoint[key]) continue;
      const double seconds = curve.time(key);
      const auto place = std::ranges::lower_bound(times, seconds);
      if (place == times.end() || *place != seconds) times.insert(place, seconds);
    }
  }
  return times;
}

/// A document as it played before an edit.
class OldPoses {
 public:
  explicit OldPoses(const Document& document) : scene_(document) {}

  /// Returns false if the channel had no value of this width.
  bool read(TrackId id, double seconds, std::span<float> out) {
    play_frame(scene_, seconds * scene_.document().fps);
    const auto take = [&](const float* numbers, size_t size) {
      if (size == out.size()) std::copy_n(numbers, size, out.begin());
      return size == out.size();
    };
    if (id.is_of_joint()) return take(values_of(scene_.document().fk_pose[id.owner], id.channel).data(), out.size());
    if (id.is_of_morph()) return take(&scene_.document().morph_weights[id.owner], 1);
    if (id.is_of_prop()) {
      const std::vector<Prop>& props = *scene_.document().props;
      const auto prop = std::ranges::find(props, id.owner, &Prop::id);
      return prop != props.end() && take(values_of(prop->placed_world, id.channel).data(), out.size());
    }
    const Handle& handle = scene_.handle(id.owner);
    switch (id.channel) {
      case Channel::Target: return take(handle.target.data(), 3);
      case Channel::Orientation: return take(handle.orientation.coeffs().data(), 4);
      case Channel::Twist: return take(&handle.twist_degrees, 1);
      case Channel::CurvePoints: return take(handle.curve[0].data(), 3 * handle.curve.size());
      case Channel::Weight: return take(&handle.weight, 1);
      case Channel::IkWeight: return take(&handle.ik_weight, 1);
      default: break;
    }
    // A limb that had no pole keeps its bend under the one that it now needs.
    const Vec3 pole =
        handle.pole.value_or(resting_pole(scene_, goal_of(handle, scene_.skeleton()), handle.twist_degrees));
    return take(pole.data(), 3);
  }

 private:
  Scene scene_;
};

/// A prop that is carried moves with its joint, and needs no keys. One that was just let go needs them only if it has
/// some, which would take it away again.
void add_moved_prop_keys(const Document& now, const Document& before, std::vector<KeyValue>& keys) {
  for (const Prop& prop : *now.props) {
    const auto old = std::ranges::find(*before.props, prop.id, &Prop::id);
    if (old == before.props->end()) continue;
    for (const Channel channel : kPropChannels) {
      const TrackId id = prop_track(prop.id, channel);
      const auto value = values_of(prop.placed_world, channel);
      const bool is_keyed = now.active_clip >= 0 && now.clips[now.active_clip]->find(id) != nullptr;
      if ((old->grips.empty() || is_keyed) && !std::ranges::equal(value, values_of(old->placed_world, channel)))
        keys.push_back({id, value});
    }
  }
}

}  // namespace

HandleChannels channels_in_use(const Handle& handle) {
  const Solver& solver = *handle.solver;
  HandleChannels channels{.pole = handle.pole, .ik_weight = handle.ik_weight};
  if (handle.goal != GoalKind::Orientation) channels.target = handle.target;
  if (handle.goal != GoalKind::Position) channels.orientation = handle.orientation;
  if (solver.takes_curve) channels.curve = handle.curve;
  if (solver.takes_curve || solver.takes_pole) channels.twist_degrees = handle.twist_degrees;
  if (solver.has_memory()) channels.weight = handle.weight;
  return channels;
}

void keep_keyed_poses(Scene& scene, const Document& before, const AutoKey& key, double frames) {
  if (scene.active_clip() == nullptr) return;
  const Clip old_clip = clip_to_edit(before);
  const double fps = before.fps;
  std::vector<double> posed_times = times_of_poses(old_clip, fps);
  std::erase_if(posed_times,
                [&](double seconds) { return seconds * fps > key.frame && seconds * fps < key.frame + frames; });
  std::optional<OldPoses> old_poses;
  Clip clip = *scene.active_clip();
  for (const auto& [id, keyed] : scene.active_clip()->tracks) {
    const Curve* const old = old_clip.find(id);
    if (old == &*keyed) continue;
    std::vector<double> times = posed_times;
    if (old == nullptr && key.start_frame < key.frame) times.push_back(key.start_frame / fps);
    std::vector<float> value(keyed->width);
    std::vector<float> old_value(keyed->width);
    // A key changes the easing of the segments beside its own, and so may call for another.
    for (bool has_added = true; std::exchange(has_added, false);) {
      for (const double seconds : times) {
        const Curve& curve = *clip.find(id);
        const auto [first, last] = curve.keys_within(seconds, seconds);
        if (first < last) continue;
        curve.sample(seconds, value);
        if (old != nullptr) old->sample(seconds, old_value);
        if (old != nullptr && value == old_value) continue;
        if (!old_poses) old_poses.emplace(before);
        if (!old_poses->read(id, seconds, old_value) || value == old_value) continue;
        const Interpolation mode = old == nullptr ? key.interpolation : curve.modes[std::max(first - 1, 0)];
        clip.edit(id).set_key(seconds, old_value, mode == Interpolation::Cubic ? Interpolation::Smooth : mode);
        has_added = true;
      }
    }
  }
  scene.replace_active_clip(std::move(clip));
}

void key_changes(Scene& scene, const Document& before, const AutoKey& key) {
  const Document& now = scene.document();
  const bool is_posing = now.skeleton == before.skeleton && now.morphs == before.morphs && now.clips == before.clips &&
                         now.active_clip == before.active_clip && now.frame == before.frame;
  if (!is_posing) return;
  for (const Handle& handle : now.handles) {
    const auto old = std::ranges::find(before.handles, handle.id, &Handle::id);
    if (old == before.handles.end() || old->root != handle.root || old->goal != handle.goal) continue;
    const HandleChannels from = channels_in_use(*old);
    HandleChannels changes = channels_in_use(handle);
    bool has_changed = false;
    const auto keep_if_changed = [&](auto field) {
      if (changes.*field == from.*field) (changes.*field).reset();
      has_changed |= (changes.*field).has_value();
    };
    keep_if_changed(&HandleChannels::target);
    keep_if_changed(&HandleChannels::orientation);
    keep_if_changed(&HandleChannels::pole);
    keep_if_changed(&HandleChannels::twist_degrees);
    keep_if_changed(&HandleChannels::curve);
    keep_if_changed(&HandleChannels::weight);
    keep_if_changed(&HandleChannels::ik_weight);
    if (has_changed) key_handle(scene, handle.id, key.frame, changes, key.interpolation);
  }

  if (now.fk_pose != before.fk_pose) {
    Clip clip = clip_to_edit(now);
    // Where the body's solver has moved a limb off its curves, a key would end that, so the limb is keyed as it is.
    Pose unchanged = before.fk_pose;
    if (now.plays_through_body) clip.sample(key.frame / now.fps, unchanged);
    for (int joint = 0; joint < scene.skeleton().size(); ++joint) {
      for (const Channel channel : {Channel::Rotation, Channel::Translation, Channel::Scale}) {
        const auto value = values_of(now.fk_pose[joint], channel);
        if (!std::ranges::equal(value, values_of(unchanged[joint], channel)))
          clip.edit({joint, channel}).set_key(key.frame / now.fps, value, key.interpolation);
      }
    }
    scene.replace_active_clip(std::move(clip));
  }
  std::vector<KeyValue> keys;
  for (int m = 0; m < count(now.morph_weights); ++m) {
    if (now.morph_weights[m] != before.morph_weights[m]) keys.push_back({morph_track(m), {&now.morph_weights[m], 1}});
  }
  add_moved_prop_keys(now, before, keys);
  if (!keys.empty()) scene.set_keys(key.frame / now.fps, keys, key.interpolation);
  if (now.clips != before.clips) keep_keyed_poses(scene, before, key);
}

}  // namespace limber
