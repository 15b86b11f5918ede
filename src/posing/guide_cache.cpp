#include "posing/guide_cache.h"

namespace limber {
namespace {

/// Each figure of a crowd has its own.
constexpr size_t kGuidesKept = 1000;

struct KeptGuide {
  bool suits(const Document& document) const {
    const auto is_same = [](const std::weak_ptr<const Model>& model, const Figure& figure) {
      return model.lock() == figure.model;
    };
    return skeleton == document.skeleton && upright.coeffs() == document.upright.coeffs() &&
           std::ranges::equal(models, document.figures, is_same);
  }

  Quat upright;
  Shared<Skeleton> skeleton;
  std::vector<std::weak_ptr<const Model>> models;
  std::shared_ptr<const RigGuide> guide;
};

}  // namespace

std::shared_ptr<const RigGuide> guide_of(const Scene& scene) {
  thread_local std::vector<KeptGuide> kept;
  const Document& document = scene.document();
  for (const KeptGuide& entry : kept) {
    if (entry.suits(document)) return entry.guide;
  }
  // A skeleton that only this cache still holds can never be asked for again.
  std::erase_if(kept,
                [&](const KeptGuide& old) { return old.skeleton.is_unique() || old.skeleton == document.skeleton; });
  if (kept.size() == kGuidesKept) kept.erase(kept.begin());
  KeptGuide entry{document.upright, document.skeleton, {}, std::make_shared<RigGuide>(scene)};
  for (const Figure& figure : document.figures) entry.models.emplace_back(figure.model);
  return kept.emplace_back(std::move(entry)).guide;
}

}  // namespace limber
