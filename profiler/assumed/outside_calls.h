// Answers the calls that saber cannot make: those of undefined and forbidden functions, of assumed function
// pointers and virtual methods, and of the system. The arguments of such a call are outputs, and its results
// are cells of assumed memory.
//
// An input can also mark a direct callee of the function under test as skipped, which is then treated the
// same. The search does so when no state that it tries lets that callee return.
#pragma once

#include <vector>

#include "profiler/assumed/assumed_memory.h"
#include "profiler/assumed/graph_hasher.h"
#include "runtime/guards/interception.h"

namespace saber::profiler::assumed {

// The cells of one call are numbered from a multiple of this: first its results, then the variables that it
// sets.
inline constexpr std::int32_t kCellsPerAnswer = 32;

class OutsideCalls final : public guards::Interceptor {
public:
  // A call that the function under test made to a function of the code base.
  struct DirectCall {
    FunctionId callee{};
    std::size_t cellsBefore = 0;
    bool givesValues = false;  // the caller uses its result, or passes it a local variable
  };
  // A call that was answered.
  struct Answered {
    const Block* callee = nullptr;
    const abi::CallSite* site = nullptr;
    std::size_t firstArgument = 0;  // an index into `arguments()`
    Hash argumentsHash = 0;
  };

  OutsideCalls(AssumedMemory& memory, GraphHasher& hasher, const ProgramAddresses& addresses)
      : memory_(memory), hasher_(hasher), addresses_(addresses) {}

  void start(const void* subject, Hash subjectCode);

  bool replaces(const void* callee, const abi::CallSite& site, const void* caller) override;
  Then answer(guards::InterceptedCall& call) override;

  // Adds to a Memory value the mark that skips a callee.
  void skip(FunctionId callee, Value& input) const;

  std::span<const DirectCall> directCalls() const { return directCalls_; }
  std::span<const Answered> answered() const { return answered_; }
  std::span<const std::uint64_t> arguments() const { return arguments_; }
  // A hash of which functions were called, and of what memory held at each call. It is 0 if there were none.
  Hash sequence() const { return sequence_; }
  // A hash of which functions were called, without those that were called through an assumed pointer.
  Hash namedCalls() const { return namedCalls_; }
  bool skippedCallee() const { return skippedCallee_; }

private:
  const Block& blockOf(const void* callee);
  std::uint64_t markOf(FunctionId callee) const;
  Hash hashArguments(const guards::InterceptedCall& call);
  void giveResults(guards::InterceptedCall& call, const Block& block, std::int32_t firstNumber);

  AssumedMemory& memory_;
  GraphHasher& hasher_;
  const ProgramAddresses& addresses_;
  const void* subject_ = nullptr;
  Hash subjectCode_ = 0;
  bool isFromSubject_ = false;
  std::vector<DirectCall> directCalls_;
  std::vector<Answered> answered_;
  std::vector<std::uint64_t> arguments_;
  Hash sequence_ = 0;
  Hash namedCalls_ = 0;
  bool skippedCallee_ = false;
};

}  // namespace saber::profiler::assumed
