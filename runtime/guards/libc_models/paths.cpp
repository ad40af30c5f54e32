// Models of the functions that open, examine, make, rename and remove files by their paths. They work on the
// file system in memory (see files.h).
#include "runtime/guards/libc_models/paths.h"

#include <unistd.h>

#include <climits>
#include <cstdlib>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/scratch.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

constexpr mode_t kPermittedByUmask = 0755;

File* makeFile(const Path& path, mode_t type, mode_t permissions) {
  File* file = makeInScratch<File>("", type | (permissions & kPermittedByUmask));
  file->isListed = true;
  return linkFile(path.absolute, *file) ? file : nullptr;
}

File* fileToOpen(const Path& path, int flags, mode_t permissions) {
  if ((flags & O_TMPFILE) == O_TMPFILE)
    return path.findDirectory() != nullptr ? makeInScratch<File>() : nullptr;
  if ((flags & O_DIRECTORY) != 0) return path.findDirectory();
  if ((flags & O_CREAT) == 0) return path.find();
  if (path.needsDirectory) return errno = EISDIR, nullptr;
  // Whether the file exists does not matter if it is overwritten, so the source is not asked.
  const bool overwrites = (flags & (O_TRUNC | O_EXCL)) == O_TRUNC && !isKnownPath(path.absolute);
  const int before = errno;
  File* file = overwrites ? nullptr : path.find();
  if (file != nullptr) return (flags & O_EXCL) != 0 ? (errno = EEXIST, nullptr) : file;
  errno = before;
  return makeFile(path, S_IFREG, permissions);
}

int openAt(int directory, const char* path, int flags, mode_t permissions) {
  Stream* stream = openStream(directory, path, flags, permissions, "open other than to read a file");
  return stream != nullptr ? addDescriptor(*stream) : -1;
}

File* findAt(int directory, const char* text) {
  const auto path = readPath(text, directory);
  return path ? path->find() : nullptr;
}

int describeAt(int directory, const char* path, struct stat* status, int flags) {
  if ((flags & AT_EMPTY_PATH) != 0 && readText(path).empty()) {
    const Stream* stream = streamOf(directory, "fstatat");
    return stream != nullptr ? describeFile(stream->input(), status) : -1;
  }
  const File* file = findAt(directory, path);
  return file != nullptr ? describeFile(*file, status) : -1;
}

int checkAccessAt(int directory, const char* path, int wanted) {
  const File* file = findAt(directory, path);
  if (file == nullptr) return -1;
  constexpr unsigned kOwnerShift = 6;
  return (wanted & ~(file->mode >> kOwnerShift) & S_IRWXO) == 0 ? 0 : failWith(EACCES);
}

ssize_t readLinkAt(int directory, const char* path) {
  return findAt(directory, path) != nullptr ? failWith(EINVAL) : -1;
}

int makeDirectoryAt(int directory, const char* text, mode_t permissions) {
  requireFileSource("mkdir");
  const auto path = readPath(text, directory);
  if (!path) return -1;
  const int before = errno;
  if (findFile(path->absolute, FileKind::Directory) != nullptr) return failWith(EEXIST);
  errno = before;
  return makeFile(*path, S_IFDIR, permissions) != nullptr ? 0 : -1;
}

// Checks that a file can be removed, or replaced by another, whose kind is given.
bool canRemove(const Path& path, const File& file, bool asDirectory) {
  if (file.isDirectory() != asDirectory) return errno = asDirectory ? ENOTDIR : EISDIR, false;
  if (asDirectory && nextEntry(path.absolute)) return errno = ENOTEMPTY, false;
  return true;
}

int unlinkAt(int directory, const char* text, int flags) {
  const bool asDirectory = (flags & AT_REMOVEDIR) != 0;
  requireFileSource(asDirectory ? "rmdir" : "unlink");
  const auto path = readPath(text, directory);
  const File* file = !path ? nullptr : asDirectory ? path->findDirectory() : path->find();
  if (file == nullptr || !canRemove(*path, *file, asDirectory)) return -1;
  return unlinkFile(path->absolute), 0;
}

