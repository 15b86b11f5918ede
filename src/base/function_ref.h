#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace limber {

template <class Signature>
class FunctionRef;

/// A callback that is only called before the function that takes it returns, as C++26's std::function_ref. It borrows
/// the callable, where std::function would copy it and add seven functions for each one to the download.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <std::invocable<Arguments...> Callable>
    requires(!std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef>)
  FunctionRef(Callable&& callable) {  // NOLINT(bugprone-forwarding-reference-overload): the constraint prevents that
    using Borrowed = std::remove_reference_t<Callable>;
    // A plain function's address is not an object's, but every supported platform lets one hold the other.
    callable_ = const_cast<void*>(reinterpret_cast<const void*>(&callable));
    call_ = [](void* borrowed, Arguments... arguments) {
      return static_cast<Result>((*reinterpret_cast<Borrowed*>(borrowed))(std::forward<Arguments>(arguments)...));
    };
  }

  Result operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

 private:
  void* callable_;
  Result (*call_)(void*, Arguments...);
};

}  // namespace limber
