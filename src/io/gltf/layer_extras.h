#pragma once

#include "io/json.h"

// A layer is kept on its mesh's node, as the node's name and its `extras.limberLayer`.
namespace limber {

void write_layer(const Layer& layer, Json& node);

/// `nodes` are those that show the model's meshes. Leaves it without layers unless each has one, and the model is still
/// as Limber bound it.
void read_layers(std::span<const Field> nodes, int joint_count, Model& model);

}  // namespace limber
