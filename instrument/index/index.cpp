#include "instrument/index/index.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "host/paths.h"
#include "instrument/index/assemble.h"
#include "instrument/index/binary_indexer.h"
#include "instrument/index/build_macros.h"
#include "instrument/index/compile_database.h"
#include "instrument/index/flags/portable.h"
#include "instrument/index/inputs.h"
#include "instrument/index/loose_sources.h"
#include "instrument/index/paths.h"
#include "instrument/index/relocation.h"
#include "instrument/index/unused_templates.h"
#include "instrument/index/watching.h"
#include "store/recordings.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// Notes in the origin the files and folders that could change the result, besides the files that were
// compiled.
void watch(const IndexInputs& inputs, store::Origin& origin) {
  origin.moves = inputs.moves;
  origin.hasBinaries = !inputs.binaries.empty();
  origin.watchedFiles.clear();
  origin.watchedFolders.clear();
  for (const std::string& word : origin.flags) {
    if (word.starts_with('@')) origin.watchedFiles.push_back(fs::path(origin.directory) / word.substr(1));
  }
  // A path that is missing now may come back.
  for (const std::string& path : origin.paths)
    (fs::is_directory(path) ? origin.watchedFolders : origin.watchedFiles).push_back(path);
  std::set<std::string> folders;
  for (const Compilation& compilation : inputs.compilations) folders.insert(compilation.source.parent_path());
  for (const std::string& folder : folders) origin.watchedFolders.push_back(resolved(folder));
  if (!origin.compileDatabase.empty()) origin.watchedFiles.push_back(origin.compileDatabase);
  origin.compileDatabaseDigest = digestOfFile(origin.compileDatabase);
}

