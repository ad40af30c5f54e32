// Calls one of the user's functions on generated inputs, inside the sandboxed worker. A Harness builds the
// arguments in memory, runs the function under the guards (run-time checks that detect faults and limit the
// work), and reads back its outputs and the branches that it took. A slot is one place where the call
// receives or leaves a value: an argument, `this`, a global, a stream or the result.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "evidence/circumstances.h"
#include "profiler/execution/arguments.h"
#include "runtime/guards/guards.h"
#include "runtime/guards/interception.h"

namespace saber::profiler::execution {

struct BranchHits {
  std::uint32_t branch;  // as the Program numbers them
  std::uint32_t hits;

  bool operator==(const BranchHits&) const = default;
};

// The result of one call. Reusing the object for the next call avoids allocating memory.
struct Call {
  enum class Trouble : std::uint8_t {
    None,
    NotBuilt,    // its input could not be made, so it did not run
    TooLarge,    // it returned, but its outputs are too large to read
    Unreadable,  // it returned, but left a pointer whose target cannot be read whole
  };

  Trouble trouble = Trouble::None;
  guards::Ending ending{};  // how it ended: it returned, threw, made a bad access, ...
  Cause cause{};            // the exact reason, if it did not return
  std::string detail;
  Value before;  // by slot: the members of each class object that was passed, when the call began
  Value after;   // by slot: the state of each output, if it completed. After a throw some are Unknown.
  std::vector<BranchHits> branches;
  std::int64_t work = 0;  // a deterministic measure of how long it took

  // What else a caller can see of a call that completed.
  int errorNumber = 0;
  std::string messages;                     // see guards::messages
  std::string thrownFields;                 // if it threw; see guards::thrownFields
  std::optional<StreamState> streams;       // the sum over its stream arguments, if it has any
  std::optional<std::string> streamFormat;  // of its C++ stream arguments, if it has any
  bool failedAllocation = false;
  // It is set only if the circumstances ask for it.
  struct Ownership {
    enum class Result : std::uint8_t { NoPointer, New, Borrowed };
    Result result = Result::NoPointer;
    bool freesArgument = false;
    std::size_t leakedBytes = 0;

    bool differsFrom(const Ownership& other) const {
      const bool bothPoint = result != Result::NoPointer && other.result != Result::NoPointer;
      return (bothPoint && result != other.result) || freesArgument != other.freesArgument ||
             (leakedBytes == 0) != (other.leakedBytes == 0);
    }
  } ownership;

  // What it did in assumed memory, apart from its outputs.
  struct Assumed {
    bool isUsed = false;      // it read something that was assumed
    bool isExtended = false;  // it read something that the input does not list
    bool skippedCallee = false;
    Hash unknownEffects = 0;  // see assumed::Effects
    Hash namedCalls = 0;      // see OutsideCalls::namedCalls
    Hash builtObjects = 0;    // see AssumedState::watchedBefore
  } assumed;

  guards::Outcome outcome() const { return {ending, cause, detail}; }
  bool returned() const { return trouble == Trouble::None && ending == guards::Ending::Returned; }
  // Whether it returned or threw.
  bool completed() const { return trouble == Trouble::None && outcome().completed(); }
  bool faulted() const { return trouble == Trouble::None && outcome().faulted(); }

  // The hash is equal for two calls of one function that ended in the same way, with the same outputs.
  Hash hash() const;
  // Why the call did not return.
  Reason whyNotReturned() const;
};

struct CallOptions {
  guards::Observer* observer = nullptr;
  // Selects the addresses, uninitialised memory, time and random numbers that the call sees.
  std::uint8_t variant = 0;
  // It may suspend the call, so the outputs are not read. The plan must assume nothing.
  guards::Interceptor* interceptor = nullptr;

  const evidence::Circumstances* circumstances = nullptr;
};

// The distances between overlapping buffers, in items. For a buffer of bytes, they include a whole machine
// word and parts of one, in both directions.
inline constexpr std::array kOverlapShifts = {0, 1, -1, 3, -3, 8, -8};

class Harness {
public:
  // Throws Unsupported if saber cannot call the function.
  Harness(Context& context, FunctionId function, CallPlan plan);

