#include "posing/reshape.h"

#include "figures/figures.h"
#include "figures/human.h"
#include "posing/body_edits.h"
#include "posing/floor.h"
#include "posing/placement.h"
#include "posing/props.h"
#include "posing/supports.h"
#include "posing/untangle.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// Takes the points around `from` to those around `to`, `growth` times as far out.
Transform grown_about(const Vec3& from, const Vec3& to, float growth) {
  return {.translation = to - from * growth, .scale = Vec3::Constant(growth)};
}

/// One figure, on its way from one shape to another.
class Reshaping {
 public:
  Reshaping(const Document& before, int figure, const BodyShape& shape)
      : document(before),
        before_(before),
        range_(joints_of(before.figures[figure])),
        figure_(figure),
        old_joints_(human_joints(*before.figures[figure].shape)),
        new_joints_(human_joints(shape)),
        growth_(new_joints_[0].rest.translation.y() / old_joints_[0].rest.translation.y()) {
    document.figures[figure].shape = shape;
    document.figures[figure].model = human_model(shape);
    replace_joints();
  }

  /// Of the legs.
  float growth() const { return growth_; }

  /// Takes the pose that the figure has come to rest in, and brings along what depends on it.
  void finish(const Pose& pose) {
    const int hips = range_.first;
    const Vec3 shift = pose[hips].translation - document.shown_pose[hips].translation;
    const bool is_hips_solved = document.fk_pose[hips].translation != document.shown_pose[hips].translation;
    document.fk_pose[hips].translation =
        is_hips_solved ? Vec3(document.fk_pose[hips].translation + shift) : pose[hips].translation;
    for (int j = range_.first; j < range_.end; ++j) {
      if (pose[j].rotation != document.shown_pose[j].rotation) document.fk_pose[j].rotation = pose[j].rotation;
    }
    document.shown_pose = pose;
    grow_keys();
    grow_handles();
    grow_grips();
  }

  Document document;

 private:
  /// What the user has changed of the rig stays changed.
  void replace_joints() {
    std::vector<Joint> joints = before_.skeleton->joints();
    bool rests_as_made = true;
    for (int j = range_.first; j < range_.end; ++j) {
      Joint& joint = joints[j];
      const int own = j - range_.first;
      Vec3& rest = joint.rest.translation;
      if (own >= kHumanJoints) {
        rest *= growth_;
        if (joint.tip) *joint.tip *= growth_;
        continue;
      }
      const Vec3& from = old_joints_[own].rest.translation;
      const Vec3& to = new_joints_[own].rest.translation;
      if (joint.tip == old_joints_[own].tip) joint.tip = new_joints_[own].tip;
      if (own > 0) {
        rest = to + (rest - from) * growth_;
        rests_as_made &= joint.rest.rotation == Quat::Identity();
      } else {
        // The root's rest transform also says where the figure stands.
        const Transform turn{.rotation = joint.rest.rotation, .scale = joint.rest.scale};
        rest = (rest - turn.apply(from)) + turn.apply(to);
      }
    }
    document.skeleton = before_.skeleton->with_joints(joints);
    if (!rests_as_made) {
      const float rise = lowest_point(before_, figure_, before_.skeleton->rest_pose()) -
                         lowest_point(document, figure_, document.skeleton->rest_pose());
      joints[range_.first].rest.translation += document.upright.conjugate() * Vec3(0, rise, 0);
      document.skeleton = before_.skeleton->with_joints(std::move(joints));
    }
    // The root stays over its spot, for Supports to place.
    for (Pose* pose : {&document.fk_pose, &document.shown_pose}) {
      for (int j = range_.first; j < range_.end; ++j) {
        Vec3& translation = (*pose)[j].translation;
        translation = new_rest(j) + (translation - old_rest(j)) * (j == range_.first ? 1 : growth_);
      }
    }
  }

  const Vec3& old_rest(int joint) const { return (*before_.skeleton)[joint].rest.translation; }
  const Vec3& new_rest(int joint) const { return (*document.skeleton)[joint].rest.translation; }

  void move_keys_of(TrackId id, const Transform& by, int clip) {
    if (document.clips[clip]->find(id) != nullptr) move_keys(document.clips[clip].edit().edit(id), id.channel, by);
  }

  /// Strides grow with the legs. The clip that is shown grows about the spot where the figure is.
  void grow_keys() {
    const Vec3 up_world = document.upright.conjugate() * kUnitY;
    for (int c = 0; c < count(document.clips); ++c) {
      for (int j = range_.first; j < range_.end; ++j) {
        Transform by = grown_about(old_rest(j), new_rest(j), growth_);
        if (j == range_.first && c == document.active_clip)
          by.translation +=
              across(document.fk_pose[j].translation - by.apply(before_.fk_pose[j].translation), up_world);
        move_keys_of({j, Channel::Translation}, by, c);
      }
    }
  }

