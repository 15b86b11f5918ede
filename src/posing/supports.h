#pragma once

#include "scene/scene.h"

namespace limber {

/// What a woman, a man or a child rests on, noted so that another shape of it can be put to rest in the same way.
class Supports {
 public:
  /// From the shown pose: the parts that touch the floor or the top of a prop.
  Supports(const Document& document, int figure, float floor_height);

  /// Moves the figure, as a whole, to where it was. `reshaped` is the document with the new shape in the old pose,
  /// which is `growth` times as large.
  void place(const Document& reshaped, float growth, Pose& pose);
  /// Then bends it as little as puts each part back on its support and each pin in its place, with nothing under the
  /// floor.
  void settle(const Document& reshaped, Pose& pose);

  bool is_seated_on_prop() const;
  /// It is seated on a prop and, once it is placed, neither foot rests on anything.
  bool has_dangling_legs() const;

  /// The seat, the back and the head; then on each side the knee, the elbow, the foot and the hand.
  static constexpr int kRegions = 11;

  struct LowestPoint {
    Vec3 position_world = kZeroVector;
    /// Along the upright Y.
    float height = kInfinity;
    int joint = 0;
  };

 private:
  struct Region {
    LowestPoint lowest;
    /// Of the lowest point's joint.
    Vec3 joint_world = kZeroVector;
    /// The height of what it rests on.
    std::optional<float> support;
    /// For a foot or a hand: it goes on facing as it does.
    bool keeps_facing = true;
  };

  void find_supports_on(const Prop& prop, std::span<const Mat4> joints_world);

  std::array<Region, kRegions> regions_;
  std::vector<PinPlace> pins_;
  Quat upright_;
  Vec3 up_world_;
  int figure_;
  float floor_height_;
  /// The height of the hips as the figure stands, in world units.
  float size_;
};

}  // namespace limber
