// Routes through the mapping under which two functions were seen to agree.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/text.h"
#include "reuse/source/signature.h"
#include "reuse/transplant/route.h"

namespace saber::reuse {
namespace {

TypeRef referent(TypeRef type) {
  return type->kind == TypeKind::Reference ? type.target() : type;
}

bool isNumber(TypeRef type) {
  return type->kind > TypeKind::Void && type->kind <= TypeKind::Enum;
}

bool isString(TypeRef type) {
  return type->templateName == "std::basic_string" || type->templateName == "std::basic_string_view";
}

bool isContainer(TypeRef type) {
  return type->kind == TypeKind::Record && type->name.starts_with("std::") &&
         type->templateName != "std::pair" && type->templateName != "std::optional";
}

// As a person would write it.
std::string spell(TypeRef type) {
  if (type->kind == TypeKind::Pointer || type->kind == TypeKind::Reference)
    return (type->targetIsConst ? "const " : "") + spell(type.target()) +
           (type->kind == TypeKind::Pointer ? "*"
            : type->name.ends_with("&&")    ? "&&"
                                            : "&");
  if (type->kind == TypeKind::Void || type->kind == TypeKind::Boolean)
    return type->kind == TypeKind::Void ? "void" : "bool";
  if (isString(type)) return type->templateName == "std::basic_string" ? "std::string" : "std::string_view";
  if (!type->name.starts_with("std::") || type->arguments.empty() || !type->valueArguments.empty())
    return type->name;
  std::vector<std::string> arguments;
  for (const TypeId id : type->arguments) {
    const std::string& name = type.sibling(id)->templateName;
    if (name != "std::allocator" && name != "std::less" && name != "std::hash" && name != "std::equal_to")
      arguments.push_back(spell(type.sibling(id)));
  }
  return fmt::format("{}<{}>", type->templateName, join(arguments, ", "));
}

std::optional<std::size_t> parameterNamed(const Function& function, std::string_view name) {
  const auto found = std::ranges::find(function.parameters, name, &Parameter::name);
  return found == function.parameters.end() || name.empty()
             ? std::nullopt
             : std::optional<std::size_t>(found - function.parameters.begin());
}

// Writes the body of a function that takes the donor's parameters and calls the target.
class Adapter {
public:
  Adapter(const Program& program, FunctionId donor, FunctionId target, const profiler::Comparison& comparison)
      : program_(program),
        donorId_(donor),
        donor_(program.function(donor)),
        target_(program.function(target)),
        comparison_(comparison),
        route_{.target = target, .how = "the mapping under which they agree", .functions = {target}} {}

