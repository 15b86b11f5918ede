#include "bake/refinement.h"

#include "rig/kinematics.h"
#include "scene/keys.h"

namespace limber {
namespace {

/// Leaves room for another player's rounding, and for the times between checks.
constexpr float kMargin = 0.99F;
/// After this many passes a faulty segment is also cut in half, which bounds the passes by a logarithm.
constexpr int kPatientPasses = 8;
/// Only chains of hundreds of bones pass these, which keep their time from growing with the square of their length.
constexpr int kDiscerningPasses = 48;
constexpr int kBlameStepsACheck = 200'000;
constexpr int kKeysASlice = 512;

}  // namespace

Refinement::Refinement(const Document& document, const Clip& clip, const BakePlan& plan, const BakeOptions& options,
                       std::span<BakedCurve> curves)
    : document_(document),
      skeleton_(*document.skeleton),
      clip_(clip),
      plan_(plan),
      options_(options),
      curves_(curves),
      notes_(curves.size()),
      unbaked_(clip),
      live_handles_(plan.handles),
      first_curves_(skeleton_.size() + 1),
      levers_(skeleton_.size()) {
  for (BakedCurve& curve : curves) {
    curve.is_kept.assign(curve.samples.size(), options.simplifies ? 0 : 1);
    curve.is_kept.front() = 1;
    curve.is_set.resize(curve.subframes.size());
    ++first_curves_[curve.id.owner + 1];
  }
  for (int joint = 0; joint < skeleton_.size(); ++joint) first_curves_[joint + 1] += first_curves_[joint];
  std::erase_if(unbaked_.tracks,
                [&](const Track& track) { return std::ranges::binary_search(curves, track.id, {}, &BakedCurve::id); });
  for (Handle& handle : live_handles_) handle.enabled &= !handle.solver->has_memory() && !plan.bakes(handle.id);
  std::erase_if(live_handles_, [](const Handle& handle) { return !handle.enabled; });
  if (options.simplifies) errors_.resize((2 * curves[0].samples.size()) - 1);
  is_doubted_.assign(errors_.size(), 1);
}

int Refinement::items_in_phase() const {
  if (phase_ == Phase::Measure) return options_.simplifies ? curves_[0].samples.size() : 0;
  return phase_ == Phase::Play ? count(errors_) : count(curves_);
}

Refinement::Phase Refinement::next_phase() {
  const bool has_changed = std::exchange(has_changed_, false);
  switch (phase_) {
    case Phase::Measure: share_out_tolerances(); return Phase::Thin;
    case Phase::Thin: return Phase::Play;
    case Phase::Play: ++passes_; return Phase::Restore;
    case Phase::Restore: return has_changed ? Phase::Play : Phase::Compensate;
    default: return has_changed ? Phase::Play : Phase::Done;
  }
}

bool Refinement::advance() {
  while (phase_ == Phase::Play && item_ < count(errors_) && is_doubted_[item_] == 0) ++item_;
  if (item_ == items_in_phase()) {
    phase_ = next_phase();
    item_ = 0;
    return phase_ == Phase::Done;
  }
  switch (phase_) {
    case Phase::Measure: measure(item_++); break;
    case Phase::Thin: item_ += thin(item_) ? 1 : 0; break;
    case Phase::Play: play(item_++); break;
    case Phase::Restore: restore(item_++); break;
    case Phase::Compensate: compensate(item_++); break;
    case Phase::Done: return true;
  }
  return false;
}

float Refinement::progress() const {
  const float share = static_cast<float>(item_) / static_cast<float>(std::max(items_in_phase(), 1));
  if (phase_ == Phase::Measure) return 0.1F * share;
  if (phase_ == Phase::Thin) return 0.1F + (0.3F * share);
  // Each pass of playback is taken to be half of what is left.
  return 1 - std::ldexp(0.6F - (phase_ == Phase::Play ? 0.3F * share : 0), -std::min(passes_, 10));
}

WorstError Refinement::worst_error() const {
  WorstError worst{.joint = curves_[0].id.owner, .frame = plan_.schedule.start};
  for (const WorstError& error : errors_) {
    const WorstError& farther = error.world > worst.world ? error : worst;
    worst = {std::max(worst.rotation_degrees, error.rotation_degrees), std::max(worst.translation, error.translation),
             farther.world, farther.joint, farther.frame};
  }
  return worst;
}

double Refinement::seconds_at(int check) const {
  const Curve& samples = curves_[0].samples;
  return (samples.time(check / 2) + samples.time((check + 1) / 2)) / 2;
}

void Refinement::pose_at(double seconds, Keys keys, Pose& pose, std::vector<Mat4>& world) {
  pose = document_.fk_pose;
  unbaked_.sample(seconds, pose);
  for (const BakedCurve& curve : curves_) {
    const Curve& played = keys == Keys::Written ? curve.written() : curve.unsimplified();
    played.sample(seconds, values_of(pose[curve.id.owner], curve.id.channel));
  }
  if (!live_handles_.empty()) {
    sample_handles(clip_, seconds, live_handles_);
    live_solver_.solve(skeleton_, live_handles_, document_.dimensions, pose);
  }
  forward_kinematics(skeleton_, pose, world);
}

float Refinement::world_tolerance(int joint) const {
  return kMargin * options_.world_tolerance.value_or(kDefaultWorldShare * plan_.sizes[joint]);
}

float Refinement::tolerance_of(const BakedCurve& curve, const CurveTolerances& tolerances) const {
  return curve.is_rotation() ? tolerances.rotation_degrees.value_or(kDefaultRotationDegrees)
                             : tolerances.translation.value_or(kDefaultTranslationShare * plan_.sizes[curve.id.owner]);
}

void Refinement::measure(int key) {
  pose_at(seconds_at(2 * key), Keys::Unsimplified, exact_pose_, exact_world_);
  for (int joint = skeleton_.size() - 1; joint >= 0; --joint) {
    const Vec3 head = origin_of(exact_world_[joint]);
    float& lever = levers_[joint];
    if (const auto& tip = skeleton_[joint].tip) {
      lever = std::max(lever, (transform_point(exact_world_[joint], *tip) - head).norm());
    }
    const int parent = skeleton_.parent(joint);
    if (parent >= 0)
      levers_[parent] = std::max(levers_[parent], lever + (head - origin_of(exact_world_[parent])).norm());
  }
  for (BakedCurve& curve : curves_) {
    const int parent = skeleton_.parent(curve.id.owner);
    for (int axis = 0; axis < 3 && !curve.is_rotation(); ++axis) {
      curve.parent_scale = std::max(curve.parent_scale, parent < 0 ? 1 : exact_world_[parent].col(axis).norm());
    }
  }
}

void Refinement::share_out_tolerances() {
  // Errors along a limb point every which way, so they add up more slowly than their number. This is only a first
  // guess: playback restores whatever it lets go of wrongly.
  std::vector<int> above(skeleton_.size());
  std::vector<int> below(skeleton_.size());
  const auto moving_at = [&](int joint) {
    int moving = 0;
    for (int c = first_curves_[joint]; c < first_curves_[joint + 1]; ++c) {
      const std::vector<float>& values = curves_[c].samples.values;
      moving += std::equal(values.begin() + curves_[c].samples.width, values.end(), values.begin()) ? 0 : 1;
    }
    return moving;
  };
  for (int joint = 0; joint < skeleton_.size(); ++joint) {
    const int parent = skeleton_.parent(joint);
    below[joint] = above[joint] = moving_at(joint) + (parent < 0 ? 0 : above[parent]);
  }
  for (int joint = skeleton_.size() - 1; joint >= 0; --joint) {
    if (const int parent = skeleton_.parent(joint); parent >= 0) below[parent] = std::max(below[parent], below[joint]);
  }
  for (int c = 0; c < count(curves_); ++c) {
    const int joint = curves_[c].id.owner;
    const float share = world_tolerance(joint) / std::sqrt(std::sqrt(static_cast<float>(std::max(below[joint], 1))));
    Notes& notes = notes_[c];
    notes.tolerance = kMargin * tolerance_of(curves_[c], options_.simplify_tolerances);
    notes.thinning_tolerance =
        std::fmin(notes.tolerance, curves_[c].is_rotation() ? degrees(share / levers_[joint]) : share);
  }
}

bool Refinement::thin(int curve) {
  BakedCurve& baked = curves_[curve];
  const int last = options_.simplifies ? baked.samples.size() - 1 : 0;
  const int pause = std::min(thinned_to_ + kKeysASlice, last);
  while (thinned_to_ < pause) thinned_to_ = baked.keep_next(thinned_to_, notes_[curve].thinning_tolerance);
  if (thinned_to_ < last) return false;
  thinned_to_ = 0;
  baked.rebuild();
  return true;
}

void Refinement::play(int check) {
  is_doubted_[check] = 0;
  is_blamed_.assign(skeleton_.size(), 0);
  blame_steps_left_ = passes_ < kDiscerningPasses ? kBlameStepsACheck : 0;
  const double seconds = seconds_at(check);
  pose_at(seconds, Keys::Unsimplified, exact_pose_, exact_world_);
  pose_at(seconds, Keys::Written, played_pose_, played_world_);
  WorstError& worst = errors_[check] = {.frame = std::nearbyint(seconds * document_.fps * 1e9) / 1e9};
  for (int c = 0; c < count(curves_); ++c) {
    const BakedCurve& curve = curves_[c];
    const auto [joint, channel] = curve.id;
    const float error =
        curve.difference(values_of(exact_pose_[joint], channel), values_of(played_pose_[joint], channel));
    float& largest = curve.is_rotation() ? worst.rotation_degrees : worst.translation;
    largest = std::max(largest, error);
    if (error > notes_[c].tolerance) add_fault(c, {check, error / notes_[c].tolerance});
  }
  for (int joint = 0; joint < skeleton_.size(); ++joint) {
    const auto judge_point = [&](const Vec3& exact, const Vec3& played) {
      const float error = (played - exact).norm();
      if (error > worst.world) {
        worst.world = error;
        worst.joint = joint;
      }
      if (error > world_tolerance(joint)) blame(check, joint, exact, played - exact, error / world_tolerance(joint));
    };
    judge_point(origin_of(exact_world_[joint]), origin_of(played_world_[joint]));
    if (const auto& tip = skeleton_[joint].tip) {
      judge_point(transform_point(exact_world_[joint], *tip), transform_point(played_world_[joint], *tip));
    }
  }
}

void Refinement::blame(int check, int joint, const Vec3& point_world, const Vec3& error_world, float excess) {
  if (blame_steps_left_ <= 0) return blame_all(check, joint, excess);
  int culprit = -1;
  float largest = -1;
  for (; joint >= 0; joint = skeleton_.parent(joint), --blame_steps_left_) {
    for (int c = first_curves_[joint]; c < first_curves_[joint + 1]; ++c) {
      const BakedCurve& curve = curves_[c];
      if (curve.is_kept[check / 2] != 0 && curve.is_kept[(check + 1) / 2] != 0) continue;
      // How far this curve alone moves the point, along the way that it has gone.
      const int parent = skeleton_.parent(joint);
      const auto in_world = [&](const Vec3& v) { return parent < 0 ? v : Vec3(linear_of(exact_world_[parent]) * v); };
      Vec3 shift = in_world(played_pose_[joint].translation - exact_pose_[joint].translation);
      if (curve.is_rotation()) {
        const Vec3 half_turn = (played_pose_[joint].rotation * exact_pose_[joint].rotation.conjugate()).vec();
        const Vec3 axis = direction_or(in_world(half_turn), kZeroVector);
        shift = axis.cross(point_world - origin_of(exact_world_[joint])) * (2 * half_turn.norm());
      }
      if (const float along = std::abs(shift.dot(error_world)); along > largest) {
        largest = along;
        culprit = c;
      }
    }
  }
  if (culprit >= 0) add_fault(culprit, {check, excess});
}

void Refinement::blame_all(int check, int joint, float excess) {
  for (; joint >= 0 && std::exchange(is_blamed_[joint], 1) == 0; joint = skeleton_.parent(joint)) {
    for (int c = first_curves_[joint]; c < first_curves_[joint + 1]; ++c) add_fault(c, {check, excess});
  }
}

void Refinement::add_fault(int curve, Fault fault) {
  std::vector<Fault>& faults = notes_[curve].faults;
  if (faults.empty() || faults.back().check != fault.check) faults.push_back(fault);
  faults.back().excess = std::max(faults.back().excess, fault.excess);
}

void Refinement::restore(int curve) {
  BakedCurve& baked = curves_[curve];
  const std::vector<Fault> faults = std::exchange(notes_[curve].faults, {});
  // One key for each segment that has faults, at the worst of them.
  for (size_t f = 0; f < faults.size();) {
    int first = faults[f].check / 2;
    int last = (faults[f].check + 1) / 2;
    while (baked.is_kept[first] == 0) --first;
    while (baked.is_kept[last] == 0) ++last;
    Fault worst = faults[f];
    for (++f; f < faults.size() && faults[f].check < 2 * last; ++f) {
      if (faults[f].excess > worst.excess) worst = faults[f];
    }
    if (last - first < 2) continue;
    baked.is_kept[std::clamp(worst.check / 2, first + 1, last - 1)] = 1;
    if (passes_ > kPatientPasses) baked.is_kept[(first + last) / 2] = 1;
    doubt(first, last);
  }
  if (!faults.empty()) baked.rebuild();
}

void Refinement::compensate(int curve) {
  BakedCurve& baked = curves_[curve];
  const float tolerance = tolerance_of(baked, options_.compensation_tolerances);
  std::array<float, 4> played{};
  int first = 0;
  int last = 0;
  bool has_set = false;
  for (int subframe = 0; subframe < baked.subframes.size(); ++subframe) {
    const double seconds = baked.subframes.time(subframe);
    if (baked.is_set[subframe] != 0 || seconds >= baked.samples.times->back()) continue;
    baked.written().sample(seconds, played);
    if (baked.difference(baked.subframes.value(subframe), played) <= tolerance) continue;
    baked.is_set[subframe] = 1;
    has_set = true;
    // The new key bends the whole segment that it is in.
    if (seconds < baked.samples.time(last)) continue;
    for (; baked.is_kept[last] == 0 || baked.samples.time(last) <= seconds; ++last) {
      if (baked.is_kept[last] != 0) first = last;
    }
    doubt(first, last);
  }
  if (has_set) baked.rebuild();
}

void Refinement::doubt(int first_key, int last_key) {
  has_changed_ = true;
  for (int check = 2 * first_key; check < std::min(2 * last_key, count(is_doubted_)); ++check) is_doubted_[check] = 1;
}

}  // namespace limber
