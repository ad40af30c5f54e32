#include "profiler/execution/allowance.h"

namespace saber::profiler::execution {
namespace {

// Enough for one pass through unoptimised library code, and far too little for a quadratic algorithm.
constexpr std::int64_t kFuelPerValue = 200;
// Escaping a byte may take six characters.
constexpr std::size_t kOutputPerValue = 6;

// A worker makes one call at a time.
std::size_t allowedValues = 0;

}  // namespace

Allowance::Allowance(std::size_t values) {
  allowedValues = values > kOrdinaryValues ? values : 0;
}

Allowance::~Allowance() {
  allowedValues = 0;
}

std::int64_t Allowance::leastFuel() {
  return kFuelPerValue * static_cast<std::int64_t>(allowedValues);
}

std::size_t Allowance::extraOutput() {
  return kOutputPerValue * allowedValues;
}

}  // namespace saber::profiler::execution
