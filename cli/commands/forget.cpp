#include <fmt/core.h>

#include "cli/command.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"
#include "store/workspace.h"

namespace saber::cli {
namespace {

ExitStatus forget(const Arguments& arguments) {
  store::Workspace workspace(arguments.workspace, store::Opening::MustExist);
  const std::string& name = arguments.operands.front();
  if (!workspace.remove(name)) {
    const std::vector<std::string> names = workspace.codeBaseNames();
    throw InputError(fmt::format("there is no code base '{}'; the workspace holds {}", name,
                                 names.empty() ? "none" : join(names, ", ")));
  }
  writeOutput({}, fmt::format("Forgot {}.\n", name));
  return ExitStatus::Success;
}

const Registration kForget({
    .name = "forget",
    .stage = Stage::Housekeeping,
    .usage = "NAME",
    .summary = "Remove a code base and its recorded tests from the workspace.",
    .examples = {{"saber forget vendor", "Stop looking for clones in `vendor`."}},
    .options = {Option::Workspace},
    .operands = {1, 1},
    .run = forget,
});

}  // namespace
}  // namespace saber::cli
