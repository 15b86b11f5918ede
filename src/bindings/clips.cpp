// Clips, their keys, and long turns.
#include "scene/clips.h"

#include "bindings/guard.h"
#include "scene/long_turn.h"

namespace limber::bindings {
namespace {

/// An empty one if the channel has no keys.
Shared<Curve> curve_of(const Scene& scene, int clip, int joint, int channel) {
  scene.skeleton().check_index(joint);
  for (const auto& [id, curve] : clip_at(scene.document(), clip).tracks) {
    if (id == TrackId{joint, static_cast<Channel>(channel)}) return curve;
  }
  return {};
}

}  // namespace

EMSCRIPTEN_BINDINGS(clips) {
  using emscripten::function;
  function("findClip",
           guarded([](const Scene& scene, const std::string& name) { return find_clip(scene.document(), name); }));
  function("addClip", guarded([](Scene& scene, const std::string& name) { return add_clip(scene, name); }));
  function("copyClip", guarded([](Scene& scene, int clip, const std::optional<std::string>& name) {
             return copy_clip(scene, clip, name);
           }));
  function("renameClip",
           guarded([](Scene& scene, int clip, const std::string& name) { rename_clip(scene, clip, name); }));
  function("removeClip", guarded([](Scene& scene, int clip) { remove_clip(scene, clip); }));
  function("keyTimes", guarded([](const Scene& scene, int clip, int joint, int channel) {
             return Typed<double>(*curve_of(scene, clip, joint, channel)->times);
           }));
  function("keyValues", guarded([](const Scene& scene, int clip, int joint, int channel) {
             return Typed<float>(curve_of(scene, clip, joint, channel)->values);
           }));
  function("keyTurningPose", guarded([](Scene& scene, double frame, const std::optional<List<int>>& joints,
                                        Interpolation mode, int joint, double from, const Vec3& axis, float degrees) {
             key_pose(scene, frame, items_of(joints), mode, {axis, joint, from, degrees});
           }));
}

}  // namespace limber::bindings
