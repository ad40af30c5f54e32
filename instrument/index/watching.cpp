#include "instrument/index/watching.h"

#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <set>

#include "host/files.h"
#include "host/paths.h"
#include "instrument/index/code_files.h"
#include "instrument/index/flags/arguments.h"
#include "instrument/index/ignored_files.h"
#include "instrument/index/paths.h"
#include "instrument/plugin/kept_module.h"
#include "store/sources.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// The kernel's file times may lag this much behind the clock.
constexpr std::chrono::milliseconds kFileTimeLag{10};

class Stamp {
public:
  explicit Stamp(fs::file_time_type settledBefore)
      : settledBefore_(std::chrono::file_clock::to_sys(settledBefore - kFileTimeLag).time_since_epoch()) {}

  void add(const std::string& file) {
    struct stat status{};
    hash_ = mix(hash_, host::digest(file));
    if (::stat(file.c_str(), &status) != 0) return;
    const std::chrono::nanoseconds changed = changeTimeOf(status);
    isSettled_ = isSettled_ && changed < settledBefore_;
    hash_ = mix(mix(mix(hash_, status.st_ino), status.st_size), changed.count());
  }

  Hash value() const { return isSettled_ ? hash_ : 0; }

private:
  std::chrono::nanoseconds settledBefore_;
  Hash hash_ = 1;
  bool isSettled_ = true;
};

// Drops the folders that lie inside another, and those of the system.
void keepOutermost(std::vector<std::string>& folders) {
  std::vector<std::string> outermost;
  for (const fs::path& folder : std::set<fs::path>(folders.begin(), folders.end())) {
    const bool isCovered = !outermost.empty() && host::isWithin(folder, outermost.back());
    if (!isCovered && !isSystemPath((folder / "").native())) outermost.push_back(folder);
  }
  folders = std::move(outermost);
}

std::vector<std::string> unbuiltAmong(const std::vector<std::string>& candidates, const store::Origin& origin,
                                      const CodeBase& codeBase) {
  if (candidates.empty()) return {};
  std::set<std::string> known;
  for (const store::InputFile& input : origin.inputs) known.insert(resolved(input.path));
  for (const FailedFile& failure : codeBase.failures) known.insert(failure.file);
  std::vector<std::string> unbuilt;
  std::optional<IgnoredFiles> ignored;
  for (const std::string& file : candidates) {
    const auto holdsFile = [&](const std::string& path) { return host::isWithin(file, path); };
    const bool isChosen = origin.paths.empty() || std::ranges::any_of(origin.paths, holdsFile);
    if (!isChosen || !holdsFile(codeBase.root) || known.contains(resolved(file))) continue;
    if (!ignored) ignored.emplace(codeBase.root);
    if (!ignored->contains(file)) unbuilt.push_back(file);
  }
  return unbuilt;
}

}  // namespace

FileScan scanFiles(const store::Origin& origin, fs::file_time_type settledBefore) {
  FileScan scan;
  Stamp stamp(settledBefore);
  for (const std::string& folder : origin.watchedFolders) {
    const CodeFiles found = findCodeFiles(folder);
    for (const fs::path& file : found.own) {
      scan.codeFiles.push_back(file);
      if (!isHeader(file)) scan.ownSources.push_back(file);
    }
    std::ranges::copy_if(found.others, std::back_inserter(scan.codeFiles), &isCodeFile);
    for (const fs::path& file : found.gitIgnore) stamp.add(file);
    for (const FailedFile& unreadable : found.unreadableFolders) stamp.add(unreadable.file);
  }
  std::ranges::sort(scan.codeFiles);
  for (const std::string& file : scan.codeFiles) stamp.add(file);
  for (const std::string& file : origin.watchedFiles) stamp.add(file);
  for (const store::InputFile& input : origin.inputs) {
    if (!std::ranges::binary_search(scan.codeFiles, input.path)) stamp.add(input.path);
  }
  scan.stamp = stamp.value();
  return scan;
}

Hash digestOfFile(const fs::path& file) {
  const auto text = store::presentSource(file);
  return text ? host::digest(*text) : 0;
}

std::vector<const store::InputFile*> changedInputs(const store::Origin& origin) {
  std::vector<const store::InputFile*> changed;
  for (const store::InputFile& input : origin.inputs) {
    if (digestOfFile(input.path) != input.digest) changed.push_back(&input);
  }
  return changed;
}

void watchInputs(store::Origin& origin, std::span<const IndexedFile* const> units) {
  std::map<std::pair<std::string_view, Hash>, std::vector<std::uint32_t>> readers;
  std::set<std::string> watched(origin.watchedFiles.begin(), origin.watchedFiles.end());
  for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
    for (const auto& [path, digest] : units[unit]->filesRead) {
      if (isSystemPath(path)) {
        watched.insert(path);
      } else {
        readers[{path, digest}].push_back(unit);
      }
    }
  }
  origin.watchedFiles.assign(watched.begin(), watched.end());
  origin.inputs.clear();
  for (auto& [file, indexes] : readers) {
    // A binary may have come without its sources, and a build may delete a source that it generated.
    std::error_code ignored;
    if (fs::exists(file.first, ignored))
      origin.inputs.push_back({std::string(file.first), file.second, std::move(indexes)});
  }
  keepOutermost(origin.watchedFolders);
}

void recordFileState(store::Origin& origin, const CodeBase& codeBase, fs::file_time_type started,
                     const std::vector<std::string>* earlierFiles) {
  FileScan scan = scanFiles(origin, started);
  std::erase_if(scan.ownSources, [&](const std::string& file) {
    return !earlierFiles || (std::ranges::binary_search(*earlierFiles, file) &&
                             std::ranges::count(origin.unbuiltSources, file) == 0);
  });
  origin.unbuiltSources = unbuiltAmong(scan.ownSources, origin, codeBase);
  origin.codeFiles = std::move(scan.codeFiles);
  origin.stamp = changedInputs(origin).empty() ? scan.stamp : 0;
}

}  // namespace saber::instrument
