#include "cli/commands/analysis.h"
#include "cli/commands/sharing.h"
#include "cli/output.h"
#include "core/error.h"
#include "report/reuse/reports.h"
#include "report/saved.h"
#include "reuse/recommend/donors.h"

namespace saber::cli {
namespace {

// None if there is no saved result.
std::vector<reuse::IndexedClone> lastClones(const store::Workspace& workspace) try {
  const report::Document saved = report::savedResult(workspace);
  const auto keyOf = [&](FunctionId id) { return std::stoull(saved.function(id).id, nullptr, 16); };
  std::vector<reuse::IndexedClone> clones;
  for (const auto* pairs : {&saved.clones, &saved.nearTwins}) {
    for (const report::ShownClone& clone : *pairs) {
      const auto likeness = reuse::likenessOf({clone.judgement.verdict, clone.evidence});
      if (!likeness) continue;
      clones.push_back({keyOf(clone.subject), keyOf(clone.candidate), *likeness});
      clones.push_back({keyOf(clone.candidate), keyOf(clone.subject), *likeness});
    }
  }
  return clones;
} catch (const InputError&) {
  return {};
}

ExitStatus recommend(const Arguments& arguments) {
  if (arguments.operands.empty() == arguments.signature.empty())
    throw InputError("give either a FUNCTION or --signature");

  store::Workspace workspace = openWorkspace(arguments, store::Opening::MustExist);
  for (const std::string& text : instrument::refreshStored(workspace, arguments.jobs))
    note("saber: note: " + text);
  const reuse::Recommendations found =
      reuse::recommend(workspace,
                       {.function = arguments.operands.empty() ? "" : arguments.operands[0],
                        .signature = arguments.signature,
                        .count = arguments.count,
                        .mayRun = !arguments.noRun,
                        .options = {arguments.jobs, arguments.seed}},
                       [&] { return lastClones(workspace); });
  for (const std::string& remark : found.notes) note("saber: " + remark);
  writeOutput(arguments.output, arguments.format == Format::Json
                                    ? report::recommendationJson(found)
                                    : report::recommendationText(found, textStyle(arguments)));
  return ExitStatus::Success;
}

const Registration kRecommend({
    .name = "recommend",
    .group = CommandGroup::Analysis,
    .usage = "[FUNCTION]",
    .summary = "Show existing tests of functions that are like one.",
    .details =
        "Tests of functions that behave alike come first, then those of functions that share its class,\n"
        "name or parameter types. The function may be only declared so far.",
    .examples = {{"saber recommend text::trim -k 3", "Show the three best, with their fixtures and helpers."},
                 {"saber recommend --signature 'bool Cache::erase(int key)'", "Ask before writing it."}},
    .options = {Option::Count, Option::Signature, Option::NoRun, Option::Workspace, Option::Format,
                Option::Output, Option::Jobs, Option::Cache, Option::Seed},
    .operands = {0, 1},
    .run = recommend,
});

}  // namespace
}  // namespace saber::cli