// The headers that a failed file reads are not known, so all that it may read are watched.
void watchHeadersOfFailures(const IndexInputs& inputs, std::span<const IndexedFile> outcomes,
                            store::Origin& origin) {
  std::set<std::string> failed;
  for (const IndexedFile& outcome : outcomes) {
    if (!outcome.unit) failed.insert(outcome.source);
  }
  if (failed.empty()) return;
  // Watching the folder itself is enough: its time changes when a package adds a header to it.
  origin.watchedFiles.emplace_back("/usr/include");
  append(origin.watchedFolders, includeFolders(portableFlags(inputs.flags, origin.directory)));
  for (const Compilation& compilation : inputs.compilations) {
    if (failed.contains(resolved(compilation.source)))
      append(origin.watchedFolders, includeFolders(portableFlags(compilation.flags, compilation.directory)));
  }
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

std::optional<std::string> noteOnStandIns(std::span<const IndexedFile> outcomes,
                                          const fs::path& standInFolder) {
  std::set<std::string> names;
  std::size_t files = 0;
  for (const IndexedFile& outcome : outcomes) {
    Words own;
    for (const FileRead& file : outcome.filesRead) {
      if (file.path.starts_with((standInFolder / "").native())) own.push_back(fs::path(file.path).filename());
    }
    for (const std::string& flag : outcome.flags) {
      if (const auto name = placeholderName(flag)) own.push_back(*name);
    }
    files += own.empty() ? 0 : 1;
    names.insert(own.begin(), own.end());
  }
  if (files == 0) return std::nullopt;
  return fmt::format(
      "{} compiled with stand-ins for what the build provides ({}); configure the project first to index it "
      "as it is built",
      counted(files, "file was", "files were"), join(Words(names.begin(), names.end()), ", "));
}

// `earlierFiles` are the code files that were there when it was last indexed.
Indexed indexInputs(store::Workspace& workspace, const IndexInputs& inputs, CodeBaseSetup setup,
                    const Words& earlierFiles, unsigned jobs) {
  const fs::path standInFolder = workspace.folder() / "stand-ins";
  const fs::path root = setup.root;
  watch(inputs, setup.origin);

  std::vector<IndexedFile> outcomes = indexBinaries(workspace, inputs.binaries, inputs.moves, jobs);
  std::size_t ignoredSources = 0;
  if (!inputs.compilations.empty() || !inputs.loosePaths.empty()) {
    SourceIndexer indexer(workspace, jobs);
    for (const std::string& file :
         earlierFiles.empty() ? Words() : scanFiles(setup.origin, setup.started).codeFiles) {
      if (isHeader(file) && !std::ranges::binary_search(earlierFiles, file)) indexer.noteNewFile(file);
    }
    const fs::path directory =
        fs::is_directory(setup.origin.directory) ? fs::path(setup.origin.directory) : root;
    LooseOutcomes compiled =
        inputs.loosePaths.empty()
            ? LooseOutcomes{indexer.index(inputs.compilations)}
            : indexLooseSources(indexer, inputs.loosePaths, {inputs.flags, directory, standInFolder});
    addUnusedTemplates(indexer, compiled.outcomes);
    std::ranges::move(compiled.outcomes, std::back_inserter(outcomes));
    ignoredSources = compiled.ignoredSources;
  }
  watchHeadersOfFailures(inputs, outcomes, setup.origin);
  const bool lacksHeaders = std::ranges::any_of(outcomes, &IndexedFile::lacksHeader);
  const std::optional<std::string> guesses = noteOnStandIns(outcomes, standInFolder);

  Indexed indexed = assembleCodeBase(workspace, std::move(setup), std::move(outcomes));
  if (ignoredSources > 0) {
    indexed.notes.push_back(fmt::format("left out {} that Git ignores; give a path to index it all the same",
                                        counted(ignoredSources, "source")));
  }
  if (guesses) indexed.notes.push_back(*guesses);
  if (lacksHeaders) {
    indexed.notes.push_back(inputs.compilations.empty()
                                ? cureForMissingHeaders(root)
                                : "headers are missing; if the build generates them, run it first");
  }
  return indexed;
}

CodeBaseSetup setupFor(const IndexRequest& request, const IndexInputs& inputs) {
  CodeBaseSetup setup{
      codeBaseName(request.name.empty() ? request.defaultName : request.name, inputs.root),
      inputs.root,
      {.hasDefaultName = request.name.empty(), .flags = request.flags, .directory = fs::current_path()}};
  for (const fs::path& path : request.paths) setup.origin.paths.push_back(resolved(path));
  if (!request.compileDatabase.empty()) {
    // If the file is a link, do not resolve it: it may later point to another build.
    const fs::path file = compileDatabaseAt(request.compileDatabase);
    setup.origin.compileDatabase = resolved(file.parent_path()) / file.filename();
  } else if (request.paths.empty()) {
    setup.origin.paths = {resolved(".")};
  }
  return setup;
}

// Returns the stored moves that apply to the request. Binaries and compile databases that moved with a
// checkout still hold the old paths.
std::vector<store::Move> movesOfInputs(const store::Workspace& workspace, const IndexRequest& request) {
  const fs::path input = !request.compileDatabase.empty() ? compileDatabaseAt(request.compileDatabase)
                         : request.paths.empty()          ? "."
                                                          : request.paths.front();
  for (auto& [name, origin] : store::undamagedOrigins(workspace)) {
    const bool isItsInput = std::ranges::count(origin.watchedFiles, resolved(input).native()) > 0;
    if (isItsInput ||
        (origin.method == store::IndexMethod::Build && host::isWithin(resolved(input), origin.root)))
      return std::move(origin.moves);
  }
  return {};
}

}  // namespace

void checkPaths(const IndexRequest& request) {
  setupFor(request, inputsFor(request));
}

Indexed index(store::Workspace& workspace, const IndexRequest& request) {
  followMoves(workspace);
  const IndexInputs inputs = inputsFor(request, movesOfInputs(workspace, request));
  CodeBaseSetup setup = setupFor(request, inputs);
  const std::optional<Predecessor> earlier = predecessorOf(workspace, setup);
  // Recorded tests are stored under the code base's name, so if there are any, a renamed folder keeps its old
  // name.
  if (earlier && !store::Recordings(workspace).tests(earlier->name).empty()) setup.name = earlier->name;
  Indexed indexed = indexInputs(workspace, inputs, std::move(setup),
                                earlier ? earlier->origin.codeFiles : Words(), request.jobs);
  if (earlier && earlier->name != indexed.codeBase.name && !indexed.codeBase.units.empty())
    workspace.remove(earlier->name);
  return indexed;
}

Indexed indexAgain(store::Workspace& workspace, const CodeBase& codeBase, const store::Origin& origin,
                   unsigned jobs) {
  CodeBaseSetup setup{codeBase.name, codeBase.root, origin};
  const IndexInputs inputs = inputsFor(workspace, codeBase, origin);
  if (!inputs.compilations.empty() && digestOfFile(origin.compileDatabase) == origin.compileDatabaseDigest)
    setup.earlierFiles = origin.codeFiles;
  return indexInputs(workspace, inputs, std::move(setup), origin.codeFiles, jobs);
}

}  // namespace saber::instrument
