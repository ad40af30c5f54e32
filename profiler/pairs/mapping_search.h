// Finds out which inputs and outputs of two functions correspond (a mapping). It runs both functions on a few
// sample inputs under each possible pairing of the inputs, and picks the mapping under which they agree best.
#pragma once

#include <bitset>
#include <deque>
#include <optional>

#include "profiler/pairs/input_matching.h"

namespace saber::profiler::pairs {

class MappingSearch {
public:
  // Takes its first samples from both functions' tests.
  explicit MappingSearch(PairRunner& runner);

  // Adds an input that told the functions apart under the last mapping. It is tried before the other samples.
  void addSample(const evidence::SidedInput& sample);

  struct Found {
    evidence::Mapping mapping;
    std::size_t agreed = 0;
    std::size_t missed = 0;
  };
  // Returns nothing if no pairing of the inputs gives a call that both functions complete.
  std::optional<Found> best();
  // Every mapping that misses at most a third of the samples, for when those are too few to single one out.
  std::vector<Found> plausible();

  const InputMatcher& matcher() const { return matcher_; }

private:
  static constexpr std::size_t kMostSamples = 64;
  using SampleSet = std::bitset<kMostSamples>;

  struct Sample {
    evidence::SideIndex side = 0;
    study::Run run;
  };
  struct Candidate {
    evidence::PortPair link;
    OutputAgreement agreement;
    int merit;  // breaks ties
    SampleSet agreeing;
  };

  Sample& take(Sample& place, evidence::SideIndex side, const execution::Input& input);
  bool hasWorkLeft() const;
  void listCandidates();
  std::optional<Found> evaluate(std::span<const evidence::PortPair> inputs, std::size_t missesAllowed);
  bool prefersViews() const;
  SampleSet pairOutputs(evidence::Mapping& mapping, bool viewsFirst) const;
  void pairPresences(evidence::Mapping& mapping) const;
  void climb(std::optional<Found>& best);

  PairRunner& runner_;
  InputMatcher matcher_;
  std::deque<Sample> samples_;
  std::vector<Candidate> candidates_;
  study::Run other_;
  std::int64_t work_ = 0;
};

}  // namespace saber::profiler::pairs
