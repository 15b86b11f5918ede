#include "rigging/keyed.h"

#include <array>
#include <utility>

namespace limber::rigging {

// A radix sort, a byte at a time.
void sort_by_key(std::vector<Keyed>& items) {
  std::vector<Keyed> sorted(items.size());
  std::uint64_t used_bits = 0;
  for (const Keyed& item : items) used_bits |= item.key;
  for (unsigned shift = 0; shift < 64 && used_bits >> shift != 0; shift += 8) {
    std::array<size_t, 256> places{};
    for (const Keyed& item : items) ++places[(item.key >> shift) & 255U];
    size_t total = 0;
    for (size_t& place : places) total += std::exchange(place, total);
    for (const Keyed& item : items) sorted[places[(item.key >> shift) & 255U]++] = item;
    items.swap(sorted);
  }
}

}  // namespace limber::rigging
