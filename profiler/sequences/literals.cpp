#include "profiler/sequences/literals.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/print.h"
#include "core/text.h"

namespace saber::profiler::sequences {
namespace {

constexpr int kMaxTypeDepth = 4;
constexpr std::size_t kMaxArrayBytes = 512;
constexpr std::size_t kMaxValuesExpected = 300;

bool isReadable(const Value& value) {
  return value.kind != ValueKind::Unknown && std::ranges::all_of(value.items, isReadable);
}

std::string real(TypeRef type, double value) {
  if (std::isfinite(value)) {
    const Shape shape{NumberShape{NumberKind::Real, static_cast<std::uint8_t>(type->size == 4 ? 32 : 64)}};
    return print(Value::real(value), &shape) + (type->size == 4 ? "f" : "");
  }
  return fmt::format("{}std::numeric_limits<{}>::{}()", value < 0 ? "-" : "", type->name,
                     std::isnan(value) ? "quiet_NaN" : "infinity");
}

}  // namespace

bool isUsableName(std::string_view word) {
  return !word.empty() &&
         !isOneOf(word, {"and",      "bool",    "catch",     "char",      "class",    "concept",  "default",
                         "delete",   "double",  "explicit",  "export",    "false",    "float",    "friend",
                         "int",      "long",    "mutable",   "namespace", "new",      "not",      "operator",
                         "or",       "private", "protected", "public",    "register", "requires", "switch",
                         "template", "this",    "throw",     "true",      "try",      "typeid",   "typename",
                         "union",    "using",   "virtual",   "xor"});
}

bool callsMalloc(const Reach& reach) {
  constexpr std::string_view kAllocators[] = {"malloc", "calloc", "realloc", "strdup", "strndup"};
  return std::ranges::find_first_of(reach.external, kAllocators) != reach.external.end();
}

std::string stringLiteral(std::string_view bytes) {
  std::string literal = quote(bytes);
  // Two question marks may start a trigraph.
  for (std::size_t at = 0; (at = literal.find("??", at)) != std::string::npos; at += 2)
    literal.insert(at + 1, "\\");
  return literal;
}

void Literals::leaveAllocatedStructsToFactories() {
  const Program& program = context_.program;
  for (const evidence::ApiFunction& api : surface_.functions) {
    const Function& function = program.function(api.function);
    const TypeRef result = program.type(api.function, function.result);
    if (function.kind != FunctionKind::Free || result->kind != TypeKind::Pointer || result->targetIsConst ||
        formOf(program.completed(result.target())) != Form::Aggregate)
      continue;
    const auto takesOne = [&](const Parameter& parameter) {
      const TypeRef type = program.type(api.function, parameter.type);
      return isIndirect(type) && type.target()->name == result.target()->name;
    };
    if (std::ranges::none_of(function.parameters, takesOne) && callsMalloc(program.reach(api.function)))
      allocatedStructs_.insert(result.target()->name);
  }
}

bool Literals::canName(const std::string& name) const {
  return std::ranges::binary_search(surface_.names, name);
}

bool Literals::canSeeInto(TypeRef type) const {
  return canName(type->name) && !std::ranges::binary_search(surface_.opaque, type->name);
}

Literals::Form Literals::formOf(TypeRef type) const {
  if (type->kind == TypeKind::Enum) return canName(type->name) ? Form::Number : Form::None;
  if (isNumber(type)) return type->size <= 8 || type->kind == TypeKind::Real ? Form::Number : Form::None;
  if (isCString(type)) return type->targetIsConst ? Form::CString : Form::None;
  if (type->kind == TypeKind::Array && type->count > 0 && type->size <= kMaxArrayBytes)
    return isNumber(type.target()) || type.target()->kind == TypeKind::Array ? Form::Array : Form::None;
  if (type->kind != TypeKind::Record || context_.layouts.whyNotBuildable(type)) return Form::None;
  const std::string& name = type->templateName;
  if (isOneOf(name, {"std::basic_string", "std::basic_string_view"}))
    return type->name.find("<char,") == std::string::npos ? Form::None : Form::String;
  if (isOneOf(name, {"std::vector", "std::list", "std::deque", "std::array", "std::set", "std::multiset",
                     "std::unordered_set"}))
    return Form::Sequence;
  if (isOneOf(name, {"std::map", "std::multimap", "std::unordered_map"})) return Form::Map;
  if (isOneOf(name, {"std::pair", "std::tuple"})) return Form::Tuple;
  if (name == "std::optional") return Form::Optional;
  if (!canSeeInto(type) || allocatedStructs_.contains(type->name)) return Form::None;
  const Shape& shape = context_.layouts.of(type).shape;
  if (type->hasConstructors) return isText(shape) && type->fields.size() == 2 ? Form::View : Form::None;
  const auto isPlain = [](const Field& field) { return field.isPublic && field.role == FieldRole::Member; };
  const auto* record = shape.as<RecordShape>();
  return record && !type->fields.empty() && record->members.size() == type->fields.size() &&
                 std::ranges::all_of(type->fields, isPlain)
             ? Form::Aggregate
             : Form::None;
}

std::vector<TypeRef> Literals::partsOf(TypeRef type) const {
  const Form form = formOf(type);
  std::vector<TypeId> ids;
  if (form == Form::Aggregate) {
    for (const Field& field : type->fields) ids.push_back(field.type);
  } else if (form == Form::Array) {
    ids = {type->target};
  } else if (form >= Form::Sequence) {
    ids = type->arguments;
    if (form != Form::Tuple) ids.resize(form == Form::Map ? 2 : 1);
  }
  std::vector<TypeRef> parts;
  for (const TypeId id : ids) parts.push_back(context_.program.completed(type.sibling(id)));
  return parts;
}

bool Literals::isWritable(TypeRef type, bool compares, int depth) const {
  const Form form = formOf(type);
  if (form == Form::None || depth > kMaxTypeDepth) return false;
  if (compares &&
      (form == Form::Aggregate || form == Form::View || form == Form::CString || form == Form::Array))
    return false;
  return std::ranges::all_of(partsOf(type), [&](TypeRef part) {
    // A struct that holds an array is set field by field, so that a test lists only the items that it needs.
    return (part->kind != TypeKind::Array || form == Form::Array) && isWritable(part, compares, depth + 1);
  });
}

bool Literals::canWrite(TypeRef type) const {
  return isWritable(type, false, 0);
}

bool Literals::canCompare(TypeRef type) const {
  return isWritable(type, true, 0);
}

std::string Literals::spell(TypeRef type) {
  if (type->kind == TypeKind::Pointer)
    return (type->targetIsConst ? "const " : "") + spell(type.target()) + "*";
  if (type->kind == TypeKind::Boolean) return "bool";
  const Form form = formOf(type);
  if (form == Form::String)
    return type->templateName == "std::basic_string" ? "std::string" : "std::string_view";
  if (form < Form::Sequence || form == Form::Aggregate) {
    if (canName(type->name)) namesUsed.insert(type->name);
    return type->name;
  }
  std::vector<std::string> arguments;
  for (const TypeRef part : partsOf(type)) arguments.push_back(spell(part));
  if (type->templateName == "std::array") arguments.push_back(std::to_string(type->valueArguments.at(0)));
  return fmt::format("{}<{}>", type->templateName, join(arguments, ", "));
}

std::string Literals::declaration(TypeRef type, const std::string& name) {
  return type->kind == TypeKind::Array ? declaration(type.target(), fmt::format("{}[{}]", name, type->count))
                                       : spell(type) + " " + name;
}

std::string Literals::number(TypeRef type, const Value& value) {
  if (type->kind == TypeKind::Real) return real(type, value.asReal());
  if (type->kind == TypeKind::Boolean) return value.bits != 0 ? "true" : "false";
  if (type->kind == TypeKind::Enum) {
    const auto named = std::ranges::find(type->enumerators, value.asInteger(), &Enumerator::value);
    if (named == type->enumerators.end())
      return fmt::format("static_cast<{}>({})", spell(type), value.asInteger());
    return spell(type) + "::" + named->name.substr(named->name.rfind(':') + 1);
  }
  if (type->name == "char") return print(value, &context_.layouts.of(type).shape);
  if (value.kind == ValueKind::Integer && value.asInteger() == INT64_MIN) return "INT64_MIN";
  return print(value) + (!type->isSigned && type->size >= 4 ? "u" : "");
}

std::string Literals::items(TypeRef item, const Value& list) {
  std::vector<std::string> parts;
  for (const Value& value : list.items)
    parts.push_back(formOf(item) == Form::Aggregate || formOf(item) == Form::Tuple ? braces(item, value)
                                                                                   : loose(item, value));
  return "{" + join(parts, ", ") + "}";
}

std::string Literals::braces(TypeRef type, const Value& value) {
  const std::vector<TypeRef> parts = partsOf(type);
  if (formOf(type) == Form::Sequence) return items(parts[0], value);
  std::vector<std::string> written;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    const Value& item = value.items[i];
    written.push_back(formOf(type) == Form::Map ? fmt::format("{{{}, {}}}", loose(parts[0], item.items.at(0)),
                                                              loose(parts[1], item.items.at(1)))
                                                : loose(parts.at(i), item));
  }
  return "{" + join(written, ", ") + "}";
}

