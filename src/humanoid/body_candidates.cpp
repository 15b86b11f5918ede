#include "humanoid/body_candidates.h"

namespace limber {
namespace {

/// By how much the best body must outscore one that has other bones.
constexpr float kLeastLead = 0.7F;
/// What a body must score where names do not vouch for it. A typical person gets about 10.
constexpr float kLeastUnnamedScore = -4;

/// A pair of limbs, halfway between its two sides.
struct LimbAxis {
  LimbAxis(const LimbPair& pair, const PosedShape& shape) {
    const auto& [one, other] = pair.limbs;
    top = (shape.at[one.upper] + shape.at[other.upper]) / 2;
    end = (end_of(one, shape) + end_of(other, shape)) / 2;
    between = direction_or(shape.at[one.upper] - shape.at[other.upper], kZeroVector);
    const Vec3 middle = shape.at[std::max(one.upper, one.lower)];
    const float upper = (middle - shape.at[one.upper]).norm();
    const float lower = (end_of(one, shape) - middle).norm();
    length = upper + (lower > 0 ? lower : upper);
    // A limb of one bone, with no tip and no mesh, has no length or direction to go by.
    is_measured = length > 0;
    if (!is_measured) length = shape.size / 2;
    way = direction_or(end_of(one, shape) - shape.at[one.upper], kZeroVector);
  }

  Vec3 top;
  Vec3 end;
  /// Unit vectors: from the second limb to the first, and along the first.
  Vec3 between;
  Vec3 way;
  float length;
  bool is_measured;
};

class BodySearch {
 public:
  BodySearch(const Evidence& evidence, const PosedShape& shape, const Landmarks* landmarks)
      : evidence_(evidence),
        skeleton_(evidence.skeleton),
        clues_(evidence.clues),
        shape_(shape),
        landmarks_(landmarks),
        limbs_(find_limb_candidates(evidence, shape, landmarks)) {
    for (int j = evidence.range.first; j < evidence.range.end; ++j) {
      if (!evidence.is_body[j] || !skeleton_[j].posable) continue;
      const NameClue& clue = clues_[j];
      if (clue.role == BoneRole::Head && !clue.is_marker && !clue.is_control) named_heads_.push_back(j);
      if (evidence.children(j).empty() && clue.role < BoneRole::Jaw && !evidence.is_idle(j)) leaves_.push_back(j);
    }
  }

  Judgement run() const {
    std::vector<BodyCandidate> bodies;
    for (const LimbPair& legs : limbs_.legs) {
      for (const LimbPair& arms : limbs_.arms) {
        if (const std::optional<BodyCandidate> body = assemble(arms, legs)) bodies.push_back(*body);
      }
    }
    if (bodies.empty()) return {};
    Judgement judgement{.body = std::ranges::max(bodies, {}, &BodyCandidate::score)};
    BodyCandidate& best = judgement.body;
    const float tail = tail_length(best);
    judgement.has_tail = tail > 0;
    judgement.verdict = landmarks_ != nullptr ? Verdict::Humanoid : verdict_on(best, tail);
    const auto is_rival = [&](const BodyCandidate& other) {
      // Another character in the same file is no rival.
      const bool is_same_figure =
          skeleton_.is_within(other.hips, best.hips) || skeleton_.is_within(best.hips, other.hips);
      return other.score > best.score - kLeastLead && is_same_figure &&
             (differ(best.arms, other.arms) || differ(best.legs, other.legs));
    };
    if (judgement.verdict == Verdict::Humanoid && landmarks_ == nullptr && std::ranges::any_of(bodies, is_rival))
      judgement.verdict = Verdict::Unsure;
    put_left_first(best);
    return judgement;
  }

 private:
  int base_of(const LimbPair& pair) const { return skeleton_.parent(pair.limbs[0].branch); }

  bool is_in(int joint, const LimbPair& pair) const {
    return skeleton_.is_within(joint, pair.limbs[0].branch) || skeleton_.is_within(joint, pair.limbs[1].branch);
  }

