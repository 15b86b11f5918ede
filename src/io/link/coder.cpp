#include "io/link/coder.h"

#include <bit>

#include "base/error.h"

namespace limber::link {
namespace {

/// Part of the format: never change it.
constexpr std::string_view kCommonWords =
    "singleChainmultiChainsplinetwoBonefabrikhttps://.glbmannequinpuppetquadrupedtentacleArmaturemixamorig:HipsSpine"
    "ChestNeckHeadLeftShoulderRightForeArmUpperLowerHandThumbIndexMiddleRingPinkyLittleUpLegFootToeBase_End"
    "upperarmlowerarmhandthighcalffootJointBone";
constexpr int kDistanceWidth = 12;
constexpr int kShortestQuote = 3;
/// Quotes of quotes would otherwise let a short link ask for any amount of memory.
constexpr size_t kMostText = 2'000'000;
constexpr int kOffsetWidth = 16;
constexpr int kCompactOffsetWidth = 13;

/// The distance back and the length of the longest earlier copy of the start of `rest`.
std::pair<int, int> longest_quote(std::string_view history, std::string_view rest) {
  std::pair best(0, 0);
  for (int distance = 1; distance <= std::min(count(history), 1 << kDistanceWidth); ++distance) {
    const std::string_view earlier = history.substr(history.size() - distance);
    int length = 0;
    while (length < std::min(distance, count(rest)) && earlier[length] == rest[length]) ++length;
    if (length > best.second) best = {distance, length};
  }
  return best;
}

}  // namespace

void reject(const char* why) { fail(ErrorCode::InvalidLink, {why}); }

Coder::Coder(bool is_reading) : history_(kCommonWords), is_reading_(is_reading) {}

Coder Coder::reading(Bits bits) {
  Coder coder(true);
  coder.bits_ = std::move(bits);
  coder.is_exact_ = coder.flag(false);
  return coder;
}

Coder Coder::writing(bool is_exact) {
  Coder coder(false);
  coder.is_exact_ = coder.flag(is_exact);
  return coder;
}

std::uint32_t Coder::fixed(std::uint32_t value, int width) {
  if (is_reading_ && position_ + width > bits_.size()) reject("it ends too soon");
  if (bits_.size() > 6 * kMostCharacters)
    fail(ErrorCode::TooLarge, {"this scene needs more than the ", kMostCharacters, " characters of a link"});
  std::uint32_t coded = 0;
  for (auto shift = static_cast<unsigned>(width); shift-- > 0; ++position_) {
    if (!is_reading_) bits_.push_back((value >> shift) & 1U);
    coded = (2 * coded) + bits_[position_];
  }
  return coded;
}

int Coder::natural(int value) {
  const std::uint32_t shifted = static_cast<std::uint32_t>(value) + 1;
  int width = 0;
  while (flag(shifted >> static_cast<unsigned>(width) > 1)) {
    if (++width > 28) reject("a number is too large");
  }
  return static_cast<int>((1U << static_cast<unsigned>(width)) + fixed(shifted, width)) - 1;
}

int Coder::integer(int value, int base) {
  const int folded = natural(value > base ? (2 * (value - base)) - 1 : 2 * (base - value));
  const int coded = base + (folded % 2 == 1 ? (folded + 1) / 2 : -folded / 2);
  if (std::abs(coded) > 1 << 27) reject("a number is too large");
  return coded;
}

int Coder::size(int items, int least_bits) {
  items = natural(items);
  if (is_reading_ && static_cast<size_t>(items) > (bits_.size() - position_) / least_bits)
    reject("it claims more than it holds");
  return items;
}

void Coder::real(float& value, float base) {
  if (!flag(value != base)) {
    value = base;
  } else if (const bool is_whole = std::abs(value) < 4096 && value == std::round(value); flag(is_whole)) {
    value = static_cast<float>(integer(is_whole ? static_cast<int>(value) : 0));
  } else {
    value = std::bit_cast<float>(fixed(std::bit_cast<std::uint32_t>(value), 32));
  }
}

void Coder::real(double& value, double base) {
  auto single = static_cast<float>(value);
  if (flag(single == value)) {
    real(single, static_cast<float>(base));
    value = single;
    return;
  }
  const auto whole = std::bit_cast<std::uint64_t>(value);
  const std::uint64_t high = fixed(static_cast<std::uint32_t>(whole >> 32U), 32);
  value = std::bit_cast<double>(high << 32U | fixed(static_cast<std::uint32_t>(whole), 32));
}

void Coder::vector(Vec3& value, const Vec3& base) {
  if (!flag(value != base)) {
    value = base;
    return;
  }
  for (int k = 0; k < 3; ++k) real(value[k], base[k]);
}

void Coder::words(std::string& value, std::string_view base) {
  if (!flag(value != base)) {
    value = base;
    return;
  }
  const size_t start = history_.size();
  const auto rest = [&] { return is_reading_ ? "" : std::string_view(value).substr(history_.size() - start); };
  while (flag(!rest().empty())) {
    auto [distance, length] = longest_quote(is_reading_ ? "" : std::string_view(history_), rest());
    if (flag(length >= kShortestQuote)) {
      distance = 1 + static_cast<int>(fixed(distance - 1, kDistanceWidth));
      length = kShortestQuote + natural(std::max(length - kShortestQuote, 0));
      if (distance > count(history_) || length > distance) reject("a name quotes what is not there");
      history_ += history_.substr(history_.size() - distance, length);
    } else {
      history_ += static_cast<char>(fixed(is_reading_ ? 0 : static_cast<std::uint8_t>(rest()[0]), 8));
    }
    if (history_.size() > kMostText) fail(ErrorCode::TooLarge, {"a link may hold ", kMostText, " bytes of names"});
  }
  value = history_.substr(start);
}

void Coder::three(Eigen::Vector3i& steps, int width) {
  if (is_compact_) {
    const auto largest =
        static_cast<unsigned>(std::max({std::abs(steps.x()), std::abs(steps.y()), std::abs(steps.z())}));
    const int needed = std::bit_width(largest);
    width -= natural(std::max(width - 1 - needed, 0));
    if (width < 1) reject("a number is too small");
  }
  const bool has_zero = flag(steps.x() == 0 || steps.y() == 0 || steps.z() == 0);
  const int middle = 1 << (width - 1);
  for (int& step : steps)
    step = has_zero && flag(step == 0) ? 0 : static_cast<int>(fixed(step + middle, width)) - middle;
}

void Coder::offset(Vec3& value, const Vec3& base) {
  if (is_exact_) return vector(value, base);
  const Vec3 shift = value - base;
  float largest = shift.cwiseAbs().maxCoeff();
  // Files are full of scales like 0.9999999.
  if (!flag(largest > std::max((is_compact_ ? 1e-4F : 1e-6F) * base.norm(), 1e-20F))) {
    if (is_reading_) value = base;
    return;
  }
  const int width = is_compact_ ? kCompactOffsetWidth : kOffsetWidth;
  if (is_compact_) largest = std::max(largest, base.norm() / 2);
  int exponent = 0;
  std::frexp(largest * (is_compact_ ? 1.001F : 1.0001F), &exponent);  // so that rounding cannot carry into another bit
  const float step = std::ldexp(1.0F, static_cast<int>(fixed(exponent + 80, 7)) - 80 - (width - 1));
  Eigen::Vector3i steps = Eigen::Vector3i::Zero();
  for (int k = 0; k < 3 && !is_reading_; ++k) steps[k] = static_cast<int>(std::lround(shift[k] / step));
  three(steps, width);
  if (is_reading_) value = base + steps.cast<float>() * step;
}

void Coder::rotation(Quat& value, const Quat& base, int width) {
  if (is_exact_) {
    const bool differs = flag(value.coeffs() != base.coeffs());
    if (!differs) value = base;
    for (int k = 0; k < 4 && differs; ++k) real(value.coeffs()[k], base.coeffs()[k]);
    return;
  }
  // Modified Rodrigues parameters: three numbers within ±1 that spread evenly enough over every turn.
  const auto most = static_cast<float>((1 << (width - 1)) - 1);
  const Quat turn = base.conjugate() * value;
  const float scale = std::copysign(most, turn.w()) / (1 + std::abs(turn.w()));
  Eigen::Vector3i steps = Eigen::Vector3i::Zero();
  for (int k = 0; k < 3 && !is_reading_; ++k)
    steps[k] = static_cast<int>(std::clamp(std::round(turn.coeffs()[k] * scale), -most, most));
  const bool differs = flag(!steps.isZero());
  if (differs) three(steps, width);
  if (!is_reading_) return;
  const Vec3 point = steps.cast<float>() / most;
  const Quat read(1 - point.squaredNorm(), 2 * point.x(), 2 * point.y(), 2 * point.z());
  value = differs ? (base * read).normalized() : base;
}

}  // namespace limber::link
