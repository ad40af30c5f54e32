#include "profiler/study/operand_log.h"

#include <algorithm>

namespace saber::profiler::study {
namespace {

constexpr std::size_t kMostOperands = 48;
constexpr std::size_t kMostTexts = 16;

}  // namespace

void OperandLog::compared(std::int64_t left, std::int64_t right, unsigned /*bits*/) {
  auto& integers = operands.integers;
  if (left == right || !seen_.insert(mix(mix(0, left), right)).second) return;
  // A loop compares many counters with one bound, and must not crowd out what comes after it.
  const auto alike = [&](const auto& pair) { return pair.second == right; };
  if (std::ranges::count_if(integers, alike) >= 3) {
    *std::find_if(integers.rbegin(), integers.rend(), alike) = {left, right};
  } else if (integers.size() < kMostOperands) {
    integers.emplace_back(left, right);
  }
}

void OperandLog::comparedReals(double left, double right) {
  if (operands.reals.size() < kMostOperands &&
      seen_.insert(hashValue(Value::real(left), hashValue(Value::real(right)))).second) {
    operands.reals.emplace_back(left, right);
  }
}

void OperandLog::comparedBytes(std::string_view left, std::string_view right) {
  if (operands.texts.size() < kMostTexts && left != right &&
      seen_.insert(hashText(left, hashText(right))).second) {
    operands.texts.emplace_back(left, right);
  }
}

}  // namespace saber::profiler::study