  /// Whether two pairs bend or end in different places.
  bool differ(const LimbPair& a, const LimbPair& b) const {
    const float near = 0.16F * LimbAxis(a, shape_).length;
    const auto is_like = [&](const Limb& one, const Limb& other) {
      return std::ranges::all_of(std::array{&Limb::upper, &Limb::lower, &Limb::end}, [&](auto bone) {
        return one.*bone < 0 || other.*bone < 0 || shape_.gap(one.*bone, other.*bone) <= near;
      });
    };
    return std::ranges::any_of(
        a.limbs, [&](const Limb& limb) { return !is_like(limb, b.limbs[0]) && !is_like(limb, b.limbs[1]); });
  }

  /// 1 if names say that the pair's first limb is the left, -1 for the right, otherwise 0.
  int named_side(const LimbPair& pair) const {
    int votes = 0;
    for (const auto bone : {&Limb::upper, &Limb::lower, &Limb::end}) {
      if (pair.limbs[0].*bone >= 0) votes += clues_[pair.limbs[0].*bone].side - clues_[pair.limbs[1].*bone].side;
    }
    return std::clamp(votes, -1, 1);
  }

  std::optional<BodyCandidate> assemble(const LimbPair& arm_pair, const LimbPair& leg_pair) const {
    BodyCandidate body{.arms = arm_pair, .legs = leg_pair, .chest = base_of(arm_pair)};
    for (const int side : {0, 1}) {
      if (is_in(arm_pair.limbs[side].branch, leg_pair) || is_in(leg_pair.limbs[side].branch, arm_pair)) return {};
    }
    body.hips = common_ancestor(skeleton_, body.chest, base_of(leg_pair));
    if (landmarks_ != nullptr) body.hips = common_ancestor(skeleton_, body.hips, landmarks_->hips);
    if (body.hips < 0) return {};

    const LimbAxis legs(leg_pair, shape_);
    const int named_agreement = named_side(arm_pair) * named_side(leg_pair);
    const bool is_crossed = LimbAxis(arm_pair, shape_).between.dot(legs.between) < 0;
    if (named_agreement != 0 ? named_agreement < 0 : is_crossed) std::swap(body.arms.limbs[0], body.arms.limbs[1]);
    const LimbAxis arms(body.arms, shape_);
    const float trunk = (arms.top - legs.top).norm();
    if (!(trunk > 1e-3F * shape_.size)) return {};
    const Vec3 up = body.up_world = (arms.top - legs.top) / trunk;
    body.uprightness = legs.is_measured ? up.dot(direction_or(legs.top - legs.end, kZeroVector)) : 1;
    body.head = landmarks_ != nullptr ? landmarks_->head : find_head(body, arms.top, trunk);

    // Shoulders and hips are level, and side by side.
    float score = (5 * body.uprightness) + (3 * arms.between.dot(legs.between)) -
                  (4 * (std::abs(up.dot(arms.between)) + std::abs(up.dot(legs.between))));
    // The best body is one that accounts for most of the figure, and has nothing under its feet.
    score += 4 * std::log(std::min((trunk + legs.length) / (0.5F * shape_.size), 1.0F));
    float under_feet = 0;
    for (const int leaf : leaves_) {
      const float depth = up.dot(legs.end - shape_.at[leaf]);
      if (depth > under_feet && !is_in(leaf, leg_pair)) under_feet = depth;
    }
    if (legs.is_measured) score -= std::clamp(8 * ((under_feet / legs.length) - 0.2F), 0.0F, 6.0F);
    score += ratio_score(trunk / legs.length, 0.6F, 0.7F) + ratio_score(arms.length / legs.length, 0.68F, 0.4F);
    // Wings rise and sweep back from behind the spine, and arms do neither.
    const Vec3 forward = legs.between.cross(up);
    score -= (4 * std::max(arms.way.dot(up) - 0.1F, 0.0F)) + (2 * std::abs(arms.way.dot(forward)));
    if (body.head >= 0) {
      const Vec3 spine_way = direction_or(shape_.at[body.head] - legs.top, up);
      score += (up.dot(shape_.at[body.head] - arms.top) > 0 ? 3.0F : 0.0F) -
               std::clamp(12 * (spine_way.cross(up).norm() - 0.06F), 0.0F, 3.0F);
    }
    body.score = score + arm_pair.score + leg_pair.score;
    return std::isfinite(body.score) ? std::optional(body) : std::nullopt;
  }

