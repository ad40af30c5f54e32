// Routes through the mapping under which two functions were seen to agree.
#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "reuse/source/signature.h"
#include "reuse/transplant/adapter.h"

namespace saber::reuse {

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
