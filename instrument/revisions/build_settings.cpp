#include "instrument/revisions/build_settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "host/paths.h"
#include "instrument/index/paths.h"
#include "instrument/index/relocation.h"
#include "store/recordings.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// The deepest of the roots that holds the path, or null.
const fs::path* rootOf(const fs::path& path, std::span<const fs::path> roots) {
  const fs::path* found = nullptr;
  for (const fs::path& root : roots) {
    if (host::isWithin(path, root) && (!found || root.native().size() > found->native().size()))
      found = &root;
  }
  return found;
}

void takeDatabase(const GivenFlags& given, std::span<const fs::path> roots, BuildSettings& settings) {
  settings.compilations =
      inputsFor({.compileDatabase = given.compileDatabase, .flags = given.flags}).compilations;
  for (const Compilation& compilation : settings.compilations) {
    if (const fs::path* root = rootOf(resolved(compilation.source), roots)) {
      settings.root = *root;
      return;
    }
  }
  throw InputError(
      fmt::format("the build in {} compiles no file of {}; give -p the build folder of this project",
                  given.compileDatabase.string(), roots.front().string()));
}

// Returns false if what it was indexed from is gone.
bool takeCodeBase(const store::Workspace& workspace, const CodeBase& codeBase, store::Origin origin,
                  BuildSettings& settings) {
  // Binaries hold only one revision, but their files can be compiled with the same flags.
  if (origin.method == store::IndexMethod::Build || origin.hasBinaries)
    origin.method = store::IndexMethod::UnitFlags;
  try {
    IndexInputs inputs = inputsFor(workspace, codeBase, origin);
    if (!inputs.loosePaths.empty())
      settings.loose.push_back({std::move(inputs.loosePaths), std::move(inputs.flags), origin.directory});
    std::ranges::move(inputs.compilations, std::back_inserter(settings.compilations));
  } catch (const MissingInput&) {
    return false;
  }
  return true;
}

}  // namespace

BuildSettings findBuildSettings(store::Workspace& workspace, const GivenFlags& given,
                                std::span<const fs::path> roots) {
  BuildSettings settings{.root = roots.front()};
  if (!given.compileDatabase.empty()) takeDatabase(given, roots, settings);
  const bool usesWorkspace = given.compileDatabase.empty() && given.flags.empty();
  bool hasFiles = !given.compileDatabase.empty();

  followMoves(workspace);
  for (const auto& [name, origin] : store::undamagedOrigins(workspace)) {
    const fs::path* root = rootOf(origin.root, roots);
    if (!root || *root != settings.root) continue;
    if (settings.codeBaseName.empty() && !store::Recordings(workspace).tests(name).empty()) {
      settings.codeBaseName = name;
      settings.codeBaseRoot = origin.root;
    }
    if (usesWorkspace)
      hasFiles |= takeCodeBase(workspace, workspace.codeBase(name).value(), origin, settings);
  }
  if (hasFiles) return settings;

  std::vector<Argument> flags = parseArguments(expandResponseFiles(given.flags, fs::current_path()));
  if (const auto input = std::ranges::find(flags, Role::Input, &Argument::role); input != flags.end())
    throw InputError(fmt::format("'{}' is not a compiler flag; revisions go before `--`", input->value));
  settings.loose.push_back({{settings.root}, std::move(flags), fs::current_path()});
  return settings;
}

}  // namespace saber::instrument
