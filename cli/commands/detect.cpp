#include "analysis/detect.h"

#include <fmt/core.h>

#include <future>
#include <set>

#include "analysis/baseline/baseline.h"
#include "analysis/debug/debug.h"
#include "analysis/feature/feature.h"
#include "cli/code_base_names.h"
#include "cli/commands/analysis.h"
#include "cli/commands/gate.h"
#include "cli/commands/libraries.h"
#include "cli/commands/refactor.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"
#include "instrument/index/index.h"
#include "report/make_document.h"
#include "report/outcome.h"
#include "report/saved.h"
#include "report/sources.h"

namespace saber::cli {
namespace {

using namespace instrument;

void checkOptions(const Arguments& arguments) {
  checkFormatOptions(arguments);
  const analysis::Settings& settings = arguments.settings;
  if (!settings.faultyTests.empty() && settings.useCase != analysis::UseCase::Debug)
    throw InputError("--faulty applies only to --use-case debug");
  if (settings.showAll && settings.useCase != analysis::UseCase::Refactor) {
    throw InputError(
        "--all applies only to --use-case refactor; --top 0 gives all the clones of each subject");
  }
  if (!arguments.patch.empty() && settings.useCase != analysis::UseCase::Refactor)
    throw InputError("--patch applies only to --use-case refactor");
  checkOutput(arguments.patch);
  if (!arguments.libraries.empty() && settings.useCase != analysis::UseCase::Baseline)
    throw InputError("--library applies only to --use-case baseline, the default");
  if (!arguments.afterDashes.empty() && arguments.operands.empty())
    throw InputError("the flags after `--` are for compiling, but there is no PATH to compile; give one");
}

std::vector<IndexRequest> requestsFor(const Arguments& arguments) {
  std::vector<IndexRequest> requests;
  for (const NamedPath& named : nameCodeBases(arguments.operands)) {
    requests.push_back({.defaultName = named.name,
                        .paths = {named.path},
                        .flags = arguments.afterDashes,
                        .jobs = arguments.jobs});
    checkPaths(requests.back());
  }
  return requests;
}

CurrentProgram indexedProgram(store::Workspace& workspace, std::span<const IndexRequest> requests,
                              const Arguments& arguments) {
  std::vector<Indexed> indexed;
  std::set<std::string> names;
  for (const IndexRequest& request : requests) {
    indexed.push_back(instrument::index(workspace, request));
    names.insert(indexed.back().codeBase.name);
    for (const std::string& text : indexed.back().notes) note("saber: note: " + text);
  }
  CurrentProgram current = currentProgram(workspace, arguments, std::move(indexed));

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

report::Document answerUseCase(driver::Driver& driver, store::Workspace& workspace,
                               std::span<const catalogue::Catalogue> catalogues,
                               const analysis::Settings& settings, const Arguments& arguments) {
  using namespace analysis;
  const Program& program = driver.program();
  if (settings.useCase == UseCase::Refactor) return findReplacements(driver, workspace, settings, arguments);
  if (settings.useCase == UseCase::Debug)
    return report::makeDocument(program,
                                debug::debug(program, driver, store::Recordings(workspace), settings));
  Result result =
      analysis::detect(program, driver, settings,
                       settings.useCase == UseCase::Feature ? feature::makePolicy : baseline::makePolicy);
  const library::Matches matches =
      library::findMatches({program, driver, workspace, catalogues, settings.textOf}, result);
  report::Document document = report::makeDocument(program, result);
  report::addLibraryFindings(document, result, matches);
  return document;
}

ExitStatus detect(const Arguments& arguments) {
  checkOptions(arguments);
  const Gate gate(arguments);
  const std::vector<IndexRequest> requests = requestsFor(arguments);
  store::Workspace workspace(arguments.workspace,
                             requests.empty() ? store::Opening::MustExist : store::Opening::CreateIfMissing);
  const CurrentProgram current = indexedProgram(workspace, requests, arguments);
  const Program& program = current.program;
  const scope::Scope scope = scopeOf(current, workspace, arguments);

  analysis::Settings settings = arguments.settings;
  settings.exclusions = scope.exclusions;
  settings.textOf = keptTexts(workspace);
  const std::vector<catalogue::Catalogue> catalogues = cataloguesFor(arguments);
  host::deferInterrupt();
  driver::Driver driver(program, workspace, driverOptions(program, arguments));
  report::Document result = answerUseCase(driver, workspace, catalogues, settings, arguments);
  const std::vector<report::Unchecked> unchecked =
      gate.review({program, current.outdated, scope.failedFiles}, workspace, result);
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
    .group = CommandGroup::Analysis,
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
                 {"saber detect --use-case refactor --patch simpler.patch",
                  "Find simpler replacements, and write them as a patch."},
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
                Option::TimeLimit,  Option::MemoryLimit,    Option::Seed,          Option::Factories,
                Option::Samples,    Option::Patch,          Option::Library,       Option::NoCatalogue},
    .lastFormat = Format::Sarif,
    .operands = {0, kAnyNumber},
    .afterDashes = AfterDashes::Optional,
    .run = detect,
});

}  // namespace
}  // namespace saber::cli
