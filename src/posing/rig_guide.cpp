#include "posing/rig_guide.h"

#include "base/text.h"
#include "ik/bend.h"
#include "math/checks.h"
#include "math/rotation.h"
#include "mesh/skinning.h"
#include "posing/legs.h"
#include "rig/kinematics.h"
#include "rig/limbs.h"
#include "rig/names.h"
#include "scene/mirror.h"

namespace limber {
namespace {

std::vector<Box3> flesh_of(const Document& document) {
  std::vector<Box3> flesh(document.skeleton->size());
  for (const Figure& figure : document.figures) {
    if (figure.model)
      std::ranges::copy(flesh_bounds(*figure.model, figure.joint_count), flesh.begin() + figure.first_joint);
  }
  return flesh;
}

/// From the joint, through the middle of its mesh, to the far side.
Vec3 tip_through(const Box3& flesh) {
  const Vec3 direction = direction_or(flesh.center(), kUnitY);
  float beyond = kInfinity;
  for (int k = 0; k < 3; ++k) {
    if (std::abs(direction[k]) > 1e-3F) beyond = std::min(beyond, flesh.sizes()[k] / 2 / std::abs(direction[k]));
  }
  return flesh.center() + direction * (0.8F * beyond);
}

}  // namespace

bool is_bare(const Document& document) {
  return std::ranges::all_of(document.figures, [](const Figure& figure) { return !figure.model; });
}

JointDofs dofs_in_mode(const Scene& scene, int joint) {
  const Skeleton& skeleton = scene.skeleton();
  if (scene.dimensions() == Dimensions::Three) return skeleton.dofs(joint);
  const Vec3 normal_parent = plane_normal_in(world_matrix(skeleton, scene.pose(), skeleton.parent(joint)));
  return planar_dofs(skeleton.dofs(joint), scene.pose()[joint].rotation, normal_parent);
}

Scene at_rest(const Scene& scene) {
  Document document = scene.document();
  document.handles.clear();
  document.clips.clear();
  document.pins.clear();
  document.active_clip = -1;
  document.shown_pose = standing_pose(scene.skeleton());
  return Scene(std::move(document));
}

RigGuide::RigGuide(const Scene& posed)
    : bones(posed.skeleton().size()), loose_feet(limber::loose_feet(posed.skeleton())) {
  const Scene scene = at_rest(posed);
  const Skeleton& skeleton = scene.skeleton();
  const std::vector<Box3> flesh = flesh_of(scene.document());
  std::vector<bool> is_needed(skeleton.size());
  std::vector<int> shown_children(skeleton.size());
  for (int j = skeleton.size() - 1; j >= 0; --j) {
    const Joint& joint = skeleton[j];
    // Dots on these eyes would hide them. They are turned by gazing.
    const bool is_eye =
        joint.humanoid.ends_with("Eye") && scene.document().figures[figure_of(scene.document(), j)].shape;
    const bool is_spare = is_eye || is_prop_name(joint.name) || (is_control_name(joint.name) && flesh[j].isEmpty());
    bones[j].is_shown = joint.posable && (is_needed[j] || !is_spare || joint.parent < 0);
    if (joint.parent >= 0 && (bones[j].is_shown || is_needed[j])) is_needed[joint.parent] = true;
  }
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parent(j);
    if (parent >= 0) bones[j].shown_parent = bones[parent].is_shown ? parent : bones[parent].shown_parent;
    if (bones[j].is_shown && bones[j].shown_parent >= 0) ++shown_children[bones[j].shown_parent];
  }