  int find_head(const BodyCandidate& body, const Vec3& shoulders_world, float trunk) const {
    const auto is_of_trunk = [&](int joint) { return !is_in(joint, body.arms) && !is_in(joint, body.legs); };
    int head = -1;
    for (const int named : named_heads_) {
      const bool is_better = head < 0 || (evidence_.is_idle(head) && !evidence_.is_idle(named));
      if (is_better && named != body.chest && skeleton_.is_within(named, body.hips) && is_of_trunk(named)) head = named;
    }
    if (head >= 0) return head;

    // Up the middle from the chest, the head is the joint that most hangs from, and that moves most of the mesh.
    float best = -kInfinity;
    float last_bone = kInfinity;
    for (int joint = body.chest;;) {
      int next = -1;
      float straightest = -kInfinity;
      for (const int child : evidence_.children(joint)) {
        const Vec3 bone = shape_.at[child] - shape_.at[joint];
        const float rise = body.up_world.dot(shape_.at[child] - shoulders_world);
        const float merit = rise - (3 * across(shape_.at[child] - shoulders_world, body.up_world).norm()) +
                            (clues_[child].role == BoneRole::Neck ? trunk : 0) + (trunk * evidence_.mesh_below[child]);
        const bool rises = body.up_world.dot(bone) >= 0.5F * bone.norm() - (1e-3F * trunk);
        if (clues_[child].role >= BoneRole::Jaw || !rises || !is_of_trunk(child) || merit <= straightest) continue;
        next = child;
        straightest = merit;
      }
      if (next < 0) return head;
      const float bone = shape_.gap(joint, next);
      const auto children = static_cast<float>(std::min<size_t>(skeleton_.children(next).size(), 3));
      // A bare joint after a long bone marks the top of the head.
      const bool is_long = bone > (shape_.spans[next] == 0 ? 1.1F : 1.5F) * last_bone;
      const bool is_marker =
          clues_[next].is_marker || (children == 0 && is_long && clues_[next].role != BoneRole::Spine);
      const float height = body.up_world.dot(shape_.at[next] - shoulders_world) / trunk;
      float score = std::max(children, 1.0F) + (0.8F * ratio_score(std::min(height, 0.9F), 0.36F, 0.7F)) -
                    (is_marker ? 4.0F : 0.0F) - (clues_[next].role == BoneRole::Neck ? 3.0F : 0.0F);
      if (evidence_.has_mesh) score += 4 * evidence_.mesh_share[next] / (evidence_.mesh_below[body.chest] + 1e-6F);
      if (evidence_.is_idle(next)) score -= 3;
      // Of like joints, the head is the last.
      const bool is_in_run = evidence_.children(joint).size() == 1 && (shape_.spans[next] > 0 || std::isinf(last_bone));
      const bool is_elsewhere = head < 0 || bone > 1e-3F * trunk;
      if (skeleton_[next].posable && is_elsewhere && score > best - (is_in_run ? 1.0F : 0.0F)) {
        head = next;
        best = score;
      }
      if (children == 3 && height > 0.2F) return head;  // The face is beyond.
      last_bone = joint == body.chest ? kInfinity : bone;
      joint = next;
    }
  }

  /// In leg lengths, of a long branch from the pelvis that is neither limb nor spine; or zero.
  float tail_length(const BodyCandidate& body) const {
    const LimbAxis legs(body.legs, shape_);
    for (int j = body.hips; j < evidence_.range.end; ++j) {
      const BoneRole role = clues_[j].role;
      const bool is_long = shape_.spans[j] > (role == BoneRole::Tail ? 0.15F : 0.4F) * legs.length;
      if (!evidence_.is_body[j] || !is_long || (role != BoneRole::Tail && role != BoneRole::Unknown)) continue;
      const bool is_behind = body.up_world.dot(shape_.far_ends_world[j] - legs.top) < 0;
      if (skeleton_.is_within(j, body.hips) && !is_in(j, body.legs) && !is_in(j, body.arms) &&
          !skeleton_.is_within(body.chest, j) && !skeleton_.is_within(base_of(body.legs), j) &&
          (role == BoneRole::Tail || (is_behind && !skeleton_.is_within(j, body.chest))))
        return shape_.spans[j] / legs.length;
    }
    return 0;
  }

