#include "bindings/posing.h"
#include "posing/crowd_drag.h"

namespace limber::bindings {

EMSCRIPTEN_BINDINGS(drag) {
  emscripten::enum_<DragTool>("DragTool")
      .value("move", DragTool::Move)
      .value("rotate", DragTool::Rotate)
      .value("ik", DragTool::Chain)
      .value("look", DragTool::Look)
      .value("body", DragTool::Body)
      .value("place", DragTool::Place)
      .value("draw", DragTool::Draw)
      .value("handle", DragTool::Handle);
  emscripten::enum_<DragPart>("DragPart")
      .value("target", DragPart::Target)
      .value("pole", DragPart::Pole)
      .value("curve", DragPart::CurvePoint);
  emscripten::value_object<DragRing>("DragRing")
      .field("centre", &DragRing::centre_world)
      .field("first", &DragRing::first_world)
      .field("second", &DragRing::second_world)
      .field("axis", &DragRing::axis);
  emscripten::register_optional<DragRing>();
  emscripten::value_object<DragOptions>("DragOptions")
      .field("tool", &DragOptions::tool)
      .field("joint", &DragOptions::joint)
      .field("point", &DragOptions::point_local)
      .field("toViewer", &DragOptions::to_viewer_world)
      .field("symmetry", &DragOptions::symmetry)
      .field("plain", &DragOptions::is_plain)
      .field("poseOnly", &DragOptions::moves_pose_only)
      .field("root", &DragOptions::root)
      .field(
          "together", +[](const DragOptions& options) { return List<int>(options.together); },
          +[](DragOptions& options, const List<int>& joints) { options.together = joints.items(); })
      .field("ring", &DragOptions::ring)
      .field("part", &DragOptions::part)
      .field("handle", &DragOptions::handle)
      .field("curvePoint", &DragOptions::curve_point)
      .field("solver", &DragOptions::solver)
      .field("iterations", &DragOptions::iterations)
      .field("tolerance", &DragOptions::tolerance)
      .field("ikWeight", &DragOptions::ik_weight)
      .field("target", &DragOptions::target_world)
      .field("pole", &DragOptions::pole_world)
      .field(
          "rotations", +[](const DragOptions& options) { return Typed<float>(options.start_rotations); },
          +[](DragOptions& options, const Typed<float>& rotations) { options.start_rotations = rotations.items(); });

  emscripten::value_object<Obstacle>("Obstacle")
      .field("heldJoint", &Obstacle::held_joint)
      .field("isFloor", &Obstacle::is_floor)
      .field("solidJoint", &Obstacle::solid_joint)
      .field("prop", &Obstacle::prop);
  emscripten::class_<CrowdDrag>("Drag")
      .function("to", guarded([](CrowdDrag& drag, Scene& scene, double x, double y, double z) {
                  return share_body_result(drag.to(scene, {x, y, z}));
                }))
      .function("isTrailing", &CrowdDrag::is_trailing)
      .function("end", guarded([](CrowdDrag& drag, Scene& scene) { drag.end(scene); }))
      .function("cancel", guarded([](CrowdDrag& drag, Scene& scene) { drag.cancel(scene); }));
  emscripten::function("beginDrag", guarded([](Scene& scene, const DragOptions& options) {
                         return std::make_unique<CrowdDrag>(scene, options);
                       }));
}

}  // namespace limber::bindings
