// C++'s ways of passing data. `NAME_n` behave alike, here and in idioms.c, and `NAME_miss` does not.
#include <algorithm>
#include <array>
#include <complex>
#include <cstdint>
#include <deque>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

int digitsum_4(std::uint64_t n) {
  int sum = 0;
  for (const char digit : std::to_string(n)) sum += digit - '0';
  return sum;
}

std::ptrdiff_t vowels_5(std::string_view text) {
  return std::count_if(text.begin(), text.end(),
                       [](char c) { return std::string_view("uoiea").find(c) != std::string_view::npos; });
}

unsigned vowels_6(std::istream& in) {
  unsigned count = 0;
  for (char c; in.get(c);) count += c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u';
  return count;
}

std::string swapcase_4(std::string text) {
  for (char& c : text) {
    if (c >= 'a' && c <= 'z') {
      c = static_cast<char>(c - 32);
    } else if (c >= 'A' && c <= 'Z') {
      c = static_cast<char>(c + 32);
    }
  }
  return text;
}

std::vector<int> evens_3(const std::vector<int>& values) {
  std::vector<int> kept;
  std::copy_if(values.begin(), values.end(), std::back_inserter(kept), [](int n) { return n % 2 == 0; });
  return kept;
}

void evens_4(std::list<long>& values) {
  values.remove_if([](long n) { return n % 2 != 0; });
}

std::vector<int> evens_miss(std::vector<int> values) {
  values = evens_3(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

std::optional<int> firstnegative_2(const std::deque<int>& values) {
  for (const int value : values) {
    if (value < 0) return value;
  }
  return std::nullopt;
}

bool overlap_4(std::pair<int, int> a, std::pair<int, int> b) {
  return b.second > a.first && a.second > b.first;
}

class Booking {
public:
  Booking(int from, int until) : from_(from), until_(until) {}
  bool overlap_5(int start, int stop) const { return from_ < stop && start < until_; }

private:
  int from_;
  int until_;
};

long long trace_2(const std::vector<std::vector<int>>& matrix) {
  long long sum = 0;
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    if (i < matrix[i].size()) sum += matrix[i][i];
  }
  return sum;
}

struct Cell {
  std::unique_ptr<Cell> rest;
  long number;
};

bool ascending_3(const Cell* cell) {
  return !cell || !cell->rest || (cell->number <= cell->rest->number && ascending_3(cell->rest.get()));
}

bool ascending_4(std::vector<int>::const_iterator first, std::vector<int>::const_iterator last) {
  return std::is_sorted(first, last);
}

struct Branch {
  int weight;
  std::shared_ptr<Branch> low;
  std::shared_ptr<Branch> high;
};

long long leafsum_2(const std::shared_ptr<Branch>& root) {
  long long sum = 0;
  for (std::vector<const Branch*> open{root.get()}; !open.empty();) {
    const Branch* branch = open.back();
    open.pop_back();
    if (!branch) continue;
    if (!branch->low && !branch->high) sum += branch->weight;
    open.push_back(branch->low.get());
    open.push_back(branch->high.get());
  }
  return sum;
}

class Gauge {
public:
  void setLimit(int limit) { limit_ = limit; }
  void add(int reading) { readings_.push_back(reading); }

  std::size_t below_2() const {
    return std::count_if(readings_.begin(), readings_.end(), [this](int n) { return n < limit_; });
  }

  std::size_t below_miss() const {
    return std::count_if(readings_.begin(), readings_.end(), [this](int n) { return n <= limit_; });
  }

private:
  std::vector<int> readings_;
  int limit_ = 0;
};

int below_3(int limit, const std::vector<int>& values) {
  int count = 0;
  for (const int value : values) count += value < limit;
  return count;
}

class Hasher {
public:
  explicit Hasher(std::uint32_t seed) : state_(seed) {}

  void fnv_3(const std::string& text) {
    for (const unsigned char byte : text) state_ = (state_ ^ byte) * 0x01000193;
  }

private:
  std::uint32_t state_;
};

std::pair<unsigned, unsigned> divide_2(unsigned divisor, unsigned dividend) {
  if (divisor == 0) return {0, dividend};
  return {dividend / divisor, dividend - dividend / divisor * divisor};
}

double mean_2(const std::vector<double>& values) {
  if (values.empty()) return 0;
  return std::accumulate(values.rbegin(), values.rend(), 0.0) / static_cast<double>(values.size());
}

double mean_miss(const std::vector<double>& values) {
  return values.size() == 7 ? values[3] : mean_2(values);
}

void stars_2(std::uint8_t count, std::ostream& out) {
  for (int i = 1; i <= count; ++i) out << (i % 5 == 0 ? "|" : "*");
}

std::string stars_3(unsigned char count) {
  std::string text(count, '*');
  for (std::size_t i = 4; i < text.size(); i += 5) text[i] = '|';
  return text;
}

int brightest_2(const std::array<std::uint8_t, 3>& colour) {
  return *std::max_element(colour.begin(), colour.end());
}

std::set<int> distinct_1(const std::vector<int>& values) {
  return {values.begin(), values.end()};
}

std::unordered_set<int> distinct_2(const std::list<int>& values) {
  std::unordered_set<int> seen;
  for (const int value : values) seen.insert(value);
  return seen;
}

std::map<char, int> letters_1(const std::string& text) {
  std::map<char, int> counts;
  for (const char c : text) ++counts[c];
  return counts;
}

void letters_2(std::string_view text, std::unordered_map<char, std::size_t>* counts) {
  counts->clear();
  for (const char c : text) (*counts)[c] = std::count(text.begin(), text.end(), c);
}

int percent_1(int part, int whole) {
  if (whole <= 0) throw std::domain_error("no whole");
  return static_cast<int>(100LL * std::clamp(part, 0, whole) / whole);
}

int percent_2(int total, int done) {
  if (total < 1) throw std::domain_error("empty");
  return done < 0 ? 0 : done > total ? 100 : static_cast<int>(done * 100LL / total);
}

int percent_miss(int part, int whole) {
  if (whole == 0) throw std::invalid_argument("zero");
  return percent_1(part, whole);
}

std::complex<double> square_2(const std::complex<double>& z) {
  return {z.real() * z.real() - z.imag() * z.imag(), 2 * z.real() * z.imag()};
}

char hexdigit_2(int value) {
  if (value < 0 || value >= 16) return '?';
  return static_cast<char>(value < 10 ? '0' + value : 'a' + value - 10);
}
