#pragma once

#include <functional>

#include "base/function_ref.h"
#include "rig/pose_data.h"
#include "scene/document.h"
#include "scene/handle_solver.h"

namespace limber {

enum class BonePoint : std::uint8_t { Head, Tail };

/// The channels of a local transform to set. The others stay as they are.
struct LocalChange {
  std::optional<Quat> rotation;
  std::optional<Vec3> translation;
  std::optional<Vec3> scale;
};

/// Changes an FK pose that was sampled at a frame of the active clip.
using PoseAdjustment = std::function<void(double frame, Pose& fk_pose)>;

/// A document, kept valid, with the solvers' memory and the world matrices. FK edits write both the FK pose and the
/// shown one; solve() and set_frame() run the handles to make the shown pose; every getter reads the shown pose.
/// A call that throws changes nothing.
class Scene {
 public:
  /// Checks the document, but for the values of its keys, which whatever made them has checked. Multi-chain IK
  /// carries on from its shown pose.
  explicit Scene(Document document);

  const Document& document() const { return document_; }
  /// The way to make any change that has no call of its own: `change` works on a copy, which is then checked whole.
  /// Pins follow the joints that it moves.
  void edit(FunctionRef<void(Document&)> change);
  /// Takes another document as it is, once check_document() has passed it. Multi-chain IK carries on from its shown
  /// pose.
  void restore(Document document);
  /// Puts another document's figures after these, as append_document() does. It must have passed check_document().
  void add(const Document& added);
  /// One figure as a scene of its own, with its pins, handles and morphs. It has no clips, and the props lie where they
  /// are shown.
  Scene figure_alone(int figure) const;
  /// Takes what has been done to that scene's joints, pins, handles and morphs, of which none may have come or gone.
  void take_figure(int figure, const Scene& alone);
  /// What the last edit(), reset or struck pose did that was not asked for, as a sentence for the user; or empty.
  const std::string& notice() const { return notice_; }
  void set_notice(std::string notice) { notice_ = std::move(notice); }
  const Skeleton& skeleton() const { return *document_.skeleton; }
  const Pose& pose() const { return document_.shown_pose; }
  Dimensions dimensions() const { return document_.dimensions; }
  /// Grows with every change to the document, and with every change to the skeleton.
  std::uint32_t revision() const { return revision_; }
  /// Leaves out moves of the camera.
  std::uint32_t edit_count() const { return revision_ - camera_moves_; }
  std::uint32_t skeleton_revision() const { return skeleton_revision_; }

  void set_dimensions(Dimensions dimensions);
  void set_camera(const std::optional<Camera>& camera);
  void set_upright(const Quat& upright);
  void set_light(const Light& light);
  void set_reference(Reference reference);
  /// Whether the joints' rotation limits hold. The pose stays as it is.
  void set_obeys_limits(bool obeys);
  /// A joint that is newly pinned is held where it is now.
  void set_pins(std::span<const int> pins);
  /// Where a solve should hold a joint: at its pin, or where the last solve held it if it is still there, or else
  /// where it is. So no run of solves lets it creep.
  PinPlace place_to_hold(int joint) const;
  /// Along the upright Y. With none, the floor is under the figures.
  void set_floor_height(std::optional<float> height);

  void set_local(int joint, const LocalChange& change);
  /// x y z w for each joint.
  void set_rotations(std::span<const float> rotations);
  void set_pose(Pose pose);
  /// The rest pose with these changes. All three axes count, in 2D too, so that pose data always comes back whole.
  void set_pose_data(std::span<const JointChange> changes);
  /// The shown pose as changes from rest. A joint that is as set_pose_data() left it has the numbers that it was given.
  std::vector<JointChange> pose_data() const { return changes_from_rest(skeleton(), pose(), given_pose_data_); }
  /// Takes as FK edits the joints in which a pose differs from the shown one. `held` are the places that the solve
  /// which made it was holding; other pins follow their joints. Returns how many of those moved.
  int edit_pose(const Pose& pose, std::span<const PinPlace> held = {});
  /// Takes a valid transform as an FK edit, unless it is the FK pose's already.
  void offer_local(int joint, const Transform& local);
  /// Takes valid transforms as FK edits, one for each of these joints.
  void offer_locals(std::span<const int> joints, std::span<const Transform> locals);
  void assume_rest_pose();
  /// Makes the shown pose the rest pose, and turns every handle that has no memory back on.
  void set_rest_pose();
  /// Makes the shown pose the FK pose.
  void apply_pose();
  /// Its parent and rest transform are not for this call to change.
  void update_joint(int joint, Joint changed);

