#include "cli/manual.h"

#include "cli/output.h"

namespace saber::cli {
namespace {

ExitStatus printManual(const Arguments& arguments) {
  writeOutput(arguments.output, manualPage(registeredCommands()));
  return ExitStatus::Success;
}

const Registration kManual({
    .name = "manual",
    .group = CommandGroup::Housekeeping,
    .summary = "Print the source of the man page.",
    .examples = {{"saber manual | man -l -", "Read it without installing saber."}},
    .options = {Option::Output},
    .run = printManual,
});

}  // namespace
}  // namespace saber::cli
