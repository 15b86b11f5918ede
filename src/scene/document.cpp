#include "scene/document.h"

#include <numeric>

#include "base/capacity.h"
#include "base/error.h"
#include "math/checks.h"
#include "rig/symmetry.h"
#include "scene/morphs.h"
#include "scene/props.h"

namespace limber {

void check_camera(const Camera& camera) {
  check_vector(camera.position, "camera.position");
  check_vector(camera.target, "camera.target");
  check_between(camera.focal_length, 1, 10'000, "camera.focalLength");
  if (camera.position == camera.target) refuse({"camera.position and camera.target must differ"});
}

void check_pin_count(size_t pins) {
  if (pins > capacity::kPins)
    fail(ErrorCode::TooLarge, {"there are ", pins, " pins, but there may be ", capacity::kPins});
}

void check_handle_count(const Document& document, const Handle* added) {
  const auto total = [&](auto amount_of) {
    std::uint64_t sum = added == nullptr ? 0 : amount_of(*added);
    for (const Handle& handle : document.handles)
      sum += added != nullptr && added->id == handle.id ? 0 : amount_of(handle);
    return sum;
  };
  if (total([](const Handle&) { return 1; }) > capacity::kHandles)
    fail(ErrorCode::TooLarge, {"a scene may have ", capacity::kHandles, " handles"});
  // Parents come first, so this is at least the chain's length, and spares walking it.
  if (total([](const Handle& handle) { return std::abs(handle.end - handle.root) + 1; }) <= capacity::kHandledJoints)
    return;
  const auto length_of = [&](const Handle& handle) {
    int length = 0;
    for (int joint = handle.end; joint >= handle.root; joint = document.skeleton->parent(joint)) ++length;
    return length;
  };
  if (total(length_of) > capacity::kHandledJoints)
    fail(ErrorCode::TooLarge,
         {"the chains of a scene's handles may have ", capacity::kHandledJoints, " joints in all"});
}

bool is_unposed(const Document& document) {
  // Constraints turn joints even at rest.
  const auto is_constrained = [](const Figure& figure) { return figure.model && !figure.model->constraints.empty(); };
  const bool goes_by_fk = document.handles.empty() && std::ranges::any_of(document.figures, is_constrained);
  const Pose& shown = goes_by_fk ? document.fk_pose : document.shown_pose;
  return shown == document.skeleton->rest_pose() || shown == standing_pose(*document.skeleton);
}

void check_light(const Light& light) {
  check_between(light.azimuth_degrees, -360, 360, "the light's azimuth");
  check_between(light.elevation_degrees, 0, 90, "the light's elevation");
}

void check_reference(const Reference& reference) {
  check_between(reference.opacity, 0, 1, "the reference image's opacity");
  for (const float offset : {reference.offset.x(), reference.offset.y()})
    check_between(offset, -Reference::kMostOffset, Reference::kMostOffset, "the reference image's offset");
  check_between(reference.scale, 1 / Reference::kMostScale, Reference::kMostScale, "the reference image's scale");
  check_between(reference.view_aspect.value_or(1), 1e-6, 1e6, "viewAspect");
  check_between(reference.figure_opacity, 0, 1, "the figures' opacity");
}

void check_play_range(const PlayRange& range) {
  check_between(range.start_seconds, 0, 1e9, "the start of the play range");
  check_between(range.end_seconds, range.start_seconds, 1e9, "the end of the play range");
}

Document::Document(Skeleton rig, std::shared_ptr<const Model> model)
    : Document(Shared<Skeleton>(std::move(rig)), Figure{.model = std::move(model)}) {}

Document::Document(Shared<Skeleton> rig, Figure figure)
    : skeleton(std::move(rig)), fk_pose(skeleton->rest_pose()), shown_pose(fk_pose), figures{std::move(figure)} {
  figures[0].first_joint = 0;
  figures[0].joint_count = skeleton->size();
}

std::string name_of(const Figure& figure, const Skeleton& skeleton) {
  if (!figure.built_in.empty()) return figure.built_in;
  const std::string path = figure.model_url.substr(0, figure.model_url.find_first_of("?#"));
  std::string name = path.substr(path.rfind('/') + 1);
  for (int j = 0; j < figure.joint_count && name.empty(); ++j) name = skeleton[figure.first_joint + j].name;
  return name.empty() ? "figure" : name;
}

int find_joint(const Document& document, std::string_view name, std::optional<int> figure) {
  const int first = figure ? document.figures[*figure].first_joint : 0;
  const int end = figure ? first + document.figures[*figure].joint_count : document.skeleton->size();
  for (const auto field : {&Joint::name, &Joint::humanoid}) {
    for (int j = first; j < end && !name.empty(); ++j) {
      if ((*document.skeleton)[j].*field == name) return j;
    }
  }
  return -1;
}

void renumber_joints(Clip& clip, std::span<const int> places) {
  for (Track& track : clip.tracks) {
    if (track.id.is_of_joint()) track.id.owner = places[track.id.owner];
  }
  clip.sort_tracks();
}

void renumber_joints(Document& document, std::span<const int> places) {
  for (int& pin : document.pins) pin = places[pin];
  std::erase(document.pins, -1);
  for (PinPlace& place : document.pin_places) place.joint = places[place.joint];
  std::erase_if(document.pin_places, [](const PinPlace& place) { return place.joint < 0; });
  for (Handle& handle : document.handles) {
    handle.root = places[handle.root];
    handle.end = places[handle.end];
  }
  renumber_grips(document, places);
  for (Shared<Clip>& clip : document.clips) renumber_joints(clip.edit(), places);
}

void sample_morphs(const Clip& clip, double seconds, std::span<float> weights) {
  for (const auto& [id, curve] : clip.tracks) {
    if (id.is_of_morph()) curve->sample(seconds, weights.subspan(id.owner, 1));
  }
}

void release_morphs(const Clip& clip, std::span<const Morph> morphs, std::span<float> weights) {
  for (const auto& [id, curve] : clip.tracks) {
    if (id.is_of_morph()) weights[id.owner] = morphs[id.owner].rest_weight;
  }
}

void append_document(Document& document, Document added) {
  const int joint_shift = document.skeleton->size();
  document.skeleton.edit().append(*added.skeleton);
  std::vector<int> places(added.skeleton->size());
  std::iota(places.begin(), places.end(), joint_shift);
  renumber_joints(added, places);
  const int handle_shift = document.next_handle_id;
  const int figure_shift = count(document.figures);
  const int morph_shift = count(document.morph_weights);
  append_morphs(document, added, figure_shift);
  append_props(document, added);
  const auto append = [](auto& items, auto& more, auto shift) {
    for (auto& item : more) {
      shift(item);
      items.push_back(std::move(item));
    }
  };
  const auto unshifted = [](const auto&) {};

  append(document.fk_pose, added.fk_pose, unshifted);
  append(document.shown_pose, added.shown_pose, unshifted);
  append(document.warnings, added.warnings, unshifted);
  append(document.figures, added.figures, [&](Figure& figure) { figure.first_joint += joint_shift; });
  append(document.pins, added.pins, unshifted);
  append(document.pin_places, added.pin_places, unshifted);
  append(document.handles, added.handles, [&](Handle& handle) { handle.id += handle_shift; });
  document.next_handle_id += added.next_handle_id;
  append(document.clips, added.clips, [&](Shared<Clip>& shared) {
    Clip& clip = shared.edit();
    if (clip.source_figure >= 0) clip.source_figure += figure_shift;
    shift_owners(clip, 0, morph_shift, handle_shift);
  });
}

Document combined(Document first, const Document& added) {
  append_document(first, added);
  check_pin_count(first.pins.size());
  check_handle_count(first);
  return first;
}

}  // namespace limber
