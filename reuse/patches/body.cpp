#include "reuse/patches/body.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/qualified_names.h"
#include "core/text.h"
#include "core/type_names.h"
#include "core/type_traits.h"

namespace saber::reuse {
namespace {

using namespace evidence;
using instrument::Language;
using Source = ArgumentSource::Kind;

struct CannotConvert {};

template <class T>
T required(std::optional<T> value) {
  if (!value) throw CannotConvert();
  return std::move(*value);
}

// An output of the subject, and the output of the candidate that stands for it.
struct Output {
  Port own;
  Port theirs;
};

class BodyWriter {
public:
  BodyWriter(const Program& program, const similarity::Clone& clone, Language language)
      : program_(program),
        clone_(clone),
        subject_(program.function(clone.subject)),
        candidate_(program.function(clone.candidate)),
        language_(language),
        substitution_(clone.comparison.sides[1 - clone.subjectSide].substitution.decode()) {
    for (const Link& link : clone.comparison.outputs) {
      const Output output{link[clone.subjectSide], link[1 - clone.subjectSide]};
      if (!happensByItself(output)) outputs_.push_back(output);
    }
    for (const Parameter& parameter : subject_.parameters) names_.insert(parameter.name);
  }

  Body write() && {
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < substitution_.arguments.size(); ++i) arguments.push_back(argument(i));
    body_.call = callee() + '(' + join(arguments, ", ") + ')';
    result_ = {body_.call, withoutReference(program_.type(clone_.candidate, candidate_.result))};
    const TypeRef returned = withoutReference(program_.type(clone_.subject, subject_.result));
    const auto isResult = [](const Output& output) {
      return output.own.path.role == SlotRole::Result && output.theirs.path.role == SlotRole::Result;
    };
    const bool passesOn =
        std::ranges::all_of(outputs_, isResult) && (returned->name == result_.type->name || outputs_.empty());
    if (passesOn) {
      add(returned->kind == TypeKind::Void ? body_.call
                                           : "return " + required(converted(result_, returned, language_)));
    } else {
      makeCall();
      writeOutputs(returned);
    }
    return std::move(body_);
  }

private:
  // Whether the call itself writes the output in the right place.
  bool happensByItself(const Output& output) const {
    const SlotRole role = output.theirs.path.role;
    if (role == SlotRole::Global || role == SlotRole::This) return output.own.path == output.theirs.path;
    return role != SlotRole::Argument && role != SlotRole::Result;
  }

  void add(const std::string& statement) { body_.statements.push_back(statement + ';'); }

  // Declares a variable, under a name that is free.
  Expression declare(std::string name, TypeRef type, const std::string& initialiser) {
    while (!names_.insert(name).second) name = "new_" + name;
    add(fmt::format("{} {} = {}", spellingOf(type), name, initialiser));
    return {name, type};
  }

  Expression membersOf(Expression object, const AccessPath& path) const {
    for (const std::string& member : path.members) object = required(memberOf(program_, object, member));
    return object;
  }

  std::string lengthOf(const std::string& buffer) const {
    const Substitution own = clone_.comparison.sides[clone_.subjectSide].substitution.decode();
    for (std::size_t i = 0; i < own.arguments.size(); ++i) {
      if (own.arguments[i].parameter != buffer) continue;
      if (own.arguments[i].kind == Source::Size) return subject_.parameters[i].name;
      if (own.arguments[i].kind == Source::End)
        return fmt::format("({} - {})", subject_.parameters[i].name, buffer);
    }
    return {};
  }

  // The subject's variable that holds a port.
  Expression variableOf(const AccessPath& path) const {
    if (path.role == SlotRole::This) return {"*this", program_.type(clone_.subject, subject_.owner)};
    for (const Parameter& parameter : subject_.parameters) {
      if (path.role == SlotRole::Argument && parameter.name == path.variable)
        return {parameter.name, withoutReference(program_.type(clone_.subject, parameter.type)),
                lengthOf(parameter.name)};
    }
    for (const GlobalId id : program_.reach(clone_.subject).globals) {
      if (path.role == SlotRole::Global && program_.global(id).name == path.variable)
        return {shortName(path.variable), {&program_.unit(id.unit), program_.global(id).type}};
    }
    throw CannotConvert();
  }

  Expression placeOf(const Port& port) const { return membersOf(variableOf(port.path), port.path); }

  // Without the namespaces and the class that the subject is in.
  std::string shortName(const std::string& name) const {
    for (std::string_view scope = qualifierOf(subject_.name); !scope.empty(); scope = qualifierOf(scope)) {
      if (name.starts_with(std::string(scope) + "::"))
        return withoutDefaultArguments(name.substr(scope.size() + 2));
    }
    return withoutDefaultArguments(name);
  }

