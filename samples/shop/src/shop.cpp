#include "shop/shop.h"

#include <algorithm>
#include <numeric>

namespace shop {

int optionsChosen(std::uint32_t options) {
  int chosen = 0;
  for (; options != 0; options &= options - 1) ++chosen;
  return chosen;
}

int clampQuantity(int quantity, int least, int most) {
  return std::max(least, std::min(quantity, most));
}

bool hasLeapDay(int year) {
  if (year % 400 == 0) return true;
  if (year % 100 == 0) return false;
  return year % 4 == 0;
}

std::string shout(const std::string& name) {
  std::string loud;
  for (const char c : name) loud += c >= 'a' && c <= 'z' ? static_cast<char>(c & ~0x20) : c;
  return loud;
}

int dearest(const std::vector<int>& prices) {
  return std::accumulate(prices.begin(), prices.end(), 0, [](int a, int b) { return std::max(a, b); });
}

long total(const std::vector<int>& prices) {
  return std::accumulate(prices.begin(), prices.end(), 0L);
}

}  // namespace shop
