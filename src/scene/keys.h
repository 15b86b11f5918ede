#pragma once

#include "scene/scene.h"

// Setting, moving and deleting the active clip's keys. Setting a key with no active clip makes one.
namespace limber {

/// Whose keys. With nothing given, everyone's, the morphs' too; otherwise only those that are given.
struct KeyOwners {
  std::optional<std::vector<int>> joints;
  std::optional<std::vector<int>> handles;
  /// A prop's id.
  std::optional<int> prop;

  bool includes(TrackId id) const;
  bool operator==(const KeyOwners&) const = default;
};

void check_frame(double frame, std::string_view what = "frame");

bool has_clip_named(const Document& document, std::string_view name);
/// "Clip" and a number, which no clip has yet.
std::string new_clip_name(const Document& document);

/// A copy of the active clip to change, or a new one.
Clip clip_to_edit(const Document& document);

/// Adds every morph's weight to what is to be keyed.
void add_morph_keys(const Document& document, std::vector<KeyValue>& keys);

/// Keys the shown pose: of these joints, or of every posable one and every morph.
void key_pose(Scene& scene, double frame, const std::optional<std::vector<int>>& joints, Interpolation interpolation);

void key_handle(Scene& scene, int id, double frame, const HandleChannels& values, Interpolation interpolation);

void delete_keys(Scene& scene, double start_frame, double end_frame, const KeyOwners& owners);

/// Keys that it lands on are replaced.
void move_keys(Scene& scene, double start_frame, double end_frame, double by_frames, const KeyOwners& owners);

/// Overwrites the channels that have curves. `handles` are in order of id.
void sample_handles(const Clip& clip, double seconds, std::span<Handle> handles);

}  // namespace limber
