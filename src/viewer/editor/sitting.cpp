#include "viewer/editor/sitting.h"

#include "base/error.h"
#include "math/rotation.h"
#include "posing/floor.h"
#include "posing/guide_cache.h"
#include "posing/placement.h"
#include "posing/pose_body.h"
#include "scene/mirror.h"
#include "viewer/editor/prop_commands.h"
#include "viewer/editor/prop_placement.h"

namespace limber::viewer {
namespace {

constexpr int kProfileSamples = 48;

/// The heights of a prop's top along a line through its middle, from its front to its back, in the upright world.
struct TopProfile {
  TopProfile(const Editor& editor, const Prop& prop, const Vec3& facing) : forward(facing) {
    const Scene& scene = editor.scene();
    const Box3 bounds = bounds_upright(scene, prop, prop.placed_world);
    const float half = bounds.sizes().dot(forward.cwiseAbs()) / 2;
    spacing = 2 * half / kProfileSamples;
    front = foot_of(bounds) + forward * (half - (spacing / 2));
    front.y() = bounds.max().y() + spacing;
    for (int sample = 0; sample < kProfileSamples; ++sample) {
      const Ray down{scene.document().upright.conjugate() * point_at(sample), -up_of(scene)};
      const std::optional<RayHit> hit = first_hit(scene, prop, down);
      heights[sample] = hit ? front.y() - hit->distance : bounds.min().y();
    }
  }

  Vec3 point_at(int sample) const { return front - forward * (spacing * static_cast<float>(sample)); }

  /// How much higher its back third is than its front third.
  float rise() const {
    const std::span<const float> all = heights;
    return std::ranges::max(all.last(kProfileSamples / 3)) - std::ranges::max(all.first(kProfileSamples / 3));
  }

  Vec3 forward;
  Vec3 front;
  float spacing;
  std::array<float, kProfileSamples> heights{};
};

/// A figure faces away from a chair's back, and down the stairs. On a box it faces the box's front.
TopProfile profile_to_sit_along(const Editor& editor, const Prop& prop, float unit) {
  const Quat turn = editor.scene().document().upright * prop.placed_world.rotation;
  const auto level = [&](int axis) { return across(turn * Vec3::Unit(axis), kUnitY); };
  const Vec3 front = (level(2).norm() > 0.5F ? level(2) : level(0)).normalized();
  TopProfile best(editor, prop, front);
  for (int quarter = 1; quarter < 4; ++quarter) {
    const TopProfile other(editor, prop, rotation_about(kUnitY, static_cast<float>(quarter) * kPi / 2) * front);
    if (other.rise() > best.rise() + (0.05F * unit)) best = other;
  }
  return best;
}

struct Seat {
  /// The middle of its front edge, in the upright world.
  Vec3 edge;
  Vec3 forward;
  /// From the edge to the back rest, or to the far edge.
  float depth;
};

/// The level run of the profile whose height suits legs with this shin best.
std::optional<Seat> seat_in(const TopProfile& profile, float floor_height, float shin, float unit) {
  std::optional<Seat> best;
  const auto misfit = [&](const Seat& seat) { return std::abs(seat.edge.y() - floor_height - shin); };
  for (int first = 0, end = 1; first < kProfileSamples; first = end++) {
    float height = profile.heights[first];
    for (; end < kProfileSamples && std::abs(profile.heights[end] - profile.heights[end - 1]) < 0.04F * unit; ++end)
      height = std::max(height, profile.heights[end]);
    Seat seat{profile.point_at(first), profile.forward, profile.spacing * static_cast<float>(end - first)};
    seat.edge.y() = height;
    const bool can_be_sat_on = seat.depth > 0.12F * unit && height > floor_height + (0.1F * unit);
    if (can_be_sat_on && (!best || misfit(seat) < misfit(*best))) best = seat;
  }
  return best;
}

/// Works out the goals of a seated pose. Its points are from the floor under the hips, in the T-pose's axes.
class Sitter {
 public:
  Sitter(const Editor& editor, int figure)
      : editor_(editor),
        build_(editor.guide().build_of(editor.scene(), figure)),
        figure_(figure),
        unit_(build_->proportions.unit),
        thigh_(offset_of(Part::LowerLeg).norm()),
        shin_(offset_of(Part::Foot).norm()) {
    const Floor floor(editor.scene(), editor.guide(), figure);
    ankle_height_ = floor.soles().empty() ? 0.08F * unit_ : floor.standing_ankle(floor.soles()[0]) - floor.height();
  }

  void sit(Scene& scene, const Prop& prop) {
    const std::optional<Seat> seat =
        seat_in(profile_to_sit_along(editor_, prop, unit_), editor_.floor_height(), shin_, unit_);
    if (!seat) refuse({"This prop has no level top that is large enough to sit on."});
    heading_ = rotation_about(kUnitY, std::atan2(seat->forward.x(), seat->forward.z()));
    // The calves clear the edge, and the back clears the back rest.
    const float back = std::max(std::min(thigh_ - (0.12F * unit_), seat->depth - (0.15F * unit_)), 0.06F * unit_);
    origin_ = seat->edge - seat->forward * back;
    origin_.y() = editor_.floor_height();
    const std::vector<BodyGoal> goals = goals_for(seat->edge.y() - origin_.y(), back);
    const Transform by = move_to_seat();
    const bool is_keyed = editor_.timeline.auto_key(scene.document()).has_value();
    const auto place = [&](Document& document) { (is_keyed ? move_posed_figure : move_figure)(document, figure_, by); };
    is_keyed ? scene.edit(place) : edit_figures(scene, place);
    pose_body(scene, *guide_of(scene), goals, {.figure = figure_, .is_solid = false});
  }