int removePath(const char* path) {
  requireFileSource("remove");
  const File* file = findAt(AT_FDCWD, path);
  return file != nullptr ? unlinkAt(AT_FDCWD, path, file->isDirectory() ? AT_REMOVEDIR : 0) : -1;
}

int renameAt(int fromDirectory, const char* fromText, int toDirectory, const char* toText) {
  requireFileSource("rename");
  const auto from = readPath(fromText, fromDirectory);
  const auto to = readPath(toText, toDirectory);
  File* file = from && to ? from->find() : nullptr;
  if (file == nullptr) return -1;
  if (to->needsDirectory && !file->isDirectory()) return failWith(ENOTDIR);
  if (file->isDirectory() && from->absolute != to->absolute &&
      (from->absolute == "/" || to->absolute.starts_with(joinInScratch({from->absolute, "/"})))) {
    return failWith(EINVAL);
  }
  const int before = errno;
  const File* replaced = isKnownPath(to->absolute) ? findFile(to->absolute, FileKind::Regular) : nullptr;
  errno = before;
  if (replaced == file) return 0;
  if (replaced != nullptr && !canRemove(*to, *replaced, file->isDirectory())) return -1;
  if (file->isDirectory()) nextEntry(from->absolute);  // its files must be known under their old names
  if (!linkFile(to->absolute, *file)) return -1;
  if (file->isDirectory()) moveChildren(from->absolute, to->absolute);
  return unlinkFile(from->absolute), 0;
}

int linkAt(int fromDirectory, const char* from, int toDirectory, const char* toText) {
  requireFileSource("link");
  File* file = findAt(fromDirectory, from);
  const auto to = file != nullptr ? readPath(toText, toDirectory) : std::nullopt;
  if (!to) return -1;
  if (findFile(to->absolute, FileKind::Regular) != nullptr) return failWith(EEXIST);
  if (to->needsDirectory) return failWith(ENOENT);
  if (file->isDirectory()) return failWith(EPERM);
  return linkFile(to->absolute, *file) ? 0 : -1;
}

int truncatePath(const char* path, off_t size) {
  requireFileSource("truncate");
  if (size < 0) return failWith(EINVAL);
  File* file = findAt(AT_FDCWD, path);
  if (file == nullptr) return -1;
  return file->isDirectory() ? failWith(EISDIR) : (file->resize(size), 0);
}

// Writes a path to the user's buffer, or to a new block if there is none.
char* returnPath(std::string_view path, char* to) {
  if (to == nullptr) to = static_cast<char*>(std::malloc(path.size() + 1));
  return writeText(to, path), to;
}

char* getWorkingDirectory(char* to, std::size_t capacity) {
  const std::string_view path = workingDirectory();
  if (capacity == 0) return to == nullptr ? returnPath(path, nullptr) : (errno = EINVAL, nullptr);
  if (capacity <= path.size()) return errno = ERANGE, nullptr;
  return returnPath(path, to != nullptr ? to : static_cast<char*>(std::malloc(capacity)));
}

int changeDirectory(const char* text) {
  requireFileSource("chdir");
  const auto path = readPath(text);
  if (!path || path->findDirectory() == nullptr) return -1;
  return setWorkingDirectory(path->absolute), 0;
}

char* resolvePath(const char* text, char* to) {
  if (text == nullptr) return errno = EINVAL, nullptr;
  const auto path = readPath(text);
  return path && path->find() != nullptr ? returnPath(path->absolute, to) : nullptr;
}

