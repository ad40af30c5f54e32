#include "runtime/guards/blocked_symbols.h"

#include <map>
#include <vector>

#include "runtime/guards/call.h"
#include "runtime/guards/interception.h"

namespace saber::guards {
namespace {

// A slot is large enough for the fields of a missing struct, and small enough for 32,000 symbols to fit.
constexpr std::size_t kSlotSize = 4096;
constexpr std::size_t kLastSlot = kBlockedSymbols.size() / kSlotSize - 1;

std::map<std::pair<Ending, std::string>, std::size_t> slots;
std::vector<Outcome> outcomes;

}  // namespace

void* blockedSymbolAddress(Ending ending, const std::string& symbol) {
  const auto [slot, isNew] = slots.try_emplace({ending, symbol}, outcomes.size());
  if (isNew && outcomes.size() < kLastSlot)
    outcomes.push_back({ending, ending == Ending::Forbidden ? Cause::CallsForbidden : Cause::UsesUndefined,
                        slot->first.second});
  return pointerTo(kBlockedSymbols.begin + slot->second * kSlotSize);
}

BlockedSymbol blockedSymbolAround(const void* address) {
  const std::size_t slot = (addressOf(address) - kBlockedSymbols.begin) / kSlotSize;
  if (slot >= outcomes.size()) return {};
  return {outcomes[slot].detail, {pointerTo(kBlockedSymbols.begin + slot * kSlotSize), kSlotSize}};
}

void endIfBlockedSymbol(Address address) {
  if (!kBlockedSymbols.holds(address)) return;
  const std::size_t slot = (address - kBlockedSymbols.begin) / kSlotSize;
  if (slot < outcomes.size()) endRun(outcomes[slot].ending, outcomes[slot].cause, outcomes[slot].detail);
  if (slot == outcomes.size() && slot == kLastSlot) endRun(Ending::Unresolved, Cause::UsesUnknownSymbol);
}

}  // namespace saber::guards
