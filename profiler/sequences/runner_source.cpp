// The part of SequenceRunner that writes variables and calls as C++ source.
#include <fmt/format.h>

#include <algorithm>

#include "core/qualified_names.h"
#include "core/text.h"
#include "profiler/sequences/sequence_runner.h"

namespace saber::profiler::sequences {

using By = ParamPlan::By;

void SequenceRunner::write(std::string text) {
  if (options_.writes) statements.push_back({std::move(text)});
}

std::string SequenceRunner::freshName(std::string_view wanted) {
  if (!options_.writes) return {};
  std::string stem(wanted.substr(0, wanted.find('<')));
  stem.erase(0, stem.rfind(':') + 1);
  // "BlockBuilder", "XMLNode" and "cJSON" give "blockBuilder", "xmlNode" and "cjson".
  const std::size_t lower = stem.find_first_of("abcdefghijklmnopqrstuvwxyz", 1);
  for (char& c :
       std::span(stem).first(lower == std::string::npos ? stem.size() : std::max<std::size_t>(lower - 1, 1)))
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (stem.empty() || !isUsableName(stem) || literals_.canName(stem))
    stem = stem.empty() ? "value" : "the_" + stem;
  std::string name = stem;
  for (int number = 2; !names_.insert(name).second; ++number) name = stem + std::to_string(number);
  return name;
}

std::string SequenceRunner::writeVariable(const ParamPlan& param, const std::string& wantedName,
                                          const Value& value) {
  if (!options_.writes) return {};
  const bool isConstant = !param.isWritable() && param.target->kind != TypeKind::Pointer;
  const std::string_view qualifier = isConstant ? "const " : "";
  const std::string initialiser =
      param.by == By::OutPointer ? " = nullptr" : literals_.initialiser(param.target, value);
  std::string& name = lastDeclared_[fmt::format(
      "{}{}{}", qualifier, literals_.declaration(param.target, wantedName), initialiser)];
  if (isConstant && !wantedName.empty() && !name.empty()) return name;
  name = freshName(wantedName);
  write(fmt::format("{}{}{};", qualifier, literals_.declaration(param.target, name), initialiser));
  return name;
}

TestStatement SequenceRunner::spellCall(const Arguments& arguments) {
  constexpr std::string_view kOperator = "operator";
  const Callable& callable = *arguments.kind.callable;
  const std::vector<std::string>& texts = arguments.texts;
  const std::string_view member = lastPart(callable.function->name);
  const Object* receiver =
      callable.function->kind == FunctionKind::Method ? arguments.buffers[0].object : nullptr;
  const std::string list = join(std::span(texts).subspan(receiver ? 1 : 0), ", ");

  const std::string_view sign = member.starts_with(kOperator) ? member.substr(kOperator.size()) : "";
  if (receiver && (sign == "[]" || sign == "()")) {
    const Handle& handle = receiver->handle;
    return {fmt::format("{}{}{}{}", handle.isPointer() ? "(" + handle.object() + ")" : handle.name, sign[0],
                        list, sign[1])};
  }
  // Infix form finds a free operator only by argument-dependent lookup, so one operand must be an object.
  const bool isInfix = texts.size() == 2 && !sign.empty() &&
                       sign.find_first_not_of("+-*/%^&|<>=!") == std::string_view::npos && sign != "++" &&
                       sign != "--" && std::ranges::count(callable.params, By::Object, &ParamPlan::by) > 0;
  if (isInfix)
    return {.text = fmt::format("{} {} {}", receiver ? receiver->handle.object() : texts[0], sign, texts[1]),
            .isInfix = true};
  return {fmt::format("{}({})", receiver ? receiver->handle.member(member) : callable.function->name, list)};
}

void SequenceRunner::writeCall(const Arguments& arguments, const Object* made, const std::string& name) {
  const Callable& callable = *arguments.kind.callable;
  // A virtual call needs only the base's header.
  callable.isVirtual ? void(literals_.spell(callable.params[0].target)) : void(functions.insert(callable.id));
  if (callable.function->kind == FunctionKind::Constructor) {
    const std::string list = join(arguments.texts, ", ");
    const std::string type = literals_.spell(callable.made->type);
    const std::string given = list.empty() ? "" : "(" + list + ")";
    return write(!made                      ? fmt::format("(void){}({});", type, list)
                 : made->handle.isPointer() ? fmt::format("auto* {} = new {}{};", name, type, given)
                                            : fmt::format("{} {}{};", type, name, given));
  }
  const TestStatement call = spellCall(arguments);
  const std::string& text = call.text;
  if (name.empty()) return write(text + ";");
  if (made && options_.ownership.owned.contains(made->number)) {
    return write(fmt::format("const std::unique_ptr<{}{}> {}({});", made->isConst ? "const " : "",
                             literals_.spell(made->cls->type), name, text));
  }
  const TypeKind kind = callable.result->kind;
  const bool isNamed = kind == TypeKind::Pointer && (isNumber(callable.result.target()) || callable.made) &&
                       callable.result.target()->kind != TypeKind::Enum;
  const std::string declared = fmt::format("{} {} = ",
                                           isNamed                       ? literals_.spell(callable.result)
                                           : kind == TypeKind::Pointer   ? "auto*"
                                           : kind == TypeKind::Reference ? "auto&"
                                           : callable.made               ? "auto"
                                                                         : "const auto",
                                           name);
  statements.push_back({declared + text + ";", name, declared.size(), false, call.isInfix});
}

}  // namespace saber::profiler::sequences
