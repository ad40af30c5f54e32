#include "analysis/parameter_pairs.h"

#include <algorithm>

#include "core/same_signature.h"

namespace saber::analysis {
namespace {

using namespace evidence;
using solver::ParameterPair;

bool joinsLikeWithLike(const Link& link) {
  const AccessPath& one = link[0].path;
  const AccessPath& other = link[1].path;
  return one.role == other.role && link[0].view == link[1].view &&
         one.members.size() == other.members.size() && (one.role != SlotRole::Global || one == other);
}

// The parameter of `function` that all the ports belong to, if there is one.
std::optional<std::uint32_t> parameterHolding(std::span<const Port> ports, const Function& function) {
  for (std::uint32_t i = 0; i < function.parameters.size(); ++i) {
    const auto isPart = [&](const Port& port) {
      return port.path.role == SlotRole::Argument && port.path.variable == function.parameters[i].name;
    };
    if (std::ranges::all_of(ports, isPart)) return i;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<ParameterPair>> parameterPairsOf(const Program& program, FunctionPair pair,
                                                           const Comparison& comparison) {
  const Function& first = program.function(pair[0]);
  if (first.takesObject() != program.function(pair[1]).takesObject() ||
      !std::ranges::all_of(comparison.inputs, joinsLikeWithLike) ||
      !std::ranges::all_of(comparison.outputs, joinsLikeWithLike))
    return std::nullopt;

  const std::vector<ArgumentSource> sources = comparison.sides[1].substitution.decode().arguments;
  std::vector<ParameterPair> pairs;
  std::vector<std::uint32_t> unpaired;
  for (std::uint32_t i = 0; i < sources.size(); ++i) {
    const std::optional<std::uint32_t> partner = parameterHolding(sources[i].ports, first);
    if (sources[i].kind == ArgumentSource::Kind::Value && !sources[i].ports.empty() && partner) {
      pairs.push_back({*partner, i});
    } else {
      unpaired.push_back(i);
    }
  }
  // A parameter that made no difference in the search may still be read, for example by a callee.
  for (const std::uint32_t i : unpaired) {
    if (takeSameParameters(program, pair[0], pair[1]) &&
        std::ranges::count(pairs, i, &ParameterPair::first) == 0) {
      pairs.push_back({i, i});
    } else if (sources[i].kind != ArgumentSource::Kind::Value) {
      return std::nullopt;
    }
  }
  return pairs;
}

bool keepsParameterOrder(const Program& program, FunctionPair pair, const Comparison& comparison) {
  return std::ranges::all_of(comparison.inputs, [&](const Link& link) {
    return parameterHolding({&link[0], 1}, program.function(pair[0])) ==
           parameterHolding({&link[1], 1}, program.function(pair[1]));
  });
}

}  // namespace saber::analysis
