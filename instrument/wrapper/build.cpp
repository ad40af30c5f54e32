#include "instrument/wrapper/build.h"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <map>
#include <thread>

#include "core/error.h"
#include "host/files.h"
#include "host/installation.h"
#include "host/paths.h"
#include "host/process.h"
#include "instrument/index/assemble.h"
#include "instrument/index/binary_indexer.h"
#include "instrument/index/flags/words.h"
#include "instrument/index/moves.h"
#include "instrument/index/paths.h"
#include "instrument/index/relocation.h"
#include "instrument/index/watching.h"
#include "instrument/wrapper/build_log.h"
#include "instrument/wrapper/build_outputs.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// Describes modules while the build goes on, since few builds keep every core busy. It only fills the cache.
class BackgroundIndexer {
public:
  // Until it is destroyed, it adds to `described` the modules that the workspace did not know.
  BackgroundIndexer(store::Workspace& workspace, fs::path log, std::set<Hash>& described)
      : workspace_(workspace),
        log_(std::move(log)),
        described_(described),
        thread_([this](const std::stop_token& stop) { follow(stop); }) {}

private:
  // This is short compared with a compilation.
  static constexpr std::chrono::milliseconds kPause{50};

  void follow(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any wake;
    for (std::size_t done = 0; !wake.wait_for(lock, stop, kPause, [&] { return stop.stop_requested(); });) {
      try {
        const std::vector<BuildLogEntry> entries = readBuildLog(log_);
        while (done < entries.size() && !stop.stop_requested()) describe(entries[done++], stop);
      } catch (const std::exception&) {
        // The build may be writing or removing the file. An error that persists is reported when the build
        // has ended.
      }
    }
  }

  void describe(const BuildLogEntry& entry, const std::stop_token& stop) {
    const auto binary = entry.event == BuildEvent::Wrote ? readBinary(entry.file) : std::nullopt;
    if (!binary) return;
    for (const KeptModule& module : binary->modules) {
      if (stop.stop_requested() || !seen_.insert(module.header.digest).second) continue;
      const IndexedFile outcome = indexModule(workspace_, module, log_.parent_path() / "module.bc");
      if (!outcome.wasCached) described_.insert(module.header.digest);
    }
  }

  store::Workspace& workspace_;
  fs::path log_;
  std::set<Hash>& described_;
  std::set<Hash> seen_;
  std::jthread thread_;
};

std::string prepended(const std::string& item, const char* variable) {
  const char* list = std::getenv(variable);
  return list && *list ? item + ':' + list : item;
}

// Builds paste CC into shell commands, so a path with odd characters is left for PATH to find.
std::string compilerSetting(std::string_view name) {
  const std::string path = host::installedProgram(name);
  return path.find_first_of(" \t\"'$&;()<>|*?#\\") == std::string::npos ? path : std::string(name);
}

int runBuild(store::Workspace& workspace, const BuildRequest& request, const fs::path& log,
             std::set<Hash>& described) {
  const host::Command command{
      .arguments = request.command,
      .directory = request.directory,
      .environment = {{"CC", compilerSetting("saber-cc")},
                      {"CXX", compilerSetting("saber-c++")},
                      {"PATH", prepended(host::installedProgram("saber-cc").parent_path(), "PATH")},
                      // Otherwise ccache would restore what an earlier release of the plugin made.
                      {"CCACHE_EXTRAFILES",
                       prepended(host::installedPart("saber-passes.so"), "CCACHE_EXTRAFILES")},
                      {kBuildLogVariable, log}},
      .output = host::Output::ToStderr};
  std::optional<BackgroundIndexer> backgroundIndexer;
  if (request.jobs > 1) backgroundIndexer.emplace(workspace, log, described);
  const host::Finished finished = host::run(command);
  if (!finished.errors.empty()) throw InputError(finished.errors + "; check the command after `--`");
  return finished.status;
}

FileSet freshOutputs(const BuildRequest& request, const std::vector<BuildLogEntry>& entries,
                     fs::file_time_type started) {
  FileSet files = objectsWrittenSince(request.directory, started);
  // As in `cmake --build ../out` and `make -C ../out`.
  for (const std::string& word : request.command) {
    std::error_code ignored;
    const fs::path folder = resolved(request.directory / word);
    const bool isBuildFolder =
        fs::exists(folder / "Makefile", ignored) || fs::exists(folder / "build.ninja", ignored);
    if (isBuildFolder && !host::isWithin(folder, request.directory))
      files.merge(objectsWrittenSince(folder, started));
  }
  for (const BuildLogEntry& entry : entries) {
    if (entry.event == BuildEvent::Wrote) files.insert(resolved(entry.file));
  }
  return files;
}

// A checkout that was renamed keeps its code base's name, which its recorded tests are stored under.
CodeBaseSetup setupFor(store::Workspace& workspace, const BuildRequest& request) {
  followMoves(workspace);
  std::string root = cmakeSourceFolder(request.directory);
  if (const auto move = moveOfBuildFolder(request.directory)) applyMoves({&*move, 1}, root);
  if (root.empty()) root = resolved(request.directory);
  CodeBaseSetup setup{codeBaseName(request.name, root),
                      root,
                      {.method = store::IndexMethod::Build, .hasDefaultName = request.name.empty()}};
  if (auto earlier = predecessorOf(workspace, setup)) {
    setup.name = std::move(earlier->name);
    setup.origin.moves = std::move(earlier->origin.moves);
  }
  return setup;
}

