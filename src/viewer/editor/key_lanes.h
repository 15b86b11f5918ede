#pragma once

#include "scene/key_selection.h"

namespace limber::viewer {

class Editor;

/// A row of keys: everyone's, or those of the picked handle, or of the picked joints and their limbs above them, or
/// of the picked prop and the limbs that hold it.
enum class Lane : std::uint8_t { All, Picked };

/// The frames that have keys in each lane, and those that are selected, which are all in one lane.
class KeyLanes {
 public:
  /// In order, without repeats. Valid until the next call for that lane.
  const std::vector<double>& frames(const Editor& editor, Lane lane);

  /// A key that has gone is no longer selected, and none is once the lane shows other owners.
  const KeySelection& selection(const Editor& editor);
  Lane selected_lane() const { return selected_lane_; }
  /// Takes those of the frames, which are in order, that have keys.
  void select(const Editor& editor, Lane lane, std::span<const double> wanted);
  void select_none() { selection_.frames.clear(); }

 private:
  struct Cache {
    std::optional<Shared<Clip>> clip;
    KeyOwners owners;
    double fps = 0;
    std::vector<double> frames;
  };

  std::array<Cache, 2> caches_;
  KeySelection selection_;
  Lane selected_lane_ = Lane::All;
};

/// The nearest of the frames, which are in order, if it is within reach.
std::optional<double> frame_near(std::span<const double> frames, double frame, double reach);

}  // namespace limber::viewer