std::string Literals::loose(TypeRef type, const Value& value) {
  switch (formOf(type)) {
    case Form::None:  // the bytes behind a `void*`
      return print(value);
    case Form::Number:
      return number(type, value);
    case Form::CString:
      return value.isNothing() ? "nullptr" : stringLiteral(value.asText());
    case Form::String:
      if (value.asText().find('\0') == std::string::npos) return stringLiteral(value.asText());
      [[fallthrough]];
    case Form::View:
      return fmt::format("{}({}, {})", spell(type), stringLiteral(value.asText()), value.items.size());
    case Form::Array:
      return items(type.target(), value);
    case Form::Optional:
      return value.isNothing() ? "std::nullopt" : loose(partsOf(type)[0], value);
    default:
      return spell(type) + braces(type, value);
  }
}

std::string Literals::exact(TypeRef type, const Value& value) {
  std::string written = loose(type, value);
  const bool isAlready = isOneOf(type->name, {"int", "unsigned int", "char", "bool", "double", "float"}) ||
                         type->kind == TypeKind::Enum;
  if (isAlready || written.starts_with(spell(type)) || (isCString(type) && !value.isNothing()))
    return written;
  return type->kind == TypeKind::Record ? fmt::format("{}({})", spell(type), written)
                                        : fmt::format("static_cast<{}>({})", spell(type), written);
}

