// Builds an object whose members have given values, using only the public interface of its class. It calls
// the constructors, setters and adders (such as `push`) with trial arguments, to learn which argument ends up
// in which member.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "profiler/conversion/leaves.h"
#include "profiler/execution/slot.h"

namespace saber::profiler::conversion {

class MemberSetter {
public:
  MemberSetter(const execution::Slot& slot, std::span<const Leaf> members);

  bool canSet(std::size_t member) const { return sources_[member].has_value(); }

  // Sets `calls` to a sequence of calls that builds the object. A null entry in `members` means that any
  // value will do. The class may check or adjust its arguments, so the caller must verify the built object.
  bool make(std::span<const Value* const> members, Value& calls) const;

private:
  struct Source {
    std::size_t call;  // an index into `calls_`
    // The argument that ends up in the member. It is not set for an adder whose arguments together form a
    // record.
    std::optional<Leaf> argument;
    const Operation* adder = nullptr;  // called once for each item
  };

  void learnMaker(const execution::Slot& slot, std::span<const Leaf> members);
  void learnStep(const execution::Slot& slot, std::span<const Leaf> members, const Operation& step);
  bool add(const Source& source, const Value& items, Value& calls) const;

  // The constructor or factory first, then the other operations, with arguments that are known to work.
  std::vector<Value> calls_;
  std::vector<std::optional<Source>> sources_;
};

}  // namespace saber::profiler::conversion
