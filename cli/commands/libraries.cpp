#include "cli/commands/libraries.h"

#include <fmt/core.h>

#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"

namespace saber::cli {

std::vector<catalogue::Catalogue> cataloguesFor(const Arguments& arguments) {
  std::vector<catalogue::Catalogue> catalogues;
  if (arguments.settings.useCase != analysis::UseCase::Baseline) return catalogues;
  for (const std::filesystem::path& path : arguments.libraries) {
    const std::string name = fmt::format("library-{}", catalogues.size() + 1);
    // No limit applies, so that a library is either complete or an error.
    catalogue::StudiedLibrary studied =
        catalogue::studyLibrary({name, path, arguments.afterDashes}, arguments.workspace / "libraries" / name,
                                {.jobs = arguments.jobs, .seed = arguments.seed}, arguments.sharing.cache);
    for (const std::string& problem : studied.problems) warn(problem);
    if (studied.catalogue.entries.empty()) {
      throw InputError(fmt::format(
          "the library {} has no public function that saber can run; check it with `saber detect {}`",
          path.string(), shellWord(path.native())));
    }
    catalogues.push_back(std::move(studied.catalogue));
  }
  if (!arguments.noCatalogue) catalogues.push_back(catalogue::shippedCatalogue());
  return catalogues;
}

}  // namespace saber::cli
