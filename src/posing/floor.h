#pragma once

#include "base/function_ref.h"
#include "body/scenery.h"
#include "ik/problem.h"
#include "posing/rig_guide.h"

// The one floor: where it is, and what it means to a figure's feet.
namespace limber {

/// Along the upright Y: the scene's own height for it or, by default, that of the lowest point of the figures as they
/// stand. A bare skeleton's active clip counts in place of its standing pose, which may be anywhere.
float floor_of(const Scene& scene, const RigGuide& guide);
float floor_of(const Scene& scene);

/// Scene::edit() for a change to the figures or their skeletons, under which the floor stays where it is.
void edit_figures(Scene& scene, FunctionRef<void(Document&)> change);

/// The floor, and every prop that this figure does not hold.
Scenery scenery_of(const Scene& scene, const RigGuide& guide, int figure);
/// The floor, and the props that are in the same place at every frame of the active clip.
Scenery unmoving_scenery(const Scene& scene, const RigGuide& guide);

/// The floor as one drag of one figure meets it. Feet stand on props as they do on it.
class Floor {
 public:
  Floor(const Scene& scene, const RigGuide& guide, int figure);

  const Vec3& up_world() const { return scenery_.up_world; }
  /// Zero if there are no soles.
  float height() const { return scenery_.floor_height; }
  /// It has no props if there are no soles.
  const Scenery& scenery() const { return scenery_; }
  /// Empty unless the figure stands on feet.
  std::span<const Sole> soles() const { return soles_; }
  /// Whether the foot stands on the ground, or nearly.
  bool is_planted(const Scene& scene, const Sole& sole) const;

  /// Whether its sole rests on the ground.
  bool touches(const Scene& scene, const Sole& sole) const;
  /// Whether its ankle is as low as when it stands flat.
  bool has_heel_down(const Scene& scene, const Sole& sole) const;
  /// The height along the scene's up of an ankle that stands flat on the floor.
  float standing_ankle(const Sole& sole) const;

  /// Adds the hard inequalities that keep a foot above the floor, by the joints from `root` down. What is under the
  /// floor already gets no deeper.
  void keep_above(const Scene& scene, const Sole& sole, int root, Problem& problem) const;

 private:
  /// The height of what is under a foot: the floor, or a prop's top.
  float ground_under(const Scene& scene, const Sole& sole) const;

  std::vector<Sole> soles_;
  std::vector<LooseFoot> loose_feet_;
  Scenery scenery_;
  float leg_length_ = 1;
};

}  // namespace limber
