#include "posing/props.h"

#include "base/error.h"
#include "math/checks.h"
#include "math/rotation.h"
#include "posing/floor.h"
#include "posing/gripping_limb.h"
#include "posing/grips.h"
#include "posing/guide_cache.h"
#include "posing/palm.h"
#include "rig/kinematics.h"
#include "scene/keys.h"
#include "scene/mirror.h"
#include "scene/props.h"

namespace limber {
namespace {

/// The diagonal of the box around a person who is 1.75 m tall.
constexpr float kPersonDiagonal = 2.3F;
/// The ways that a second hand may be turned about a handle, best first.
constexpr std::array kSecondHandRolls = {0.0F, 35.0F, -35.0F, 70.0F, -70.0F};
/// Past this GripGap::cost(), a second hand takes hold only once the prop has been brought in front of the body.
constexpr float kAwkwardGrip = 0.35F;

/// World units to a metre. Children and giants are taken to be in metres or centimetres, so that a chair is the same
/// size for all; any other figure is taken to be an adult.
float units_to_a_metre(const Scene& scene) {
  const std::shared_ptr<const RigGuide> guide = guide_of(scene);
  const std::optional<Humanoid>& body = guide->bodies[0];
  const float size = body ? Proportions(scene.skeleton(), *body).unit : guide->figure_sizes[0] / kPersonDiagonal;
  const bool may_be_any_size = !body || !scene.document().figures[0].built_in.empty();
  if (size > (may_be_any_size ? 0.15F : 0.35F) && size < (may_be_any_size ? 3 : 1.7F)) return 1;
  return size > 35 && size < 170 ? 100 : size;
}

Prop& edited_prop(Document& document, int id) {
  const auto index = &find_prop(document, id) - document.props->data();
  return document.props.edit()[index];
}

/// The point at which a hand holds a prop.
struct GripSeat {
  GripSeat(const Scene& scene, const Prop& prop, const Palm& palm, int earlier_hands) {
    const PropGrip grip = grip_of(prop, palm.knuckles.norm());
    on_prop = grip.held_point(earlier_hands);
    in_hand = palm.prop_local(grip, earlier_hands, 0, scene.dimensions()).apply(on_prop);
  }

