#include "instrument/index/index.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "instrument/index/binary_indexer.h"
#include "instrument/index/compile_database.h"
#include "instrument/index/gather.h"
#include "instrument/index/loose_sources.h"
#include "instrument/index/paths.h"
#include "store/database.h"
#include "store/named_paths.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// A request, with each path put under its kind.
struct Work {
  std::vector<Argument> flags;
  std::vector<fs::path> loosePaths;
  std::vector<Binary> binaries;
  std::vector<Compilation> compilations;
  fs::path root;
};

Binary binaryWithModules(const fs::path& path) {
  auto binary = fs::is_regular_file(path) ? readBinary(resolved(path)) : std::nullopt;
  if (!binary) {
    throw InputError(
        fmt::format("{} is not a C or C++ source, a folder or a binary; for a compile database use -p, "
                    "and for a source with an unusual name add `-- -x c` or `-- -x c++`",
                    path.string()));
  }
  if (binary->awaitsLinkTimeOptimisation) {
    throw InputError(
        fmt::format("{} was compiled with -flto; index the program or shared library that it is "
                    "linked into, or build without -flto",
                    path.string()));
  }
  if (binary->modules.empty()) {
    throw InputError(
        fmt::format("{} was not built with saber's plugin; build it with `saber build`, or with "
                    "CC=saber-cc CXX=saber-c++",
                    path.string()));
  }
  return std::move(*binary);
}

void addPath(Work& work, const fs::path& path) {
  if (fs::is_directory(path)) {
    if (!holdsSources(path)) {
      throw InputError(
          fmt::format("{} holds no C or C++ files; give the folder of the sources", path.string()));
    }
    work.loosePaths.push_back(path);
  } else if (fs::is_regular_file(path) &&
             (languageOfSource(path) || isHeader(path) || statedLanguage(work.flags))) {
    work.loosePaths.push_back(path);
  } else {
    work.binaries.push_back(binaryWithModules(path));
  }
}

void addDatabase(Work& work, const IndexRequest& request) {
  const fs::path file = compileDatabaseAt(request.compileDatabase);
  std::vector<fs::path> wanted;
  for (const fs::path& path : request.paths) wanted.push_back(resolved(path));
  std::vector<bool> found(wanted.size());
  for (Compilation& compilation : readCompileDatabase(file)) {
    const fs::path source = resolved(compilation.source);
    bool isWanted = wanted.empty();
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      if (isWithin(source, wanted[index])) isWanted = found[index] = true;
    }
    if (!isWanted) continue;
    for (const Argument& flag : meaningfulFlags(work.flags)) compilation.flags.push_back(flag);
    work.compilations.push_back(std::move(compilation));
  }
  if (const auto missing = std::ranges::find(found, false); missing != found.end()) {
    throw InputError(fmt::format("{} has no entry for {}; index that without -p", file.string(),
                                 request.paths[missing - found.begin()].string()));
  }
  if (work.compilations.empty()) {
    throw InputError(fmt::format("{} has no entry for a C or C++ file; generate it again", file.string()));
  }
  work.root = cmakeSourceFolder(file.parent_path());
}

fs::path folderOfSources(const Work& work, const fs::path& compileDatabase) {
  std::vector<fs::path> folders;
  for (const fs::path& path : work.loosePaths) {
    folders.push_back(resolved(fs::is_directory(path) ? path : fs::absolute(path).parent_path()));
  }
  for (const Binary& binary : work.binaries) {
    for (const KeptModule& module : binary.modules) folders.push_back(resolved(module.source).parent_path());
  }
  for (const Compilation& compilation : work.compilations) {
    folders.push_back(resolved(compilation.source).parent_path());
  }
  if (compileDatabase.empty()) return commonFolder(folders);

  // Generated sources do not count, and project/build stands for project even if all else is in project/src.
  const fs::path build = resolved(compileDatabaseAt(compileDatabase).parent_path());
  std::erase_if(folders, [&](const fs::path& folder) { return isWithin(folder, build); });
  const fs::path common = folders.empty() ? build : commonFolder(folders);
  return common.filename() == "src" ? common.parent_path() : common;
}

Work workFor(const IndexRequest& request) {
  Work work{.flags = parseArguments(expandResponseFiles(request.flags, fs::current_path()))};
  for (const Argument& flag : work.flags) {
    if (flag.role != Role::Input) continue;
    throw InputError(fmt::format("'{}' is not a compiler flag; paths go before `--`", flag.value));
  }
  for (const fs::path& path : request.paths) {
    if (!fs::exists(path)) throw InputError(fmt::format("{} does not exist; check the path", path.string()));
  }
  if (!request.compileDatabase.empty()) {
    addDatabase(work, request);
  } else if (request.paths.empty()) {
    addPath(work, ".");
  } else {
    for (const fs::path& path : request.paths) addPath(work, path);
  }
  if (work.root.empty()) work.root = folderOfSources(work, request.compileDatabase);
  return work;
}

std::string cureForMissingHeaders(const fs::path& root) {
  for (const fs::path& folder : {root, root / "build"}) {
    if (!fs::exists(folder / "compile_commands.json")) continue;
    return fmt::format("headers are missing; `saber index -p {}` takes the flags of the project's own build",
                       fs::proximate(folder).string());
  }
  return "headers are missing; name their folders with `saber index PATH -- -I FOLDER`, or use the project's "
         "own "
         "build with `saber index -p BUILD_DIR` or `saber build`";
}

}  // namespace

void checkPaths(const IndexRequest& request) {
  codeBaseName(request.name, workFor(request).root);
}

Indexed index(store::Workspace& workspace, const IndexRequest& request) {
  const Work work = workFor(request);
  std::string name = codeBaseName(request.name, work.root);

  const fs::path standIn = workspace.folder() / "stand-ins/config.h";
  std::vector<Outcome> outcomes = indexBinaries(workspace, work.binaries, request.jobs);
  if (!work.compilations.empty() || !work.loosePaths.empty()) {
    SourceIndexer indexer(workspace, request.jobs);
    std::vector<Outcome> compiled = work.loosePaths.empty()
                                        ? indexer.index(work.compilations)
                                        : indexLooseSources(indexer, work.loosePaths, work.flags, standIn);
    std::ranges::move(compiled, std::back_inserter(outcomes));
  }

  const bool lacksHeaders = std::ranges::any_of(outcomes, &Outcome::lacksHeader);
  const auto unconfigured = std::ranges::count_if(outcomes, [&](const Outcome& outcome) {
    return std::ranges::count(outcome.filesRead, standIn.native()) > 0;
  });
  store::Transaction transaction(workspace.database());
  Indexed indexed = gather(workspace, std::move(name), work.root, std::move(outcomes));
  if (!indexed.codeBase.units.empty()) store::putNamedPaths(workspace, indexed.codeBase.name, request.paths);
  transaction.commit();
  if (unconfigured > 0) {
    indexed.notes.push_back(
        fmt::format("config.h is missing, so {} compiled with an empty one; configure the project "
                    "first to index it as it is built",
                    counted(unconfigured, "file was", "files were")));
  }
  if (lacksHeaders) {
    indexed.notes.push_back(work.compilations.empty()
                                ? cureForMissingHeaders(work.root)
                                : "headers are missing; if the build generates them, run it first");
  }
  return indexed;
}

}  // namespace saber::instrument