  // The one variable that holds all the ports, if it is a `type` or points to one.
  std::optional<Expression> wholeVariable(std::span<const Port> ports, TypeRef type) const {
    const auto isElsewhere = [&](const Port& port) {
      return port.path.role != ports[0].path.role || port.path.variable != ports[0].path.variable;
    };
    if (ports.empty() || ports[0].path.role == SlotRole::Result || std::ranges::any_of(ports, isElsewhere))
      return std::nullopt;
    const Expression variable = variableOf(ports[0].path);
    const auto held = [](TypeRef of) { return (isIndirect(of) ? of.target() : of)->name; };
    return held(variable.type) == held(type) ? std::optional(variable) : std::nullopt;
  }

  std::string listOf(std::span<const Port> ports) const {
    std::vector<std::string> items;
    for (const Port& port : ports) items.push_back(placeOf(port).text);
    return join(items, ", ");
  }

  std::string callee() const {
    if (candidate_.kind != FunctionKind::Method) return shortName(candidate_.name);
    const TypeRef owner = program_.type(clone_.candidate, candidate_.owner);
    const std::string method(lastPart(candidate_.name));
    const bool isOfOwnClass =
        subject_.takesObject() && program_.type(clone_.subject, subject_.owner)->name == owner->name;
    if (isOfOwnClass && substitution_.object.empty()) return method;
    if (const std::optional<Expression> object = wholeVariable(substitution_.object, owner))
      return object->text == "*this"
                 ? method
                 : object->text + (object->type->kind == TypeKind::Pointer ? "->" : ".") + method;
    return fmt::format("{}({}).{}", shortName(owner->name), listOf(substitution_.object), method);
  }

  bool isCounted(const std::string& buffer) const {
    return std::ranges::any_of(substitution_.arguments, [&](const ArgumentSource& source) {
      return source.kind != Source::Value && source.parameter == buffer;
    });
  }

  std::string lengthArgument(const ArgumentSource& source, TypeRef type) const {
    if (source.ports.size() != 1 || (source.kind != Source::Size && source.kind != Source::End))
      throw CannotConvert();
    const auto copy = copies_.find(source.parameter);
    const Expression buffer = copy == copies_.end() ? placeOf(source.ports[0]) : copy->second;
    if (!hasItems(buffer.type)) {
      if (buffer.length.empty() && !isCString(buffer.type)) throw CannotConvert();
      const std::string length = buffer.length.empty() ? "strlen(" + buffer.text + ')' : buffer.length;
      return source.kind == Source::End ? buffer.text + " + " + length : length;
    }
    if (source.kind == Source::End) return fmt::format("{0}.data() + {0}.size()", buffer.text);
    return type->size == sizeof(std::size_t)
               ? buffer.text + ".size()"
               : fmt::format("static_cast<{}>({}.size())", spellingOf(type), buffer.text);
  }

  // Passes a container to a parameter that points to an array.
  std::string arrayArgument(const std::string& parameter, const Expression& items, TypeRef item,
                            bool needsCopy) {
    const bool isArray = items.type->templateName == "std::vector" ||
                         items.type->templateName.starts_with("std::basic_string");
    if (isArray && !needsCopy && items.type.sibling(items.type->arguments.at(0))->name == item->name)
      return items.text + ".data()";
    std::string name = parameter;
    while (!names_.insert(name).second) name = "new_" + name;
    add(fmt::format("std::vector<{0}> {1}({2}.begin(), {2}.end())", spellingOf(item), name, items.text));
    copies_.emplace(parameter, Expression{name, items.type});
    return name + ".data()";
  }

