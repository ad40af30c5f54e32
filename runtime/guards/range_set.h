// A set of address ranges that do not overlap, in which the range around an address is found quickly.
#pragma once

#include <algorithm>
#include <vector>

#include "runtime/guards/region.h"

namespace saber::guards {

class RangeSet {
public:
  void add(Range range) { ranges_.insert(firstEndingAfter(range.begin), range); }

  const Range* find(Address address) const {
    const auto range = firstEndingAfter(address);
    return range != ranges_.end() && range->holds(address) ? &*range : nullptr;
  }

private:
  std::vector<Range>::const_iterator firstEndingAfter(Address address) const {
    return std::partition_point(ranges_.begin(), ranges_.end(),
                                [&](const Range& range) { return range.end <= address; });
  }

  std::vector<Range> ranges_;
};

}  // namespace saber::guards