  /// By its index in the document. scene/morphs.h sets them by name.
  void set_morph_weight(int morph, float weight);

  const std::vector<Mat4>& world_matrices() const;
  Vec3 world_position(int joint, BonePoint point = BonePoint::Head) const;
  /// The same, with more digits where the joint is far from the origin.
  Vec3d precise_world_position(int joint, BonePoint point = BonePoint::Head) const;

  int add_handle(const HandleChange& description);
  const Handle& handle(int id) const { return document_.handles[handle_index(id)]; }
  void update_handle(int id, const HandleChange& change);
  void remove_handle(int id);
  /// See rounding_remainder().
  void set_target(int id, const Vec3& target_world, const Vec3& remainder = kZeroVector);
  std::span<const HandleResult> solve();
  /// The same, without the cost of finding out how each handle did.
  void update();
  /// Why the handle missed in the last solve, if it did.
  SolveReport last_report(int id) const { return solver_.last_report(id); }

  void set_fps(double fps);
  /// Until another clip is made active.
  void set_play_range(const PlayRange& range);
  void set_active_clip(int clip);
  /// Null if there is none.
  const Clip* active_clip() const;
  /// Samples the active clip, then solves.
  void set_frame(double frame);
  /// The same, with `adjust` between the two. It may change only those channels of the FK pose that the clip has.
  void set_frame(double frame, const PoseAdjustment& adjust);
  /// Shows a solution of the handles that was found elsewhere. Multi-chain IK carries on from it.
  void take_solution(const Pose& solved);
  /// Puts a clip in the active one's place, or adds it and makes it active.
  void replace_active_clip(Clip clip);
  /// Keys channels of the active clip, which is made if there is none. It works in place, so the cost does not grow
  /// with the clip. Keys that are at that time are replaced.
  void set_keys(double seconds, std::span<const KeyValue> keys, Interpolation mode);

 private:
  int handle_index(int id) const;
  template <class Solve>
  void show_solved(Solve solve);
  void set_skeleton(Skeleton skeleton);
  void skeleton_changed();
  /// Of one joint or, with -1, of any.
  void pose_changed(int joint = -1) {
    ++revision_;
    is_world_stale_ = true;
    if (has_constraints_) constrain_shown_pose(joint);
  }
  void constrain_shown_pose(int joint = -1);
  /// Brings only its own figure's matrices up to date.
  const Mat4& world_matrix_of(int joint) const;
  /// After an edit that sets the pose outright, of one joint or, with -1, of any. Returns how many pins it moved.
  int pose_was_set(int joint = -1);

  Document document_;
  HandleSolver solver_;
  std::vector<PinPlace> last_held_;
  std::vector<JointChange> given_pose_data_;
  std::string notice_;
  mutable std::vector<Mat4> world_;
  mutable bool is_world_stale_ = true;
  /// While the world is stale: the figure whose matrices were last worked out, and the revision that they are of.
  mutable std::pair<int, std::uint32_t> placed_figure_{-1, 0};
  /// What figure_alone() has made, by figure. They are kept because what is known of a rig goes by its skeleton.
  mutable std::vector<std::optional<Shared<Skeleton>>> figure_skeletons_;
  /// False once it is known that no figure's model has any.
  bool has_constraints_ = true;
  std::uint32_t revision_ = 0;
  std::uint32_t camera_moves_ = 0;
  std::uint32_t skeleton_revision_ = 0;
};

}  // namespace limber
