#pragma once

#include "game/character.h"
#include "scene/scene.h"

namespace limber::game {

/// A character whose bones live in another engine, and cross as flat numbers twice a frame: first the pose, so that the
/// engine can look for the ground under the feet, and then the goals. Its scene follows the solved pose.
class Exchange {
 public:
  /// For each bone: its Character::Change flags, then its rotation, translation and scale.
  static constexpr size_t kBoneStride = 11;
  /// What comes before the bones' numbers.
  static constexpr size_t kHeadSize = 24;

  explicit Exchange(const Scene& scene) : character_(scene.skeleton()), revision_(scene.skeleton_revision()) {}

  std::span<const int> joints() const { return character_.joints(); }
  size_t size() const { return kHeadSize + (kBoneStride * joints().size()); }

  /// In: the base's world matrix, and every bone but the base. Out: the two ankles' world points, from the base.
  void begin(const Scene& scene, std::span<float> numbers);
  /// In: the look and each hand as a Target's five numbers; the feet's weight; and each Ground's four numbers.
  /// Out: for each of those five goals, its status, distance, iterations and limiting joint; and the bones that
  /// changed.
  void solve(Scene& scene, std::span<float> numbers);

 private:
  Transform base_world_;
  Character character_;
  std::uint32_t revision_;
};

}  // namespace limber::game
