#include "profiler/study/state.h"

#include <algorithm>

#include "profiler/assumed/small_types.h"
#include "runtime/guards/files.h"
#include "runtime/guards/region.h"

namespace saber::profiler::study {
namespace {

using namespace execution;

constexpr std::size_t kMostWatched = 64;
constexpr std::size_t kLargestInput = 1024;  // bytes; larger globals are tables and buffers, not settings
constexpr std::size_t kLargestOutput = 16384;

struct Watched {
  std::uint32_t index;
  const Global* global;
  const layout::Layout* layout;
  const std::byte* address;
  Value initial;
  bool isRead = false;  // read before the call wrote to it
  bool isWritten = false;
  bool isReadInCall = false;
  bool isWrittenInCall = false;
  bool isSetWheneverRead = true;
  std::vector<Value> endings;  // up to two values, other than the initial one, that calls left in it

  void read(Value& value) const {
    layout::Reading reading{execution::arena()};
    layout->size <= kLargestOutput ? layout->read(address, value, reading) : value.set(ValueKind::Unknown);
  }
};

// The host's errno is no output, so a code base's own must not be one.
bool isState(const Global& global) {
  return !global.isConstant && global.name != "errno";
}

class StateWatcher final : public guards::Observer {
public:
  StateWatcher(const Harness& harness, std::vector<Watched>& globals)
      : harness_(harness), globals_(globals) {}

  void block(const TraceNode* /*first*/) override {
    if (!firstNew_) firstNew_ = guards::allocate(1);
  }
  void read(const void* address, std::size_t /*size*/, const TraceNode* /*node*/) override {
    if (Watched* global = at(address); global && !global->isWrittenInCall)
      global->isRead = global->isReadInCall = true;
  }
  void write(const void* address, std::size_t /*size*/, const TraceNode* /*node*/) override {
    if (Watched* global = at(address)) {
      global->isWritten = global->isWrittenInCall = true;
    } else if (const std::byte* start = guards::blockAround(address).data(); start && start < firstNew_) {
      changesInput |= start != harness_.frame().result && !isSeenSlot(start);
    }
  }

  bool changesInput = false;  // it wrote to input memory outside the slots that are read in full
  bool touchesOtherGlobal = false;

private:
  Watched* at(const void* address) {
    for (Watched& global : globals_) {
      if (static_cast<std::size_t>(static_cast<const std::byte*>(address) - global.address) <
          global.layout->size)
        return &global;
    }
    if (!guards::kData.holds(guards::addressOf(address))) return nullptr;
    const jit::LoadedSymbol* symbol = harness_.context().loader.symbolAround(address);
    const auto* other = symbol ? std::get_if<GlobalId>(&symbol->id) : nullptr;
    touchesOtherGlobal |= other && isState(harness_.context().program.global(*other));
    return nullptr;
  }

  bool isSeenSlot(const std::byte* start) const {
    for (std::size_t i = 0; i < harness_.slots().size(); ++i) {
      if (harness_.frame().regions[i].data == start) return !harness_.slots()[i].hidesState;
    }
    return false;
  }

