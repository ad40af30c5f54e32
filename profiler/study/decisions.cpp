#include "profiler/study/decisions.h"

#include <algorithm>

#include "generation/generator.h"

namespace saber::profiler::study {
namespace {

using assumed::Cell;
using Kind = assumed::CellType::Kind;

constexpr std::size_t kRecentReadings = 6;
constexpr std::size_t kMostChanges = 400;

std::uint64_t lowBits(std::uint64_t number, std::size_t bits) {
  return bits >= 64 ? number : number & ((std::uint64_t{1} << bits) - 1);
}

}  // namespace

std::optional<std::uint64_t> Decisions::Reading::bits() const {
  const Value& value = cell->value();
  if (cell->type.kind() == Kind::Text) return offset < value.items.size() ? value.items[offset].bits : 0;
  return value.isWhole() && cell->type.isNumber() ? std::optional(value.bits >> (8 * offset)) : std::nullopt;
}

void Decisions::propose(const Reading& reading, Value value, Hash aim) {
  if (pending_.size() < kMostChanges && value != reading.cell->value())
    pending_.push_back({reading.cell->key(), std::move(value), aim});
}

void Decisions::proposeBits(const Reading& reading, std::uint64_t bits, Hash aim) {
  Value value = reading.cell->value();
  if (reading.cell->type.kind() == Kind::Text) {
    if (reading.offset >= value.items.size()) value.items.resize(reading.offset + 1, Value::integer('a'));
    value.items[reading.offset].setInteger(static_cast<std::uint8_t>(bits));
  } else {
    const std::uint64_t whole = lowBits(value.bits, 8 * reading.offset) | bits << (8 * reading.offset);
    assumed::readNumber(reading.cell->type, reinterpret_cast<const std::byte*>(&whole), value);
  }
  propose(reading, std::move(value), aim);
}

void Decisions::note(const Reading& reading) {
  const Cell& cell = *reading.cell;
  if (cell.role != Cell::Role::Input) return;
  const Value& value = cell.value();
  const std::optional<std::uint64_t> bits = reading.bits();
  if (cell.type.kind() == Kind::Pointer && (reading.use != ValueUse::FollowedPointer || value.isNothing())) {
    const AssumedAddress fresh{
        static_cast<std::uint32_t>(mix(0, cell.key()) % generation::kFirstSymbolBlock)};
    propose(reading, value.isNothing() ? Value{ValueKind::Assumed, 0, fresh.bits()} : Value{},
            value.isNothing());
  } else if (bits && reading.use == ValueUse::MaskedNumber) {
    const std::uint64_t flipped = *bits ^ std::uint64_t{1} << reading.constant;
    proposeBits(reading, flipped, mix(reading.constant, flipped > *bits));
  } else if (bits && cell.size == 1 && *bits <= 1) {
    proposeBits(reading, *bits ^ 1U, *bits);  // testing a bool makes no comparison
  }
  if (!bits) return;
  if (recent_.size() == kRecentReadings) recent_.erase(recent_.begin());
  recent_.push_back(reading);
}

// The results of outside calls are cells, but are not read from memory.
void Decisions::noteAnswers() {
  for (const Cell& cell : memory_.cells().subspan(std::exchange(cellsSeen_, memory_.cells().size()))) {
    if (cell.block->kind == assumed::Block::Kind::Answers)
      note({&cell, 0, cell.access.use, cell.access.constant});
  }
}

void Decisions::read(const void* address, std::size_t size, const TraceNode* node) {
  noteAnswers();
  const Cell* cell = size <= sizeof(std::uint64_t) ? memory_.cellAround(address) : nullptr;
  if (!cell) return;
  const auto offset = static_cast<std::size_t>(static_cast<const std::byte*>(address) - cell->at);
  note({cell, offset, node ? node->use : ValueUse::Unknown, node ? node->constant : 0});
}

bool Decisions::explain(std::uint64_t seen, std::uint64_t wanted, unsigned bits) {
  constexpr int kMostCells = 2;
  int found = 0;
  for (auto reading = recent_.rbegin(); reading != recent_.rend() && found < kMostCells; ++reading) {
    const std::uint64_t held = reading->bits().value_or(0);
    const std::size_t width =
        std::min<std::size_t>(bits, reading->cell->type.kind() == Kind::Text ? 8 : 8 * reading->cell->size);
    if (reading->use == ValueUse::MaskedNumber && reading == recent_.rbegin()) {
      // The tested bits may or may not have been shifted down.
      const std::uint64_t difference = seen == wanted ? 1 : seen ^ wanted;
      proposeBits(*reading, held ^ difference, mix(difference, wanted));
      if (reading->constant != 0)
        proposeBits(*reading, held ^ difference << reading->constant, mix(~difference, wanted));
      ++found;
    } else if (lowBits(held, width) == lowBits(seen, width)) {
      for (const std::uint64_t step : {0, 1, -1})
        proposeBits(*reading, wanted + step, mix(mix(found, wanted), step));
      ++found;
    }
  }
  return found > 0;
}

void Decisions::compared(std::int64_t left, std::int64_t right, unsigned bits) {
  noteAnswers();
  if (explain(left, right, bits)) return;
  unexplained_.emplace_back(left, right);
  if (explain(right, left, bits) || recent_.empty()) return;
  // The operand may be a sum or a difference of the last number read.
  const Reading& last = recent_.back();
  const std::uint64_t distance = static_cast<std::uint64_t>(right) - left;
  for (const std::uint64_t step : {distance, -distance, distance + 1, distance - 1})
    proposeBits(last, last.bits().value_or(0) + step, mix(right, step - distance));
}

void Decisions::block(const TraceNode* first) {
  noteAnswers();
  const bool isOwn = memory_.isOfSubject(first);
  std::vector<CellChange>& changes = isOwn ? ofSubject : ofCallees;
  for (CellChange& change : pending_) {
    change.aim = mix(mix(change.aim, first->line), first->label);
    if (changes.size() < kMostChanges) changes.push_back(std::move(change));
  }
  for (const auto& [left, right] : unexplained_) {
    if (isOwn) others_.compared(left, right, 64);
  }
  pending_.clear();
  unexplained_.clear();
}

}  // namespace saber::profiler::study
