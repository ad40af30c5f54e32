// A function's recorded calls, made again in the worker and turned into inputs like any other.
#pragma once

#include <cstdint>
#include <vector>

#include "profiler/evidence/testimony.h"
#include "profiler/execution/subject.h"

namespace saber::profiler {

struct RecordedInput {
  const Testified* source;
  Input input;
  // On it the function does what it did in the test. Otherwise it is only like the call's own input, as when
  // two pointers led to one buffer.
  bool isFaithful;
};

class Rehearsal {
public:
  // Fetches the calls and replays them. Throws Unsupported if the function cannot be loaded.
  Rehearsal(Context& context, FunctionId function);
  // The same with these calls only.
  Rehearsal(Context& context, FunctionId function, std::vector<Testified> calls);
  Rehearsal(const Rehearsal&) = delete;

  const std::vector<Testified>& calls() const { return calls_; }

  // In the order of Testimony::callsOf. A dropped call gives an input only if its test failed, since a fault
  // such as an overflow may be why. This is also when calls that a user wrote are tried.
  std::vector<RecordedInput> inputsFor(Subject& subject);

  std::uint32_t replayed() const { return count(Fate::Reproduced); }
  std::uint32_t dropped() const { return count(Fate::Dropped); }
  // That calls which reproduced took.
  const std::vector<std::uint32_t>& branches() const { return branches_; }
  // What half of those calls get by with.
  std::int64_t usualFuel() const;

private:
  enum class Fate : std::uint8_t { Untried, Reproduced, Dropped };
  struct Outcome {
    Fate fate = Fate::Untried;
    Hash course = 0;  // of its branches, its ending and its result
    std::int64_t fuel = 0;
  };

  Outcome replay(const RecordedCall& call, abi::Thunk thunk);
  Hash courseOf(const Subject& subject, const Call& call) const;
  bool comparesResult() const;
  std::uint32_t count(Fate fate) const;

  Context& context_;
  FunctionId id_;
  std::vector<Testified> calls_;
  std::vector<Outcome> outcomes_;
  std::vector<std::uint32_t> branches_;
};

}  // namespace saber::profiler
