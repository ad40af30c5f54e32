// The algorithms of the C++ library. The widest integer stands for all, because narrower values convert to
// it.
#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

using Items = std::vector<long>;

// library: std::min; c++98; <algorithm>
long wrap_min(long a, long b) {
  return std::min(a, b);
}

// library: std::max; c++98; <algorithm>
long wrap_max(long a, long b) {
  return std::max(a, b);
}

// library: std::min; c++98; <algorithm>
unsigned long wrap_min(unsigned long a, unsigned long b) {
  return std::min(a, b);
}

// library: std::max; c++98; <algorithm>
unsigned long wrap_max(unsigned long a, unsigned long b) {
  return std::max(a, b);
}

// library: std::min; c++98; <algorithm>
double wrap_min(double a, double b) {
  return std::min(a, b);
}

// library: std::max; c++98; <algorithm>
double wrap_max(double a, double b) {
  return std::max(a, b);
}

// library: std::swap; c++98; <algorithm>
void wrap_swap(long& a, long& b) {
  std::swap(a, b);
}

// library: std::find; c++98; <algorithm>
bool wrap_find_contains(const Items& v, long x) {
  return std::find(v.begin(), v.end(), x) != v.end();
}

// library: std::find; c++98; <algorithm>
long wrap_find_position(const Items& v, long x) {
  return std::find(v.begin(), v.end(), x) - v.begin();
}

// library: std::find; c++98; <algorithm>
long wrap_find_index(const Items& v, long x) {
  const auto found = std::find(v.begin(), v.end(), x);
  return found == v.end() ? -1 : found - v.begin();
}

// library: std::count; c++98; <algorithm>
long wrap_count(const Items& v, long x) {
  return std::count(v.begin(), v.end(), x);
}

// library: std::min_element; c++98; <algorithm>
long wrap_min_element_position(const Items& v) {
  return std::min_element(v.begin(), v.end()) - v.begin();
}

// library: std::min_element; c++98; <algorithm>
long wrap_min_element_value(const Items& v) {
  return *std::min_element(v.begin(), v.end());
}

// library: std::min_element; c++98; <algorithm>
double wrap_min_element_value(const std::vector<double>& v) {
  return *std::min_element(v.begin(), v.end());
}

// library: std::max_element; c++98; <algorithm>
long wrap_max_element_position(const Items& v) {
  return std::max_element(v.begin(), v.end()) - v.begin();
}

// library: std::max_element; c++98; <algorithm>
long wrap_max_element_value(const Items& v) {
  return *std::max_element(v.begin(), v.end());
}

// library: std::max_element; c++98; <algorithm>
double wrap_max_element_value(const std::vector<double>& v) {
  return *std::max_element(v.begin(), v.end());
}

// library: std::lower_bound; c++98; <algorithm>; sorted items
long wrap_lower_bound(const Items& v, long x) {
  return std::lower_bound(v.begin(), v.end(), x) - v.begin();
}

// library: std::upper_bound; c++98; <algorithm>; sorted items
long wrap_upper_bound(const Items& v, long x) {
  return std::upper_bound(v.begin(), v.end(), x) - v.begin();
}

// library: std::binary_search; c++98; <algorithm>; sorted items
bool wrap_binary_search(const Items& v, long x) {
  return std::binary_search(v.begin(), v.end(), x);
}

// library: std::adjacent_find; c++98; <algorithm>
bool wrap_adjacent_find(const Items& v) {
  return std::adjacent_find(v.begin(), v.end()) != v.end();
}

// library: std::search; c++98; <algorithm>
long wrap_search(const Items& a, const Items& b) {
  return std::search(a.begin(), a.end(), b.begin(), b.end()) - a.begin();
}

// library: std::find_first_of; c++98; <algorithm>
bool wrap_find_first_of(const Items& a, const Items& b) {
  return std::find_first_of(a.begin(), a.end(), b.begin(), b.end()) != a.end();
}

// library: std::equal; c++98; <algorithm>
bool wrap_equal(const Items& a, const Items& b) {
  return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin());
}

// library: std::lexicographical_compare; c++98; <algorithm>
bool wrap_lexicographical_compare(const Items& a, const Items& b) {
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
}

// library: std::includes; c++98; <algorithm>; sorted items
bool wrap_includes(const Items& a, const Items& b) {
  return std::includes(a.begin(), a.end(), b.begin(), b.end());
}

// library: std::reverse; c++98; <algorithm>
void wrap_reverse(Items& v) {
  std::reverse(v.begin(), v.end());
}

// library: std::sort; c++98; <algorithm>
void wrap_sort(Items& v) {
  std::sort(v.begin(), v.end());
}

// library: std::sort with std::greater; c++98; <algorithm>
void wrap_sort_greater(Items& v) {
  std::sort(v.begin(), v.end(), std::greater<long>());
}

// library: std::next_permutation; c++98; <algorithm>
bool wrap_next_permutation(Items& v) {
  return std::next_permutation(v.begin(), v.end());
}

// library: std::prev_permutation; c++98; <algorithm>
bool wrap_prev_permutation(Items& v) {
  return std::prev_permutation(v.begin(), v.end());
}

