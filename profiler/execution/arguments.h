// Builds the argument list for calling one of the user's functions with generated values. A SlotList has one
// slot (an object that builds one argument in memory and reads it back) for each parameter, chosen from the
// parameter's type and the function's CallPlan. Slots for `this`, globals, streams and the result can be
// added.
#pragma once

#include <bitset>
#include <memory>
#include <span>
#include <vector>

#include "profiler/execution/call_plan.h"
#include "profiler/execution/context.h"
#include "profiler/execution/slot.h"

namespace saber::profiler::execution {

class SlotList {
public:
  Slot& add(std::unique_ptr<Slot> slot, std::string name, SlotRole role, std::size_t argument = 0);

  // Adds a slot for each parameter from `first` on, except those that only give the size or end of a buffer.
  // Throws Unsupported.
  void addParameters(Context& context, FunctionId function, const CallPlan& plan, std::size_t first,
                     unsigned nesting);

  // Makes `addParameters` skip a parameter, because the caller passes it.
  void leaveOut(std::size_t parameter) {
    if (parameter < kMaxParameters) leftOut_.set(parameter);
  }

  std::size_t size() const { return slots_.size(); }
  const Slot& operator[](std::size_t index) const { return *slots_[index]; }
  Slot& operator[](std::size_t index) { return *slots_[index]; }
  std::vector<Member> inputs() const;

  // Buffers that share a count parameter must be equally long. Resizes them if needed, and returns whether
  // they already were.
  bool tieLengths(std::span<Value> values) const;

  bool build(std::span<const Value> values, Frame& frame) const {
    frame.slotCount = slots_.size();
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      frame.regions[i] = {};
      if (!slots_[i]->build(values[i], frame)) return false;
    }
    return true;
  }

private:
  struct SharedLength {
    std::size_t leader;
    std::size_t follower;
  };

  std::vector<std::unique_ptr<Slot>> slots_;
  std::vector<SharedLength> sharedLengths_;
  std::bitset<kMaxParameters> leftOut_;
};

// Returns the parameter's name. An unnamed one gets its position, such as "#2".
std::string parameterName(const Function& function, std::size_t parameter);

}  // namespace saber::profiler::execution
