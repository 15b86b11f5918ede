#pragma once

#include "io/gltf/file.h"
#include "io/gltf/tree.h"
#include "scene/document.h"

// The rest pose of a file whose nodes hold a pose, and that has no record of it (io/gltf/record.h).
namespace limber {

/// The pose that the file's skins were bound in. A joint that no skin tells of is as it rests.
Pose bind_pose(GltfFile& file, const NodeTree& tree, const Skeleton& skeleton);

/// Makes the bind pose the rest pose, and leaves the shown pose as it is. Many models are made to stand at ease rather
/// than as they were bound, so unless the file `is_export` of Limber's, only a humanoid that does not stand is changed.
void rest_as_bound_if_posed(Document& document, const Pose& bound, bool is_export);

}  // namespace limber
