#include "reuse/patches/conversions.h"

#include <fmt/core.h>

#include "core/type_names.h"
#include "core/type_traits.h"

namespace saber::reuse {
namespace {

using instrument::Language;

bool isString(TypeRef type) {
  return type->templateName == "std::basic_string";
}
bool isStringView(TypeRef type) {
  return type->templateName == "std::basic_string_view";
}

std::optional<TypeRef> typeOfField(const Program& program, TypeRef record, const std::string& name) {
  record = program.completed(record);
  for (const Field& field : record->fields) {
    const TypeRef type = record.sibling(field.type);
    if (field.role != FieldRole::Base && field.name == name) return withoutReference(type);
    if (const auto inherited =
            field.role == FieldRole::Base ? typeOfField(program, type, name) : std::nullopt)
      return inherited;
  }
  return std::nullopt;
}

std::optional<std::string> toPointer(const Expression& from, TypeRef to) {
  const TypeRef target = to.target();
  if (from.type->kind == TypeKind::Pointer || from.type->kind == TypeKind::Array) {
    const TypeRef held = from.type.target();
    if (held->name == target->name || target->kind == TypeKind::Void) return from.text;
    const bool areBytes = target->size == 1 && (held->size == 1 || held->kind == TypeKind::Void);
    return areBytes ? std::optional(fmt::format("({}){}", to->name, from.text)) : std::nullopt;
  }
  if (from.type->name == target->name) return '&' + from.text;
  if (isCString(to) && isString(from.type)) return from.text + (to->targetIsConst ? ".c_str()" : ".data()");
  if (isCString(to) && isStringView(from.type)) return fmt::format("std::string({}).c_str()", from.text);
  return hasItems(from.type) ? std::optional(from.text + ".data()") : std::nullopt;
}

std::string toContainer(const Expression& from, TypeRef to) {
  const std::string type = spellingOf(to);
  const bool isText = isString(to) || isStringView(to);
  if (!from.length.empty())
    return fmt::format(fmt::runtime(isText ? "{0}({1}, {2})" : "{0}({1}, {1} + {2})"), type, from.text,
                       from.length);
  if (isString(to) && isStringView(from.type)) return fmt::format("{}({})", type, from.text);
  if (!hasItems(from.type) || (isText && isString(from.type))) return from.text;
  return fmt::format("{0}({1}.begin(), {1}.end())", type, from.text);
}

}  // namespace

bool hasItems(TypeRef type) {
  constexpr std::string_view kNames =
      " vector deque list forward_list set multiset map multimap unordered_set unordered_multiset "
      "unordered_map unordered_multimap basic_string basic_string_view ";
  constexpr std::string_view kStd = "std::";
  return type->templateName.starts_with(kStd) &&
         kNames.find(' ' + type->templateName.substr(kStd.size()) + ' ') != std::string_view::npos;
}

std::string spellingOf(TypeRef type) {
  return withoutDefaultArguments(type->name);
}

std::optional<Expression> memberOf(const Program& program, const Expression& object,
                                   const std::string& name) {
  const bool isPointer = object.type->kind == TypeKind::Pointer;
  const std::optional<TypeRef> type =
      typeOfField(program, isPointer ? object.type.target() : object.type, name);
  if (!type) return std::nullopt;
  return Expression{object.text == "*this" ? name : object.text + (isPointer ? "->" : ".") + name, *type};
}

std::optional<std::string> converted(const Expression& from, TypeRef to, Language language) {
  to = withoutReference(to);
  if (from.type->name == to->name) return from.text;
  if (to->kind == TypeKind::Pointer) return toPointer(from, to);
  if (from.type->kind == TypeKind::Pointer &&
      (from.type.target()->name == to->name || (isNumber(from.type.target()) && isNumber(to))))
    return converted({'*' + from.text, from.type.target()}, to, language);
  if (isNumber(from.type) && isNumber(to)) {
    const bool isExplicit =
        language == Language::Cxx &&
        (from.type->kind == TypeKind::Enum || to->kind == TypeKind::Enum || to->size < from.type->size);
    return isExplicit ? fmt::format("static_cast<{}>({})", spellingOf(to), from.text) : from.text;
  }
  if (language == Language::C) return std::nullopt;
  // A class may have a constructor that converts.
  return hasItems(to) ? toContainer(from, to) : from.text;
}

}  // namespace saber::reuse
