#pragma once

#include "scene/scene.h"

// A document's morphs: finding and setting them by name, and keeping them in step with its figures' models.
namespace limber {

/// The indices of a figure's morphs, as [first, end).
std::pair<int, int> morphs_of(const Document& document, int figure);

/// A figure's weights as shown_weights() gives them. Empty if its model has no morphs, or it has no model.
std::vector<float> shown_weights(const Document& document, int figure);

/// A figure's morphs that share a name, which the user knows as one.
struct NamedMorph {
  std::string name;
  int figure = 0;
  /// The largest of theirs.
  float weight = 0;
  bool is_expression = false;
};

/// In the model's order, which has the expressions first.
std::vector<NamedMorph> named_morphs(const Document& document, int figure);

/// Throws if the figure has no morph of that name, or the weight is not from 0 to 1.
void set_morph(Scene& scene, int figure, std::string_view name, float weight);
void reset_morphs(Scene& scene, int figure);

/// For each morph, whether it is off its rest weight now, or at any key of these clips.
std::vector<bool> morphs_in_use(const Document& document, std::span<const Shared<Clip>> clips);

/// Removes the other morphs, with their tracks.
void keep_morphs(Document& document, const std::vector<bool>& are_kept);

/// For a figure that is about to be removed, after which later figures come one place sooner.
void remove_morphs_of(Document& document, int figure);

/// Call when figures have gained models. A figure with a model gets that model's morphs, which take the
/// weights and tracks of those that it had by the same names. A figure without one keeps its own.
void match_morphs_to_models(Document& document);

/// Adds the morphs of a document whose figures now start at `first_figure`. Its tracks are the caller's to shift.
void append_morphs(Document& document, const Document& added, int first_figure);

/// For a clip whose joints, morphs and handles now come after this many others.
void shift_owners(Clip& clip, int joints, int morphs, int handles = 0);

}  // namespace limber
