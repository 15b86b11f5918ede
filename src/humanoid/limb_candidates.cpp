#include "humanoid/limb_candidates.h"

namespace limber {
namespace {

enum LimbKind : std::uint8_t { Arm, Leg };

/// What a role says for being an upper arm, a forearm, a hand, a thigh, a shin and a foot.
constexpr std::array<float, 6> affinities_of(BoneRole role) {
  switch (role) {
    case BoneRole::Unknown: return {0, 0, 0, 0, 0, 0};
    case BoneRole::Arm: return {2, 1.5F, 0, -5, -5, -5};
    case BoneRole::Shoulder: return {1, -4, -5, -5, -5, -5};
    case BoneRole::Collar: return {-3, -5, -5, -5, -5, -5};
    case BoneRole::UpperArm: return {4, -3, -5, -5, -5, -5};
    case BoneRole::LowerArm: return {-4, 4, -3, -5, -5, -5};
    case BoneRole::Wrist: return {-5, -3, 3, -5, -5, -5};
    case BoneRole::Hand: return {-5, -3, 5, -5, -5, -5};
    case BoneRole::Palm: return {-5, -5, 2, -5, -5, -5};
    case BoneRole::Hips: return {-5, -5, -5, 0.5F, -5, -5};
    case BoneRole::Leg: return {-5, -5, -5, 2, 2, 0};
    case BoneRole::UpperLeg: return {-5, -5, -5, 4, -3, -5};
    case BoneRole::LowerLeg: return {-5, -5, -5, -4, 4, -3};
    case BoneRole::Foot: return {-5, -5, -5, -5, -3, 4};
    case BoneRole::Toes: return {-5, -5, -5, -5, -5, -1};
    default: return {-7, -7, -7, -7, -7, -7};
  }
}

/// These bound the search, and so its cost. No limb is deeper, or has more twist bones in a row.
constexpr int kMostSiblings = 64;
constexpr int kMostBranchPairs = 96;
constexpr int kMostJointsOfBranch = 96;
constexpr int kDeepestEnd = 12;
constexpr int kLongestStep = 4;
constexpr int kKeptOfBranch = 3;
constexpr int kKeptOfKind = 10;
constexpr float kFullyNamed = 10;
/// The evidence of a whole body never makes up for more than this.
constexpr float kHopeless = 14;

void keep_best(std::vector<LimbPair>& kept, const LimbPair& pair, int most) {
  kept.insert(std::ranges::find_if(kept, [&](const LimbPair& other) { return other.score < pair.score; }), pair);
  while (count(kept) > most || kept.back().score < kept[0].score - kHopeless) kept.pop_back();
}

class LimbSearch {
 public:
  LimbSearch(const Evidence& evidence, const PosedShape& shape, const Landmarks* landmarks)
      : evidence_(evidence),
        skeleton_(evidence.skeleton),
        clues_(evidence.clues),
        shape_(shape),
        landmarks_(landmarks) {
    for (int j = evidence.range.first; j < evidence.range.end; ++j) {
      const int above = skeleton_.posable_parent(j);
      const bool hangs_from_root = above < 0 || skeleton_.posable_parent(above) < 0;
      const bool may_be_foot =
          clues_[j].role == BoneRole::Foot || (clues_[j].role == BoneRole::Unknown && hangs_from_root);
      const bool is_pointed_out = landmarks != nullptr && j == landmarks->foot;
      if (is_pointed_out ||
          (may_be_foot && evidence.is_body[j] && !clues_[j].is_marker && count(feet_) < kMostSiblings))
        feet_.push_back(j);
    }
  }

  LimbCandidates run() {
    int searched = 0;
    for (int j = evidence_.range.first; j < evidence_.range.end; ++j) {
      for (const auto& [branch, twin] : branch_pairs(j)) {
        if (++searched > kMostBranchPairs) return found_;
        search(branch, twin);
      }
    }
    return found_;
  }

 private:
  float reach_of(int joint) const { return shape_.gap(skeleton_.parent(joint), joint) + shape_.spans[joint]; }

