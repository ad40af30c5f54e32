// A std::bitset of one word is an unsigned number.
#include "layout/language/numbers.h"

namespace saber::layout {
namespace {

const TypeLayout& bitset(Catalog& catalog, TypeRef type) {
  if (type->size != kWord || type->valueArguments.empty()) return catalog.refuse(type, Cause::BitsetSize);
  TypeLayout& layout = bitFieldLayout(catalog, {.kind = TypeKind::Integer}, 0, type->valueArguments[0]);
  layout.size = layout.alignment = kWord;
  return layout;
}

const Recogniser kBitset{{"std::bitset"}, bitset};

}  // namespace
}  // namespace saber::layout
