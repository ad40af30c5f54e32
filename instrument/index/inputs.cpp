#include "instrument/index/inputs.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/paths.h"
#include "instrument/index/code_files.h"
#include "instrument/index/compile_database.h"
#include "instrument/index/moves.h"
#include "instrument/index/paths.h"
#include "store/unit_flags.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

Binary binaryWithModules(const fs::path& path, std::span<const store::Move> moves) {
  auto binary = fs::is_regular_file(path) ? readBinary(resolved(path), moves) : std::nullopt;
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
    throw MissingInput(
        fmt::format("{} was not built with saber's plugin; build it with `saber build`, or with "
                    "CC=saber-cc CXX=saber-c++",
                    path.string()));
  }
  return std::move(*binary);
}

bool holdsSources(const fs::path& folder) {
  const CodeFiles found = findCodeFiles(folder);
  if (found.own.empty() && !found.unreadableFolders.empty()) {
    const auto& [path, reason] = found.unreadableFolders.front();
    throw InputError(fmt::format("{}: {}; check its permissions", path, reason));
  }
  return !found.own.empty();
}

void addPath(IndexInputs& inputs, const fs::path& path) {
  if (fs::is_directory(path)) {
    inputs.loosePaths.push_back(path);
  } else if (fs::is_regular_file(path) &&
             (languageOfSource(path) || isHeader(path) || statedLanguage(inputs.flags))) {
    inputs.loosePaths.push_back(path);
  } else {
    inputs.binaries.push_back(binaryWithModules(path, inputs.moves));
  }
}

// Adds the database's entries. Returns the first of `paths` for which it has no entry, or an empty path.
fs::path addDatabase(IndexInputs& inputs, const fs::path& file, std::span<const fs::path> paths) {
  if (const auto move = moveOfBuildFolder(file.parent_path())) inputs.moves = {*move};
  std::vector<fs::path> wanted;
  for (const fs::path& path : paths) wanted.push_back(resolved(path));
  std::vector<bool> found(wanted.size());
  for (Compilation& compilation : readCompileDatabase(file, inputs.moves)) {
    const fs::path source = resolved(compilation.source);
    bool isWanted = wanted.empty();
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      if (host::isWithin(source, wanted[index])) isWanted = found[index] = true;
    }
    if (!isWanted) continue;
    for (const Argument& flag : meaningfulFlags(inputs.flags)) compilation.flags.push_back(flag);
    inputs.compilations.push_back(std::move(compilation));
  }
  std::string root = cmakeSourceFolder(file.parent_path());
  applyMoves(inputs.moves, root);
  inputs.root = root;
  const auto missing = std::ranges::find(found, false);
  return missing == found.end() ? fs::path() : paths[missing - found.begin()];
}

fs::path folderOfSources(const IndexInputs& inputs, const fs::path& compileDatabase) {
  std::vector<fs::path> folders;
  for (const fs::path& path : inputs.loosePaths) {
    folders.push_back(resolved(fs::is_directory(path) ? path : fs::absolute(path).parent_path()));
  }
  for (const Binary& binary : inputs.binaries) {
    for (const KeptModule& module : binary.modules) folders.push_back(resolved(module.source).parent_path());
  }
  for (const Compilation& compilation : inputs.compilations) {
    folders.push_back(resolved(compilation.source).parent_path());
  }
  if (compileDatabase.empty()) return host::commonFolder(folders);

  // Generated sources in the build folder do not count. If all the others are in project/src, the root is
  // project.
  const fs::path build = resolved(compileDatabaseAt(compileDatabase).parent_path());
  std::erase_if(folders, [&](const fs::path& folder) { return host::isWithin(folder, build); });
  const fs::path common = folders.empty() ? build : host::commonFolder(folders);
  return common.filename() == "src" ? common.parent_path() : common;
}