  void grow_handles() {
    for (Handle& handle : document.handles) {
      if (!range_.contains(handle.end)) continue;
      const Transform by = grown_about(world_point(*before_.skeleton, before_.shown_pose, handle.end),
                                       world_point(*document.skeleton, document.shown_pose, handle.end), growth_);
      move_handle(handle, by);
      for (int c = 0; c < count(document.clips); ++c) {
        for (const Channel channel : {Channel::Target, Channel::Pole, Channel::CurvePoints})
          move_keys_of({handle.id, channel}, by, c);
      }
    }
  }

  /// How far the hollow of a hand has moved, in its joint's axes and in world units. Zero for any other joint.
  Vec3 palm_shift(int joint) const {
    const int bone = human_bone_of(joint - range_.first);
    if (!range_.contains(joint) || bone >= kHumanoidBones || part_of(bone) != Part::Hand) return kZeroVector;
    const int own = joint - range_.first;
    const float longer = new_joints_[own].tip->x() - old_joints_[own].tip->x();
    const float scale = linear_of(world_matrix(*document.skeleton, document.shown_pose, joint)).col(0).norm();
    return Vec3(0.85F * longer, -0.13F * (side_of(bone) == Side::Left ? longer : -longer), 0) * scale;
  }

  /// What is held keeps its size, and its place in the palm.
  void grow_grips() {
    for (int p = 0; p < count(*before_.props); ++p) {
      for (int g = 0; g < count((*before_.props)[p].grips); ++g) {
        Grip& grip = document.props.edit()[p].grips[g];
        grip.prop_local.translation += palm_shift(grip.joint);
      }
    }
    for (int c = 0; c < count(*before_.clasps); ++c) {
      auto& [second, joints] = document.clasps.edit()[c];
      second.translation += palm_shift(joints[0]) - second.rotation * palm_shift(joints[1]);
    }
  }

  const Document& before_;
  JointRange range_;
  int figure_;
  /// As the two shapes give them.
  std::vector<Joint> old_joints_;
  std::vector<Joint> new_joints_;
  float growth_;
};

/// Slimming, or a change of height alone, brings no part nearer to another.
bool may_crowd_limbs(const BodyShape& from, const BodyShape& to) {
  return to.weight > from.weight || to.muscle > from.muscle || to.head_size > from.head_size || to.age != from.age ||
         to.femininity != from.femininity;
}

/// Takes the limbs out of a body that has grown into them. Returns whether any moved.
bool make_room_for_limbs(Document document, int figure, bool moves_legs, Pose& pose) {
  document.shown_pose = pose;
  const Scene scene(std::move(document));
  const RigGuide guide(scene);
  Pose untangled = pose;
  if (!guide.bodies[figure] ||
      !untangle_limbs(scene, guide, figure, untangled, {.frees_hanging_arms = true, .moves_legs = moves_legs}))
    return false;
  for (int j = 0; j < count(pose); ++j) pose[j].rotation = untangled[j].rotation;
  return true;
}

}  // namespace

const BodyShape& shape_of(const Document& document, int figure) {
  const Figure& which = document.figures[figure];
  if (!which.shape) refuse_shape(name_of(which, *document.skeleton));
  return *which.shape;
}

void set_shape(Scene& scene, int figure, const BodyShape& shape) {
  const Document& before = scene.document();
  const BodyShape old = shape_of(before, figure);
  check_shape(shape);
  if (shape == old) return;

  Reshaping reshaping(before, figure, shape);
  Document& document = reshaping.document;
  Pose pose = document.shown_pose;
  const JointRange range = joints_of(before.figures[figure]);
  bool is_at_rest = true;
  for (int j = range.first; j < range.end; ++j)
    is_at_rest &= before.shown_pose[j] == (*before.skeleton)[j].rest && std::ranges::count(before.pins, j) == 0;
  if (!is_at_rest) {
    Supports supports(before, figure, floor_of(scene));
    supports.place(document, reshaping.growth(), pose);
    supports.settle(document, pose);
    const bool may_tangle = (may_crowd_limbs(old, shape) || supports.is_seated_on_prop()) && document.is_solid &&
                            document.dimensions == Dimensions::Three;
    if (may_tangle && make_room_for_limbs(document, figure, supports.has_dangling_legs(), pose))
      supports.settle(document, pose);
  }
  reshaping.finish(pose);
  scene.restore(std::move(document));
  keep_grips(scene);
}

}  // namespace limber
