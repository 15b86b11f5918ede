#include "posing/opening.h"

#include "scene/scene.h"

namespace limber {
namespace {

bool is_same_work(Document a, const Document& b) {
  a.camera = b.camera;
  a.dimensions = b.dimensions;
  a.frame = b.frame;
  a.play_range = b.play_range;
  // These follow from the rest, but also from which frames were solved before.
  a.shown_pose = b.shown_pose;
  a.pin_places = b.pin_places;
  if (*a.props == *b.props) a.props = b.props;  // Playing their keys makes a new list.
  return a == b;
}

}  // namespace

bool is_edited(const Document& opened, const Document& now) {
  if (is_same_work(opened, now)) return false;
  if (opened.clips != now.clips || now.clips.empty()) return true;
  Scene played(opened);
  played.set_active_clip(now.active_clip);
  played.set_frame(now.frame);
  return !is_same_work(played.document(), now);
}

}  // namespace limber
