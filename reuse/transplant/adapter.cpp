#include "reuse/transplant/adapter.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "reuse/source/signature.h"
#include "reuse/transplant/types.h"

namespace saber::reuse {

std::optional<std::size_t> parameterNamed(const Function& function, std::string_view name) {
  const auto found = std::ranges::find(function.parameters, name, &Parameter::name);
  return found == function.parameters.end() || name.empty()
             ? std::nullopt
             : std::optional<std::size_t>(found - function.parameters.begin());
}

Route Adapter::build() {
  for (const auto& [own, donors] : comparison_.inputs) given_[own] = donors;
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < target_.parameters.size(); ++i)
    arguments.push_back(argumentFor(route_.target, i, partnerOf(target_.parameters[i].name)));
  setGlobals();
  route_.callee = target_.name;
  if (target_.kind == FunctionKind::Method)
    route_.callee = fmt::format("{}.{}", makeObject(), lastPart(target_.name));

  const bool usesOnlyArguments = std::ranges::all_of(
      arguments, [&](const std::string& argument) { return parameterNamed(donor_, argument).has_value(); });
  if (body_.empty() && usesOnlyArguments && given_.empty() && givesLikeResult()) {
    for (const std::string& argument : arguments)
      route_.arguments.push_back(parameterNamed(donor_, argument));
    return std::move(route_);
  }
  deliver(fmt::format("{}({})", route_.callee, join(arguments, ", ")));
  std::vector<std::string> parameters;
  for (std::size_t i = 0; i < donor_.parameters.size(); ++i) {
    const bool isUsed = wordsUsedIn(join(body_, "\n")).contains(donor_.parameters[i].name);
    parameters.push_back(spell(donorType(i)) + (isUsed ? " " + donor_.parameters[i].name : ""));
    route_.arguments.emplace_back(i);
  }
  route_.callee = "call" + camelCase(lastPart(target_.name));
  route_.adapter =
      fmt::format("// Calls {} the way that these tests called {}.\n{} {}({}) {{\n  {}\n}}", target_.name,
                  donor_.name, resultType_, route_.callee, join(parameters, ", "), join(body_, "\n  "));
  return std::move(route_);
}

TypeRef Adapter::donorType(std::size_t parameter) const {
  return program_.type(donorId_, donor_.parameters[parameter].type);
}

std::optional<std::string> Adapter::partnerOf(const std::string& port) {
  const auto found = given_.extract(port);
  return found.empty() ? std::nullopt : std::optional(found.mapped());
}

std::string Adapter::expressionOf(std::string port) const {
  const std::size_t dot = port.find('.');
  const auto root = parameterNamed(donor_, port.substr(0, dot));
  if (!root)
    throw Unsupported(fmt::format("the tests of {} would have to pass `{}`, which is no argument of it",
                                  donor_.name, port));
  if (dot != std::string::npos && donorType(*root)->kind == TypeKind::Pointer) port.replace(dot, 1, "->");
  return port;
}

std::string Adapter::rangeOf(const std::string& port) const {
  const std::string expression = expressionOf(port);
  const auto index = parameterNamed(donor_, port);
  if (!index || donorType(*index)->kind != TypeKind::Pointer)
    return fmt::format("{0}.begin(), {0}.end()", expression);
  for (std::size_t other = *index + 1; other < donor_.parameters.size(); ++other) {
    const std::string& name = donor_.parameters[other].name;
    const auto isLinked = [&](const profiler::Link& link) { return link[1] == name; };
    if (std::ranges::any_of(comparison_.inputs, isLinked) ||
        std::ranges::any_of(comparison_.outputs, isLinked))
      continue;
    return isNumber(donorType(other)) ? fmt::format("{0}, {0} + {1}", expression, name)
                                      : fmt::format("{}, {}", expression, name);
  }
  return fmt::format("{0}, {0} + std::strlen({0})", expression);
}

std::string Adapter::declare(const std::string& type, const std::string& port,
                             const std::string& initialiser) {
  const std::string name = parameterNamed(donor_, port) || port.empty() ? fmt::format("{}Copy", port) : port;
  body_.push_back(fmt::format("{} {}{};", type, name, initialiser));
  return locals_[port] = name;
}