  /// How unlike mirror images two joints are, whatever the pose. Negative for names that differ only in their side.
  float mismatch(int a, int b) const {
    const auto unlike = [&](float x, float y) { return std::abs(x - y) / (std::max(x, y) + (0.03F * shape_.size)); };
    // A thing in one hand makes that arm's span longer.
    const float lengths = (1.5F * unlike(shape_.gap(skeleton_.parent(a), a), shape_.gap(skeleton_.parent(b), b))) +
                          (0.7F * unlike(shape_.spans[a], shape_.spans[b]));
    const bool has_same_stem = clues_[a].stem == clues_[b].stem;
    if (has_same_stem && clues_[a].side * clues_[b].side < 0) return lengths - 2;
    return lengths + (has_same_stem ? 0 : 0.1F) + (clues_[a].role == clues_[b].role ? 0 : 0.5F);
  }

  bool holds_landmark(int branch) const {
    return landmarks_ != nullptr &&
           (skeleton_.is_within(landmarks_->hand, branch) || skeleton_.is_within(landmarks_->foot, branch));
  }

  /// Of a joint's children, each that is long enough for a limb, with the two siblings that are most like it.
  std::vector<std::pair<int, int>> branch_pairs(int parent) const {
    std::vector<std::pair<int, int>> pairs;
    if (evidence_.children(parent).size() < 2) return pairs;
    std::vector<int> branches;
    for (const int child : evidence_.children(parent)) {
      const bool is_named_otherwise = clues_[child].role >= BoneRole::Jaw || clues_[child].role == BoneRole::Finger;
      const bool may_be_limb = landmarks_ != nullptr || (!is_named_otherwise && reach_of(child) > 0.08F * shape_.size);
      if (may_be_limb && count(branches) < kMostSiblings) branches.push_back(child);
    }
    for (const int a : branches) {
      std::array<std::pair<float, int>, 2> mates;
      mates.fill({holds_landmark(a) ? kInfinity : 0.5F, -1});
      for (const int b : branches) {
        const std::pair mate(mismatch(a, b), b);
        if (a == b || clues_[a].side * clues_[b].side > 0 || !(mate < mates[1])) continue;
        mates = {std::min(mates[0], mate), std::max(mates[0], mate)};
      }
      for (const auto& [cost, b] : mates) {
        if (b >= 0 && cost < mates[0].first + 0.5F && std::ranges::count(pairs, std::pair(b, a)) == 0)
          pairs.emplace_back(a, b);
      }
    }
    for (auto& [a, b] : pairs) {
      if (holds_landmark(b)) std::swap(a, b);
    }
    return pairs;
  }

  void search(int branch, int twin) {
    branches_ = {branch, twin};
    of_branch_ = {};
    joints_left_ = kMostJointsOfBranch;
    descend(branch);
    for (const LimbKind kind : {Arm, Leg}) {
      for (LimbPair pair : of_branch_[kind]) {
        if (!mirror_limb(pair) || !ends_at_landmark(kind, pair)) continue;
        keep_best(kind == Arm ? found_.arms : found_.legs, pair, kKeptOfKind);
      }
    }
  }

  /// Tries each joint below as a limb's last, with each choice of the bones above it.
  void descend(int joint) {  // NOLINT(misc-no-recursion): it goes no deeper than kMostJointsOfBranch.
    const bool may_be_bone =
        landmarks_ != nullptr || (clues_[joint].role < BoneRole::Jaw && clues_[joint].role != BoneRole::Finger);
    if (count(path_) > kDeepestEnd || !may_be_bone || --joints_left_ < 0) return;
    const bool is_posable = skeleton_[joint].posable;
    if (is_posable) {
      const int last = count(path_);
      path_.push_back(joint);
      if (last <= 1) consider(last, -1, -1);
      for (int above = std::max(last - kLongestStep, 0); above < last; ++above) {
        if (above <= kLongestStep) consider(above, last, -1);
        for (int upper = std::max(above - kLongestStep, 0); upper < std::min(above, kLongestStep + 1); ++upper)
          consider(upper, above, last);
      }
    }
    for (const int child : evidence_.children(joint)) descend(child);
    if (is_posable) path_.pop_back();
  }

