// The part of Harness that runs a function on assumed memory.
#include <algorithm>

#include "core/type_traits.h"
#include "generation/generator.h"
#include "layout/type_layout.h"
#include "profiler/assumed/assumed_state.h"
#include "profiler/execution/harness.h"
#include "profiler/execution/passing.h"

namespace saber::profiler::execution {

using assumed::Cell;
using assumed::CellType;

namespace {

// Whether an outside call returned a pointer that is not aligned, or into a block that another pointer leads
// to.
bool answerIsUnlikeNewMemory(assumed::AssumedMemory& memory) {
  const auto blockOf = [](const Cell& cell) {
    const bool points = cell.role == Cell::Role::Input && cell.value().kind == ValueKind::Assumed;
    return points ? std::optional(AssumedAddress::fromBits(cell.value().bits).block) : std::nullopt;
  };
  return std::ranges::any_of(memory.cells(), [&](const Cell& cell) {
    if (cell.block->kind != assumed::Block::Kind::Answers || !blockOf(cell)) return false;
    if (AssumedAddress::fromBits(cell.value().bits).offset % alignof(void*) != 0) return true;
    const auto used = memory.windows().used();
    const auto target = std::ranges::find(used, *blockOf(cell), &assumed::Block::id);
    return target != used.end() && ((*target)->source.holder != cell.block ||
                                    std::ranges::count(memory.cells(), blockOf(cell), blockOf) > 1);
  });
}

}  // namespace

bool Harness::buildWithState(const Input& input, assumed::RealMemory* real) {
  context_.state().addresses().prefer(id_);
  context_.state().start(input.items[0], *entry_, function().codeHash, real);
  if (isVariadic_) passVariadicArguments();
  return slots_.build(input.items, frame_);
}

// Their types are not known, so each is a pointer or a number. The last ones are null, to end a list.
void Harness::passVariadicArguments() {
  constexpr std::int32_t kGiven = 4;
  assumed::AssumedMemory& memory = context_.state().memory();
  const assumed::Block& block = memory.answersOf(1, {.name = "va_arg"});
  std::ranges::fill(__saber_variadic, 0);
  for (std::int32_t i = 0; i < kGiven; ++i) {
    memory.answerWord(block, i * assumed::kCellsPerAnswer,
                      reinterpret_cast<std::byte*>(&__saber_variadic[i]));
  }
}

void Harness::noteAssumptions(Call& call) const {
  assumed::AssumedState& state = context_.state();
  for (const Cell& cell : state.memory().cells()) {
    if (cell.role != Cell::Role::Input || cell.access.isWrite) continue;
    call.assumed.isUsed = true;
    call.assumed.isExtended |= !cell.listed || cell.block->kind == assumed::Block::Kind::Answers;
  }
  call.assumed.skippedCallee = state.calls().skippedCallee();
  call.assumed.builtObjects = state.watchedBefore();
  call.assumed.namedCalls = state.calls().namedCalls();
  call.assumed.unknownEffects = state.calls().sequence();
  if (call.returned()) {
    const assumed::Effects effects = state.effects();
    call.after.items[0].set(effects.places == 0 ? ValueKind::Nothing : ValueKind::Digest, effects.places);
    call.assumed.unknownEffects = effects.unknown;
  } else if (call.completed()) {
    // A call that throws has no outputs, but its caller sees what it wrote first.
    const assumed::Effects effects = state.effects();
    call.assumed.unknownEffects = effects.unknown + effects.places;
  }
  call.work += state.work();
  // The code may take such a result for new memory, and build an object over other data. Parts of the
  // object's pointers then show as numbers, and those differ between two revisions even where their code is
  // the same.
  if (context_.comparesRevisions() && answerIsUnlikeNewMemory(state.memory())) {
    call.trouble = Call::Trouble::NotBuilt;
    call.branches.clear();
  }
}

void Harness::listTouched(Input& input, std::size_t count) {
  if (!assumes()) return;
  assumed::AssumedMemory& memory = context_.state().memory();
  memory.collect(std::min(count, memory.cells().size()), touched_);
  std::swap(input.items[0], touched_);
}

void Harness::loadSymbolsOf(const Input& input) const {
  const std::uint32_t block = AssumedAddress::fromBits(input.bits).block;
  if (input.kind == ValueKind::Assumed && block >= generation::kFirstSymbolBlock)
    context_.state().addresses().load(block);
  for (const Value& item : input.items) {
    if (!item.isNumber()) loadSymbolsOf(item);
  }
}

std::optional<Input> Harness::harvest(std::span<void* const> arguments) {
  assumed::AssumedState& state = context_.state();
  assumed::RealMemory real(state.addresses());
  Input input = simplest_;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    if (slot.role != SlotRole::Argument && slot.role != SlotRole::This) continue;
    const auto* at = static_cast<const std::byte*>(arguments[slot.argument]);
    const bool isThis = slot.role == SlotRole::This;
    const TypeRef type =
        isThis ? TypeRef{}
               : withoutIterator(context_.program.type(
                     id_, function().parameters[slot.argument - function().takesObject()].type));
    if (!slot.assumedType.unit) {
      // It is a number or a stream, and what a real stream holds is not known.
      if (isIndirect(type)) return std::nullopt;
      layout::Reading reading{real};
      context_.layouts.of(type).read(at, input.items[i], reading);
      if (!input.items[i].isNumber()) return std::nullopt;
    } else if (!isThis && !isIndirect(type)) {
      input.items[i].set(ValueKind::Assumed, real.separate(at).bits());
    } else if (!real.translate(layout::loadPointer(at), std::max<std::size_t>(slot.assumedType->size, 1),
                               input.items[i])) {
      return std::nullopt;
    }
  }
  if (!buildWithState(input, &real)) return std::nullopt;
  state.activate();
  Call call;
  enter(call, nullptr);
  work_ += call.work + state.work();
  if (state.memory().failure() != Cause::None) return std::nullopt;
  listTouched(input);
  return input;
}

}  // namespace saber::profiler::execution
