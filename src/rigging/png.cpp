// PNG is ISO 15948. Its data is a zlib stream (RFC 1950) of DEFLATE blocks (RFC 1951).
#include "rigging/png.h"

#include <bit>
#include <cstring>

#include "base/capacity.h"
#include "base/error.h"

namespace limber::rigging {
namespace {

constexpr int kEndOfBlock = 256;
constexpr int kSymbols = 286;
constexpr int kLongestCode = 15;
constexpr int kLongestMatch = 258;
constexpr size_t kTokensInBlock = size_t{1} << 18U;

using SymbolTable = std::array<std::uint32_t, kSymbols>;

/// Huffman's code lengths. If one is too long, the counts are evened out and it tries again.
SymbolTable code_lengths(const SymbolTable& counts) {
  for (std::uint32_t least = 8;; least *= 2) {
    SymbolTable lengths{};
    std::array<int, size_t{2} * kSymbols> parents{};
    // A heap of subtrees, each with its weight above its node's number.
    std::vector<std::uint32_t> heap;
    const auto push = [&](std::uint32_t weight, int node) {
      heap.push_back((weight << 10U) | static_cast<unsigned>(node));
      std::ranges::push_heap(heap, std::greater());
    };
    for (int s = 0; s < kSymbols; ++s) {
      if (counts[s] > 0) push(std::max(counts[s], least), s);
    }
    for (int node = kSymbols; heap.size() > 1; ++node) {
      std::uint32_t weight = 0;
      for (int child = 0; child < 2; ++child) {
        std::ranges::pop_heap(heap, std::greater());
        weight += heap.back() >> 10U;
        parents[heap.back() & 1023U] = node;
        heap.pop_back();
      }
      push(weight, node);
    }
    for (int s = 0; s < kSymbols; ++s) {
      for (int node = parents[s]; node > 0; node = parents[node]) ++lengths[s];
    }
    if (std::ranges::max(lengths) <= kLongestCode) return lengths;
  }
}

/// DEFLATE packs bits from the lowest, but writes a code from its highest.
std::uint32_t reversed_bits(std::uint32_t code, std::uint32_t length) {
  std::uint32_t reversed = 0;
  for (std::uint32_t bit = 0; bit < length; ++bit) reversed = (reversed << 1U) | ((code >> bit) & 1U);
  return reversed;
}

SymbolTable canonical_codes(const SymbolTable& lengths) {
  SymbolTable codes{};
  std::uint32_t code = 0;
  for (std::uint32_t length = 1; length <= kLongestCode; ++length, code *= 2) {
    for (int s = 0; s < kSymbols; ++s) {
      if (lengths[s] == length) codes[s] = reversed_bits(code++, length);
    }
  }
  return codes;
}

struct MatchCode {
  int symbol;
  unsigned extra_bits;
  unsigned extra;
};

MatchCode match_code(int length) {
  if (length == kLongestMatch) return {kSymbols - 1, 0, 0};
  const auto above = static_cast<unsigned>(length - 3);
  const unsigned bits = above < 8 ? 0 : static_cast<unsigned>(std::bit_width(above)) - 3;
  return {static_cast<int>(kEndOfBlock + 1 + (4 * bits) + (above >> bits)), bits, above & ((1U << bits) - 1)};
}

/// Appends a zlib stream to some bytes.
class Deflater {
 public:
  Deflater(Bytes& out, size_t longest_row) : out_(out), tokens_(kTokensInBlock + longest_row + 8) {
    out_.insert(out_.end(), {0x78, 0x01});
  }

