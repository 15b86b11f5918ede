#pragma once

#include "base/function_ref.h"
#include "scene/document.h"

// A document's props and clasped hands as data. posing/props.h has the calls that edit them.
namespace limber {

class Scene;

inline constexpr int kMostProps = 500;
inline constexpr int kMostPropIds = 1 << 24;
/// Of the joints that follow a prop or another hand, each of which may be solved for after every edit.
inline constexpr int kMostFollowers = 200;

inline constexpr std::array kPropChannels = {Channel::Rotation, Channel::Translation, Channel::Scale};

constexpr TrackId prop_track(int id, Channel channel) { return {id, channel, OwnerKind::Prop}; }

/// Throws TooLarge past kMostProps.
void check_prop_count(size_t props);
/// The part of check_document() for props and clasps.
void check_props(Document& document);

/// Overwrites the props' channels that have curves.
void sample_props(const Clip& clip, double seconds, Document& document);
/// Adds the transform of every prop that nothing holds to what is to be keyed.
void add_prop_keys(const Document& document, std::vector<KeyValue>& keys);
/// Removes the props that `is_removed` picks, with their keys.
void remove_props(Document& document, FunctionRef<bool(const Prop&)> is_removed);

// A frame is a transform whose scale is unused.

/// A joint's origin and orientation.
Transform frame_of(const Mat4& joint_world);
Transform inverse_frame(const Transform& frame);
Transform compose_frames(const Transform& parent, const Transform& local);

/// Ends the grips and the clasps of the joints that `lets_go` picks. The props stay where they are shown.
void let_go(Document& document, FunctionRef<bool(const Prop* prop, int joint)> lets_go);

/// The part of renumber_joints() for grips and clasps. The joints that go must have let go.
void renumber_grips(Document& document, std::span<const int> places);

/// The part of combined() for props and clasps. It gives the prop tracks of `added` their new owners.
void append_props(Document& document, Document& added);

/// What a Scene does for its props. The posing layer sets these, so that a program without it, such as
/// `limber/solver`, has none of their code. There, props and hands stay as their document has them.
struct PropRules {
  void (*check)(Document& document);
  void (*sample)(const Clip& clip, double seconds, Document& document);
  void (*add_keys)(const Document& document, std::vector<KeyValue>& keys);
  /// Hands each prop to the other side of one figure, or of each, ahead of flipping the pose.
  void (*flip)(Scene& scene, std::optional<int> figure);
  /// Mends the grips after the shown pose has changed from `before`: by an edit, or else by the clip and the handles.
  void (*keep)(Scene& scene, const Pose& before, bool is_edit);
};

inline const PropRules* prop_rules = nullptr;

bool has_grips(const Document& document);

/// Made before a change to a scene's pose, and told of it afterwards.
class GripWatch {
 public:
  explicit GripWatch(const Document& document) {
    if (prop_rules != nullptr && has_grips(document)) before_ = document.shown_pose;
  }

  void keep(Scene& scene, bool is_edit = true) const {
    if (prop_rules != nullptr && !before_.empty()) prop_rules->keep(scene, before_, is_edit);
  }

 private:
  Pose before_;
};

}  // namespace limber
