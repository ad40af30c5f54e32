#include "profiler/study/state.h"

#include <algorithm>

namespace saber::profiler {
namespace {

constexpr std::size_t kMostWatched = 64;
constexpr std::size_t kLargestInput = 1024;  // bytes; larger globals are tables and buffers, not settings
constexpr std::size_t kLargestOutput = 16384;

struct Watched {
  std::uint32_t index;
  const Global* global;
  const layout::Layout* layout;
  const std::byte* address;
  Value initial;
  bool isRead = false;  // before the call wrote to it
  bool isWritten = false;
  bool isReadInCall = false;
  bool isWrittenInCall = false;
  bool isSetWheneverRead = true;
  std::vector<Value> endings;  // up to two values, other than the initial one, that calls left in it

  void read(Value& value) const {
    layout::Reading reading{arena()};
    layout->size <= kLargestOutput ? layout->read(address, value, reading) : value.set(ValueKind::Unknown);
  }
};

class StateWatcher final : public guards::Observer {
public:
  StateWatcher(const Subject& subject, std::vector<Watched>& globals)
      : subject_(subject), globals_(globals) {}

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
      changesInput |= start != subject_.frame().result && !isSeenSlot(start);
    }
  }

  bool changesInput = false;  // outside the slots whose state is read in full

private:
  Watched* at(const void* address) {
    for (Watched& global : globals_) {
      if (static_cast<std::size_t>(static_cast<const std::byte*>(address) - global.address) <
          global.layout->size)
        return &global;
    }
    return nullptr;
  }

  bool isSeenSlot(const std::byte* start) const {
    for (std::size_t i = 0; i < subject_.slots().size(); ++i) {
      if (subject_.frame().regions[i].data == start) return !subject_.slots()[i].hidesState;
    }
    return false;
  }

  const Subject& subject_;
  std::vector<Watched>& globals_;
  const std::byte* firstNew_ = nullptr;  // the arena only grows
};

TypeRef typeOf(const Program& program, GlobalId global) {
  return {&program.unit(global.unit), program.global(global).type};
}

std::vector<Watched> globalsOf(const Subject& subject, const std::vector<GlobalId>& reached) {
  Context& context = subject.context();
  std::vector<Watched> globals;
  for (std::uint32_t i = 0; i < reached.size() && globals.size() < kMostWatched; ++i) {
    const Global& global = context.program.global(reached[i]);
    // The host's errno is no output, so a code base's own must not be one.
    if (global.isConstant || global.name == "errno") continue;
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

// A flag or a cache that the first call sets, and that later calls leave alone. Other values in it would be
// lies.
bool isLatch(Subject& subject, const Watched& global, std::span<const Input> inputs) {
  const bool isShared = global.global->scope == GlobalScope::Program;
  // A function pointer that is followed and then set picks an implementation on first use.
  if (global.layout->shape.as<OpaqueShape>())
    return global.isRead && global.isSetWheneverRead && global.layout->size == sizeof(void*);
  if (global.endings.size() != 1 || (isShared && !global.isSetWheneverRead)) return false;
  if (!global.layout->shape.as<NumberShape>())
    return !isShared && (global.layout->size > 8 * sizeof(void*) || global.layout->shape.as<MaybeShape>());
  if (!global.isRead || subject.plan().globals.size() == kMaxGlobals) return false;
  Plan plan = subject.plan();
  plan.globals.push_back({global.index, true, true});
  Subject again(subject.context(), subject.id(), plan);
  std::size_t slot = again.slots().size() - 1;
  while (again.slots()[slot].role != SlotRole::Global) --slot;
  Call first;
  Call later;
  return std::all_of(inputs.begin(), inputs.end(), [&](Input input) {
    if (isShared) subject.run(input, first);
    input.items.insert(input.items.begin() + slot, global.endings[0]);
    again.run(input, later);
    if (!later.returned()) return true;
    if (later.after.items[slot] != global.endings[0]) return false;
    // Other files can read a shared one, so it must also make no difference here.
    later.after.items.erase(later.after.items.begin() + slot);
    return !isShared || (first.returned() && first.after == later.after);
  });
}

bool canBeInput(Context& context, const Watched& global, TypeRef type) {
  const Shape& shape = global.layout->shape;
  const bool isNumber = shape.as<NumberShape>() != nullptr;
  // The library reads strings where no probe sees it.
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

StateUse learnState(Subject& subject, std::span<const Input> inputs) {
  Context& context = subject.context();
  const std::vector<GlobalId> reached = context.program.reach(subject.id()).globals;
  std::vector<Watched> globals = globalsOf(subject, reached);
  StateUse use{subject.plan()};
  Call call;
  for (const Input& input : inputs) {
    StateWatcher watcher(subject, globals);
    subject.run(input, call, {&watcher});
    if (call.trouble == Call::Trouble::NotBuilt) continue;
    use.plan.readsStandardInput |= guards::standardInputWasRead();
    use.plan.callsKernel |= guards::kernelUse().wasCalled;
    if (guards::kernelUse().hidesMemory) use.unseen = "the memory that it shows the kernel";
    noteEndings(globals);
    for (std::size_t i = 0; i < subject.slots().size() && call.returned(); ++i) {
      const Slot& slot = subject.slots()[i];
      const bool isChanged = slot.role == SlotRole::Result ? !call.after.items[i].isNothing() &&
                                                                 call.after.items[i].kind != ValueKind::Place
                                                           : watcher.changesInput;
      const bool isUnread = slot.object && call.after.items[i].kind == ValueKind::Unknown;
      if (slot.isOutput && (isUnread || (slot.hidesState && isChanged)))
        use.unseen = "a part of `" + slot.name + "` that cannot be read";
    }
  }

  for (const Watched& global : globals) {
    const TypeRef type = typeOf(context.program, reached[global.index]);
    const auto known = std::find_if(use.plan.globals.begin(), use.plan.globals.end(),
                                    [&](const GlobalUse& other) { return other.index == global.index; });
    if (known != use.plan.globals.end() || isLatch(subject, global, inputs)) continue;
    const bool isInput = canBeInput(context, global, type);
    // What a function keeps in a static of its own and never reads back is scratch space.
    const bool isOutput = global.isWritten && (isInput || global.global->scope != GlobalScope::Function);
    const bool fits = use.plan.globals.size() < kMaxGlobals && global.initial.kind != ValueKind::Unknown;
    if (isOutput && (!fits || context.layouts.hidesState(type)))
      use.unseen = "`" + global.global->name + "`, which cannot be read";
    if (fits && (isInput || isOutput)) use.plan.globals.push_back({global.index, isInput, true});
  }
  use.grew = use.plan.globals.size() > subject.plan().globals.size() ||
             use.plan.readsStandardInput != subject.plan().readsStandardInput ||
             use.plan.callsKernel != subject.plan().callsKernel;
  return use;
}

}  // namespace saber::profiler
