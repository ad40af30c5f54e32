#include "analysis/library/signatures.h"

#include <algorithm>

namespace saber::library {
namespace {

TypeRef withoutIndirection(TypeRef type) {
  while (type->kind == TypeKind::Pointer || type->kind == TypeKind::Reference ||
         type->kind == TypeKind::Array)
    type = type.target();
  return type;
}

// Whether the type is of this kind, points to it, or has a template argument or a field that does.
bool holds(TypeRef type, TypeKind kind) {
  const TypeRef inner = withoutIndirection(type);
  if (inner->kind != TypeKind::Record) return inner->kind == kind;
  const auto isOfKind = [&](TypeId part) { return withoutIndirection(inner.sibling(part))->kind == kind; };
  return std::ranges::any_of(inner->arguments, isOfKind) ||
         std::ranges::any_of(inner->fields, isOfKind, &Field::type);
}

void addInput(Signature& signature, TypeRef type) {
  const TypeRef inner = withoutIndirection(type);
  const bool isObject = inner->kind == TypeKind::Record;
  signature.hasObjects |= isObject;
  signature.hasOwnObjects |= isObject && !inner->name.starts_with("std::");
  signature.hasReals |= holds(type, TypeKind::Real);
  signature.hasText |= type->kind != TypeKind::Character &&
                       (holds(type, TypeKind::Character) || inner->kind == TypeKind::Void);
}

}  // namespace

Signature signatureOf(const Unit& unit, const Function& function) {
  const TypeRef result{&unit, function.result};
  Signature signature{.parameters = function.parameters.size(),
                      .returnsObject = result->kind == TypeKind::Record,
                      .returnsPointer = result->kind == TypeKind::Pointer,
                      .hasReals = holds(result, TypeKind::Real)};
  if (function.takesObject()) addInput(signature, {&unit, function.owner});
  for (const Parameter& parameter : function.parameters) addInput(signature, {&unit, parameter.type});
  return signature;
}

bool canStandIn(const Signature& library, const Signature& subject) {
  if (library.hasReals != subject.hasReals || (library.returnsPointer && subject.returnsObject)) return false;
  return subject.hasObjects ? library.hasObjects || !library.hasText
                            : library.parameters <= subject.parameters;
}

unsigned distance(const Signature& one, const Signature& other) {
  const bool differences[] = {one.parameters != other.parameters, one.hasObjects != other.hasObjects,
                              one.hasOwnObjects != other.hasOwnObjects, one.hasText != other.hasText};
  return std::ranges::count(differences, true);
}

}  // namespace saber::library
