#pragma once

#include "ik/problem.h"
#include "posing/rig_guide.h"

// The one floor: where it is, and what it means to a figure's feet.
namespace limber {

/// Along the upright Y: the scene's own height for it or, by default, that of the lowest point of the figures as they
/// stand. A bare skeleton's active clip counts in place of its standing pose, which may be anywhere.
float floor_of(const Scene& scene, const RigGuide& guide);
float floor_of(const Scene& scene);

/// Scene::edit() for a change to the figures or their skeletons, under which the floor stays where it is.
void edit_figures(Scene& scene, const std::function<void(Document&)>& change);

/// The floor as one drag of one figure meets it.
class Floor {
 public:
  Floor(const Scene& scene, const RigGuide& guide, int figure);

  const Vec3& up_world() const { return up_world_; }
  /// Zero if there are no soles.
  float height() const { return height_; }
  /// Empty unless the figure stands on feet.
  std::span<const Sole> soles() const { return soles_; }
  /// Whether the foot stands on the floor, or nearly.
  bool is_planted(const Scene& scene, const Sole& sole) const;

  /// Whether its sole rests on the floor.
  bool touches(const Scene& scene, const Sole& sole) const;
  /// Whether its ankle is as low as when it stands flat.
  bool has_heel_down(const Scene& scene, const Sole& sole) const;
  /// The height along the scene's up of an ankle that stands flat.
  float standing_ankle(const Sole& sole) const;

  /// Adds the hard inequalities that keep a foot above the floor, by the joints from `root` down. What is under the
  /// floor already gets no deeper.
  void keep_above(const Scene& scene, const Sole& sole, int root, Problem& problem) const;

 private:
  std::vector<Sole> soles_;
  std::vector<LooseFoot> loose_feet_;
  Vec3 up_world_;
  float height_ = 0;
  float leg_length_ = 1;
};

}  // namespace limber
