// More pairs for verdicts_test.cpp.
#include <numeric>
#include <ostream>
#include <stdexcept>
#include <vector>

void shifts_a(std::vector<unsigned>& items, unsigned by) {
  for (unsigned& item : items) item += by;
}
void shifts_b(std::vector<unsigned>& items, const unsigned& by) {
  for (unsigned& item : items) item += by;
}

unsigned past_size_a(const std::vector<unsigned>& items) {
  return items.size() > 1 ? items[1] * 3 : 0;
}
unsigned past_size_b(const std::vector<unsigned>& items) {
  return items.empty() ? 0 : items[1] * 3;
}

unsigned too_long_a(unsigned n) {
  return n / 4;
}
unsigned too_long_b(unsigned n) {
  if (n > 500) throw std::length_error("too long");
  return n / 4;
}

int sums_a(const std::vector<int>& items) {
  return std::accumulate(items.begin(), items.end(), 0);
}
int sums_b(const std::vector<int>& items) {
  int sum = 0;
  for (const int item : items) sum += item;
  return sum;
}

struct Failure {
  int code;
};
int codes_a(int n) {
  return n < 0 ? throw Failure{22} : n / 3;
}
int codes_b(int n) {
  return n < 0 ? throw Failure{34} : n / 3;
}

void appends_a(std::vector<int>& items, int n) {
  if (n < 0) throw std::range_error("n");
  items.push_back(n / 2);
}
void appends_b(std::vector<int>& items, int n) {
  items.push_back(n / 2);
  if (n < 0) throw std::range_error("n");
}

void hexes_a(std::ostream& out, unsigned n) {
  out << std::hex << n << std::dec;
}
void hexes_b(std::ostream& out, unsigned n) {
  out << std::hex << n;
}
