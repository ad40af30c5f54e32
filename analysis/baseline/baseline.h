// The default use case of `saber detect`, called baseline: for each function, which other functions behave
// the same? This file has its rules for which clones are listed, and in what order.
#pragma once

#include "analysis/policy.h"

namespace saber::analysis::baseline {

// Lists the clones that agree or stand out by one of their scores. The feature use case builds on it.
class BaselinePolicy : public Policy {
public:
  explicit BaselinePolicy(const Query& query) : query_(query) {}

  std::optional<unsigned> tier(FunctionId subject, const similarity::Partner& partner) override;
  bool lists(const similarity::Clone& clone) const override;
  void finish(Result& result) const override;

protected:
  static constexpr unsigned kTiers = 4;
  const Query& query_;
};

std::unique_ptr<Policy> makePolicy(const Query& query);

}  // namespace saber::analysis::baseline
