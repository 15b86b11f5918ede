// What is worked out about a source once.
#include "retargeting/source.h"

#include "base/error.h"
#include "base/sort.h"
#include "math/rotation.h"
#include "posing/body_playback.h"
#include "scene/mirror.h"

namespace limber::retargeting {
namespace {

constexpr int kProbes = 48;

Document with_clip_active(const Document& document, int clip) {
  Scene scene(document);
  scene.set_active_clip(clip);
  return scene.document();
}

Rig moving_humanoid(const Document& document) {
  const Clip& clip = *document.clips[document.active_clip];
  bool has_humanoid = false;
  for (const Figure& figure : document.figures) {
    std::optional<Rig> rig = Rig::of(document, figure);
    if (!rig) continue;
    has_humanoid = true;
    for (const Track& track : clip.tracks) {
      int joint = track.id.is_of_joint() ? track.id.owner : -1;
      if (track.id.is_of_handle()) joint = std::ranges::find(document.handles, track.id.owner, &Handle::id)->end;
      if (joints_of(figure).contains(joint)) return std::move(*rig);
    }
  }
  if (has_humanoid) refuse({"the source's clip ", in_quotes(clip.name), " moves no humanoid"});
  refuse({"the source is not a humanoid, so its motion cannot be retargeted"});
}

float median_of(std::vector<float>& values) {
  heap_sort(values);
  return values[values.size() / 2];
}

}  // namespace

Source::Source(const Document& document, int clip)
    : document_(with_clip_active(document, clip)), rig_(moving_humanoid(document_)), pose_(document_.fk_pose) {
  link_joints();
  const float ankle = std::min(rig_.positions[kLegs[0].end].y(), rig_.positions[kLegs[1].end].y());
  const float clearance = (ankle - document_.floor_height.value_or(0)) / rig_.leg_length;
  if (clearance > -0.05F && clearance < 0.5F) standing_level = ankle;
  const Figure& figure = rig_.figure;
  is_capture = !figure.model && rig_.skeleton[rig_.joint(0)].node < 0;

  if (!has_mesh(figure)) {
    std::vector<SourceFrame> probes = probe();
    if (find_up_axis(probes)) probes = probe();
    level_soles(probes);
  }

  const auto is_at_work = [&](const Handle& handle) {
    return handle.enabled && joints_of(figure).contains(handle.end);
  };
  if (document_.plays_through_body || std::ranges::any_of(document_.handles, is_at_work)) {
    plan_ = plan_bake(document_, with_body_playback(Scene(document_), {.bakes_everything = true}));
    simulation_.emplace(document_, this->clip(), plan_, false);
  }
}

void Source::link_joints() {
  const Skeleton& skeleton = rig_.skeleton;
  std::vector<int> link_of(skeleton.size());
  for (int j : rig_.body.map.joints) {
    for (; j >= 0; j = skeleton.parent(j)) link_of[j] = 1;
  }
  links_.resize(1);
  for (int j = 0; j < skeleton.size(); ++j) {
    if (link_of[j] == 0) continue;
    link_of[j] = count(links_);
    const Quat axes = rig_.parent_axes(j);
    links_.push_back({axes, (axes * skeleton[j].standing().rotation).conjugate(), linear_of(rig_.parent_matrix(j)), j,
                      skeleton.parent(j) < 0 ? 0 : link_of[skeleton.parent(j)]});
    for (const Channel channel : {Channel::Rotation, Channel::Translation}) {
      if (const Curve* const curve = clip().find({j, channel}))
        cursors_.push_back({curve, values_of(pose_[j], channel)});
    }
  }
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    const int real = rig_.has(bone) ? bone : rig_.bone_above(bone);
    mounts_[bone] = {rig_.from_t_pose[real], rig_.positions[bone] - rig_.positions[real], link_of[rig_.joint(real)]};
  }
  for (int side = 0; side < 2; ++side) balls_[side] = rig_.from_t_pose[kLegs[side].end].conjugate() * rig_.balls[side];
}

std::vector<SourceFrame> Source::probe() {
  std::vector<SourceFrame> probes(kProbes);
  for (int i = 0; i < kProbes; ++i) read(clip().duration() * i / (kProbes - 1), probes[i]);
  for (Cursor& cursor : cursors_) cursor.key = 0;
  return probes;
}

// Some files rest on one axis and move on another. Such a figure seems to lie with its soles against a wall through the
// origin, and at any height but that of someone who lies on the floor.
bool Source::find_up_axis(std::span<const SourceFrame> probes) {
  Vec3 upwards = kZeroVector;
  Vec3 feet = kZeroVector;
  bool lies_on_floor = true;
  for (const SourceFrame& frame : probes) {
    const Vec3 ankles = (frame.positions[kLegs[0].end] + frame.positions[kLegs[1].end]) / 2;
    upwards += direction_or(frame.positions[bone_of(Part::Head)] - ankles, kZeroVector) / kProbes;
    feet += ankles / (kProbes * rig_.leg_length);
    const float height = frame.positions[kLegs[0].upper].y() / rig_.leg_length;
    lies_on_floor &= height > 0.03F && height < 0.4F;
  }
  int axis = 0;
  if (upwards.cwiseAbs().maxCoeff(&axis) < 0.85F || axis == 1 || lies_on_floor) return false;
  const Vec3 up = Vec3::Unit(axis) * (upwards[axis] < 0 ? -1 : 1);
  if (feet.dot(up) < -0.1F || feet.dot(up) > 0.3F) return false;
  links_[0].turn = arc(up, kUnitY);
  standing_level.reset();
  return true;
}

// A bare skeleton that rests with its legs apart, or in no pose at all, does not show how its feet lie when they are
// flat. Most of the time, the lower foot is flat while its shin is upright.
void Source::level_soles(std::span<const SourceFrame> probes) {
  constexpr float kWidestStance = radians(10);
  constexpr size_t kFewestProbes = 4;
  for (int side = 0; side < 2; ++side) {
    const auto [thigh, shin, foot] = kLegs[side];
    const bool is_splayed = angle_between(rig_.from_t_pose[thigh], Quat::Identity()) > kWidestStance;
    if (!rig_.has(foot) || !(is_splayed || rig_.skeleton[rig_.joint(foot)].stance)) continue;
    std::array<std::vector<float>, 3> ups;
    for (const SourceFrame& frame : probes) {
      const Vec3& ankle = frame.positions[foot];
      const bool is_lower = ankle.y() < frame.positions[kLegs[1 - side].end].y() + (0.02F * rig_.leg_length);
      const Vec3 up = frame.bearings[foot].conjugate() * kUnitY;
      if (!is_lower || direction_or(frame.positions[shin] - ankle, kZeroVector).y() < 0.9F || up.y() < 0.8F) continue;
      for (int k = 0; k < 3; ++k) ups[k].push_back(up[k]);
    }
    // With too little to go by, the foot is taken to be splayed with its leg.
    Quat tilt = is_splayed ? rig_.from_t_pose[thigh] : Quat::Identity();
    if (ups[0].size() >= kFewestProbes) tilt = arc(kUnitY, {median_of(ups[0]), median_of(ups[1]), median_of(ups[2])});
    for (const int bone : {foot, foot + 1}) mounts_[bone].to_bearing *= tilt;
    balls_[side] = tilt.conjugate() * balls_[side];
  }
}

}  // namespace limber::retargeting
