#include "cli/commands/refactor.h"

#include <fmt/core.h>

#include "analysis/detect.h"
#include "analysis/refactor/refactor.h"
#include "cli/output.h"
#include "core/text.h"
#include "report/make_document.h"
#include "report/reuse/replacements.h"

namespace saber::cli {
namespace {

namespace fs = std::filesystem;

// Some clones will be rejected, so more are tried than are shown.
constexpr std::uint32_t kFewestTried = 10;

// `git apply` takes paths from the top of the repository. Without one, they start at the nearest folder that
// has all files.
fs::path folderFor(std::span<const reuse::Patch> patches) {
  fs::path folder = fs::current_path();
  const auto isOutside = [&](const reuse::Patch& patch) {
    return *fs::path(patch.file).lexically_relative(folder).begin() == "..";
  };
  if (std::ranges::any_of(patches, isOutside)) folder = fs::path(patches.front().file).parent_path();
  while (std::ranges::any_of(patches, isOutside)) folder = folder.parent_path();
  for (fs::path above = folder; above != above.root_path(); above = above.parent_path()) {
    if (fs::exists(above / ".git")) return above;
  }
  return folder;
}

void writePatchFile(std::span<const reuse::Patch> patches, const fs::path& file) {
  const fs::path folder = folderFor(patches);
  writeOutput(file, reuse::unifiedDiff(patches, folder));
  note(patches.empty() ? fmt::format("saber: {} is empty, because there is no replacement", file.string())
                       : fmt::format("saber: wrote {} to {}; use it with `git apply` in {}",
                                     counted(patches.size(), "replacement"), file.string(), folder.string()));
}

}  // namespace

analysis::Result findCandidates(driver::Driver& driver, analysis::Settings settings) {
  if (settings.top != 0) settings.top = std::max(settings.top, kFewestTried);
  return analysis::detect(driver.program(), driver, settings, analysis::refactor::makePolicy);
}

report::Document findReplacements(driver::Driver& driver, store::Workspace& workspace,
                                  const analysis::Settings& settings, const Arguments& arguments) {
  const Program& program = driver.program();
  const analysis::Result result = findCandidates(driver, settings);
  reuse::Sources sources(program, workspace);
  const std::vector<reuse::Replacement> replacements = reuse::replacementsFor(
      sources, settings.textOf, result.clones,
      [&](const Program& revisions) { return optionsForRevisions(revisions, arguments); }, arguments.jobs);
  if (!arguments.patch.empty()) writePatchFile(reuse::bestPatches(program, replacements), arguments.patch);
  report::Document document = report::makeDocument(program, result);
  report::keepReplacements(document, replacements, settings.top);
  return document;
}

}  // namespace saber::cli