 private:
  const Vec3& offset_of(Part part) const { return build_->proportions.offsets[bone_of(part)]; }
  Quat to_world() const { return editor_.scene().document().upright.conjugate(); }

  BodyGoal goal(int bone, const Vec3& point, const Quat& bearing, float weight = 1) const {
    return {to_world() * heading_ * bearing * build_->body.t_axes[bone], to_world() * Vec3(origin_ + heading_ * point),
            bone_name(bone), weight};
  }

  /// The figure's place, to which a reset returns it, is in front of the seat.
  Transform move_to_seat() const {
    const Scene& scene = editor_.scene();
    const Quat turn = heading_ * heading_of(scene, editor_.guide(), figure_).conjugate();
    const Vec3 from = across(scene.document().upright * scene.world_position(build_->body.map(Part::Hips)), kUnitY);
    const Vec3 to = across(origin_ + heading_ * Vec3(0, 0, thigh_ + (0.05F * unit_)), kUnitY);
    return {to_world() * turn * scene.document().upright, to_world() * Vec3(to - turn * from)};
  }

  /// A hand that holds something stays as it is beside the hips.
  BodyGoal carried_goal(int bone, const Vec3& hips) const {
    const Scene& scene = editor_.scene();
    const Humanoid& body = build_->body;
    const Quat to_own = heading_of(scene, editor_.guide(), figure_).conjugate() * scene.document().upright;
    const Vec3 from_hips = scene.world_position(body.map.joints[bone]) - scene.world_position(body.map(Part::Hips));
    Vec3 point = hips + to_own * from_hips;
    point.y() = std::max(point.y(), hips.y() + (0.1F * unit_));
    return goal(bone, point, to_own * body.bearing(scene.skeleton(), scene.pose(), bone), 0.3F);
  }

  std::vector<BodyGoal> goals_for(float seat_height, float back) const {
    const BoneMap& map = build_->body.map;
    const float flesh =
        std::clamp(editor_.guide().bones[map(Part::UpperLeg)].thickness * 0.55F, 0.07F * unit_, 0.12F * unit_);
    const Vec3 socket(std::abs(offset_of(Part::UpperLeg).x()), seat_height + flesh, 0);
    const Vec3 hips(0, socket.y() - offset_of(Part::UpperLeg).y(), -offset_of(Part::UpperLeg).z());
    std::vector<BodyGoal> goals = {goal(0, hips, Quat::Identity(), 10)};
    if (map(Part::Head) >= 0) {
      const Vec3 head = build_->proportions.place({}).at[bone_of(Part::Head)];
      goals.push_back(goal(bone_of(Part::Head), hips + head + Vec3(0, -0.005F, 0.04F) * unit_, Quat::Identity(), 0.1F));
    }

    Vec3 ankle(socket.x() + (0.03F * unit_), 0, std::max(thigh_, back + (0.1F * unit_)));
    const auto ground_at = [&](float ahead) {
      return ground_under(editor_, origin_ + heading_ * Vec3(0, seat_height, ahead)) - origin_.y();
    };
    const float ground = ground_at(ankle.z());
    // Feet that cannot reach the ground hang. Those of a low seat go forward, unless that is off their step.
    ankle.y() = std::max(ground + ankle_height_, socket.y() - shin_ - (0.15F * thigh_));
    const float stretched = ankle.z() + (0.4F * std::max(shin_ - (socket.y() - ankle.y()), 0.0F));
    if (std::abs(ground_at(stretched) - ground) < 0.01F * unit_) ankle.z() = stretched;
    const float slope = std::asin(std::clamp((ankle.y() + shin_ - socket.y()) / thigh_, -1.0F, 0.8F));
    const Quat along_thigh = rotation_about(kUnitX, -slope);
    const Vec3 wrist = socket + along_thigh * Vec3(0.045F * unit_, flesh + (0.025F * unit_), 0.45F * thigh_);
    const Quat palm_on_thigh =
        along_thigh * rotation_about(kUnitX, radians(10)) * rotation_about(kUnitY, radians(-100));
    for (const Side side : kBothSides) {
      const Vec3 mirror(side == Side::Left ? 1 : -1, 1, 1);
      if (map(Part::Foot, side) >= 0) {
        const Quat toes_out = on_side(rotation_about(kUnitY, radians(6)), side);
        goals.push_back(goal(bone_of(Part::Foot, side), ankle.cwiseProduct(mirror), toes_out));
      }
      const int hand = bone_of(Part::Hand, side);
      if (map.joints[hand] < 0) continue;
      goals.push_back(is_hand_busy(editor_.scene().document(), map.joints[hand])
                          ? carried_goal(hand, hips)
                          : goal(hand, wrist.cwiseProduct(mirror), on_side(palm_on_thigh, side), 0.05F));
    }
    return goals;
  }

  const Editor& editor_;
  std::shared_ptr<const BodyBuild> build_;
  int figure_;
  float unit_;
  float thigh_;
  float shin_;
  float ankle_height_ = 0;
  /// In the upright world.
  Vec3 origin_ = kZeroVector;
  Quat heading_ = Quat::Identity();
};

}  // namespace

void sit_on_picked_prop(Editor& editor) {
  if (editor.picked_prop() == nullptr || editor.picked_body() == nullptr) return;
  const Prop prop = *editor.picked_prop();
  editor.edit_once([&](Scene& scene) { Sitter(editor, editor.selection().figure()).sit(scene, prop); });
}

}  // namespace limber::viewer
