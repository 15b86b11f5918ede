#include "ik/descent.h"

namespace limber {
namespace {

constexpr float kLeastDamping = 1e-7F;
constexpr float kFirstDampingFactor = 0.2F;
/// Radians of avoidance for an error of one chain length.
constexpr float kLimitAvoidance = 6;

constexpr int kMostCorrections = 8;
/// The corrections in which yielding terms are also put where the step meant them to be.
constexpr int kYieldingCorrections = 2;

/// Radians. A longer step is damped, as the model does not hold that far; after a shorter one, the pose has settled.
constexpr float kLongestStep = 0.6F;
constexpr float kSettledStep = 3e-4F;
/// The rounding in an error, as a share of the problem's length.
constexpr float kErrorNoise = 5e-7F;

/// In radians; a slide counts by the turn that would cost as much.
float largest_amount(const Linkage& linkage, std::span<const float> amounts) {
  float largest = 0;
  for (int a = 0; a < count(amounts); ++a) {
    const Linkage::Axis& axis = linkage.axes[a];
    const bool slides = linkage.nodes[axis.node].motion == Linkage::Motion::Slide;
    largest = std::max(largest, std::abs(amounts[a]) / (slides ? 3 * std::sqrt(axis.mobility) : 1));
  }
  return largest;
}

}  // namespace

// A step follows the held terms' tangent, and so leaves them by its square. This is the second-order correction.
bool Descent::restore_held(Linkage& linkage, Rank rank) {
  corrector_.reset(linkage);
  wanted_.resize(linkage.terms.size());
  for (int correction = 0;; ++correction) {
    float worst = 0;
    bool is_held = true;
    bool is_done = true;
    for (int t = 0; t < count(linkage.terms); ++t) {
      const Linkage::Term& term = linkage.terms[t];
      const Role role = role_of(term, rank);
      const TreeSystem::TermSpring& planned = stepper_.terms()[t];
      const bool is_stiff = role == Role::Yielding && correction < kYieldingCorrections && planned.stiffness > 0 &&
                            planned.residual.squaredNorm() < 100 * term.tolerance_squared;
      wanted_[t].error = is_stiff ? planned.residual : Vec4::Zero();
      wanted_[t].stiffness = role == Role::Held || is_stiff ? 1 : 0;
      if (wanted_[t].stiffness == 0) continue;
      const float miss =
          is_stiff ? (trial_.errors[t] - planned.residual).squaredNorm() : linkage.violation(t, trial_.errors);
      worst = std::max(worst, miss);
      is_held &= is_stiff || miss <= term.tolerance_squared;
      is_done &= miss <= (is_stiff ? 1e-3F : 1) * term.tolerance_squared;
    }
    if (is_done || correction == kMostCorrections) return is_held;

    // Damped in proportion to the error, so that it converges quadratically and yet is steady near a singularity.
    const float stiffness = std::min(30 / std::sqrt(worst), 1e8F);
    for (TreeSystem::TermSpring& wanted : wanted_) wanted.stiffness *= stiffness;
    corrector_.linearise(linkage, trial_);
    const std::span<const float> amounts = corrector_.correction(linkage, trial_, wanted_);
    std::swap(uncorrected_, trial_.coordinates);
    linkage.advance(uncorrected_, amounts, trial_.coordinates);
    trial_.evaluate(linkage);
  }
}

float Descent::try_step(Linkage& linkage, const Iterate& iterate, std::span<const float> amounts, Rank rank) {
  linkage.advance(iterate.coordinates, amounts, trial_.coordinates);
  trial_.evaluate(linkage);
  if (rank == Rank::Hard || (rank == Rank::Goal && !linkage.has(Rank::Hard))) return cost_of(linkage, trial_, rank);
  if (!restore_held(linkage, rank)) return kInfinity;
  // Held terms wander within their tolerance. The work of their forces is added, so that this gains nothing.
  float work = 0;
  for (int t = 0; t < count(linkage.terms); ++t) {
    if (role_of(linkage.terms[t], rank) == Role::Held)
      work += stepper_.terms()[t].force.dot(trial_.errors[t] - iterate.errors[t]);
  }
  return cost_of(linkage, trial_, rank) + (2 * work);
}

int Descent::minimise(Linkage& linkage, Iterate& iterate, const DescentOptions& options) {
  const bool has_held = options.rank == Rank::Goal && linkage.has(Rank::Hard);
  StepOptions step{.rank = options.rank, .limit_avoidance = options.avoids_limits ? kLimitAvoidance : 0};
  stepper_.reset(linkage);
  float cost = cost_of(linkage, iterate, options.rank);
  float damping_factor = kFirstDampingFactor;
  bool has_moved = true;
  int iterations = 0;
  for (int poor_steps = 0; iterations < options.iterations && poor_steps < 2 && damping_factor < 1e4F;) {
    if (linkage.are_met(options.rank, iterate.errors)) break;
    if (!has_moved && has_held) iterate.evaluate(linkage);
    if (has_moved || has_held) stepper_.linearise(linkage, iterate);
    // Damping shrinks with the error: bold near the goal, and steady when it is far or out of reach.
    step.damping = (damping_factor * std::min(cost, std::sqrt(cost))) + kLeastDamping;
    step.is_newton = has_held && iterations > 0 && step.limit_avoidance == 0;
    ++iterations;
    const float tried = try_step(linkage, iterate, stepper_.step(linkage, iterate, step), options.rank);

    has_moved = tried < cost;
    const bool is_poor = !(tried < cost * (1 - options.least_gain));
    if (has_moved) {
      damping_factor *= tried < 0.6F * cost ? 0.5F : (is_poor ? 1.0F : 0.8F);
      poor_steps = is_poor ? poor_steps + 1 : 0;
      std::swap(iterate, trial_);
      cost = cost_of(linkage, iterate, options.rank);
    } else {
      if (tried == cost) ++poor_steps;
      damping_factor *= cost < 1e-4F ? 30 : 5;
    }
    if (is_poor) step.limit_avoidance = 0;
  }
  return iterations;
}

int Descent::settle(Linkage& linkage, Iterate& iterate, int iterations) {
  constexpr Rank kRank = Rank::Preference;
  StepOptions step{.rank = kRank, .damping = 1e-3F};
  stepper_.reset(linkage);
  int spent = 0;
  while (spent < iterations && step.damping < 1e7F) {
    stepper_.linearise(linkage, iterate);
    step.is_newton = spent++ > 0;
    const std::span<const float> amounts = stepper_.step(linkage, iterate, step);
    const float largest = largest_amount(linkage, amounts);
    const float cost = cost_of(linkage, iterate, kRank);
    float noise = 1e-6F * cost;
    for (const TreeSystem::TermSpring& term : stepper_.terms()) noise += kErrorNoise * term.force.norm();
    const float tried = largest > kLongestStep ? kInfinity : try_step(linkage, iterate, amounts, kRank);
    if (tried < kInfinity && tried <= cost + noise) {  // With an infinite cost, there may have been no trial.
      std::swap(iterate, trial_);
      if (largest < kSettledStep && cost - tried < (1e-3F * cost) + noise) break;
      step.damping = std::max(step.damping / 4, 1e-3F);
    } else {
      iterate.evaluate(linkage);
      if (largest < kSettledStep / 10) break;
      step.damping = std::max(6 * step.damping, 1.0F);
    }
  }
  return spent;
}

const Stepper& Descent::find_forces(Linkage& linkage, const Iterate& iterate, Rank rank) {
  stepper_.reset(linkage);
  stepper_.linearise(linkage, iterate);
  // The first step finds the held terms' forces, and the second sums them. Damping keeps both at the iterate.
  for (int round = linkage.has(Rank::Hard) || rank == Rank::Preference ? 0 : 1; round < 2; ++round) {
    StepOptions step{.rank = rank, .damping = 1};
    stepper_.step(linkage, iterate, step);
  }
  return stepper_;
}

}  // namespace limber
