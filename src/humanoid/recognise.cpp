#include "humanoid/recognise.h"

#include "humanoid/t_pose.h"
#include "rig/kinematics.h"

namespace limber {
namespace {

/// No character has more, and the search is not meant for crowds.
constexpr int kMostJointsSearched = 4000;
constexpr int kFramesSampled = 16;
/// See BodyCandidate::uprightness.
constexpr float kLeastStanding = 0.7F;
constexpr float kLeastCrouching = 0.25F;

/// In Rokoko's and OptiTrack's files, the bones all lie along one axis until the motion turns them. So do those of a
/// figure that stands stiffly with its arms at its sides.
bool lies_in_a_line(const Evidence& evidence, const PosedShape& shape) {
  Vec3 signed_sum = kZeroVector;
  Vec3 unsigned_sum = kZeroVector;
  float length = 0;
  for (int j = evidence.range.first; j < evidence.range.end; ++j) {
    // Where branches start, and how far the hips are from a root on the floor, says nothing.
    const std::span<const int> children = evidence.children(j);
    if (children.size() != 1 || evidence.skeleton.posable_parent(j) < 0) continue;
    const Vec3 bone = shape.at[children[0]] - shape.at[j];
    signed_sum += bone;
    unsigned_sum += bone.cwiseAbs();
    length += bone.norm();
  }
  return signed_sum.norm() > 0.8F * length || unsigned_sum.maxCoeff() > 0.97F * length;
}

/// The rest pose, with the rotations that the skins were bound in. Empty if the model has no skin.
std::vector<Pose> bind_poses(const Skeleton& skeleton, JointRange range, const Model* model) {
  if (model == nullptr || std::ranges::none_of(model->meshes, &Mesh::is_skinned)) return {};
  std::vector<const Bone*> bones(range.end);
  for (const Mesh& mesh : model->meshes) {
    for (const Bone& bone : model->skins[mesh.skin]) {
      if (mesh.is_skinned && bone.joint >= 0) bones[range.first + bone.joint] = &bone;
    }
  }
  Pose pose = skeleton.rest_pose();
  for (int j = range.first; j < range.end; ++j) {
    const Bone* const parent = skeleton.parent(j) < 0 ? nullptr : bones[skeleton.parent(j)];
    if (bones[j] == nullptr || parent == nullptr) continue;
    // A skin whose matrices do not lead from joint to joint tells nothing.
    const Transform local = decompose(parent->to_joint * affine_inverse_or_zero(bones[j]->to_joint));
    if (local.rotation.coeffs().allFinite() && local.translation != kZeroVector) pose[j].rotation = local.rotation;
  }
  return {pose};
}

/// The rest pose, with the rotations of frames from all through the first clip that moves the figure.
std::vector<Pose> clip_poses(const Skeleton& skeleton, JointRange range, std::span<const Shared<Clip>> clips) {
  const auto moves_it = [&](const Track& track) { return track.id.is_of_joint() && range.contains(track.id.owner); };
  const auto clip =
      std::ranges::find_if(clips, [&](const Shared<Clip>& c) { return std::ranges::any_of(c->tracks, moves_it); });
  std::vector<Pose> poses;
  for (int frame = 0; frame < kFramesSampled && clip != clips.end(); ++frame) {
    Pose& pose = poses.emplace_back(skeleton.rest_pose());
    (*clip)->sample((*clip)->duration() * frame / kFramesSampled, pose);
    for (int j = range.first; j < range.end; ++j) pose[j].translation = skeleton[j].rest.translation;
  }
  return poses;
}

bool is_one_pose(std::span<const Shared<Clip>> clips) { return !clips.empty() && clips[0]->duration() == 0; }

/// A figure that is seen in one pose may be lying down. Only where its root is tells which way is up.
bool is_one_pose_over_y(const Skeleton& skeleton, int root, std::span<const Shared<Clip>> clips) {
  if (!is_one_pose(clips)) return false;
  Pose pose = skeleton.rest_pose();
  clips[0]->sample(0, pose);
  return std::abs(pose[root].translation.y()) > pose[root].translation.z();
}

/// What is made of the figure in the mean of some poses.
struct Reading {
  Reading(const Evidence& evidence, std::vector<Pose> sampled, const FigureSources& sources)
      : poses(std::move(sampled)),
        shape(evidence, mean_pose(poses)),
        judgement(judge_body(evidence, shape, sources.landmarks ? &*sources.landmarks : nullptr)) {}