// Each of the code base's files that still exists, with the flags that were stored for it. One that failed
// gets those of the first unit.
std::vector<Compilation> compilationsOf(const store::Workspace& workspace, const CodeBase& codeBase) {
  store::FlagsByDigest flags = store::unitFlags(workspace, codeBase.name);
  std::vector<Compilation> compilations;
  const auto add = [&](const fs::path& source, const std::vector<Argument>& arguments, Language language) {
    if (fs::exists(source))
      compilations.push_back(
          {source, source.parent_path(), meaningfulFlags(arguments), {statedDialect(language)}});
  };
  for (const Unit& unit : codeBase.units) {
    const std::vector<Argument> arguments = parseArguments(flags[unit.digest]);
    add(unit.source, arguments,
        statedLanguage(arguments).value_or(languageOfSource(unit.source).value_or(Language::Cxx)));
  }
  for (const FailedFile& failure : codeBase.failures) {
    std::vector<Argument> arguments = parseArguments(flags[codeBase.units.front().digest]);
    std::erase_if(arguments, [](const Argument& flag) { return flag.role == Role::Standard; });
    add(failure.file, arguments, languageOfSource(failure.file).value_or(Language::Cxx));
  }
  return compilations;
}

}  // namespace

IndexInputs inputsFor(const IndexRequest& request, std::vector<store::Move> moves) {
  IndexInputs inputs{.flags = parseArguments(expandResponseFiles(request.flags, fs::current_path())),
                     .moves = std::move(moves)};
  for (const Argument& flag : inputs.flags) {
    if (flag.role != Role::Input) continue;
    throw InputError(fmt::format("'{}' is not a compiler flag; paths go before `--`", flag.value));
  }
  for (const fs::path& path : request.paths) {
    if (!fs::exists(path)) throw InputError(fmt::format("{} does not exist; check the path", path.string()));
  }

  if (!request.compileDatabase.empty()) {
    const fs::path file = compileDatabaseAt(request.compileDatabase);
    if (const fs::path missing = addDatabase(inputs, file, request.paths); !missing.empty())
      throw InputError(
          fmt::format("{} has no entry for {}; index that without -p", file.string(), missing.string()));
    if (inputs.compilations.empty())
      throw InputError(fmt::format("{} has no entry for a C or C++ file; generate it again", file.string()));
  } else {
    for (const fs::path& path : request.paths.empty() ? std::vector<fs::path>{"."} : request.paths) {
      if (fs::is_directory(path) && !holdsSources(path))
        throw InputError(
            fmt::format("{} holds no C or C++ files; give the folder of the sources", path.string()));
      addPath(inputs, path);
    }
  }
  if (inputs.root.empty()) inputs.root = folderOfSources(inputs, request.compileDatabase);
  return inputs;
}

IndexInputs inputsFor(const store::Workspace& workspace, const CodeBase& codeBase,
                      const store::Origin& origin) {
  IndexInputs inputs{.flags = parseArguments(expandResponseFiles(origin.flags, origin.directory)),
                     .moves = origin.moves};
  const std::vector<fs::path> paths(origin.paths.begin(), origin.paths.end());
  if (origin.method == store::IndexMethod::UnitFlags) {
    inputs.compilations = compilationsOf(workspace, codeBase);
  } else if (origin.compileDatabase.empty()) {
    for (const fs::path& path : paths) {
      if (fs::exists(path)) {
        addPath(inputs, path);
      } else if (origin.hasBinaries) {
        // The indexed code of a deleted binary is kept.
        throw MissingInput(path.string() + " does not exist");
      }
    }
  } else if (fs::exists(origin.compileDatabase)) {
    addDatabase(inputs, origin.compileDatabase, paths);
    std::erase_if(inputs.compilations,
                  [](const Compilation& compilation) { return !fs::exists(compilation.source); });
  }
  if (inputs.compilations.empty() && inputs.loosePaths.empty() && inputs.binaries.empty())
    throw MissingInput("nothing is left of " + codeBase.name);
  return inputs;
}

}  // namespace saber::instrument
