// Factory functions for each kind of slot. A slot builds one input of a call to the user's function in
// memory, and reads it back afterwards (see slot.h). There are slots for values, objects, globals, buffers,
// streams and the result. The caller sets the new slot's name, role, index and argument.
#pragma once

#include <memory>

#include "profiler/execution/context.h"
#include "profiler/execution/passing.h"
#include "profiler/execution/slot.h"

namespace saber::profiler::execution {

// value_slots.cpp
std::unique_ptr<Slot> valueSlot(Context& context, const Passed& passed);
std::unique_ptr<Slot> referentSlot(Context& context, const Passed& passed, bool nullable);
std::unique_ptr<Slot> objectSlot(Context& context, const Passed& passed, bool nullable, unsigned nesting);
std::unique_ptr<Slot> constructedSlot(Context& context, TypeRef owner);  // a constructor's `this`
std::unique_ptr<Slot> unusedSlot(TypeRef type);
std::unique_ptr<Slot> globalSlot(Context& context, GlobalId global, const GlobalUse& use);

// buffer_slots.cpp. `firstArgument` is the position of the first parameter in the call (1 after `this`).
// `countLimit` is the largest value that the buffer's count parameter can hold.
std::unique_ptr<Slot> bufferSlot(Context& context, const Passed& passed, const PointerUse& use,
                                 std::size_t firstArgument, std::uint64_t countLimit);

// pointer_slots.cpp
std::unique_ptr<Slot> resultSlot(Context& context, TypeRef type, Assumption assumption);
std::unique_ptr<Slot> cursorSlot(Context& context, const Passed& passed, bool nullable);  // a `char**`

// stream_slots.cpp
bool isStream(TypeRef type);
std::unique_ptr<Slot> streamSlot(Context& context, const Passed& passed);
std::unique_ptr<Slot> standardInputSlot(Context& context);
std::unique_ptr<Slot> standardOutputSlot(Context& context);
void readText(std::string_view text, Value& bytes, layout::Reading& reading);

// state_slots.cpp. These need assumed memory, except that `stateSlot` can also pass an object that is only
// ever built, and is too large to be read back.
struct StateArgument {
  TypeRef type;  // of the object
  enum class By : std::uint8_t { Value, Reference, Pointer } by = By::Reference;
  const ObjectClass* builder = nullptr;
  bool mayBeAssumed = true;
};
std::unique_ptr<Slot> stateSlot(Context& context, const StateArgument& argument);
std::unique_ptr<Slot> memorySlot(Context& context);

// kernel_slot.cpp
std::unique_ptr<Slot> kernelSlot(Context& context);

// Builds a C string in the arena, in a growable buffer if it is writable. Returns null if the arena is full.
std::byte* buildString(const Value& text, const layout::Layout& character, bool writable, Region& region,
                       std::size_t skew = 0);
// Reads up to the first terminator after the furthest position to which the function returned a pointer.
void readString(const Region& region, const layout::Layout& character, Value& text, layout::Reading& reading);

}  // namespace saber::profiler::execution