  void add_row(std::span<const std::uint8_t> bytes) {
    // Locals, which the compiler can keep in registers.
    std::uint16_t* token = &tokens_[token_count_];
    std::uint64_t sum = sum_;
    std::uint64_t sum_of_sums = sum_of_sums_;
    const auto word_at = [&](size_t at) {
      std::uint64_t word = 1;
      if (at + 8 <= bytes.size()) std::memcpy(&word, &bytes[at], 8);
      return word;
    };
    for (size_t at = 0; at < bytes.size();) {
      const size_t start = at;
      while (word_at(at) == 0) at += 8;
      if (at == start) {
        for (const size_t end = std::min(at + 8, bytes.size()); at < end; ++at) {
          *token++ = bytes[at];
          sum_of_sums += sum += bytes[at];
        }
        continue;
      }
      sum_of_sums += sum * (at - start);
      *token++ = 0;
      auto left = static_cast<int>(at - start) - 1;
      for (; left >= 3; left -= std::min(left, kLongestMatch)) *token++ = kEndOfBlock + std::min(left, kLongestMatch);
      for (; left > 0; --left) *token++ = 0;
    }
    token_count_ = token - tokens_.data();
    sum_ = sum % kAdlerModulus;
    sum_of_sums_ = sum_of_sums % kAdlerModulus;
    if (token_count_ >= kTokensInBlock) write_block(false);
  }

  /// Returns the checksum, which is to follow.
  std::uint32_t finish() {
    write_block(true);
    if (bit_count_ > 0) out_.push_back(static_cast<std::uint8_t>(bits_));
    return static_cast<std::uint32_t>((sum_of_sums_ << 16U) | sum_);
  }

 private:
  static constexpr std::uint64_t kAdlerModulus = 65521;
  static constexpr int kTokenKinds = kEndOfBlock + kLongestMatch + 1;

  void write_block(bool is_last) {
    tokens_[token_count_++] = kEndOfBlock;
    const auto tokens = std::span(tokens_).first(std::exchange(token_count_, 0));
    std::array<std::uint32_t, kTokenKinds> uses{1};  // A code needs two symbols at least.
    for (const std::uint16_t token : tokens) ++uses[token];
    const auto code_of = [](int token) {
      return token <= kEndOfBlock ? MatchCode{token, 0, 0} : match_code(std::max(token - kEndOfBlock, 3));
    };
    SymbolTable counts{};
    for (int token = 0; token < kTokenKinds; ++token) counts[code_of(token).symbol] += uses[token];
    const SymbolTable lengths = code_lengths(counts);
    const SymbolTable codes = canonical_codes(lengths);
    // Each token's bits and how many they are. A match ends in a zero bit, for the only distance, which is 1.
    std::array<std::array<std::uint32_t, 2>, kTokenKinds> written{};
    size_t total_bits = 0;
    for (int token = 0; token < kTokenKinds; ++token) {
      const auto [symbol, extra_bits, extra] = code_of(token);
      written[token] = {codes[symbol] | (extra << lengths[symbol]),
                        lengths[symbol] + extra_bits + unsigned{token > kEndOfBlock}};
      total_bits += size_t{uses[token]} * written[token][1];
    }

    const size_t start = out_.size();
    if (start > capacity::kFileBytes / 2)
      fail(ErrorCode::TooLarge, {"the picture comes to more than ", capacity::kFileBytes >> 21U, " MB as a PNG"});
    out_.resize(start + (total_bits / 8) + kSymbols);
    std::uint8_t* end = &out_[start];
    std::uint64_t bits = bits_;
    std::uint32_t bit_count = bit_count_;
    const auto put = [&](std::uint64_t value, std::uint32_t length) {
      bits |= value << bit_count;
      bit_count += length;
      std::memcpy(end, &bits, 8);
      end += bit_count / 8;
      bits >>= bit_count & ~7U;
      bit_count %= 8;
    };
    put(is_last ? 5 : 4, 3);
    put(kSymbols - 257, 5);
    put(0, 5);
    put(15, 4);
    // The lengths are written plainly, in four bits each. The first three of these are the codes for repeats.
    for (int i = 0; i < 19; ++i) put(i < 3 ? 0 : 4, 3);
    for (const std::uint32_t length : lengths) put(reversed_bits(length, 4), 4);
    put(reversed_bits(1, 4), 4);
    for (const std::uint16_t token : tokens) put(written[token][0], written[token][1]);
    out_.resize(end - out_.data());
    bits_ = bits;
    bit_count_ = bit_count;
  }

