#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "rig/skeleton.h"

namespace limber {

enum class FrameRange : std::uint8_t {
  /// The span of the handles' keys or, where they have none, the active clip's.
  All,
  /// From the scene's frame and pose, until Bake::stop().
  Current,
  StartEnd,
};

enum class Compensation : std::uint8_t { None, MotionBlur, Fields, Both };

/// Later than any frame.
inline constexpr double kNever = std::numeric_limits<double>::infinity();

inline constexpr float kDefaultRotationDegrees = 0.5F;
/// Shares of the skeleton's size: the longest side of the box around it at rest.
inline constexpr float kDefaultTranslationShare = 0.001F;
inline constexpr float kDefaultWorldShare = 0.002F;

/// How far one curve may be off. A translation is measured at world scale.
struct CurveTolerances {
  std::optional<float> translation;
  std::optional<float> rotation_degrees;
};

struct BakeOptions {
  /// Each of these with everything below it; plain nodes are ignored. Default: every skeleton.
  std::optional<std::vector<int>> joints;
  FrameRange range = FrameRange::All;
  double start_frame = 0;
  double end_frame = 0;
  /// The spacing of keys, and the step of the simulation, in frames.
  double by_frames = 1;
  double sample_rate = 1;

  bool simplifies = false;
  CurveTolerances simplify_tolerances;
  /// How far simplifying may move any joint or tip.
  std::optional<float> world_tolerance;

  bool disables_multi_chain = true;
  /// "Single" is every handle that has no memory, splines included.
  bool with_single = false;
  bool disables_single = false;
  /// Bake Keyframes: takes every handle and turns it off, and takes the joints' own curves too.
  bool bakes_everything = false;

  Compensation compensation = Compensation::None;
  double shutter_degrees = 144;
  CurveTolerances compensation_tolerances;
  bool only_detects = false;

  /// A handle stays on if frames outside the range need it: it has keys there, or its chain has none of its own.
  bool keeps_needed_handles = false;
  /// For a document that plays through the body: see with_body_playback(). It runs before the handles, and the
  /// rotations of these joints are baked.
  std::function<void(double frame, Pose& fk_pose)> adjust;
  std::vector<int> adjusted_joints;
};

/// The written curves, played back, against the unsimplified ones.
struct WorstError {
  float rotation_degrees = 0;
  float translation = 0;
  float world = 0;
  /// Where the world error is worst.
  int joint = 0;
  double frame = 0;
};

struct BakeReport {
  /// One joint's rotation, or its translation, at one time is one key. Before and after simplifying.
  int keys_baked = 0;
  int keys_kept = 0;
  WorstError worst_error;
  std::vector<double> compensation_frames;
  /// Key frames at which a baked handle missed its goal.
  std::vector<double> missed_frames;
};

}  // namespace limber
