#include "bake/plan.h"

#include "base/error.h"
#include "math/checks.h"
#include "rig/kinematics.h"
#include "rig/loose_feet.h"

namespace limber {
namespace {

/// What is known of one joint while planning.
struct JointRole {
  /// The highest posable joint at or above it; for a plain node with none, itself.
  int top = 0;
  bool is_picked = false;
  bool turns = false;
  bool slides = false;
  bool is_compensated = false;
  /// Set on tops: something in this skeleton is baked; and on roots: something in this tree is.
  bool is_baked_skeleton = false;
  bool is_baked_tree = false;
};

/// In frames.
struct KeySpan {
  double first = kNever;
  double last = -kNever;

  bool is_empty() const { return first > last; }
  void extend(const Curve& curve, double fps) {
    // Files keep times as floats, which puts whole frames a hair off.
    const auto frame_at = [&](double seconds) {
      const double whole = std::nearbyint(seconds * fps);
      return std::max(std::abs((whole / fps) - seconds) < time_slack(seconds) ? whole : seconds * fps, 0.0);
    };
    first = std::min(first, frame_at(curve.time(0)));
    last = std::max(last, frame_at(curve.times->back()));
  }
};

void check_options(const BakeOptions& options) {
  const auto check_step = [](double step, const char* name) {
    if (!(step > 0 && step <= 1e9)) refuse({name, " must be a number of frames above zero, but is ", step});
  };
  const auto check_tolerance = [](const std::optional<float>& tolerance, const char* name) {
    if (tolerance && !(*tolerance >= 0)) refuse({name, " must be zero or more, but is ", *tolerance});
  };
  check_step(options.by_frames, "byFrames");
  check_step(options.sample_rate, "sampleRate");
  check_between(options.shutter_degrees, 0, 360, "shutterAngle");
  check_tolerance(options.simplify_tolerances.translation, "translationTol");
  check_tolerance(options.simplify_tolerances.rotation_degrees, "rotationTol");
  check_tolerance(options.world_tolerance, "worldTol");
  check_tolerance(options.compensation_tolerances.translation, "compensationTol.translation");
  check_tolerance(options.compensation_tolerances.rotation_degrees, "compensationTol.rotation");
  if (options.range != FrameRange::StartEnd) return;
  if (options.start_frame > options.end_frame) {
    refuse({"frameRange is reversed: it starts at ", options.start_frame, " and ends at ", options.end_frame});
  }
  check_between(options.start_frame, 0, kNever, "the start of frameRange");
  check_between(options.end_frame, 0, kNever, "the end of frameRange");
}

std::vector<JointRole> roles_of(const Skeleton& skeleton, const BakeOptions& options) {
  std::vector<JointRole> roles(skeleton.size());
  if (options.joints) {
    for (const int joint : *options.joints) {
      skeleton.check_index(joint, "skeletons");
      roles[joint].is_picked = skeleton[joint].posable;
    }
  }
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const int parent = skeleton.parent(joint);
    roles[joint].top = parent >= 0 && skeleton[roles[parent].top].posable ? roles[parent].top : joint;
    roles[joint].is_picked |= !options.joints || (parent >= 0 && roles[parent].is_picked);
  }
  return roles;
}

void choose_handles(const Document& document, const BakeOptions& options, std::span<JointRole> roles, BakePlan& plan) {
  const Skeleton& skeleton = *document.skeleton;
  const std::vector<LooseFoot> feet = loose_feet(skeleton);
  for (const Handle& handle : document.handles) {
    const bool has_memory = handle.solver->has_memory();
    if (!handle.enabled || !(has_memory || options.with_single || options.bakes_everything)) continue;
    const Goal goal = goal_of(handle, skeleton);
    bool is_baked = false;
    bool is_whole = true;
    for (int joint = goal.end; joint >= goal.root; joint = skeleton.parent(joint)) {
      const bool turns = goal.turns(joint);
      const bool slides = has_memory && skeleton[joint].translation_limits;
      if (!skeleton[joint].posable || !(turns || slides)) continue;
      JointRole& role = roles[joint];
      is_whole &= role.is_picked;
      if (!role.is_picked) continue;
      is_baked = true;
      role.turns |= turns;
      role.slides |= slides;
      role.is_compensated |= !has_memory;
    }
    if (!is_baked) continue;
    for (const auto [foot, shin] : feet) {  // A loose foot goes where its shin takes it.
      if (skeleton.is_within(shin, goal.root) && !skeleton.is_within(foot, goal.root))
        roles[foot].turns = roles[foot].slides = true;
    }
    plan.baked_handles.push_back(handle.id);
    const bool disables = has_memory ? options.disables_multi_chain : options.disables_single;
    if (is_whole && (disables || options.bakes_everything)) plan.disabled_handles.push_back(handle.id);
  }
}

void choose_curves(const Skeleton& skeleton, const Clip& clip, const BakeOptions& options, std::span<JointRole> roles,
                   BakePlan& plan) {
  std::vector<int> roots(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const JointRole& role = roles[joint];
    roots[joint] = skeleton.parent(joint) < 0 ? joint : roots[skeleton.parent(joint)];
    for (const Channel channel : {Channel::Rotation, Channel::Translation}) {
      const bool is_rotation = channel == Channel::Rotation;
      const bool is_keyed = options.bakes_everything && role.is_picked && clip.find({joint, channel}) != nullptr;
      if (!is_keyed && !(is_rotation ? role.turns : role.slides)) continue;
      plan.curves.push_back({{joint, channel}, is_rotation && role.is_compensated});
      roles[role.top].is_baked_skeleton = roles[roots[joint]].is_baked_tree = true;
    }
  }
  if (!plan.curves.empty()) return;
  const char* const lack = options.bakes_everything ? "no keys, and no handle that is turned on"
                           : options.with_single    ? "no handle that is turned on"
                                                    : "no multi-chain handle that is turned on (other handles need "
                                                      "withSingleSplineIK, or Bake Keyframes)";
  refuse({"there is nothing to bake: ", options.joints ? "the picked joints have " : "the scene has ", lack});
}

std::vector<float> skeleton_sizes(const Skeleton& skeleton, std::span<const JointRole> roles) {
  std::vector<Mat4> world;
  forward_kinematics(skeleton, skeleton.rest_pose(), world);
  std::vector<Box3> boxes(skeleton.size());
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    boxes[roles[joint].top].extend(origin_of(world[joint]));
    boxes[roles[joint].top].extend(transform_point(world[joint], skeleton[joint].tip.value_or(kZeroVector)));
  }
  // A plain node above skeletons takes the size of the largest.
  std::vector<float> sizes(skeleton.size());
  for (int joint = skeleton.size() - 1; joint >= 0; --joint) {
    sizes[joint] = std::max(sizes[joint], boxes[roles[joint].top].sizes().maxCoeff());
    if (const int parent = skeleton.parent(joint); parent >= 0) sizes[parent] = std::max(sizes[parent], sizes[joint]);
  }
  std::ranges::replace(sizes, 0.0F, 1.0F);
  return sizes;
}

