#pragma once

#include "scene/document.h"

namespace limber::viewer {

/// What the user has picked: joints, a handle or a prop; and the figure that whole-figure commands go to.
class Selection {
 public:
  /// In the order of picking.
  const std::vector<int>& joints() const { return joints_; }
  /// The last one picked, or -1.
  int joint() const { return joints_.empty() ? -1 : joints_.back(); }
  /// A handle's id, or -1.
  int handle() const { return handle_; }
  /// A prop's id, or -1.
  int prop() const { return prop_; }
  /// The one that the last picked joint was part of.
  int figure() const { return figure_; }

  /// -1 picks nothing. `adds` toggles the joint among those already picked. Returns whether the joints changed.
  bool pick_joint(const Document& document, int joint, bool adds);
  void pick_handle(int id) {
    handle_ = id;
    prop_ = -1;
  }
  /// Call with nothing else picked.
  void pick_prop(int id) { prop_ = id; }
  void pick_figure(int figure) { figure_ = figure; }
  /// Lets go of a handle, a prop or a figure that the document no longer has.
  void follow(const Document& document);

 private:
  std::vector<int> joints_;
  int handle_ = -1;
  int prop_ = -1;
  int figure_ = 0;
};

}  // namespace limber::viewer