  Bytes& out_;
  /// A byte, the end of the block, or that plus a match's length.
  std::vector<std::uint16_t> tokens_;
  size_t token_count_ = 0;
  /// Those that do not yet fill a byte.
  std::uint64_t bits_ = 0;
  std::uint32_t bit_count_ = 0;
  /// Adler-32.
  std::uint64_t sum_ = 1;
  std::uint64_t sum_of_sums_ = 0;
};

void append_big_endian(Bytes& out, std::uint32_t number) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) out.push_back(static_cast<std::uint8_t>(number >> shift));
}

/// Four bytes at a time.
std::uint32_t crc32_of(std::span<const std::uint8_t> bytes) {
  std::array<std::array<std::uint32_t, 256>, 4> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB88320U);
      table[byte] = crc;
    }
  }
  std::uint32_t crc = ~0U;
  for (; bytes.size() >= 4; bytes = bytes.subspan(4)) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data(), 4);
    word ^= crc;
    crc = tables[3][word & 255U] ^ tables[2][(word >> 8U) & 255U] ^ tables[1][(word >> 16U) & 255U] ^
          tables[0][word >> 24U];
  }
  for (const std::uint8_t byte : bytes) crc = tables[0][(crc ^ byte) & 255U] ^ (crc >> 8U);
  return ~crc;
}

/// Returns where its data will start.
size_t begin_chunk(Bytes& out, std::string_view type) {
  append_big_endian(out, 0);
  out.insert(out.end(), type.begin(), type.end());
  return out.size();
}

void end_chunk(Bytes& out, size_t start) {
  const size_t size = out.size() - start;
  for (size_t k = 0; k < 4; ++k) out[start - 5 - k] = static_cast<std::uint8_t>(size >> (8 * k));
  append_big_endian(out, crc32_of(std::span(out).subspan(start - 4)));
}

Bytes png_head(int width, int height) {
  Bytes out = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  const size_t start = begin_chunk(out, "IHDR");
  append_big_endian(out, width);
  append_big_endian(out, height);
  out.insert(out.end(), {8, 6, 0, 0, 0});  // 8-bit RGBA, not interlaced
  end_chunk(out, start);
  return out;
}

/// Byte by byte, but a pixel at a time.
void subtract_row(const std::uint8_t* row, std::span<std::uint32_t> above, std::uint8_t* differences) {
  constexpr std::uint32_t kHighBits = 0x80808080;
  for (size_t x = 0; x < above.size(); ++x) {
    std::uint32_t pixel = 0;
    std::memcpy(&pixel, row + (4 * x), 4);
    const std::uint32_t difference =
        ((pixel | kHighBits) - (above[x] & ~kHighBits)) ^ ((pixel ^ ~above[x]) & kHighBits);
    std::memcpy(differences + (4 * x), &difference, 4);
    above[x] = pixel;
  }
}

}  // namespace

Bytes encode_png(const Pixels& pixels) {
  constexpr std::uint8_t kUpFilter = 2;
  Bytes out = png_head(pixels.width, pixels.height);
  const size_t start = begin_chunk(out, "IDAT");
  std::vector<std::uint32_t> above(pixels.width);
  Bytes filtered((4 * above.size()) + 1, kUpFilter);
  Deflater deflater(out, filtered.size());
  for (int y = 0; y < pixels.height; ++y) {
    subtract_row(pixels.row(y), above, &filtered[1]);
    deflater.add_row(filtered);
  }
  append_big_endian(out, deflater.finish());
  end_chunk(out, start);
  end_chunk(out, begin_chunk(out, "IEND"));
  return out;
}

bool is_png_of_size(std::span<const std::uint8_t> bytes, int width, int height) {
  constexpr size_t kUpToHeight = 24;
  return bytes.size() > kUpToHeight && std::memcmp(bytes.data(), png_head(width, height).data(), kUpToHeight) == 0;
}

}  // namespace limber::rigging