std::string Adapter::argumentFor(FunctionId callee, std::size_t index,
                                 const std::optional<std::string>& partner) {
  const Parameter& parameter = program_.function(callee).parameters[index];
  const TypeRef type = program_.type(callee, parameter.type);
  const bool isPointer = type->kind == TypeKind::Pointer;
  const TypeRef held = isPointer ? type.target() : referent(type);
  const bool isWritable = held != type && !type->targetIsConst;
  if (held->kind == TypeKind::Record && !held->name.starts_with("std::")) route_.names.push_back(held->name);
  if (!partner) return unpartnered(parameter.name, type, held);

  const auto from = parameterNamed(donor_, *partner);
  const std::optional<TypeRef> given = from ? std::optional(referent(donorType(*from))) : std::nullopt;
  const bool isSameType = given && (*given)->name == (isPointer ? type : held)->name;
  if (isPointer && isSameType)
    lastBuffer_ = {expressionOf(*partner), fmt::format("std::distance({})", rangeOf(*partner))};
  if ((isSameType && (!isWritable || isPointer)) || (isNumber(type)))
    return locals_[parameter.name] = expressionOf(*partner);
  if (!isPointer && !isWritable &&
      (isNumber(held) || (given && isString(*given) && held->templateName == "std::basic_string_view")))
    return expressionOf(*partner);

  const bool isOne = !isContainer(held) && (!isPointer || (given && isNumber(*given)));
  if (isOne)
    return (isPointer ? "&" : "") + declare(spell(held), parameter.name, " = " + expressionOf(*partner));
  const bool isText = isString(held) || held->name == "char";
  const std::string container =
      isText ? "std::string"
      : isPointer
          ? fmt::format("std::vector<{}>", held->kind == TypeKind::Void ? "unsigned char" : spell(held))
          : spell(held);
  const bool copies = given && spell(*given) == container;
  const std::string name = declare(container, parameter.name,
                                   copies ? " = " + expressionOf(*partner) : "(" + rangeOf(*partner) + ")");
  if (!isPointer) return name;
  if (isText) texts_.insert(name);
  lastBuffer_ = {name + ".data()", name + ".size()"};
  return name + ".data()";
}

std::string Adapter::unpartnered(const std::string& name, TypeRef type, TypeRef held) {
  const bool isPointer = type->kind == TypeKind::Pointer;
  const auto isOutput = [&](const profiler::Link& link) {
    return link[0] == name || link[0].starts_with(name + "[") || link[0].starts_with(name + ".");
  };
  const auto output = std::ranges::find_if(comparison_.outputs, isOutput);
  const auto firstField = given_.lower_bound(name + ".");
  if (output == comparison_.outputs.end() &&
      (firstField == given_.end() || !firstField->first.starts_with(name + "."))) {
    if (lastBuffer_.first.empty()) return "{}";
    return isPointer                         ? lastBuffer_.first + " + " + lastBuffer_.second
           : type->kind == TypeKind::Integer ? lastBuffer_.second
                                             : "{}";
  }
  const bool givesMany = output != comparison_.outputs.end() && (*output)[1] == "result" &&
                         isContainer(referent(program_.type(donorId_, donor_.result)));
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
  for (auto field = firstField; field != given_.end() && field->first.starts_with(name + ".");
       field = given_.erase(field))
    body_.push_back(
        fmt::format("{}{} = {};", local, field->first.substr(name.size()), expressionOf(field->second)));
  return (isPointer ? "&" : "") + local;
}

void Adapter::setGlobals() {
  for (const GlobalId id : program_.reach(route_.target).globals) {
    const std::string& name = program_.global(id).name;
    locals_.try_emplace(name, name);
    route_.names.push_back(name);
    if (const auto partner = partnerOf(name))
      body_.push_back(fmt::format("{} = {};", name, expressionOf(*partner)));
  }
}

std::string Adapter::makeObject() {
  const TypeRef owner = program_.type(route_.target, target_.owner);
  route_.names.push_back(owner->name);
  for (const FunctionId id : program_.functions()) {
    const Function& constructor = program_.function(id);
    if (constructor.kind != FunctionKind::Constructor || !constructor.isPublic ||
        &program_.codeBase(id) != &program_.codeBase(route_.target) ||
        program_.type(id, constructor.owner)->name != owner->name ||
        constructor.parameters.size() != given_.size() ||
        (given_.size() == 1 &&
         referent(program_.type(id, constructor.parameters[0].type))->name == owner->name))
      continue;
    std::map<std::string, std::string> members = given_;
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < constructor.parameters.size(); ++i) {
      const auto member = std::ranges::max_element(members, {}, [&](const auto& entry) {
        return nameLikeness(entry.first, constructor.parameters[i].name);
      });
      arguments.push_back(argumentFor(id, i, members.extract(member).mapped()));
    }
    route_.functions.push_back(id);
    return fmt::format("{}({})", owner->name, join(arguments, ", "));
  }
  if (!given_.empty())
    throw Unsupported(
        fmt::format("no constructor of {} takes just the members that stand for the arguments of {}",
                    owner->name, donor_.name));
  return owner->name + "()";
}

}  // namespace saber::reuse
