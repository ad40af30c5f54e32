// Calls in which two arguments share memory. Most functions forbid that, so a difference in
// such a call is never a witness. But a function like memmove has branches that no other call reaches.
#include <cstring>

#include "core/type_traits.h"
#include "layout/type_layout.h"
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

std::vector<std::array<std::uint32_t, 2>> Harness::aliasableSlots() const {
  if (plan_.assumption == Assumption::Everything) return {};
  std::vector<std::pair<const Slot*, TypeId>> pointers;
  if (function().kind == FunctionKind::Method)
    pointers.emplace_back(&slots_[assumes() ? 1 : 0], function().owner);
  for (std::size_t i = 0; i < plan_.parameters.size(); ++i) {
    const TypeRef type = context_.program.type(id_, function().parameters[i].type);
    if (isIndirect(type) && slotOf(i) && std::holds_alternative<extent::Single>(plan_.parameters[i].extent))
      pointers.emplace_back(slotOf(i), type->target);
  }
  std::vector<std::array<std::uint32_t, 2>> pairs;
  const auto add = [&](const Slot* moved, const Slot* to) {
    pairs.push_back({static_cast<std::uint32_t>(moved->index), static_cast<std::uint32_t>(to->index)});
  };
  for (const auto& [written, type] : pointers) {
    for (const auto& [other, otherType] : pointers) {
      if (written == other || !written->isOutput) continue;
      const TypeRef target = context_.program.type(id_, type);
      if (type == otherType) add(written, other);
      if (target->templateName == "std::vector" && target->arguments.at(0) == otherType &&
          other->input->as<NumberShape>() && !written->isNullable &&
          !target->name.starts_with("std::vector<bool"))
        add(other, written);
    }
  }
  return pairs;
}

void Harness::shareMemory(std::array<std::uint32_t, 2> slots) {
  Region& region = frame_.regions[slots[0]];
  const Region& shared = frame_.regions[slots[1]];
  if (!region.data || !shared.data) return;
  const bool isItem =
      slots_[slots[0]].input->as<NumberShape>() && slots_[slots[1]].input->as<SequenceShape>();
  // The first word of a vector points to its first item.
  std::byte* address = isItem ? layout::loadPointer(shared.data) : shared.data;
  if (!address) return;
  region.data = address;
  frame_.pass(slots_[slots[0]].argument, address);
}

bool Harness::canOverlap() const {
  return sourceOf(*this) && destinationOf(*this);
}

std::optional<std::string> Harness::runOverlapping(const Input& input, int shift, Call& call) {
  const Slot& source = *sourceOf(*this);
  const std::size_t count = input.items[source.index].items.size();
  ++calls_;
  guards::begin({plan_.fuel});
  call.branches.clear();
  frame_.isLaterCall = false;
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
  return std::string(reinterpret_cast<const char*>(shared), given.size + distance);
}

}  // namespace saber::profiler::execution