// Replaces the six X before the suffix, so that the name is one that the call has not used. It is the same in
// every variant, so that the files of two calls can be compared.
std::optional<Path> chooseTemporaryPath(char* pattern, int suffixSize) {
  constexpr std::string_view kPlaceholder = "XXXXXX";
  const std::string_view text = readText(pattern);
  if (suffixSize < 0 || std::cmp_greater(suffixSize, text.size()) ||
      !text.substr(0, text.size() - suffixSize).ends_with(kPlaceholder)) {
    return errno = EINVAL, std::nullopt;
  }
  char* letters = pattern + text.size() - suffixSize - kPlaceholder.size();
  checkWrite(letters, kPlaceholder.size());
  for (;;) {
    constexpr unsigned kLetters = 26;
    unsigned number = libraryState.temporaryNames++;
    for (std::size_t index = kPlaceholder.size(); index-- > 0; number /= kLetters)
      letters[index] = static_cast<char>('a' + number % kLetters);
    const auto path = readPath(pattern);
    if (!path || !isKnownPath(path->absolute)) return path;
  }
}

// Makes a temporary file, which is reported as a change only if the call leaves it behind.
File* makeTemporary(char* pattern, int suffixSize, mode_t type, mode_t permissions) {
  const auto path = chooseTemporaryPath(pattern, suffixSize);
  if (!path) return nullptr;
  assumeMissing(path->absolute);
  return makeFile(*path, type, permissions);
}

int openTemporary(char* pattern, int suffixSize, int flags) {
  requireFileSource("mkstemp");
  File* file = makeTemporary(pattern, suffixSize, S_IFREG, S_IRUSR | S_IWUSR);
  return file != nullptr ? addDescriptor(*makeInScratch<Stream>(*file, *file, O_RDWR | (flags & O_APPEND)))
                         : -1;
}

char* makeTemporaryDirectory(char* pattern) {
  requireFileSource("mkdtemp");
  return makeTemporary(pattern, 0, S_IFDIR, S_IRWXU) != nullptr ? pattern : nullptr;
}

char* nameTemporary(char* pattern) {
  const auto path = chooseTemporaryPath(pattern, 0);
  if (path) assumeMissing(path->absolute);
  if (!path) storeChecked(pattern, '\0');
  return pattern;
}

void addTemporaryFiles() {
  provide({"mkostemps", "mkostemps64"}, openTemporary);
  provide({"mkstemp", "mkstemp64"}, +[](char* pattern) { return openTemporary(pattern, 0, 0); });
  provide(
      {"mkostemp", "mkostemp64"}, +[](char* pattern, int flags) { return openTemporary(pattern, 0, flags); });
  provide(
      {"mkstemps", "mkstemps64"},
      +[](char* pattern, int suffix) { return openTemporary(pattern, suffix, 0); });
  provide({"mkdtemp"}, makeTemporaryDirectory);
  provide({"mktemp"}, nameTemporary);
  static char* const kName = libraryBuffer(L_tmpnam);
  provide(
      {"tmpnam", "tmpnam_r"},
      +[](char* to) { return nameTemporary(returnPath("/tmp/fileXXXXXX", to != nullptr ? to : kName)); });
}

}  // namespace

File* Path::find(FileKind kind) const {
  File* file = findFile(absolute, needsDirectory ? FileKind::Directory : kind);
  if (file != nullptr && needsDirectory && !file->isDirectory()) return errno = ENOTDIR, nullptr;
  return file;
}

std::optional<Path> readPath(const char* text, int directory) {
  std::string_view base = workingDirectory();
  const std::string_view path = readText(text);
  if (path.empty()) return errno = ENOENT, std::nullopt;
  if (directory != AT_FDCWD && !path.starts_with('/')) {
    const Stream* stream = streamOf(directory, "openat");
    if (stream == nullptr) return std::nullopt;
    if (!stream->input().isDirectory()) return errno = ENOTDIR, std::nullopt;
    base = stream->path;
  }
  const std::string_view absolute = absolutePath(base, path);
  for (std::size_t start = 0; start < absolute.size();) {
    const std::size_t end = std::min(absolute.find('/', start + 1), absolute.size());
    if (end - start > NAME_MAX + 1 || end >= PATH_MAX) return errno = ENAMETOOLONG, std::nullopt;
    start = end;
  }
  return Path{absolute, path.ends_with('/') || path.ends_with("/.")};
}

