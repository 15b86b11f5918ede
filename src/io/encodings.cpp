#include "io/encodings.h"

#include <charconv>
#include <cstring>

#include "base/capacity.h"

namespace limber {
namespace {

constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void append_utf8(Bytes& out, std::uint32_t code) {
  const unsigned more = unsigned{code >= 0x80} + unsigned{code >= 0x800} + unsigned{code >= 0x10000};
  out.push_back(static_cast<std::uint8_t>(more == 0 ? code : (0xFF80U >> more) | (code >> (6 * more))));
  for (unsigned k = more; k-- > 0;) out.push_back(static_cast<std::uint8_t>(0x80U | ((code >> (6 * k)) & 0x3FU)));
}

bool is_utf8(ByteSpan bytes) {
  for (size_t i = 0; i < bytes.size();) {
    std::uint64_t eight = ~std::uint64_t{0};
    if (i + 8 <= bytes.size()) std::memcpy(&eight, &bytes[i], 8);
    if ((eight & 0x8080808080808080U) == 0) {
      i += 8;
      continue;
    }
    const unsigned lead = bytes[i++];
    if (lead < 0x80) continue;
    if (lead < 0xC2 || lead > 0xF4) return false;
    for (int more = 1 + int{lead >= 0xE0} + int{lead >= 0xF0}; more > 0; --more, ++i) {
      if (i == bytes.size() || (bytes[i] & 0xC0U) != 0x80) return false;
    }
  }
  return true;
}

Bytes from_wide(ByteSpan bytes, size_t width, bool is_big_endian) {
  Bytes out;
  std::uint32_t high = 0;
  for (size_t i = 0; i + width <= bytes.size(); i += width) {
    std::uint32_t unit = 0;
    for (size_t k = 0; k < width; ++k) unit = (unit << 8U) | bytes[i + (is_big_endian ? k : width - 1 - k)];
    if (unit >> 10U == 0x36) {
      high = unit & 0x3FFU;
    } else {
      append_utf8(out, unit >> 10U == 0x37 ? 0x10000 + (high << 10U) + (unit & 0x3FFU) : unit);
    }
  }
  return out;
}

Bytes from_windows_1252(ByteSpan bytes) {
  constexpr std::u16string_view kFrom128 = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  Bytes out;
  for (const unsigned byte : bytes) append_utf8(out, byte >> 5U == 4 ? kFrom128[byte - 128] : byte);
  return out;
}

}  // namespace

void append_bytes(Bytes& out, ByteSpan more) { out.insert(out.end(), more.begin(), more.end()); }

void append_decimal(Bytes& out, double number, int places) {
  // It is printed as a whole number of its last place. In wasm, printf's %f is slow for a clip's millions of numbers,
  // and std::to_chars' fixed format would add 43 kB of tables to the download.
  double scale = 1;
  for (int place = 0; place < places; ++place) scale *= 10;
  const double units = std::nearbyint(std::min(std::abs(number) * scale, 1e19));
  std::array<char, 20> buffer{};
  const char* const end =
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), static_cast<std::uint64_t>(units)).ptr;
  const ByteSpan digits = bytes_of(std::string_view(buffer.data(), end));
  const int whole = std::max(count(digits) - places, 0);

  if (number < 0 && units > 0) out.push_back('-');
  append_bytes(out, whole > 0 ? digits.first(whole) : bytes_of(std::string_view("0")));
  out.push_back('.');
  out.insert(out.end(), std::max(places - count(digits), 0), '0');
  append_bytes(out, digits.subspan(whole));
  while (out.back() == '0') out.pop_back();
  if (out.back() == '.') out.pop_back();
}

