// The calls on a Scene that add a figure, or work on one, at a cost that follows the figure and not the scene.
#include "scene/mirror.h"
#include "scene/morphs.h"
#include "scene/props.h"
#include "scene/scene.h"
#include "scene/stored.h"

namespace limber {
namespace {

Skeleton skeleton_of(const Skeleton& whole, JointRange range) {
  std::vector<Joint> joints;
  for (int j = range.first; j < range.end; ++j) {
    joints.push_back(whole[j]);
    if (joints.back().parent >= 0) joints.back().parent -= range.first;
  }
  return whole.with_joints(std::move(joints));
}

/// Appends those of `places` that are in the range, with `shift` added to their joints.
void copy_places(std::span<const PinPlace> places, JointRange range, int shift, std::vector<PinPlace>& copies) {
  for (PinPlace place : places) {
    if (!range.contains(place.joint)) continue;
    place.joint += shift;
    copies.push_back(place);
  }
}

void shift_chain(Handle& handle, int shift) {
  handle.root += shift;
  handle.end += shift;
}

}  // namespace

void Scene::add(const Document& added) {
  // These have limits that only a check of the whole document finds.
  if (!added.pins.empty() || added.next_handle_id > 0 || added.next_prop_id > 0 || has_grips(added))
    return edit([&](Document& document) { document = combined(std::move(document), added); });
  const auto shapes_in = [](const Document& document) {
    return std::ranges::count_if(document.figures, [](const Figure& figure) { return figure.shape.has_value(); });
  };
  check_shape_count(static_cast<int>(shapes_in(document_) + shapes_in(added)));
  append_document(document_, added);
  skeleton_changed();
  notice_.clear();
  is_world_stale_ = has_constraints_ = true;
}

Scene Scene::figure_alone(int figure) const {
  const JointRange range = joints_of(document_.figures[figure]);
  figure_skeletons_.resize(document_.figures.size());
  std::optional<Shared<Skeleton>>& rig = figure_skeletons_[figure];
  if (!rig) rig = skeleton_of(skeleton(), range);

  Document part(*rig, document_.figures[figure]);
  std::copy_n(&document_.fk_pose[range.first], part.fk_pose.size(), part.fk_pose.data());
  std::copy_n(&document_.shown_pose[range.first], part.shown_pose.size(), part.shown_pose.data());
  copy_places(document_.pin_places, range, -range.first, part.pin_places);
  for (const PinPlace& place : part.pin_places) part.pins.push_back(place.joint);
  for (const Handle& handle : document_.handles) {
    if (!range.contains(handle.end)) continue;
    part.handles.push_back(handle);
    shift_chain(part.handles.back(), -range.first);
  }
  for (auto [m, end] = morphs_of(document_, figure); m < end; ++m) {
    part.morphs.edit().push_back((*document_.morphs)[m]);
    part.morphs.edit().back().figure = 0;
    part.morph_weights.push_back(document_.morph_weights[m]);
  }
  part.props = document_.props;
  for (int p = 0; p < count(*part.props); ++p) {
    if ((*part.props)[p].grips.empty()) continue;
    Prop& prop = part.props.edit()[p];
    world_matrix_of(prop.grips[0].joint);
    prop.placed_world = transform_world(prop, world_);
    prop.grips.clear();
  }
  part.upright = document_.upright;
  part.floor_height = document_.floor_height;
  part.next_handle_id = document_.next_handle_id;
  part.next_prop_id = document_.next_prop_id;
  part.dimensions = document_.dimensions;
  part.is_solid = document_.is_solid;
  part.keeps_balance = document_.keeps_balance;

  Scene alone(std::move(part));
  copy_places(last_held_, range, -range.first, alone.last_held_);
  alone.notice_ = notice_;
  return alone;
}

void Scene::take_figure(int figure, const Scene& alone) {
  const Document& part = alone.document_;
  const JointRange range = joints_of(document_.figures[figure]);
  const bool has_new_skeleton = alone.skeleton_revision_ > 0;
  for (int own = 0, j = range.first; j < range.end; ++own, ++j) {
    if (has_new_skeleton) document_.skeleton.edit().update(j, alone.skeleton()[own]);
    if (document_.fk_pose[j] != part.fk_pose[own]) solver_.forget(j);
    document_.fk_pose[j] = part.fk_pose[own];
    document_.shown_pose[j] = part.shown_pose[own];
  }
  if (has_new_skeleton) {
    skeleton_changed();
    document_.floor_height = part.floor_height;
  }
  figure_skeletons_[figure] = part.skeleton;
  document_.figures[figure] = part.figures[0];
  document_.figures[figure].first_joint = range.first;

  for (int p = 0, own = 0; p < count(document_.pins); ++p) {
    if (!range.contains(document_.pins[p])) continue;
    document_.pin_places[p] = part.pin_places[own++];
    document_.pins[p] = document_.pin_places[p].joint += range.first;
  }
  for (int own = 0; Handle& handle : document_.handles) {
    if (range.contains(handle.end)) shift_chain(handle = part.handles[own++], range.first);
  }
  std::ranges::copy(part.morph_weights, document_.morph_weights.begin() + morphs_of(document_, figure).first);
  std::erase_if(last_held_, [&](const PinPlace& place) { return range.contains(place.joint); });
  copy_places(alone.last_held_, joints_of(part.figures[0]), range.first, last_held_);
  notice_ = alone.notice_;
  ++revision_;
  is_world_stale_ = true;
}

}  // namespace limber
