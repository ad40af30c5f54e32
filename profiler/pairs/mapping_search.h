// Finds the mapping under which two functions agree best on a few samples.
#pragma once

#include <bitset>
#include <deque>
#include <optional>

#include "profiler/pairs/input_matching.h"

namespace saber::profiler {

class MappingSearch {
public:
  // Takes its first samples from both functions' tests.
  explicit MappingSearch(Duel& duel);

  // An input that told the functions apart under the last mapping. It is tried before the others.
  void addSample(const SidedInput& sample);

  struct Found {
    Mapping mapping;
    std::size_t agreed = 0;
    std::size_t missed = 0;
  };
  // Nothing if no way to join the inputs gives a call that both complete.
  std::optional<Found> best();
  // Every mapping that misses at most a third of the samples, for when those are too few to single one out.
  std::vector<Found> plausible();

  const InputMatcher& matcher() const { return matcher_; }

private:
  static constexpr std::size_t kMostSamples = 64;
  using SampleSet = std::bitset<kMostSamples>;

  struct Sample {
    SideIndex side = 0;
    Run run;
  };
  struct Candidate {
    Joint joint;
    OutputAgreement agreement;
    int merit;  // breaks ties
    SampleSet agreeing;
  };

  Sample& take(Sample& place, SideIndex side, const Input& input);
  void listCandidates();
  std::optional<Found> evaluate(std::span<const Joint> inputs, std::size_t missesAllowed);
  bool prefersViews() const;
  SampleSet joinOutputs(Mapping& mapping, bool viewsFirst) const;
  void joinPresences(Mapping& mapping) const;
  void climb(std::optional<Found>& best);

  Duel& duel_;
  InputMatcher matcher_;
  std::deque<Sample> samples_;
  std::vector<Candidate> candidates_;
  Run other_;
  std::int64_t work_ = 0;
};

}  // namespace saber::profiler
