// A union-find structure over the numbers below a limit.
#pragma once

#include <numeric>
#include <vector>

namespace saber {

class DisjointSets {
public:
  explicit DisjointSets(std::size_t count) : leaders_(count) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  // The same number for all members of one set.
  std::size_t leaderOf(std::size_t item) {
    while (leaders_[item] != item) item = leaders_[item] = leaders_[leaders_[item]];
    return item;
  }

  // Returns false if the two were in one set already.
  bool join(std::size_t one, std::size_t other) {
    one = leaderOf(one);
    other = leaderOf(other);
    leaders_[one] = other;
    return one != other;
  }

private:
  std::vector<std::size_t> leaders_;
};

}  // namespace saber
