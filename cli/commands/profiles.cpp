#include <fmt/core.h>

#include "analysis/function_lookup.h"
#include "cli/command.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"
#include "driver/recording/program_resolver.h"
#include "host/files.h"
#include "host/limits.h"
#include "store/format_one.h"
#include "store/recordings.h"

namespace saber::cli {
namespace {

constexpr host::SizeLimit kLimit{1024, "profiles", "split it into files of fewer <test> elements"};

std::string amountOf(const std::vector<Recording>& recordings) {
  std::size_t calls = 0;
  std::size_t tests = 0;
  for (const Recording& recording : recordings) {
    calls += recording.calls.size();
    tests += recording.tests.size();
  }
  return fmt::format("{} of {}", counted(calls, "call"), counted(tests, "test"));
}

ExitStatus profiles(const Arguments& arguments) {
  const std::string& direction = arguments.operands[0];
  const std::string& file = arguments.operands[1];
  if (direction != "export" && direction != "import")
    throw InputError(fmt::format("`saber profiles` takes export or import, not '{}'", direction));
  const store::Workspace workspace(arguments.workspace, store::Opening::MustExist);
  store::Recordings stored(workspace);
  const Program program(workspace.codeBases());
  recording::ProgramResolver resolver(
      program, [&](const std::string& name) { return analysis::findFunction(program, name); });

  if (direction == "import") {
    std::vector<Recording> recordings = store::fromXml(host::readFile(file, kLimit), file, resolver);
    // An export of an earlier release has secrets.
    std::map<std::string, Redaction> redactions;  // by code base
    for (Recording& recording : recordings) {
      if (!recording.command.arguments.empty())
        redactions[recording.codeBase].apply(recording, store::unlistedVariables());
    }
    stored.put(recordings);
    writeOutput({}, fmt::format("Imported {}.\n", amountOf(recordings)));
    return ExitStatus::Success;
  }
  const std::vector<Recording> recordings = stored.all();
  if (recordings.empty()) warn("no tests are recorded; run `saber record -- COMMAND` first");
  const std::string xml = store::toXml(recordings, resolver);
  if (file == "-") {
    writeOutput({}, xml);
  } else {
    host::writeFile(file, xml, host::Access::OwnerOnly);
  }
  if (xml.size() > kLimit.bytes()) warn(kLimit.refusalOf("the export") + " before you import it");
  if (file != "-") writeOutput({}, fmt::format("Exported {}.\n", amountOf(recordings)));
  return ExitStatus::Success;
}

const Registration kProfiles({
    .name = "profiles",
    .group = CommandGroup::Housekeeping,
    .usage = "export|import FILE",
    .summary = "Write recorded tests and their calls as XML, or read them.",
    .details =
        "Calls that you write by hand count as recorded ones; docs/recording.md has the format. A file with\n"
        "any fault imports nothing.",
    .examples = {{"saber profiles export -", "Show what was recorded."},
                 {"saber profiles import examples.xml", "Add calls that you wrote."}},
    .options = {Option::Workspace},
    .operands = {2, 2},
    .run = profiles,
});

}  // namespace
}  // namespace saber::cli
