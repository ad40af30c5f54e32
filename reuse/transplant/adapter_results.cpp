// How an Adapter hands the target's outputs to the donor's tests.
#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "reuse/source/signature.h"
#include "reuse/transplant/adapter.h"
#include "reuse/transplant/types.h"

namespace saber::reuse {

bool Adapter::givesLikeResult() const {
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

std::string Adapter::outputAs(const std::string& port, TypeRef wanted) {
  const std::size_t bracket = port.find("[0 .. ");
  const std::string root = port.substr(0, std::min(bracket, port.find('.')));
  if (root != "result" && !locals_.contains(root))
    throw Unsupported(fmt::format("a test cannot read {}, where {} leaves its result", port, target_.name));
  std::string value = root == "result" ? root : locals_.at(root);
  if (bracket != std::string::npos) {
    const std::string count =
        outputAs(port.substr(bracket + 6, port.size() - bracket - 7), program_.type(donorId_, TypeId::Void));
    return fmt::format("{0}({1}.begin(), {1}.begin() + {2})", spell(wanted), value, count);
  }
  value += port.substr(root.size());
  if (texts_.contains(value)) return value + ".c_str()";
  return isContainer(wanted) && !isString(wanted)
             ? fmt::format("{0}({1}.begin(), {1}.end())", spell(wanted), value)
             : value;
}

void Adapter::deliver(const std::string& call) {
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
