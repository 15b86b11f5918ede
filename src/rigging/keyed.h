#pragma once

#include <cstdint>
#include <vector>

namespace limber::rigging {

/// An index to sort by a key. One sort of these serves for welding, for finding edges and for ordering, as each use of
/// std::sort would add kilobytes to the download.
struct Keyed {
  std::uint64_t key = 0;
  int index = 0;
};

/// Those with equal keys keep their order.
void sort_by_key(std::vector<Keyed>& items);

}  // namespace limber::rigging