  FunctionId id() const { return id_; }
  const Function& function() const { return context_.program.function(id_); }
  Context& context() const { return context_; }
  const CallPlan& plan() const { return plan_; }
  const SlotList& slots() const { return slots_; }
  // Returns the slot of a parameter, or null if the parameter only gives the size or end of a buffer.
  const Slot* slotOf(std::size_t parameter) const;

  // The shape of an input: a record with one member for each slot.
  const Shape& shape() const { return shape_; }
  // An input of zeros and empty values, with no null pointers, and with globals at their initial values.
  const Input& simplestInput() const { return simplest_; }
  // Gives buffers that share a count the same length. It must be called after every change to an input.
  // Returns false if it had to change the input.
  bool tieLengths(Input& input) const { return slots_.tieLengths(input.items); }

  void run(const Input& input, Call& call, CallOptions options = {});

  // harness_state.cpp. If anything is assumed, the first item of an input is the contents of assumed memory.
  bool assumes() const { return plan_.assumption != Assumption::None; }
  // Makes the input of the last call list what that call touched, or only the first `count` cells of it.
  void listTouched(Input& input, std::size_t count = SIZE_MAX);
  // Loads the functions and globals that an input points to, which ends the call in progress.
  void loadSymbolsOf(const Input& input) const;
  // Calls the function on a copy of real arguments, and returns an input that repeats the call. Those
  // arguments and all that they point to must be in the guards' memory. The plan must assume everything.
  std::optional<Input> harvest(std::span<void* const> arguments);

  // overlap.cpp. Returns the values that Circumstances::aliased can have.
  std::vector<std::array<std::uint32_t, 2>> aliasableSlots() const;
  // Whether it reads one counted buffer and fills another, so that the two could share memory.
  bool canOverlap() const;
  // Calls the function with the destination `shift` items after the source. If it returns, the result is the
  // memory that the two buffers share. In `call`, only the branches are meaningful.
  std::optional<std::string> runOverlapping(const Input& input, int shift, Call& call);

  // The memory of the slots. It is valid during and after a run.
  const Frame& frame() const { return frame_; }

  std::uint64_t calls() const { return calls_; }
  // The total work of all calls so far.
  std::int64_t work() const { return work_; }

private:
  void addThis();
  // Adds the slots for globals, streams and the result.
  void addState();
  void buildAndCall(const Input& input, Call& call, CallOptions options);
  guards::Outcome enter(Call& call, guards::Observer* observer);
  // Charges the call's work to the file in which most of it ran, so that busy files get optimised.
  void sampleFuel(const Call& call);
  void readOutputs(Call& call);
  void readStateAfterThrow(Call& call);
  void readSideEffects(Call& call) const;
  // Returns false unless all of them return.
  bool makeEarlierCalls(std::span<const Input> inputs, Call& call);
  void shareMemory(std::array<std::uint32_t, 2> slots);
  // ownership.cpp
  Call::Ownership ownershipAfter(std::size_t blocksBefore) const;
  // harness_state.cpp
  bool buildWithState(const Input& input, assumed::RealMemory* real);
  void passVariadicArguments();
  void noteAssumptions(Call& call) const;

  Context& context_;
  FunctionId id_;
  CallPlan plan_;
  SlotList slots_;
  const abi::FunctionEntry* entry_ = nullptr;
  bool isVariadic_ = false;
  Value touched_;
  Shape shape_;
  Input simplest_;
  std::vector<const Slot*> objects_;
  std::vector<const Slot*> streams_;
  std::vector<const Slot*> outputs_;  // in the order of reading
  Frame frame_;
  std::uint64_t calls_ = 0;
  std::int64_t work_ = 0;
};

// Limits the work that one phase of an analysis spends on calling a function, however expensive each call is.
class WorkBudget {
public:
  WorkBudget(const Harness& harness, std::int64_t work) : harness_(harness), end_(harness.work() + work) {}
  bool isSpent() const { return harness_.work() >= end_; }

private:
  const Harness& harness_;
  std::int64_t end_;
};

// Returns the literals in a function and in the functions that it calls.
Constants constantsOf(const Program& program, FunctionId function);

}  // namespace saber::profiler::execution
