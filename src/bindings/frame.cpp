// The calls that are made on every frame. They are plain exports, on a scene's address, because embind's wrappers
// would cost as much as a two-bone solve. Those that give numbers return their index in `HEAPF32`.
#include "bindings/frame.h"

#include <emscripten/em_macros.h>

#include "bindings/guard.h"
#include "math/checks.h"
#include "scene/scene.h"

namespace limber::bindings {
namespace {

template <class Call>
auto without_throwing(Call call) noexcept {
  try {
    return call();
  } catch (...) {
    report_current_exception();
  }
  return decltype(call())();
}

/// A count, then that many numbers.
template <class Value>
std::uintptr_t share_channel(const Scene& scene, Value Transform::* channel, size_t width) {
  return without_throwing([&] {
    const size_t size = width * scene.pose().size();
    float* const start = exchange_buffer(1 + size).data();
    *start = static_cast<float>(size);
    float* out = start + 1;
    for (const Transform& local : scene.pose()) {
      std::copy_n(reinterpret_cast<const float*>(&(local.*channel)), width, out);
      out += width;
    }
    return heap_index(start);
  });
}

}  // namespace

std::uintptr_t share_results(std::span<const HandleResult> results) {
  float* const start = exchange_buffer(1 + (5 * results.size())).data();
  float* out = start;
  *out++ = static_cast<float>(results.size());
  for (const auto& [handle, result] : results) {
    *out++ = static_cast<float>(handle);
    *out++ = static_cast<float>(result.status);
    *out++ = result.distance;
    *out++ = static_cast<float>(result.iterations);
    *out++ = static_cast<float>(result.limiting_joint);
  }
  return heap_index(start);
}

std::uintptr_t share_result(const std::optional<SolveResult>& result) {
  const HandleResult only{.result = result.value_or(SolveResult{})};
  return share_results({&only, result ? 1U : 0U});
}

extern "C" {

EMSCRIPTEN_KEEPALIVE std::uintptr_t reserve_exchange(size_t floats) {
  return without_throwing([&] { return heap_index(exchange_buffer(floats).data()); });
}

EMSCRIPTEN_KEEPALIVE void take_rotations(Scene* scene, size_t floats) {
  without_throwing([&] { scene->set_rotations(exchange_buffer(floats)); });
}

EMSCRIPTEN_KEEPALIVE std::uintptr_t share_translations(const Scene* scene) {
  return share_channel(*scene, &Transform::translation, 3);
}

EMSCRIPTEN_KEEPALIVE std::uintptr_t share_rotations(const Scene* scene) {
  return share_channel(*scene, &Transform::rotation, 4);
}

EMSCRIPTEN_KEEPALIVE std::uintptr_t share_scales(const Scene* scene) {
  return share_channel(*scene, &Transform::scale, 3);
}

EMSCRIPTEN_KEEPALIVE std::uintptr_t share_world_matrices(const Scene* scene) {
  return without_throwing([&] { return heap_index(scene->world_matrices()[0].data()); });
}

EMSCRIPTEN_KEEPALIVE int joint_count(const Scene* scene) { return scene->skeleton().size(); }

EMSCRIPTEN_KEEPALIVE void assume_rest_pose(Scene* scene) { scene->assume_rest_pose(); }

EMSCRIPTEN_KEEPALIVE void set_target(Scene* scene, int id, double x, double y, double z) {
  const Vec3d target(x, y, z);
  without_throwing([&] { scene->set_target(id, target.cast<float>(), rounding_remainder(target)); });
}

/// For each joint: whether it is given, then its rotation, translation and scale. Then for each target: a handle's
/// id, a point and an IK weight. Solves, and leaves the shown pose in the joints' places.
EMSCRIPTEN_KEEPALIVE void solve_exchanged(Scene* scene, size_t floats) {
  without_throwing([&] {
    constexpr size_t kStride = 11;
    const std::span<float> numbers = exchange_buffer(floats);
    const int joints = scene->skeleton().size();
    const auto local_at = [&](int j) {
      const float* const at = &numbers[(kStride * j) + 1];
      return checked_transform({Quat(at), Vec3(at + 4), Vec3(at + 7)});
    };
    for (size_t at = kStride * joints; at < floats; at += 5) {
      const auto id = static_cast<int>(numbers[at]);
      scene->set_target(id, Vec3(&numbers[at + 1]));
      if (numbers[at + 4] != scene->handle(id).ik_weight) scene->update_handle(id, {{.ik_weight = numbers[at + 4]}});
    }
    for (int j = 0; j < joints; ++j) {
      if (numbers[kStride * j] != 0) scene->offer_local(j, local_at(j));
    }
    scene->update();
    for (int j = 0; j < joints; ++j) {
      const Transform& local = scene->pose()[j];
      float* const at = &numbers[(kStride * j) + 1];
      Vec4::Map(at) = local.rotation.coeffs();
      Vec3::Map(at + 4) = local.translation;
      Vec3::Map(at + 7) = local.scale;
    }
  });
}

EMSCRIPTEN_KEEPALIVE std::uintptr_t solve_handles(Scene* scene) {
  return without_throwing([&] { return share_results(scene->solve()); });
}

EMSCRIPTEN_KEEPALIVE void run_handles(Scene* scene) {
  without_throwing([&] { scene->update(); });
}

}  // extern "C"

}  // namespace limber::bindings
