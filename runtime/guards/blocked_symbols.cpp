#include "runtime/guards/blocked_symbols.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "core/hash.h"
#include "runtime/guards/call.h"
#include "runtime/guards/interception.h"
#include "runtime/guards/linking.h"

namespace saber::guards {
namespace {

// A slot is large enough for the fields of a missing struct, and small enough for 32,000 symbols to fit.
constexpr std::size_t kSlotSize = 4096;
// All symbols for which there is no room have this slot.
constexpr std::size_t kLastSlot = kBlockedSymbols.size() / kSlotSize - 1;

struct Slot {
  Ending ending;
  std::string symbol;
  std::vector<FileNumber> importers;
};
std::unordered_map<std::size_t, Slot> slots;

std::byte* addressOfSlot(std::size_t slot) {
  return pointerTo(kBlockedSymbols.begin + slot * kSlotSize);
}

std::size_t slotAround(Address address) {
  return (address - kBlockedSymbols.begin) / kSlotSize;
}

// Returns null if the slot is empty, or if only files that are not in use import its symbol.
const Slot* usedSlot(std::size_t slot) {
  const auto found = slots.find(slot);
  if (found == slots.end()) return nullptr;
  const std::vector<FileNumber>& importers = found->second.importers;
  return importers.empty() || std::ranges::any_of(importers, isInUse) ? &found->second : nullptr;
}

}  // namespace

// The slot follows from the name, so that it seldom depends on which files have been loaded.
void* blockedSymbolAddress(Ending ending, const std::string& symbol) {
  for (std::size_t tried = 0, slot = hashText(symbol) % kLastSlot; tried < kLastSlot;
       ++tried, slot = (slot + 1) % kLastSlot) {
    const Slot& held = slots.try_emplace(slot, Slot{ending, symbol, {}}).first->second;
    if (held.ending == ending && held.symbol == symbol) return addressOfSlot(slot);
  }
  return addressOfSlot(kLastSlot);
}

void addImport(FileNumber file, const void* address) {
  if (!kBlockedSymbols.holds(addressOf(address))) return;
  if (const auto found = slots.find(slotAround(addressOf(address))); found != slots.end())
    found->second.importers.push_back(file);
}

BlockedSymbol blockedSymbolAround(const void* address) {
  if (!kBlockedSymbols.holds(addressOf(address))) return {};
  const std::size_t slot = slotAround(addressOf(address));
  const Slot* used = usedSlot(slot);
  return used != nullptr ? BlockedSymbol{used->symbol, {addressOfSlot(slot), kSlotSize}} : BlockedSymbol{};
}

void endIfBlockedSymbol(Address address) {
  if (!kBlockedSymbols.holds(address)) return;
  if (const Slot* used = usedSlot(slotAround(address))) {
    endRun(used->ending, used->ending == Ending::Forbidden ? Cause::CallsForbidden : Cause::UsesUndefined,
           used->symbol);
  }
  if (slotAround(address) == kLastSlot) endRun(Ending::Unresolved, Cause::UsesUnknownSymbol);
}

}  // namespace saber::guards