bool decode_base64(std::string_view encoded, Bytes& out) {
  constexpr std::uint8_t kSkipped = 64;
  std::array<std::uint8_t, 256> values{};
  values.fill(255);
  for (std::uint8_t value = 0; value < 64; ++value) values[static_cast<std::uint8_t>(kBase64[value])] = value;
  values['-'] = 62;
  values['_'] = 63;
  values['='] = values[' '] = values['\n'] = values['\r'] = values['\t'] = values['\\'] = kSkipped;
  out.resize((encoded.size() / 4 * 3) + 3);
  std::uint8_t* next = out.data();
  unsigned bits = 0;
  unsigned held = 0;
  for (size_t i = 0; i < encoded.size(); ++i) {
    const unsigned value = values[static_cast<std::uint8_t>(encoded[i])];
    if (value > kSkipped) return false;
    if (value == kSkipped) {
      if (encoded[i] == '\\' && i + 1 < encoded.size() && encoded[i + 1] != '/') ++i;
      continue;
    }
    bits = (bits << 6U) | value;
    held += 6;
    if (held < 8) continue;
    held -= 8;
    *next++ = static_cast<std::uint8_t>(bits >> held);
  }
  out.resize(next - out.data());
  return true;
}

void append_base64(Bytes& out, ByteSpan bytes) {
  size_t next = out.size();
  out.resize(next + ((bytes.size() + 2) / 3 * 4));
  for (size_t i = 0; i < bytes.size(); i += 3) {
    unsigned bits = 0;
    for (size_t k = 0; k < 3; ++k) bits = (bits << 8U) | (i + k < bytes.size() ? bytes[i + k] : 0U);
    for (size_t k = 0; k < 4; ++k) out[next++] = i + k <= bytes.size() ? kBase64[(bits >> (18 - (6 * k))) & 63U] : '=';
  }
}

Bytes to_utf8(Bytes file) {
  // These formats begin with ASCII, so zeros give a wide encoding away even without a mark.
  if (file.size() >= 4) {
    const bool is_big_endian = file[0] == 0 || (file[0] == 0xFE && file[1] == 0xFF);
    const bool is_little_endian = file[1] == 0 || (file[0] == 0xFF && file[1] == 0xFE);
    const bool has_four_bytes = is_big_endian ? file[1] == 0 : file[2] == 0 && file[3] == 0;
    if (is_big_endian || is_little_endian) file = from_wide(file, has_four_bytes ? 4 : 2, is_big_endian);
  }
  if (as_text(file).starts_with("\xEF\xBB\xBF")) file.erase(file.begin(), file.begin() + 3);
  if (!is_utf8(file)) file = from_windows_1252(file);
  return file;
}

std::string_view first_words(std::string_view source) {
  for (;;) {
    source.remove_prefix(std::min(source.find_first_not_of(" \t\r\n\f"), source.size()));
    if (!source.starts_with('#')) return source.substr(0, 16);
    source.remove_prefix(std::min(source.find_first_of("\r\n"), source.size()));
  }
}

const char* image_type_of(ByteSpan image) {
  const std::string_view start = as_text(image);
  if (start.starts_with("\x89PNG")) return "image/png";
  if (start.starts_with("\xFF\xD8")) return "image/jpeg";
  if (start.starts_with("\xABKTX")) return "image/ktx2";
  if (start.size() > 12 && start.substr(8, 4) == "WEBP") return "image/webp";
  if (start.size() > 12 && start.substr(4, 7) == "ftypavi") return "image/avif";
  return "";
}

std::vector<std::uint32_t> as_indices(std::span<const float> numbers) {
  std::vector<std::uint32_t> indices(numbers.size());
  for (size_t i = 0; i < numbers.size(); ++i)
    indices[i] = numbers[i] >= 0 && numbers[i] < 4e9F ? static_cast<std::uint32_t>(numbers[i]) : UINT32_MAX;
  return indices;
}

bool are_usable(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::abs(number) <= capacity::kMagnitude; });
}

void normalize_rotations(std::span<float> rotations) {
  for (size_t i = 0; i < rotations.size(); i += 4) {
    Eigen::Map<Vec4> rotation(&rotations[i]);
    const float length_squared = rotation.squaredNorm();
    if (std::abs(length_squared - 1) < 1e-6F) continue;
    rotation = length_squared > 1e-20F ? Vec4(rotation / std::sqrt(length_squared)) : Vec4::UnitW();
  }
}

}  // namespace limber
