#pragma once

#include <deque>

#include "posing/opening.h"
#include "scene/scene.h"

namespace limber {

/// Undo and redo, as whole documents. Moving the camera is not a step, and undoing leaves it where it is.
class History {
 public:
  /// Does nothing if a step is already open.
  void begin(const Scene& scene);
  /// Returns whether the step changed anything; if not, it leaves no trace.
  bool commit(const Scene& scene);
  /// Puts the scene back as the step found it.
  void cancel(Scene& scene);
  bool is_open() const { return before_.has_value(); }
  /// As the open step found it.
  const Document& before() const { return before_->document; }

  /// The opening that the scene comes from, which undo and redo bring back with it; or null.
  const Opening* opening() const { return opening_.get(); }
  void set_opening(Opening opening) { opening_ = std::make_shared<const Opening>(std::move(opening)); }

  bool can_undo() const { return !past_.empty(); }
  bool can_redo() const { return !future_.empty(); }
  bool undo(Scene& scene) { return travel(scene, past_, future_); }
  bool redo(Scene& scene) { return travel(scene, future_, past_); }

 private:
  struct State {
    Document document;
    std::shared_ptr<const Opening> opening;
  };

  bool travel(Scene& scene, std::deque<State>& from, std::deque<State>& to);

  std::shared_ptr<const Opening> opening_;
  std::optional<State> before_;
  std::deque<State> past_;
  std::deque<State> future_;
};

}  // namespace limber
