#include "scene/mirror.h"

#include "math/checks.h"
#include "rig/kinematics.h"
#include "rig/loose_feet.h"
#include "scene/pins.h"
#include "scene/props.h"

namespace limber {
namespace {

HandleChannels channels_for(const Handle& handle, const Skeleton& skeleton, const Pose& before, const Pose& pose) {
  if (handle.solver->aims) {
    const float distance = (handle.target - world_point(skeleton, before, handle.end)).norm();
    return {.target = aimed_point(handle, skeleton, pose, distance)};
  }
  std::vector<int> chain;
  list_chain(skeleton, handle.root, chain_end_for(skeleton, handle.root, handle.end), chain);
  if (chain.back() != handle.end) chain.push_back(handle.end);
  const auto at = [&](int link) { return world_point(skeleton, pose, chain[link]); };
  const int last = count(chain) - 1;
  HandleChannels channels{.orientation = world_orientation(skeleton, pose, handle.end), .target = at(last)};
  if (handle.solver->takes_curve) {
    channels.curve.emplace();
    for (int p = 1; p <= count(handle.curve); ++p)
      channels.curve->push_back(at(((p * last) + count(handle.curve) - 1) / count(handle.curve)));
  } else if (handle.pole || handle.twist_degrees != 0) {
    const Vec3 span = at(last) - at(0);
    const Vec3 bulge = across(at(last / 2) - at(0), direction_or(span, kUnitX));
    if (bulge.norm() < 1e-3F * span.norm()) return channels;
    channels.pole = at(last / 2) + bulge.normalized() * (span.norm() / 2);
    channels.twist_degrees = 0;
  }
  return channels;
}

}  // namespace

int figure_of(const Document& document, int joint) {
  document.skeleton->check_index(joint);
  const auto next = std::ranges::upper_bound(document.figures, joint, {}, &Figure::first_joint);
  return static_cast<int>(next - document.figures.begin()) - 1;
}

void carry_handles(Scene& scene, const Pose& from, const Pose& to) {
  const Skeleton& skeleton = scene.skeleton();
  std::vector<std::pair<int, HandleChannels>> moves;
  for (const Handle& handle : scene.document().handles) {
    bool has_moved = false;
    for (int j = handle.end; j >= 0; j = skeleton.parent(j)) has_moved |= to[j] != from[j];
    if (has_moved && handle.enabled) moves.emplace_back(handle.id, checked(channels_for(handle, skeleton, from, to)));
  }
  for (const auto& [id, channels] : moves) scene.update_handle(id, {channels});
}

void strike_pose(Scene& scene, const Pose& pose) {
  for (int j = 0; j < count(pose); ++j) {
    if (pose[j] != scene.pose()[j]) checked_transform(pose[j]);
  }
  carry_handles(scene, scene.pose(), pose);
  const int moved = scene.edit_pose(pose);
  scene.set_notice(moved > 0 ? moved_pins_notice(moved) : "");
}

void mirror(Scene& scene, Mirroring how, std::optional<int> figure) {
  const Skeleton& skeleton = scene.skeleton();
  Pose pose = scene.pose();
  std::vector<int> pins = scene.document().pins;
  for (int f = 0; f < count(scene.document().figures); ++f) {
    if (figure.value_or(f) != f) continue;
    const RestShape shape(skeleton, joints_of(scene.document().figures[f]));
    const Symmetry symmetry(skeleton, shape);
    for (int j = shape.range.first; j < shape.range.end; ++j) {
      const bool is_source = how == Mirroring::Flip || symmetry.sides[j] == (how == Mirroring::LeftToRight ? 1 : -1);
      if (is_source && symmetry.partner(j) >= 0)
        pose[symmetry.partner(j)] = mirrored_local(skeleton, shape, symmetry, j, scene.pose()[j]);
    }
    for (int& pin : pins) {
      if (how == Mirroring::Flip && symmetry.is_paired(pin)) pin = symmetry.partner(pin);
    }
  }
  for (Transform& local : pose) local = checked_transform(local);
  if (how == Mirroring::Flip && prop_rules != nullptr) prop_rules->flip(scene, figure);
  strike_pose(scene, pose);
  scene.set_pins(pins);
}

}  // namespace limber
