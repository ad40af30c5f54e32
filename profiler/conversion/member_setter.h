// How to get an object with given members without writing to its fields: which argument of a constructor,
// setter or adder ends up in which member. Learned by trying them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "profiler/conversion/leaves.h"
#include "profiler/execution/slot.h"

namespace saber::profiler {

class MemberSetter {
public:
  MemberSetter(const Slot& slot, std::span<const Leaf> members);

  bool canSet(std::size_t member) const { return sources_[member].has_value(); }

  // A null entry leaves that member to chance. The object may still turn out otherwise, if the class checks
  // or adjusts its arguments: the caller looks.
  bool make(std::span<const Value* const> members, Value& calls) const;

private:
  struct Source {
    std::size_t call;  // in `calls_`
    // The argument that the member takes. An adder of records takes all its arguments, and has none.
    std::optional<Leaf> argument;
    const Operation* adder = nullptr;  // called once for each item
  };

  void learnMaker(const Slot& slot, std::span<const Leaf> members);
  void learnStep(const Slot& slot, std::span<const Leaf> members, const Operation& step);
  bool add(const Source& source, const Value& items, Value& calls) const;

  std::vector<Value> calls_;  // the maker first, with arguments that are known to work
  std::vector<std::optional<Source>> sources_;
};

}  // namespace saber::profiler
