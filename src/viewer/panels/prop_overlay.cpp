// The picked prop's outline and handles.
#include "viewer/editor/prop_gizmo.h"
#include "viewer/panels/ui.h"

namespace limber::viewer {
namespace {

/// Only the ends of the edges are drawn, so that the box hides little.
void draw_prop_box(const Ui& ui, const View& view, const Prop& prop, ImU32 tint) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const std::array<Vec3, 8> corners = corners_world(ui.scene(), prop);
  for (const bool is_halo : {true, false}) {
    for (unsigned corner = 0; corner < 8; ++corner) {
      for (unsigned k = 0; k < 3; ++k) {
        const Vec3 edge = corners[corner ^ (1U << k)] - corners[corner];
        const float pixels = edge.norm() * view.pixels_per_unit(corners[corner]);
        const Vec3 end = corners[corner] + edge * std::min(0.25F, 14 / pixels);
        if (view.depth(corners[corner]) <= 0 || view.depth(end) <= 0) continue;
        list.AddLine(to_im(view.project(corners[corner])), to_im(view.project(end)),
                     is_halo ? color::faded(color::kInk, 0.25F) : tint, is_halo ? 3 : 1.5F);
      }
    }
  }
}

void draw_prop_handle(const View& view, const PropPick& handle, float radius) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImU32 tint = handle.part == PropPart::Scale ? color::kWhite : color::kAxes[handle.axis];
  const ImU32 halo = color::faded(color::kInk, 0.6F);
  const Vec2 from = view.project(handle.from_world);
  const Vec2 tip = view.project(handle.point_world);
  const Vec2 along = (tip - from).normalized();
  const bool is_arrow = handle.part == PropPart::Arrow;
  if (is_arrow) list.AddLine(to_im(from), to_im(tip - along * radius), halo, 4.5F);
  list.AddLine(to_im(from), to_im(tip - along * radius), tint, is_arrow ? 2.5F : 1);
  for (const float size : {radius + 1.5F, radius}) {
    const ImU32 fill = size > radius ? halo : tint;
    if (is_arrow) {
      const Vec2 side = Vec2(-along.y(), along.x()) * (1.1F * size);
      const Vec2 base = tip - along * (size + 2);
      list.AddTriangleFilled(to_im(tip + along * (1.3F * size)), to_im(base + side), to_im(base - side), fill);
    } else {
      list.AddRectFilled(to_im(tip) - ImVec2(size, size), to_im(tip) + ImVec2(size, size), fill, 2);
    }
  }
}

}  // namespace

void draw_prop_overlay(const Ui& ui) {
  const Editor& editor = ui.editor;
  if (editor.is_read_only) return;
  const View view = editor.view();
  const auto* const hovered = std::get_if<PropPick>(&ui.pointers.hovered());
  for (const Prop& prop : *ui.scene().document().props) {
    const bool is_picked = prop.id == editor.selection().prop();
    if (is_picked || (hovered != nullptr && hovered->prop == prop.id))
      draw_prop_box(ui, view, prop, is_picked ? palette.accent : color::faded(color::kWhite, 0.6F));
  }
  for (const PropPick& handle : list_prop_handles(editor, view)) {
    const bool is_hovered = hovered != nullptr && hovered->part == handle.part && hovered->axis == handle.axis;
    draw_prop_handle(view, handle, is_hovered || ui.state.is_touched ? 7 : 5);
  }
}

const char* prop_hint(const Ui& ui) {
  const Prop* const prop = ui.editor.picked_prop();
  if (prop == nullptr || !handles_props(ui.editor.tool())) return nullptr;
  if (ui.editor.tool() == Tool::Rotate) return "Drag the prop, or one of its rings, to turn it.";
  if (ui.editor.tool() == Tool::Place) return "A coloured square stretches the prop.";
  if (!prop->grips.empty()) return "Drag the prop, and the hands go with it.";
  if (ui.scene().dimensions() == Dimensions::Two) return "Drag the prop. Its square scales it.";
  return ui.layout.is_narrow ? "Drag the prop, or its ring to turn it."
                             : "Drag the prop to slide it. The ring turns it, and the square scales it.";
}

}  // namespace limber::viewer
