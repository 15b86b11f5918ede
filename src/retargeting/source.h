#pragma once

#include "bake/simulation.h"
#include "retargeting/rig.h"

namespace limber::retargeting {

/// One frame of a source, in terms that do not depend on how its rig was made.
struct SourceFrame {
  /// For each bone, its turn from the T-pose. A bone that the rig lacks has that of the bone above.
  std::array<Quat, kHumanoidBones> bearings;
  std::array<Vec3, kHumanoidBones> positions;
  std::array<Vec3, 2> balls;
  /// How high each ankle would be if its foot stood flat at the level of its lowest part.
  std::array<float, 2> foot_levels;
};

/// A humanoid's clip, as it plays on that humanoid's stage.
class Source {
 public:
  /// Throws unless the clip moves a humanoid. Of several, the first is taken.
  Source(const Document& document, int clip);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  const Rig& rig() const { return rig_; }
  const Clip& clip() const { return *document_.clips[document_.active_clip]; }
  /// Whether handles or the body's solver have a part in the motion, which makes read() far slower.
  bool is_simulated() const { return simulation_.has_value(); }

  /// Times must not go back.
  void read(double seconds, SourceFrame& frame);

  /// The level of a foot that stands on the floor, if the rig was made to stand on one.
  std::optional<float> standing_level;
  /// A motion capture's floor may be anywhere, whatever its rest pose says.
  bool is_capture = false;

 private:
  /// A joint that is a bone, or above one. The first link stands for the world.
  struct Link {
    /// Its turn is its parent's, times `before`, its local rotation, and `after`.
    Quat before;
    Quat after;
    Mat3 parent_linear;
    int joint;
    int parent;
    Quat turn = Quat::Identity();
    Vec3 position = kZeroVector;
  };

  /// A bone's place on a link.
  struct Mount {
    Quat to_bearing;
    /// Zero unless the rig lacks the bone.
    Vec3 offset;
    int link;
  };

  /// A curve, with the key that was last read.
  struct Cursor {
    const Curve* curve;
    std::span<float> values;
    int key = 0;
  };

  void link_joints();
  /// Returns whether it turned the stage.
  bool find_up_axis(std::span<const SourceFrame> probes);
  void level_soles(std::span<const SourceFrame> probes);
  std::vector<SourceFrame> probe();
  void sample(double seconds);
  void measure(const Pose& pose, SourceFrame& frame);

  Document document_;
  Rig rig_;
  Pose pose_;
  std::vector<Link> links_;
  std::array<Mount, kHumanoidBones> mounts_;
  /// From each ankle to its ball, in the T-pose.
  std::array<Vec3, 2> balls_;
  std::vector<Cursor> cursors_;
  BakePlan plan_;
  std::optional<Simulation> simulation_;
};

}  // namespace limber::retargeting
