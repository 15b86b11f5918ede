#include "viewer/editor/picture_pose.h"

#include "camera/reference_box.h"
#include "math/rotation.h"
#include "posing/landmark_fit.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/tracing.h"

namespace limber::viewer {
namespace {

constexpr float kMostCameraPitch = radians(30);
/// In lengths of a leg: the hips of one who stands are this far above a foot, and a foot this far above the other
/// bears no weight.
constexpr float kStandingHips = 0.7F;
constexpr float kLiftedFoot = 0.25F;
constexpr std::array kLensMillimetres = {35.0F, 50.0F, 85.0F, 135.0F};

/// Radians by which the camera looked down, as far as a standing person shows that: their weight is over their feet.
float pitch_of_camera(const Scene& scene, const Humanoid& body, const Quat& camera_world) {
  const auto at = [&](Part part, Side side) -> Vec3 {
    int bone = bone_of(part, side);
    while (body.map.joints[bone] < 0) bone = parent_bone(bone);
    return camera_world.conjugate() * scene.world_position(body.map.joints[bone]);
  };
  const float lowest = std::min(at(Part::Foot, Side::Left).y(), at(Part::Foot, Side::Right).y());
  if (at(Part::Hips, Side::Left).y() - lowest < kStandingHips * body.leg_length) return 0;
  Vec3 weight = kZeroVector;
  Vec3 support = kZeroVector;
  float feet = 0;
  for (const Side side : kBothSides) {
    weight +=
        (at(Part::UpperArm, side) * 0.35F + at(Part::UpperLeg, side) * 0.45F + at(Part::LowerLeg, side) * 0.2F) / 2;
    const float share = std::max(1 - ((at(Part::Foot, side).y() - lowest) / (kLiftedFoot * body.leg_length)), 0.0F);
    support += (at(Part::Foot, side) * 0.8F + at(Part::Toes, side) * 0.2F) * std::min(2 * share, 1.0F);
    feet += std::min(2 * share, 1.0F);
  }
  const Vec3 lean = weight - support / feet;
  return std::clamp(std::atan2(lean.z(), lean.y()), -kMostCameraPitch, kMostCameraPitch);
}

/// A joint in the camera's axes, and where it should be seen: in shorter sides of the view from its middle, with Y up.
struct Match {
  Vec3 joint;
  Vec2 place;
};

std::vector<Match> matches_of(const Editor& editor, const PicturedPerson& person, const Quat& camera_world) {
  const Viewport viewport = editor.view().viewport();
  const Eigen::AlignedBox2f box = reference_box(editor.scene().document().reference, viewport);
  const float zoom = box.sizes().cwiseQuotient(*person.picture_size).minCoeff();
  std::vector<Match> matches;
  for (int index = 0; index < MarkedLimb::kCount; ++index) {
    for (int step = 0; step < 3; ++step) {
      const int joint = editor.picked_body()->map.joints[MarkedLimb(index).bone(step)];
      const std::optional<Vec3>& point = person.in_picture.points[MarkedLimb(index).landmark(step)];
      if (joint < 0 || !point) continue;
      const Vec2 pixel = box.center() + (Vec2(point->x(), -point->y()) - *person.picture_size / 2) * zoom;
      const Vec2 place = (pixel - viewport.free_area.center()) / shorter_side_pixels(viewport);
      matches.push_back({camera_world.conjugate() * editor.scene().world_position(joint), {place.x(), -place.y()}});
    }
  }
  return matches;
}

/// With its direction given, a camera's place is linear least squares: place * (eye.z - z) = focal * (xy - eye.xy).
/// Nothing if no lens puts all of the joints in front of it.
std::optional<Camera> matching_camera(std::span<const Match> matches, const Quat& camera_world) {
  const auto share = 1 / static_cast<float>(matches.size());
  Match mean{kZeroVector, Vec2::Zero()};
  for (const auto& [joint, place] : matches) mean = {mean.joint + joint * share, mean.place + place * share};
  std::optional<Camera> best;
  float least_miss = kInfinity;
  for (const float millimetres : kLensMillimetres) {
    const float focal = millimetres / kFrameMillimetres;
    Vec2 mean_known = Vec2::Zero();
    float covariance = 0;
    float variance = 0;
    for (const auto& [joint, place] : matches) {
      const Vec3 offset = joint - mean.joint;
      const Vec2 known = offset.head<2>() * focal + place * offset.z();
      mean_known += known * share;
      covariance += known.dot(place - mean.place);
      variance += (place - mean.place).squaredNorm();
    }
    const float distance = covariance / variance;
    const Vec2 aside = (mean_known - mean.place * distance) / focal;
    const Vec3 target = mean.joint + Vec3(aside.x(), aside.y(), 0);
    float miss = 0;
    for (const auto& [joint, place] : matches) {
      const float depth = distance + target.z() - joint.z();
      miss += depth > 0 ? ((joint - target).head<2>() * (focal / depth) - place).squaredNorm() : kInfinity;
    }
    if (!(miss < least_miss)) continue;
    least_miss = miss;
    best = Camera{camera_world * Vec3(target + Vec3(0, 0, distance)), camera_world * target, millimetres};
  }
  return best;
}

/// A detector is surer of where a point is in the picture than in space, so only the depth is taken from the latter.
PoseLandmarks with_detected_depth(PoseLandmarks flat, const PoseLandmarks& in_space) {
  float pixels = 0;
  float metres = 0;
  const Segments flat_segments(flat);
  const Segments segments(in_space);
  for (int s = 0; s < Segments::kCount; ++s) {
    if (!flat_segments.has(s) || !segments.has(s)) continue;
    pixels += flat_segments.spans[s].norm();
    metres += segments.spans[s].head<2>().norm();
  }
  for (int i = 0; i < landmark::kCount; ++i) {
    if (flat.points[i] && in_space.points[i] && metres > 0)
      flat.points[i]->z() = in_space.points[i]->z() * pixels / metres;
  }
  flat.has_depth = true;
  return flat;
}

}  // namespace

void take_pictured_pose(Editor& editor, const PicturedPerson& person) {
  const bool is_locked = editor.is_camera_locked();
  const View view = editor.view();
  Quat camera_world =
      is_locked ? aimed(kUnitZ, view.back(), kUnitY, view.up()) : editor.scene().document().upright.conjugate();
  const PoseLandmarks landmarks =
      person.in_space ? with_detected_depth(person.in_picture, *person.in_space) : person.in_picture;
  editor.commit();
  const bool has_worked = editor.edit([&](Scene& scene) {
    LandmarkOptions options{.camera_world = camera_world, .figure = editor.selection().figure(), .flattens_feet = true};
    if (!is_locked) {
      Scene trial = scene;
      fit_landmarks(trial, editor.guide(), landmarks, options);
      camera_world *= rotation_about(kUnitX, -pitch_of_camera(trial, *editor.picked_body(), camera_world));
      options.camera_world = camera_world;
    }
    fit_landmarks(scene, editor.guide(), landmarks, options);
  });
  if (!has_worked) return editor.commit();

  // Pins that went along matter more than this.
  Message notice = editor.notice;
  if (notice.text.empty())
    notice = {is_locked ? "Took the pose. The camera is locked, so it stays." : "Took the pose.", Tone::Good};
  if (!is_locked) {
    const Reference& reference = editor.scene().document().reference;
    std::optional<Camera> matched;
    if (reference.image && person.picture_size) {
      place_reference(editor, reference);
      matched = matching_camera(matches_of(editor, person, camera_world), camera_world);
    }
    const Camera camera = editor.camera();
    editor.move_camera(matched.value_or(
        Camera{camera.target + camera_world * kUnitZ * editor.guide().size, camera.target, camera.focal_length}));
    if (!matched) frame_figures(editor);
  }
  editor.commit();
  editor.notice = notice;
}

}  // namespace limber::viewer
