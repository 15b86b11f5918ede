#pragma once

#include "anim/clip.h"
#include "mesh/model.h"
#include "scene/body_shape.h"
#include "scene/handle.h"
#include "scene/prop.h"

namespace limber {

/// A run of a scene's joints that came from one place.
struct Figure {
  int first_joint = 0;
  int joint_count = 0;
  /// A built-in figure's name, or empty.
  std::string built_in;
  /// Null for a bare skeleton.
  std::shared_ptr<const Model> model;
  /// Where its file was fetched from, or its name after kLocalFilePrefix, for links to name; or empty.
  std::string model_url;
  /// Of a built-in figure that can be shaped.
  std::optional<BodyShape> shape;

  bool operator==(const Figure&) const = default;
};

struct Camera {
  Vec3 position = kUnitZ;
  Vec3 target = kZeroVector;
  /// Millimetres, on a frame whose shorter side is 24 mm.
  float focal_length = 50;

  bool operator==(const Camera&) const = default;
};

void check_camera(const Camera& camera);

/// The key light, in the upright world. It casts the shadow on the ground.
struct Light {
  /// About the upright Y, from +Z towards +X.
  float azimuth_degrees = -35;
  float elevation_degrees = 55;

  bool operator==(const Light&) const = default;
};

void check_light(const Light& light);

/// A picture to pose from, behind the figures, and the aids for tracing it.
struct Reference {
  std::shared_ptr<const Image> image;
  float opacity = 0.6F;
  /// From the middle of the view, rightwards and upwards, in lengths of the view's shorter side.
  Vec2 offset = Vec2::Zero();
  /// At 1, the picture just fits in the view.
  float scale = 1;
  /// The width over the height of the view that it fits in. Default: that of whichever view shows it. With one, the
  /// picture stays under the figures as the view is resized.
  std::optional<float> view_aspect;
  float figure_opacity = 1;
  /// The viewer's user cannot move the camera. A program still can.
  bool locks_camera = false;

  static constexpr float kMostOffset = 20;
  static constexpr float kMostScale = 20;

  bool operator==(const Reference&) const = default;
};

void check_reference(const Reference& reference);

/// The part of the active clip that a timeline shows and plays.
struct PlayRange {
  double start_seconds = 0;
  double end_seconds = 0;

  bool operator==(const PlayRange&) const = default;
};

void check_play_range(const PlayRange& range);

/// Where a pinned joint is held, and which way it faces there.
struct PinPlace {
  Quat orientation_world = Quat::Identity();
  Vec3 position_world = kZeroVector;
  int joint = 0;

  bool operator==(const PinPlace&) const = default;
};

/// Two hands that hold each other. Whichever is moved, the other follows.
struct Clasp {
  /// The second joint's place and turn from the first's origin and orientation, in world units.
  Transform second_local;
  std::array<int, 2> joints{};

  bool operator==(const Clasp&) const = default;
};

/// Everything that is saved, shared and undone. Copies are cheap: the large parts are shared.
struct Document {
  /// At rest, as one figure.
  explicit Document(Skeleton rig, std::shared_ptr<const Model> model = nullptr);
  Document(Shared<Skeleton> rig, Figure figure);

  /// How the view turns the world so that the figures stand on Y and face +Z. The data never changes.
  Quat upright = Quat::Identity();
  Shared<Skeleton> skeleton;
  Pose fk_pose;
  Pose shown_pose;
  std::vector<Figure> figures;
  /// Figure by figure. One with a model has all that model's, in its order; one that a link gave without its model
  /// has those that the link named. See scene/morphs.h.
  Shared<std::vector<Morph>> morphs;
  /// One for each.
  std::vector<float> morph_weights;
  std::vector<Handle> handles;
  /// The pinned joints.
  std::vector<int> pins;
  /// One for each pin. check_document() places a pin that has none where its joint is shown.
  std::vector<PinPlace> pin_places;
  /// In order of id.
  Shared<std::vector<Prop>> props;
  Shared<std::vector<Clasp>> clasps;
  std::vector<Shared<Clip>> clips;
  std::vector<std::string> warnings;
  /// Of the file that the viewer opened, unless a figure's `model_url` has it. It is neither saved nor shared.
  std::string file_name;
  std::optional<Camera> camera;
  /// Along the upright Y. Default: under the figures. A link has it, as it may lack what the viewer went by.
  std::optional<float> floor_height;
  Light light;
  Reference reference;
  /// Default: all of the clip.
  std::optional<PlayRange> play_range;
  double fps = 30;
  double frame = 0;
  int active_clip = -1;
  int next_handle_id = 0;
  int next_prop_id = 0;
  Dimensions dimensions = Dimensions::Three;
  /// In drags of a humanoid, no part of it enters another, another figure or the floor.
  bool is_solid = true;
  /// In drags, a standing humanoid keeps its weight over its feet.
  bool keeps_balance = true;
  /// Between keys, humanoids keep their planted feet, and their limbs stay out of their bodies and the floor. This is
  /// the work of play_frame() in posing/body_playback.h, and not of Scene::set_frame().
  bool plays_through_body = false;

  bool operator==(const Document&) const = default;
};

/// These throw TooLarge. `added`, if given, joins the handles or takes the place of the one with its id.
void check_pin_count(size_t pins);
void check_handle_count(const Document& document, const Handle* added = nullptr);

inline bool has_fitted_curve(const Document& document) {
  return std::ranges::any_of(document.handles, &Handle::fits_curve);
}

/// Whether every joint is shown as it rests or, if it has a stance, as it stands.
bool is_unposed(const Document& document);

/// A built-in figure's name; for any other, that of its model's file, or else of its first joint that has one.
std::string name_of(const Figure& figure, const Skeleton& skeleton);

/// The first joint with this name or, failing that, this humanoid name: in one figure, or in any. -1 if there is none.
int find_joint(const Document& document, std::string_view name, std::optional<int> figure = std::nullopt);

/// The one place where joints are renumbered: points the pins, handles and tracks at the joints' new indices, which
/// `places` gives by the old ones. Pins and tracks of a joint whose place is -1 go; a handle's end or root becomes -1,
/// for drop_broken_handles() to find. The skeleton and the poses are the caller's to reorder.
void renumber_joints(Document& document, std::span<const int> places);
void renumber_joints(Clip& clip, std::span<const int> places);

/// Overwrites the weights of the morphs that have curves.
void sample_morphs(const Clip& clip, double seconds, std::span<float> weights);
/// Puts those weights back to rest.
void release_morphs(const Clip& clip, std::span<const Morph> morphs, std::span<float> weights);

/// Puts the figures, morphs, handles, pins, props and clips of `added` after the document's own, at a cost that follows
/// theirs. Too many joints are refused before anything changes; the other limits are for check_document().
void append_document(Document& document, Document added);
/// The same on a copy, whose pins and handles are counted too.
Document combined(Document first, const Document& added);

}  // namespace limber
