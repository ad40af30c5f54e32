// Versions of library functions in C++20. The comment on each gives the names that are right for it.
#include <cstddef>
#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <vector>

// is: std::clamp
int limit(int low, int high, int value) {
  if (value < low)
    return low;
  if (value > high)
    return high;
  return value;
}

// is: std::max
double larger(double a, double b) {
  double best = a;
  if (best < b)
    best = b;
  return best;
}

// is: std::gcd
unsigned common_divisor(unsigned a, unsigned b) {
  if (b == 0)
    return a;
  return common_divisor(b, a % b);
}

// is: std::lcm
std::uint64_t common_multiple(std::uint32_t a, std::uint32_t b) {
  if (!a || !b)
    return 0;
  std::uint32_t x = a, y = b;
  while (y) {
    auto r = x % y;
    x = y;
    y = r;
  }
  return std::uint64_t{a} / x * b;
}

// is: std::accumulate | std::reduce
long total(const std::list<int> &items) {
  long sum = 0;
  for (int item : items)
    sum += item;
  return sum;
}

// is: std::inner_product
double dot(const double *x, const double *y, int n) {
  double s = 0;
  for (int i = 0; i < n; ++i)
    s += x[i] * y[i];
  return s;
}

// is: std::count
int occurrences(char c, const std::string &text) {
  int n = 0;
  for (std::size_t i = 0; i < text.size(); ++i)
    if (text[i] == c)
      ++n;
  return n;
}

// is: std::find
bool holds(const std::vector<int> &v, int x) {
  for (auto it = v.begin(); it != v.end(); ++it) {
    if (*it == x)
      return true;
  }
  return false;
}

// is: std::max_element
std::size_t peak_at(const std::vector<int> &v) {
  std::size_t best = 0;
  for (std::size_t i = 1; i < v.size(); ++i)
    if (v[i] > v[best])
      best = i;
  return best;
}

// is: std::min_element
short lowest(const short *values, std::size_t count) {
  short low = values[0];
  for (std::size_t i = 1; i < count; ++i)
    low = values[i] < low ? values[i] : low;
  return low;
}

// is: std::reverse
void mirror(std::string &s) {
  for (std::size_t i = 0, j = s.size(); i + 1 < j; ++i, --j) {
    char t = s[i];
    s[i] = s[j - 1];
    s[j - 1] = t;
  }
}

// is: std::sort | std::stable_sort
std::vector<int> ordered(std::vector<int> v) {
  for (bool again = true; again;) {
    again = false;
    for (std::size_t i = 1; i < v.size(); ++i)
      if (v[i] < v[i - 1]) {
        std::swap(v[i], v[i - 1]);
        again = true;
      }
  }
  return v;
}

// is: std::is_sorted
bool rising(const int *first, const int *last) {
  if (last - first < 2)
    return true;
  return first[0] <= first[1] && rising(first + 1, last);
}

// is: std::erase | std::remove
void drop_all(std::vector<int> &v, int unwanted) {
  std::size_t kept = 0;
  for (int x : v)
    if (x != unwanted)
      v[kept++] = x;
  v.resize(kept);
}

// is: std::unique
std::vector<long> squeeze(const std::vector<long> &in) {
  std::vector<long> out;
  for (long x : in) {
    if (out.empty() || out.back() != x)
      out.push_back(x);
  }
  return out;
}

// is: std::replace
std::string substitute(std::string s, char from, char to) {
  for (char &c : s) {
    if (c == from)
      c = to;
  }
  return s;
}

// is: std::lower_bound
std::size_t insertion_point(const std::vector<int> &v, int key) {
  std::size_t lo = 0, hi = v.size();
  while (lo < hi) {
    std::size_t mid = lo + (hi - lo) / 2;
    if (v[mid] < key)
      lo = mid + 1;
    else
      hi = mid;
  }
  return lo;
}

// is: std::partial_sum | std::inclusive_scan
void running_totals(std::vector<long> &v) {
  long sum = 0;
  for (auto &x : v) {
    sum += x;
    x = sum;
  }
}

// is: std::iota
void number_from(int start, std::vector<int> &out) {
  for (std::size_t i = 0; i != out.size(); ++i)
    out[i] = start++;
}

// is: std::equal
bool same_items(const std::vector<int> &a, const std::vector<int> &b) {
  if (a.size() != b.size())
    return false;
  for (std::size_t i = a.size(); i-- > 0;)
    if (a[i] != b[i])
      return false;
  return true;
}

// is: std::lexicographical_compare
bool comes_before(const std::vector<int> &a, const std::vector<int> &b) {
  std::size_t i = 0;
  while (i < a.size() && i < b.size() && a[i] == b[i])
    ++i;
  if (i == b.size())
    return false;
  return i == a.size() || a[i] < b[i];
}

// is: std::merge
std::vector<int> interleave(const std::vector<int> &a, const std::vector<int> &b) {
  std::vector<int> r;
  std::size_t i = 0, j = 0;
  while (i < a.size() || j < b.size()) {
    if (i == a.size() || (j < b.size() && b[j] < a[i]))
      r.push_back(b[j++]);
    else
      r.push_back(a[i++]);
  }
  return r;
}

// is: std::string::ends_with
bool has_tail(std::string_view text, std::string_view tail) {
  if (tail.size() > text.size())
    return false;
  return text.substr(text.size() - tail.size()) == tail;
}

// is: std::string::starts_with
bool has_head(const std::string &head, const std::string &text) {
  for (std::size_t i = 0; i < head.size(); ++i) {
    if (i >= text.size() || text[i] != head[i])
      return false;
  }
  return true;
}

// is: std::to_string
std::string digits_of(unsigned n) {
  std::string s;
  do {
    s.insert(s.begin(), char('0' + n % 10));
    n /= 10;
  } while (n);
  return s;
}

// is: std::transform with tolower
std::string lowered(const std::string &s) {
  std::string r;
  for (char c : s)
    r += c >= 'A' && c <= 'Z' ? char(c + 32) : c;
  return r;
}

// is: std::has_single_bit
bool power_of_two(std::uint64_t n) {
  if (n == 0)
    return false;
  while (n % 2 == 0)
    n /= 2;
  return n == 1;
}

// is: std::bit_width
int bits_needed(unsigned value) {
  int bits = 0;
  for (; value != 0; value >>= 1)
    ++bits;
  return bits;
}

// is: std::countr_zero
unsigned low_zeros(std::uint64_t x) {
  unsigned n = 0;
  while (n < 64 && !(x >> n & 1))
    ++n;
  return n;
}

// is: std::rotl
std::uint32_t spin(unsigned by, std::uint32_t word) {
  by &= 31;
  if (by == 0)
    return word;
  return word << by | word >> (32 - by);
}
