// A tapering arm of sixteen bones, standing on the origin, with its suckers towards +Z.
#include "base/text.h"
#include "figures/builder.h"

namespace limber {

Document make_tentacle() {
  constexpr int kBones = 16;
  constexpr float kLength = 1.6F;
  const auto radius_at = [](float along) { return 0.012F + (0.11F * (1 - along)); };
  FigureBuilder tentacle;
  std::vector<int> chain;
  for (int i = 0; i <= kBones; ++i) {
    const Vec3 position(0, kLength * static_cast<float>(i) / kBones, 0);
    chain.push_back(tentacle.joint(i == kBones ? "tip" : text({"segment", i + 1}), i - 1, position));
  }

  tentacle.paint(0x9A6BD1);
  const auto section = [&](float along) { return Section{along, radius_at(along), radius_at(along)}; };
  tentacle.loft(0, kZeroVector, {0, kLength, 0},
                {section(0), section(0.03F), section(0.12F), section(0.24F), section(0.36F), section(0.48F),
                 section(0.6F), section(0.7F), section(0.8F), section(0.9F), section(0.98F), section(1.01F)});
  tentacle.paint(0xF7C9D8);
  float along = 0.05F;
  for (int sucker = 0; along < 0.95F; ++sucker) {
    const float radius = radius_at(along);
    const float side = sucker % 2 == 0 ? 0.36F : -0.36F;
    tentacle.ellipsoid(0, {side * radius, along * kLength, 0.88F * radius}, Vec3(0.3F, 0.3F, 0.2F) * radius);
    along += 0.008F + (0.22F * radius);
  }
  tentacle.blend_along(chain);
  return tentacle.finish(Dimensions::Three);
}

}  // namespace limber
