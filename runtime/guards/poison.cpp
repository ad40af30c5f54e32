#include "runtime/guards/poison.h"

#include <map>
#include <vector>

#include "runtime/guards/call.h"

namespace saber::guards {
namespace {

// Room for the fields of a missing struct, and for 131,000 symbols.
constexpr std::size_t kSlotSize = 1024;
constexpr std::size_t kLastSlot = kPoison.size() / kSlotSize - 1;

std::map<std::pair<Ending, std::string>, std::size_t> slots;
std::vector<Outcome> outcomes;

}  // namespace

void* poisonedAddress(Ending ending, const std::string& symbol) {
  const auto [slot, isNew] = slots.try_emplace({ending, symbol}, outcomes.size());
  if (isNew && outcomes.size() < kLastSlot) outcomes.push_back({ending, slot->first.second});
  return pointerTo(kPoison.begin + slot->second * kSlotSize);
}

void endIfPoisoned(Address address) {
  if (!kPoison.holds(address)) return;
  const std::size_t slot = (address - kPoison.begin) / kSlotSize;
  if (slot < outcomes.size()) endRun(outcomes[slot].ending, outcomes[slot].detail);
  if (slot == outcomes.size() && slot == kLastSlot) endRun(Ending::Unresolved, "a symbol");
}

}  // namespace saber::guards
