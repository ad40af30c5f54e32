// The four functions on which saber and libFuzzer are timed.
#include "subjects.h"

#include <algorithm>

unsigned gcd(unsigned a, unsigned b) {
  while (b != 0) {
    const unsigned rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

void sort16(int (&values)[16]) {
  for (int sorted = 1; sorted < 16; ++sorted) {
    const int next = values[sorted];
    int place = sorted;
    for (; place > 0 && values[place - 1] > next; --place) values[place] = values[place - 1];
    values[place] = next;
  }
}

std::size_t length(const char* text) {
  std::size_t count = 0;
  while (text[count] != '\0') ++count;
  return count;
}

std::vector<int> sorted(const std::vector<int>& values) {
  std::vector<int> result = values;
  std::sort(result.begin(), result.end());
  return result;
}
