#include "viewer/editor/drags.h"

#include "base/error.h"
#include "math/rotation.h"

namespace limber::viewer {
namespace {

DragOptions options_for(const Editor& editor, const RingGrip& grip) {
  const Ring& ring = grip.ring;
  DragOptions options{
      .tool = DragTool::Rotate, .joint = editor.selection().joint(), .ring = ring, .handle = ring.handle};
  if (ring.handle >= 0) options.tool = DragTool::Handle;
  if (editor.tool() != Tool::Place) return options;
  options.tool = DragTool::Place;
  options.joint = editor.scene().document().figures[editor.selection().figure()].first_joint;
  return options;
}

DragOptions options_for(const Editor& editor, const Marker& marker) {
  if (marker.kind == MarkerKind::Gaze) return {.tool = DragTool::Look, .joint = editor.selection().joint()};
  DragOptions options{.tool = DragTool::Handle, .handle = marker.handle, .curve_point = marker.index};
  if (marker.handle < 0) options = editor.chain_tool().drag_options(editor.scene(), editor.guide().size);
  if (marker.kind == MarkerKind::Pole) options.part = DragPart::Pole;
  if (marker.kind == MarkerKind::CurvePoint) options.part = DragPart::CurvePoint;
  return options;
}

std::optional<DragOptions> options_for(const Editor& editor, const Grip& grip) {
  DragOptions options{.joint = grip.joint, .point_local = grip.point_local};
  switch (editor.tool()) {
    case Tool::Map:
    case Tool::Rig:
    case Tool::Pin: return std::nullopt;
    case Tool::Rotate: options.tool = DragTool::Rotate; return options;
    case Tool::Place: options.tool = DragTool::Place; return options;
    case Tool::Draw: return DragOptions{.tool = DragTool::Draw, .joint = grip.joint};
    case Tool::Chain:
      if (editor.chain_tool().has_chain() && !editor.guide().bones[grip.joint].is_carried)
        return editor.chain_tool().drag_options(editor.scene(), editor.guide().size);
      break;
    case Tool::Body:
      if (editor.view().is_flat()) break;
      options.tool = DragTool::Body;
      return options;
    case Tool::AutoIk:
      if (!is_in_picked_group(editor, grip.joint)) break;
      options.point_local.setZero();
      options.together = editor.selection().joints();
      break;
  }
  options.to_viewer_world = editor.view().towards_eye(grip.position(editor.scene()));
  return options;
}

std::optional<DragOptions> options_for(const Editor& /*editor*/, std::monostate /*nothing*/) { return std::nullopt; }

std::optional<DragOptions> options_for(const Editor& /*editor*/, const PropPick& /*grip*/) { return std::nullopt; }

bool heeds_body(const DragOptions& options) { return options.tool == DragTool::Move || options.tool == DragTool::Body; }

}  // namespace

bool is_in_picked_group(const Editor& editor, int joint) {
  const std::vector<int>& picked = editor.selection().joints();
  return editor.tool() == Tool::AutoIk && picked.size() > 1 && std::ranges::count(picked, joint) > 0;
}

RingAngle::RingAngle(const View& view, const RingGrip& grip, const Vec2& pixel)
    : centre_(view.project(grip.ring.centre_world)) {
  to_screen_ << view.project(grip.ring.at(0)) - centre_, view.project(grip.ring.at(kPi / 2)) - centre_;
  // Seen nearly edge on, an angle around the ring is twitchy; the drag then runs along its tangent.
  is_edge_on_ = std::abs(to_screen_.determinant()) < 0.15F * to_screen_.squaredNorm();
  tangent_ = (to_screen_ * Vec2(-std::sin(grip.angle), std::cos(grip.angle))).normalized() / to_screen_.norm();
  last_angle_ = angle_at(pixel);
}

float RingAngle::angle_at(const Vec2& pixel) const {
  if (is_edge_on_) return (pixel - centre_).dot(tangent_);
  const Vec2 in_ring = to_screen_.inverse() * (pixel - centre_);
  return std::atan2(in_ring.y(), in_ring.x());
}

float RingAngle::step_to(const Vec2& pixel) {
  const float angle = angle_at(pixel);
  return wrapped_near(angle - std::exchange(last_angle_, angle), 0);
}

std::unique_ptr<PointerDrag> PointerDrag::start(Editor& editor, const Pick& pick, const Vec2& pixel, bool is_plain) {
  std::optional<DragOptions> options =
      std::visit([&](const auto& picked) -> std::optional<DragOptions> { return options_for(editor, picked); }, pick);
  if (!options) return nullptr;
  options->symmetry = editor.is_symmetric;
  options->moves_pose_only =
      options->tool == DragTool::Place && editor.timeline.auto_key(editor.scene().document()).has_value();
  options->is_plain = is_plain && heeds_body(*options);
  try {
    return std::make_unique<PointerDrag>(editor, *options, pick, pixel);
  } catch (const Error& error) {
    editor.notice = {error.what(), Tone::Bad};
    return nullptr;
  }
}

PointerDrag::PointerDrag(const Editor& editor, const DragOptions& options, const Pick& pick, const Vec2& pixel)
    : drag_(std::make_unique<Drag>(editor.scene(), editor.guide(), options)),
      anchor_world_(drag_->point_world().cast<float>()) {
  if (options.tool == DragTool::Chain) anchor_world_ = *options.target_world;
  if (const auto* const marker = std::get_if<Marker>(&pick)) anchor_world_ = marker->position_world;
  if (const auto* const ring = std::get_if<RingGrip>(&pick)) ring_angle_.emplace(editor.view(), *ring, pixel);
  offset_ = editor.view().project(anchor_world_) - pixel;
}

Vec3 PointerDrag::point_at(const Editor& editor, const Vec2& pixel) {
  if (ring_angle_) return drag_->options().ring->at(turned_ += ring_angle_->step_to(pixel));
  const View view = editor.view();
  const Vec3 point_world = view.unproject(pixel + offset_, anchor_world_);
  if (drag_->options().tool != DragTool::Place || view.is_flat()) return point_world;
  // A figure goes over the floor, and up the screen is away. From eye level that would be any distance, so it is taken
  // as from a little above.
  const Vec3 shift = point_world - anchor_world_;
  const Vec3 up = editor.scene().document().upright.conjugate() * kUnitY;
  const float steepness = std::max(std::abs(view.back().dot(up)), 0.5F);
  return anchor_world_ + view.right() * shift.dot(view.right()) +
         up.cross(view.right()) * (shift.dot(view.up()) / steepness);
}

void PointerDrag::move(Editor& editor, const Vec2& pixel) {
  const Vec3 point_world = point_at(editor, pixel);
  const DragOptions& options = drag_->options();
  const bool has_worked = editor.drag([&](Scene& scene) {
    // The camera that frames the figures would follow them.
    const bool moves_rest_pose = options.tool == DragTool::Place || options.tool == DragTool::Draw;
    if (moves_rest_pose && !scene.document().camera) scene.set_camera(editor.camera());
    drag_->to(scene, point_world.cast<double>());
    if (options.tool == DragTool::Chain) editor.chain_tool().take(scene, *drag_);
  });
  if (!has_worked) return;
  if (options.tool == DragTool::Look) editor.gaze_world = point_world;
  if (!std::exchange(has_moved_, true)) editor.last_drags.clear();
  if (!std::exchange(is_recorded_, true)) editor.last_drags.push_back({options});
  editor.last_drags.back().points_world.push_back(point_world);
}

void PointerDrag::finish(Editor& editor) {
  editor.drag([&](Scene& scene) {
    drag_->end(scene);
    if (drag_->options().tool == DragTool::Chain) editor.chain_tool().take(scene, *drag_);
  });
}

bool PointerDrag::lengthen(Editor& editor, int bones) {
  const DragFeedback chain = feedback();
  if (drag_->options().tool != DragTool::Move || chain.chain_root < 0 || !drag_->options().together.empty())
    return false;
  const Skeleton& skeleton = editor.scene().skeleton();
  DragOptions options = drag_->options();
  options.root = chain.chain_root;
  if (bones > 0) {
    if (skeleton.posable_parent(chain.chain_root) >= 0) options.root = skeleton.posable_parent(chain.chain_root);
  } else {
    for (int joint = chain.chain_end; joint > chain.chain_root; joint = skeleton.posable_parent(joint))
      options.root = joint;
  }
  return go_on_with(editor, options);
}

void PointerDrag::set_plain(Editor& editor, bool is_plain) {
  DragOptions options = drag_->options();
  if (heeds_body(options) && std::exchange(options.is_plain, is_plain) != is_plain) go_on_with(editor, options);
}

bool PointerDrag::go_on_with(Editor& editor, const DragOptions& options) {
  is_recorded_ = false;
  return editor.drag([&](Scene& scene) {
    drag_->end(scene);
    drag_ = std::make_unique<Drag>(scene, editor.guide(), options);
  });
}

}  // namespace limber::viewer
