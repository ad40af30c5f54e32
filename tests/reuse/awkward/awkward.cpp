#include "awkward.h"

#include <cmath>
#include <memory>

namespace awkward {
namespace {

int hidden(int x) {
  if (x == 77) return 1;
  return 2;
}

[[maybe_unused]] int unreachable(int x) {
  return x > 0 ? x : 0;
}

}  // namespace

double reciprocal(double x) {
  if (x == 0) return INFINITY;
  if (x < 0) return NAN;
  return 1 / x;
}

int throughHidden(int x) {
  return hidden(x + 1);
}

std::string quoted(bool isOdd) {
  if (isOdd)
    return std::string(
        "\"); */ \\\n\0\xff"
        "1",
        12);
  return "?"
         "?/";
}

int share(int total, int parts) {
  if (total > 0) return total / parts;
  return 0;
}

long address(int wanted) {
  const auto block = std::make_unique<int>();
  if (wanted > 0) return reinterpret_cast<long>(block.get());
  return 0;
}

int inMode(const Settings& settings) {
  if (settings.mode == Settings::kOn) return 5;
  return 6;
}

bool Counter::isFull() const {
  if (value_ > 0 && value_ == limit_) return true;
  return false;
}

bool Counter::add(int amount) {
  if (isFull() || amount < 0 || amount > 100) return false;
  value_ += amount;
  return true;
}

}  // namespace awkward
