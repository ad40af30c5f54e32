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
#include "cli/commands/last_result.h"
#include "cli/commands/libraries.h"
#include "cli/commands/refactor.h"
#include "cli/commands/sharing.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"
#include "instrument/index/index.h"
#include "report/make_document.h"
#include "report/outcome.h"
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
  if ((arguments.slurmTasks > 0 || arguments.sharing.shard) && settings.useCase == analysis::UseCase::Debug)
    throw InputError("--use-case debug runs your tests on this machine; leave out --slurm and --shard");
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

std::pair<analysis::Result, library::Matches> searchForClones(
    driver::Driver& driver, store::Workspace& workspace, std::span<const catalogue::Catalogue> catalogues,
    const analysis::Settings& settings) {
  using namespace analysis;
  const Program& program = driver.program();
  Result result =
      analysis::detect(program, driver, settings,
                       settings.useCase == UseCase::Feature ? feature::makePolicy : baseline::makePolicy);
  library::Matches matches =
      library::findMatches({program, driver, workspace, catalogues, settings.textOf}, result);
  return {std::move(result), std::move(matches)};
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
  const auto [result, matches] = searchForClones(driver, workspace, catalogues, settings);
  report::Document document = report::makeDocument(program, result);
  report::addLibraryFindings(document, result, matches);
  return document;
}

void indexOwnShare(store::Workspace& workspace, std::span<const IndexRequest> requests,
                   const Arguments& arguments) {
  for (const IndexRequest& request : requests) {
    try {
      instrument::index(workspace, request);
    } catch (const store::ShareDone&) {
      // The next path has a share too.
    }
  }
  if (requests.empty()) currentProgram(workspace, arguments);
}

// Runs the jobs of the answer that belong to this shard.
void runShard(driver::Driver& driver, store::Workspace& workspace,
              std::span<const catalogue::Catalogue> catalogues, const analysis::Settings& settings) {
  const Program& program = driver.program();
  if (driver.usesRecordings() && workspace.sharing().privateCache.empty())
    warn(
        "work that uses recorded tests stays out of --cache; to share it with other workspaces, give "
        "--private-cache DIR");
  if (workspace.sharing().shard->stage == store::Stage::Study) {
    analysis::studyOwnShare(program, driver, settings.exclusions);
  } else if (settings.useCase == analysis::UseCase::Refactor) {
    findCandidates(driver, settings);
  } else {
    searchForClones(driver, workspace, catalogues, settings);
  }
}

ExitStatus search(store::Workspace& workspace, std::span<const IndexRequest> requests, const Gate& gate,
                  const Arguments& arguments) {
  const std::optional<store::Shard>& shard = arguments.sharing.shard;
  if (shard && shard->stage == store::Stage::Index) {
    indexOwnShare(workspace, requests, arguments);
    return shardStatus();
  }
  const CurrentProgram current = indexedProgram(workspace, requests, arguments);
  const Program& program = current.program;
  const scope::Scope scope = scopeOf(current, workspace, arguments);

  analysis::Settings settings = arguments.settings;
  settings.exclusions = scope.exclusions;
  settings.textOf = keptTexts(workspace);
  const driver::Options options = driverOptions(program, arguments);
  const LastResult last(workspace, current, settings, options, arguments);
  if (const auto result = last.find()) return present(*result, rendered(*result, arguments), arguments);

  const std::vector<catalogue::Catalogue> catalogues = cataloguesFor(arguments);
  host::deferInterrupt();
  driver::Driver driver(program, workspace, options);
  if (shard) {
    runShard(driver, workspace, catalogues, settings);
    return shardStatus();
  }
  report::Document result = answerUseCase(driver, workspace, catalogues, settings, arguments);
  const std::vector<report::Unchecked> unchecked =
      gate.review({program, current.outdated, scope.failedFiles}, workspace, result);
  report::addSources(result, workspace);
  auto saving = std::async(std::launch::async, [&] { last.save(result); });
  const std::string text = rendered(result, arguments);
  saving.get();  // first, so that a closed pipe does not lose the work
  const ExitStatus status = present(result, text, arguments);
  if (result.undone) note("saber: warning: " + report::describe(*result.undone));
  if (host::wasInterrupted()) return ExitStatus::Interrupted;
  // If nothing was analysed because the run stopped or the build is outdated, the gate decides the status.
  const bool isIncomplete = result.undone || !current.outdated.empty();
  if (status != ExitStatus::Success && (unchecked.empty() || !isIncomplete)) return status;
  return gateStatus(result, unchecked, arguments);
}

ExitStatus detect(const Arguments& arguments) {
  checkOptions(arguments);
  const Gate gate(arguments);
  const std::vector<IndexRequest> requests = requestsFor(arguments);
  std::vector stages{store::Stage::Study, store::Stage::All};
  if (!requests.empty()) stages.insert(stages.begin(), store::Stage::Index);
  return runInStages(
      arguments, requests.empty() ? store::Opening::MustExist : store::Opening::CreateIfMissing, stages,
      [&](store::Workspace& workspace) { return search(workspace, requests, gate, arguments); });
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
                  "Fail a CI job on a new clone."},
                 {"saber detect src --slurm 20 --cache /shared/saber",
                  "Run on a cluster, and keep the work for others."}},
    .options = {Option::UseCase,    Option::Subject,        Option::Top,           Option::Weights,
                Option::Threshold,  Option::RelevanceRatio, Option::All,           Option::Faulty,
                Option::Exhaustive, Option::Include,        Option::Exclude,       Option::With,
                Option::Baseline,   Option::FailOnNew,      Option::WriteBaseline, Option::Workspace,
                Option::Format,     Option::Output,         Option::Verbose,       Option::Jobs,
                Option::TimeLimit,  Option::MemoryLimit,    Option::Seed,          Option::Factories,
                Option::Samples,    Option::Patch,          Option::Library,       Option::NoCatalogue,
                Option::Cache,      Option::PrivateCache,   Option::Slurm,         Option::Shard},
    .lastFormat = Format::Sarif,
    .operands = {0, kAnyNumber},
    .afterDashes = AfterDashes::Optional,
    .run = detect,
});

}  // namespace
}  // namespace saber::cli
