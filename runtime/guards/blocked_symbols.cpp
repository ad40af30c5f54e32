#include "runtime/guards/blocked_symbols.h"

#include <unordered_map>

#include "core/hash.h"
#include "runtime/guards/call.h"
#include "runtime/guards/interception.h"

namespace saber::guards {
namespace {

// A slot is large enough for the fields of a missing struct, and small enough for 32,000 symbols to fit.
constexpr std::size_t kSlotSize = 4096;
// All symbols for which there is no room have this slot.
constexpr std::size_t kLastSlot = kBlockedSymbols.size() / kSlotSize - 1;

struct Slot {
  Ending ending;
  std::string symbol;
};
std::unordered_map<std::size_t, Slot> slots;

std::byte* addressOfSlot(std::size_t slot) {
  return pointerTo(kBlockedSymbols.begin + slot * kSlotSize);
}

}  // namespace

// The slot follows from the name, so that it seldom depends on which files have been loaded.
void* blockedSymbolAddress(Ending ending, const std::string& symbol) {
  for (std::size_t tried = 0, slot = hashText(symbol) % kLastSlot; tried < kLastSlot;
       ++tried, slot = (slot + 1) % kLastSlot) {
    const Slot& held = slots.try_emplace(slot, Slot{ending, symbol}).first->second;
    if (held.ending == ending && held.symbol == symbol) return addressOfSlot(slot);
  }
  return addressOfSlot(kLastSlot);
}

BlockedSymbol blockedSymbolAround(const void* address) {
  if (!kBlockedSymbols.holds(addressOf(address))) return {};
  const auto found = slots.find((addressOf(address) - kBlockedSymbols.begin) / kSlotSize);
  if (found == slots.end()) return {};
  return {found->second.symbol, {addressOfSlot(found->first), kSlotSize}};
}

void endIfBlockedSymbol(Address address) {
  if (!kBlockedSymbols.holds(address)) return;
  const std::size_t slot = (address - kBlockedSymbols.begin) / kSlotSize;
  if (const auto found = slots.find(slot); found != slots.end()) {
    const auto& [ending, symbol] = found->second;
    endRun(ending, ending == Ending::Forbidden ? Cause::CallsForbidden : Cause::UsesUndefined, symbol);
  }
  if (slot == kLastSlot) endRun(Ending::Unresolved, Cause::UsesUnknownSymbol);
}

}  // namespace saber::guards
