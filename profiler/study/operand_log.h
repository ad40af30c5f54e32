// Collects the operands of the comparisons that a call makes, so that mutations can use them.
#pragma once

#include <unordered_set>

#include "generation/neighbours.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::study {

class OperandLog final : public guards::Observer {
public:
  void compared(std::int64_t left, std::int64_t right, unsigned bits) override;
  void comparedReals(double left, double right) override;
  void comparedBytes(std::string_view left, std::string_view right) override;

  generation::Operands operands;

private:
  std::unordered_set<Hash> seen_;
};

}  // namespace saber::profiler::study
