// Routes by names and types alone.
#include <algorithm>
#include <tuple>

#include "reuse/source/signature.h"
#include "reuse/transplant/route.h"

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

}  // namespace

std::optional<Route> routeBySignature(const Program& program, FunctionId donorId,
                                      std::span<const FunctionId> methods) {
  constexpr const char* kCases[] = {"the most similar parameter types", "the most similar name",
                                    "the same name", "the same signature"};
  const Function& donor = program.function(donorId);
  const std::vector<std::string> given = typesOf(donor);
  std::optional<Route> best;
  std::tuple<int, double, double> bestMerit{-1, 0, 0};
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
    const std::tuple<int, double, double> merit{fit, fit == 1 ? name : types, types + sharesResult};
    if (fit < 0 || merit <= bestMerit) continue;
    bestMerit = merit;
    best = Route{.target = id,
                 .how = kCases[fit],
                 .callee = method.takesObject() ? std::string(lastPart(method.name)) : method.name,
                 .arguments = arrange(donor, method),
                 .functions = {id}};
    // With the same signature the order stands, whatever the parameters are called.
    for (std::size_t i = 0; fit == 3 && i < taken.size(); ++i) best->arguments[i] = i;
  }
  return best;
}

}  // namespace saber::reuse
