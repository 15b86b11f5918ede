#include "base/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>

// In wasm, printf would add 3 kB to every download, and the browser can already write a number.
// clang-format off
EM_JS(void, limber_print_number, (char* out, double number, int precision), {
  const rounded = Number(number.toPrecision(precision));
  const size = Math.abs(rounded);
  const digits = size < 1e-4 || size >= 10 ** precision ? rounded.toExponential() : String(rounded);
  HEAPU8.set(new TextEncoder().encode(digits), out);
})
// clang-format on
#endif

namespace limber {
namespace {

/// printf's %g, spelled as JavaScript would. std::to_chars would add its tables to every download.
std::string to_text(double number, int precision) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
  if (number == 0) return "0";
  std::array<char, 32> buffer{};
#ifdef __EMSCRIPTEN__
  limber_print_number(buffer.data(), number, precision);
#else
  std::snprintf(buffer.data(), buffer.size(), "%.*g", precision, number);
#endif
  std::string digits = buffer.data();
  std::ranges::replace(digits, ',', '.');  // A host program may have set a locale.
  if (const size_t e = digits.find('e'); e != std::string::npos && digits[e + 2] == '0') digits.erase(e + 2, 1);
  return digits;
}

}  // namespace

// Inlined, these would be repeated in every message.
TextPart::TextPart(std::string_view words) : letters_(words.data()), length_(words.size()), number_(0), digits_(0) {}
TextPart::TextPart(const std::string& words) : TextPart(std::string_view(words)) {}
TextPart::TextPart(double number, int digits) : letters_(nullptr), length_(0), number_(number), digits_(digits) {}

void TextPart::append_to(std::string& out) const {
  if (c_string_ != nullptr) {
    out += c_string_;
  } else if (digits_ == 0) {
    out += std::string_view(letters_, length_);
  } else {
    out += to_text(number_, digits_);
  }
}

std::string text(std::initializer_list<TextPart> parts) {
  std::string out;
  for (const TextPart& part : parts) part.append_to(out);
  return out;
}

std::string in_quotes(std::string_view words) {
  constexpr size_t kLongest = 80;
  if (words.size() <= kLongest) return text({"\"", words, "\""});
  size_t cut = kLongest;
  while (cut > 0 && (static_cast<unsigned char>(words[cut]) & 0xC0U) == 0x80U) --cut;  // not inside a UTF-8 sequence
  return text({"\"", words.substr(0, cut), "...\""});
}

std::string lower_case(std::string_view words) {
  std::string out(words);
  for (char& letter : out) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return out;
}

}  // namespace limber