Stream* openStream(int directory, const char* text, int flags, mode_t permissions,
                   std::string_view function) {
  const bool changes = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != O_RDONLY;
  if (changes) requireFileSource(function);
  const auto path = readPath(text, directory);
  File* file = path ? fileToOpen(*path, flags, permissions) : nullptr;
  if (file == nullptr) return nullptr;
  if (changes && file->isDirectory()) return errno = EISDIR, nullptr;
  if ((flags & O_TRUNC) != 0) file->resize(0);
  Stream* stream = makeInScratch<Stream>(*file, *file, flags);
  stream->path = path->absolute;
  return stream;
}

int describeFile(const File& file, struct stat* status) {
  constexpr off_t kBlockSize = 512;
  constexpr time_t kStartOfClock = 1'000'000'000;
  struct stat known{};
  known.st_dev = 1;
  known.st_ino = file.inode;
  known.st_mode = file.mode;
  known.st_nlink = 1;
  known.st_size = static_cast<off_t>(file.isDirectory() ? kPageSize : file.contents().size());
  known.st_blksize = kPageSize;
  known.st_blocks = (known.st_size + kBlockSize - 1) / kBlockSize;
  // The age of a file follows its size, so that the source can make either of two files the newer one.
  known.st_atime = known.st_ctime = known.st_mtime =
      kStartOfClock - (file.wasWritten() ? 0 : 1 + known.st_size);
  return storeChecked(status, known), 0;
}

void addPathFunctions() {
  using Text = const char*;
  provide({"openat", "openat64", "__openat_2", "__openat64_2"}, openAt);
  provide(
      {"open", "open64", "__open_2", "__open64_2"},
      +[](Text path, int flags, mode_t permissions) { return openAt(AT_FDCWD, path, flags, permissions); });
  provide(
      {"creat", "creat64"}, +[](Text path, mode_t permissions) {
        return openAt(AT_FDCWD, path, O_WRONLY | O_CREAT | O_TRUNC, permissions);
      });

  provide({"fstatat", "fstatat64"}, describeAt);
  provide(
      {"stat", "stat64", "lstat", "lstat64"},
      +[](Text path, struct stat* status) { return describeAt(AT_FDCWD, path, status, 0); });
  provide({"faccessat"}, checkAccessAt);
  provide(
      {"access", "eaccess", "euidaccess"},
      +[](Text path, int wanted) { return checkAccessAt(AT_FDCWD, path, wanted); });
  provide({"readlinkat", "__readlinkat_chk"}, readLinkAt);
  provide({"readlink", "__readlink_chk"}, +[](Text path) { return readLinkAt(AT_FDCWD, path); });

  provide({"mkdirat"}, makeDirectoryAt);
  provide(
      {"mkdir"}, +[](Text path, mode_t permissions) { return makeDirectoryAt(AT_FDCWD, path, permissions); });
  provide({"unlinkat"}, unlinkAt);
  provide({"unlink"}, +[](Text path) { return unlinkAt(AT_FDCWD, path, 0); });
  provide({"rmdir"}, +[](Text path) { return unlinkAt(AT_FDCWD, path, AT_REMOVEDIR); });
  provide({"remove"}, removePath);
  provide({"renameat"}, renameAt);
  provide({"rename"}, +[](Text from, Text to) { return renameAt(AT_FDCWD, from, AT_FDCWD, to); });
  provide({"linkat"}, linkAt);
  provide({"link"}, +[](Text from, Text to) { return linkAt(AT_FDCWD, from, AT_FDCWD, to); });
  provide({"truncate", "truncate64"}, truncatePath);

  provide({"getcwd", "__getcwd_chk"}, getWorkingDirectory);
  provide({"get_current_dir_name"}, +[] { return getWorkingDirectory(nullptr, 0); });
  provide({"chdir"}, changeDirectory);
  provide({"realpath", "__realpath_chk"}, resolvePath);
  provide({"canonicalize_file_name"}, +[](Text path) { return resolvePath(path, nullptr); });
  addTemporaryFiles();
}

}  // namespace saber::guards
