#include "cli/completion.h"

#include <fmt/core.h>

#include "cli/output.h"
#include "core/error.h"

namespace saber::cli {
namespace {

ExitStatus printCompletion(const Arguments& arguments) {
  const std::string& shell = arguments.operands.front();
  const auto script = shell == "bash"   ? bashCompletion
                      : shell == "zsh"  ? zshCompletion
                      : shell == "fish" ? fishCompletion
                                        : nullptr;
  if (script == nullptr)
    throw InputError(fmt::format("`saber completion` takes bash, zsh or fish, not '{}'", shell));
  writeOutput(arguments.output, script(registeredCommands()));
  return ExitStatus::Success;
}

const Registration kCompletion({
    .name = "completion",
    .group = CommandGroup::Housekeeping,
    .usage = "bash|zsh|fish",
    .summary = "Print the script that completes saber's commands and options in a shell.",
    .details = "An installed saber brings all three.",
    .examples = {{"source <(saber completion bash)", "Try it in this shell."},
                 {"saber completion fish -o ~/.config/fish/completions/saber.fish", "Keep it."}},
    .options = {Option::Output},
    .operands = {1, 1},
    .run = printCompletion,
});

}  // namespace
}  // namespace saber::cli
