#include "viewer/editor/pointers.h"

#include "viewer/editor/commands.h"
#include "viewer/editor/prop_gizmo.h"
#include "viewer/editor/tracing.h"

namespace limber::viewer {
namespace {

constexpr float kFingerReach = 24;
/// Less than this is a click with an unsteady hand.
constexpr float kClickSlop = 3;
/// Two fingers never land together, and the first may slide this far before the second does.
constexpr float kPinchSlop = 40;
constexpr float kWheelPixelsPerBone = 50;
/// A turn of the wheel is over after this many frames without an event.
constexpr int kWheelRestFrames = 15;

}  // namespace

void Pointers::press(Editor& editor, const PointerEvent& event) {
  if (is_pressed()) {
    // A second finger makes a pinch, unless the first is well on its way with a pose.
    const bool is_dragging = drag_ || prop_drag_ || rigging_drag_;
    if (!event.is_touch || touches_.size() > 1 || (is_dragging && farthest_pixels_ > kPinchSlop)) return;
    drop_rigging_drag(editor);
    if (std::exchange(prop_drag_, nullptr)) editor.cancel();
    if (drag_) {
      editor.cancel();
      if (editor.selection().joints().size() < 2)
        editor.pick_joint(picked_before_ < editor.scene().skeleton().size() ? picked_before_ : -1);
    }
    drag_.reset();
    hovered_ = {};
    has_moved_ = true;
    touches_.push_back(event);
    return;
  }
  touches_.push_back(event);
  press_ = event;
  has_moved_ = false;
  wheel_pixels_ = farthest_pixels_ = 0;
  picked_before_ = editor.selection().joint();
  editor.commit();
  editor.notice = {};
  hovered_ = {};
  if (editor.is_placing_reference) return;
  const float reach = event.is_touch ? kFingerReach : kMouseReach;
  if (editor.tool() == Tool::Rig) {
    if (event.button == 0 && !event.shift) rigging_drag_ = RiggingDrag::start(editor, event.pixel(), reach);
    return;
  }
  hovered_ = pick_at(editor, event.pixel(), reach);
  if (event.button != 0 || press_prop(editor, event)) return;
  if (hovered_.index() != 0) editor.shows_new_map = false;
  if (const auto* const grip = std::get_if<Grip>(&hovered_);
      grip != nullptr && (event.shift || !is_in_picked_group(editor, grip->joint)))
    editor.pick_joint(grip->joint, event.shift);
  if (const auto* const marker = std::get_if<Marker>(&hovered_); marker != nullptr && marker->kind != MarkerKind::Gaze)
    editor.pick_handle(marker->handle);
  if (!event.shift) drag_ = PointerDrag::start(editor, hovered_, event.pixel(), event.alt);
  dragged_figures_ = editor.scene().document().figures;
}

bool Pointers::press_prop(Editor& editor, const PointerEvent& event) {
  const auto* const grip = std::get_if<PropPick>(&hovered_);
  if (grip != nullptr && event.shift) return true;
  // A wall or a room leaves no background to orbit by, so it takes a click to pick one.
  if (grip != nullptr && grip->prop != editor.selection().prop() && !fills_view(editor, grip->prop))
    editor.pick_prop(grip->prop);
  prop_drag_ = PropDrag::start(editor, hovered_, event.pixel());
  return grip != nullptr || prop_drag_;
}

void Pointers::drop_rigging_drag(Editor& editor) {
  if (!std::exchange(rigging_drag_, nullptr)) return;
  editor.rigging.dragged_points.clear();
  editor.rigging.layer_shift_world.setZero();
  editor.cancel();
}

void Pointers::release_rig_tool(Editor& editor, const PointerEvent& event) {
  if (rigging_drag_ && has_moved_) rigging_drag_->finish(editor);
  rigging_drag_.reset();
  // Another tool's drag may have been under way when this one was taken up.
  drag_.reset();
  prop_drag_.reset();
  editor.commit();
  if (editor.tool() == Tool::Rig && !has_moved_ && press_.button == 0)
    click_with_rig_tool(editor, press_.pixel(), event.is_touch ? kFingerReach : kMouseReach);
}

void Pointers::move_camera(Editor& editor, const PointerEvent& event, PointerEvent& last) {
  const Vec2 by = event.pixel() - last.pixel();
  if (touches_.size() == 2) {
    const Vec2 other = touches_[&last == touches_.data() ? 1 : 0].pixel();
    const float spread =
        std::max((event.pixel() - other).norm(), 10.0F) / std::max((last.pixel() - other).norm(), 10.0F);
    if (editor.is_placing_reference) return move_reference(editor, by / 2, spread, (last.pixel() + other) / 2);
    editor.move_camera(editor.view().panned(by / 2));
    editor.move_camera(editor.view().zoomed(spread, (event.pixel() + other) / 2));
    return;
  }
  if (editor.is_placing_reference) return move_reference(editor, by);
  const bool pans = editor.view().is_flat() || press_.button != 0 || press_.shift;
  editor.move_camera(pans ? editor.view().panned(by) : editor.view().orbited(by));
}

void Pointers::move(Editor& editor, const PointerEvent& event) {
  if (!is_pressed()) {
    hovered_ = editor.is_placing_reference ? Pick{} : pick_at(editor, event.pixel(), kMouseReach);
    return;
  }
  const auto last = std::ranges::find(touches_, event.id, &PointerEvent::id);
  if (last == touches_.end()) return;
  farthest_pixels_ = std::max(farthest_pixels_, (event.pixel() - press_.pixel()).norm());
  has_moved_ |= farthest_pixels_ > (event.is_touch ? 2 * kClickSlop : kClickSlop);
  if (!has_moved_) return;
  if (drag_ && dragged_figures_ != editor.scene().document().figures) drag_.reset();  // the page has put in another rig
  if (drag_) {
    drag_->set_plain(editor, event.alt);
    drag_->move(editor, event.pixel());
  } else if (prop_drag_) {
    prop_drag_->move(editor, event.pixel());
  } else if (rigging_drag_) {
    rigging_drag_->move(editor, event.pixel());
  } else {
    move_camera(editor, event, *last);
  }
  *last = event;
}

void Pointers::release(Editor& editor, const PointerEvent& event) {
  if (std::erase_if(touches_, [&](const PointerEvent& touch) { return touch.id == event.id; }) == 0 || is_pressed())
    return;
  if (rigging_drag_ || editor.tool() == Tool::Rig) return release_rig_tool(editor, event);
  const bool is_same_rig = dragged_figures_ == editor.scene().document().figures;
  if (is_same_rig && drag() != nullptr) drag_->finish(editor);
  drag_.reset();
  const bool was_on_picked_prop = std::exchange(prop_drag_, nullptr) != nullptr;
  editor.commit();
  if (editor.is_placing_reference) return;
  if (!has_moved_) {
    const Pick clicked = pick_at(editor, press_.pixel(), event.is_touch ? kFingerReach : kMouseReach);
    const auto* const grip = std::get_if<Grip>(&clicked);
    if (grip != nullptr && (press_.button == 2 || editor.tool() == Tool::Pin)) toggle_pin(editor, grip->joint);
    // The press kept the other joints, in case it was to drag them.
    if (grip != nullptr && press_.button == 0 && !press_.shift && is_in_picked_group(editor, grip->joint))
      editor.pick_joint(grip->joint);
    if (grip != nullptr && press_.button == 0 && editor.tool() == Tool::Map) point_out(editor, grip->joint);
    const auto* const prop = std::get_if<PropPick>(&clicked);
    // A second click lets go of a prop that leaves no background to click on.
    if (prop != nullptr && prop->part == PropPart::Body && press_.button == 0 && hovered_.index() == clicked.index())
      editor.pick_prop(was_on_picked_prop && fills_view(editor, prop->prop) ? -1 : prop->prop);
    if (hovered_.index() == 0 && press_.button == 0 && !press_.shift) {
      if (editor.tool() == Tool::Draw) {
        draw_joint_at(editor, press_.pixel());
      } else {
        editor.pick_joint(-1);
      }
    }
  }
  hovered_ = event.is_touch ? Pick{} : pick_at(editor, event.pixel(), kMouseReach);
}

bool Pointers::cancel(Editor& editor) {
  const bool was_pressed = is_pressed();
  drop_rigging_drag(editor);
  if (drag_ || prop_drag_ || (was_pressed && editor.is_placing_reference)) editor.cancel();
  drag_.reset();
  prop_drag_.reset();
  touches_.clear();
  hovered_ = {};
  return was_pressed;
}

void Pointers::wheel(Editor& editor, const Vec2& at_pixel, float pixels) {
  if (prop_drag_ || rigging_drag_) return;
  if (!drag_) {
    const float factor = std::exp(-0.0015F * std::clamp(pixels, -300.0F, 300.0F));
    if (!editor.is_placing_reference) return editor.move_camera(editor.view().zoomed(factor, at_pixel));
    wheel_frames_left_ = kWheelRestFrames;
    return move_reference(editor, Vec2::Zero(), std::sqrt(factor), at_pixel);
  }
  // A mouse's notch is one bone whatever its size; a trackpad's small steps add up.
  wheel_pixels_ += pixels;
  if (std::abs(wheel_pixels_) < kWheelPixelsPerBone || dragged_figures_ != editor.scene().document().figures) return;
  if (drag_->lengthen(editor, std::exchange(wheel_pixels_, 0.0F) > 0 ? 1 : -1)) {
    has_moved_ = true;
    drag_->move(editor, touches_[0].pixel());
  }
}

bool Pointers::catch_up(Editor& editor) {
  if (is_wheeling() && --wheel_frames_left_ > 0) return true;
  if (drag() == nullptr || !drag_->is_trailing()) return false;
  move(editor, PointerEvent(touches_[0]));
  return true;
}

}  // namespace limber::viewer