  bool has_leg_names(const LimbPair& pair) const {
    for (int j = pair.limbs[0].branch; j < evidence_.range.end; ++j) {
      const BoneRole role = clues_[j].role;
      const bool is_leg = role == BoneRole::Leg || (role >= BoneRole::UpperLeg && role <= BoneRole::Foot);
      if (is_leg && skeleton_.is_within(j, pair.limbs[0].branch)) return true;
    }
    return false;
  }

  /// Whether other legs stand on the same ground, some way off.
  bool has_other_legs(const BodyCandidate& body) const {
    const LimbAxis legs(body.legs, shape_);
    const Vec3 down = direction_or(legs.end - legs.top, -body.up_world);
    return std::ranges::any_of(limbs_.legs, [&](const LimbPair& pair) {
      const LimbAxis other(pair, shape_);
      const int top = pair.limbs[0].upper;
      return pair.name_score >= 0 && skeleton_.is_within(top, body.hips) && !is_in(top, body.legs) &&
             !is_in(top, body.arms) && other.length > 0.6F * legs.length &&
             down.dot(legs.end - other.end) < 0.3F * legs.length &&
             down.dot(other.end - other.top) > 0.4F * legs.length &&
             across(other.top - legs.top, down).norm() > 0.45F * legs.length;
    });
  }

  /// Whether turning the map's bones would move the figure as a body. It would not where, as in some of Rigify's
  /// exports, the parts only lie end to end.
  bool hangs_together(const BodyCandidate& body, const LimbAxis& arms, const LimbAxis& legs) const {
    const auto height_of = [&](int joint) { return body.up_world.dot(shape_.at[joint] - legs.top); };
    const float trunk = body.up_world.dot(arms.top - legs.top);
    if (!skeleton_[body.hips].posable || height_of(body.chest) < -0.3F * legs.length) return false;
    if (body.head >= 0) {
      const std::vector<int> neck =
          run_between(skeleton_, common_ancestor(skeleton_, body.chest, body.head), body.head);
      if (std::ranges::count_if(neck, [&](int joint) { return height_of(joint) < 0.6F * trunk; }) > 1) return false;
    }
    // The armature, which other characters in the file are not under.
    int root = body.hips;
    while (skeleton_.posable_parent(root) >= 0) root = skeleton_.posable_parent(root);
    if (skeleton_.parent(root) >= 0) root = skeleton_.parent(root);
    // Of the mesh that the spine moves, how much more is on the way to the arms than off it.
    float spine_in_line = 0;
    for (int j = root; j < evidence_.range.end; ++j) {
      const BoneRole role = clues_[j].role;
      if (evidence_.mesh_share[j] == 0 || clues_[j].is_helper || !skeleton_.is_within(j, root)) continue;
      const bool is_in_line = skeleton_.is_within(j, body.chest) || skeleton_.is_within(body.chest, j);
      const bool is_central =
          height_of(j) > 0.3F * trunk && across(shape_.at[j] - legs.top, body.up_world).norm() < 0.12F * trunk;
      if (role == BoneRole::Spine || role == BoneRole::Head || (role == BoneRole::Unknown && is_central))
        spine_in_line += evidence_.mesh_share[j] * (is_in_line ? 1.0F : -1.0F);
      if ((role == BoneRole::LowerArm && evidence_.is_idle(body.arms.limbs[0].upper)) ||
          (role == BoneRole::LowerLeg && evidence_.is_idle(body.legs.limbs[0].upper)))
        return false;
    }
    return spine_in_line >= 0;
  }

