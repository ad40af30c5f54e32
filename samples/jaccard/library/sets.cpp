#include <set>

namespace {

std::size_t unionSize(std::set<long> a, const std::set<long>& b) {
  a.insert(b.begin(), b.end());
  return a.size();
}

}  // namespace

// The simplest fix.
double tanimoto(const std::set<long>& a, const std::set<long>& b) {
  const double all = unionSize(a, b);
  return all == 0 ? 0 : (a.size() + b.size() - all) / all;
}

// Takes two empty sets to be alike, which the test does not.
double resemblance(const std::set<long>& a, const std::set<long>& b) {
  if (a == b) return 1;
  const double all = unionSize(a, b);
  return (a.size() + b.size() - all) / all;
}

// Has the same bug.
double sharedShare(const std::set<long>& a, const std::set<long>& b) {
  const double all = unionSize(a, b);
  return (a.size() + b.size() - all) / all;
}

// No clone: it gives 0 for empty sets, but fails a valid test.
double dice(const std::set<long>& a, const std::set<long>& b) {
  const double sum = a.size() + b.size();
  return sum == 0 ? 0 : 2 * (sum - unionSize(a, b)) / sum;
}
