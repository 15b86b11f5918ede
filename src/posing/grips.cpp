#include "posing/grips.h"

#include "base/error.h"
#include "math/checks.h"
#include "posing/gripping_limb.h"
#include "posing/guide_cache.h"
#include "posing/palm.h"
#include "posing/presets.h"
#include "posing/props.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"
#include "scene/props.h"

namespace limber {
namespace {

// In lengths of a limb:
constexpr float kTornGap = 0.01F;
/// A follower that an edit has thrown farther than this starts again from the arm that it had.
constexpr float kThrownGap = 0.3F;

constexpr int kJoiningRounds = 6;
/// In the first rounds the leader keeps its place, if it can, and only turns to suit the follower.
constexpr int kTurningRounds = 4;
constexpr int kMostSlides = 4;
/// The claim to lead of a joint that must not be moved.
constexpr int kFixedClaim = 4;
/// Fingers that are within this of their grip's curl are left as they were posed.
constexpr float kCurlLeeway = 0.15F;

thread_local int grip_suspensions = 0;

Transform wanted_frame(const Scene& scene, const GripPair& pair, const Pose& pose) {
  return compose_frames(frame_in(scene.skeleton(), pose, pair.leader), pair.follower_local);
}

GripGap gap_of(const Scene& scene, const GripPair& pair, const Pose& pose) {
  return gap_of(scene, pose, pair.follower, wanted_frame(scene, pair, pose));
}

bool has_pin_within(const Document& document, int top) {
  return std::ranges::any_of(document.pins, [&](int pin) { return document.skeleton->is_within(pin, top); });
}

bool has_handle_within(const Document& document, int top) {
  return std::ranges::any_of(document.handles, [&](const Handle& handle) {
    return handle.enabled && document.skeleton->is_within(handle.end, top);
  });
}

/// The greater, the more a joint is where the user wants it. `before` is empty unless an edit has changed it.
int claim_to_lead(const Scene& scene, int joint, int other, const Pose& before, const Pose& pose) {
  const Skeleton& skeleton = scene.skeleton();
  const int top = gripping_limb_top(skeleton, joint, other);
  if (skeleton.is_within(other, joint) || has_pin_within(scene.document(), top)) return kFixedClaim;
  if (has_handle_within(scene.document(), top)) return 3;
  if (before.empty()) return 0;
  for (int j = joint; j >= top; j = skeleton.parent(j)) {
    if (pose[j] != before[j]) return 2;
  }
  return world_point(skeleton, pose, joint) != world_point(skeleton, before, joint) ? 1 : 0;
}

/// Every joint that holds something, with its prop; or with null, if it holds a hand.
std::vector<std::pair<int, const Prop*>> holders_in(const Document& document) {
  std::vector<std::pair<int, const Prop*>> holders;
  for (const Prop& prop : *document.props) {
    for (const Grip& grip : prop.grips) holders.emplace_back(grip.joint, &prop);
  }
  for (const Clasp& clasp : *document.clasps) {
    for (const int joint : clasp.joints) holders.emplace_back(joint, nullptr);
  }
  return holders;
}

/// A preset, a reset or a clip sets all the fingers, and must not open a hand that holds something. One finger may be
/// posed at will, and a pinned one stays.
void close_opened_hands(const Scene& scene, const Pose& before, Pose& pose) {
  const Document& document = scene.document();
  const Skeleton& skeleton = scene.skeleton();
  for (const auto& [hand, prop] : holders_in(document)) {
    int changed = 0;
    for (int j = hand + 1, end = joints_of(document.figures[figure_of(document, hand)]).end; j < end; ++j)
      changed += int{pose[j] != before[j] && skeleton[j].humanoid.ends_with("Proximal") && skeleton.is_within(j, hand)};
    const auto is_on_finger = [&, wrist = hand](int pin) { return pin != wrist && skeleton.is_within(pin, wrist); };
    if (std::ranges::any_of(document.pins, is_on_finger)) continue;
    const std::optional<Palm> palm = changed > 1 ? Palm::of(scene, hand) : std::nullopt;
    if (!palm) continue;
    const float curl = prop == nullptr ? kClaspCurl : palm->curl_around(grip_of(*prop, palm->knuckles.norm()));
    if (std::abs(curl_of(palm->body->read(skeleton, pose), palm->side, 2) - curl) > kCurlLeeway)
      palm->curl_fingers(scene, curl, pose);
  }
}

void mend_pair(const Scene& scene, GripPair pair, const Pose& before, bool is_edit, Pose& pose) {
  const Skeleton& skeleton = scene.skeleton();
  const Pose none;
  const auto claim = [&](int joint, int other) {
    return claim_to_lead(scene, joint, other, is_edit ? before : none, pose);
  };
  if (claim(pair.follower, pair.leader) > claim(pair.leader, pair.follower))
    pair = {inverse_frame(pair.follower_local), pair.follower, pair.leader};
  if (claim(pair.follower, pair.leader) == kFixedClaim) return;
  const auto take_back = [&](int joint, int other) {
    const int top = gripping_limb_top(skeleton, joint, other);
    for (int j = joint; j >= top && !before.empty(); j = skeleton.parent(j)) pose[j].rotation = before[j].rotation;
  };
  if (gap_of(scene, pair, pose).distance > kThrownGap) take_back(pair.follower, pair.leader);
  if (join_pair(scene, pair, pose)) return;
  const int figure = figure_of(scene.document(), pair.follower);
  if (figure == figure_of(scene.document(), pair.leader)) {
    // Short arms may find no way round a large body. They met as they were.
    take_back(pair.follower, pair.leader);
    if (claim(pair.leader, pair.follower) < kFixedClaim) take_back(pair.leader, pair.follower);
    join_pair(scene, pair, pose);
    return;
  }
  // Where two figures' arms cannot meet, the one that was edited pulls the other along.
  for (int slides = 0; is_edit && slides < kMostSlides; ++slides) {
    const Vec3 miss = grip_miss_world(scene, pose, pair.follower, wanted_frame(scene, pair, pose));
    if (!slide_figure(scene, figure, miss * (1 + (0.5F * static_cast<float>(slides))), pose) ||
        join_pair(scene, pair, pose))
      return;
  }
}

/// `before` is empty if it is not known.
void mend_grips(Scene& scene, const Pose& before, bool is_edit) {
  Pose pose = scene.pose();
  if (!before.empty()) close_opened_hands(scene, before, pose);
  const std::vector<GripPair> pairs = grip_pairs(scene.document());
  // In a row of figures, mending one pair may part another.
  for (int pass = 0; pass < std::min(count(pairs), 2); ++pass) {
    for (const GripPair& pair : pairs) {
      const GripGap gap = gap_of(scene, pair, pose);
      // A wrist that could not turn far enough is left so, until something makes it worse.
      const bool is_no_worse =
          pass > 0 || (!before.empty() && gap.radians < gap_of(scene, pair, before).radians + 1e-3F);
      if (!gap.is_closed() && !(gap.is_near() && is_no_worse)) mend_pair(scene, pair, before, is_edit, pose);
    }
  }
  if (pose == scene.pose()) return;
  const GripsSuspended suspended;
  scene.edit_pose(pose);
}

void keep_grips_after(Scene& scene, const Pose& before, bool is_edit) {
  if (grip_suspensions > 0 || before == scene.pose()) return;
  try {
    mend_grips(scene, before.size() == scene.pose().size() ? before : Pose(), is_edit);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a limb of no size cannot follow, and the edit stands
  }
}

/// Each grip becomes its mirror image, on the same bone of the other side.
void flip_grips(Scene& scene, std::optional<int> figure) {
  if (!has_grips(scene.document())) return;
  const std::shared_ptr<const RigGuide> guide = guide_of(scene);
  Document document = scene.document();
  for (Prop& prop : document.props.edit()) {
    for (Grip& grip : prop.grips) {
      const Humanoid* const body = guide->body_at(scene, grip.joint);
      const int bone = body == nullptr ? -1 : body->bone_at(grip.joint);
      if (bone < 0 || (figure && *figure != figure_of(document, grip.joint))) continue;
      const int twin = bone_of(part_of(bone), side_of(bone) == Side::Left ? Side::Right : Side::Left);
      if (body->map.joints[twin] < 0) continue;
      // The prop cannot be mirrored, so it is taken to be the same on both sides of its grip.
      const PropGrip shape = grip_of(prop, 0);
      const Transform grip_in_prop{shape.axes, shape.point};
      Transform held = compose_frames(compose_frames({body->t_axes[bone]}, grip.prop_local), grip_in_prop);
      held.rotation = on_side(held.rotation, Side::Right);
      held.translation.x() *= -1;
      grip = {compose_frames(compose_frames({body->t_axes[twin].conjugate()}, held), inverse_frame(grip_in_prop)),
              body->map.joints[twin]};
    }
  }
  scene.restore(std::move(document));
}

constexpr PropRules kPropRules{check_props, sample_props, add_prop_keys, flip_grips, keep_grips_after};
[[maybe_unused]] const bool kHasSetPropRules = (prop_rules = &kPropRules) != nullptr;

}  // namespace

GripsSuspended::GripsSuspended() { ++grip_suspensions; }
GripsSuspended::~GripsSuspended() { --grip_suspensions; }

std::vector<GripPair> grip_pairs(const Document& document) {
  std::vector<GripPair> pairs;
  for (const Prop& prop : *document.props) {
    for (int g = 1; g < count(prop.grips); ++g) {
      pairs.push_back({compose_frames(prop.grips[0].prop_local, inverse_frame(prop.grips[g].prop_local)),
                       prop.grips[0].joint, prop.grips[g].joint});
    }
  }
  for (const Clasp& clasp : *document.clasps) pairs.push_back({clasp.second_local, clasp.joints[0], clasp.joints[1]});
  return pairs;
}

bool has_paired_joint(const Document& document, int top) {
  return std::ranges::any_of(grip_pairs(document), [&](const GripPair& pair) {
    return document.skeleton->is_within(pair.leader, top) || document.skeleton->is_within(pair.follower, top);
  });
}

bool join_pair(const Scene& scene, const GripPair& pair, Pose& pose) {
  const Skeleton& skeleton = scene.skeleton();
  GrippingLimb follower(scene, pair.follower, pair.leader, pose);
  GripGap gap = follower.move(wanted_frame(scene, pair, pose), pose);
  if (gap.is_closed() || claim_to_lead(scene, pair.leader, pair.follower, {}, pose) == kFixedClaim)
    return gap.is_near();
  GrippingLimb leader(scene, pair.leader, pair.follower, pose);
  for (int round = 0; round < kJoiningRounds && !(round < kTurningRounds ? gap.is_closed() : gap.is_near()); ++round) {
    Transform leader_world =
        compose_frames(frame_in(skeleton, pose, pair.follower), inverse_frame(pair.follower_local));
    if (round < kTurningRounds) {
      leader_world.translation -= grip_miss_world(scene, pose, pair.leader, leader_world) +
                                  grip_miss_world(scene, pose, pair.follower, wanted_frame(scene, pair, pose));
    }
    leader.move(leader_world, pose);
    gap = follower.move(wanted_frame(scene, pair, pose), pose);
  }
  return gap.is_near();
}

bool slide_figure(const Scene& scene, int figure, const Vec3& shift_world, Pose& pose) {
  const Document& document = scene.document();
  const JointRange range = joints_of(document.figures[figure]);
  std::vector<int> roots;
  for (int j = range.first; j < range.end; ++j) {
    if (scene.skeleton().parent(j) >= 0) continue;
    if (has_pin_within(document, j) || has_handle_within(document, j)) return false;
    roots.push_back(j);
  }
  Vec3 level_world = across(shift_world, document.upright.conjugate() * kUnitY);
  if (scene.dimensions() == Dimensions::Two) level_world.z() = 0;
  for (const int root : roots) pose[root].translation += level_world;
  return true;
}

bool is_any_grip_torn(const Scene& scene, const Pose& pose) {
  return std::ranges::any_of(grip_pairs(scene.document()),
                             [&](const GripPair& pair) { return gap_of(scene, pair, pose).distance > kTornGap; });
}

void keep_grips(Scene& scene) { mend_grips(scene, {}, false); }

void change_grips(Scene& scene, const Pose& pose, FunctionRef<void(Document&)> change) {
  for (const Transform& local : pose) checked_transform(local);
  const GripsSuspended suspended;
  scene.edit(change);
  strike_pose(scene, pose);
}

void check_free_to_follow(const Document& document, int joint) {
  for (const auto& [holder, prop] : holders_in(document)) {
    if (holder != joint || (prop != nullptr && prop->grips[0].joint == joint)) continue;
    refuse({document.skeleton->describe(joint), " already holds ", prop == nullptr ? "a hand" : in_quotes(prop->name),
            ", and must let go first"});
  }
}

void release_grips(Scene& scene, FunctionRef<bool(const Prop* prop, int joint)> lets_go) {
  Document released = scene.document();
  let_go(released, lets_go);
  const std::vector<std::pair<int, const Prop*>> left = holders_in(released);
  Pose pose = scene.pose();
  for (const auto& [joint, prop] : holders_in(scene.document())) {
    const std::optional<Palm> palm = Palm::of(scene, joint);
    if (palm && std::ranges::count(left, joint, &std::pair<int, const Prop*>::first) == 0)
      palm->curl_fingers(scene, kReleasedCurl, pose);
  }
  change_grips(scene, pose, [&](Document& document) { document = released; });
}

}  // namespace limber
