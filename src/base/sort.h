#pragma once

#include <algorithm>
#include <functional>

namespace limber {

/// std::ranges::sort by a key, for code that is not hot. Each use of that adds 2 kB to the download, and this a sixth.
template <class Range, class Key = std::identity>
void heap_sort(Range& items, Key key = {}) {
  std::ranges::make_heap(items, {}, key);
  std::ranges::sort_heap(items, {}, key);
}

}  // namespace limber
