#include "io/gltf/morph_keys.h"

#include "base/capacity.h"
#include "base/error.h"
#include "base/sort.h"
#include "mesh/morphing.h"
#include "scene/morphs.h"

namespace limber {
namespace {

/// How far a written curve may stray from the weights that are shown.
constexpr float kWeightTolerance = 1e-4F;

/// How long a jump takes where the keys around it are not steps.
double jump_seconds(double at_seconds) { return 1e-5 + (4 * time_slack(at_seconds)); }

/// Fits keys to the shown weights. Between two times at which any track has a key, these are one cubic at most, but
/// for binary expressions and overrides. Where those bend them, the segment is halved until it fits.
class MorphKeyFitter {
 public:
  MorphKeyFitter(const Document& document, const Clip& clip, int figure)
      : face_(document.figures[figure].model->face),
        clip_(clip),
        first_(morphs_of(document, figure).first),
        weights_(document.morph_weights) {
    if (document.active_clip >= 0) release_morphs(*document.clips[document.active_clip], *document.morphs, weights_);
  }

  GltfKeys fit(std::span<const double> times, Interpolation mode) {
    keys_.mode = mode;
    arriving_.resize(face_.morphs.size());
    for (size_t k = 0; k + 1 < times.size(); ++k) add_segment(times[k], times[k + 1]);
    add_key(times.back(), shown_at(times.back()), std::vector<float>(face_.morphs.size()));
    return std::move(keys_);
  }

 private:
  std::vector<float> shown_at(double seconds) {
    sample_morphs(clip_, seconds, weights_);
    return shown_weights(face_, std::span(weights_).subspan(first_, face_.morphs.size()));
  }

  void add_segment(double start, double end) {
    const double span = end - start;
    const std::vector<float> from = shown_at(start);
    std::vector<float> leaving(from.size());
    std::vector<float> arriving(from.size());
    if (keys_.mode != Interpolation::Step && span > 2 * jump_seconds(end)) {
      const std::vector<float> early = shown_at(start + (span / 3));
      const std::vector<float> middle = shown_at(start + (span / 2));
      const std::vector<float> late = shown_at(end - (span / 3));
      const std::vector<float> to = shown_at(end);
      for (size_t m = face_.expressions.size(); m < from.size(); ++m) {
        // The slopes at the ends of the cubic through four evenly spaced values, for a segment of length one.
        const float rise = to[m] - from[m];
        const float out = (9 * (early[m] - from[m])) - (4.5F * (late[m] - from[m])) + rise;
        const float in = (9 * (to[m] - late[m])) - (4.5F * (to[m] - early[m])) + rise;
        float error = std::abs(from[m] + (rise / 2) + ((out - in) / 8) - middle[m]);
        if (keys_.mode == Interpolation::Linear) error += (std::abs(out - rise) + std::abs(in - rise)) / 8;
        if (error > kWeightTolerance * (1 + std::abs(from[m]) + std::abs(to[m]))) {
          add_segment(start, start + (span / 2));
          return add_segment(start + (span / 2), end);
        }
        leaving[m] = out / static_cast<float>(span);
        arriving[m] = in / static_cast<float>(span);
      }
    }
    add_key(start, from, leaving);
    arriving_ = std::move(arriving);
  }

  void add_key(double seconds, const std::vector<float>& value, const std::vector<float>& leaving) {
    if (keys_.times.size() * value.size() > capacity::kMorphKeys)
      fail(ErrorCode::TooLarge, {"the clip ", in_quotes(clip_.name), " would have too many morph keys"});
    add_key_time(keys_, seconds);
    for (const std::vector<float>* part : {&std::as_const(arriving_), &value, &leaving}) {
      if (part == &value || keys_.mode == Interpolation::Cubic)
        keys_.values.insert(keys_.values.end(), part->begin(), part->end());
    }
  }

  const Face& face_;
  const Clip& clip_;
  int first_;
  /// Of the whole document.
  std::vector<float> weights_;
  std::vector<float> arriving_;
  GltfKeys keys_;
};

/// An expression drives its targets, and so does one that a driven expression overrides.
void drive_bound_targets(const Face& face, std::vector<bool>& are_driven) {
  std::array<bool, 4> is_overridden{};
  for (int e = 0; e < count(face.expressions); ++e) {
    for (int group = 0; group < 3 && are_driven[e]; ++group)
      is_overridden[group] |= face.expressions[e].overrides[group] != ExpressionOverride::None;
  }
  for (int e = 0; e < count(face.expressions); ++e) {
    if (!are_driven[e] && !is_overridden[static_cast<int>(face.expressions[e].group)]) continue;
    for (const MorphBind& bind : face.expressions[e].morph_binds) are_driven[bind.morph] = true;
  }
}

}  // namespace

MorphKeys morph_keys_of(const Document& document, const Clip& clip, int figure) {
  const auto [first, end] = morphs_of(document, figure);
  MorphKeys result{.are_driven = std::vector<bool>(end - first)};
  std::vector<double> times;
  std::vector<double> jumps;
  Interpolation mode = Interpolation::Step;
  const Curve* previous = nullptr;
  for (int m = first; m < end; ++m) {
    const Curve* const curve = clip.find(morph_track(m));
    if (curve == nullptr) continue;
    result.are_driven[m - first] = true;
    if (previous != nullptr && *previous->times == *curve->times && previous->modes == curve->modes) continue;
    previous = curve;
    for (int key = 0; key < curve->size(); ++key) {
      const double seconds = curve->time(key);
      times.push_back(seconds);
      if (key == 0) continue;
      mode = std::max(mode, curve->modes[key - 1]);
      const bool is_jump = curve->modes[key - 1] == Interpolation::Step || curve->time(key - 1) == seconds;
      if (is_jump && seconds > jump_seconds(seconds)) jumps.push_back(seconds - jump_seconds(seconds));
    }
  }
  if (times.empty()) return result;
  if (mode != Interpolation::Step) times.insert(times.end(), jumps.begin(), jumps.end());
  heap_sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  drive_bound_targets(document.figures[figure].model->face, result.are_driven);
  result.keys =
      MorphKeyFitter(document, clip, figure).fit(times, mode > Interpolation::Linear ? Interpolation::Cubic : mode);
  return result;
}

}  // namespace limber
