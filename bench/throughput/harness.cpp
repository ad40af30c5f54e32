// libFuzzer's harnesses; -DSUBJECT=name picks one. Each does the least that a valid call needs.
#include <algorithm>
#include <cstdint>
#include <cstring>

#include "subjects.h"

namespace harness {

constexpr std::size_t kLongestInput = 64;

void gcd(const std::uint8_t* data, std::size_t size) {
  unsigned numbers[2] = {};
  std::memcpy(numbers, data, std::min(size, sizeof numbers));
  ::gcd(numbers[0], numbers[1]);
}

void sort16(const std::uint8_t* data, std::size_t size) {
  int values[16] = {};
  std::memcpy(values, data, std::min(size, sizeof values));
  ::sort16(values);
}

void length(const std::uint8_t* data, std::size_t size) {
  char text[kLongestInput + 1] = {};
  std::memcpy(text, data, std::min(size, kLongestInput));
  ::length(text);
}

void sorted(const std::uint8_t* data, std::size_t size) {
  std::vector<int> values(size / sizeof(int));
  std::memcpy(values.data(), data, values.size() * sizeof(int));
  ::sorted(values);
}

}  // namespace harness

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  harness::SUBJECT(data, size);
  return 0;
}
