#include "instrument/index/shared_compilations.h"

#include <algorithm>
#include <map>

#include "core/text.h"
#include "core/wire.h"
#include "host/files.h"
#include "instrument/index/flags/portable.h"
#include "instrument/index/paths.h"
#include "instrument/index/search_folders.h"
#include "store/folder_cache.h"

namespace saber::instrument {
namespace {

using store::CacheKind;
using FileList = std::vector<PortablePath>;

// A source reads other files on a branch whose headers differ.
constexpr std::size_t kMostFileLists = 8;

// Each path in the other members has been replaced by its position in `paths`.
struct Entry {
  FileList paths;
  std::vector<Hash> droppedFlags;  // as hashes, because an unknown flag may hold a path
  Words flags;
  Words dialect;
  std::vector<TemplateFunction> templates;
  std::optional<Unit> unit;  // its `digest` is that of the bitcode alone
  // If there is no unit: the absolute path that starts the error message, if any, and the rest of the
  // message.
  std::optional<PortablePath> errorFile;
  std::string errorText;
  SABER_SERIALIZE(paths, droppedFlags, flags, dialect, templates, unit, errorFile, errorText)
};

// `change` takes a path and returns what replaces it.
template <class Change>
void changeFiles(Entry& entry, Change change) {
  std::map<std::string, std::string> known;
  const auto apply = [&](std::string& path) {
    if (!known.contains(path)) known[path] = change(path);
    path = known[path];
  };
  for (Function& function : entry.unit->functions) apply(function.file);
  for (TemplateFunction& function : entry.templates) apply(function.file);
}

// A forced include that is searched for is no path. It starts with neither a slash nor this mark.
constexpr char kPositionMark = '\0';

template <class Change>
void changeFlags(Entry& entry, char start, Change change) {
  for (std::string& word : entry.flags) {
    const std::size_t at = word.find(start);
    if (at == std::string::npos) continue;
    const Argument flag{.option = word.substr(0, at)};
    if (namesIncludeFolder(flag) || flag.option == "-include") word = flag.option + change(word.substr(at));
  }
}

// Returns nothing for an error with a path that could not be restored in another checkout.
std::optional<Entry> entryFor(const IndexedFile& outcome, const SearchFolders& folders,
                              const FileList& files) {
  Entry entry{{}, {}, outcome.flags, outcome.compilation.dialects.front(), outcome.templates, outcome.unit};
  for (const std::string& flag : outcome.droppedFlags) entry.droppedFlags.push_back(hashText(flag));
  const auto positionOf = [&](PortablePath path) {
    entry.paths.push_back(std::move(path));
    return kPositionMark + std::to_string(entry.paths.size() - 1);
  };
  if (!entry.unit) {
    const std::string file =
        outcome.error.starts_with('/') ? outcome.error.substr(0, outcome.error.find(':')) : "";
    entry.errorText = outcome.error.substr(file.size());
    const bool namesOtherPath = entry.errorText.find('/', entry.errorText.find(':')) != std::string::npos;
    if (namesOtherPath || (!file.empty() && folders.local(folders.portable(file)).native() != file))
      return std::nullopt;
    if (!file.empty()) entry.errorFile = folders.portable(file);
    return entry;
  }
  // A function's file has its links resolved, and the folders do not.
  changeFiles(entry, [&](const std::string& path) {
    const auto read = std::ranges::find_if(files, [&](const PortablePath& file) {
      return file.name.ends_with(std::filesystem::path(path).filename().native()) &&
             resolved(folders.local(file)) == path;
    });
    return positionOf(read != files.end() ? *read : folders.portable(path));
  });
  changeFlags(entry, '/', [&](const std::string& path) { return positionOf(folders.portable(path)); });
  entry.unit->source.clear();
  return entry;
}

void restorePaths(Entry& entry, const SearchFolders& folders) {
  const auto pathAt = [&](const std::string& position) {
    return folders.local(entry.paths.at(std::stoul(position.substr(1)))).string();
  };
  changeFiles(entry, [&](const std::string& position) { return resolved(pathAt(position)); });
  changeFlags(entry, kPositionMark, pathAt);
}

// Returns nothing if the result depends on this machine's processor.
std::optional<Hash> keyOf(const SharedCompilation& shared, const SearchFolders& folders) {
  const Compilation& compilation = shared.compilation;
  const Words& flags = folders.flagsWithoutFolders();
  if (std::ranges::count(flags, "-march=native") > 0) return std::nullopt;
  const Hash request = mix(compilation.templates.positions, compilation.spareIncludeFlags.size());
  return mix(mix(mix(shared.compiler, host::digest(wire::encode(flags))), request),
             shared.digestOf(compilation.source));
}

std::vector<FileList> fileListsIn(const store::FolderCache& cache, Hash key) {
  const auto bytes = cache.find(CacheKind::FilesRead, key);
  return bytes ? wire::decode<std::vector<FileList>>(*bytes) : std::vector<FileList>();
}

}  // namespace

std::optional<IndexedFile> fetch(const SharedCompilation& shared) {
  const store::FolderCache& cache = *shared.workspace.sharedCache();
  const SearchFolders folders(shared.compilation);
  const std::optional<Hash> key = keyOf(shared, folders);
  if (!key) return std::nullopt;
  for (const FileList& files : fileListsIn(cache, *key)) {
    const auto bytes =
        cache.find(CacheKind::Compilation, mix(*key, folders.digestOfFiles(files, shared.digestOf)));
    if (!bytes) continue;
    auto entry = wire::decode<Entry>(*bytes);
    const std::string source = resolved(shared.compilation.source);
    if (entry.unit) {
      const auto bitcode = cache.find(CacheKind::Bitcode, entry.unit->digest);
      if (!bitcode) continue;
      restorePaths(entry, folders);
      entry.unit->source = source;
      entry.unit->digest = unitDigest(source, *bitcode);
      shared.workspace.putBitcode(entry.unit->digest, *bitcode);
    }
    IndexedFile outcome{
        .source = source,
        .unit = std::move(entry.unit),
        .error = (entry.errorFile ? folders.local(*entry.errorFile).string() : "") + entry.errorText,
        .wasCached = true,
        .flags = std::move(entry.flags),
        .templates = std::move(entry.templates),
        .compilation = shared.compilation};
    outcome.compilation.dialects = {entry.dialect};
    for (const Argument& flag : shared.compilation.flags) {
      const std::string text = join(flag.words, " ");
      if (std::ranges::count(entry.droppedFlags, hashText(text)) > 0) outcome.droppedFlags.push_back(text);
    }
    for (const PortablePath& file : files) {
      const std::string path = folders.local(file);
      outcome.filesRead.push_back({path, shared.digestOf(path)});
    }
    return outcome;
  }
  return std::nullopt;
}

void publish(const SharedCompilation& shared, const IndexedFile& outcome) {
  const store::FolderCache& cache = *shared.workspace.sharedCache();
  const SearchFolders folders(shared.compilation);
  const std::optional<Hash> key = keyOf(shared, folders);
  if (!key) return;
  FileList files;
  for (const FileRead& file : outcome.filesRead) {
    // A ".." after a link does not lead where it seems to.
    const bool isAsWritten =
        shared.digestOf(std::filesystem::path(file.path).lexically_normal()) == file.digest;
    files.push_back(folders.portable(isAsWritten ? file.path : resolved(file.path).native()));
  }

  const Hash resultKey = mix(*key, folders.digestOfFiles(files, shared.digestOf));
  const Hash bitcodeKey = outcome.unit ? shared.workspace.bitcodeDigest(outcome.unit->digest) : 0;
  if (outcome.unit && (!outcome.wasCached || !cache.contains(CacheKind::Bitcode, bitcodeKey)))
    cache.put(CacheKind::Bitcode, bitcodeKey, shared.workspace.bitcode(outcome.unit->digest));
  if (!outcome.wasCached || !cache.contains(CacheKind::Compilation, resultKey)) {
    std::optional<Entry> entry = entryFor(outcome, folders, files);
    if (!entry) return;
    if (entry->unit) entry->unit->digest = bitcodeKey;
    cache.put(CacheKind::Compilation, resultKey, wire::encode(*entry));
  }

  // Another writer may replace the lists meanwhile, which only costs a compilation.
  std::vector<FileList> lists = fileListsIn(cache, *key);
  if (std::ranges::count(lists, files) > 0) return;
  lists.insert(lists.begin(), std::move(files));
  lists.resize(std::min(lists.size(), kMostFileLists));
  cache.put(CacheKind::FilesRead, *key, wire::encode(lists));
}

}  // namespace saber::instrument
