#include "io/gltf/vrma.h"

namespace limber {

void leave_out_vrma_face(const Field& root, const NodeTree& tree, Document& document) {
  const Field animation = root.extension("VRMC_vrm_animation");
  if (!animation) return;
  std::vector<bool> is_of_face(document.skeleton->size());
  const auto note = [&](const Field& entry) {
    const int node = entry["node"].optional_index_in("nodes");
    const int joint = node < 0 ? -1 : tree.joints[node];
    if (joint >= 0) is_of_face[joint] = (*document.skeleton)[joint].humanoid.empty();
  };
  note(animation["lookAt"]);
  for (const char* kind : {"preset", "custom"}) {
    const Field expressions = animation["expressions"][kind];
    for (const std::string& name : expressions.keys()) note(expressions[name.c_str()]);
  }
  size_t left_out = 0;
  for (Shared<Clip>& shared : document.clips) {
    Clip& clip = shared.edit();
    clip.least_duration = clip.duration();
    left_out += std::erase_if(clip.tracks,
                              [&](const Track& track) { return track.id.is_of_joint() && is_of_face[track.id.owner]; });
  }
  if (left_out > 0)
    document.warnings.emplace_back("This VRM animation's expressions and gaze are not played or retargeted.");
}

}  // namespace limber
