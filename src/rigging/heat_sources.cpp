#include "rigging/heat_sources.h"

#include "base/error.h"
#include "rigging/walls.h"

namespace limber::rigging {
namespace {

/// A point tries this many bones, up to this many times as far away as its nearest.
constexpr int kBonesTried = 8;
constexpr float kFarthestTried = 8;

class SourceFinder {
 public:
  SourceFinder(const Surface& surface, std::span<const BoneSegment> bones_world)
      : surface_(surface),
        walls_(surface),
        bones_(bones_world.begin(), bones_world.end()),
        squared_distances_(bones_.size()),
        seen_by_(bones_.size()),
        missed_by_(bones_.size()),
        sightings_(surface.points.size()) {
    if (surface.plane_normal) nudge_ = across(nudge_, *surface.plane_normal);
    for (BoneSegment& bone : bones_) {
      const Vec3 from = surface.place_of(bone.from);
      const Vec3 to = surface.place_of(bone.to);
      // Bones that met at a joint would tie for all that lies outside its bend.
      const Vec3 trim = (to - from) * 0.01F;
      bone.from = from + trim;
      bone.to = to - trim;
    }
    for (const Vec3& point : surface.points) bounds_.extend(point);
  }

  std::vector<HeatSource> find() {
    const int points = count(surface_.points);
    std::vector<HeatSource> sources(points);
    // For each part. One whose points hardly ever see a bone is an open shell, or has none inside it.
    std::vector<int> holds(points);
    bool is_any_seen = false;
    for (int p = 0; p < points; ++p) {
      sources[p] = look_from(p);
      is_any_seen |= sources[p].joint >= 0;
    }
    if (!is_any_seen && !is_touched()) refuse({"the bones all miss the shape: at least one must lie inside it"});
    for (int p = 0; p < points; ++p) {
      // A bone that runs beside a thin limb, and not in it, is still meant for it.
      const Sighting& sighting = sightings_[p];
      if (sources[p].joint < 0 && sighting.is_beside && 2 * missed_by_[sighting.bone] > seen_by_[sighting.bone])
        sources[p] = sighting.nearest;
      holds[surface_.parts[p]] += sources[p].joint >= 0 ? 50 : -1;
    }
    for (int p = 0; p < points; ++p) {
      if (sources[p].joint < 0 && holds[surface_.parts[p]] < 0) sources[p] = sightings_[p].nearest;
    }
    return sources;
  }

 private:
  /// Of a point's nearest bone, in reach or not.
  struct Sighting {
    HeatSource nearest;
    int bone = 0;
    /// It lies outside a flat shape, with no other part of the shape in between.
    bool is_beside = false;
  };

  Vec3 nearest_on_bone(int bone, const Vec3& point) const {
    const BoneSegment& segment = bones_[bone];
    return segment.from + (segment.to - segment.from) * nearest_on_segment(point, segment.from, segment.to);
  }

  HeatSource look_from(int p) {
    const Vec3& point = surface_.points[p];
    for (int b = 0; b < count(bones_); ++b) squared_distances_[b] = (nearest_on_bone(b, point) - point).squaredNorm();
    Sighting& sighting = sightings_[p];
    for (int tried = 0; tried < std::min(kBonesTried, count(bones_)); ++tried) {
      const auto bone = static_cast<int>(std::ranges::min_element(squared_distances_) - squared_distances_.begin());
      const HeatSource source{bones_[bone].joint, std::sqrt(std::exchange(squared_distances_[bone], kInfinity))};
      if (tried > 0 && source.distance > kFarthestTried * sighting.nearest.distance) break;
      const Vec3 target = nearest_on_bone(bone, point) + nudge_;
      const auto [before, beyond] = walls_.from_point(p, target);
      // Counting walls tells inside from outside only in a closed shape, which a flat one always is.
      const bool is_inside = surface_.plane_normal ? beyond % 2 == 1 : beyond > 0;
      if (tried == 0) {
        sighting = {source, bone, surface_.plane_normal && before < 2 && !is_inside};
        is_any_in_bounds_ |= bounds_.squaredExteriorDistance(target) < squared(0.05F);
      }
      if (before > 0 || !is_inside) continue;
      ++seen_by_[bone];
      return source;
    }
    missed_by_[sighting.bone] += int{sighting.is_beside};
    return {};
  }

  /// Whether a bone passes through the shape between its points, or lies in the hollow of an open shell.
  bool is_touched() const {
    for (const BoneSegment& bone : bones_) {
      // Its ends are nudged opposite ways, so that a bone which lies along the outline crosses it.
      if (walls_.between(bone.from + nudge_, bone.to - nudge_).before > 0) return true;
    }
    const auto is_rim = [](const Surface::Edge& edge) { return edge.triangle_count == 1; };
    return is_any_in_bounds_ && !surface_.plane_normal && std::ranges::any_of(surface_.edges, is_rim);
  }

  const Surface& surface_;
  Walls walls_;
  /// These four are for each bone.
  std::vector<BoneSegment> bones_;
  std::vector<float> squared_distances_;
  std::vector<int> seen_by_;
  std::vector<int> missed_by_;
  /// For each point.
  std::vector<Sighting> sightings_;
  /// Meshes that are made by a program line up with their bones, so that rays would pass exactly through corners.
  Vec3 nudge_ = Vec3(8.3F, 4.7F, 2.9F) * 1e-5F;
  Box3 bounds_;
  bool is_any_in_bounds_ = false;
};

}  // namespace

std::vector<HeatSource> find_heat_sources(const Surface& surface, std::span<const BoneSegment> bones_world) {
  return SourceFinder(surface, bones_world).find();
}

}  // namespace limber::rigging
