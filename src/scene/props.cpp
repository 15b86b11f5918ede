#include "scene/props.h"

#include "base/error.h"
#include "math/checks.h"
#include "rig/kinematics.h"

namespace limber {

void check_prop_count(size_t props) {
  if (props > kMostProps) fail(ErrorCode::TooLarge, {"a scene may have ", kMostProps, " props"});
}

void check_props(Document& document) {
  const Skeleton& skeleton = *document.skeleton;
  check_prop_count(document.props->size());
  check_between(document.next_prop_id, 0, kMostPropIds, "the next prop's id");
  std::vector<Prop> props = *document.props;
  std::vector<Clasp> clasps = *document.clasps;
  int followers = count(clasps);
  int last_id = -1;
  for (Prop& prop : props) {
    check_between(prop.id, last_id + 1, document.next_prop_id - 1, "each prop's id");
    last_id = prop.id;
    prop.placed_world = checked_transform(prop.placed_world);
    followers += std::max(count(prop.grips) - 1, 0);
    for (Grip& grip : prop.grips) {
      skeleton.check_index(grip.joint, "the joint of a grip");
      grip.prop_local = checked_transform(grip.prop_local);
    }
  }
  for (Clasp& clasp : clasps) {
    for (const int joint : clasp.joints) skeleton.check_index(joint, "the joint of a clasp");
    clasp.second_local = checked_transform(clasp.second_local);
  }
  if (followers > kMostFollowers)
    fail(ErrorCode::TooLarge, {"a scene may have ", kMostFollowers, " hands that follow a prop or another hand"});
  // Undo tells a change by whether the lists are still shared.
  if (props != *document.props) document.props = std::move(props);
  if (clasps != *document.clasps) document.clasps = std::move(clasps);
}

void sample_props(const Clip& clip, double seconds, Document& document) {
  for (int p = 0; p < count(*document.props); ++p) {
    const Prop& prop = (*document.props)[p];
    Transform placed = prop.placed_world;
    for (const Channel channel : kPropChannels) {
      if (const Curve* const curve = clip.find(prop_track(prop.id, channel)))
        curve->sample(seconds, values_of(placed, channel));
    }
    if (placed != prop.placed_world) document.props.edit()[p].placed_world = placed;
  }
}

void add_prop_keys(const Document& document, std::vector<KeyValue>& keys) {
  for (const Prop& prop : *document.props) {
    if (!prop.grips.empty()) continue;
    for (const Channel channel : kPropChannels)
      keys.push_back({prop_track(prop.id, channel), values_of(prop.placed_world, channel)});
  }
}

void remove_props(Document& document, FunctionRef<bool(const Prop&)> is_removed) {
  std::vector<Prop> kept;
  for (const Prop& prop : *document.props) {
    if (!is_removed(prop)) {
      kept.push_back(prop);
      continue;
    }
    const auto is_its = [&](const Track& track) { return track.id.is_of_prop() && track.id.owner == prop.id; };
    for (Shared<Clip>& clip : document.clips) {
      if (std::ranges::any_of(clip->tracks, is_its)) std::erase_if(clip.edit().tracks, is_its);
    }
  }
  document.props = std::move(kept);
}

Transform frame_of(const Mat4& joint_world) { return {orientation_of(linear_of(joint_world)), origin_of(joint_world)}; }

Transform inverse_frame(const Transform& frame) {
  const Quat back = frame.rotation.conjugate();
  return {back, -(back * frame.translation)};
}

Transform compose_frames(const Transform& parent, const Transform& local) {
  return {(parent.rotation * local.rotation).normalized(), parent.translation + parent.rotation * local.translation};
}

void let_go(Document& document, FunctionRef<bool(const Prop* prop, int joint)> lets_go) {
  if (!has_grips(document)) return;
  std::vector<Mat4> world;
  forward_kinematics(*document.skeleton, document.shown_pose, world);
  for (int p = 0; p < count(*document.props); ++p) {
    Prop prop = (*document.props)[p];
    const Transform shown_world = transform_world(prop, world);
    const int carrier = prop.grips.empty() ? -1 : prop.grips[0].joint;
    if (std::erase_if(prop.grips, [&](const Grip& grip) { return lets_go(&prop, grip.joint); }) == 0) continue;
    if (prop.grips.empty()) {
      prop.placed_world = shown_world;
    } else if (Grip& next = prop.grips[0]; next.joint != carrier) {
      next.prop_local = compose_frames(inverse_frame(frame_of(world[next.joint])), shown_world);
    }
    document.props.edit()[p] = std::move(prop);
  }
  const auto parts = [&](const Clasp& clasp) {
    return lets_go(nullptr, clasp.joints[0]) || lets_go(nullptr, clasp.joints[1]);
  };
  if (std::ranges::any_of(*document.clasps, parts)) std::erase_if(document.clasps.edit(), parts);
}

void renumber_grips(Document& document, std::span<const int> places) {
  if (!has_grips(document)) return;
  for (Prop& prop : document.props.edit()) {
    for (Grip& grip : prop.grips) grip.joint = places[grip.joint];
  }
  for (Clasp& clasp : document.clasps.edit()) {
    for (int& joint : clasp.joints) joint = places[joint];
  }
}

void append_props(Document& document, Document& added) {
  for (const Clasp& clasp : *added.clasps) document.clasps.edit().push_back(clasp);
  if (added.props->empty()) return;
  for (const Prop& prop : *added.props) {
    document.props.edit().push_back(prop);
    document.props.edit().back().id += document.next_prop_id;
  }
  for (Shared<Clip>& clip : added.clips) {
    for (Track& track : clip.edit().tracks) {
      if (track.id.is_of_prop()) track.id.owner += document.next_prop_id;
    }
  }
  document.next_prop_id += added.next_prop_id;
}

bool has_grips(const Document& document) {
  return !document.clasps->empty() ||
         std::ranges::any_of(*document.props, [](const Prop& prop) { return !prop.grips.empty(); });
}

}  // namespace limber
