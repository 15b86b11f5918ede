#include "base/capacity.h"
#include "io/link/parts.h"
#include "math/checks.h"
#include "scene/morphs.h"

namespace limber::link {
namespace {

/// A slider's weights are whole thousandths, which are short. None is rounded.
void code_morph_weight(Coder& coder, float& weight) {
  const float thousandths = std::round(weight * 1000);
  if (const bool is_short = weight > 0 && weight < 1 && thousandths / 1000 == weight; coder.flag(is_short)) {
    weight = static_cast<float>(coder.fixed(is_short ? static_cast<unsigned>(thousandths) : 0, 10)) / 1000;
  } else {
    coder.real(weight);
  }
  check_between(weight, -capacity::kMagnitude, capacity::kMagnitude, "a morph's weight");
}

void code_morph_tracks(Coder& coder, Clip& clip, const Document& document) {
  std::vector<Track> tracks = clip.tracks;
  std::erase_if(tracks, [](const Track& track) { return !track.id.is_of_morph(); });
  tracks.resize(coder.size(count(tracks), 4));
  const Track* before = nullptr;
  for (Track& track : tracks) {
    const int least = before == nullptr ? 0 : before->id.owner + 1;
    track.id = morph_track(least + coder.natural(std::max(track.id.owner - least, 0)));
    if (track.id.owner >= count(*document.morphs)) reject("it has keys of a morph that it does not list");
    code_curve(coder, track, std::exchange(before, &track), document);
    if (coder.is_reading()) clip.tracks.push_back(track);
  }
  clip.sort_tracks();
}

}  // namespace

void code_morphs(Coder& coder, Document& document) {
  std::vector<Morph>& morphs = document.morphs.edit();
  morphs.resize(coder.size(count(morphs), 4));
  document.morph_weights.resize(morphs.size());
  int figure = 0;
  for (int m = 0; m < count(morphs); ++m) {
    Morph& morph = morphs[m];
    morph.figure = figure += coder.natural(std::max(morph.figure - figure, 0));
    if (figure >= count(document.figures)) reject("it has a morph of a figure that it does not have");
    coder.words(morph.name);
    morph.ordinal = coder.natural(morph.ordinal);
    code_morph_weight(coder, document.morph_weights[m]);
  }
  for (Shared<Clip>& clip : document.clips) code_morph_tracks(coder, clip.edit(), document);
}

void omit_unused_morphs(Document& document, bool omits_resting_keys) {
  std::vector<bool> are_kept = morphs_in_use(document, document.clips);
  for (int m = 0; m < count(are_kept); ++m) {
    const auto has_keys = [&](const Shared<Clip>& clip) { return clip->find(morph_track(m)) != nullptr; };
    const bool is_rest_known = document.figures[(*document.morphs)[m].figure].model != nullptr;
    if (!is_rest_known || (!omits_resting_keys && std::ranges::any_of(document.clips, has_keys))) are_kept[m] = true;
  }
  const std::vector<Shared<Clip>> whole = document.clips;
  keep_morphs(document, are_kept);
  for (int c = 0; c < count(whole); ++c) {
    if (const double seconds = whole[c]->duration(); document.clips[c]->duration() < seconds)
      document.clips[c].edit().least_duration = seconds;
  }
}

}  // namespace limber::link
