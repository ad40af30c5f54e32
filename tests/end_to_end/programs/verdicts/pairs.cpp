// More pairs for verdicts_test.cpp.
#include <numeric>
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
