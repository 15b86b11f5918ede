#include "humanoid/animal_legs.h"

namespace limber {
namespace {

constexpr int kMostJointsOfAnimal = 1000;
/// Of the height of a limb's highest joint: what is under this is on the floor.
constexpr float kLowShare = 0.2F;

class LegFinder {
 public:
  LegFinder(const Skeleton& skeleton, JointRange range, const Model* model, const Vec3& up_world)
      : skeleton_(skeleton),
        evidence_(skeleton, range, model),
        shape_(evidence_, standing_pose(skeleton)),
        symmetry_(skeleton, RestShape(skeleton, range)),
        up_world_(up_world) {}

  std::vector<AnimalLeg> run() {
    list_chains();
    std::vector<AnimalLeg> legs;
    const auto add = [&](const AnimalLeg& leg) {
      const auto is_same = [&](const AnimalLeg& other) { return other.foot == leg.foot || other.shin == leg.shin; };
      if (leg.shin > leg.top && std::ranges::none_of(legs, is_same)) legs.push_back(leg);
    };
    for (const Chain& foot : chains_) {
      if (const Chain* const leg = leg_above(foot)) add({leg->top, last_bone_of(*leg), foot.top});
    }
    for (const Chain& chain : chains_) {
      const bool has_loose_foot =
          std::ranges::any_of(legs, [&](const AnimalLeg& leg) { return skeleton_.is_within(chain.leaf, leg.shin); });
      if (!is_low(chain) && !has_loose_foot && stands(chain)) add(attached_leg(chain));
    }
    // Legs that share their first bones, as a spider's may, start where they part.
    const std::vector<AnimalLeg> whole = legs;
    for (AnimalLeg& leg : legs) {
      for (const AnimalLeg& other : whole) {
        const int fork = common_ancestor(skeleton_, leg.shin, other.shin);
        if (fork >= leg.top && fork != leg.shin) leg.top = run_between(skeleton_, fork, leg.shin)[0];
      }
    }
    if (count(legs) < 2) legs.clear();
    return legs;
  }

 private:
  /// From a joint that leaves the middle of the figure down to one of its ends.
  struct Chain {
    int top;
    int leaf;
    float highest;
  };

  float height_of(int joint) const { return up_world_.dot(shape_.at[joint]); }
  bool is_of_limb(int joint) const {
    return symmetry_.is_paired(joint) && evidence_.is_body[joint] && skeleton_[joint].posable &&
           evidence_.clues[joint].role < BoneRole::Jaw;
  }

  void list_chains() {
    for (int j = evidence_.range.first; j < evidence_.range.end; ++j) {
      const auto goes_on = [&](int child) { return is_of_limb(child); };
      if (!is_of_limb(j) || std::ranges::any_of(evidence_.children(j), goes_on)) continue;
      Chain chain{j, j, height_of(j)};
      for (int up = j; is_of_limb(up); up = skeleton_.posable_parent(up))
        chain = {up, j, std::max(chain.highest, height_of(up))};
      if (symmetry_.is_paired(skeleton_.posable_parent(chain.top)) || evidence_.is_idle(chain.top)) continue;
      chains_.push_back(chain);
      floor_ = std::min({floor_, height_of(j), up_world_.dot(shape_.far_ends_world[j])});
      ceiling_ = std::max(ceiling_, chain.highest);
    }
  }

  bool is_low(const Chain& chain) const { return chain.highest - floor_ < kLowShare * (ceiling_ - floor_); }
  bool stands(const Chain& chain) const {
    const float end = std::min(height_of(chain.leaf), up_world_.dot(shape_.far_ends_world[chain.leaf]));
    return end - floor_ < kLowShare * (chain.highest - floor_);
  }
  int last_bone_of(const Chain& chain) const {
    const bool is_marker = evidence_.clues[chain.leaf].is_marker || evidence_.is_idle(chain.leaf);
    return is_marker && chain.leaf != chain.top ? skeleton_.posable_parent(chain.leaf) : chain.leaf;
  }

  /// If a chain is a loose foot, the leg that ends nearest it.
  const Chain* leg_above(const Chain& foot) const {
    const Chain* nearest = nullptr;
    float least = kInfinity;
    for (const Chain& leg : chains_) {
      const float miss = (shape_.far_ends_world[leg.leaf] - shape_.at[foot.top]).norm();
      const bool is_near = miss < 0.6F * (leg.highest - floor_) && miss < least;
      if (!is_near || !is_low(foot) || is_low(leg) || symmetry_.sides[leg.top] != symmetry_.sides[foot.top]) continue;
      nearest = &leg;
      least = miss;
    }
    return nearest;
  }

  AnimalLeg attached_leg(const Chain& chain) const {
    const float low = floor_ + (kLowShare * (chain.highest - floor_));
    if (height_of(chain.leaf) > low) return {chain.top, chain.leaf, chain.leaf, evidence_.tips_local[chain.leaf]};
    // The foot is the first of the joints that are down on the floor, near the end.
    int foot = chain.leaf;
    for (int up = foot; up > chain.top && height_of(up) <= low; up = skeleton_.posable_parent(up)) {
      if (shape_.gap(up, chain.leaf) < 0.35F * shape_.gap(chain.top, chain.leaf)) foot = up;
    }
    return {chain.top, skeleton_.posable_parent(foot), foot};
  }

  const Skeleton& skeleton_;
  Evidence evidence_;
  PosedShape shape_;
  Symmetry symmetry_;
  Vec3 up_world_;
  std::vector<Chain> chains_;
  float floor_ = kInfinity;
  float ceiling_ = -kInfinity;
};

}  // namespace

std::vector<AnimalLeg> find_animal_legs(const Skeleton& skeleton, JointRange range, const Model* model,
                                        const Vec3& up_world) {
  const int size = range.end - range.first;
  if (size < 5 || size > kMostJointsOfAnimal) return {};
  return LegFinder(skeleton, range, model, up_world).run();
}

}  // namespace limber
