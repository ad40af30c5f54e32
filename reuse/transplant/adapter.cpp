#include "reuse/transplant/adapter.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/qualified_names.h"
#include "core/reason.h"
#include "core/text.h"
#include "core/tokens.h"
#include "reuse/source/name_words.h"
#include "reuse/transplant/types.h"

namespace saber::reuse {

using evidence::AccessPath;
using evidence::SlotRole;

std::optional<std::size_t> parameterAt(const Function& function, const AccessPath& path) {
  const auto found = std::ranges::find(function.parameters, path.variable, &Parameter::name);
  if (found == function.parameters.end() || path.role != SlotRole::Argument || path.isDereferenced ||
      path.variable.empty())
    return std::nullopt;
  return found - function.parameters.begin();
}

std::optional<std::size_t> wholeParameter(const Function& function, const AccessPath& path) {
  return path.isWholeVariable() ? parameterAt(function, path) : std::nullopt;
}

std::optional<DirectCall> Adapter::directCall() const {
  const auto isResult = [](const evidence::Link& link) { return link[0].path.role == SlotRole::Result; };
  if (target_.takesObject() || comparison_.inputs.size() != target_.parameters.size() ||
      !std::ranges::all_of(comparison_.outputs, isResult) || !givesLikeResult())
    return std::nullopt;
  DirectCall call{target_.name};
  for (const Parameter& parameter : target_.parameters) {
    const auto source = given_.find(pathOf(parameter));
    const auto from = source == given_.end() ? std::nullopt : wholeParameter(donor_, source->second);
    const TypeRef declared = program_.type(rewrite_.target, parameter.type);
    if (!from || (isIndirect(declared) && !declared->targetIsConst)) return std::nullopt;
    const TypeRef taken = withoutReference(declared);
    const TypeRef given = withoutReference(donorType(*from));
    const auto isText = [](TypeRef type) { return isString(type) || isCString(type); };
    const bool converts = taken->name == given->name || (isNumber(taken) && isNumber(given)) ||
                          (isText(given) && taken->templateName == "std::basic_string_view") ||
                          (isCString(given) && isString(taken));
    if (!converts && !(isText(taken) && isText(given))) return std::nullopt;
    // A literal converts to every kind of string.
    if (!converts) call.literals.push_back(*from);
    call.arguments.push_back(from);
  }
  return call;
}

CallRewrite Adapter::build() {
  for (const auto& [own, donors] : comparison_.inputs) given_[own.path] = donors.path;
  std::optional<DirectCall> direct =
      donor_.parameters.size() == target_.parameters.size() ? directCall() : std::nullopt;
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < target_.parameters.size(); ++i)
    arguments.push_back(argumentFor(rewrite_.target, i, takeSourceOf(pathOf(target_.parameters[i]))));
  setGlobals();
  rewrite_.callee = target_.name;
  if (target_.kind == FunctionKind::Method)
    rewrite_.callee = fmt::format("{}.{}", makeObject(), lastPart(target_.name));

  const bool usesOnlyArguments =
      std::ranges::all_of(arguments, [&](const std::string& argument) { return isDonorParameter(argument); });
  if (body_.empty() && usesOnlyArguments && given_.empty() && givesLikeResult()) {
    for (const std::string& argument : arguments)
      rewrite_.arguments.push_back(parameterAt(donor_, {SlotRole::Argument, argument}));
    return std::move(rewrite_);
  }
  writeCallAndResults(fmt::format("{}({})", rewrite_.callee, join(arguments, ", ")));
  std::vector<std::string> parameters;
  for (std::size_t i = 0; i < donor_.parameters.size(); ++i) {
    const bool isUsed = wordsUsedIn(join(body_, "\n")).contains(donor_.parameters[i].name);
    parameters.push_back(spell(donorType(i)) + (isUsed ? " " + donor_.parameters[i].name : ""));
    rewrite_.arguments.emplace_back(i);
  }
  rewrite_.direct = std::move(direct);
  rewrite_.callee = "call" + camelCase(lastPart(target_.name));
  rewrite_.adapter =
      fmt::format("// Calls {} the way that these tests called {}.\n{} {}({}) {{\n  {}\n}}", target_.name,
                  donor_.name, resultType_, rewrite_.callee, join(parameters, ", "), join(body_, "\n  "));
  return std::move(rewrite_);
}