// After an edit that does not change the code, ccache restores an object with the file hashes of the earlier
// text. So for each object that this build wrote, take the current hashes of the files that have not changed
// since.
void acceptRestoredObjects(std::span<const Binary> binaries, fs::file_time_type started,
                           std::span<IndexedFile> outcomes) {
  std::map<Hash, fs::file_time_type> writtenAt;
  for (const Binary& binary : binaries) {
    const fs::file_time_type time = fs::last_write_time(binary.file);
    if (binary.kind != BinaryKind::Object || time < started) continue;
    for (const KeptModule& module : binary.modules) writtenAt[module.header.digest] = time;
  }
  std::map<std::string, Hash> digests;
  for (IndexedFile& outcome : outcomes) {
    const auto written = outcome.unit ? writtenAt.find(outcome.unit->digest) : writtenAt.end();
    if (written == writtenAt.end()) continue;
    for (FileRead& file : outcome.filesRead) {
      if (changedSince(file.path, written->second)) continue;
      if (!digests.contains(file.path)) digests[file.path] = digestOfFile(file.path);
      file.digest = digests[file.path];
    }
  }
}

void watchSourceFolders(CodeBaseSetup& setup, std::span<const IndexedFile> outcomes) {
  for (const IndexedFile& outcome : outcomes) {
    if (host::isWithin(outcome.source, setup.root))
      setup.origin.watchedFolders.push_back(fs::path(outcome.source).parent_path());
  }
}

}  // namespace

Built build(store::Workspace& workspace, const BuildRequest& request) {
  CodeBaseSetup setup = setupFor(workspace, request);
  const std::string name = setup.name;
  const host::ScratchFolder scratch;
  const fs::path log = scratch / "log";
  host::writeFile(log, "");
  // An interrupted build leaves this file behind. Its time lets the next build find the outputs of both.
  const fs::path mark = workspace.folder() / ("building-" + toHex(hashText(name)));
  if (!fs::exists(mark)) host::writeFile(mark, "", host::Access::OwnerOnly);
  const fs::file_time_type started = fs::last_write_time(mark);
  std::set<Hash> described;
  Built built{.status = runBuild(workspace, request, log, described)};

  const std::vector<BuildLogEntry> entries = readBuildLog(log);
  const std::vector<std::string> earlier = workspace.buildOutputs(name);
  std::vector<std::string> notes;
  const std::vector<Binary> binaries =
      currentBinaries(FileSet(earlier.begin(), earlier.end()), freshOutputs(request, entries, started),
                      setup.origin.moves, notes);
  // Store the outputs even after a failure, since the next build will not make them again.
  std::vector<std::string> outputs;
  for (const Binary& binary : binaries) outputs.push_back(binary.file);
  workspace.putBuildOutputs(name, outputs);
  fs::remove(mark);
  if (built.status != 0) return built;

  setup.started = fs::file_time_type::clock::now();
  std::vector<IndexedFile> outcomes = indexBinaries(workspace, binaries, setup.origin.moves, request.jobs);
  acceptRestoredObjects(binaries, started, outcomes);
  for (IndexedFile& outcome : outcomes) {
    if (outcome.unit && described.contains(outcome.unit->digest)) outcome.wasCached = false;
  }
  for (const BuildLogEntry& entry : entries) {
    if (entry.event != BuildEvent::CompiledPlainly) continue;
    outcomes.push_back({.source = resolved(entry.file), .error = entry.reason});
  }
  built.onlyConfigured = outcomes.empty() && std::ranges::count(entries, BuildEvent::RanConfigureCheck,
                                                                &BuildLogEntry::event) > 0;
  watchSourceFolders(setup, outcomes);
  built.indexed = assembleCodeBase(workspace, std::move(setup), std::move(outcomes));
  append(built.indexed.notes, notes);
  return built;
}

std::optional<Indexed> indexBuildOutputsAgain(store::Workspace& workspace, const CodeBase& codeBase,
                                              const store::Origin& origin, unsigned jobs) {
  if (changedInputs(origin).empty()) return std::nullopt;
  CodeBaseSetup setup{codeBase.name, codeBase.root, origin, origin.codeFiles};
  const std::vector<std::string> outputs = workspace.buildOutputs(codeBase.name);
  std::vector<std::string> notes;
  const std::vector<Binary> binaries =
      currentBinaries({outputs.begin(), outputs.end()}, {}, origin.moves, notes);
  std::vector<IndexedFile> outcomes = indexBinaries(workspace, binaries, origin.moves, jobs);
  // A unit that has not been compiled again stays as it is, with what is known of its files.
  const auto isKnown = [&](const IndexedFile& outcome) {
    return !outcome.unit || std::ranges::count(codeBase.units, outcome.unit->digest, &Unit::digest) > 0;
  };
  if (std::ranges::all_of(outcomes, isKnown)) return std::nullopt;

  FileSet sources;
  for (const IndexedFile& outcome : outcomes) sources.insert(outcome.source);
  for (const Unit& unit : codeBase.units) {
    if (!sources.contains(unit.source) && fs::exists(unit.source)) return std::nullopt;
  }
  for (const auto& [file, reason] : codeBase.failures) {
    if (!sources.contains(file)) outcomes.push_back({.source = file, .error = reason});
  }
  watchSourceFolders(setup, outcomes);
  return assembleCodeBase(workspace, std::move(setup), std::move(outcomes));
}

}  // namespace saber::instrument
