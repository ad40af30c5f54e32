#include "evidence/agreement.h"

#include <algorithm>
#include <cmath>

namespace saber::evidence {
namespace {

// Further inputs with the same answer add little, because a search makes them from one another.
constexpr std::size_t kInputsPerAnswer = 8;
constexpr std::size_t kAmpleAnswers = 32;

}  // namespace

void AgreementTally::addAgreeing(const Answer& both, FunctionRef<Hash()> input) {
  const auto add = [&](Count& count) {
    for (double& calls : count.calls) ++calls;
    ++count.agreed;
    if (count.inputs.size() == kInputsPerAnswer) return;
    if (const Hash hash = input(); std::ranges::count(count.inputs, hash) == 0) count.inputs.push_back(hash);
  };
  add(values_[both.value]);
  if (both.pattern) add(patterns_[*both.pattern]);
}

void AgreementTally::addDiffering(const Answer& first, const Answer& second) {
  ++values_[first.value].calls[0];
  ++values_[second.value].calls[1];
  ++patterns_[first.pattern.value_or(first.value)].calls[0];
  ++patterns_[second.pattern.value_or(second.value)].calls[1];
}

bool AgreementTally::isAmple() const {
  return std::min(values_.size(), patterns_.size()) >= kAmpleAnswers;
}

Agreement AgreementTally::agreementOf(const Counts& counts) {
  double calls = 0;
  for (const auto& [answer, count] : counts) calls += count.calls[0];
  double observed = 0;
  double chance = 0;
  double bits = 0;
  for (const auto& [answer, count] : counts) {
    observed += count.agreed / calls;
    chance += count.calls[0] * count.calls[1] / (calls * calls);
    // If one function nearly always gives this answer, it is no surprise that the other meets it.
    bits -= static_cast<double>(count.inputs.size()) * std::log2(std::ranges::max(count.calls) / calls);
  }
  return {chance < 1 ? std::max(0.0, (observed - chance) / (1 - chance)) : 0, bits};
}

Agreement AgreementTally::agreement() const {
  const Agreement ofValues = agreementOf(values_);
  const Agreement ofPatterns = agreementOf(patterns_);
  return {std::min(ofValues.kappa, ofPatterns.kappa), std::min(ofValues.bits, ofPatterns.bits)};
}

}  // namespace saber::evidence
