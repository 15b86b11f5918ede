// The calls on a Scene that are made on every frame, and so are compiled for speed.
#include "base/error.h"
#include "math/checks.h"
#include "rig/kinematics.h"
#include "scene/pins.h"
#include "scene/props.h"
#include "scene/scene.h"

namespace limber {
namespace {

/// Assigning whole transforms in a loop becomes a call out of the wasm module, which costs more than a short copy.
inline void copy_in_line(const Transform& from, Transform& to) {
  to.rotation = from.rotation;
  to.translation = from.translation;
  to.scale = from.scale;
}

/// Of x y z w, four rotations at a time.
[[gnu::flatten]] inline bool are_all_units(std::span<const float> rotations) {
  Eigen::Array4f excess = Eigen::Array4f::Zero();
  const auto add = [&](const Eigen::Array4f& squared_lengths) {
    const Eigen::Array4f beyond = (squared_lengths - 1).abs() - 1e-6F;
    excess += beyond + beyond.abs();  // Unlike a maximum, this keeps a NaN.
  };
  size_t at = 0;
  for (; at + 16 <= rotations.size(); at += 16) {
    Mat4 squares = Mat4::Map(&rotations[at]).cwiseAbs2();
    squares.transposeInPlace();
    add((squares.col(0) + squares.col(1)) + (squares.col(2) + squares.col(3)));
  }
  for (; at < rotations.size(); at += 4) add(Eigen::Array4f::Constant(Vec4::Map(&rotations[at]).squaredNorm()));
  return excess.sum() == 0;
}

}  // namespace

int Scene::pose_was_set(int joint) {
  pose_changed(joint);
  return document_.pins.empty() ? 0 : carry_pins(document_, true, joint);
}

void Scene::set_rotations(std::span<const float> rotations) {
  const int size = skeleton().size();
  if (count(rotations) != 4 * size) {
    refuse({"rotations needs 4 numbers for each of ", size, " joints, but has ", count(rotations)});
  }
  const auto rotation_at = [&](int joint) { return Quat(&rotations[4 * static_cast<size_t>(joint)]); };
  const bool are_units = are_all_units(rotations);
  for (int j = 0; j < size && !are_units; ++j) {
    if (!is_usable(rotation_at(j)))
      checked_rotation(rotation_at(j), text({"the rotation of ", skeleton().describe(j)}));
  }
  const GripWatch grips(document_);
  Transform* const fk = document_.fk_pose.data();
  Transform* const shown = document_.shown_pose.data();
  if (are_units) {
#pragma GCC unroll 4
    for (int j = 0; j < size; ++j) fk[j].rotation = shown[j].rotation = rotation_at(j);
  } else {
    for (int j = 0; j < size; ++j) fk[j].rotation = shown[j].rotation = checked_rotation(rotation_at(j), "rotation");
  }
  solver_.forget();
  pose_was_set();
  grips.keep(*this);
}

void Scene::offer_local(int joint, const Transform& local) {
  if (local == document_.fk_pose[joint]) return;
  document_.fk_pose[joint] = document_.shown_pose[joint] = local;
  solver_.forget(joint);
  pose_was_set(joint);
}

void Scene::offer_locals(std::span<const int> joints, std::span<const Transform> locals) {
  for (int i = 0; i < count(joints); ++i) {
    copy_in_line(locals[i], document_.fk_pose[joints[i]]);
    copy_in_line(locals[i], document_.shown_pose[joints[i]]);
  }
  solver_.forget();
  pose_was_set();
}

void Scene::assume_rest_pose() {
  const GripWatch grips(document_);
  const Pose& rest = skeleton().rest_pose();
  for (size_t j = 0; j < rest.size(); ++j) {
    copy_in_line(rest[j], document_.fk_pose[j]);
    copy_in_line(rest[j], document_.shown_pose[j]);
  }
  solver_.forget();
  if (const int moved = pose_was_set(); moved > 0) notice_ = moved_pins_notice(moved);
  grips.keep(*this);
}

const std::vector<Mat4>& Scene::world_matrices() const {
  if (is_world_stale_) forward_kinematics(skeleton(), pose(), world_);
  is_world_stale_ = false;
  return world_;
}

int Scene::handle_index(int id) const {
  const auto found = std::ranges::lower_bound(document_.handles, id, {}, &Handle::id);
  if (found == document_.handles.end() || found->id != id) refuse({"there is no handle ", id});
  return static_cast<int>(found - document_.handles.begin());
}

void Scene::set_target(int id, const Vec3& target_world, const Vec3& remainder) {
  // Until a handle is removed, ids are indices.
  const bool is_index = id >= 0 && id < count(document_.handles) && document_.handles[id].id == id;
  Handle& handle = document_.handles[is_index ? id : handle_index(id)];
  if (!(target_world.cwiseAbs().sum() <= capacity::kMagnitude)) check_vector(target_world, "target");
  handle.target = target_world;
  handle.target_remainder = remainder;
  if (handle.solver->takes_curve) handle.curve.back() = target_world;
  ++revision_;
}

template <class Solve>
void Scene::show_solved(Solve solve) {
  const GripWatch grips(document_);
  const Transform* const fk = document_.fk_pose.data();
  Transform* const shown = document_.shown_pose.data();
  for (int j = 0, size = skeleton().size(); j < size; ++j) copy_in_line(fk[j], shown[j]);
  solve();
  pose_changed();
  if (!document_.pins.empty()) carry_pins(document_, false);
  grips.keep(*this, false);
}

std::span<const HandleResult> Scene::solve() {
  std::span<const HandleResult> results;
  show_solved([&] { results = solver_.solve(skeleton(), document_.handles, dimensions(), document_.shown_pose); });
  return results;
}

void Scene::update() {
  show_solved([&] { solver_.run(skeleton(), document_.handles, dimensions(), document_.shown_pose); });
}

}  // namespace limber