  std::string argument(std::size_t index) {
    const ArgumentSource& source = substitution_.arguments[index];
    const TypeRef type = program_.type(clone_.candidate, candidate_.parameters[index].type);
    if (source.kind != Source::Value) return lengthArgument(source, type);
    if (source.ports.empty())
      return candidate_.parameters[index].isUsed ? throw CannotConvert()
             : language_ == Language::C          ? "0"
                                                 : "{}";

    const Port& first = source.ports[0];
    const auto isWritten = [&](const Output& output) {
      return output.theirs.path.role == SlotRole::Argument && output.theirs.path.variable == source.parameter;
    };
    const auto goesElsewhere = [&](const Output& output) {
      return isWritten(output) &&
             (output.own.path.role == SlotRole::Result || output.own.path.variable != first.path.variable);
    };
    const bool needsCopy = std::ranges::any_of(outputs_, goesElsewhere);
    std::optional<Expression> value = wholeVariable(source.ports, type);
    if (value && !needsCopy) {
      std::erase_if(outputs_, isWritten);
      return required(converted(*value, type, language_));
    }
    const bool isOnlyOutput = first.path.role == SlotRole::Result;
    if (!value && source.ports.size() == 1 && !isOnlyOutput) value = placeOf(first);
    if (value && hasItems(value->type) && isCounted(source.parameter)) {
      const std::string text = arrayArgument(source.parameter, *value, type.target(), needsCopy);
      if (!copies_.contains(source.parameter)) std::erase_if(outputs_, isWritten);
      return text;
    }
    if (value && needsCopy && !value->length.empty()) throw CannotConvert();
    const bool isOutput = std::ranges::any_of(outputs_, isWritten);
    if (value && !isOutput) return required(converted(*value, type, language_));
    if (value && !needsCopy &&
        (type->kind == TypeKind::Pointer || value->type->name == type.target()->name)) {
      std::erase_if(outputs_, isWritten);
      return required(converted(*value, type, language_));
    }
    const TypeRef held = isIndirect(type) ? type.target() : type;
    const std::string empty = language_ == Language::Cxx ? "{}" : isNumber(held) ? "0" : "{0}";
    const std::string initial = value          ? required(converted(*value, held, language_))
                                : isOnlyOutput ? empty
                                               : '{' + listOf(source.ports) + '}';
    if (!isOutput && type->kind != TypeKind::Pointer && language_ == Language::Cxx) return initial;
    const Expression copy = copies_[source.parameter] = declare(source.parameter, held, initial);
    return required(converted(copy, type, language_));
  }

  // Keeps the call's result in a variable, unless one statement can both make the call and use it.
  void makeCall() {
    const auto uses = std::ranges::count(outputs_, SlotRole::Result,
                                         [](const Output& output) { return output.theirs.path.role; });
    if (uses == 0) return add(body_.call);
    // The conversion of a container names it twice.
    const Port& own = outputs_[0].own;
    const bool isConverted =
        own.path.role == SlotRole::Result || placeOf(own).type->name != result_.type->name;
    const bool isUsedWhole = outputs_.size() == 1 && outputs_[0].theirs.path.members.empty() &&
                             !(hasItems(result_.type) && isConverted);
    if (!isUsedWhole) result_ = declare("result", result_.type, body_.call);
  }

  Expression valueOf(const Port& port) const {
    if (port.path.role == SlotRole::Result) return membersOf(result_, port.path);
    const auto copy = copies_.find(port.path.variable);
    if (port.path.role != SlotRole::Argument || port.view != View::Plain || copy == copies_.end())
      throw CannotConvert();
    return membersOf(copy->second, port.path);
  }

  void writeOutputs(TypeRef returned) {
    std::vector<std::string> parts;
    for (const auto& [own, theirs] : outputs_) {
      if (own.view != View::Plain) throw CannotConvert();
      if (own.path.role == SlotRole::Result) {
        parts.push_back(
            required(converted(valueOf(theirs), membersOf({"result", returned}, own.path).type, language_)));
        continue;
      }
      Expression place = placeOf(own);
      if (place.type->kind == TypeKind::Pointer && valueOf(theirs).type->kind != TypeKind::Pointer)
        place = {'*' + place.text, place.type.target()};
      add(place.text + " = " + required(converted(valueOf(theirs), place.type, language_)));
    }
    if (returned->kind == TypeKind::Void) return;
    if (parts.empty()) throw CannotConvert();
    const bool isWhole = std::ranges::any_of(outputs_, [](const Output& output) {
      return output.own.path.role == SlotRole::Result && output.own.path.members.empty();
    });
    add(isWhole ? "return " + parts[0] : "return {" + join(parts, ", ") + '}');
  }

  const Program& program_;
  const similarity::Clone& clone_;
  const Function& subject_;
  const Function& candidate_;
  Language language_;
  Substitution substitution_;
  std::vector<Output> outputs_;               // those that still need a statement
  std::set<std::string> names_;               // of the variables so far
  std::map<std::string, Expression> copies_;  // the variables that are passed for the candidate's parameters
  Expression result_;
  Body body_;
};

}  // namespace

std::optional<Body> bodyCalling(const Program& program, const similarity::Clone& clone, Language language) {
  try {
    return BodyWriter(program, clone, language).write();
  } catch (const CannotConvert&) {
    return std::nullopt;
  }
}

}  // namespace saber::reuse
