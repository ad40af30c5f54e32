// Detects that two functions agree only because both return one of their inputs unchanged (an echo). Such
// agreement is weak evidence: rounding and `abs` both echo a positive integer, but are not clones.
#pragma once

#include <optional>
#include <vector>

#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

class Echoes {
public:
  explicit Echoes(const PairRunner& runner)
      : runner_(runner), outputs_(runner.mapping().outputs.size(), {runner.mapping().inputs}) {}

  // Takes note of the runner's last pair of calls, in which the functions must have agreed.
  void noteAgreement();

  // Whether echoes explain all the agreement of a pair that never differed. Copying a buffer and swapping two
  // values count as real work, if that is all that both functions ever do.
  bool explainSameness() const;
  // The same question for a pair that differs. Here it is enough that one function is a copy routine, since
  // the other may be a faulty version of it.
  bool explainNearness() const;

private:
  struct PairedOutput {
    std::vector<evidence::PortPair> sources;  // the inputs that the output has always equalled
    std::optional<Hash> last;
    bool varied = false;
  };

  bool onlyCopies(evidence::SideIndex side, std::size_t link, bool isAlone) const;

  const PairRunner& runner_;
  std::vector<PairedOutput> outputs_;
};

}  // namespace saber::profiler::pairs