  for (int j = 0; j < skeleton.size(); ++j) {
    Bone& bone = bones[j];
    const int parent = bone.shown_parent;
    const bool is_below_root = parent >= 0 && bones[parent].shown_parent < 0;
    const bool is_loose_foot =
        std::ranges::count(loose_feet, j, &LooseFoot::foot) > 0 ||
        (is_below_root && shown_children[parent] > 1 && has_word(words_of(skeleton[j].name), {"foot"}));
    const bool is_first_fork = shown_children[j] > 2 && skeleton.posable_parent(limb_root(skeleton, j)) < 0;
    bone.is_carried = parent < 0 || skeleton[j].humanoid == "hips" || is_first_fork || is_loose_foot;
    if (!flesh[j].isEmpty()) {
      const Vec3 sizes = flesh[j].sizes();
      const float median = sizes.sum() - sizes.minCoeff() - sizes.maxCoeff();
      bone.thickness = median * linear_of(scene.world_matrices()[j]).col(0).norm();
    }
    if (shown_children[j] > 0 || !bone.is_shown) continue;
    const Vec3 tail = tail_local(skeleton, scene.pose(), j);
    if (tail != kZeroVector) {
      bone.tip_local = tail;
    } else if (!flesh[j].isEmpty() && flesh[j].center().norm() > 0.15F * flesh[j].diagonal().norm()) {
      bone.tip_local = tip_through(flesh[j]);
    }
  }

  for (const Figure& figure : scene.document().figures) {
    const std::vector<Vec3> outline = outline_points(scene, *this, &figure);
    Box3 bounds;
    for (const Vec3& point : outline) {
      bounds.extend(point);
      standing_floor = std::min(standing_floor, (scene.document().upright * point).y());
    }
    figure_sizes.push_back(bounds.diagonal().norm());
    const std::optional<Humanoid>& body = bodies.emplace_back(Humanoid::of(skeleton, joints_of(figure)));
    legs.push_back(body ? legs_of_humanoid(scene, *body, bones, outline) : add_animal(scene, figure, outline, *this));
  }
  if (const float largest = std::ranges::max(figure_sizes); largest > 0) size = largest;
  std::ranges::replace(figure_sizes, 0.0F, size);
}

const Humanoid* RigGuide::body_at(const Scene& scene, int joint) const {
  const std::optional<Humanoid>& body = bodies[figure_of(scene.document(), joint)];
  return body ? &*body : nullptr;
}

std::shared_ptr<const BodyBuild> RigGuide::build_of(const Scene& scene, int figure) const {
  builds_.resize(bodies.size());
  const Figure& which = scene.document().figures[figure];
  if (!builds_[figure])
    builds_[figure] =
        std::make_shared<BodyBuild>(scene.skeleton(), joints_of(which), *bodies[figure], which.model.get());
  return builds_[figure];
}

Vec3 RigGuide::lever_local(const Scene& scene, int joint) const {
  const Vec3 tail = bones[joint].tip_local.value_or(tail_local(scene.skeleton(), scene.pose(), joint));
  const Mat3 linear = linear_of(scene.world_matrices()[joint]);
  if ((linear * tail).norm() > 1e-3F * size) return tail;
  return kUnitY * (0.08F * size / std::max(linear.col(1).norm(), 1e-9F));
}

float RigGuide::size_in_parent(const Scene& scene, int joint) const {
  const int parent = scene.skeleton().parent(joint);
  return parent < 0 ? size : size / std::max(linear_of(scene.world_matrices()[parent]).col(0).norm(), 1e-6F);
}

std::vector<Vec3> outline_points(const Scene& scene, const RigGuide& guide, const Figure* only) {
  const std::span<const Mat4> world = scene.world_matrices();
  std::vector<Vec3> points;
  for (const Figure& figure : scene.document().figures) {
    if (figure.model && (only == nullptr || only == &figure))
      append_posed_vertices(*figure.model, world.subspan(figure.first_joint), true, points);
  }
  for (int j = 0; j < count(guide.bones); ++j) {
    const RigGuide::Bone& bone = guide.bones[j];
    if (only != nullptr && !joints_of(*only).contains(j)) continue;
    if (bone.is_shown) points.push_back(origin_of(world[j]));
    if (bone.tip_local) points.push_back(transform_point(world[j], *bone.tip_local));
  }
  std::erase_if(points, [](const Vec3& point) { return !(point.array().abs() < 1e9F).all(); });
  if (points.empty()) points.emplace_back(kZeroVector);
  return points;
}

