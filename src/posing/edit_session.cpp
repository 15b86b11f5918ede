#include "posing/edit_session.h"

#include "base/error.h"
#include "posing/floor.h"
#include "scene/pins.h"

namespace limber {
namespace {

/// Pins that were added or removed are not counted.
int count_moved_pins(const Document& before, const Document& now) {
  if (before.skeleton != now.skeleton) return 0;
  const auto has_moved = [&](const PinPlace& place) {
    const auto old = std::ranges::find(before.pin_places, place.joint, &PinPlace::joint);
    return old != before.pin_places.end() && old->position_world != place.position_world;
  };
  return static_cast<int>(std::ranges::count_if(now.pin_places, has_moved));
}

}  // namespace

EditSession::EditSession(Document document)
    : scene_(std::move(document)),
      guide_(scene_),
      floor_height_(floor_of(scene_, guide_)),
      guided_figures_(scene_.document().figures),
      guided_upright_(scene_.document().upright) {}

void EditSession::sync() {
  const Document& document = scene_.document();
  const bool is_stale = guided_skeleton_ != scene_.skeleton_revision() || guided_figures_ != document.figures ||
                        guided_upright_ != document.upright;
  if (is_stale) {
    guide_ = RigGuide(scene_);
    guided_skeleton_ = scene_.skeleton_revision();
    guided_figures_ = document.figures;
    guided_upright_ = document.upright;
  }
  const auto clip = document.active_clip < 0 ? std::nullopt : std::optional(document.clips[document.active_clip]);
  if (!is_stale && clip == floored_clip_ && document.floor_height == floored_height_) return;
  floor_height_ = floor_of(scene_, guide_);
  floored_clip_ = clip;
  floored_height_ = document.floor_height;
}

std::string EditSession::edit(FunctionRef<void(Scene&)> change) {
  history_.begin(scene_);
  const Document before = scene_.document();
  scene_.set_notice("");
  try {
    change(scene_);
  } catch (const Error&) {
    if (scene_.document() != before) scene_.restore(before);
    throw;
  }
  if (!scene_.document().handles.empty() || scene_.pose() != scene_.document().fk_pose) scene_.solve();
  sync();
  const int moved = count_moved_pins(before, scene_.document());
  return moved > 0 ? moved_pins_notice(moved) : scene_.notice();
}

void EditSession::drag(FunctionRef<void(Scene&)> step) {
  history_.begin(scene_);
  step(scene_);
  sync();
}

bool EditSession::commit(const std::optional<AutoKey>& auto_key) {
  if (auto_key && history_.is_open()) key_changes(scene_, history_.before(), *auto_key);
  return history_.commit(scene_);
}

bool EditSession::cancel() {
  if (!history_.is_open()) return false;
  history_.cancel(scene_);
  sync();
  return true;
}

bool EditSession::undo() {
  const bool has_moved = history_.undo(scene_);
  sync();
  return has_moved;
}

bool EditSession::redo() {
  const bool has_moved = history_.redo(scene_);
  sync();
  return has_moved;
}

void EditSession::replace(Document document, bool can_be_undone) {
  if (can_be_undone) history_.begin(scene_);
  scene_.restore(std::move(document));
  sync();
  if (!can_be_undone) history_ = {};
}

void EditSession::amend(Document document) {
  const Opening* const opening = history_.opening();
  const bool is_untouched = opening != nullptr && !is_edited(opening->document, scene_.document());
  scene_.restore(std::move(document));
  if (is_untouched) history_.set_opening({opening->number, scene_.document()});
  sync();
}

}  // namespace limber
