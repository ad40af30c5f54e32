// Nothing says which member of a union is alive, so only one member that shows all its bytes can stand for
// it.
#include <algorithm>

#include "profiler/layout/language/numbers.h"

namespace saber::layout {
namespace {

bool holdsOnlyNumbers(Catalog& catalog, TypeRef type) {
  type = catalog.completed(type);
  if (type->kind == TypeKind::Array) return holdsOnlyNumbers(catalog, type.target());
  if (type->kind != TypeKind::Record && type->kind != TypeKind::Union) return isNumber(*type);
  return std::all_of(type->fields.begin(), type->fields.end(),
                     [&](const Field& field) { return holdsOnlyNumbers(catalog, type.sibling(field.type)); });
}

// Whether every pattern of its bits is a value of its own.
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
  constexpr std::string_view kReason = "is a union, and its live member is not known";
  return type->hasConstructors ? catalog.refuse(type, kReason) : catalog.leaveZero(type, kReason);
}

const Recogniser kUnion{{TypeKind::Union}, simpleUnion};

}  // namespace
}  // namespace saber::layout
