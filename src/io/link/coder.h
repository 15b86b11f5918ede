#pragma once

#include <optional>

#include "io/link/envelope.h"
#include "math/transform.h"

namespace limber::link {

/// Bits that are being either read or written, so that the format is described once for both. A value that equals
/// its `base` costs one bit. Writing changes no value.
class Coder {
 public:
  static Coder reading(Bits bits);
  /// Unless `is_exact`, rotations and offsets are rounded.
  static Coder writing(bool is_exact);

  bool is_reading() const { return is_reading_; }
  /// From here on, numbers are coded as in version 3: more coarsely, and small ones in fewer bits.
  void make_compact() { is_compact_ = true; }
  bool is_compact() const { return is_compact_; }
  bool is_at_end() const { return position_ == bits_.size(); }
  const Bits& bits() const { return bits_; }

  // These take the value to write, and give the value that was read or written.
  std::uint32_t fixed(std::uint32_t value, int width);
  bool flag(bool value) { return fixed(value ? 1 : 0, 1) != 0; }
  /// Smaller is shorter.
  int natural(int value);
  int integer(int value, int base = 0);
  /// Of a list, each of whose items takes `least_bits`. One that the link cannot hold is refused.
  int size(int items, int least_bits = 1);

  template <class T>
  bool has(std::optional<T>& part, const T& blank) {
    if (!flag(part.has_value())) {
      part.reset();
    } else if (!part) {
      part = blank;
    }
    return part.has_value();
  }

  // Exact:
  void real(float& value, float base = 0);
  void real(double& value, double base = 0);
  void vector(Vec3& value, const Vec3& base = kZeroVector);
  void words(std::string& value, std::string_view base = "");

  // Rounded:
  /// To one part in 30,000 of its distance from the base. If compact, to one in 4,000 of that or of the base.
  void offset(Vec3& value, const Vec3& base);
  /// To within 400 / 2^width degrees.
  void rotation(Quat& value, const Quat& base, int width);

 private:
  explicit Coder(bool is_reading);
  void three(Eigen::Vector3i& steps, int width);

  Bits bits_;
  size_t position_ = 0;
  /// What words may quote from: some that are common in rigs, then all that have been coded.
  std::string history_;
  bool is_reading_;
  bool is_exact_ = false;
  bool is_compact_ = false;
};

/// For a link whose checksum holds, but which says something impossible.
[[noreturn]] void reject(const char* why);

}  // namespace limber::link