// library: std::fill; c++98; <algorithm>
void wrap_fill(Items& v, long x) {
  std::fill(v.begin(), v.end(), x);
}

// library: std::replace; c++98; <algorithm>
void wrap_replace(Items& v, long from, long to) {
  std::replace(v.begin(), v.end(), from, to);
}

// library: std::rotate; c++98; <algorithm>
void wrap_rotate(Items& v, unsigned long by) {
  if (!v.empty()) std::rotate(v.begin(), v.begin() + by % v.size(), v.end());
}

// library: std::remove and erase; c++98; <algorithm>
void wrap_remove_erase(Items& v, long x) {
  v.erase(std::remove(v.begin(), v.end(), x), v.end());
}

// library: std::unique and erase; c++98; <algorithm>
void wrap_unique_erase(Items& v) {
  v.erase(std::unique(v.begin(), v.end()), v.end());
}

// library: std::sort, std::unique and erase; c++98; <algorithm>
void wrap_sort_unique_erase(Items& v) {
  std::sort(v.begin(), v.end());
  v.erase(std::unique(v.begin(), v.end()), v.end());
}

// library: std::merge; c++98; <algorithm>; sorted items
Items wrap_merge(const Items& a, const Items& b) {
  Items result;
  std::merge(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(result));
  return result;
}

// library: std::set_union; c++98; <algorithm>; sorted items
Items wrap_set_union(const Items& a, const Items& b) {
  Items result;
  std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(result));
  return result;
}

// library: std::set_intersection; c++98; <algorithm>; sorted items
Items wrap_set_intersection(const Items& a, const Items& b) {
  Items result;
  std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(result));
  return result;
}

// library: std::set_difference; c++98; <algorithm>; sorted items
Items wrap_set_difference(const Items& a, const Items& b) {
  Items result;
  std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(result));
  return result;
}

// library: std::set_symmetric_difference; c++98; <algorithm>; sorted items
Items wrap_set_symmetric_difference(const Items& a, const Items& b) {
  Items result;
  std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(result));
  return result;
}

// library: std::is_sorted; c++11; <algorithm>
bool wrap_is_sorted(const Items& v) {
  return std::is_sorted(v.begin(), v.end());
}

// library: std::is_sorted_until; c++11; <algorithm>
long wrap_is_sorted_until(const Items& v) {
  return std::is_sorted_until(v.begin(), v.end()) - v.begin();
}

// library: std::is_heap; c++11; <algorithm>
bool wrap_is_heap(const Items& v) {
  return std::is_heap(v.begin(), v.end());
}

// library: std::is_permutation; c++11; <algorithm>
bool wrap_is_permutation(const Items& a, const Items& b) {
  return a.size() == b.size() && std::is_permutation(a.begin(), a.end(), b.begin());
}

// library: std::minmax_element; c++11; <algorithm>
std::pair<long, long> wrap_minmax_element(const Items& v) {
  const auto [least, most] = std::minmax_element(v.begin(), v.end());
  return {*least, *most};
}

// library: std::min({a, b, c}); c++11; <algorithm>
long wrap_min_c(long a, long b, long c) {
  return std::min({a, b, c});
}

// library: std::max({a, b, c}); c++11; <algorithm>
long wrap_max_c(long a, long b, long c) {
  return std::max({a, b, c});
}

// std::clamp is undefined if `low > high`. Rewritten versions then give one of four results, depending on the
// order of their tests.

// library: std::clamp; c++17; <algorithm>; low <= high
long wrap_clamp_low_first(long value, long low, long high) {
  if (low > high) return value < low ? low : high;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
long wrap_clamp_high_first(long value, long low, long high) {
  if (low > high) return value > high ? high : low;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
long wrap_clamp_low_wins(long value, long low, long high) {
  if (low > high) return low;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
long wrap_clamp_high_wins(long value, long low, long high) {
  if (low > high) return high;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
unsigned long wrap_clamp_low_first(unsigned long value, unsigned long low, unsigned long high) {
  if (low > high) return value < low ? low : high;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
unsigned long wrap_clamp_high_first(unsigned long value, unsigned long low, unsigned long high) {
  if (low > high) return value > high ? high : low;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
unsigned long wrap_clamp_low_wins(unsigned long value, unsigned long low, unsigned long high) {
  if (low > high) return low;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
unsigned long wrap_clamp_high_wins(unsigned long value, unsigned long low, unsigned long high) {
  if (low > high) return high;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
double wrap_clamp_low_first(double value, double low, double high) {
  if (low > high) return value < low ? low : high;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
double wrap_clamp_high_first(double value, double low, double high) {
  if (low > high) return value > high ? high : low;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
double wrap_clamp_low_wins(double value, double low, double high) {
  if (low > high) return low;
  return std::clamp(value, low, high);
}

// library: std::clamp; c++17; <algorithm>; low <= high
double wrap_clamp_high_wins(double value, double low, double high) {
  if (low > high) return high;
  return std::clamp(value, low, high);
}

// library: std::erase; c++20; <vector>
void wrap_erase(Items& v, long x) {
  std::erase(v, x);
}
