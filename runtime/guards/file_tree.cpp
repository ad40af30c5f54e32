#include "runtime/guards/file_tree.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <climits>
#include <string>

#include "core/hash.h"
#include "core/random.h"
#include "runtime/guards/call.h"
#include "runtime/guards/files.h"
#include "runtime/guards/scratch.h"

namespace saber::guards {
namespace {

constexpr std::uint64_t kFuelPerLookUp = 16;
constexpr mode_t kDirectoryMode = S_IFDIR | 0755;
// A directory starts with at most this many files, so that listing one does not ask the source for many.
constexpr int kMostInitialEntries = 4;
constexpr std::string_view kDescriptorPrefix = "descriptor ";

struct Entry {
  File* file = nullptr;  // null if it is known not to exist
  bool mayHaveExisted = false;
  bool wasReplaced = false;
};

struct Tree {
  // By path. The output of an inherited descriptor is here too, under a name that is no absolute path.
  ScratchMap<std::string_view, Entry> entries;
  std::string_view firstDirectory;
  std::string_view workingDirectory;
  std::uint32_t inodes = 0;
};

Tree* usedTree = nullptr;
FileSource* source = nullptr;

// The files of a call that has no source. Like the clock they change with the variant, so saber sees that a
// function depends on them.
std::optional<std::string_view> contentsInVariant(std::string_view path) {
  // This is enough for several blocks of a hash function, or several lines.
  constexpr std::size_t kLargestFile = 256;
  constexpr std::size_t kPathsPerMissing = 4;
  static const auto kText = [] {
    constexpr std::string_view kAlphabet = "abcxyzABC0123456789   \n\n,=#-.";
    std::array<char, 16 * kLargestFile> text{};
    Random random(0);
    for (char& character : text) character = random.pick(kAlphabet);
    return text;
  }();
  // What is missing under one variant exists under the next.
  if ((hashText(path) + call.conditions.variant) % kPathsPerMissing == 0) return std::nullopt;
  Random random(hashText(path, call.conditions.variant));
  const std::size_t start = random.below(kText.size() - kLargestFile);
  return std::string_view(kText.data() + start, random.below(kLargestFile));
}

std::optional<std::string_view> initialContents(std::string_view name) {
  const int error = errno;
  call.inUserCode = false;
  const auto contents = source != nullptr ? source->contentsOf(name) : contentsInVariant(name);
  call.inUserCode = true;
  errno = error;
  return contents;
}

std::string_view withNumber(std::string_view prefix, int number) {
  char digits[16];
  return joinInScratch({prefix, {digits, std::to_chars(digits, std::end(digits), number).ptr}});
}

std::string_view parentOf(std::string_view path) {
  return path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

File* numbered(File* file) {
  if (file->inode == 0) file->inode = ++usedTree->inodes;
  return file;
}

// Records a directory that existed before the call, and those above it.
void assumeDirectory(std::string_view path) {
  for (; !usedTree->entries.contains(path); path = parentOf(path))
    usedTree->entries[path] = {numbered(makeInScratch<File>("", kDirectoryMode)), true};
}

Tree& tree() {
  requireStackSpace();
  if (usedTree != nullptr) return *usedTree;
  usedTree = makeInScratch<Tree>();
  usedTree->workingDirectory = usedTree->firstDirectory = withNumber("/home/user", call.conditions.variant);
  for (const std::string_view path : {usedTree->firstDirectory, {"/tmp"}, {"/dev"}}) assumeDirectory(path);
  usedTree->entries["/dev/null"] = {numbered(makeInScratch<File>("", mode_t{S_IFCHR | 0666})), true};
  return *usedTree;
}

// The name by which the source and the worker know a path.
std::string_view nameOf(std::string_view path) {
  const std::string_view first = usedTree->firstDirectory;
  if (!path.starts_with(first) || !path.substr(first.size()).starts_with('/')) return path;
  const std::string_view relative = path.substr(first.size() + 1);
  return relative.starts_with(kDescriptorPrefix) ? path : relative;
}

// Returns the nearest known directory above a path, or null if the path's own directory cannot exist.
File* directoryAbove(std::string_view path) {
  const auto& entries = tree().entries;
  for (std::string_view above = parentOf(path);; above = parentOf(above)) {
    burn(kFuelPerLookUp);
    const auto known = entries.find(above);
    if (known == entries.end()) continue;
    File* file = known->second.file;
    if (file != nullptr && !file->isDirectory()) return errno = ENOTDIR, nullptr;
    if (file == nullptr || (file->isListed && above != parentOf(path))) return errno = ENOENT, nullptr;
    return file;
  }
}

std::string_view prefixOfChildren(std::string_view directory) {
  return directory == "/" ? directory : joinInScratch({directory, "/"});
}

// Looks up the files that a directory's text names. Any other unknown name in it is then missing.
void listDirectory(std::string_view path) {
  File* directory = findFile(path, FileKind::Directory);
  if (directory == nullptr || directory->isListed) return;
  std::string_view names = directory->contents();
  for (int count = 0; count < kMostInitialEntries && !names.empty(); ++count) {
    const std::string_view name = names.substr(0, names.find('\n'));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    const bool isValid = name.size() <= NAME_MAX && name.find_first_not_of('.') != std::string_view::npos &&
                         name.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos;
    if (isValid) findFile(absolutePath(path, name), FileKind::Regular);
  }
  directory->isListed = true;
}

}  // namespace

std::string_view absolutePath(std::string_view directory, std::string_view path) {
  if (path.starts_with('/') || directory == "/") directory = {};
  burn(kFuelPerLookUp + directory.size() / 8 + path.size());
  char* const text = allocateScratch(directory.size() + path.size() + 1);
  std::size_t size = directory.copy(text, directory.size());
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    if (name == "..") {
      size = size == 0 ? 0 : std::string_view(text, size).rfind('/');
    } else if (!name.empty() && name != ".") {
      text[size++] = '/';
      size += name.copy(text + size, name.size());
    }
  }
  return size == 0 ? "/" : std::string_view(text, size);
}

std::string_view workingDirectory() {
  return tree().workingDirectory;
}

void setWorkingDirectory(std::string_view path) {
  tree().workingDirectory = path;
}

bool hasFileSource() {
  return source != nullptr;
}

void requireFileSource(std::string_view function) {
  tree();
  if (source == nullptr) endAsForbidden(function);
}

File* findFile(std::string_view path, FileKind kind) {
  const File* above = directoryAbove(path);
  if (above == nullptr) return nullptr;
  const auto [place, isNew] = tree().entries.try_emplace(path);
  Entry& entry = place->second;
  if (isNew && !above->isListed) {
    if (const auto contents = initialContents(nameOf(path))) {
      File* file = kind == FileKind::Directory ? makeInScratch<File>(*contents, kDirectoryMode)
                                               : makeInScratch<File>(*contents);
      entry = {numbered(file), true};
      assumeDirectory(parentOf(path));
    }
  }
  if (entry.file == nullptr) errno = ENOENT;
  return entry.file;
}

bool isKnownPath(std::string_view path) {
  return tree().entries.contains(path);
}

void assumeMissing(std::string_view path) {
  tree().entries.try_emplace(path);
}

bool linkFile(std::string_view path, File& file) {
  const File* above = directoryAbove(path);
  if (above == nullptr) return false;
  assumeDirectory(parentOf(path));
  Entry& entry = tree().entries.try_emplace(path, Entry{.mayHaveExisted = !above->isListed}).first->second;
  entry.file = numbered(&file);
  entry.wasReplaced = true;
  return true;
}

void unlinkFile(std::string_view path) {
  Entry& entry = tree().entries[path];
  entry.file = nullptr;
  entry.wasReplaced = true;
}

void moveChildren(std::string_view from, std::string_view to) {
  for (auto child = nextEntry(from); child; child = nextEntry(from, child->name)) {
    const std::string_view oldPath = absolutePath(from, child->name);
    const std::string_view newPath = absolutePath(to, child->name);
    linkFile(newPath, *child->file);
    if (child->file->isDirectory()) moveChildren(oldPath, newPath);
    unlinkFile(oldPath);
  }
}

std::optional<DirectoryEntry> nextEntry(std::string_view directory, std::string_view after) {
  listDirectory(directory);
  const std::string_view prefix = prefixOfChildren(directory);
  const auto& entries = tree().entries;
  for (auto entry = entries.upper_bound(joinInScratch({prefix, after}));
       entry != entries.end() && entry->first.starts_with(prefix); ++entry) {
    burn(kFuelPerLookUp);
    const std::string_view name = entry->first.substr(prefix.size());
    if (entry->second.file != nullptr && name.find('/') == std::string_view::npos)
      return DirectoryEntry{name, entry->second.file};
  }
  return std::nullopt;
}

Stream* inheritedStream(int descriptor) {
  auto& entries = tree().entries;
  burn(kFuelPerLookUp);
  const std::string_view name = withNumber(kDescriptorPrefix, descriptor);
  const auto contents = initialContents(name);
  if (!contents) return nullptr;
  File* output = makeInScratch<File>();
  entries[name] = {output};
  return makeInScratch<Stream>(*numbered(makeInScratch<File>(*contents)), *output, O_RDWR);
}

void resetFileTree() {
  usedTree = nullptr;
  source = nullptr;
}

void useFiles(FileSource& files) {
  source = &files;
}

bool filesWereUsed() {
  return usedTree != nullptr;
}

void forEachChangedFile(FunctionRef<void(std::string_view, std::optional<std::string_view>)> visit) {
  if (usedTree == nullptr) return;
  std::map<std::string, std::optional<std::string_view>> changes;
  for (const auto& [path, entry] : usedTree->entries) {
    const std::string_view name = nameOf(path);
    if (entry.file == nullptr) {
      if (entry.wasReplaced && entry.mayHaveExisted) changes.emplace(name, std::nullopt);
    } else if (entry.file->isDirectory()) {
      if (entry.wasReplaced) changes.emplace(std::string(name) + '/', "");
    } else if (entry.wasReplaced || entry.file->wasWritten()) {
      changes.emplace(name, entry.file->contents());
    }
  }
  for (const auto& [name, contents] : changes) visit(name, contents);
}

}  // namespace saber::guards
