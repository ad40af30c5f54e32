#include "similarity/detect.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <set>

#include "cli/code_base_names.h"
#include "cli/commands/analysis.h"
#include "cli/commands/gate.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"
#include "instrument/index/index.h"
#include "report/outcome.h"
#include "report/saved.h"
#include "report/sources.h"
#include "similarity/debug/debug.h"

namespace saber::cli {
namespace {

void checkOptions(const Arguments& arguments) {
  checkFormatOptions(arguments);
  const similarity::Settings& settings = arguments.settings;
  if (!settings.faultyTests.empty() && settings.useCase != similarity::UseCase::Debug)
    throw InputError("--faulty applies only to --use-case debug");
  if (settings.showAll && settings.useCase != similarity::UseCase::Refactor) {
    throw InputError(
        "--all applies only to --use-case refactor; --top 0 gives all the clones of each subject");
  }
  if (!arguments.afterDashes.empty() && arguments.operands.empty()) {
    throw InputError("the flags after `--` are for compiling, but there is no PATH to compile; give one");
  }
}

std::vector<instrument::IndexRequest> requestsFor(const Arguments& arguments) {
  std::vector<instrument::IndexRequest> requests;
  for (const NamedPath& named : nameCodeBases(arguments.operands)) {
    requests.push_back({.defaultName = named.name,
                        .paths = {named.path},
                        .flags = arguments.afterDashes,
                        .jobs = arguments.jobs});
    instrument::checkPaths(requests.back());
  }
  return requests;
}

instrument::CurrentProgram indexedProgram(store::Workspace& workspace,
                                          std::span<const instrument::IndexRequest> requests,
                                          const Arguments& arguments) {
  std::vector<instrument::Indexed> indexed;
  std::set<std::string> names;
  for (const instrument::IndexRequest& request : requests) {
    indexed.push_back(instrument::index(workspace, request));
    names.insert(indexed.back().codeBase.name);
    for (const std::string& text : indexed.back().notes) note("saber: note: " + text);
  }
  instrument::CurrentProgram current = currentProgram(workspace, arguments, std::move(indexed));

  std::vector<std::string> others;
  for (const CodeBase& codeBase : current.program.codeBases()) {
    if (!names.contains(codeBase.name)) others.push_back(codeBase.name);
  }
  if (!requests.empty() && !others.empty()) {
    note(fmt::format("saber: note: also searching {}, indexed earlier; `saber forget NAME` removes one",
                     join(others, ", ")));
  }
  return current;
}

ExitStatus detect(const Arguments& arguments) {
  checkOptions(arguments);
  const Gate gate(arguments);
  const std::vector<instrument::IndexRequest> requests = requestsFor(arguments);
  store::Workspace workspace(arguments.workspace,
                             requests.empty() ? store::Opening::MustExist : store::Opening::CreateIfMissing);
  const instrument::CurrentProgram current = indexedProgram(workspace, requests, arguments);
  const Program& program = current.program;
  const scope::Scope scope = scopeOf(current, workspace, arguments);

  similarity::Settings settings = arguments.settings;
  settings.exclusions = scope.exclusions;
  host::deferInterrupt();
  profiler::Profiler profiler(program, workspace, {arguments.jobs, arguments.seed, arguments.budget});
  similarity::Result result =
      settings.useCase == similarity::UseCase::Debug
          ? similarity::debug(program, profiler, store::Recordings(workspace), settings)
          : similarity::detect(program, profiler, settings);
  const std::vector<report::Unchecked> unchecked =
      gate.review({program, current.outdated, scope.failedFiles}, result);
  report::addSources(result, workspace);
  auto saving = std::async(std::launch::async, [&] { report::saveResult(workspace, result); });
  const std::string text = rendered(result, arguments);
  saving.get();  // first, so that a closed pipe does not lose the work
  const ExitStatus status = present(result, text, arguments);
  if (result.undone) note("saber: warning: " + report::describe(*result.undone));
  if (host::wasInterrupted()) return ExitStatus::Interrupted;
  const bool wasHindered = result.undone || !current.outdated.empty();
  if (status != ExitStatus::Success && (unchecked.empty() || !wasHindered)) return status;
  return gateStatus(result, unchecked, arguments);
}

const Registration kDetect({
    .name = "detect",
    .stage = Stage::Analysis,
    .usage = "[PATH...] [-- FLAGS...]",
    .summary = "Find functions that behave alike.",
    .details =
        "Each PATH is first indexed as a code base of its own, with FLAGS for the compiler. Then all the\n"
        "code bases of the workspace are searched. The use cases ask:\n"
        "  baseline  What else does what this does?\n"
        "  debug     What does what my failing function should have done? Runs recorded tests again.\n"
        "  refactor  What simpler function can I replace this with?\n"
        "  feature   Where have these functions, or this class, been built before?",
    .examples = {{"saber detect src", "Find the clones in a folder."},
                 {"saber detect --use-case debug",
                  "Find fixes for the tests that failed under `saber record`."},
                 {"saber detect --use-case refactor", "Find simpler replacements in what is indexed."},
                 {"saber detect --use-case feature --subject 'Cache::*' app vendor",
                  "Look for a class's like elsewhere."},
                 {"saber detect --format json -o clones.json", "Keep the result for a script."},
                 {"saber detect src --baseline saber-baseline.json --fail-on-new",
                  "Fail a CI job on a new clone."}},
    .options = {Option::UseCase,    Option::Subject,        Option::Top,           Option::Weights,
                Option::Threshold,  Option::RelevanceRatio, Option::All,           Option::Faulty,
                Option::Exhaustive, Option::Include,        Option::Exclude,       Option::With,
                Option::Baseline,   Option::FailOnNew,      Option::WriteBaseline, Option::Workspace,
                Option::Format,     Option::Output,         Option::Verbose,       Option::Jobs,
                Option::TimeLimit,  Option::MemoryLimit,    Option::Seed},
    .lastFormat = Format::Sarif,
    .operands = {0, kAnyNumber},
    .afterDashes = AfterDashes::Optional,
    .run = detect,
});

}  // namespace
}  // namespace saber::cli