  bool is_humanoid() const { return judgement.verdict == Verdict::Humanoid; }
  bool stands() const { return is_humanoid() && judgement.body.uprightness > kLeastStanding; }

  std::vector<Pose> poses;
  PosedShape shape;
  Judgement judgement;
};

bool has_human_names(const Evidence& evidence) {
  return std::ranges::all_of(std::array{BoneRole::LowerArm, BoneRole::Foot}, [&](BoneRole role) {
    return std::ranges::count(evidence.clues, role, &NameClue::role) > 0;
  });
}

}  // namespace

Recognition recognise(const Skeleton& skeleton, JointRange range, const FigureSources& sources) {
  const int size = range.end - range.first;
  if (size < 6 || size > kMostJointsSearched) return {};
  const Evidence evidence(skeleton, range, sources.model, sources.flesh);
  Reading best(evidence, {standing_pose(skeleton)}, sources);
  // A rest pose that does not stand may be a pose that was exported. The skin then shows the figure as it was modelled.
  bool is_at_rest = true;
  bool has_no_pose = lies_in_a_line(evidence, best.shape);
  if (std::vector<Pose> bound = best.stands() ? std::vector<Pose>() : bind_poses(skeleton, range, sources.model);
      !bound.empty()) {
    if (Reading modelled(evidence, std::move(bound), sources); modelled.stands()) {
      best = std::move(modelled);
      is_at_rest = has_no_pose = false;
    }
  }
  // Or it may be no pose at all, and then only motion shows the figure. An animal that rears up is still an animal.
  const bool asks_motion = is_at_rest && (has_no_pose || (!best.stands() && best.judgement.verdict != Verdict::Animal));
  if (std::vector<Pose> frames = asks_motion ? clip_poses(skeleton, range, sources.clips) : std::vector<Pose>();
      !frames.empty()) {
    Reading moving(evidence, std::move(frames), sources);
    // A single frame may catch a person crouching, which is no sign of going on all fours.
    if (has_no_pose && is_one_pose(sources.clips) && moving.judgement.verdict == Verdict::Animal &&
        !moving.judgement.has_tail && moving.judgement.body.uprightness > kLeastCrouching &&
        moving.judgement.body.is_named())
      moving.judgement.verdict = Verdict::Humanoid;
    const bool is_animal = moving.judgement.verdict == Verdict::Animal && moving.judgement.has_tail;
    const bool rests_well = best.stands() && best.judgement.body.score > moving.judgement.body.score - 3;
    // Sticks in a bundle may look like a body by chance, but their names do not.
    const bool is_vouched_for = best.is_humanoid() && (best.judgement.body.is_named() || !has_no_pose);
    if (moving.is_humanoid() ? !rests_well : is_animal || (has_no_pose && !is_vouched_for)) {
      best = std::move(moving);
      is_at_rest = false;
    }
  }

  Recognition found{.verdict = best.judgement.verdict};
  const bool shows_nothing = found.verdict == Verdict::Other || (is_at_rest && has_no_pose && !best.judgement.has_tail);
  if (!best.is_humanoid() && shows_nothing && has_human_names(evidence)) found.verdict = Verdict::Unsure;
  // Names alone do not tell a person who sits from a frog.
  if (best.is_humanoid() && is_at_rest && !best.stands() && !has_no_pose && !sources.landmarks)
    found.verdict = Verdict::Unsure;
  if (found.verdict != Verdict::Humanoid) return found;
  found.map = whole_map(evidence, best.shape, best.judgement.body);
  if (is_at_rest && best.stands()) return found;
  // glTF, which every model is stored as, has Y up.
  const bool has_y_up = sources.model != nullptr || is_one_pose_over_y(skeleton, range.first, sources.clips);
  const std::optional<Vec3> up_world = has_y_up ? std::optional<Vec3>(kUnitY) : std::nullopt;
  found.t_pose = t_pose_of(skeleton, found.map, best.poses, {.up_world = up_world, .has_no_pose = has_no_pose});
  found.has_no_pose = has_no_pose;
  return found;
}

}  // namespace limber
