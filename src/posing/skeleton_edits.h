#pragma once

#include "scene/document.h"

// Building and changing skeletons. Poses, handles, pins and keys follow their joints, and a handle whose chain is
// broken is removed. The bones that a mesh is bound to cannot be moved, deleted or given another parent. Each call
// throws before it changes anything.
namespace limber {

/// Whether a mesh depends on the joint's place in the skeleton.
bool is_bound(const Document& document, int joint);
/// Whether joints can be added below it. A file's nodes are all that its model may have.
bool takes_children(const Document& document, int joint);

/// The pose in which a joint is to be at a place in the world.
enum class MeasuredIn : std::uint8_t { ShownPose, RestPose };

/// Returns its index. With a parent of -1 it starts a new figure.
int add_joint(Document& document, int parent, const Vec3& position_world, MeasuredIn pose = MeasuredIn::ShownPose);
/// Its children stay where they are.
void move_joint(Document& document, int joint, const Vec3& position_world, MeasuredIn pose = MeasuredIn::ShownPose);
/// Moves the end of its bone, as it rests.
void move_rest_tip(Document& document, int joint, const Vec3& position_world);
/// Gives a bare figure other joints, whose parents count from the first of them. The first takes the place of the
/// figure's first, and any other that of its namesake, whose pose and keys it keeps.
void replace_joints(Document& document, int figure, std::span<const Joint> joints);
/// Nothing moves. -1 makes it a root. Returns its new index.
int reparent_joint(Document& document, int joint, int parent);
/// Its children go to its parent.
void delete_joint(Document& document, int joint);
/// Adds the mirror image of the joint and all below it, across its figure's root.
void mirror_branch(Document& document, int joint);
void delete_figure(Document& document, int figure);

/// An empty name takes the joint's away. Whichever joint of the figure had the name loses it and, unless the
/// figure is built in, the limits that came with it.
void set_humanoid(Document& document, int joint, const std::string& name);

}  // namespace limber
