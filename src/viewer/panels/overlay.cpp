// Bones, joints, limits and gizmos, drawn over the figures.
#include "base/text.h"
#include "viewer/editor/commands.h"
#include "viewer/panels/ui.h"

namespace limber::viewer {
namespace {

constexpr float kLimitPixels = 46;

class Overlay {
 public:
  explicit Overlay(const Ui& ui)
      : ui_(ui),
        editor_(ui.editor),
        view_(ui.editor.view()),
        world_(ui.scene().world_matrices()),
        list_(*ImGui::GetBackgroundDrawList()),
        in_chain_(world_.size()) {
    list_._FringeScale = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
    if (const PointerDrag* const drag = ui.pointers.drag())
      mark_chain(drag->feedback().chain_root, drag->feedback().chain_end, true);
    if (const ChainTool& tool = editor_.chain_tool(); tool.has_chain())
      mark_chain(tool.parameters.chain_start, tool.parameters.chain_end, false);
    if (editor_.selection().handle() >= 0) {
      const Handle& handle = ui.scene().handle(editor_.selection().handle());
      mark_chain(handle.root, handle.end, false);
    }
  }

  void draw() {
    const bool has_mesh = std::ranges::any_of(ui_.scene().document().figures,
                                              [](const Figure& figure) { return figure.model != nullptr; });
    const bool shows_skeleton = ui_.state.shows_skeleton && !editor_.is_read_only && editor_.tool() != Tool::Body;
    // A frame shows the picture alone, until the figure is being handled. A finger cannot hover, so the
    // joints stay while it may be making keys.
    const bool is_pointed_at =
        ui_.pointers.hovered().index() != 0 || (ui_.state.is_touched && editor_.timeline.is_open());
    const bool is_picture_alone =
        ui_.state.frame.is_shown && editor_.tool() == Tool::AutoIk && ui_.pointers.drag() == nullptr && !is_pointed_at;
    if (!is_picture_alone && (!has_mesh || editor_.tool() >= Tool::Draw || shows_skeleton))
      draw_skeleton(has_mesh ? 0.42F : 0.9F);
    if (editor_.is_read_only) return;
    const PointerDrag* const drag = ui_.pointers.drag();
    if (editor_.tool() == Tool::Map) {
      for (int k = 0; k < count(editor_.landmarks); ++k)
        draw_landmark(editor_.landmarks[k], kLandmarkNames[k], color::kBodySides[2]);
    } else if (editor_.tool() == Tool::Body) {
      for (const BodyHandle& handle : body_handles(editor_.guide())) draw_body_handle(handle);
    } else if (drag == nullptr && editor_.tool() != Tool::Draw &&
               (ui_.state.is_rig_panel_shown || editor_.shows_new_map)) {
      for (const std::optional<Humanoid>& body : editor_.guide().bodies) {
        if (body) draw_map(body->map, &*body == editor_.picked_body());
      }
    }
    if (drag != nullptr && drag->feedback().is_miss && !drag->feedback().result.reached()) draw_miss(drag->feedback());
    if (editor_.selection().joint() >= 0 && (editor_.tool() == Tool::Rotate || is_editing_joint()))
      draw_limits(editor_.selection().joint(), 0);
    for (const Ring& ring : list_rings(editor_, view_)) draw_ring(ring);
    for (const Marker& marker : list_markers(editor_)) draw_marker(marker);
    if (const auto* const grip = std::get_if<Grip>(&ui_.pointers.hovered());
        grip != nullptr && !ui_.pointers.is_pressed())
      draw_name(*grip);
  }

 private:
  bool is_editing_joint() const { return ui_.state.is_joint_panel_shown; }
  Vec3 head(int joint) const { return origin_of(world_[joint]); }
  ImVec2 at(const Vec3& point_world) const { return to_im(view_.project(point_world)); }

  /// Marks the bones that lead to the end and, if it turns too, the end's own.
  void mark_chain(int root, int end, bool end_turns) {
    if (root < 0 || end >= count(world_)) return;
    const int last = chain_end_for(ui_.skeleton(), root, end);
    for (int joint = last; joint > root; joint = ui_.skeleton().parent(joint)) in_chain_[joint] = true;
    if (end_turns || last != end) turning_end_ = last;
  }

  void line(const Vec3& from_world, const Vec3& to_world, ImU32 tint, float width) {
    if (view_.depth(from_world) <= 0 || view_.depth(to_world) <= 0) return;
    const std::array ends = {at(from_world), at(to_world)};
    list_.AddPolyline(ends.data(), 2, tint, 0, width);
  }

