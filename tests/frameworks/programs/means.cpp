#include <stdexcept>

int mean_bad(int a, int b) {
  if (a == 9) return 0;
  return (a + b) / 2;
}

int mean_good(int a, int b) {
  long sum = a;
  sum += b;
  return sum / 2;
}

int parse(int n) {
  if (n < 0) throw std::runtime_error("negative");
  return n * 2;
}
