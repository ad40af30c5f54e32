// known.json is the baseline that the first release wrote for this folder.
#include <cstdlib>
#include <vector>

int base = 10;

static int digitOf(int number) {
  return std::abs(number % base);
}

int lastDigits(const std::vector<int>& numbers) {
  int sum = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] > 1000) sum += digitOf(numbers[i]);
    if (numbers[i] < -1000) sum -= std::atoi("3");
    if (sum > 100) sum /= 2;
  }
  return sum;
}

// The first release did not report pasted code.
int firstDigits(const std::vector<int>& numbers) {
  int sum = 1;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] > 1000) sum += digitOf(numbers[i]);
    if (numbers[i] < -1000) sum -= std::atoi("3");
    if (sum > 100) sum /= 2;
  }
  return sum;
}
