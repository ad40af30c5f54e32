// Calls whose source and destination share memory. Most contracts forbid that, so what they show is never a
// witness; but a function like memmove has branches that nothing else reaches.
#include <cstring>

#include "profiler/execution/subject.h"

namespace saber::profiler {
namespace {

// The one parameter whose extent is as `wanted` says, if there is just one.
const Slot* soleSlot(const Subject& subject, bool (*wanted)(const Extent&)) {
  const Slot* found = nullptr;
  for (std::size_t i = 0; i < subject.plan().parameters.size(); ++i) {
    if (!wanted(subject.plan().parameters[i].extent)) continue;
    if (found) return nullptr;
    found = subject.slotOf(i);
  }
  return found;
}

const Slot* sourceOf(const Subject& subject) {
  return soleSlot(subject, [](const Extent& held) {
    const auto* tie = std::get_if<extent::Tied>(&held);
    return tie && tie->by == extent::Tied::By::Count;
  });
}

const Slot* destinationOf(const Subject& subject) {
  return soleSlot(subject, [](const Extent& held) {
    const auto* room = std::get_if<extent::Room>(&held);
    return room && room->holds == extent::Room::For::Items;
  });
}

}  // namespace

bool Subject::canOverlap() const {
  return sourceOf(*this) && destinationOf(*this);
}

std::optional<Hash> Subject::runOverlapping(const Input& input, int shift, Call& call) {
  const Slot& source = *sourceOf(*this);
  const std::size_t count = input.items[source.index].items.size();
  ++calls_;
  guards::begin({plan_.fuel});
  call.branches.clear();
  frame_.placement = plan_.mindsAlignment ? hashValue(input) : 0;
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

}  // namespace saber::profiler