std::string Literals::initialiser(TypeRef type, const Value& value) {
  const Form form = formOf(type);
  if ((form == Form::String || form == Form::Sequence || form == Form::Map) && value.items.empty()) return "";
  const std::string written = loose(type, value);
  return type->kind == TypeKind::Record && written.starts_with(spell(type))
             ? written.substr(spell(type).size())
             : " = " + written;
}

std::optional<std::string> Literals::expectation(const std::string& actual, TypeRef type,
                                                 const Value& value) {
  if (!isReadable(value) || weight(value) > kMaxValuesExpected) return std::nullopt;
  if (isCString(type)) {
    return value.isNothing() ? fmt::format("EXPECT_EQ({}, nullptr);", actual)
                             : fmt::format("EXPECT_STREQ({}, {});", actual, stringLiteral(value.asText()));
  }
  if (type->kind == TypeKind::Boolean)
    return fmt::format("EXPECT_{}({});", value.bits != 0 ? "TRUE" : "FALSE", actual);
  if (type->kind == TypeKind::Real) {
    if (std::isnan(value.asReal())) return fmt::format("EXPECT_TRUE(std::isnan({}));", actual);
    return fmt::format("EXPECT_{}_EQ({}, {});", type->size == 4 ? "FLOAT" : "DOUBLE", actual,
                       number(type, value));
  }
  const Form form = formOf(type);
  if ((form == Form::Sequence || form == Form::Map) && value.items.empty())
    return fmt::format("EXPECT_TRUE({}.empty());", actual);
  if (!canCompare(type)) {
    if (form != Form::Sequence && form != Form::Map) return std::nullopt;
    return fmt::format("EXPECT_EQ({}.size(), {}u);", actual, value.items.size());
  }
  // A comma between braces would end the macro's argument.
  const std::string expected = loose(type, value);
  return fmt::format("EXPECT_EQ({}, {});", actual, expected.ends_with('}') ? "(" + expected + ")" : expected);
}

}  // namespace saber::profiler::sequences
