// Two functions, run on the same input under a mapping.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "profiler/pairs/mapping.h"
#include "profiler/pairs/output_agreement.h"

namespace saber::profiler {

// An input in the terms of one side.
struct SidedInput {
  SideIndex side = 0;
  Input input;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & side & input;
  }
};

enum class Meeting : std::uint8_t {
  NoEvidence,
  Agreed,
  Differed,
  OneHandles,  // the other cannot take the input, rejects it, or overflows
  OneFaults,
  OutputAwoke,  // an output without a partner, thought constant or an echo, was neither
};

struct Encounter {
  Meeting meeting = Meeting::NoEvidence;
  SideIndex side = 0;      // the one that handles, faults, or has the output
  std::size_t output = 0;  // that awoke
};

class Duel {
public:
  Duel(Specimen& first, Specimen& second) : sides_{&first, &second} {}

  Specimen& operator[](SideIndex side) const { return *sides_[side]; }

  const Mapping& mapping() const { return mapping_; }
  void use(Mapping mapping);
  bool covers(SideIndex side, std::size_t output) const;

  // Runs the other side on the input of a call that `from` has made. False if the input does not convert.
  bool carry(SideIndex from, const Run& source, std::span<const Joint> inputs, Run& target, Watch watch = {});

  Encounter meet(SideIndex from, const Input& input, Likeness likeness = Likeness::None, Watch watch = {});
  // Of the last meeting. The side that did not get to run has no branches.
  const Run& run(SideIndex side) const { return runs_[side]; }
  bool outputAgrees(std::size_t joint, Likeness likeness = Likeness::None) const;

  // Of the first side's output, as closely as that joint compares.
  bool outputEquals(std::size_t joint, const Value& value) const {
    return agreements_[joint](runs_[0].outputs[mapping_.outputs[joint][0]], value, runs_[0].input);
  }
  // Whether the meeting goes the same way when uninitialised memory, addresses and clocks are different.
  bool repeats(SideIndex from, const Input& input, Meeting meeting, Likeness likeness = Likeness::None);

private:
  Encounter compareOutputs(Likeness likeness) const;
  Encounter judgeLoneCompletion(SideIndex completes) const;

  std::array<Specimen*, 2> sides_;
  Mapping mapping_;
  std::vector<OutputAgreement> agreements_;
  std::array<std::vector<std::size_t>, 2> exempt_;  // plain outputs that need no partner and have none
  std::vector<std::optional<std::uint32_t>> partnerSlots_;  // by slot of the first side
  std::array<Run, 2> runs_;
  PortValues values_;
};

}  // namespace saber::profiler
