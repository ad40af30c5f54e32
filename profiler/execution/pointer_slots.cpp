// Slots through which a function can return a pointer: its result, and a `char**` parameter.
#include <cstring>

#include "core/type_traits.h"
#include "layout/type_layout.h"
#include "profiler/assumed/assumed_state.h"
#include "profiler/assumed/small_types.h"
#include "profiler/execution/slots.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

bool findPlace(const std::byte* pointer, Frame& frame, Value& place) {
  for (std::size_t slot = 0; pointer && slot < frame.slotCount; ++slot) {
    Region& region = frame.regions[slot];
    if (!region.data || pointer < region.data || pointer > region.data + region.size) continue;
    place.set(ValueKind::Place, pointer - region.data);
    place.tag = slot;
    region.furthest = std::max<std::size_t>(region.furthest, place.bits);
    return true;
  }
  return false;
}

// Reads a returned pointer. A pointer into an input is read as a position (a Place), and any other as the
// data that it points to.
class PointerReader {
public:
  PointerReader(Context& context, TypeRef type)
      : pointer_(context.layouts.of(type)), shape_(&pointer_.shape) {
    const TypeRef target = context.program.completed(type.target());
    // A reference that is const, or not to a record, is treated as just a way to return a value.
    mayBePlace_ =
        type->kind == TypeKind::Pointer || (!type->targetIsConst && target->kind == TypeKind::Record);
    if (type->kind != TypeKind::Pointer) return;
    if (target->kind == TypeKind::Void) item_ = &context.bytes();
    if (target->kind == TypeKind::Integer || target->kind == TypeKind::Real)
      item_ = &context.layouts.of(target);
    if (item_) shape_ = context.maybe(context.keep(SequenceShape{.element = &item_->shape}));
  }

  const Shape* shape() const { return shape_; }

  void read(const std::byte* at, Frame& frame, Value& value, layout::Reading& reading) const {
    const std::byte* pointer = layout::loadPointer(at);
    if (mayBePlace_ && findPlace(pointer, frame, value)) return;
    if (!item_ || !pointer) return item_ ? value.set(ValueKind::Nothing) : pointer_.read(at, value, reading);
    // If the function allocated the array, its length is that of the allocated block.
    const std::span<std::byte> block = guards::blockAround(pointer);
    const std::size_t count = block.data() == pointer ? block.size() / item_->size : 1;
    if (count > reading.valuesLeft ||
        guards::readableBytes(pointer, count * item_->size) < count * item_->size) {
      reading.cut = true;
      return value.set(ValueKind::Unknown);
    }
    value.setItems(ValueKind::List, count);
    item_->readMany(pointer, value.items, reading);
  }

private:
  const layout::Layout& pointer_;
  const layout::Layout* item_ = nullptr;
  const Shape* shape_;
  bool mayBePlace_ = false;
};

class ResultSlot final : public Slot {
public:
  ResultSlot(Context& context, TypeRef type)
      : layout_(context.layouts.of(type)), inCell_(type->kind != TypeKind::Record && type->size <= 16) {
    if (type->kind == TypeKind::Pointer || type->kind == TypeKind::Reference) pointer_.emplace(context, type);
    state = pointer_ ? pointer_->shape() : &layout_.shape;
    isOutput = true;
    findsPlaces = true;
    hidesState =
        !pointer_ || type.target()->kind != TypeKind::Void ? context.layouts.hidesState(type) : false;
  }

  bool build(const Value& /*value*/, Frame& frame) const override {
    frame.cells.back() = {};
    frame.result = inCell_ ? frame.cells.back().bytes.data()
                           : guards::allocate((layout_.size + 15) / 16 * 16, layout_.alignment);
    return frame.result != nullptr;
  }

  void read(Frame& frame, Value& value, layout::Reading& reading) const override {
    const auto* at = static_cast<const std::byte*>(frame.result);
    pointer_ ? pointer_->read(at, frame, value, reading) : layout_.read(at, value, reading);
  }

private:
  const layout::Layout& layout_;
  bool inCell_;
  std::optional<PointerReader> pointer_;
};