TypeRef Adapter::donorType(std::size_t parameter) const {
  return program_.type(donorId_, donor_.parameters[parameter].type);
}

bool Adapter::isDonorParameter(const std::string& name) const {
  return parameterAt(donor_, {SlotRole::Argument, name}).has_value();
}

std::optional<AccessPath> Adapter::takeSourceOf(const AccessPath& input) {
  const auto found = given_.extract(input);
  return found.empty() ? std::nullopt : std::optional(found.mapped());
}

std::string Adapter::expressionOf(const AccessPath& input) const {
  const auto root = parameterAt(donor_, input);
  if (!root)
    throw Unsupported(fmt::format("the tests of {} would have to pass `{}`, which is no argument of it",
                                  donor_.name, evidence::expressionOf({input})));
  if (input.members.empty()) return input.variable;
  return input.variable + (donorType(*root)->kind == TypeKind::Pointer ? "->" : ".") +
         join(input.members, ".");
}

std::string Adapter::rangeOf(const AccessPath& input) const {
  const std::string expression = expressionOf(input);
  const auto index = wholeParameter(donor_, input);
  if (!index || donorType(*index)->kind != TypeKind::Pointer)
    return fmt::format("{0}.begin(), {0}.end()", expression);
  for (std::size_t other = *index + 1; other < donor_.parameters.size(); ++other) {
    const std::string& name = donor_.parameters[other].name;
    const auto isLinked = [&](const evidence::Link& link) {
      return link[1] == evidence::Port{pathOf(donor_.parameters[other])};
    };
    if (std::ranges::any_of(comparison_.inputs, isLinked) ||
        std::ranges::any_of(comparison_.outputs, isLinked))
      continue;
    return isNumber(donorType(other)) ? fmt::format("{0}, {0} + {1}", expression, name)
                                      : fmt::format("{}, {}", expression, name);
  }
  return fmt::format("{0}, {0} + std::strlen({0})", expression);
}

std::string Adapter::declare(const std::string& type, const std::string& variable,
                             const std::string& initialiser) {
  const std::string name = isDonorParameter(variable) || variable.empty() ? variable + "Copy" : variable;
  body_.push_back(fmt::format("{} {}{};", type, name, initialiser));
  return locals_[variable] = name;
}

std::string Adapter::argumentFor(FunctionId callee, std::size_t index,
                                 const std::optional<AccessPath>& source) {
  const Parameter& parameter = program_.function(callee).parameters[index];
  const TypeRef type = program_.type(callee, parameter.type);
  const bool isPointer = type->kind == TypeKind::Pointer;
  const TypeRef held = isPointer ? type.target() : withoutReference(type);
  const bool isWritable = held != type && !type->targetIsConst;
  if (held->kind == TypeKind::Record && !held->name.starts_with("std::"))
    rewrite_.names.push_back(held->name);
  if (!source) return unmappedArgument(parameter.name, type, held);

  const auto from = wholeParameter(donor_, *source);
  const std::optional<TypeRef> given =
      from ? std::optional(withoutReference(donorType(*from))) : std::nullopt;
  const bool isSameType = given && (*given)->name == (isPointer ? type : held)->name;
  if (isPointer && isSameType)
    lastBuffer_ = {expressionOf(*source), fmt::format("std::distance({})", rangeOf(*source))};
  if ((isSameType && (!isWritable || isPointer)) || (isNumber(type)))
    return locals_[parameter.name] = expressionOf(*source);
  if (!isPointer && !isWritable &&
      (isNumber(held) || (given && isString(*given) && held->templateName == "std::basic_string_view")))
    return expressionOf(*source);

  const bool isOne = !isContainer(held) && (!isPointer || (given && isNumber(*given)));
  if (isOne)
    return (isPointer ? "&" : "") + declare(spell(held), parameter.name, " = " + expressionOf(*source));
  const bool isText = isString(held) || held->name == "char";
  const std::string container =
      isText ? "std::string"
      : isPointer
          ? fmt::format("std::vector<{}>", held->kind == TypeKind::Void ? "unsigned char" : spell(held))
          : spell(held);
  const bool copies = given && spell(*given) == container;
  const std::string name = declare(container, parameter.name,
                                   copies ? " = " + expressionOf(*source) : "(" + rangeOf(*source) + ")");
  if (!isPointer) return name;
  if (isText) texts_.insert(name);
  lastBuffer_ = {name + ".data()", name + ".size()"};
  return name + ".data()";
}

