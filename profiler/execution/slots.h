// The kinds of slot. The caller sets the name, role, index and argument.
#pragma once

#include <memory>

#include "profiler/execution/context.h"
#include "profiler/execution/passing.h"
#include "profiler/execution/slot.h"

namespace saber::profiler {

// value_slots.cpp
std::unique_ptr<Slot> valueSlot(Context& context, const Passed& passed);
std::unique_ptr<Slot> referentSlot(Context& context, const Passed& passed, bool nullable);
std::unique_ptr<Slot> objectSlot(Context& context, const Passed& passed, bool nullable, unsigned nesting);
std::unique_ptr<Slot> constructedSlot(Context& context, TypeRef owner);  // a constructor's `this`
std::unique_ptr<Slot> unusedSlot(TypeRef type);
std::unique_ptr<Slot> globalSlot(Context& context, GlobalId global, const GlobalUse& use);

// buffer_slots.cpp. `firstArgument` is the number of the first parameter, and `countLimit` the most that a
// tied count's type holds.
std::unique_ptr<Slot> bufferSlot(Context& context, const Passed& passed, const PointerUse& use,
                                 std::size_t firstArgument, std::uint64_t countLimit);

// pointer_slots.cpp
std::unique_ptr<Slot> resultSlot(Context& context, TypeRef type);
std::unique_ptr<Slot> cursorSlot(Context& context, const Passed& passed, bool nullable);  // a `char**`

// stream_slots.cpp
bool isStream(TypeRef type);
std::unique_ptr<Slot> streamSlot(Context& context, const Passed& passed);
std::unique_ptr<Slot> standardInputSlot(Context& context);
std::unique_ptr<Slot> standardOutputSlot(Context& context);
void readText(std::string_view text, Value& bytes, layout::Reading& reading);

// kernel_slot.cpp
std::unique_ptr<Slot> kernelSlot(Context& context);

// callback_slot.cpp. Throws Unsupported for a signature that has no stand-in.
std::unique_ptr<Slot> callbackSlot(Context& context, const Passed& passed);

// Builds a C string in the arena, with room to grow if it is writable. Null if the arena is full.
std::byte* buildString(const Value& text, const layout::Layout& character, bool writable, Region& region,
                       std::size_t skew = 0);
// Up to the first terminator after the furthest Place in it.
void readString(const Region& region, const layout::Layout& character, Value& text, layout::Reading& reading);

}  // namespace saber::profiler