void append_motion_points(const Scene& scene, const RigGuide& guide, std::vector<Vec3>& points) {
  const Clip* const clip = scene.active_clip();
  if (clip == nullptr) return;
  constexpr int kSteps = 24;
  Pose pose = scene.pose();
  std::vector<Mat4> world;
  for (int step = 0; step <= kSteps; ++step) {
    clip->sample(clip->duration() * step / kSteps, pose);
    forward_kinematics(scene.skeleton(), pose, world);
    for (int j = 0; j < count(world); ++j) {
      if (guide.bones[j].is_shown && is_usable(origin_of(world[j]))) points.push_back(origin_of(world[j]));
    }
  }
}

int limb_start(const Scene& scene, int end, bool for_two_bones) {
  const Skeleton& skeleton = scene.skeleton();
  const int mapped = mapped_limb_top(skeleton, chain_end_for(skeleton, -1, end));
  if (mapped >= 0 && mapped != end) return mapped;
  int top = limb_root(skeleton, end);
  if (top == end && skeleton.posable_parent(end) >= 0) top = limb_root(skeleton, skeleton.posable_parent(end));
  std::vector<int> path;
  list_chain(skeleton, top, end, path);
  std::erase_if(path,
                [&](int j) { return j != end && j != top && (!skeleton[j].posable || is_twist_bone(skeleton, j)); });

  // Some rigs split a bone in two, as "upperarm01" and "upperarm02".
  std::vector<int> whole = path;
  const auto are_halves = [&](int a, int b) {
    return b != end && !skeleton[a].name.empty() && words_of(skeleton[a].name) == words_of(skeleton[b].name);
  };
  whole.erase(std::ranges::unique(whole, are_halves).begin(), whole.end());
  if (count(whole) > 3) path = whole;

  // An arm or a leg is the last two long bones in a row: what follows them is short, but a collar bone need not be.
  const auto length = [&](int i) { return (scene.world_position(path[i + 1]) - scene.world_position(path[i])).norm(); };
  int start = 0;
  float longest = 0;
  for (int i = 0; i + 2 < count(path); ++i) {
    const float pair = length(i) * length(i + 1);
    longest = std::max(longest, pair);
    if (pair >= 0.7F * longest) start = i;
  }
  // Bones of like length, as in a tail, are all one limb.
  const bool is_after_collar = start <= 2 && count(path) > 2 && length(0) < 0.8F * length(start);
  return path[for_two_bones || is_after_collar ? start : 0];
}

Vec3 resting_pole(const Scene& scene, const Goal& goal, float twist_degrees) {
  Pose pose = scene.pose();
  Chain chain;
  chain.read(scene.skeleton(), pose, goal, scene.dimensions());
  if (chain.links.empty()) return scene.world_position(goal.root);
  const Vec3 end = chain.end();
  const Vec3 ahead = direction_or(end, kUnitX);
  const Quat first = chain.links[0].orientation();
  Vec3 bulge = ahead.cross(first * bend_normal(chain));
  if (count(chain.links) == 2) bulge = across(first * chain.links[0].bone, ahead) + bulge * (1e-3F * chain.length);
  if (!chain.planar) bulge = rotation_about(ahead, -radians(twist_degrees)) * bulge;
  return chain.to_world(end / 2 + direction_or(bulge, any_across(ahead)) *
                                      ((count(chain.links) == 2 ? 0.7F : 0.45F) * chain.length));
}

std::string joint_label(const Skeleton& skeleton, int joint) {
  std::string label = skeleton[joint].name.empty() ? text({"Joint ", joint}) : skeleton[joint].name;
  std::ranges::replace_if(label, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return label;
}

}  // namespace limber
