#pragma once

#include "base/function_ref.h"
#include "posing/auto_key.h"
#include "posing/history.h"
#include "posing/rig_guide.h"

namespace limber {

/// A scene that a person is editing: its changes come in steps that can be undone, and a change that fails leaves no
/// trace.
class EditSession {
 public:
  explicit EditSession(Document document);

  Scene& scene() { return scene_; }
  const Scene& scene() const { return scene_; }
  /// These two are as of the last sync() or edit.
  const RigGuide& guide() const { return guide_; }
  float floor_height() const { return floor_height_; }
  const History& history() const { return history_; }
  /// Catches up with changes that were made straight to the scene.
  void sync();

  /// Makes a change as part of the open step, opening one if need be, and runs the handles. Returns what it did that
  /// was not asked for, as a sentence for the user; or nothing.
  std::string edit(FunctionRef<void(Scene&)> change);
  /// The same for a step of a Drag, which runs the handles itself.
  void drag(FunctionRef<void(Scene&)> step);
  /// Ends the open step, keying what it changed if asked. Returns whether it changed anything.
  bool commit(const std::optional<AutoKey>& auto_key = std::nullopt);
  /// Takes the open step back. Returns whether there was one.
  bool cancel();
  /// These return whether there was a step to take. No step may be open.
  bool undo();
  bool redo();
  /// Takes another document: as an open step, or as a fresh start with nothing to undo.
  void replace(Document document, bool can_be_undone);
  /// Takes a document that is this one made whole, such as by its model, which is no step of the user's.
  void amend(Document document);
  /// Takes the scene as it is now for the start of another piece of work.
  void mark_opened() { history_.set_opening({++opening_count_, scene_.document()}); }

 private:
  Scene scene_;
  RigGuide guide_;
  History history_;
  int opening_count_ = 0;
  float floor_height_ = 0;
  /// What the guide and the floor were worked out from.
  std::vector<Figure> guided_figures_;
  Quat guided_upright_;
  std::uint32_t guided_skeleton_ = 0;
  std::optional<Shared<Clip>> floored_clip_;
  std::optional<float> floored_height_;
};

}  // namespace limber
