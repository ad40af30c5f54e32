#include "layout/language/pointers.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <set>

#include "layout/language/linked_lists.h"
#include "layout/language/record_fields.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

// The control block of a shared_ptr. A layout cannot run the pointee's destructor, so the last owner frees
// nothing. The pointee and this block stay in the Memory that they came from.
class SharedOwner final : public std::_Sp_counted_base<> {
  void _M_dispose() noexcept override {}
  void _M_destroy() noexcept override {}
  void* _M_get_deleter(const std::type_info&) noexcept override { return nullptr; }
};

// The layout of the string behind a `char*` that is not null.
class CString final : public SequenceLayout {
public:
  CString(const TypeLayout& character, bool isConstant) : mayBeBinary_(isConstant && character.size == 1) {
    setElement(character).zeroFree = true;
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    store(at, buildArray(value.items, value.items.size() + 1, memory));
    return loadPointer(at) != nullptr;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    // Most strings are short, and the cost of a check grows with its extent.
    constexpr std::size_t kStep = 64;
    const std::byte* first = loadPointer(at);
    const std::size_t width = element().size;
    for (std::size_t count = 0; count <= reading.valuesLeft;) {
      const std::size_t readable = reading.memory.readableBytes(first + count * width, kStep * width) / width;
      for (const std::size_t end = count + readable; count < end; ++count) {
        if (isZero(first + count * width, width))
          return readArray(first, lengthOf(first, count, reading), value, reading);
      }
      if (readable < kStep) return markBroken(value, reading);
    }
    markCut(value, reading);
  }

private:
  // A `const char*` may own binary data. Unused space after a terminator repeats one byte; anything else
  // there means that the whole block is the value.
  std::size_t lengthOf(const std::byte* first, std::size_t textLength, Reading& reading) const {
    const std::span<std::byte> block =
        mayBeBinary_ ? reading.memory.blockAround(first) : std::span<std::byte>();
    if (block.data() != first || block.size() <= textLength) return textLength;
    const auto rest = block.subspan(textLength + 1);
    const bool repeatsOneByte =
        rest.empty() || std::memcmp(rest.data(), rest.data() + 1, rest.size() - 1) == 0;
    return repeatsOneByte ? textLength : block.size();
  }

  static bool isZero(const std::byte* at, std::size_t width) {
    return std::all_of(at, at + width, [](std::byte byte) { return byte == std::byte{}; });
  }

  bool mayBeBinary_;
};

class PointerLayout final : public TypeLayout {
public:
  PointerLayout(Catalog& catalog, TypeRef type, const Pointer& pointer) : TypeLayout(catalog, type) {
    if (pointer.ownership == Ownership::Raw && pointer.pointee->kind == TypeKind::Character) {
      present_ = &catalog.make<CString>(catalog.of(pointer.pointee), type->targetIsConst);
      shape.form = MaybeShape{&present_->shape};
    } else {
      const PointeeLayout& pointee = catalog.make<PointeeLayout>(catalog, pointer);
      present_ = &pointee;
      shape.form = MaybeShape{&pointee.target().shape};
    }
    parts.push_back(present_);
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    return isAbsent(value) || present_->build(value, at, memory);
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    loadPointer(at) == nullptr ? value.set(ValueKind::Nothing) : present_->read(at, value, reading);
  }

private:
  const TypeLayout* present_;
};

const TypeLayout& anyPointer(Catalog& catalog, TypeRef type) {
  const std::optional<Pointer> pointer = asPointer(catalog, type);
  if (!pointer) return catalog.refuse(type);
  if (!canBePointedTo(*pointer->pointee)) return catalog.leaveZero(type, Cause::PointsToUnknown);
  TypeLayout* layout = linkedListLayout(catalog, type, *pointer);
  if (layout == nullptr) layout = &catalog.make<PointerLayout>(catalog, type, *pointer);
  if (pointer->ownership == Ownership::Unique &&
      catalog.argument(type, 1)->templateName != "std::default_delete") {
    layout->refusal = {Cause::UnknownDeleter, {type->name}};
  }
  return *layout;
}