void choose_frames(const Document& document, const Clip& clip, const BakeOptions& options,
                   std::span<const JointRole> roles, BakePlan& plan) {
  KeySpan of_handles;
  KeySpan of_clip;
  for (const auto& [id, curve] : clip.tracks) {
    of_clip.extend(*curve, document.fps);
    if (!id.is_of_handle()) continue;
    const auto handle = std::ranges::lower_bound(plan.handles, id.owner, {}, &Handle::id);
    if (handle == plan.handles.end() || !handle->enabled) continue;
    const JointRole& end = roles[handle->end];
    if (end.is_picked && roles[end.top].is_baked_skeleton) of_handles.extend(*curve, document.fps);
  }
  plan.animation_start = of_clip.first;
  if (of_clip.is_empty()) {
    if (options.range == FrameRange::All) {
      refuse({"there is nothing to bake: no clip with keys is active; set keys, or give a start and an end frame"});
    }
    of_clip = {0, 0};
  }
  // A clip made at another frame rate is still keyed on whole frames.
  if (of_handles.is_empty() || of_clip.first < of_handles.first) of_clip.first = std::floor(of_clip.first);
  const KeySpan whole = of_handles.is_empty() || options.bakes_everything || options.adjust ? of_clip : of_handles;
  plan.animation_end = of_clip.last;
  plan.schedule = {.anchor = whole.first,
                   .origin = of_clip.first,
                   .start = whole.first,
                   .end = whole.last,
                   .by_frames = options.by_frames,
                   .sample_rate = options.sample_rate,
                   .fps = document.fps,
                   .compensation = options.compensation,
                   .half_shutter = options.shutter_degrees / 720};
  if (std::ranges::none_of(plan.curves, &PlannedCurve::is_compensated)) plan.schedule.compensation = Compensation::None;
  if (options.range == FrameRange::StartEnd) {
    plan.schedule.start = options.start_frame;
    plan.schedule.end = options.end_frame;
  } else if (options.range == FrameRange::Current) {
    plan.schedule.anchor = plan.schedule.origin = plan.schedule.start = std::max(document.frame, 0.0);
  }
}

