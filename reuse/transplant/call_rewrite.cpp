#include "reuse/transplant/call_rewrite.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/qualified_names.h"
#include "core/reason.h"
#include "reuse/source/name_words.h"
#include "reuse/source/signature.h"
#include "reuse/transplant/adapter.h"
#include "reuse/transplant/types.h"

namespace saber::reuse {
namespace {

std::vector<std::string> typesOf(const Function& function) {
  std::vector<std::string> types = parseSignature(function.signature).value_or(Signature{}).parameters;
  types.resize(function.parameters.size());
  return types;
}

// Parameters pair up by name and type, then by type, and then by name.
ArgumentOrder arrange(const Function& donor, const Function& target) {
  const std::vector<std::string> given = typesOf(donor);
  const std::vector<std::string> taken = typesOf(target);
  ArgumentOrder order(taken.size());
  for (const auto& [byName, byType] :
       {std::pair(true, true), std::pair(false, true), std::pair(true, false)}) {
    for (std::size_t to = 0; to < taken.size(); ++to) {
      for (std::size_t from = 0; from < given.size() && !order[to]; ++from) {
        const bool fits = (!byName || donor.parameters[from].name == target.parameters[to].name) &&
                          (!byType || given[from] == taken[to]);
        if (fits && std::ranges::count(order, from) == 0) order[to] = from;
      }
    }
  }
  return order;
}

// Whether each parameter that gets no argument can be given `{}`.
bool canFill(const Program& program, FunctionId target, const ArgumentOrder& order) {
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (!order[i] && isWritableReference(program.type(target, program.function(target).parameters[i].type)))
      return false;
  }
  return true;
}

}  // namespace

std::optional<CallRewrite> rewriteBySignature(const Program& program, FunctionId donorId,
                                              std::span<const FunctionId> methods) {
  constexpr const char* kCases[] = {"the most similar parameter types", "the most similar name",
                                    "the same name", "the same signature"};
  const Function& donor = program.function(donorId);
  const std::vector<std::string> given = typesOf(donor);
  std::optional<CallRewrite> best;
  std::tuple<int, double, double> bestScore{-1, 0, 0};
  for (const FunctionId id : methods) {
    const Function& method = program.function(id);
    const bool constructs = donor.kind == FunctionKind::Constructor;
    if (constructs != (method.kind == FunctionKind::Constructor) || method.kind == FunctionKind::Destructor)
      continue;
    const std::vector<std::string> taken = typesOf(method);
    const bool sharesResult =
        program.type(id, method.result)->name == program.type(donorId, donor.result)->name;
    const double types = given.empty() && taken.empty()
                             ? sharesResult
                             : jaccard({given.begin(), given.end()}, {taken.begin(), taken.end()});
    const double name = nameLikeness(lastPart(donor.name), lastPart(method.name));
    const bool sharesName = constructs || lastPart(donor.name) == lastPart(method.name);
    const int fit = sharesName ? (given == taken ? 3 : 2) : name > 0 ? 1 : types > 0 ? 0 : -1;
    const std::tuple<int, double, double> score{fit, fit == 1 ? name : types, types + sharesResult};
    if (fit < 0 || score <= bestScore || !canFill(program, id, arrange(donor, method))) continue;
    bestScore = score;
    best = CallRewrite{.target = id,
                       .how = kCases[fit],
                       .callee = method.takesObject() ? std::string(lastPart(method.name)) : method.name,
                       .arguments = arrange(donor, method),
                       .functions = {id}};
    // If the signatures are the same, the arguments keep their order, whatever the parameters are called.
    for (std::size_t i = 0; fit == 3 && i < taken.size(); ++i) best->arguments[i] = i;
  }
  return best;
}

CallRewrite rewriteByMapping(const Program& program, FunctionId donorId, FunctionId targetId,
                             const evidence::Comparison& comparison) {
  const Function& donor = program.function(donorId);
  const Function& target = program.function(targetId);
  if (!donor.takesObject()) return Adapter(program, donorId, targetId, comparison).build();
  if (target.kind != donor.kind)
    throw Unsupported(
        fmt::format("the tests of {} work on objects, which {} has none of", donor.name, target.name));
  CallRewrite rewrite{.target = targetId,
                      .how = "the mapping under which they agree",
                      .callee = std::string(lastPart(target.name)),
                      .functions = {targetId}};
  for (const Parameter& parameter : target.parameters) {
    const auto link = std::ranges::find(comparison.inputs, pathOf(parameter),
                                        [](const evidence::Link& of) { return of[0].path; });
    rewrite.arguments.push_back(link == comparison.inputs.end() ? std::nullopt
                                                                : wholeParameter(donor, (*link)[1].path));
    if (!rewrite.arguments.back() && parameter.isUsed)
      throw Unsupported(fmt::format("no argument of {} stands for `{}`", donor.name, parameter.name));
  }
  return rewrite;
}

}  // namespace saber::reuse