  Verdict verdict_on(const BodyCandidate& body, float tail) const {
    const bool is_tailed = tail > 0;
    const LimbAxis arms(body.arms, shape_);
    const LimbAxis legs(body.legs, shape_);
    const Vec3 down = direction_or(legs.end - legs.top, -body.up_world);
    const bool are_hands_down = direction_or(arms.end - arms.top, kZeroVector).dot(down) > 0.6F;
    const bool are_arms_tiny = arms.length < 0.36F * legs.length;
    if (body.legs.name_score < -3) return Verdict::Other;
    if (body.arms.name_score < -3 || has_leg_names(body.arms) || has_other_legs(body)) return Verdict::Animal;
    if (body.uprightness < 0.65F && (are_hands_down || is_tailed)) return Verdict::Animal;
    if (is_tailed && (body.uprightness < (body.is_named() && tail < 0.8F ? 0.8F : 0.95F) || are_arms_tiny))
      return Verdict::Unsure;
    if (!hangs_together(body, arms, legs)) return Verdict::Unsure;
    if (body.is_named()) return Verdict::Humanoid;

    const float trunk = (arms.top - legs.top).norm();
    const bool has_human_build = body.head >= 0 && body.uprightness > 0.7F && !are_arms_tiny &&
                                 trunk > 0.22F * legs.length && trunk < 2.6F * legs.length;
    // Limbs of one bone each are a humanoid's only in a figure that has little else.
    const bool is_stubby = std::max(body.arms.limbs[0].lower, body.legs.limbs[0].lower) < 0;
    const bool is_likely = is_stubby ? count(leaves_) <= 6 : body.score > kLeastUnnamedScore;
    if (has_human_build && is_likely) return Verdict::Humanoid;
    return has_human_build ? Verdict::Unsure : Verdict::Other;
  }

  /// Names tell. Failing those, toes and knees point forward, and elbows back.
  void put_left_first(BodyCandidate& body) const {
    const LimbAxis legs(body.legs, shape_);
    const Vec3 forward = legs.between.cross(body.up_world);
    const auto vote = [&](const Vec3& offset) {
      return std::clamp(forward.dot(offset) / (0.03F * legs.length), -1.0F, 1.0F);
    };
    // With nothing to go by, the figure faces as glTF and Blender have them face.
    float votes = 0.3F * forward.dot(Vec3(0.1F, -1, 1));
    for (const int side : {0, 1}) {
      const auto bulge = [&](const Limb& limb) {
        if (limb.end < 0) return 0.0F;
        const Vec3 way = direction_or(shape_.at[limb.end] - shape_.at[limb.upper], kZeroVector);
        return vote(across(shape_.at[limb.lower] - shape_.at[limb.upper], way));
      };
      const Limb& leg = body.legs.limbs[side];
      if (leg.end >= 0) votes += 2 * vote(shape_.far_ends_world[leg.end] - shape_.at[leg.end]);
      votes += (0.6F * bulge(leg)) - (0.3F * bulge(body.arms.limbs[side]));
    }
    if (landmarks_ != nullptr) votes += skeleton_.is_within(landmarks_->hand, body.arms.limbs[0].branch) ? 1 : -1;
    votes += 100 * static_cast<float>(named_side(body.arms) + named_side(body.legs));
    if (votes >= 0) return;
    std::swap(body.arms.limbs[0], body.arms.limbs[1]);
    std::swap(body.legs.limbs[0], body.legs.limbs[1]);
  }

  const Evidence& evidence_;
  const Skeleton& skeleton_;
  const std::vector<NameClue>& clues_;
  const PosedShape& shape_;
  const Landmarks* landmarks_;
  LimbCandidates limbs_;
  std::vector<int> named_heads_;
  /// The ends of the body's branches, but for those that are named as tails and appendages.
  std::vector<int> leaves_;
};

}  // namespace

Judgement judge_body(const Evidence& evidence, const PosedShape& shape, const Landmarks* landmarks) {
  return BodySearch(evidence, shape, landmarks).run();
}

}  // namespace limber