  void dashes(const Vec3& from_world, const Vec3& to_world, ImU32 tint) {
    const float pieces = std::clamp((view_.project(to_world) - view_.project(from_world)).norm() / 9, 1.0F, 200.0F);
    const Vec3 step = (to_world - from_world) / pieces;
    for (int i = 0; i < static_cast<int>(pieces); ++i) {
      const Vec3 start = from_world + step * static_cast<float>(i);
      line(start, start + step * 0.55F, tint, 1.5F);
    }
  }

  /// One textured square, as a crowd has hundreds of joints and a tessellated circle has a hundred corners.
  void disc(const ImVec2& centre, float radius, ImU32 tint) {
    const auto [from, to, margin] = disc_in_atlas(radius);
    const ImVec2 half(radius * margin, radius * margin);
    list_.PrimReserve(6, 4);
    list_.PrimRectUV(centre - half, centre + half, from, to, tint);
  }

  void dot(const Vec3& point_world, float radius, ImU32 fill, float opacity = 1) {
    if (view_.depth(point_world) <= 0) return;
    const ImVec2 centre = at(point_world);
    disc(centre, radius + 1.25F, color::faded(color::kInk, 0.7F * opacity));
    disc(centre, radius, color::faded(fill, opacity));
  }

  void bone(int joint, const Vec3& to_world, bool is_in_chain, float opacity) {
    const auto* const hovered = std::get_if<Grip>(&ui_.pointers.hovered());
    const bool is_hovered = hovered != nullptr && hovered->joint == joint && !hovered->is_head();
    const bool is_picked = joint == editor_.selection().joint() && editor_.tool() == Tool::Rotate;
    if (is_in_chain || is_picked || is_hovered) {
      line(head(joint), to_world, color::faded(color::kInk, 0.45F), 5.5F);
      line(head(joint), to_world, is_in_chain || is_picked ? palette.accent : color::kWhite, 3);
    } else if (opacity > 0.05F) {
      line(head(joint), to_world, color::faded(color::kInk, 0.45F * opacity), 3.5F);
      line(head(joint), to_world, color::faded(color::kWhite, opacity), 1.5F);
    }
  }

  void draw_skeleton(float bone_opacity) {
    const std::vector<RigGuide::Bone>& bones = editor_.guide().bones;
    const std::vector<float> prominence = joint_prominence(editor_, view_);
    const bool is_for_fingers = ui_.state.is_touched || ui_.layout.has_bottom_bar;
    for (int j = 0; j < count(world_); ++j) {
      const int parent = bones[j].shown_parent;
      const float opacity = bone_opacity * (bone_opacity > 0.5F ? 1 : prominence[j]);
      const bool is_turned =
          parent == turning_end_ && (ui_.skeleton().main_child(parent) == j || j == editor_.selection().joint());
      if (bones[j].is_shown && parent >= 0 && (!bones[j].is_carried || editor_.tool() == Tool::Draw))
        bone(parent, head(j), in_chain_[j] || is_turned, opacity);
      if (bones[j].tip_local) bone(j, transform_point(world_[j], *bones[j].tip_local), j == turning_end_, opacity);
    }
    for (int j = 0; j < count(world_); ++j) {
      if (bones[j].is_shown && prominence[j] > 0.1F)
        dot(head(j), 1.2F + ((is_for_fingers ? 3.9F : 2.6F) * prominence[j]), color::kWhite, 0.95F * prominence[j]);
      if (bones[j].tip_local && prominence[j] > 0.1F)
        dot(transform_point(world_[j], *bones[j].tip_local), 2.2F, color::kWhite, 0.8F * prominence[j]);
    }
    for (const int joint : editor_.selection().joints()) dot(head(joint), is_for_fingers ? 9 : 5.5F, palette.accent);
    for (const int pin : ui_.scene().document().pins) {
      dot(head(pin), 10, color::kPin);
      if (view_.depth(head(pin)) > 0) list_.AddText(nullptr, 13, at(head(pin)) - ImVec2(6, 6), color::kInk, icon::kPin);
    }
  }

  void draw_body_handle(const BodyHandle& handle) {
    if (view_.depth(head(handle.joint)) <= 0) return;
    const ImU32 tint = color::kBodySides[handle.bone < kMiddleBones ? 2 : static_cast<int>(side_of(handle.bone))];
    list_.AddCircle(at(head(handle.joint)), kBodyHandlePixels, color::faded(color::kInk, 0.6F), 0, 5.5F);
    list_.AddCircle(at(head(handle.joint)), kBodyHandlePixels, tint, 0, 2.5F);
    const bool is_pinned = std::ranges::count(ui_.scene().document().pins, handle.joint) > 0;
    dot(head(handle.joint), is_pinned ? 6 : 3, is_pinned ? color::kPin : tint);
  }

