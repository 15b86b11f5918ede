#pragma once

#include "posing/auto_key.h"
#include "viewer/editor/key_lanes.h"
#include "viewer/editor/time_window.h"

namespace limber::viewer {

/// Playing, scrubbing and keying the active clip. Each edit is one undo step; moving in time is none.
class Timeline {
 public:
  /// Catches up with the scene: another clip gets its own range. Returns whether there is another.
  bool follow(const Document& document);
  /// Call after another document has been opened. One that is animated unfolds the timeline.
  void start_over(const Document& document);

  /// Lets a range that grew with the clip shrink with it at the next follow(), as after an undo.
  void refit();

  bool is_open() const { return is_open_; }
  /// Folding it away stops playback, and suspends auto-key.
  void set_open(Editor& editor, bool opens);

  /// The whole frames that are played.
  double start_frame() const { return std::nearbyint(range_.start_seconds * fps_); }
  double end_frame() const { return std::max(std::nearbyint(range_.end_seconds * fps_), start_frame() + 1); }
  /// As part of the open undo step.
  void set_range(Editor& editor, double start_frame, double end_frame) const;

  /// The window follows. A lone selected key is let go, but several stay selected.
  void seek(Editor& editor, double frame);
  /// To the nearest whole frame that is in sight.
  void scrub(Editor& editor, double frame);
  bool is_playing() const { return is_playing_; }
  /// Pausing lands on a whole frame.
  void set_playing(Editor& editor, bool plays);
  /// Plays on by this much time. Holds still during an edit.
  void tick(Editor& editor, double seconds);

  const std::vector<double>& key_frames(const Editor& editor, Lane lane) { return lanes.frames(editor, lane); }
  /// Keys the picked handle or free prop or, with none picked, the whole pose, the props and every handle that is on.
  void set_key(Editor& editor);

  /// How an edit is to be keyed now; nothing while auto-key is off.
  std::optional<AutoKey> auto_key(const Document& document) const;

  KeyLanes lanes;
  TimeWindow window;
  std::optional<CopiedKeys> copied_keys;
  /// Of new keys.
  Interpolation interpolation = Interpolation::Smooth;
  bool keys_automatically = false;
  /// Otherwise playback stops at the end of the range.
  bool loops = true;
  bool shows_onion_skins = false;
  /// False where the viewer has no button to fold it away again.
  bool may_unfold_itself = true;

 private:
  std::vector<Figure> figures_;
  int clip_ = -1;
  std::string clip_name_;
  size_t clip_count_ = 0;
  double fps_ = 30;
  /// Where the range ends unless the user has set it. It grows with the clip, and never shrinks under the pointer.
  double fitted_seconds_ = 0;
  PlayRange range_;
  bool is_open_ = false;
  bool is_playing_ = false;
};

}  // namespace limber::viewer
