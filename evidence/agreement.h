// Measures how far two functions agree beyond chance. Agreement says nothing if a constant, an input handed
// back, or two unrelated functions with the same spread of answers would have agreed as well.
#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/function_ref.h"
#include "core/hash.h"
#include "core/serialize.h"

namespace saber::evidence {

// The outputs of one call.
struct Answer {
  Hash value = 0;
  // The same, with each output that only hands back an input replaced by the number of that input. It is
  // not set if an output equals several inputs.
  std::optional<Hash> pattern;
};

struct Agreement {
  // Cohen's kappa: 1 if they always agree, and 0 if they agree as often as chance would make them.
  double kappa = 0;
  // How unlikely the agreeing calls are by chance, as a negative logarithm. A search does not draw its inputs
  // independently, so this is a score and not a probability.
  double bits = 0;

  // One answer that is as rare as one in a thousand is enough, and so are a few different ones.
  bool isBeyondChance() const { return bits >= 10; }
  SABER_SERIALIZE(kappa, bits)
};

class AgreementTally {
public:
  // `input` returns a hash of the calls' input.
  void addAgreeing(const Answer& both, FunctionRef<Hash()> input);
  void addDiffering(const Answer& first, const Answer& second);

  // Whether they have agreed on so many different answers that more would not change `isBeyondChance`.
  bool isAmple() const;
  Agreement agreement() const;

private:
  struct Count {
    std::array<double, 2> calls{};  // of each function
    double agreed = 0;
    std::vector<Hash> inputs;  // the first few that they agreed on
  };
  using Counts = std::unordered_map<Hash, Count>;

  static Agreement agreementOf(const Counts& counts);

  Counts values_;
  Counts patterns_;
};

}  // namespace saber::evidence