  Route build() {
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

private:
  TypeRef donorType(std::size_t parameter) const {
    return program_.type(donorId_, donor_.parameters[parameter].type);
  }

  std::optional<std::string> partnerOf(const std::string& port) {
    const auto found = given_.extract(port);
    return found.empty() ? std::nullopt : std::optional(found.mapped());
  }

  // A port of the donor's as an expression: `p.name` may be `p->name`.
  std::string expressionOf(std::string port) const {
    const std::size_t dot = port.find('.');
    const auto root = parameterNamed(donor_, port.substr(0, dot));
    if (!root)
      throw Unsupported(fmt::format("the tests of {} would have to pass `{}`, which is no argument of it",
                                    donor_.name, port));
    if (dot != std::string::npos && donorType(*root)->kind == TypeKind::Pointer) port.replace(dot, 1, "->");
    return port;
  }

  // `first, last` of a sequence that the donor is given.
  std::string rangeOf(const std::string& port) const {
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

  std::string declare(const std::string& type, const std::string& port, const std::string& initialiser) {
    const std::string name =
        parameterNamed(donor_, port) || port.empty() ? fmt::format("{}Copy", port) : port;
    body_.push_back(fmt::format("{} {}{};", type, name, initialiser));
    return locals_[port] = name;
  }

  std::string argumentFor(FunctionId callee, std::size_t index, const std::optional<std::string>& partner) {
    const Parameter& parameter = program_.function(callee).parameters[index];
    const TypeRef type = program_.type(callee, parameter.type);
    const bool isPointer = type->kind == TypeKind::Pointer;
    const TypeRef held = isPointer ? type.target() : referent(type);
    const bool isWritable = held != type && !type->targetIsConst;
    if (held->kind == TypeKind::Record && !held->name.starts_with("std::"))
      route_.names.push_back(held->name);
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

  // A struct that is given field by field, room for an output, or the extent of the last buffer.
  std::string unpartnered(const std::string& name, TypeRef type, TypeRef held) {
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

  void setGlobals() {
    for (const GlobalId id : program_.reach(route_.target).globals) {
      const std::string& name = program_.global(id).name;
      locals_.try_emplace(name, name);
      route_.names.push_back(name);
      if (const auto partner = partnerOf(name))
        body_.push_back(fmt::format("{} = {};", name, expressionOf(*partner)));
    }
  }

  // What is left of the inputs are members, which a constructor's parameters of like names set.
  std::string makeObject() {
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

  bool givesLikeResult() const {
    const TypeRef own = referent(program_.type(route_.target, target_.result));
    const TypeRef donors = referent(program_.type(donorId_, donor_.result));
    const auto isInPlace = [&](const profiler::Link& link) {
      return link[0].starts_with("result") ? link[0] == link[1]
                                           : locals_.contains(link[0]) && locals_.at(link[0]) == link[1];
    };
    return (own->name == donors->name || (isNumber(own) && isNumber(donors)) ||
            donors->kind == TypeKind::Void) &&
           std::ranges::all_of(comparison_.outputs, isInPlace);
  }

  // The value of one of the target's outputs, as the donor's tests expect to get it.
  std::string outputAs(const std::string& port, TypeRef wanted) {
    const std::size_t bracket = port.find("[0 .. ");
    const std::string root = port.substr(0, std::min(bracket, port.find('.')));
    if (root != "result" && !locals_.contains(root))
      throw Unsupported(fmt::format("a test cannot read {}, where {} leaves its result", port, target_.name));
    std::string value = root == "result" ? root : locals_.at(root);
    if (bracket != std::string::npos) {
      const std::string count = outputAs(port.substr(bracket + 6, port.size() - bracket - 7),
                                         program_.type(donorId_, TypeId::Void));
      return fmt::format("{0}({1}.begin(), {1}.begin() + {2})", spell(wanted), value, count);
    }
    value += port.substr(root.size());
    if (texts_.contains(value)) return value + ".c_str()";
    return isContainer(wanted) && !isString(wanted)
               ? fmt::format("{0}({1}.begin(), {1}.end())", spell(wanted), value)
               : value;
  }

  void deliver(const std::string& call) {
    const TypeRef result = referent(program_.type(donorId_, donor_.result));
    if (result->kind == TypeKind::Pointer)
      throw Unsupported(
          fmt::format("{} returns a pointer, which {} has nothing to stand for", donor_.name, target_.name));
    // A number keeps its own type, since narrowing it could hide a difference.
    resultType_ = isNumber(result) ? "auto" : isString(result) ? "std::string" : spell(result);
    std::vector<std::string> after;
    std::map<std::string, std::string> returned;
    for (const auto& [own, donors] : comparison_.outputs) {
      if (donors.starts_with("result")) {
        returned[donors] = outputAs(own, donors == "result" ? result : program_.type(donorId_, TypeId::Void));
        continue;
      }
      const auto index = parameterNamed(donor_, donors);
      if (!index)
        throw Unsupported(
            fmt::format("{} leaves its result in {}, which an adapter cannot do", donor_.name, donors));
      const TypeRef type = donorType(*index);
      const std::string value = outputAs(own, referent(type));
      if (value == donors) continue;
      after.push_back(type->kind != TypeKind::Pointer ? fmt::format("{} = {};", donors, value)
                      : type.target()->name == "char"
                          ? fmt::format("std::strcpy({}, std::string({}).c_str());", donors, value)
                      : own == "result" && isNumber(program_.type(route_.target, target_.result))
                          ? fmt::format("*{} = {};", donors, value)
                          : fmt::format("std::copy({0}.begin(), {0}.end(), {1});", value, donors));
    }
    if (returned.empty() && result->kind != TypeKind::Void)
      throw Unsupported(
          fmt::format("{} has nothing to stand for the result of {}", target_.name, donor_.name));
    std::vector<std::string> fields;
    for (const auto& [port, value] : returned) fields.push_back(value);
    if (!fields.empty())
      after.push_back(fmt::format(fmt::runtime(returned.contains("result") ? "return {};" : "return {{{}}};"),
                                  join(fields, ", ")));
    if (after == std::vector<std::string>{"return result;"})
      return body_.push_back(fmt::format("return {};", call));
    body_.push_back((wordsUsedIn(join(after, "\n")).contains("result") ? "const auto result = " : "") + call +
                    ";");
    body_.insert(body_.end(), after.begin(), after.end());
  }

  const Program& program_;
  FunctionId donorId_;
  const Function& donor_;
  const Function& target_;
  const profiler::Comparison& comparison_;
  Route route_;
  std::map<std::string, std::string>
      given_;  // the donor's port for each input of the target that has no value yet
  std::map<std::string, std::string> locals_;       // what holds each of the target's ports
  std::set<std::string> texts_;                     // locals that the target sees as C strings
  std::pair<std::string, std::string> lastBuffer_;  // its start and its size
  std::vector<std::string> body_;
  std::string resultType_;
};

}  // namespace

Route routeByMapping(const Program& program, FunctionId donorId, FunctionId targetId,
                     const profiler::Comparison& comparison) {
  const Function& donor = program.function(donorId);
  const Function& target = program.function(targetId);
  if (!donor.takesObject()) return Adapter(program, donorId, targetId, comparison).build();
  if (target.kind != donor.kind)
    throw Unsupported(
        fmt::format("the tests of {} work on objects, which {} has none of", donor.name, target.name));
  Route route{.target = targetId,
              .how = "the mapping under which they agree",
              .callee = std::string(lastPart(target.name)),
              .functions = {targetId}};
  for (const Parameter& parameter : target.parameters) {
    const auto link =
        std::ranges::find(comparison.inputs, parameter.name, [](const profiler::Link& of) { return of[0]; });
    route.arguments.push_back(link == comparison.inputs.end() ? std::nullopt
                                                              : parameterNamed(donor, (*link)[1]));
    if (!route.arguments.back() && parameter.isUsed)
      throw Unsupported(fmt::format("no argument of {} stands for `{}`", donor.name, parameter.name));
  }
  return route;
}

}  // namespace saber::reuse
