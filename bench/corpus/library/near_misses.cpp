// Functions in C++20 that are close to the library function in their comment, and must not be called the
// same.
#include <cstddef>
#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <vector>

// is not: std::clamp
int limit_below(int value, int low, int high) {
  if (value < low)
    return low;
  if (value >= high)
    return high - 1;
  return value;
}

// is not: std::max_element
std::size_t last_peak_at(const std::vector<int> &v) {
  std::size_t best = 0;
  for (std::size_t i = 1; i < v.size(); ++i)
    if (v[i] >= v[best])
      best = i;
  return best;
}

// is not: std::is_sorted
bool strictly_rising(const std::vector<int> &v) {
  for (std::size_t i = 1; i < v.size(); ++i)
    if (v[i] <= v[i - 1])
      return false;
  return true;
}

// is not: std::has_single_bit
bool at_most_one_bit(std::uint32_t n) {
  std::uint32_t rest = n & (n - 1);
  return rest == 0;
}

// is not: std::erase
void drop_first(std::vector<int> &v, int unwanted) {
  for (auto it = v.begin(); it != v.end(); ++it)
    if (*it == unwanted) {
      v.erase(it);
      return;
    }
}
