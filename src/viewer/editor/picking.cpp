#include "viewer/editor/picking.h"

#include "viewer/editor/prop_gizmo.h"

namespace limber::viewer {
namespace {

/// Keeps the candidate with the lowest score that is under a limit.
struct Nearest {
  float score;
  Pick pick;

  void offer(float candidate_score, const Pick& candidate) {
    if (!(candidate_score < score)) return;
    score = candidate_score;
    pick = candidate;
  }
};

void offer_joints(const Editor& editor, const View& view, std::span<const float> prominence, const Vec2& pixel,
                  Nearest& nearest) {
  const std::vector<Mat4>& world = editor.scene().world_matrices();
  for (int j = 0; j < count(world); ++j) {
    const RigGuide::Bone& bone = editor.guide().bones[j];
    const auto offer = [&](const Vec3& point_local, float handicap) {
      const Vec3 point = transform_point(world[j], point_local);
      // Of joints on the same pixel, the nearer wins.
      const float behind = (view.eye() - point).dot(view.back()) / editor.guide().size;
      const float distance = (view.project(point) - pixel).norm();
      if (view.depth(point) > 0)
        nearest.offer((distance * (3 - (2 * prominence[j]))) + handicap + (0.01F * std::atan(behind)),
                      Grip{j, point_local});
    };
    if (bone.is_shown) offer(kZeroVector, 0);
    if (bone.tip_local) offer(*bone.tip_local, 0.5F);
  }
}

void offer_bones(const Editor& editor, const View& view, const Vec2& pixel, float reach_pixels, Nearest& nearest) {
  const std::vector<Mat4>& world = editor.scene().world_matrices();
  const std::vector<RigGuide::Bone>& bones = editor.guide().bones;
  const auto offer = [&](int joint, const Vec3& end_world) {
    const Vec3 start_world = origin_of(world[joint]);
    if (view.depth(start_world) <= 0 || view.depth(end_world) <= 0) return;
    const Vec2 start = view.project(start_world);
    const Vec2 end = view.project(end_world);
    const float half_width =
        std::max(0.6F * reach_pixels, bones[joint].thickness / 2 * view.pixels_per_unit(start_world));
    const float distance = distance_to_segment(pixel, start, end);
    if (distance > half_width || distance >= nearest.score) return;
    // A lever that is too short would be twitchy.
    const Vec3 grabbed = (end_world - start_world) * std::max(nearest_on_segment(pixel, start, end), 0.5F);
    nearest.offer(distance, Grip{joint, inverse_or_zero(linear_of(world[joint])) * grabbed});
  };
  for (int j = 0; j < count(world); ++j) {
    const int parent = bones[j].shown_parent;
    if (bones[j].is_shown && parent >= 0 && !bones[j].is_carried) offer(parent, origin_of(world[j]));
    if (bones[j].tip_local) offer(j, transform_point(world[j], *bones[j].tip_local));
  }
}

/// The hand, or other fork, that a joint is one small part of at this zoom; or -1 if the joint can be told apart.
int fork_hiding(const Editor& editor, std::span<const float> prominence, int joint) {
  constexpr float kFaded = 0.6F;
  /// As a share of the figure's size.
  constexpr float kLargestHand = 0.12F;
  const Scene& scene = editor.scene();
  const std::vector<RigGuide::Bone>& bones = editor.guide().bones;
  const auto distance_to = [&](int other) {
    return (scene.world_position(other) - scene.world_position(joint)).norm();
  };
  const Humanoid* const body = editor.guide().body_at(scene, joint);
  for (const Side side : kBothSides) {
    const int hand = body == nullptr ? -1 : body->map(Part::Hand, side);
    if (hand < 0 || hand == joint || !scene.skeleton().is_within(joint, hand) || !bones[hand].is_shown) continue;
    // A knuckle has the palm's long bone, but is no easier to tell from its neighbours than the rest of its finger.
    for (int j = joint; j < count(bones) && scene.skeleton().is_within(j, joint); ++j) {
      if (bones[j].is_shown && prominence[j] < kFaded) return hand;
    }
    return -1;
  }
  if (prominence[joint] >= kFaded || !scene.skeleton()[joint].humanoid.empty()) return -1;
  for (int above = bones[joint].shown_parent; above >= 0; above = bones[above].shown_parent) {
    if (distance_to(above) > kLargestHand * editor.guide().size) break;
    if (std::ranges::count(bones, above, &RigGuide::Bone::shown_parent) > 2 && !bones[above].is_carried) return above;
  }
  return -1;
}

}  // namespace

std::vector<float> joint_prominence(const Editor& editor, const View& view) {
  const std::vector<Mat4>& world = editor.scene().world_matrices();
  std::vector<float> longest(world.size());
  for (int j = 0; j < count(world); ++j) {
    const RigGuide::Bone& bone = editor.guide().bones[j];
    if (!bone.is_shown) continue;
    if (bone.tip_local) longest[j] = (linear_of(world[j]) * *bone.tip_local).norm();
    if (bone.shown_parent < 0) {
      longest[j] = kInfinity;
      continue;
    }
    const float length = (origin_of(world[j]) - origin_of(world[bone.shown_parent])).norm();
    longest[j] = std::max(longest[j], 0.7F * length);
    longest[bone.shown_parent] = std::max(longest[bone.shown_parent], length);
  }
  for (int j = 0; j < count(world); ++j) {
    longest[j] = std::clamp(((longest[j] * view.pixels_per_unit(origin_of(world[j]))) - 10) / 16, 0.0F, 1.0F);
  }
  return longest;
}

namespace {

Pick pick_without_props(const Editor& editor, const Vec2& pixel, float reach_pixels) {
  const View view = editor.view();
  Nearest nearest{reach_pixels};
  if (editor.tool() == Tool::Body) {
    nearest.score += kBodyHandlePixels;
    for (const BodyHandle& handle : body_handles(editor.guide())) {
      const Vec3 point_world = editor.scene().world_position(handle.joint);
      if (view.depth(point_world) > 0) nearest.offer((view.project(point_world) - pixel).norm(), Grip{handle.joint});
    }
    return nearest.pick;
  }
  if (editor.tool() < Tool::Pin) {
    for (const Marker& marker : list_markers(editor)) {
      if (view.depth(marker.position_world) > 0)
        nearest.offer((view.project(marker.position_world) - pixel).norm() - 3, marker);
    }
    if (nearest.pick.index() != 0) return nearest.pick;
  }
  for (const Ring& ring : list_rings(editor, view)) {
    constexpr int kSamples = 2 * kRingSegments;
    for (int step = 0; step < kSamples; ++step) {
      const float angle = 2 * kPi * static_cast<float>(step) / kSamples;
      if (ring.shows(angle, view))
        nearest.offer(2 + (1.2F * (view.project(ring.at(angle)) - pixel).norm()), RingGrip{ring, angle});
    }
  }
  const std::vector<float> prominence = joint_prominence(editor, view);
  offer_joints(editor, view, prominence, pixel, nearest);
  if (editor.tool() == Tool::Draw) return nearest.pick;
  if (nearest.pick.index() == 0) {
    nearest.score = kInfinity;
    offer_bones(editor, view, pixel, reach_pixels, nearest);
  }
  const auto* const grip = std::get_if<Grip>(&nearest.pick);
  const int fork = grip == nullptr ? -1 : fork_hiding(editor, prominence, grip->joint);
  if (fork < 0) return nearest.pick;
  if (editor.tool() != Tool::Rotate) return Grip{fork};
  const Mat4& fork_world = editor.scene().world_matrices()[fork];
  return Grip{fork, inverse_or_zero(linear_of(fork_world)) * (grip->position(editor.scene()) - origin_of(fork_world))};
}

}  // namespace

Pick pick_at(const Editor& editor, const Vec2& pixel, float reach_pixels) {
  if (editor.is_read_only || editor.tool() == Tool::Rig) return {};
  return pick_among_props(editor, pixel, reach_pixels, pick_without_props(editor, pixel, reach_pixels));
}

}  // namespace limber::viewer
