#include "jaccard.h"

#include <set>

// The bug: for two empty lists it divides zero by zero.
double jaccard(const std::vector<int>& first, const std::vector<int>& second) {
  const std::set<int> left(first.begin(), first.end());
  const std::set<int> right(second.begin(), second.end());
  double shared = 0;
  for (int item : left) shared += right.count(item);
  return shared / (left.size() + right.size() - shared);
}