/// An open range ends where it would have been refused.
void limit_work(bool is_open, BakePlan& plan) {
  Schedule& schedule = plan.schedule;
  const double subframes = schedule.compensation == Compensation::None ? 0 : 3;
  const double finest = std::min(schedule.sample_rate, schedule.by_frames);
  const double steps_a_frame = (1 / finest) + subframes;
  const double keys_a_frame = ((1 / schedule.by_frames) + subframes) * count(plan.curves);
  if (is_open) {
    const double frames = std::min({kMostBakeSteps / 4 / steps_a_frame, kMostBakeKeys / 2 / keys_a_frame, 1e8});
    schedule.end = schedule.start + (std::max(std::floor(frames / schedule.by_frames), 1.0) * schedule.by_frames);
  }
  const double steps = (schedule.end - std::min(schedule.origin, schedule.start)) * steps_a_frame;
  const double keys = (schedule.end - schedule.start) * keys_a_frame;
  if (steps > kMostBakeSteps || keys > kMostBakeKeys) {
    fail(ErrorCode::TooLarge, {"this bake would take ", std::ceil(steps), " steps and set ", std::ceil(keys),
                               " keys, but the most is 2 million steps and 20 million keys",
                               "; shorten frameRange, or raise sampleRate or byFrames"});
  }
  if (finest < 2 * schedule.slack(schedule.end) || schedule.end > 1e9) {
    fail(ErrorCode::TooLarge, {"steps of ", finest, " frames cannot be told apart at frame ", schedule.end,
                               "; shorten frameRange, or raise sampleRate or byFrames"});
  }
}

}  // namespace

float skeleton_size(const Skeleton& skeleton, int joint) {
  return skeleton_sizes(skeleton, roles_of(skeleton, {}))[joint];
}

BakePlan plan_bake(const Document& document, const BakeOptions& options) {
  check_options(options);
  const Skeleton& skeleton = *document.skeleton;
  const Clip no_clip;
  const Clip& clip = document.active_clip < 0 ? no_clip : *document.clips[document.active_clip];
  std::vector<JointRole> roles = roles_of(skeleton, options);
  BakePlan plan{.sizes = skeleton_sizes(skeleton, roles), .handles = document.handles, .adjust = options.adjust};
  for (const int joint : options.adjusted_joints) roles[joint].turns = roles[joint].is_picked;
  choose_handles(document, options, roles, plan);
  choose_curves(skeleton, clip, options, roles, plan);
  for (Handle& handle : plan.handles) handle.enabled &= roles[skeleton.root_of(handle.end)].is_baked_tree;
  choose_frames(document, clip, options, roles, plan);
  limit_work(options.range == FrameRange::Current, plan);
  return plan;
}

}  // namespace limber
