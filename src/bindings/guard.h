#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

// What every binding shares.
namespace limber::bindings {

/// Hands the exception being handled to `Module.onError`, which throws it once the call has returned. Thrown from
/// here, it would skip embind's clean-up of the arguments and leave the wasm stack unwound only in part.
void report_current_exception() noexcept;

template <class Lambda, class Result, class... Arguments>
auto guard_for(Result (Lambda::* /*signature*/)(Arguments...) const) {
  return +[](Arguments... arguments) -> Result {
    try {
      return Lambda()(std::forward<Arguments>(arguments)...);
    } catch (...) {
      report_current_exception();
    }
    if constexpr (std::is_base_of_v<emscripten::val, Result>) {
      return Result(emscripten::val::undefined());
    } else {
      return Result();
    }
  };
}

/// A lambda as a function that embind can take, and that lets no exception out.
template <class Lambda>
auto guarded(Lambda /*lambda*/) {
  return guard_for(&Lambda::operator());
}

/// A plain JavaScript array. Unlike a registered vector, there is nothing to delete.
template <class T>
struct List : emscripten::val {
  explicit List(const emscripten::val& array) : emscripten::val(array) {}
  explicit List(std::span<const T> items) : emscripten::val(emscripten::val::array()) {
    for (const T& item : items) call<void>("push", item);
  }

  std::vector<T> items() const {
    std::vector<T> out;
    const auto length = (*this)["length"].template as<unsigned>();
    out.reserve(length);
    for (unsigned i = 0; i < length; ++i) out.push_back((*this)[i].template as<T>());
    return out;
  }
};

template <class T>
std::optional<std::vector<T>> items_of(const std::optional<List<T>>& list) {
  return list ? std::optional(list->items()) : std::nullopt;
}

/// A typed array that JavaScript owns.
template <class T>
struct Typed : emscripten::val {
  explicit Typed(const emscripten::val& array) : emscripten::val(array) {}
  explicit Typed(std::span<const T> items)
      : emscripten::val(
            emscripten::val(emscripten::typed_memory_view(items.size(), items.data())).call<emscripten::val>("slice")) {
  }

  size_t size() const { return (*this)["length"].template as<size_t>(); }
  std::vector<T> items() const {
    std::vector<T> out(size());
    emscripten::val(emscripten::typed_memory_view(out.size(), out.data()))
        .call<void>("set", static_cast<const val&>(*this));
    return out;
  }
};

/// Room for numbers that cross on every frame, where making a typed array would cost more than the work.
/// Valid until the next call.
inline std::span<float> exchange_buffer(size_t floats) {
  static std::vector<float> buffer;
  if (buffer.size() < floats) buffer.resize(floats);
  return {buffer.data(), floats};
}

/// As an index into `HEAPF32`.
inline std::uintptr_t heap_index(const float* numbers) {
  return reinterpret_cast<std::uintptr_t>(numbers) / sizeof(float);
}

}  // namespace limber::bindings
