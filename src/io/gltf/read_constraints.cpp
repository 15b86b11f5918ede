#include "io/gltf/read_constraints.h"

namespace limber {
namespace {

/// Each is evaluated at every change of the pose. An avatar has a few dozen.
constexpr int kMostConstraints = 500;

struct NodeConstraint {
  JointConstraint::Kind kind;
  int node;
  int source;
  Field settings;
};

std::vector<NodeConstraint> node_constraints(const Field& root) {
  constexpr std::array kKinds = {"rotation", "roll", "aim"};
  std::vector<NodeConstraint> found;
  const Field nodes = root["nodes"];
  for (int node = 0; node < nodes.size(); ++node) {
    const Field constraint = nodes.at(node).extension("VRMC_node_constraint")["constraint"];
    for (int kind = 0; constraint && kind < count(kKinds); ++kind) {
      const Field settings = constraint[kKinds[kind]];
      if (!settings) continue;
      // A broken constraint is no reason to refuse an avatar.
      const double source = settings["source"].number_or(-1);
      const bool has_source = source >= 0 && source < nodes.size();
      found.push_back(
          {static_cast<JointConstraint::Kind>(kind), node, has_source ? static_cast<int>(source) : -1, settings});
      break;
    }
  }
  return found;
}

/// "X" and "PositiveX" are the same.
std::optional<Vec3> axis_named(std::string_view name) {
  if (name.empty() || name.back() < 'X' || name.back() > 'Z') return std::nullopt;
  return Vec3::Unit(name.back() - 'X') * (name.starts_with("Negative") ? -1 : 1);
}

/// The nodes whose rotations a constraint reads. An aim reads places in the world, and so all that is above them.
std::vector<int> nodes_read_by(const NodeTree& tree, const NodeConstraint& constraint) {
  if (constraint.kind != JointConstraint::Kind::Aim) return {constraint.source};
  std::vector<int> read;
  for (const int start : {constraint.node, constraint.source}) {
    for (int above = tree.parents[start]; above >= 0; above = tree.parents[above]) read.push_back(above);
  }
  return read;
}

}  // namespace

std::vector<int> constraint_nodes(const Field& root) {
  std::vector<int> nodes;
  for (const NodeConstraint& constraint : node_constraints(root)) {
    if (constraint.source >= 0) nodes.insert(nodes.end(), {constraint.node, constraint.source});
  }
  return nodes;
}

std::vector<JointConstraint> read_constraints(GltfFile& file, const NodeTree& tree) {
  const Field nodes = file.root()["nodes"];
  std::vector<NodeConstraint> waiting = node_constraints(file.root());
  const int listed = count(waiting);
  std::erase_if(waiting, [&](const NodeConstraint& constraint) {
    return listed > kMostConstraints || constraint.source < 0 || tree.joints[constraint.node] < 0 ||
           tree.joints[constraint.source] < 0;
  });

  // Kahn's topological sort. Those in a cycle are never ready.
  std::vector<std::vector<int>> dependents(waiting.size());
  std::vector<int> unmet(waiting.size());
  std::vector<int> ready;
  std::vector<int> constraint_of_node(nodes.size(), -1);
  for (int c = 0; c < count(waiting); ++c) constraint_of_node[waiting[c].node] = c;
  for (int second = 0; second < count(waiting); ++second) {
    for (const int node : nodes_read_by(tree, waiting[second])) {
      if (constraint_of_node[node] < 0) continue;
      dependents[constraint_of_node[node]].push_back(second);
      ++unmet[second];
    }
    if (unmet[second] == 0) ready.push_back(second);
  }
  std::vector<JointConstraint> constraints;
  for (int next = 0; next < count(ready); ++next) {
    for (const int dependent : dependents[ready[next]]) {
      if (--unmet[dependent] == 0) ready.push_back(dependent);
    }
    const auto& [kind, node, source, settings] = waiting[ready[next]];
    const std::optional<Vec3> axis =
        axis_named(settings[kind == JointConstraint::Kind::Aim ? "aimAxis" : "rollAxis"].string());
    if (!axis && kind != JointConstraint::Kind::Rotation) continue;
    constraints.push_back({kind, tree.joints[node], tree.joints[source], axis.value_or(kUnitX),
                           std::clamp(settings["weight"].real_or(1), 0.0F, 1.0F),
                           transform_of_node(nodes.at(node)).rotation, transform_of_node(nodes.at(source)).rotation});
  }
  if (listed > kMostConstraints) {
    file.warn({"The model has ", listed, " node constraints, and Limber follows up to ", kMostConstraints,
               ", so all are ignored."});
  } else if (count(constraints) < listed) {
    file.warn({listed - count(constraints),
               " of the model's node constraints are ignored, as they lack a source or an axis, or depend on each "
               "other in a circle."});
  }
  return constraints;
}

}  // namespace limber
