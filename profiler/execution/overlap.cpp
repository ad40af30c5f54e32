// Calls in which the source and destination buffers overlap. Most functions forbid that, so a difference in
// such a call is never a witness. But a function like memmove has branches that no other call reaches.
#include <cstring>

#include "profiler/execution/harness.h"

namespace saber::profiler::execution {
namespace {

// Returns the slot of the only parameter whose extent satisfies `wanted`, or null if there is not exactly
// one.
const Slot* soleSlot(const Harness& harness, bool (*wanted)(const Extent&)) {
  const Slot* found = nullptr;
  for (std::size_t i = 0; i < harness.plan().parameters.size(); ++i) {
    if (!wanted(harness.plan().parameters[i].extent)) continue;
    if (found) return nullptr;
    found = harness.slotOf(i);
  }
  return found;
}

const Slot* sourceOf(const Harness& harness) {
  return soleSlot(harness, [](const Extent& held) {
    const auto* tie = std::get_if<extent::Tied>(&held);
    return tie && tie->by == extent::Tied::By::Count;
  });
}

const Slot* destinationOf(const Harness& harness) {
  return soleSlot(harness, [](const Extent& held) {
    const auto* growable = std::get_if<extent::Growable>(&held);
    return growable && growable->holds == extent::Growable::For::Items;
  });
}

}  // namespace

bool Harness::canOverlap() const {
  return sourceOf(*this) && destinationOf(*this);
}

std::optional<Hash> Harness::runOverlapping(const Input& input, int shift, Call& call) {
  const Slot& source = *sourceOf(*this);
  const std::size_t count = input.items[source.index].items.size();
  ++calls_;
  guards::begin({plan_.fuel});
  call.branches.clear();
  frame_.placement = plan_.dependsOnAlignment ? hashValue(input) : 0;
  if (count == 0 || !slots_.build(input.items, frame_)) return std::nullopt;

  const Region& given = frame_.regions[source.index];
  const std::size_t distance = std::abs(shift) * (given.size / count);
  const std::size_t skew = frame_.skewOf(source.index, given.size / count);
  std::byte* shared = guards::allocateSkewed(given.size + distance, skew);
  if (!shared) return std::nullopt;
  std::byte* from = shift < 0 ? shared + distance : shared;
  std::memcpy(from, given.data, given.size);
  frame_.pass(source.argument, from);
  frame_.pass(destinationOf(*this)->argument, shift < 0 ? shared : shared + distance);
  guards::forgetBranches();
  if (enter(call, nullptr).ending != guards::Ending::Returned) return std::nullopt;
  return hashText({reinterpret_cast<const char*>(shared), given.size + distance});
}

}  // namespace saber::profiler::execution
