#include "bindings/frame.h"
#include "bindings/guard.h"
#include "bindings/point.h"
#include "scene/keys.h"
#include "scene/mirror.h"
#include "scene/pose_operation.h"
#include "scene/reach.h"

namespace limber::bindings {
namespace {

using emscripten::value_object;
using SceneClass = emscripten::class_<Scene>;

void bind_pose(const SceneClass& scene_class) {
  scene_class.function("jointCount", guarded([](const Scene& scene) { return scene.skeleton().size(); }))
      .function("skeletonRevision", &Scene::skeleton_revision)
      .function("joint", guarded([](const Scene& scene, int joint) {
                  scene.skeleton().check_index(joint);
                  return scene.skeleton()[joint];
                }))
      .function("findJoint", guarded([](const Scene& scene, const std::string& name, const std::string& role) {
                  return scene.skeleton().find(name, role);
                }))
      .function("updateJoint",
                guarded([](Scene& scene, int joint, const Joint& value) { scene.update_joint(joint, value); }))
      .function("local", guarded([](const Scene& scene, int joint) {
                  scene.skeleton().check_index(joint);
                  return scene.pose()[joint];
                }))
      .function("setLocal",
                guarded([](Scene& scene, int joint, std::optional<Vec3> translation, std::optional<Quat> rotation,
                           std::optional<Vec3> scale) { scene.set_local(joint, {rotation, translation, scale}); }))
      .function("takePose", guarded([](Scene& scene) {
                  Pose pose(scene.pose().size());
                  const float* in = exchange_buffer(10 * pose.size()).data();
                  for (const Channel channel : {Channel::Translation, Channel::Rotation, Channel::Scale}) {
                    for (Transform& local : pose) {
                      for (float& value : values_of(local, channel)) value = *in++;
                    }
                  }
                  scene.set_pose(std::move(pose));
                }))
      .function("worldPosition", guarded([](const Scene& scene, int joint, BonePoint point) {
                  const Vec3d point_world = scene.precise_world_position(joint, point);
                  return Point{point_world.x(), point_world.y(), point_world.z()};
                }))
      .function("poseData", guarded([](const Scene& scene) { return List<JointChange>(scene.pose_data()); }))
      .function("setPoseData",
                guarded([](Scene& scene, const List<JointChange>& changes) { scene.set_pose_data(changes.items()); }))
      .function("obeysLimits", guarded([](const Scene& scene) { return scene.skeleton().obeys_limits(); }))
      .function("setObeysLimits", guarded([](Scene& scene, bool obeys) { scene.set_obeys_limits(obeys); }))
      .function("mirror", guarded([](Scene& scene, Mirroring how, std::optional<int> joint) {
                  mirror(scene, how, joint ? std::optional(figure_of(scene.document(), *joint)) : std::nullopt);
                }))
      .function("setRestPose", guarded([](Scene& scene) { scene.set_rest_pose(); }))
      .function("applyPose", guarded([](Scene& scene) { scene.apply_pose(); }));
}

void bind_solving(const SceneClass& scene_class) {
  scene_class
      .function("poseOperation",
                guarded([](Scene& scene, const std::optional<std::string>& solver, const List<JointChange>& changes,
                           std::optional<Point> target, std::optional<Vec3> pole, int chain_end, int chain_start,
                           int iterations, float tolerance, float ik_weight, bool starts_from_pose) {
                  PoseOutcome outcome = pose_operation(
                      scene.skeleton(), scene.pose(),
                      {solver ? &find_solver(*solver) : nullptr, scene.dimensions(), changes.items(),
                       target ? std::optional(rounded(*target)) : std::nullopt, pole, chain_end, chain_start,
                       iterations, tolerance, ik_weight, remainder_of(target.value_or(Point{})), starts_from_pose});
                  scene.edit_pose(outcome.pose);
                  return share_result(outcome.result);
                }))
      .function("reach",
                guarded([](Scene& scene, int joint, const Point& target, BonePoint point, std::optional<int> root,
                           std::optional<int> chain_length, const std::optional<List<int>>& pins) {
                  const ReachOptions options{
                      .point = point, .root = root, .chain_length = chain_length, .pins = items_of(pins)};
                  return share_result(Reach(scene, joint, options).to(scene, rounded(target), remainder_of(target)));
                }))
      .function("pins", guarded([](const Scene& scene) { return List<int>(scene.document().pins); }))
      .function("setPins", guarded([](Scene& scene, const List<int>& pins) { scene.set_pins(pins.items()); }))
      .function("addHandle", guarded([](Scene& scene, const HandleChange& handle) { return scene.add_handle(handle); }))
      .function("handle", guarded([](const Scene& scene, int id) { return description_of(scene.handle(id)); }))
      .function("updateHandle",
                guarded([](Scene& scene, int id, const HandleChange& change) { scene.update_handle(id, change); }))
      .function("removeHandle", guarded([](Scene& scene, int id) { scene.remove_handle(id); }))
      .function("handles", guarded([](const Scene& scene) {
                  std::vector<int> ids;
                  for (const Handle& handle : scene.document().handles) ids.push_back(handle.id);
                  return List<int>(ids);
                }));
}

struct ClipSummary {
  std::string name;
  double duration = 0;
  int key_count = 0;
};

void bind_animation(const SceneClass& scene_class) {
  value_object<ClipSummary>("ClipSummary")
      .field("name", &ClipSummary::name)
      .field("duration", &ClipSummary::duration)
      .field("keyCount", &ClipSummary::key_count);
  emscripten::register_type<List<ClipSummary>>("ClipSummary[]");
  scene_class
      .function("clips", guarded([](const Scene& scene) {
                  std::vector<ClipSummary> clips;
                  for (const auto& clip : scene.document().clips)
                    clips.push_back({clip->name, clip->duration(), clip->key_count()});
                  return List<ClipSummary>(clips);
                }))
      .function("fps", guarded([](const Scene& scene) { return scene.document().fps; }))
      .function("setFps", guarded([](Scene& scene, double fps) { scene.set_fps(fps); }))
      .function("activeClip", guarded([](const Scene& scene) { return scene.document().active_clip; }))
      .function("setActiveClip", guarded([](Scene& scene, int clip) { scene.set_active_clip(clip); }))
      .function("frame", guarded([](const Scene& scene) { return scene.document().frame; }))
      .function("setFrame", guarded([](Scene& scene, double frame) { scene.set_frame(frame); }))
      .function("keyPose", guarded([](Scene& scene, double frame, const std::optional<List<int>>& joints,
                                      Interpolation mode) { key_pose(scene, frame, items_of(joints), mode); }))
      .function("keyHandle", guarded([](Scene& scene, int id, double frame, const HandleChannels& values,
                                        Interpolation mode) { key_handle(scene, id, frame, values, mode); }))
      .function("deleteKeys", guarded([](Scene& scene, double start, double end, const std::optional<List<int>>& joints,
                                         const std::optional<List<int>>& handles) {
                  delete_keys(scene, start, end, {items_of(joints), items_of(handles)});
                }))
      .function("moveKeys",
                guarded([](Scene& scene, double start, double end, double by, const std::optional<List<int>>& joints,
                           const std::optional<List<int>>& handles) {
                  move_keys(scene, start, end, by, {items_of(joints), items_of(handles)});
                }));
}

}  // namespace

EMSCRIPTEN_BINDINGS(scene) {
  emscripten::enum_<Mirroring>("Mirroring")
      .value("flip", Mirroring::Flip)
      .value("leftToRight", Mirroring::LeftToRight)
      .value("rightToLeft", Mirroring::RightToLeft);
  const SceneClass scene_class("Scene");
  scene_class.function(
                 "address", +[](const Scene& scene) { return reinterpret_cast<std::uintptr_t>(&scene); })
      .function("dimensions", &Scene::dimensions)
      .function("setDimensions", guarded([](Scene& scene, Dimensions dimensions) { scene.set_dimensions(dimensions); }))
      .function("warnings", guarded([](const Scene& scene) {
                  std::vector<std::string> warnings = scene.document().warnings;
                  if (!scene.notice().empty()) warnings.push_back(scene.notice());
                  return List<std::string>(warnings);
                }))
      .function("camera", guarded([](const Scene& scene) { return scene.document().camera; }))
      .function("setCamera", guarded([](Scene& scene, std::optional<Camera> camera) { scene.set_camera(camera); }))
      .function("upright", guarded([](const Scene& scene) { return scene.document().upright; }))
      .function("setUpright", guarded([](Scene& scene, const Quat& upright) { scene.set_upright(upright); }));
  bind_pose(scene_class);
  bind_solving(scene_class);
  bind_animation(scene_class);

  emscripten::function("createScene", guarded([](const List<Joint>& joints) {
                         return std::make_unique<Scene>(Document(Skeleton(joints.items())));
                       }));
}

}  // namespace limber::bindings