  /// The arguments are places on the path, or -1.
  void consider(int upper, int lower, int end) {
    const auto joint_at = [&](int place) { return place < 0 ? -1 : path_[place]; };
    for (const LimbKind kind : {Arm, Leg}) {
      Limb limb{branches_[0], path_[upper], joint_at(lower), joint_at(end)};
      if (kind == Leg && lower >= 0 && end < 0) limb.end = loose_foot_of(limb);
      LimbPair pair{.limbs = {limb}, .name_score = name_score(kind, limb)};
      std::vector<LimbPair>& kept = of_branch_[kind];
      constexpr float kMostOfShape = 4;
      if (count(kept) == kKeptOfBranch && pair.name_score + kMostOfShape < kept.back().score && landmarks_ == nullptr)
        continue;
      // Names that say what all three bones are outrank any proportions.
      const float shape_weight = pair.name_score >= kFullyNamed ? 0.3F : 1;
      const float of_shape = path_score(upper, lower, end) + shape_score(kind, limb);
      pair.score =
          pair.name_score + mesh_score(limb) + std::max(of_shape, shape_weight * of_shape) + landmark_score(kind, limb);
      if (std::isfinite(pair.score)) keep_best(kept, pair, kKeptOfBranch);
    }
  }

  float name_score(LimbKind kind, const Limb& limb) const {
    float score = 0;
    int slot = 3 * kind;
    for (const int joint : {limb.upper, limb.lower, limb.end}) {
      if (joint < 0) break;
      const NameClue& clue = clues_[joint];
      const float affinity = affinities_of(clue.role)[slot++];
      // The second half of a split bone, as is "upperarm02", has its name too.
      const int parent = skeleton_.parent(joint);
      const bool is_second = affinity > 3 && parent >= 0 && clues_[parent].role == clue.role &&
                             clues_[parent].is_deforming == clue.is_deforming && !clues_[parent].is_control;
      // Kinect's hand is the middle of the palm, and the thumb hangs from its wrist.
      const bool is_palm =
          clue.role == BoneRole::Hand && parent >= 0 && clues_[parent].role == BoneRole::Wrist &&
          std::ranges::any_of(evidence_.children(parent), [&](int child) { return clues_[child].finger >= 0; });
      const bool is_spare = clue.is_helper || clue.is_marker || (clue.is_control && evidence_.mesh_share[joint] == 0);
      const float said = is_spare ? std::min(affinity, 0.0F) - 4 : affinity - (is_second || is_palm ? 4.0F : 0.0F);
      score += landmarks_ != nullptr ? std::max(said, -1.0F) : said;
    }
    return score;
  }

  float mesh_score(const Limb& limb) const {
    float score = evidence_.is_idle(limb.upper) ? -6 : 0;
    for (const int joint : {limb.lower, limb.end}) score -= joint >= 0 && evidence_.is_idle(joint) ? 1.5F : 0.0F;
    if (limb.end < 0 || skeleton_.is_within(limb.end, limb.lower)) return score;
    // A loose foot belongs to a leg's last bone. One that moves the mesh has to be carried along, or the mesh tears.
    for (const int child : evidence_.children(limb.lower)) score -= evidence_.children(child).empty() ? 0 : 3;
    return score + (evidence_.mesh_below[limb.end] > 0 ? 1.5F : -2.0F);
  }

  /// For the joints that the limb passes over. Twist bones lie straight along it.
  float path_score(int upper, int lower, int end) const {
    float score = -0.4F * static_cast<float>(std::max(upper - 1, 0));
    for (int place = upper + 1; place < std::max(lower, end); ++place) {
      const int joint = path_[place];
      const int before = path_[place - 1];
      const bool is_half = clues_[joint].role >= BoneRole::Shoulder && clues_[joint].role == clues_[before].role;
      if (place == lower || clues_[joint].is_helper || is_half) continue;
      const Vec3 from = direction_or(shape_.at[joint] - shape_.at[before], kZeroVector);
      const Vec3 to = direction_or(shape_.at[path_[place + 1]] - shape_.at[joint], kZeroVector);
      score -= 1 + std::min(5 * from.cross(to).norm(), 3.5F);
    }
    return score;
  }

  float farthest_child_gap(int joint) const {
    float farthest = 0;
    for (const int child : evidence_.children(joint)) farthest = std::max(farthest, shape_.gap(joint, child));
    return farthest;
  }

