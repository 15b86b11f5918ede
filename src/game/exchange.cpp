#include "game/exchange.h"

#include "base/error.h"
#include "math/checks.h"

namespace limber::game {

void Exchange::begin(const Scene& scene, std::span<float> numbers) {
  if (revision_ != scene.skeleton_revision()) {
    scene.skeleton().check_index(joints().back(), "the character's bones");
    character_.read_limits(scene.skeleton());
    revision_ = scene.skeleton_revision();
  }
  const Mat4 base = Mat4::Map(numbers.data());
  if (!(base.cwiseAbs().sum() <= capacity::kMagnitude))
    refuse({"the world matrix of the character's parent is not finite, or is too large"});
  const std::span<Transform> locals = character_.locals();
  for (size_t bone = 1; bone < locals.size(); ++bone) {
    const float* const at = &numbers[kHeadSize + (kBoneStride * bone) + 1];
    const float extent = Vec4::Map(at + 4).cwiseAbs().sum() + std::abs(at[8]) + std::abs(at[9]);
    const Quat rotation(at);
    if (!(extent <= capacity::kMagnitude && is_usable(rotation)))
      refuse({"the transform of ", scene.skeleton().describe(joints()[bone]), " is not finite, or is too large"});
    locals[bone].rotation = rotation;
    locals[bone].translation = Vec3(at + 4);
    locals[bone].scale = Vec3(at + 7);
  }
  base_world_ = decompose(base);
  character_.begin(linear_of(base));
  for (const Side side : kBothSides) Vec3::Map(&numbers[3 * static_cast<size_t>(side)]) = character_.ankle_world(side);
}

void Exchange::solve(Scene& scene, std::span<float> numbers) {
  const auto target_at = [&](size_t at) {
    return Target{Vec3(&numbers[at]), static_cast<int>(numbers[at + 3]), numbers[at + 4]};
  };
  const auto ground_at = [&](size_t at) { return Ground{numbers[at], Vec3(&numbers[at + 1])}; };
  const Results results = character_.solve(
      scene.skeleton(), {target_at(0), {target_at(5), target_at(10)}, {ground_at(16), ground_at(20)}, numbers[15]});

  float* out = numbers.data();
  for (const SolveResult& result :
       {results.look, results.hands[0], results.hands[1], results.feet[0], results.feet[1]}) {
    *out++ = static_cast<float>(result.status);
    *out++ = result.distance;
    *out++ = static_cast<float>(result.iterations);
    *out++ = static_cast<float>(result.limiting_joint);
  }
  const std::span<Transform> locals = character_.locals();
  for (size_t bone = 1; bone < locals.size(); ++bone) {
    float* const at = &numbers[kHeadSize + (kBoneStride * bone)];
    at[0] = character_.changes()[bone];
    Vec4::Map(at + 1) = locals[bone].rotation.coeffs();
    Vec3::Map(at + 5) = locals[bone].translation;
  }
  locals[0] = base_world_;
  scene.offer_locals(joints(), locals);
  locals[0] = {};
}

}  // namespace limber::game