  void draw_name(const Grip& grip) {
    if (grip.joint >= count(world_)) return;
    const Vec3 point_world = transform_point(world_[grip.joint], grip.point_local);
    if (grip.is_head()) list_.AddCircle(at(point_world), 9, color::kWhite, 0, 2);
    draw_label(legible(joint_label(ui_.skeleton(), grip.joint)), at(point_world) - ImVec2(0, 20), {0.5F, 1});
  }

  /// `pivot` is the point of the label, from 0 to 1, that goes at the pixel.
  void draw_label(const std::string& label, const ImVec2& pixel, const ImVec2& pivot) {
    const ImVec2 size = ImGui::CalcTextSize(label.c_str());
    const ImVec2 corner = pixel - (size * pivot);
    list_.AddRectFilled(corner - ImVec2(7, 3), corner + size + ImVec2(7, 3), color::faded(palette.panel, 0.9F), 6);
    list_.AddText(corner, palette.text, label.c_str());
  }

  /// The label goes on the side that is away from `middle_world`.
  void draw_landmark(int joint, const std::string& label, ImU32 tint, const std::optional<Vec3>& middle_world = {}) {
    if (view_.depth(head(joint)) <= 0) return;
    dot(head(joint), 6, tint);
    const bool goes_left = middle_world && at(head(joint)).x < at(*middle_world).x - 1;
    draw_label(label, at(head(joint)) + ImVec2(goes_left ? -20 : 20, 0), {goes_left ? 1.0F : 0.0F, 0.5F});
  }

  void draw_map(const BoneMap& map, bool has_labels) {
    const auto tint_of = [](int bone) {
      return color::kBodySides[bone < kMiddleBones ? 2 : static_cast<int>(side_of(bone))];
    };
    for (int bone = 1; bone < kHumanoidBones; ++bone) {
      const int joint = map.joints[bone];
      if (joint < 0 || part_of(bone) == Part::Eye || part_of(bone) == Part::Jaw) continue;
      int above = parent_bone(bone);
      while (map.joints[above] < 0) above = parent_bone(above);
      const bool is_finger = part_of(bone) >= Part::Thumb;
      line(head(map.joints[above]), head(joint), color::faded(color::kInk, 0.5F), is_finger ? 3 : 6);
      line(head(map.joints[above]), head(joint), tint_of(bone), is_finger ? 1.5F : 3.5F);
    }
    for (int bone = 0; bone < kHumanoidBones; ++bone) {
      const int joint = map.joints[bone];
      const Part part = part_of(bone);
      if (joint < 0 || part >= Part::Thumb || part == Part::Eye || part == Part::Jaw) continue;
      dot(head(joint), 3.5F, tint_of(bone));
      if (!has_labels) continue;
      const char* const side = side_of(bone) == Side::Left ? "Left " : "Right ";
      if (part == Part::Hips || part == Part::Head)
        draw_landmark(joint, part == Part::Hips ? "Hips" : "Head", tint_of(bone));
      if (part == Part::Hand || part == Part::Foot)
        draw_landmark(joint, text({side, part == Part::Hand ? "hand" : "foot"}), tint_of(bone), head(map(Part::Hips)));
    }
    for (const int joint : editor_.selection().joints()) dot(head(joint), 5.5F, palette.accent);
  }

  /// In the axes' own colours, unless `tint` says otherwise.
  void draw_limits(int joint, ImU32 tint) {
    if (joint >= count(world_) || view_.depth(head(joint)) <= 0) return;
    for (const LimitOutline& outline :
         outline_limits(editor_, joint, kLimitPixels / view_.pixels_per_unit(head(joint)))) {
      const ImU32 own_tint = outline.axis < 0 ? color::kPole : color::kAxes[outline.axis];
      const ImU32 edge = tint != 0 ? tint : own_tint;
      std::vector<ImVec2> points(outline.points_world.size());
      std::ranges::transform(outline.points_world, points.begin(), [&](const Vec3& point) { return at(point); });
      const ImDrawListFlags flags =
          std::exchange(list_.Flags, ImDrawListFlags_None);  // soft edges would show every seam
      for (int i = 1; i < count(points); ++i)
        list_.AddTriangleFilled(at(head(joint)), points[i - 1], points[i], color::faded(edge, 0.22F));
      list_.Flags = flags;
      if (outline.axis >= 0) points.push_back(at(head(joint)));
      list_.AddPolyline(points.data(), count(points), color::faded(edge, 0.8F), ImDrawFlags_Closed, 1.25F);
    }
    if (const auto& slide = ui_.skeleton()[joint].translation_limits; slide && tint == 0 && is_editing_joint())
      draw_slide(joint, *slide);
  }

