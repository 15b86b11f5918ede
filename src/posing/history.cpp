#include "posing/history.h"

namespace limber {
namespace {

constexpr size_t kMostSteps = 500;

void go_back_to(Scene& scene, Document document) {
  // Other figures need the view that they had.
  if (document.figures == scene.document().figures && document.upright == scene.document().upright)
    document.camera = scene.document().camera;
  scene.restore(std::move(document));
}

}  // namespace

void History::begin(const Scene& scene) {
  if (!before_) before_ = State{scene.document(), opening_};
}

bool History::commit(const Scene& scene) {
  std::optional<State> before = std::exchange(before_, std::nullopt);
  if (!before) return false;
  const std::optional<Camera> camera = std::exchange(before->document.camera, scene.document().camera);
  if (before->document == scene.document()) return false;
  before->document.camera = camera;
  past_.push_back(std::move(*before));
  if (past_.size() > kMostSteps) past_.pop_front();
  future_.clear();
  return true;
}

void History::cancel(Scene& scene) {
  if (std::optional<State> before = std::exchange(before_, std::nullopt))
    go_back_to(scene, std::move(before->document));
}

bool History::travel(Scene& scene, std::deque<State>& from, std::deque<State>& to) {
  if (from.empty()) return false;
  to.push_back({scene.document(), opening_});
  go_back_to(scene, std::move(from.back().document));
  opening_ = std::move(from.back().opening);
  from.pop_back();
  return true;
}

}  // namespace limber
