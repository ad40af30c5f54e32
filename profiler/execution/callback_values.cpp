#include "profiler/execution/callback_values.h"

#include <algorithm>
#include <cmath>

#include "core/type_traits.h"
#include "generation/numbers.h"
#include "layout/type_layout.h"
#include "runtime/abi.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

constexpr std::size_t kMostValuesRead = 256;
constexpr unsigned kDeepestWritten = 3;

void visitNumbers(const Value& value, FunctionRef<void(double)> visit) {
  if (value.isNumber()) return visit(value.asReal());
  for (const Value& item : value.items) visitNumbers(item, visit);
}

Value filledWith(double number, const Shape& shape, unsigned depth) {
  Value value = simplestValue(shape);
  if (const auto* scalar = shape.as<NumberShape>()) generation::setCastReal(value, *scalar, number);
  if (const auto* record = shape.as<RecordShape>()) {
    for (std::size_t i = 0; i < value.items.size(); ++i)
      value.items[i] = filledWith(number, *record->members[i].shape, depth);
  }
  if (depth == kDeepestWritten) return value;
  if (const auto* maybe = shape.as<MaybeShape>()) return filledWith(number, *maybe->inner, depth + 1);
  // Sets and maps stay empty. Their layouts keep a buffer between calls, which must not come from the arena.
  const auto* sequence = shape.as<SequenceShape>();
  if (sequence && sequence->arrangement == Arrangement::AsGiven)
    value.items.assign(sequence->length.value_or(1), filledWith(number, *sequence->element, depth + 1));
  return value;
}

}  // namespace

NumberReader::NumberReader(Context& context, TypeRef type)
    : isIndirect_(isIndirect(type)), isPointer_(type->kind == TypeKind::Pointer) {
  const TypeRef object = isIndirect_ ? type.target() : type;
  layout_ = object->kind == TypeKind::Void ? &context.bytes() : &context.layouts.of(object);
  // An opaque pointer is a handle that the callback's owner supplied.
  const bool isHandle = isPointer_ && (object->kind == TypeKind::Void || layout_->shape.as<OpaqueShape>());
  hidesState_ = !isHandle && context.layouts.hidesState(object);
}

void NumberReader::read(const std::byte* at, FunctionRef<void(double)> visit) const {
  if (layout_->shape.as<OpaqueShape>()) return;
  if (isIndirect_) {
    at = layout::loadPointer(at);
    if (!at && isPointer_) return;
    __saber_read(at, layout_->size, nullptr);
  }
  Value value;
  layout::Reading reading{arena(), kMostValuesRead};
  layout_->read(at, value, reading);
  visitNumbers(value, visit);
}

NumberWriter::NumberWriter(Context& context, TypeRef type)
    : layout_(context.layouts.of(type)),
      isUntyped_(type->kind == TypeKind::Pointer && type.target()->kind == TypeKind::Void),
      hasInvariants_(context.layouts.whyNotBuildable(type)) {}

bool NumberWriter::write(double number, std::size_t blockSize, std::byte* at) const {
  if (!isUntyped_) {
    return layout_.build(hasInvariants_ ? simplestValue(layout_.shape) : filledWith(number, layout_.shape, 0),
                         at, arena());
  }
  std::byte* block = guards::allocate(std::max(blockSize, sizeof(std::int64_t)));
  if (block) layout::store(block, std::abs(number) < 0x1p63 ? static_cast<std::int64_t>(number) : 0);
  layout::store(at, block);
  return block != nullptr;
}

}  // namespace saber::profiler::execution
