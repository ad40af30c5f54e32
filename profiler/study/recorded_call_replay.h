// Replays the calls of a function that were recorded from the user's tests, inside a worker process. It
// checks that each call gives its recorded outputs again, and converts the calls to ordinary inputs, which
// can then be mutated or passed to other functions.
#pragma once

#include <cstdint>
#include <vector>

#include "evidence/recording_source.h"
#include "profiler/execution/harness.h"

namespace saber::profiler::study {

struct RecordedInput {
  const evidence::TestCall* source;
  execution::Input input;
  // True if the function does on this input what it did in the test. Otherwise the input only resembles the
  // recorded one, for example because two pointers led to one buffer.
  bool isFaithful;
};

class RecordedCallReplay {
public:
  // Fetches the calls and replays them. Throws Unsupported if the function cannot be loaded.
  RecordedCallReplay(execution::Context& context, FunctionId function);
  // Replays only the given calls.
  RecordedCallReplay(execution::Context& context, FunctionId function, std::vector<evidence::TestCall> calls);
  RecordedCallReplay(const RecordedCallReplay&) = delete;

  const std::vector<evidence::TestCall>& calls() const { return calls_; }

  // Converts the calls to inputs, in the order of RecordingSource::callsOf. A call that did not reproduce
  // gives an input only if its test failed, since a fault such as an overflow may be the reason. Calls that
  // the user wrote by hand are first run here.
  std::vector<RecordedInput> inputsFor(execution::Harness& harness);

  std::uint32_t replayed() const { return count(Status::Reproduced); }
  std::uint32_t dropped() const { return count(Status::Dropped); }
  // The branches that were taken by the calls that reproduced.
  const std::vector<std::uint32_t>& branches() const { return branches_; }
  // The median fuel (the measure of work done) of the calls that reproduced and returned.
  std::int64_t usualFuel() const;

private:
  enum class Status : std::uint8_t { Untried, Reproduced, Dropped };
  struct Outcome {
    Status status = Status::Untried;
    Hash behaviour = 0;  // a hash of the call's branches, its ending and its result
    std::int64_t fuel = 0;
  };

  Outcome replay(const RecordedCall& call, abi::Thunk thunk);
  Hash behaviourOf(const execution::Harness& harness, const execution::Call& call) const;
  bool comparesResult() const;
  std::uint32_t count(Status status) const;

  execution::Context& context_;
  FunctionId id_;
  std::vector<evidence::TestCall> calls_;
  std::vector<Outcome> outcomes_;
  std::vector<std::uint32_t> branches_;
};

}  // namespace saber::profiler::study
