// The part of Adapter that passes the target's outputs back to the donor's tests.
#include <fmt/core.h>

#include <algorithm>

#include "core/reason.h"
#include "core/text.h"
#include "core/tokens.h"
#include "reuse/transplant/adapter.h"
#include "reuse/transplant/types.h"

namespace saber::reuse {

using evidence::View;

bool Adapter::givesLikeResult() const {
  const TypeRef own = withoutReference(program_.type(rewrite_.target, target_.result));
  const TypeRef donors = withoutReference(program_.type(donorId_, donor_.result));
  const auto isInPlace = [&](const evidence::Link& link) {
    const auto& [mine, theirs] = link;
    if (mine.path.role == evidence::SlotRole::Result) return mine == theirs;
    const auto local = locals_.find(mine.path.variable);
    return mine.path.isWholeVariable() && mine.view == View::Plain && local != locals_.end() &&
           theirs == evidence::Port{{theirs.path.role, local->second}};
  };
  return (own->name == donors->name || (isNumber(own) && isNumber(donors)) ||
          donors->kind == TypeKind::Void) &&
         std::ranges::all_of(comparison_.outputs, isInPlace);
}

std::string Adapter::outputAs(const evidence::Port& port, TypeRef wanted) {
  const AccessPath& path = port.path;
  const bool isResult = path.role == evidence::SlotRole::Result;
  if (port.view > View::Prefix || path.isDereferenced || (!isResult && !locals_.contains(path.variable))) {
    throw Unsupported(fmt::format("a test cannot read {}, where {} leaves its result",
                                  evidence::expressionOf(port), target_.name));
  }
  std::string value = isResult ? "result" : locals_.at(path.variable);
  for (const std::string& member : path.members) value += "." + member;
  if (port.view == View::Prefix) {
    return fmt::format("{0}({1}.begin(), {1}.begin() + {2})", spell(wanted), value,
                       outputAs({port.count}, program_.type(donorId_, TypeId::Void)));
  }
  if (texts_.contains(value)) return value + ".c_str()";
  return isContainer(wanted) && !isString(wanted)
             ? fmt::format("{0}({1}.begin(), {1}.end())", spell(wanted), value)
             : value;
}

void Adapter::writeCallAndResults(const std::string& call) {
  const TypeRef result = withoutReference(program_.type(donorId_, donor_.result));
  if (result->kind == TypeKind::Pointer)
    throw Unsupported(
        fmt::format("{} returns a pointer, which {} has nothing to stand for", donor_.name, target_.name));
  // A number keeps its own type, since narrowing it could hide a difference.
  resultType_ = isNumber(result) ? "auto" : isString(result) ? "std::string" : spell(result);
  std::vector<std::string> after;
  std::map<std::string, std::string> returned;
  for (const auto& [own, theirs] : comparison_.outputs) {
    const std::string donors = evidence::expressionOf(theirs);
    if (theirs.path.role == evidence::SlotRole::Result && theirs.view <= View::Prefix) {
      returned[donors] =
          outputAs(own, isWholeResult(theirs) ? result : program_.type(donorId_, TypeId::Void));
      continue;
    }
    const auto index = theirs.view == View::Plain ? wholeParameter(donor_, theirs.path) : std::nullopt;
    if (!index)
      throw Unsupported(
          fmt::format("{} leaves its result in {}, which an adapter cannot do", donor_.name, donors));
    const TypeRef type = donorType(*index);
    const std::string value = outputAs(own, withoutReference(type));
    if (value == donors) continue;
    after.push_back(type->kind != TypeKind::Pointer ? fmt::format("{} = {};", donors, value)
                    : type.target()->name == "char"
                        ? fmt::format("std::strcpy({}, std::string({}).c_str());", donors, value)
                    : isWholeResult(own) && isNumber(program_.type(rewrite_.target, target_.result))
                        ? fmt::format("*{} = {};", donors, value)
                        : fmt::format("std::copy({0}.begin(), {0}.end(), {1});", value, donors));
  }
  if (returned.empty() && result->kind != TypeKind::Void)
    throw Unsupported(fmt::format("{} has nothing to stand for the result of {}", target_.name, donor_.name));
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

}  // namespace saber::reuse
