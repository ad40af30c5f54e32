#include "cli/commands/last_result.h"

#include <algorithm>
#include <chrono>

#include "core/wire.h"
#include "report/saved.h"
#include "report/sources.h"
#include "store/recordings.h"
#include "store/unit_flags.h"

namespace saber::cli {
namespace {

template <class... Parts>
Hash hashOf(const Parts&... parts) {
  return hashText((wire::encode(parts) + ...));
}

// A baseline, a library and recorded tests are further inputs. A shared cache must get the jobs' answers, and
// the other use cases write patches or run tests.
bool dependsOnlyOnCodeAndOptions(store::Workspace& workspace, const Arguments& arguments) {
  const analysis::UseCase useCase = arguments.settings.useCase;
  return (useCase == analysis::UseCase::Baseline || useCase == analysis::UseCase::Feature) &&
         arguments.baseline.empty() && arguments.newBaseline.empty() && arguments.libraries.empty() &&
         arguments.sharing.cache.empty() && arguments.sharing.privateCache.empty() &&
         !store::Recordings(workspace).exist();
}

Hash hashOfCode(const store::Workspace& workspace, const Program& program) {
  Hash hash = 0;
  for (const auto& [unit, flags] : store::unitFlags(workspace)) hash = hashOf(hash, unit, flags);
  for (const CodeBase& codeBase : program.codeBases()) {
    hash = hashOf(hash, codeBase.name, codeBase.root, codeBase.failures);
    for (const Unit& unit : codeBase.units)
      hash = hashOf(hash, unit.digest, unit.linkedInto, unit.functions.size());
  }
  return hash;
}

}  // namespace

LastResult::LastResult(store::Workspace& workspace, const instrument::CurrentProgram& current,
                       const analysis::Settings& settings, const driver::Options& options,
                       const Arguments& arguments)
    : workspace_(workspace) {
  if (!current.outdated.empty() || !dependsOnlyOnCodeAndOptions(workspace, arguments)) return;
  // All members are named, so that a new setting cannot be left out unnoticed. `textOf` only reads files.
  const auto& [useCase, subjects, weights, threshold, relevanceRatio, top, exhaustive, showAll, faultyTests,
               exclusions, textOf] = settings;
  question_ = hashOf(hashOfCode(workspace, current.program), useCase, subjects, weights, threshold,
                     relevanceRatio, top, exhaustive, showAll, faultyTests, exclusions, options.seed,
                     options.hints, arguments.noCatalogue, std::filesystem::current_path().string());
}

std::optional<report::Document> LastResult::find() const {
  const auto started = std::chrono::steady_clock::now();
  const auto digest = question_ ? workspace_.cached(store::CacheKind::Result, *question_) : std::nullopt;
  std::optional<report::Document> result =
      digest ? report::savedResultWith(workspace_, wire::decode<Hash>(*digest)) : std::nullopt;
  if (!result) return std::nullopt;
  // An edit of a comment changes no unit, but it does change the excerpts.
  report::checkFreshness(*result);
  result->stats.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  const auto isEdited = [](const report::SourceFile& file) {
    return file.freshness == report::Freshness::Edited || file.freshness == report::Freshness::Deleted;
  };
  return std::ranges::any_of(result->files, isEdited) ? std::nullopt : std::move(result);
}

void LastResult::save(const report::Document& result) const {
  const Hash digest = report::saveResult(workspace_, result);
  if (question_ && !result.undone && !result.stats.hasLostJobs)
    workspace_.cache(store::CacheKind::Result, *question_, wire::encode(digest));
}

}  // namespace saber::cli
