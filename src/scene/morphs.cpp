#include "scene/morphs.h"

#include <map>

#include "base/error.h"
#include "math/checks.h"
#include "mesh/morphing.h"

namespace limber {
namespace {

std::string identity_of(const Morph& morph, int figure) { return text({figure, " ", morph.ordinal, " ", morph.name}); }

/// Of a morph's track.
bool rests_throughout(const Track& track, const Document& document) {
  const Curve& curve = *track.curve;
  return std::ranges::count(curve.values, (*document.morphs)[track.id.owner].rest_weight) == curve.size() &&
         std::ranges::count(curve.tangents, 0.0F) == count(curve.tangents);
}

/// Points the tracks at the morphs' new indices, which `places` gives by the old ones. Those whose place is -1 go.
void renumber_morphs(Document& document, std::span<const int> places) {
  const auto moves = [&](const Track& track) {
    return track.id.is_of_morph() && places[track.id.owner] != track.id.owner;
  };
  for (Shared<Clip>& clip : document.clips) {
    if (std::ranges::none_of(clip->tracks, moves)) continue;
    for (Track& track : clip.edit().tracks) {
      if (track.id.is_of_morph()) track.id.owner = places[track.id.owner];
    }
    clip.edit().sort_tracks();
  }
}

}  // namespace

std::pair<int, int> morphs_of(const Document& document, int figure) {
  const auto first_of = [&](int f) {
    return static_cast<int>(std::ranges::lower_bound(*document.morphs, f, {}, &Morph::figure) -
                            document.morphs->begin());
  };
  return {first_of(figure), first_of(figure + 1)};
}

std::vector<float> shown_weights(const Document& document, int figure) {
  const Model* const model = document.figures[figure].model.get();
  const auto [first, end] = morphs_of(document, figure);
  if (model == nullptr || count(model->face.morphs) != end - first) return {};
  return shown_weights(model->face, std::span(document.morph_weights).subspan(first, end - first));
}

std::vector<NamedMorph> named_morphs(const Document& document, int figure) {
  const Model* const model = document.figures[figure].model.get();
  std::vector<NamedMorph> named;
  std::map<std::string, int> places;
  const auto [first, end] = morphs_of(document, figure);
  for (int m = first; m < end; ++m) {
    const Morph& morph = (*document.morphs)[m];
    const float weight = document.morph_weights[m];
    int& number = places[morph.name];
    if (number == 0) {
      named.push_back({morph.name, figure, weight, model != nullptr && morph.node < 0});
      number = count(named);
    }
    if (float& largest = named[number - 1].weight; std::abs(weight) > std::abs(largest)) largest = weight;
  }
  return named;
}

void set_morph(Scene& scene, int figure, std::string_view name, float weight) {
  check_between(weight, 0, 1, "weight");
  const Document& document = scene.document();
  bool is_found = false;
  for (auto [m, end] = morphs_of(document, figure); m < end; ++m) {
    if ((*document.morphs)[m].name != name) continue;
    scene.set_morph_weight(m, weight);
    is_found = true;
  }
  if (!is_found) {
    refuse({"the figure ", in_quotes(name_of(document.figures[figure], scene.skeleton())), " has no morph named ",
            in_quotes(name), "; scene.morphs lists the names"});
  }
}

void reset_morphs(Scene& scene, int figure) {
  for (auto [m, end] = morphs_of(scene.document(), figure); m < end; ++m)
    scene.set_morph_weight(m, (*scene.document().morphs)[m].rest_weight);
}

std::vector<bool> morphs_in_use(const Document& document, std::span<const Shared<Clip>> clips) {
  std::vector<bool> are_used(document.morphs->size());
  for (int m = 0; m < count(are_used); ++m)
    are_used[m] = document.morph_weights[m] != (*document.morphs)[m].rest_weight;
  for (const Shared<Clip>& clip : clips) {
    for (const Track& track : clip->tracks) {
      if (track.id.is_of_morph() && !rests_throughout(track, document)) are_used[track.id.owner] = true;
    }
  }
  return are_used;
}

void keep_morphs(Document& document, const std::vector<bool>& are_kept) {
  std::vector<Morph> morphs;
  std::vector<float> weights;
  std::vector<int> places(are_kept.size(), -1);
  for (int m = 0; m < count(places); ++m) {
    if (!are_kept[m]) continue;
    places[m] = count(morphs);
    morphs.push_back((*document.morphs)[m]);
    weights.push_back(document.morph_weights[m]);
  }
  renumber_morphs(document, places);
  document.morphs = std::move(morphs);
  document.morph_weights = std::move(weights);
}

void remove_morphs_of(Document& document, int figure) {
  std::vector<bool> are_kept(document.morphs->size());
  for (int m = 0; m < count(are_kept); ++m) are_kept[m] = (*document.morphs)[m].figure != figure;
  keep_morphs(document, are_kept);
  for (Morph& morph : document.morphs.edit()) morph.figure -= morph.figure > figure ? 1 : 0;
}

void match_morphs_to_models(Document& document) {
  const std::vector<Morph>& old = *document.morphs;
  // Each is one more than an index, so that a missing one is zero.
  std::map<std::string, int> old_numbers;
  for (int m = 0; m < count(old); ++m) old_numbers[identity_of(old[m], old[m].figure)] = m + 1;
  std::vector<Morph> morphs;
  std::vector<float> weights;
  std::vector<int> places(old.size(), -1);
  for (int f = 0; f < count(document.figures); ++f) {
    const auto [first, end] = morphs_of(document, f);
    const Model* const model = document.figures[f].model.get();
    const std::span<const Morph> own = std::span(old).subspan(first, end - first);
    for (const Morph& morph : model != nullptr ? std::span(model->face.morphs) : own) {
      const int was = old_numbers[identity_of(morph, f)] - 1;
      if (was >= 0) places[was] = count(morphs);
      weights.push_back(was >= 0 ? document.morph_weights[was] : morph.rest_weight);
      morphs.push_back(morph);
      morphs.back().figure = f;
    }
  }
  renumber_morphs(document, places);
  document.morphs = std::move(morphs);
  document.morph_weights = std::move(weights);
}

void append_morphs(Document& document, const Document& added, int first_figure) {
  for (int m = 0; m < count(*added.morphs); ++m) {
    document.morphs.edit().push_back((*added.morphs)[m]);
    document.morphs.edit().back().figure += first_figure;
    document.morph_weights.push_back(added.morph_weights[m]);
  }
}

void shift_owners(Clip& clip, int joints, int morphs, int handles) {
  const std::array shifts_by_kind = {joints, handles, morphs, 0};
  for (Track& track : clip.tracks) track.id.owner += shifts_by_kind[static_cast<int>(track.id.owner_kind)];
  clip.sort_tracks();
}

}  // namespace limber