  /// How many of a joint's children could be fingers. Those with no name must be shorter than `longest`.
  int count_fingers(int joint, float longest) const {
    const float farthest = farthest_child_gap(joint);
    int fingers = 0;
    for (const int child : evidence_.children(joint)) {
      const BoneRole role = clues_[child].role;
      // A named finger is as good as two that are not, unless it is a thumb, which may grow from a forearm.
      if (role == BoneRole::Finger || role == BoneRole::Palm) fingers += clues_[child].finger == 0 ? 0 : 2;
      const bool has_their_size = shape_.spans[child] > 0 && shape_.spans[child] < longest;
      if (role == BoneRole::Unknown && has_their_size && shape_.gap(joint, child) >= 0.75F * farthest) ++fingers;
    }
    return fingers;
  }

  /// Some rigs have no hand, and hang the fingers from the forearm.
  bool ends_in_fingers(int joint) const { return count_fingers(joint, 1.3F * farthest_child_gap(joint)) >= 3; }

  /// What is beyond the end of a limb must be short beside it.
  static float overhang_score(float beyond, float length) {
    return -std::clamp(8 * ((beyond / length) - 0.45F), 0.0F, 8.0F);
  }

  /// For what ends a limb of three bones, whose last points along `way_world`.
  float end_score(LimbKind kind, const Limb& limb, const Vec3& way_world, float length) const {
    const Vec3 beyond = shape_.far_ends_world[limb.end] - shape_.at[limb.end];
    if (kind == Leg) {  // A foot turns from its shin.
      const float turn = direction_or(beyond, way_world).cross(way_world).norm();
      return std::min(2 * turn, 1.5F) + overhang_score(std::max(beyond.dot(way_world), 0.5F * beyond.norm()), length);
    }
    const BoneRole role = clues_[limb.end].role;
    const int fingers = count_fingers(limb.end, kInfinity);
    const bool is_one_finger = role != BoneRole::Hand && role != BoneRole::Wrist && ends_in_fingers(limb.lower) &&
                               fingers < count_fingers(limb.lower, kInfinity);
    return is_one_finger ? -kInfinity : (fingers >= 2 ? 2.5F : 0) + overhang_score(beyond.norm(), length);
  }

  float shape_score(LimbKind kind, const Limb& limb) const {
    if (limb.lower < 0) {
      const std::span<const int> below = evidence_.children(limb.upper);
      return std::ranges::all_of(below, [&](int child) { return evidence_.children(child).empty(); }) ? -5 : -kHopeless;
    }
    const Vec3 upper_bone = shape_.at[limb.lower] - shape_.at[limb.upper];
    const float upper = upper_bone.norm();
    if (!(upper > 1e-3F * shape_.size) || (kind == Arm && ends_in_fingers(limb.upper))) return -kInfinity;
    float lower = upper;
    float score = 0;
    if (limb.end >= 0) {
      lower = shape_.gap(limb.lower, limb.end);
      const Vec3 way_world = direction_or(shape_.at[limb.end] - shape_.at[limb.lower], kZeroVector);
      score =
          end_score(kind, limb, way_world, upper + lower) - std::min(3 * (1 - way_world.dot(upper_bone / upper)), 1.0F);
    } else if (kind == Arm && ends_in_fingers(limb.lower)) {
      lower = farthest_child_gap(limb.lower);
      score = 1;
    } else {
      score = (evidence_.children(limb.lower).empty() ? -3.0F : -4.0F) +
              overhang_score(shape_.spans[limb.lower] - (1.3F * upper), 2 * upper);
    }
    const float length = upper + lower;
    score += ratio_score(upper / lower, kind == Arm ? 1.08F : 1.03F, 0.28F);
    const float from_middle = (shape_.at[limb.upper] - (shape_.at[branches_[0]] + shape_.at[branches_[1]]) / 2).norm();
    if (kind == Arm) return score + ratio_score(from_middle / length, 0.33F, 0.5F);
    // A bone of the pelvis above a thigh is short. A long one is the thigh.
    return score + ratio_score(std::max(from_middle / length, 0.15F), 0.15F, 0.5F) -
           std::clamp(25 * ((shape_.gap(limb.branch, limb.upper) / length) - 0.25F), 0.0F, 5.0F);
  }