  /// In world units, along the prop's axes and along the joint's.
  Vec3 on_prop;
  Vec3 in_hand;
};

/// For a prop or hands that have changed size since `before` had `old`: each palm keeps to its part of the prop.
void reseat_grips(const Scene& before, const Prop& old, const Scene& scene, Prop& prop) {
  int earlier_hands = 0;
  for (Grip& grip : prop.grips) {
    const std::optional<Palm> old_palm = Palm::of(before, grip.joint);
    const std::optional<Palm> palm = Palm::of(scene, grip.joint);
    if (!palm || !old_palm) continue;
    const GripSeat from(before, old, *old_palm, earlier_hands);
    const GripSeat to(scene, prop, *palm, earlier_hands++);
    grip.prop_local.translation +=
        to.in_hand - from.in_hand - grip.prop_local.rotation * Vec3(to.on_prop - from.on_prop);
  }
}

/// Brings a prop that one hand carries in front of the body, where the other can take it too.
void present_prop(const Scene& scene, const Palm& palm, const Grip& carried, const PropGrip& grip, int other_hand,
                  Pose& pose) {
  const Skeleton& skeleton = scene.skeleton();
  const BoneMap& map = palm.body->map;
  const std::array shoulders = {map(Part::UpperArm, Side::Left), map(Part::UpperArm, Side::Right)};
  if (std::ranges::min(shoulders) < 0 || !skeleton.is_within(carried.joint, map(Part::UpperArm, palm.side))) return;
  const float arm =
      chain_length(skeleton, pose, {.root = map(Part::UpperArm, palm.side), .end = carried.joint}) + palm.wrist.norm();
  const Quat chest = palm.body->bearing(skeleton, pose, bone_of(Part::UpperChest));
  const Vec3 ahead = Vec3(0, -0.5F, 0.72F) * arm + kUnitZ * std::min(grip.radius / 4, 0.1F * arm);
  const Transform middle_world{
      chest * rotation_about(kUnitX, grip.spacing != 0 ? radians(25) : 0),
      (world_point(skeleton, pose, shoulders[0]) + world_point(skeleton, pose, shoulders[1])) / 2 + chest * ahead};
  const Transform middle_in_prop{grip.axes, grip.point - grip.axes * Vec3(0, grip.spacing / 2, 0)};
  // A hand that comes from the side turns a handle with it.
  const float roll = radians(grip.roll_degrees - (grip.spacing != 0 ? 25.0F : 0));
  const Transform rolled{on_side(rotation_about(kUnitY, roll), palm.side)};
  const Transform prop_world = compose_frames(compose_frames(middle_world, rolled), inverse_frame(middle_in_prop));
  GrippingLimb(scene, carried.joint, other_hand, pose)
      .move(compose_frames(prop_world, inverse_frame(carried.prop_local)), pose);
}

/// Takes a hand to a prop that another joint carries.
void reach_for_prop(const Scene& scene, const Prop& prop, const Palm& palm, int hand, Pose& pose) {
  const Skeleton& skeleton = scene.skeleton();
  const Grip& carried = prop.grips[0];
  const std::optional<Palm> carrier = Palm::of(scene, carried.joint);
  const PropGrip grip = grip_of(prop, palm.knuckles.norm());
  const int earlier_hands = count(prop.grips) - int{!carrier};
  // The grip's own roll would put both palms on one side, so the second hand undoes it.
  const float facing = carrier && carrier->side != palm.side ? -2 * grip.roll_degrees : 0;
  GripPair pair{{}, carried.joint, hand};
  GripGap gap{};
  const auto try_rolls = [&] {
    const Pose start = pose;
    GrippingLimb limb(scene, hand, carried.joint, start);
    float least = kInfinity;
    for (const float roll : std::span(kSecondHandRolls).first(grip.spacing != 0 ? kSecondHandRolls.size() : 1)) {
      const Transform held = palm.prop_local(grip, earlier_hands, facing + roll, scene.dimensions());
      const Transform hand_local = compose_frames(carried.prop_local, inverse_frame(held));
      Pose tried = start;
      const GripGap left = limb.move(compose_frames(frame_in(skeleton, start, carried.joint), hand_local), tried);
      // Of the rolls that work, the one that bends the wrist least.
      const float cost = left.cost() + (0.3F * angle_between(tried[hand].rotation, skeleton[hand].standing().rotation));
      if (!(cost < least)) continue;
      least = cost;
      gap = left;
      pair.follower_local = hand_local;
      pose = std::move(tried);
    }
  };
  const Pose start = pose;
  try_rolls();
  if (gap.cost() > kAwkwardGrip && carrier && carrier->body == palm.body && scene.dimensions() == Dimensions::Three) {
    pose = start;
    present_prop(scene, *carrier, carried, grip, hand, pose);
    try_rolls();
  }
  if (!gap.is_closed()) join_pair(scene, pair, pose);
}

}  // namespace

int add_prop(Scene& scene, Prop prop, const LocalChange& world) {
  check_prop_count(scene.document().props->size() + 1);
  if (!prop.model) refuse({"a prop needs a model"});
  const Quat to_world = scene.document().upright.conjugate();
  const float unit = units_to_a_metre(scene);
  // A sole that dips a little under the origin does not make a floor of its own.
  const float floor_height = floor_of(scene);
  const Vec3 ground = std::abs(floor_height) > 0.02F * unit ? to_world * Vec3(0, floor_height, 0) : kZeroVector;
  Transform& placed = prop.placed_world;
  placed = {world.rotation.value_or(to_world * placed.rotation),
            world.translation.value_or(ground + placed.translation),
            world.scale.value_or(placed.scale * (prop.is_built_in ? unit : 1))};
  placed = checked_transform(placed);
  prop.grips.clear();
  prop.id = scene.document().next_prop_id;
  scene.edit([&](Document& document) {
    document.props.edit().push_back(prop);
    ++document.next_prop_id;
  });
  return prop.id;
}

const Prop& find_prop(const Document& document, int id) {
  const auto found = std::ranges::find(*document.props, id, &Prop::id);
  if (found == document.props->end()) refuse({"there is no prop ", id});
  return *found;
}

void move_prop(Scene& scene, int id, const LocalChange& world) {
  const Skeleton& skeleton = scene.skeleton();
  Prop prop = find_prop(scene.document(), id);
  const Transform shown = transform_world(prop, scene.world_matrices());
  Transform wanted =
      checked_transform({world.rotation.value_or(shown.rotation), world.translation.value_or(shown.translation),
                         world.scale.value_or(shown.scale)});
  if (wanted == shown) return;
  const auto store = [&](Document& document) { edited_prop(document, id) = prop; };
  if (prop.grips.empty()) {
    prop.placed_world = wanted;
    return scene.edit(store);
  }
  prop.placed_world.scale = wanted.scale;
  if (wanted.scale != shown.scale) reseat_grips(scene, find_prop(scene.document(), id), scene, prop);
  if (!world.translation) wanted.translation = transform_world(prop, scene.world_matrices()).translation;
  Pose pose = scene.pose();
  Grip& carried = prop.grips[0];
  if (!Palm::of(scene, carried.joint)) {
    carried.prop_local = compose_frames(inverse_frame(frame_in(skeleton, pose, carried.joint)), wanted);
  } else if (world.translation || world.rotation) {
    Transform hand_world = compose_frames(wanted, inverse_frame(carried.prop_local));
    // Turned alone, it turns in the hand's place, and not about an origin that may be far from the grip.
    if (!world.translation) hand_world.translation = scene.world_position(carried.joint);
    GrippingLimb(scene, carried.joint, -1, pose).move(hand_world, pose);
  }
  for (const Grip& grip : std::span(prop.grips).subspan(1))
    join_pair(scene, {compose_frames(carried.prop_local, inverse_frame(grip.prop_local)), carried.joint, grip.joint},
              pose);
  change_grips(scene, pose, store);
  keep_grips(scene);
}

void remove_prop(Scene& scene, int id) {
  if (!find_prop(scene.document(), id).grips.empty()) release(scene, id);
  scene.edit([&](Document& document) { remove_props(document, [&](const Prop& prop) { return prop.id == id; }); });
}

void hold(Scene& scene, int id, int joint) {
  const Skeleton& skeleton = scene.skeleton();
  skeleton.check_index(joint);
  const Prop prop = find_prop(scene.document(), id);
  if (std::ranges::count(prop.grips, joint, &Grip::joint) > 0) return;
  const std::optional<Palm> palm = Palm::of(scene, joint);
  Pose pose = scene.pose();
  Transform prop_world = prop.placed_world;
  if (!prop.grips.empty()) {
    const Grip& carried = prop.grips[0];
    check_free_to_follow(scene.document(), joint);
    if (skeleton.is_within(carried.joint, joint)) {
      refuse({skeleton.describe(joint), " cannot follow ", in_quotes(prop.name), ", as it moves ",
              skeleton.describe(carried.joint), ", which carries it"});
    }
    if (palm) reach_for_prop(scene, prop, *palm, joint, pose);
    prop_world = compose_frames(frame_in(skeleton, pose, carried.joint), carried.prop_local);
  }
  // A follower keeps the hold that it was able to take.
  Grip grip{compose_frames(inverse_frame(frame_in(skeleton, pose, joint)), prop_world), joint};
  if (palm) {
    const PropGrip shape = grip_of(prop, palm->knuckles.norm());
    if (prop.grips.empty()) grip.prop_local = palm->prop_local(shape, 0, 0, scene.dimensions());
    palm->curl_fingers(scene, palm->curl_around(shape), pose);
  }
  change_grips(scene, pose, [&](Document& document) { edited_prop(document, id).grips.push_back(grip); });
}

void release(Scene& scene, int id, std::optional<int> joint) {
  const Prop& prop = find_prop(scene.document(), id);
  if (joint) scene.skeleton().check_index(*joint);
  if (joint && std::ranges::count(prop.grips, *joint, &Grip::joint) == 0)
    refuse({scene.skeleton().describe(*joint), " does not hold ", in_quotes(prop.name)});
  release_grips(scene, [&](const Prop* held, int holder) {
    return held != nullptr && held->id == id && joint.value_or(holder) == holder;
  });
}

void key_prop(Scene& scene, int id, double seconds, Interpolation mode) {
  const Transform shown = checked_transform(transform_world(find_prop(scene.document(), id), scene.world_matrices()));
  const double frame = seconds * scene.document().fps;
  check_frame(frame);
  if (frame < 0) refuse({"a key's frame cannot be negative, but is ", frame});
  std::array<KeyValue, kPropChannels.size()> keys;
  for (const Channel channel : kPropChannels)
    keys[static_cast<int>(channel)] = {prop_track(id, channel), values_of(shown, channel)};
  scene.set_keys(seconds, keys, mode);
}

}  // namespace limber
