#pragma once

#include <memory>
#include <utility>

namespace limber {

/// A value that is copied only when a copy is edited, which makes snapshots of a scene cheap.
template <class T>
class Shared {
 public:
  Shared() : value_(std::make_shared<T>()) {}
  Shared(T value) : value_(std::make_shared<T>(std::move(value))) {}

  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }

  bool is_unique() const { return value_.use_count() == 1; }

  T& edit() {
    if (!is_unique()) value_ = std::make_shared<T>(*value_);
    return *value_;
  }

  /// Whether both are the same copy. Equal values that were made apart are not.
  bool operator==(const Shared&) const = default;

 private:
  std::shared_ptr<T> value_;
};

}  // namespace limber