  float landmark_score(LimbKind kind, const Limb& limb) const {
    if (landmarks_ == nullptr) return 0;
    const int landmark = kind == Arm ? landmarks_->hand : landmarks_->foot;
    // A click may land on a finger or a toe, or on the last bone of a limb that has no hand or foot.
    if (limb.end == landmark) return 3;
    return skeleton_.is_within(landmark, limb.end >= 0 ? limb.end : std::max(limb.upper, limb.lower)) ? 0 : -kHopeless;
  }

  bool ends_at_landmark(LimbKind kind, const LimbPair& pair) const {
    return std::max(landmark_score(kind, pair.limbs[0]), landmark_score(kind, pair.limbs[1])) >= 0;
  }

  /// A joint outside the leg, where its ankle should be; or -1.
  int loose_foot_of(const Limb& leg) const {
    const Vec3 thigh = shape_.at[leg.lower] - shape_.at[leg.upper];
    const Vec3 shin = shape_.far_ends_world[leg.lower] - shape_.at[leg.lower];
    const Vec3 ankle = shape_.at[leg.lower] + (shin.norm() > 0.5F * thigh.norm() ? shin : thigh);
    const int twin = leg.branch == branches_[0] ? branches_[1] : branches_[0];
    int nearest = -1;
    float least = kInfinity;
    for (const int foot : feet_) {
      const bool is_named = clues_[foot].role == BoneRole::Foot;
      const float miss = (shape_.at[foot] - ankle).norm() / (is_named ? 2.0F : 1.2F);
      if (!(miss < std::min(least, thigh.norm())) || clues_[foot].side * clues_[leg.upper].side < 0) continue;
      const bool is_on_other_side = shape_.gap(foot, twin) < shape_.gap(foot, leg.branch) && clues_[foot].side == 0;
      if (is_on_other_side || shape_.spans[foot] > 1.5F * thigh.norm() || skeleton_.is_within(foot, leg.branch) ||
          skeleton_.is_within(foot, twin) || skeleton_.is_within(leg.branch, foot))
        continue;
      nearest = foot;
      least = miss;
    }
    return nearest;
  }

  /// The joint of the twin branch that answers to one of this branch, or -1.
  int twin_of(int joint) const {  // NOLINT(misc-no-recursion): it goes no deeper than the search did.
    if (joint == branches_[0]) return branches_[1];
    const int parent = joint < 0 ? -1 : twin_of(skeleton_.parent(joint));
    if (parent < 0 || evidence_.children(parent).empty()) return -1;
    return std::ranges::min(evidence_.children(parent), {}, [&](int child) { return mismatch(joint, child); });
  }

  /// Fills in the pair's second limb, and counts against it how the two differ. False if there is none.
  bool mirror_limb(LimbPair& pair) const {
    const Limb& limb = pair.limbs[0];
    Limb& twin = pair.limbs[1];
    twin = {branches_[1], twin_of(limb.upper), twin_of(limb.lower)};
    if (twin.upper < 0 || (twin.lower < 0) != (limb.lower < 0)) return false;
    if (limb.end >= 0) twin.end = skeleton_.is_within(limb.end, limb.lower) ? twin_of(limb.end) : loose_foot_of(twin);
    if ((twin.end < 0) != (limb.end < 0) || (twin.end >= 0 && twin.end == limb.end)) return false;
    for (const auto bone : {&Limb::branch, &Limb::upper, &Limb::lower}) {
      if (limb.*bone >= 0) pair.score -= 3 * std::max(mismatch(limb.*bone, twin.*bone), 0.0F);
    }
    return true;
  }

  const Evidence& evidence_;
  const Skeleton& skeleton_;
  const std::vector<NameClue>& clues_;
  const PosedShape& shape_;
  const Landmarks* landmarks_;
  /// The joints that may be feet which hang from something other than their shins.
  std::vector<int> feet_;
  LimbCandidates found_;

  // Of the pair of branches that is being searched.
  std::array<int, 2> branches_{};
  std::vector<int> path_;
  std::array<std::vector<LimbPair>, 2> of_branch_;
  int joints_left_ = 0;
};

}  // namespace

LimbCandidates find_limb_candidates(const Evidence& evidence, const PosedShape& shape, const Landmarks* landmarks) {
  return LimbSearch(evidence, shape, landmarks).run();
}

}  // namespace limber