  const Harness& harness_;
  std::vector<Watched>& globals_;
  const std::byte* firstNew_ = nullptr;  // the arena only grows, so blocks below this are older than the call
};

TypeRef typeOf(const Program& program, GlobalId global) {
  return {&program.unit(global.unit), program.global(global).type};
}

std::vector<Watched> globalsOf(const Harness& harness, const std::vector<GlobalId>& reached) {
  Context& context = harness.context();
  std::vector<Watched> globals;
  for (std::uint32_t i = 0; i < reached.size() && globals.size() < kMostWatched; ++i) {
    const Global& global = context.program.global(reached[i]);
    if (!isState(global) || !assumed::isSmall(context.program, typeOf(context.program, reached[i]))) continue;
    const auto* address = static_cast<const std::byte*>(context.loader.address(reached[i]));
    if (address)
      globals.push_back({i, &global, &context.layouts.of(typeOf(context.program, reached[i])), address});
  }
  guards::begin({});
  for (Watched& global : globals) global.read(global.initial);
  return globals;
}

void noteEndings(std::vector<Watched>& globals) {
  Value value;
  for (Watched& global : globals) {
    if (std::exchange(global.isReadInCall, false) && !global.isWrittenInCall)
      global.isSetWheneverRead = false;
    const bool mayBeChangedUnseen =
        !global.layout->shape.as<NumberShape>() && global.layout->size <= kLargestInput;
    if (!std::exchange(global.isWrittenInCall, false) && !mayBeChangedUnseen) continue;
    global.read(value);
    if (value == global.initial || global.endings.size() == 2 ||
        (!global.endings.empty() && value == global.endings[0]))
      continue;
    global.endings.push_back(value);
    global.isWritten = true;
  }
}

// Whether the global is a latch: a flag or a cache that the first call sets, and that later calls leave
// alone. It must not become an input, because other values in it could not occur in the program.
bool isLatch(Harness& harness, const Watched& global, std::span<const Input> inputs) {
  const bool isShared = global.global->scope == GlobalScope::Program;
  // A function pointer that is called and then set selects an implementation on first use.
  if (global.layout->shape.as<OpaqueShape>())
    return global.isRead && global.isSetWheneverRead && global.layout->size == sizeof(void*);
  if (global.endings.size() != 1 || (isShared && !global.isSetWheneverRead)) return false;
  if (!global.layout->shape.as<NumberShape>())
    return !isShared && (global.layout->size > 8 * sizeof(void*) || global.layout->shape.as<MaybeShape>());
  if (!global.isRead || harness.plan().globals.size() == kMaxGlobals) return false;
  CallPlan plan = harness.plan();
  plan.globals.push_back({global.index, true, true});
  Harness again(harness.context(), harness.id(), plan);
  std::size_t slot = again.slots().size() - 1;
  while (again.slots()[slot].role != SlotRole::Global) --slot;
  Call first;
  Call later;
  return std::ranges::all_of(inputs, [&](Input input) {
    if (isShared) harness.run(input, first);
    input.items.insert(input.items.begin() + slot, global.endings[0]);
    again.run(input, later);
    if (!later.returned()) return true;
    if (later.after.items[slot] != global.endings[0]) return false;
    // Other files can read a shared global, so it counts as a latch only if it makes no difference to the
    // outputs.
    later.after.items.erase(later.after.items.begin() + slot);
    return !isShared || (first.returned() && first.after == later.after);
  });
}

bool canBeInput(Context& context, const Watched& global, TypeRef type) {
  const Shape& shape = global.layout->shape;
  const bool isNumber = shape.as<NumberShape>() != nullptr;
  // The standard library is not instrumented, so its reads of a string are not seen.
  if (!global.isRead && (isNumber || !type->name.starts_with("std::"))) return false;
  if (global.layout->size > kLargestInput || context.layouts.whyNotBuildable(type) ||
      context.layouts.hidesState(type))
    return false;
  if (shape.as<OpaqueShape>() || (shape.as<MaybeShape>() && !isText(*shape.as<MaybeShape>()->inner)))
    return false;
  if (global.global->scope == GlobalScope::Function) return isNumber;
  const auto* sequence = shape.as<SequenceShape>();
  const std::size_t smallestTable = sequence && sequence->length ? 4 : 8;
  const bool isTable = !global.isWritten && !isText(shape) && weight(global.initial) > smallestTable &&
                       global.initial != simplestValue(shape);
  return !isTable;
}

}  // namespace

StateUse learnState(Harness& harness, std::span<const Input> inputs) {
  Context& context = harness.context();
  const std::vector<GlobalId> reached = context.program.reach(harness.id()).globals;
  std::vector<Watched> globals = globalsOf(harness, reached);
  StateUse use{harness.plan()};
  Call call;
  for (const Input& input : inputs) {
    StateWatcher watcher(harness, globals);
    harness.run(input, call, {&watcher});
    if (call.trouble == Call::Trouble::NotBuilt) continue;
    const bool isBlocked = call.ending == guards::Ending::Unresolved ||
                           (call.ending == guards::Ending::Forbidden && !guards::kernelUse().wasCalled);
    use.needsSurroundings |= watcher.touchesOtherGlobal || isBlocked || guards::filesWereUsed();
    use.plan.readsStandardInput |= guards::standardInputWasRead();
    use.plan.callsKernel |= guards::kernelUse().wasCalled;
    if (guards::kernelUse().hidesMemory) use.unreadable = {Cause::MemoryShownToKernel};
    noteEndings(globals);
    for (std::size_t i = 0; i < harness.slots().size() && call.returned(); ++i) {
      const Slot& slot = harness.slots()[i];
      const bool isChanged = slot.role == SlotRole::Result ? !call.after.items[i].isNothing() &&
                                                                 call.after.items[i].kind != ValueKind::Place
                                                           : watcher.changesInput;
      const bool isUnread = slot.object && call.after.items[i].kind == ValueKind::Unknown;
      if (slot.isOutput && (isUnread || (slot.hidesState && isChanged)))
        use.unreadable = {Cause::UnreadablePart, {slot.name}};
    }
  }

  for (const Watched& global : globals) {
    const TypeRef type = typeOf(context.program, reached[global.index]);
    const auto known = std::ranges::find_if(
        use.plan.globals, [&](const GlobalUse& other) { return other.index == global.index; });
    if (known != use.plan.globals.end() || isLatch(harness, global, inputs)) continue;
    const bool isInput = canBeInput(context, global, type);
    // What a function keeps in a static of its own and never reads back is scratch space.
    const bool isOutput = global.isWritten && (isInput || global.global->scope != GlobalScope::Function);
    const bool fits = use.plan.globals.size() < kMaxGlobals && global.initial.kind != ValueKind::Unknown;
    if (isOutput && (!fits || context.layouts.hidesState(type)))
      use.unreadable = {Cause::UnreadableGlobal, {global.global->name}};
    if (fits && (isInput || isOutput)) use.plan.globals.push_back({global.index, isInput, true});
  }
  use.grew = use.plan.globals.size() > harness.plan().globals.size() ||
             use.plan.readsStandardInput != harness.plan().readsStandardInput ||
             use.plan.callsKernel != harness.plan().callsKernel;
  return use;
}

}  // namespace saber::profiler::study
