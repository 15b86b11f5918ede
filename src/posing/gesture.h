#pragma once

#include <memory>

#include "posing/drag_options.h"
#include "posing/rig_guide.h"

// What each tool makes of a drag's points. Drag adds what they all share: symmetry, pins, handles and the verdict.
namespace limber {

struct DragStep {
  Vec3d point_world;
  /// Radians that a joint may turn for it.
  float most_turn;
  /// It is the same point as the last.
  bool is_repeat;
  /// Nothing follows it closely, so it is met as exactly as can be, and not eased.
  bool is_exact;
};

/// What else than its own limb keeps a joint from its point.
struct Obstacle {
  /// A joint that is pinned or planted, or -1.
  int held_joint = -1;
  bool is_floor = false;
  /// The joint of a part of a figure that is in the way, or -1.
  int solid_joint = -1;
  /// The id of a prop that is in the way, or -1.
  int prop = -1;
};

class Gesture {
 public:
  virtual ~Gesture() = default;

  /// Returns the pose that the point asks for; or edits the scene itself, and returns nothing.
  virtual std::optional<Pose> move(Scene& scene, const DragStep& step) = 0;
  /// Whether it keeps its own idea of this joint, and so would undo another's edit of it.
  virtual bool moves(int /*joint*/) const { return false; }
  virtual void finish(Scene& /*scene*/) {}

  /// What is meant to get to the points; absent where nothing is. Its chain is the joints that are being turned.
  std::optional<Goal> goal;
  SolveReport report;
  Obstacle obstacle;
  /// The places that its poses hold.
  std::vector<PinPlace> held;
  /// A joint whose own pin goes along with it, or -1.
  int unpinned_joint = -1;
  /// Another move to the same point would get nearer.
  bool is_trailing = false;
  /// It only steers, so a joint that is not at the point is no miss worth telling the user of.
  bool is_steering = false;
  /// The goal's target is not the point, which is a pole.
  bool has_own_target = false;
  /// Handles follow the limbs that it moves, and do not take them back.
  bool carries_handles = false;
};

// In move_gestures.cpp:
std::unique_ptr<Gesture> begin_move(const Scene& scene, const RigGuide& guide, const DragOptions& options);
/// The highest joint that a Move of this one turns.
int root_of_move(const Scene& scene, const RigGuide& guide, int joint);
// In group_gesture.cpp:
std::unique_ptr<Gesture> begin_group(const Scene& scene, const RigGuide& guide, const DragOptions& options);
/// A copy in which these joints are not pinned.
Scene without_pins(const Scene& scene, std::span<const int> joints);
// In carry_gesture.cpp:
std::unique_ptr<Gesture> begin_carry(const Scene& scene, const RigGuide& guide, const DragOptions& options);
// In joint_gestures.cpp:
std::unique_ptr<Gesture> begin_rotate(const Scene& scene, const RigGuide& guide, const DragOptions& options);
std::unique_ptr<Gesture> begin_chain(const Scene& scene, const RigGuide& guide, const DragOptions& options);
std::unique_ptr<Gesture> begin_look(const Scene& scene, const DragOptions& options);
// In six_handles.cpp:
std::unique_ptr<Gesture> begin_body(const Scene& scene, const RigGuide& guide, const DragOptions& options);
// In document_gestures.cpp:
std::unique_ptr<Gesture> begin_place(const Scene& scene, const RigGuide& guide, const DragOptions& options);
std::unique_ptr<Gesture> begin_draw(const Scene& scene, const RigGuide& guide, const DragOptions& options);
std::unique_ptr<Gesture> begin_handle(const Scene& scene, const DragOptions& options);

/// Gives a document the poses, the pins' places and the handles' settings of an earlier state of it.
void restore_poses(const Document& from, Document& document);

/// How far a drag's points have gone round a ring, counting whole turns.
class RingTurn {
 public:
  explicit RingTurn(const DragRing& ring) : ring_(ring) {}

  float radians_at(const Vec3d& point_world);
  /// The same as a rotation in the world.
  Quat rotation_at(const Vec3d& point_world);

 private:
  DragRing ring_;
  float angle_ = 0;
};

}  // namespace limber
