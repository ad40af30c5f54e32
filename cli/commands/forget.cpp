#include <fmt/core.h>

#include <algorithm>

#include "cli/command.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"
#include "report/saved.h"
#include "store/workspace.h"
#include "store/workspace_files.h"

namespace saber::cli {
namespace {

bool resultMayQuote(const store::Workspace& workspace, const std::string& codeBase) {
  try {
    return std::ranges::count(report::savedResult(workspace).codeBases, codeBase,
                              &report::CodeBaseEntry::name) > 0;
  } catch (const InputError&) {
    return true;
  }
}

ExitStatus forget(const Arguments& arguments) {
  store::Workspace workspace(arguments.workspace, store::Opening::MustExist);
  const std::string& name = arguments.operands.front();
  if (const std::vector<std::string> names = workspace.codeBaseNames();
      std::ranges::count(names, name) == 0) {
    throw InputError(fmt::format("there is no code base '{}'; the workspace holds {}", name,
                                 names.empty() ? "none" : join(names, ", ")));
  }
  // The code base goes last, so that an interrupted `forget` can be given again.
  if (resultMayQuote(workspace, name)) workspace.removeResult();
  store::removeDerivedDatabases(workspace.folder());
  workspace.remove(name);
  workspace.eraseDeletedData();
  writeOutput({}, fmt::format("Forgot {}.\n", name));
  return ExitStatus::Success;
}

const Registration kForget({
    .name = "forget",
    .group = CommandGroup::Housekeeping,
    .usage = "NAME",
    .summary = "Remove a code base and its recorded tests from the workspace.",
    .details = "The last result and the cache go too, since they may quote the recorded calls.",
    .examples = {{"saber forget vendor", "Stop looking for clones in `vendor`."}},
    .options = {Option::Workspace},
    .operands = {1, 1},
    .run = forget,
});

}  // namespace
}  // namespace saber::cli