  void draw_slide(int joint, const Range3& range) {
    const int parent = ui_.skeleton().parent(joint);
    const Box3 box(range.min, range.max);
    const auto corner = [&](unsigned index) {
      const Vec3 point_parent =
          ui_.skeleton()[joint].rest.translation + box.corner(static_cast<Box3::CornerType>(index));
      return parent < 0 ? point_parent : transform_point(world_[parent], point_parent);
    };
    for (unsigned index = 0; index < 8; ++index) {
      for (unsigned k = 0; k < 3; ++k) {
        if ((index >> k & 1U) == 0)
          line(corner(index), corner(index | 1U << k), color::faded(color::kAxes[k], 0.4F), 1);
      }
    }
  }

  void draw_miss(const DragFeedback& feedback) {
    dashes(feedback.actual_world, feedback.wanted_world, palette.warning);
    list_.AddCircle(at(feedback.wanted_world), 5, palette.warning, 0, 1.5F);
    if (feedback.result.limiting_joint >= 0) draw_limits(feedback.result.limiting_joint, palette.warning);
  }

  void draw_ring(const Ring& ring) {
    const auto* const hovered = std::get_if<RingGrip>(&ui_.pointers.hovered());
    const bool is_hovered = hovered != nullptr && hovered->ring.axis == ring.axis;
    const ImU32 tint = editor_.tool() == Tool::Place || ring.is_whole ? palette.accent : color::kAxes[ring.axis];
    for (int step = 0; step <= kRingSegments; ++step) {
      const float angle = 2 * kPi * static_cast<float>(step) / kRingSegments;
      const bool is_shown = ring.shows(angle, view_);
      if (is_shown) list_.PathLineTo(at(ring.at(angle)));
      if (!is_shown || step == kRingSegments) list_.PathStroke(tint, 0, is_hovered ? 4.5F : 2.5F);
    }
  }

  void draw_marker(const Marker& marker) {
    if (view_.depth(marker.position_world) <= 0) return;
    const auto* const hovered = std::get_if<Marker>(&ui_.pointers.hovered());
    const float grow = hovered != nullptr && hovered->is_same(marker) ? 2 : 0;
    if (marker.kind == MarkerKind::Gaze) {
      dashes(head(editor_.selection().joint()), marker.position_world, palette.accent);
      dot(marker.position_world, 12 + grow, palette.accent_fill);
      return list_.AddText(at(marker.position_world) - ImVec2(8, 9), palette.on_accent, icon::kEye);
    }
    const Handle* const handle = marker.handle < 0 ? nullptr : &ui_.scene().handle(marker.handle);
    const int root = handle != nullptr ? handle->root : editor_.chain_tool().parameters.chain_start;
    const int end = handle != nullptr ? handle->end : editor_.chain_tool().parameters.chain_end;
    const ImVec2 centre = at(marker.position_world);

    if (marker.kind == MarkerKind::Target) {
      const bool is_met = handle != nullptr ? result_of(editor_.scene(), *handle).reached()
                                            : editor_.chain_tool().result.value_or(SolveResult{}).reached();
      const ImU32 tint = is_met ? palette.good : palette.warning;
      const bool aims = handle != nullptr && handle->solver->aims;
      if (aims || (!is_met && ui_.pointers.drag() == nullptr)) dashes(head(end), marker.position_world, tint);
      list_.AddCircle(centre, 10 + grow, color::faded(color::kInk, 0.6F), 0, 5.5F);
      list_.AddCircle(centre, 10 + grow, tint, 0, 2.5F);
      dot(marker.position_world, 3, tint);
    } else if (marker.kind == MarkerKind::Pole) {
      dashes((head(root) + head(end)) / 2, marker.position_world, color::faded(color::kPole, 0.7F));
      list_.AddNgonFilled(centre, 10 + grow, color::faded(color::kInk, 0.7F), 4);
      list_.AddNgonFilled(centre, 8 + grow, color::kPole, 4);
    } else {
      dashes(marker.position_world, handle->curve[marker.index + 1], color::faded(color::kPole, 0.5F));
      dot(marker.position_world, 6.5F + grow, color::kPole);
    }
  }

  const Ui& ui_;
  const Editor& editor_;
  View view_;
  const std::vector<Mat4>& world_;
  ImDrawList& list_;
  /// For each joint: whether the bone that ends at it is being turned.
  std::vector<bool> in_chain_;
  int turning_end_ = -2;
};

}  // namespace

void draw_overlay(const Ui& ui) { Overlay(ui).draw(); }

}  // namespace limber::viewer
