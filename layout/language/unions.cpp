// Nothing says which member of a union is active. So a union is supported only if it has one member, or if it
// holds only numbers and one member represents all of its bytes.
#include <algorithm>

#include "core/type_traits.h"
#include "layout/catalog.h"

namespace saber::layout {
namespace {

bool holdsOnlyNumbers(Catalog& catalog, TypeRef type) {
  type = catalog.completed(type);
  if (type->kind == TypeKind::Array) return holdsOnlyNumbers(catalog, type.target());
  if (type->kind != TypeKind::Record && type->kind != TypeKind::Union) return isNumber(type);
  return std::all_of(type->fields.begin(), type->fields.end(),
                     [&](const Field& field) { return holdsOnlyNumbers(catalog, type.sibling(field.type)); });
}

// Whether every bit pattern of the type is a distinct value.
bool showsEveryBit(TypeRef type) {
  if (type->kind == TypeKind::Array) return showsEveryBit(type.target());
  return (type->kind == TypeKind::Integer || type->kind == TypeKind::Character) && type->size <= kWord;
}

const TypeLayout& simpleUnion(Catalog& catalog, TypeRef type) {
  const bool hasChoice = type->fields.size() > 1;
  if (!hasChoice || holdsOnlyNumbers(catalog, type)) {
    for (const Field& field : type->fields) {
      const TypeRef member = type.sibling(field.type);
      const bool fills = field.bitWidth == 0 && member->size == type->size;
      if (fills && (!hasChoice || showsEveryBit(member))) return catalog.of(member);
    }
  }
  constexpr Cause kReason = Cause::IsUnion;
  return type->hasConstructors ? catalog.refuse(type, kReason) : catalog.leaveZero(type, kReason);
}

const Recogniser kUnion{{TypeKind::Union}, simpleUnion};

}  // namespace
}  // namespace saber::layout