// Whether an object of `type` always contains the type `reference`, so that building it would never end.
// Pointers and containers end the search, since they can be null or empty.
bool alwaysHolds(Catalog& catalog, TypeRef type, TypeRef reference, std::set<TypeRef>& seen) {
  type = catalog.completed(type);
  if (type == reference) return true;
  if (!seen.insert(type).second) return false;
  // A cycle through a reference_wrapper is broken at the wrapper, so a built-in reference need not follow it.
  if (type->templateName == "std::reference_wrapper" && reference->kind != TypeKind::Reference)
    return alwaysHolds(catalog, catalog.argument(type, 0), reference, seen);
  if (type->kind == TypeKind::Array || type->kind == TypeKind::Reference)
    return alwaysHolds(catalog, type.target(), reference, seen);
  return std::ranges::any_of(type->fields, [&](const Field& field) {
    return alwaysHolds(catalog, type.sibling(field.type), reference, seen);
  });
}

const TypeLayout& reference(Catalog& catalog, TypeRef type) {
  return referenceLayout(catalog, type, catalog.completed(type.target()));
}

const Recogniser kRaw{{TypeKind::Pointer}, anyPointer};
const Recogniser kSmart{{"std::unique_ptr", "std::shared_ptr"}, anyPointer};
const Recogniser kReference{{TypeKind::Reference}, reference};

}  // namespace

bool Pointer::point(std::byte* at, std::byte* target, Memory& memory) const {
  store(at, target);
  if (ownership != Ownership::Shared) return true;
  std::byte* owner = memory.allocate(sizeof(SharedOwner), alignof(SharedOwner));
  if (owner != nullptr) store(at + kWord, new (owner) SharedOwner);
  return owner != nullptr;
}

std::optional<Pointer> asPointer(Catalog& catalog, TypeRef type) {
  if (type->kind == TypeKind::Pointer) return Pointer{catalog.completed(type.target())};
  if (type->templateName == "std::unique_ptr" && type->size == kWord) {
    return Pointer{catalog.argument(type, 0), Ownership::Unique};
  }
  if (type->templateName == "std::shared_ptr" && type->size == 2 * kWord) {
    return Pointer{catalog.argument(type, 0), Ownership::Shared};
  }
  return std::nullopt;
}

bool canBePointedTo(const Type& type) {
  const bool isFile = type.templateName == "_IO_FILE";
  return type.size > 0 && !type.declaredOnly && type.kind != TypeKind::Function && !isFile;
}

PointeeLayout::PointeeLayout(Catalog& catalog, TypeRef type, TypeRef target)
    : TypeLayout(catalog, type), pointer_{target} {
  connect(catalog);
  shapedLike = target_;
}

PointeeLayout::PointeeLayout(Catalog& catalog, const Pointer& pointer) : pointer_(pointer) {
  connect(catalog);
  mayBeArray_ = pointer.ownership == Ownership::Raw && linksOf(catalog, pointer.pointee).forward.empty();
}

void PointeeLayout::connect(Catalog& catalog) {
  target_ = &catalog.of(pointer_.pointee);
  parts.push_back(target_);
  // The object may be of a derived class.
  hidesState = flatten(catalog, pointer_.pointee).hasVtable;
}

bool PointeeLayout::build(const Value& value, std::byte* at, Memory& memory) const {
  std::byte* block = memory.allocate(target_->size, target_->alignment);
  return block != nullptr && target_->build(value, block, memory) && pointer_.point(at, block, memory);
}

void PointeeLayout::read(const std::byte* at, Value& value, Reading& reading) const {
  const std::byte* address = loadPointer(at);
  if (!isReadable(address, target_->size, reading)) return markBroken(value, reading);
  if (const NestedRead nested{value, 1, reading}) target_->read(address, value, reading);
  if (!mayBeArray_) return;
  // If the block has space for more items, it may be an array, and reading only its first item is incomplete.
  const std::span<std::byte> block = reading.memory.blockAround(address);
  if (block.data() == address && block.size() >= 2 * target_->size) reading.cut = true;
}

const TypeLayout& referenceLayout(Catalog& catalog, TypeRef type, TypeRef target) {
  if (!canBePointedTo(*target)) return catalog.refuse(type, Cause::RefersToUnknown);
  if (std::set<TypeRef> seen; alwaysHolds(catalog, target, type, seen))
    return catalog.refuse(type, Cause::RefersToHolder);
  return catalog.make<PointeeLayout>(catalog, type, target);
}

}  // namespace saber::layout
