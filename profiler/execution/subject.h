// A function, ready to be called on values.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "profiler/execution/arguments.h"
#include "runtime/guards/guards.h"

namespace saber::profiler {

struct BranchHits {
  std::uint32_t branch;  // as the Program numbers them
  std::uint32_t hits;

  bool operator==(const BranchHits&) const = default;
};

// What one call did. Reusing one for the next call saves all allocation.
struct Call {
  enum class Trouble : std::uint8_t {
    None,
    NotBuilt,    // its input could not be made, so it did not run
    Unreadable,  // it returned, but left outputs that are broken or too large
  };

  Trouble trouble = Trouble::None;
  guards::Ending ending{};
  std::string detail;
  Value before;  // by slot: the members of each object when the call began
  Value after;   // by slot: the state of each output, if it returned
  std::vector<BranchHits> branches;
  std::int64_t work = 0;  // a measure of its time that is the same on every run

  guards::Outcome outcome() const { return {ending, detail}; }
  bool returned() const { return trouble == Trouble::None && ending == guards::Ending::Returned; }
  bool completed() const { return trouble == Trouble::None && outcome().completed(); }
  bool faulted() const { return trouble == Trouble::None && outcome().faulted(); }

  // Equal for two calls of one function that ended alike, with the same outputs.
  Hash hash() const;
  // Of a call that did not return.
  std::string describeEnding() const;
};

struct Watch {
  guards::Observer* observer = nullptr;
  std::uint8_t variant = 0;
};

// Whole and part words, in both directions.
inline constexpr std::array kOverlapShifts = {0, 1, -1, 3, -3, 8, -8};

class Subject {
public:
  // Throws Unsupported.
  Subject(Context& context, FunctionId function, Plan plan);

  FunctionId id() const { return id_; }
  const Function& function() const { return context_.program.function(id_); }
  Context& context() const { return context_; }
  const Plan& plan() const { return plan_; }
  const SlotList& slots() const { return slots_; }
  // The slot of a parameter, or null if it is tied to a buffer.
  const Slot* slotOf(std::size_t parameter) const;

  // A record of the slots' inputs.
  const Shape& shape() const { return shape_; }
  // Zero and empty, with no null pointer, and globals as they were initialised.
  const Input& simplestInput() const { return simplest_; }
  // Must follow every change of an input. False if it had to change it.
  bool settle(Input& input) const { return slots_.tieLengths(input.items); }

  void run(const Input& input, Call& call, Watch watch = {});
  // Whether it reads one counted buffer and fills another, so that the two could share memory.
  bool canOverlap() const;
  // Calls it with the destination `shift` items after the source. Gives a hash of the memory that the two
  // share, if it returned. Of `call`, only the branches are set.
  std::optional<Hash> runOverlapping(const Input& input, int shift, Call& call);
  // Where the slots' memory is, during and after a run.
  const Frame& frame() const { return frame_; }

  std::uint64_t calls() const { return calls_; }
  // Of all its calls so far.
  std::int64_t work() const { return work_; }

private:
  void addThis();
  void addState();
  void perform(const Input& input, Call& call, Watch watch);
  guards::Outcome enter(Call& call, guards::Observer* observer);
  void sampleHeat(const Call& call);
  void readOutputs(Call& call);

  Context& context_;
  FunctionId id_;
  Plan plan_;
  SlotList slots_;
  abi::Thunk thunk_ = nullptr;
  Shape shape_;
  Input simplest_;
  std::vector<const Slot*> objects_;
  std::vector<const Slot*> outputs_;  // in the order of reading
  Frame frame_;
  std::uint64_t calls_ = 0;
  std::int64_t work_ = 0;
};

// Bounds a phase of a study, whatever the cost of the subject's calls.
class Allowance {
public:
  Allowance(const Subject& subject, std::int64_t work) : subject_(subject), end_(subject.work() + work) {}
  bool isSpent() const { return subject_.work() >= end_; }

private:
  const Subject& subject_;
  std::int64_t end_;
};

// The literals of a function and of those that it calls.
Constants constantsOf(const Program& program, FunctionId function);

}  // namespace saber::profiler