// A result that may be, or lead to, what is too large to be read as a value. It is then read as a hash.
class DigestSlot final : public Slot {
public:
  DigestSlot(Context& context, TypeRef type) : assumed_(context.state()), type_(assumed_.types().of(type)) {
    if (isCharacterPointer(type)) pointer_.emplace(context, type);
    state = pointer_ ? pointer_->shape() : &assumed_.shapes().pointer(1);
    findsPlaces = true;
  }

  bool build(const Value& /*value*/, Frame& frame) const override {
    frame.result = guards::allocate((type_.size + 15) / 16 * 16, type_.type->alignment);
    return frame.result != nullptr;
  }

  void read(Frame& frame, Value& value, layout::Reading& reading) const override {
    const auto* at = static_cast<const std::byte*>(frame.result);
    if (isIndirect(type_.type)) {
      const std::byte* pointer = layout::loadPointer(at);
      if (!pointer) return value.set(ValueKind::Nothing);
      if (findPlace(pointer, frame, value)) return;
      if (pointer_ && readsAsData(pointer)) {
        layout::Reading own{reading.memory};
        pointer_->read(at, frame, value, own);
        if (!own.cut && !own.broken) return;
      }
    }
    value.set(ValueKind::Digest, assumed_.digestOf(at, type_));
  }

private:
  // A string in assumed memory counts by its place, and one within a heap block may have a header before it.
  static bool readsAsData(const std::byte* pointer) {
    const guards::Address address = guards::addressOf(pointer);
    return !guards::kAssumed.holds(address) &&
           (!guards::kArena.holds(address) || guards::blockAround(pointer).data() == pointer);
  }

  assumed::AssumedState& assumed_;
  const assumed::TypeNode& type_;
  std::optional<PointerReader> pointer_;
};

// A `char**` parameter. Its value is a record of where the pointer points now, and the string that it first
// pointed to.
class CursorSlot final : public Slot {
public:
  CursorSlot(Context& context, TypeRef pointer)
      : character_(context.layouts.of(pointer.target())),
        pointer_(context, pointer),
        writable_(!pointer->targetIsConst) {
    const Shape* string =
        context.maybe(context.keep(SequenceShape{.element = &character_.shape, .zeroFree = true}));
    input = context.keep(RecordShape{.members = {{"*", &kNoValue}, {"", string}}});
    state = context.keep(RecordShape{.members = {{"*", pointer_.shape()}, {"", string}}});
    isOutput = true;
    findsPlaces = true;
  }

  bool build(const Value& value, Frame& frame) const override {
    Region& memory = region(frame);
    if (!value.isNothing()) {
      const Value& text = value.items[1];
      memory.extra = guards::allocate(sizeof(void*));
      if (!memory.extra || (!text.isNothing() && !buildString(text, character_, writable_, memory)))
        return false;
      std::memcpy(memory.extra, &memory.data, sizeof(void*));
    }
    frame.pass(argument, memory.extra);
    return true;
  }

  void read(Frame& frame, Value& value, layout::Reading& reading) const override {
    Region& memory = region(frame);
    if (!memory.extra) return value.set(ValueKind::Nothing);
    value.setItems(ValueKind::Record, 2);
    pointer_.read(static_cast<const std::byte*>(memory.extra), frame, value.items[0], reading);
    readString(memory, character_, value.items[1], reading);
  }

private:
  const layout::Layout& character_;
  PointerReader pointer_;
  bool writable_;
};

}  // namespace

std::unique_ptr<Slot> resultSlot(Context& context, TypeRef type, Assumption assumption) {
  type = context.program.completed(withoutIterator(type));
  const bool isRead = assumption == Assumption::None
                          ? assumed::isSmall(context.program, type)
                          : !isIndirect(type) && isPlain(context, type) &&
                                (assumption == Assumption::Surroundings || type->kind <= TypeKind::Enum ||
                                 isText(context.layouts.of(type).shape));
  if (isRead) return std::make_unique<ResultSlot>(context, type);
  auto slot = std::make_unique<DigestSlot>(context, type);
  slot->isOutput = assumption != Assumption::None;
  return slot;
}

std::unique_ptr<Slot> cursorSlot(Context& context, const Passed& passed, bool nullable) {
  auto slot = std::make_unique<CursorSlot>(context, passed.target);
  slot->isNullable = nullable;
  if (nullable) {
    slot->input = context.maybe(slot->input);
    slot->state = context.maybe(slot->state);
  }
  return slot;
}

}  // namespace saber::profiler::execution
