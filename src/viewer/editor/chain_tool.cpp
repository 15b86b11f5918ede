#include "viewer/editor/chain_tool.h"

#include "ik/chain_solvers.h"

namespace limber::viewer {

// More iterations than the API's default, so that the end stays under the pointer.
ChainTool::ChainTool() : parameters{.solver = &find_solver("twoBone"), .iterations = 100} {}

void ChainTool::pick(const Scene& scene, int end) {
  set_chain(scene, limb_start(scene, end, parameters.solver->is_two_bone), end);
}

void ChainTool::set_chain(const Scene& scene, int start, int end) {
  chain_goal(scene.skeleton(), start, end, "the chain's start", "its end");
  parameters.chain_start = start;
  parameters.chain_end = end;
  parameters.target_world = scene.world_position(end);
  parameters.pole_world.reset();
  start_pose_ = left_pose_ = scene.pose();
  result = SolveResult{};
}

DragOptions ChainTool::drag_options(const Scene& scene, float rig_size) const {
  DragOptions options{.tool = DragTool::Chain,
                      .joint = parameters.chain_end,
                      .root = parameters.chain_start,
                      .solver = parameters.solver->name,
                      .iterations = parameters.iterations,
                      .tolerance = tolerance_share * rig_size,
                      .ik_weight = parameters.ik_weight,
                      .target_world = parameters.target_world,
                      .pole_world = parameters.pole_world};
  if (start_pose_ == scene.pose()) return options;
  for (const Transform& local : start_pose_) {
    const Vec4& numbers = local.rotation.coeffs();
    options.start_rotations.insert(options.start_rotations.end(), numbers.begin(), numbers.end());
  }
  return options;
}

void ChainTool::take(const Scene& scene, const Drag& drag) {
  const bool moves_pole = drag.options().part == DragPart::Pole;
  (moves_pole ? parameters.pole_world : parameters.target_world) = drag.point_world().cast<float>();
  left_pose_ = scene.pose();
  result = drag.feedback().result;
}

void ChainTool::apply(Scene& scene, const RigGuide& guide, bool symmetry) {
  if (!has_chain()) return;
  DragOptions options = drag_options(scene, guide.size);
  options.symmetry = symmetry;
  Drag drag(scene, guide, options);
  drag.to(scene, parameters.target_world->cast<double>());
  drag.end(scene);
  take(scene, drag);
}

void ChainTool::follow(const Scene& scene) {
  if (!has_chain() || scene.pose() == left_pose_) return;
  // An edit of the rig may have taken the chain apart.
  const int last = chain_end_for(scene.skeleton(), parameters.chain_start, parameters.chain_end);
  if (!scene.skeleton().is_within(last, parameters.chain_start)) return clear();
  set_chain(scene, parameters.chain_start, parameters.chain_end);
}

std::optional<Vec3> ChainTool::shown_pole(const Scene& scene) const {
  if (!has_chain() || !parameters.solver->takes_pole) return std::nullopt;
  if (!has_two_bones(scene.skeleton(), parameters.chain_start, parameters.chain_end)) return std::nullopt;
  if (parameters.pole_world) return parameters.pole_world;
  const Goal chain = chain_goal(scene.skeleton(), parameters.chain_start, parameters.chain_end);
  return resting_pole(scene, two_bone_goal(scene.skeleton(), chain));
}

}  // namespace limber::viewer
