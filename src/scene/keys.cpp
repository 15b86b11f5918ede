#include "scene/keys.h"

#include "base/error.h"
#include "math/checks.h"
#include "scene/props.h"

namespace limber {
namespace {

/// Calls `visit(channel, optional)` for each channel.
template <class Channels, class Visit>
void for_each_channel(Channels& channels, Visit visit) {
  visit(Channel::Target, channels.target);
  visit(Channel::Orientation, channels.orientation);
  visit(Channel::Pole, channels.pole);
  visit(Channel::Twist, channels.twist_degrees);
  visit(Channel::CurvePoints, channels.curve);
  visit(Channel::Weight, channels.weight);
  visit(Channel::IkWeight, channels.ik_weight);
}

std::span<float> numbers_of(float& value) { return {&value, 1}; }
std::span<float> numbers_of(Vec3& value) { return {value.data(), 3}; }
std::span<float> numbers_of(Quat& value) { return {value.coeffs().data(), 4}; }
std::span<float> numbers_of(std::vector<Vec3>& points) { return {points[0].data(), 3 * points.size()}; }

double key_time(const Scene& scene, double frame) {
  check_frame(frame);
  if (frame < 0) refuse({"a key's frame cannot be negative, but is ", frame});
  return frame / scene.document().fps;
}

/// Calls `edit(curve, first, last)` on a copy of each curve that has keys in the range.
template <class Edit>
void edit_range(Scene& scene, double start_frame, double end_frame, const KeyOwners& owners, Edit edit) {
  if (!(start_frame <= end_frame))
    refuse({"the range must run forwards, but is from ", start_frame, " to ", end_frame});
  for (const int joint : owners.joints.value_or(std::vector<int>{})) scene.skeleton().check_index(joint, "joints");
  for (const int id : owners.handles.value_or(std::vector<int>{})) scene.handle(id);
  const Clip* const original = scene.active_clip();
  if (original == nullptr) return;
  const auto seconds = [&](double frame) { return std::clamp(frame, -1e15, 1e15) / scene.document().fps; };
  Clip clip = *original;
  for (const auto& [id, curve] : original->tracks) {
    const auto [first, last] = curve->keys_within(seconds(start_frame), seconds(end_frame));
    if (first < last && owners.includes(id)) edit(clip.edit(id), first, last);
  }
  scene.replace_active_clip(std::move(clip));
}

}  // namespace

bool KeyOwners::includes(TrackId id) const {
  if (!joints && !handles && !prop) return true;
  if (id.is_of_morph() || id.is_of_prop()) return id.is_of_prop() && id.owner == prop;
  const auto& owners = id.is_of_joint() ? joints : handles;
  return owners && std::ranges::find(*owners, id.owner) != owners->end();
}

void check_frame(double frame, std::string_view what) { check_between(frame, -1e9, 1e9, what); }

bool has_clip_named(const Document& document, std::string_view name) {
  return std::ranges::any_of(document.clips, [&](const Shared<Clip>& clip) { return clip->name == name; });
}

std::string new_clip_name(const Document& document) {
  for (int number = count(document.clips) + 1;; ++number) {
    if (std::string name = text({"Clip ", number}); !has_clip_named(document, name)) return name;
  }
}

Clip clip_to_edit(const Document& document) {
  if (document.active_clip >= 0) return *document.clips[document.active_clip];
  return {.name = new_clip_name(document)};
}

void add_morph_keys(const Document& document, std::vector<KeyValue>& keys) {
  for (int m = 0; m < count(document.morph_weights); ++m)
    keys.push_back({morph_track(m), {&document.morph_weights[m], 1}});
}

void key_pose(Scene& scene, double frame, const std::optional<std::vector<int>>& joints, Interpolation interpolation) {
  const double seconds = key_time(scene, frame);
  std::vector<KeyValue> keys;
  const auto key = [&](int joint) {
    scene.skeleton().check_index(joint, "joints");
    for (const Channel channel : {Channel::Rotation, Channel::Translation, Channel::Scale})
      keys.push_back({{joint, channel}, values_of(scene.pose()[joint], channel)});
  };
  if (joints) std::ranges::for_each(*joints, key);
  for (int joint = 0; !joints && joint < scene.skeleton().size(); ++joint) {
    if (scene.skeleton()[joint].posable) key(joint);
  }
  if (!joints) add_morph_keys(scene.document(), keys);
  if (!joints && prop_rules != nullptr) prop_rules->add_keys(scene.document(), keys);
  scene.set_keys(seconds, keys, interpolation);
}

void key_handle(Scene& scene, int id, double frame, const HandleChannels& values, Interpolation interpolation) {
  scene.handle(id);
  const double seconds = key_time(scene, frame);
  HandleChannels channels = checked(values);
  std::vector<KeyValue> keys;
  for_each_channel(channels, [&](Channel channel, auto& value) {
    if (value) keys.push_back({{id, channel}, numbers_of(*value)});
  });
  if (keys.empty())
    refuse({"there is nothing to key: give a target, orientation, pole, twist, curve, weight or ikWeight"});
  scene.set_keys(seconds, keys, interpolation);
}

void delete_keys(Scene& scene, double start_frame, double end_frame, const KeyOwners& owners) {
  edit_range(scene, start_frame, end_frame, owners,
             [](Curve& curve, int first, int last) { curve.splice(first, last, {}); });
}

void move_keys(Scene& scene, double start_frame, double end_frame, double by_frames, const KeyOwners& owners) {
  check_frame(by_frames, "the distance to move keys");
  const double fps = scene.document().fps;
  edit_range(scene, start_frame, end_frame, owners, [&](Curve& curve, int first, int last) {
    Curve moved = curve.part(first, last);
    for (double& seconds : moved.times.edit()) seconds += by_frames / fps;
    if (moved.time(0) < -1e-6) refuse({"keys cannot move before frame 0, but one would land at ", moved.time(0) * fps});
    moved.times.edit()[0] = std::max(moved.time(0), 0.0);
    curve.splice(first, last, {});
    for (int key = 0; key < moved.size(); ++key) {
      const auto [from, to] = curve.keys_within(moved.time(key), moved.time(key));
      curve.splice(from, to, moved.part(key, key + 1));
    }
  });
}

void sample_handles(const Clip& clip, double seconds, std::span<Handle> handles) {
  for (Handle& handle : handles) {
    HandleChannels channels;
    for_each_channel(channels, [&]<class Value>(Channel channel, std::optional<Value>& value) {
      const Curve* const curve = clip.find({handle.id, channel});
      if (curve == nullptr) return;
      value.emplace();
      if constexpr (std::is_same_v<Value, std::vector<Vec3>>) value->resize(curve->width / 3);
      curve->sample(seconds, numbers_of(*value));
    });
    // A keyed target is the keyed curve's last point, whatever the handle held before.
    if (channels.curve && channels.target && handle.solver->takes_curve) channels.curve->back() = *channels.target;
    set_channels(handle, channels);
  }
}

}  // namespace limber
