#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// A link as text: its version, length and checksum, then its bits as letters and digits. See docs/links.md.
namespace limber::link {

/// The newest that can be read.
inline constexpr int kVersion = 3;
inline constexpr size_t kMostCharacters = 200'000;

/// One bit in each.
using Bits = std::vector<std::uint8_t>;

struct Contents {
  int version = 1;
  Bits bits;
};

std::string seal(const Contents& contents);

/// Finds the link in a URL or a fragment. Throws if it is cut, altered, too large or too new. The bits may end in
/// padding.
Contents unseal(std::string_view pasted);

}  // namespace limber::link
