#include "posing/placement.h"

#include "math/checks.h"
#include "posing/body_edits.h"
#include "rig/kinematics.h"
#include "scene/props.h"

namespace limber {
namespace {

/// In the upright world.
Box3 standing_bounds(const Document& document) {
  const Box3 bounds = joint_bounds(*document.skeleton, document.shown_pose);
  if (bounds.isEmpty()) return {kZeroVector, kZeroVector};
  Box3 standing;
  for (int corner = 0; corner < 8; ++corner)
    standing.extend(document.upright * bounds.corner(static_cast<Box3::CornerType>(corner)));
  return standing;
}

Transform moved_root(const Transform& root, const Transform& by) {
  return checked_transform({by.rotation * root.rotation, by.apply(root.translation), root.scale * by.scale.x()});
}

/// Every prop with its keys, for a scene whose figures all move in the same way.
void move_all_props(Document& document, const Transform& by) {
  for (Prop& prop : document.props.edit()) {
    prop.placed_world = moved_root(prop.placed_world, by);
    for (Grip& grip : prop.grips) grip.prop_local.translation *= by.scale.x();
    for (Shared<Clip>& clip : document.clips) {
      for (const Channel channel : kPropChannels) {
        const TrackId id = prop_track(prop.id, channel);
        if (clip->find(id) != nullptr) move_keys(clip.edit().edit(id), channel, by);
      }
    }
  }
  for (Clasp& clasp : document.clasps.edit()) clasp.second_local.translation *= by.scale.x();
}

}  // namespace

/// A tangent is a rate, which turns and scales but does not shift.
void move_keys(Curve& curve, Channel channel, const Transform& by) {
  for (const bool are_rates : {false, true}) {
    std::vector<float>& numbers = are_rates ? curve.tangents : curve.values;
    for (size_t at = 0; at < numbers.size(); at += curve.is_rotation ? 4 : 3) {
      float* const value = &numbers[at];
      if (curve.is_rotation) {
        Vec4::Map(value) = (by.rotation * Quat(value)).coeffs();
      } else if (channel == Channel::Scale) {
        Vec3::Map(value) *= by.scale.x();
      } else {
        Vec3::Map(value) = by.apply(Vec3(value)) - (are_rates ? by.translation : kZeroVector);
      }
    }
  }
}

void move_handle(Handle& handle, const Transform& by) {
  handle.target_remainder.setZero();
  handle.target = by.apply(handle.target);
  handle.orientation = by.rotation * handle.orientation;
  if (handle.pole) handle.pole = by.apply(*handle.pole);
  for (Vec3& point : handle.curve) point = by.apply(point);
}

void move_posed_figure(Document& document, int figure, const Transform& by) {
  const JointRange range = joints_of(document.figures[figure]);
  for (int j = range.first; j < range.end; ++j) {
    if (document.skeleton->parent(j) >= 0) continue;
    for (Transform* root : {&document.fk_pose[j], &document.shown_pose[j]}) *root = moved_root(*root, by);
  }
  for (PinPlace& place : document.pin_places) {
    if (!range.contains(place.joint)) continue;
    place = {by.rotation * place.orientation_world, by.apply(place.position_world), place.joint};
  }
  for (Handle& handle : document.handles) {
    if (range.contains(handle.end)) move_handle(handle, by);
  }
}

void move_figure(Document& document, int figure, const Transform& by) {
  move_posed_figure(document, figure, by);
  const JointRange range = joints_of(document.figures[figure]);
  Skeleton& skeleton = document.skeleton.edit();
  for (int j = range.first; j < range.end; ++j) {
    if (skeleton.parent(j) >= 0) continue;
    Joint root = skeleton[j];
    root.rest = moved_root(root.rest, by);
    if (root.stance) root.stance = by.rotation * *root.stance;
    skeleton.update(j, std::move(root));
  }
  const auto is_moved = [&](const Track& track) {
    const auto [owner, channel] = track.id;
    if (track.id.is_of_joint()) return range.contains(owner) && skeleton.parent(owner) < 0;
    const bool is_placed = track.id.is_of_handle() && channel != Channel::Twist && channel < Channel::Weight;
    return is_placed && range.contains(std::ranges::find(document.handles, owner, &Handle::id)->end);
  };
  for (Shared<Clip>& clip : document.clips) {
    for (int t = 0; t < count(clip->tracks); ++t) {
      const TrackId id = clip->tracks[t].id;
      if (is_moved(clip->tracks[t])) move_keys(clip.edit().edit(id), id.channel, by);
    }
  }
}

Document with_figures_beside(Document document, Document more, float floor_height) {
  const Box3 ours = standing_bounds(document);
  const Box3 theirs = standing_bounds(more);
  // Files come in metres, centimetres and inches. Figures in the same unit keep their sizes.
  const float ratio = theirs.sizes().maxCoeff() / std::max(ours.sizes().tail<2>().maxCoeff(), 1e-9F);
  const float scale = ratio > 1e-6F && ratio < 1e6F && (ratio > 4 || ratio < 0.15F) ? 1 / ratio : 1;
  float lowest = kInfinity;
  for (int f = 0; f < count(more.figures); ++f) lowest = std::min(lowest, lowest_point(more, f, more.shown_pose));
  const Vec3 shift(ours.max().x() + (0.15F * ours.sizes().y()) - (scale * theirs.min().x()),
                   floor_height - (scale * lowest), ours.center().z() - (scale * theirs.center().z()));
  const Quat to_world = document.upright.conjugate();
  const Transform by{to_world * more.upright, to_world * shift, Vec3::Constant(scale)};
  for (int f = 0; f < count(more.figures); ++f) move_figure(more, f, by);
  move_all_props(more, by);
  document.floor_height = floor_height;
  return combined(std::move(document), more);
}

}  // namespace limber
