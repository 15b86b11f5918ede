#pragma once

#include <span>

#include "rig/joint.h"

// How a compact link predicts a joint from an earlier one. All but the search is part of the format: never change it.
namespace limber::link {

/// Gives `joint` the names, the rest transform and the tip of `twin`, as they would be on the other side of X.
void mirror_into(Joint& joint, const Joint& twin);

/// "Index1.L" gives "Index2.L". A name without a digit gives an empty one.
std::string next_in_series(std::string name);

/// How many joints back the next joint's twin is, or 0. `distances` has that for each joint before it.
int distance_to_twin(const Joint* joints, std::span<const int> distances);

}  // namespace limber::link
