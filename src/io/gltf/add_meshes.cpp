#include "io/gltf/add_meshes.h"

#include "io/gltf/merge.h"
#include "io/gltf/write_geometry.h"

namespace limber {

Bytes file_with_new_meshes(const Model& model, std::span<const Joint> joints, int first_mesh) {
  Json json;
  GlbBuilder glb(json);
  Json animations;
  merge_glb(glb, model.source_glb, false, animations);
  if (!animations.is_null()) json["animations"] = std::move(animations);
  MaterialWriter materials(glb, model.all_images());
  for (const Mesh& mesh : std::span(model.meshes).subspan(first_mesh)) {
    Json skin;
    Bytes matrices;
    for (const Bone& bone : model.skins[mesh.skin]) {
      add_to(skin, "joints", joints[bone.joint].node);
      append_bytes(matrices, bytes_of(std::span(bone.to_joint.data(), 16)));
    }
    skin["inverseBindMatrices"] = glb.add_accessor(matrices, model.skins[mesh.skin].size(), Component::Float, "MAT4");
    Json node;
    node["mesh"] = add_geometry(glb, materials, model.geometries[mesh.geometry], Binding::Skinned);
    node["skin"] = add_to(json, "skins", std::move(skin));
    show_node(json, add_to(json, "nodes", std::move(node)));
  }
  return glb.write();
}

}  // namespace limber