std::string Adapter::unmappedArgument(const std::string& name, TypeRef type, TypeRef held) {
  const bool isPointer = type->kind == TypeKind::Pointer;
  const auto isInParameter = [&](const AccessPath& path) {
    return path.role == SlotRole::Argument && path.variable == name && !path.isDereferenced;
  };
  const auto isField = [&](const auto& given) { return isInParameter(given.first); };
  const auto output = std::ranges::find_if(comparison_.outputs, [&](const evidence::Link& link) {
    return isInParameter(link[0].path) && link[0].view <= evidence::View::Prefix;
  });
  if (output == comparison_.outputs.end() && std::ranges::none_of(given_, isField)) {
    if (isWritableReference(type))
      throw Unsupported(fmt::format("no argument of {} stands for `{}`", donor_.name, name));
    if (lastBuffer_.first.empty()) return "{}";
    return isPointer                         ? lastBuffer_.first + " + " + lastBuffer_.second
           : type->kind == TypeKind::Integer ? lastBuffer_.second
                                             : "{}";
  }
  const bool givesMany = output != comparison_.outputs.end() && isWholeResult((*output)[1]) &&
                         isContainer(withoutReference(program_.type(donorId_, donor_.result)));
  if (isPointer && givesMany) {
    const bool isText = held->name == "char";
    const std::string size = isText || lastBuffer_.second.empty() ? "4096" : lastBuffer_.second;
    const std::string local = declare(isText ? "std::string" : fmt::format("std::vector<{}>", spell(held)),
                                      name, isText ? "(4096, '\\0')" : "(" + size + ")");
    if (isText) texts_.insert(local);
    lastBuffer_ = {local + ".data()", local + ".size()"};
    return local + ".data()";
  }
  const std::string local = declare(spell(held), name, "{}");
  for (const auto& [field, source] : given_) {
    if (isInParameter(field))
      body_.push_back(fmt::format("{}.{} = {};", local, join(field.members, "."), expressionOf(source)));
  }
  std::erase_if(given_, isField);
  return (isPointer ? "&" : "") + local;
}

void Adapter::setGlobals() {
  for (const GlobalId id : program_.reach(rewrite_.target).globals) {
    const std::string& name = program_.global(id).name;
    locals_.try_emplace(name, name);
    rewrite_.names.push_back(name);
    if (const auto source = takeSourceOf({SlotRole::Global, name}))
      body_.push_back(fmt::format("{} = {};", name, expressionOf(*source)));
  }
}

std::string Adapter::makeObject() {
  const TypeRef owner = program_.type(rewrite_.target, target_.owner);
  rewrite_.names.push_back(owner->name);
  for (const FunctionId id : program_.functions()) {
    const Function& constructor = program_.function(id);
    if (constructor.kind != FunctionKind::Constructor || !constructor.isPublic ||
        &program_.codeBase(id) != &program_.codeBase(rewrite_.target) ||
        program_.type(id, constructor.owner)->name != owner->name ||
        constructor.parameters.size() != given_.size() ||
        (given_.size() == 1 &&
         withoutReference(program_.type(id, constructor.parameters[0].type))->name == owner->name))
      continue;
    std::map<AccessPath, AccessPath> members = given_;
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < constructor.parameters.size(); ++i) {
      const auto member = std::ranges::max_element(members, {}, [&](const auto& entry) {
        return nameLikeness(evidence::expressionOf({entry.first}), constructor.parameters[i].name);
      });
      arguments.push_back(argumentFor(id, i, members.extract(member).mapped()));
    }
    rewrite_.functions.push_back(id);
    return fmt::format("{}({})", owner->name, join(arguments, ", "));
  }
  if (!given_.empty())
    throw Unsupported(
        fmt::format("no constructor of {} takes just the members that stand for the arguments of {}",
                    owner->name, donor_.name));
  return owner->name + "()";
}

}  // namespace saber::reuse
