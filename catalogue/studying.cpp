// Makes a catalogue from sources.
#include <fmt/core.h>

#include "catalogue/catalogue.h"
#include "core/lines.h"
#include "instrument/index/index.h"
#include "store/sources.h"
#include "store/unit_flags.h"

namespace saber::catalogue {
namespace {

struct Wanted {
  FunctionId function{};
  Label label;
  bool isLabelled = false;
};

// Also adds the files that define functions to the catalogue.
std::vector<Wanted> wantedFunctions(const Program& program, const store::Workspace& workspace,
                                    Catalogue& catalogue) {
  const store::FlagsByDigest flags = store::unitFlags(workspace);
  std::vector<Wanted> wanted;
  for (const FunctionId id : program.functions()) {
    const Function& function = program.function(id);
    if (catalogue.source(function.file) == nullptr) {
      catalogue.sources.push_back(
          {function.file, store::keptSource(workspace, catalogue.codeBase.name, function.file).value_or("")});
    }
    if (function.takesObject()) continue;
    if (auto label = labelIn(lineOf(catalogue.source(function.file)->text, function.line - 1))) {
      wanted.push_back({id, std::move(*label), true});
    } else if (!function.isInternal && function.isPublic && function.trivial.empty()) {
      const bool isC =
          dialectOf(program.unit(program.home(id).unit), flags).language == instrument::Language::C;
      wanted.push_back({id, {function.name, {isC ? Standard::Family::C : Standard::Family::Cxx}}});
    }
  }
  return wanted;
}

}  // namespace

StudiedLibrary studyLibrary(const LibrarySources& library, const std::filesystem::path& folder,
                            const driver::Options& options, const std::filesystem::path& cache) {
  const instrument::IndexRequest request{
      .name = library.name, .paths = {library.path}, .flags = library.flags, .jobs = options.jobs};
  instrument::checkPaths(request);
  store::Workspace workspace(folder, store::Opening::CreateIfMissing, {.cache = cache});
  StudiedLibrary studied{{instrument::index(workspace, request).codeBase}};
  Catalogue& catalogue = studied.catalogue;
  for (const auto& [file, reason] : catalogue.codeBase.failures)
    studied.problems.push_back(fmt::format("{} did not compile: {}", file, reason));

  const Program program({catalogue.codeBase});
  const std::vector<Wanted> wanted = wantedFunctions(program, workspace, catalogue);
  std::vector<FunctionId> functions;
  std::ranges::transform(wanted, std::back_inserter(functions), &Wanted::function);
  driver::Driver driver(program, workspace, options);
  driver.study(functions);

  for (const auto& [id, label, isLabelled] : wanted) {
    const std::vector<Hash>& answers = driver.studyOf(id).fingerprint.keys;
    const auto [unit, index] = program.home(id);
    Function& function = catalogue.codeBase.units[indexOf(unit)].functions[index];
    if (!answers.empty()) {
      function.name = label.name;
      catalogue.entries.push_back(
          {label, static_cast<std::uint32_t>(unit), index, answers, wire::Encoded(driver.keyedStudyOf(id))});
    } else if (isLabelled) {
      studied.problems.push_back(fmt::format("{} ({}:{}) gave no answers, so nothing can be matched with it",
                                             function.name, function.file, function.line));
    }
  }
  for (const Unit& unit : catalogue.codeBase.units) {
    const auto object =
        workspace.cached(store::CacheKind::Object, driver::objectKey(workspace, unit, ir::Tier::Quick));
    catalogue.code.push_back({workspace.bitcode(unit.digest), object.value_or("")});
  }
  return studied;
}

}  // namespace saber::catalogue
