#include "viewer/editor/selection.h"

#include "scene/mirror.h"

namespace limber::viewer {

bool Selection::pick_joint(const Document& document, int joint, bool adds) {
  const std::vector<int> before = joints_;
  if (!adds) joints_.clear();
  if (joint >= 0 && std::erase(joints_, joint) == 0) joints_.push_back(joint);
  handle_ = prop_ = -1;
  if (joint >= 0) figure_ = figure_of(document, joint);
  return joints_ != before;
}

void Selection::follow(const Document& document) {
  if (!std::ranges::binary_search(document.handles, handle_, {}, &Handle::id)) handle_ = -1;
  if (!std::ranges::binary_search(*document.props, prop_, {}, &Prop::id)) prop_ = -1;
  figure_ = std::min(figure_, count(document.figures) - 1);
}

}  // namespace limber::viewer
