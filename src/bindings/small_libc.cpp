// Smaller stand-ins for two functions of the C library, whose general cases would add 6 kB to every download.
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <numbers>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-*)
extern "C" {

/// Emscripten's vsnprintf() for whole numbers and strings.
int vsniprintf(char* out, size_t size, const char* format, va_list arguments);

/// Only the JSON library calls this, to write a character's code in hexadecimal.
int snprintf(char* out, size_t size, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsniprintf(out, size, format, arguments);
  va_end(arguments);
  return length;
}

/// Splits an angle of `digits[0]` times 2 to the `exponent` into quarter turns and a remainder. The sine and cosine of
/// a float come here only past 4e8 radians, where floats are five turns apart, so the library's 17,000 bits of pi are
/// of no use.
int __rem_pio2_large(const double* digits, double* remainder, int exponent, int /*count*/, int /*precision*/) {
  constexpr float kQuarterTurn = std::numbers::pi_v<float> / 2;
  int quarters = 0;
  *remainder = std::remquo(std::ldexp(static_cast<float>(digits[0]), exponent), kQuarterTurn, &quarters);
  return quarters & 7;
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-*)
