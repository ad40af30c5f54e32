// Slots that hold one value of a known type.
#include <algorithm>

#include "profiler/execution/objects.h"
#include "profiler/execution/slots.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

using layout::Layout;

// A thunk may copy an argument in whole registers.
std::byte* allocateArgument(std::size_t size, std::size_t alignment) {
  return guards::allocate((size + 15) / 16 * 16, alignment);
}

// Whether a function that gets such a value by copy can still change the caller's data, as with a span.
bool isWritableView(TypeRef type) {
  const std::string& name = type->templateName;
  if (name == "std::span" || name == "std::reference_wrapper")
    return !type->name.starts_with(name + "<const ");
  if (name == "std::shared_ptr" || name == "std::ostream_iterator" || name == "std::insert_iterator" ||
      name == "std::back_insert_iterator" || name == "std::front_insert_iterator")
    return true;
  if (type->kind != TypeKind::Record || type->name.starts_with("std::") || type->hasConstructors)
    return false;
  return std::any_of(type->fields.begin(), type->fields.end(), [&](const Field& field) {
    const TypeRef held = type.sibling(field.type);
    return held->kind == TypeKind::Pointer && !held->targetIsConst;
  });
}

class ValueSlot final : public Slot {
public:
  ValueSlot(const Layout& layout, bool inCell) : layout_(layout), inCell_(inCell) { input = &layout.shape; }

  bool build(const Value& value, Frame& frame) const override {
    std::byte* at = inCell_ ? frame.cellFor(argument) : allocateArgument(layout_.size, layout_.alignment);
    frame.arguments[argument] = at;
    region(frame).extra = at;
    return at && layout_.build(value, at, arena());
  }

  void read(Frame& frame, Value& value, layout::Reading& reading) const override {
    layout_.read(static_cast<const std::byte*>(region(frame).extra), value, reading);
  }

private:
  const Layout& layout_;
  bool inCell_;
};

// The base of slots that read back the value that their pointer points to.
class PointeeSlot : public Slot {
public:
  explicit PointeeSlot(const Layout& layout) : layout_(layout) {}

  void read(Frame& frame, Value& value, layout::Reading& reading) const override {
    const std::byte* at = region(frame).data;
    // The function may have freed it.
    if (!at || guards::readableBytes(at, layout_.size) < layout_.size) return value.set(ValueKind::Nothing);
    layout_.read(at, value, reading);
  }

protected:
  const Layout& layout_;
};

class ReferentSlot final : public PointeeSlot {
public:
  using PointeeSlot::PointeeSlot;

  bool build(const Value& value, Frame& frame) const override {
    std::byte* at = nullptr;
    if (!acceptsNull || !value.isNothing()) {
      at = guards::allocate(layout_.size, layout_.alignment);
      if (!at || (input != &kNoValue && !layout_.build(value, at, arena()))) return false;
    }
    region(frame).data = at;
    frame.pass(argument, at);
    return true;
  }
};

class ObjectSlot final : public PointeeSlot {
public:
  ObjectSlot(const Layout& layout, bool indirect) : PointeeSlot(layout), indirect_(indirect) {}

  bool build(const Value& value, Frame& frame) const override {
    std::byte* at = value.isNothing() ? nullptr : object->make(value);
    if (!at && !value.isNothing()) return false;
    region(frame).data = at;
    indirect_ ? frame.pass(argument, at) : void(frame.arguments[argument] = at);
    return true;
  }

private:
  bool indirect_;
};

class UnusedSlot final : public Slot {
public:
  explicit UnusedSlot(TypeRef type) : type_(type) {}

  bool build(const Value& /*value*/, Frame& frame) const override {
    frame.arguments[argument] = allocateArgument(std::max<std::size_t>(type_->size, 8), type_->alignment);
    return frame.arguments[argument] != nullptr;
  }

private:
  TypeRef type_;
};

class GlobalSlot final : public Slot {
public:
  GlobalSlot(const Layout& layout, void* address) : layout_(layout), at_(static_cast<std::byte*>(address)) {}

  bool build(const Value& value, Frame& frame) const override {
    if (input == &kNoValue || (isStatic && frame.isLaterCall)) return true;
    std::fill_n(at_, layout_.size, std::byte{0});
    return layout_.build(value, at_, arena());
  }

  void read(Frame& /*frame*/, Value& value, layout::Reading& reading) const override {
    layout_.read(at_, value, reading);
  }

private:
  const Layout& layout_;
  std::byte* at_;
};

}  // namespace

std::unique_ptr<Slot> valueSlot(Context& context, const Passed& passed) {
  const TypeRef type = passed.isIndirect ? passed.type : passed.target;
  const Layout& layout = context.layouts.of(type);
  auto slot = std::make_unique<ValueSlot>(
      layout, type->kind != TypeKind::Record && layout.size <= sizeof(Frame::Cell));
  slot->isOutput = passed.isWritable || isWritableView(type);
  if (slot->isOutput) slot->state = &layout.shape;
  slot->hidesState = context.layouts.hidesState(type);
  return slot;
}

std::unique_ptr<Slot> referentSlot(Context& context, const Passed& passed, bool nullable) {
  const Layout& layout = context.layouts.of(passed.target);
  auto slot = std::make_unique<ReferentSlot>(layout);
  slot->isNullable = nullable;
  slot->input = nullable ? context.maybe(&layout.shape) : &layout.shape;
  slot->isOutput = passed.isWritable || isWritableView(passed.target);
  if (slot->isOutput) slot->state = slot->input;
  slot->hidesState = context.layouts.hidesState(passed.target);
  return slot;
}

std::unique_ptr<Slot> objectSlot(Context& context, const Passed& passed, bool nullable, unsigned nesting) {
  const Layout& layout = context.layouts.of(passed.target);
  auto slot = std::make_unique<ObjectSlot>(layout, passed.isIndirect);
  slot->object = context.objects().find(passed.target, nesting);
  slot->isNullable = nullable;
  slot->input = nullable ? context.maybe(&slot->object->shape()) : &slot->object->shape();
  slot->state = nullable ? context.maybe(&layout.shape) : &layout.shape;
  slot->isOutput = passed.isWritable;
  slot->hidesState = context.layouts.hidesState(passed.target) || slot->object->isPolymorphic();
  return slot;
}

std::unique_ptr<Slot> constructedSlot(Context& context, TypeRef owner) {
  const Layout& layout = context.layouts.of(owner);
  auto slot = std::make_unique<ReferentSlot>(layout);
  slot->state = &layout.shape;
  slot->isOutput = true;
  slot->hidesState = context.layouts.hidesState(owner);
  return slot;
}

std::unique_ptr<Slot> unusedSlot(TypeRef type) {
  return std::make_unique<UnusedSlot>(type);
}

std::unique_ptr<Slot> globalSlot(Context& context, GlobalId global, const GlobalUse& use) {
  const TypeRef type{&context.program.unit(global.unit), context.program.global(global).type};
  const Layout& layout = context.layouts.of(type);
  auto slot = std::make_unique<GlobalSlot>(layout, context.loader.address(global));
  if (use.isInput) slot->input = &layout.shape;
  slot->state = &layout.shape;
  slot->isOutput = use.isOutput;

  slot->isStatic = context.program.global(global).scope == GlobalScope::Function;
  return slot;
}

}  // namespace saber::profiler::execution
