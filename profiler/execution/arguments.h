// The slots of a function's parameters, under a plan.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "profiler/execution/context.h"
#include "profiler/execution/plan.h"
#include "profiler/execution/slot.h"

namespace saber::profiler {

class SlotList {
public:
  Slot& add(std::unique_ptr<Slot> slot, std::string name, SlotRole role, std::size_t argument = 0);

  // Adds a slot for each parameter from `first` on that is not tied to a buffer. Throws Unsupported.
  void addParameters(Context& context, FunctionId function, const Plan& plan, std::size_t first,
                     unsigned nesting);

  std::size_t size() const { return slots_.size(); }
  const Slot& operator[](std::size_t index) const { return *slots_[index]; }
  Slot& operator[](std::size_t index) { return *slots_[index]; }
  std::vector<Member> inputs() const;

  // Buffers that share a count must be equally long. This makes them so, and says whether they were.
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
};

// Its name, or "#2" for the second if it has none.
std::string parameterName(const Function& function, std::size_t parameter);

}  // namespace saber::profiler
