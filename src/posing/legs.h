#pragma once

#include "posing/rig_guide.h"

// The part of a RigGuide that says what a figure stands on. `outline` is of the figure as it stands in `standing`.
namespace limber {

RigGuide::Legs legs_of_humanoid(const Scene& standing, const Humanoid& body, std::span<const RigGuide::Bone> bones,
                                std::span<const Vec3> outline);

/// For a figure that is no humanoid. It also marks the trunk among the guide's bones, and adds the loose feet.
RigGuide::Legs add_animal(const Scene& standing, const Figure& figure, std::span<const Vec3> outline, RigGuide& guide);

}  // namespace limber
