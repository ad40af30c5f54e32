// Models of open, read and the other functions on descriptors. No real file is ever opened: whether a path
// exists, and what it holds, is derived from the variant, like the clock. So a function that reads files can
// run, and saber sees that it depends on them.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "core/hash.h"
#include "core/random.h"
#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

// This is enough for several blocks of a hash function, or several lines.
constexpr std::size_t kLargestFile = 256;
constexpr std::string_view kAlphabet = "abcxyzABC0123456789   \n\n,=#-.";
constexpr std::size_t kPathsPerMissing = 4;

// Files are parts of this text, which no call can change.
const std::array<char, 16 * kLargestFile> kContents = [] {
  std::array<char, 16 * kLargestFile> text{};
  Random random(0);
  for (char& character : text) character = random.pick(kAlphabet);
  return text;
}();

int fail(int error) {
  errno = error;
  return -1;
}

int openPath(const char* path, int flags) {
  const std::string_view name = readText(path);
  if ((flags & (O_ACCMODE | O_CREAT | O_TRUNC | O_DIRECTORY)) != O_RDONLY)
    endAsForbidden("open other than to read a file");
  Random random(hashText(name, call.conditions.variant));
  // What is missing under one variant exists under the next.
  if (name.empty() || (hashText(name) + call.conditions.variant) % kPathsPerMissing == 0) return fail(ENOENT);
  const std::size_t start = random.below(kContents.size() - kLargestFile);
  std::FILE* file = openFile({kContents.data() + start, random.below(kLargestFile)});
  return file != nullptr ? descriptorOf(file) : fail(EMFILE);
}

// Any other number would be a descriptor of the user's process, of which nothing is known.
Stream& fileBehind(int descriptor, std::string_view function) {
  Stream* stream = descriptor >= kStandardStreams ? openStream(descriptor) : nullptr;
  if (stream == nullptr) endAsForbidden(function);
  return *stream;
}

ssize_t readDescriptor(int descriptor, char* to, std::size_t size) {
  Stream& stream = descriptor == STDIN_FILENO ? standardStream(descriptor) : fileBehind(descriptor, "read");
  const std::string_view bytes = stream.unread().substr(0, size);
  checkWrite(to, bytes.size());
  burnForBytes(bytes.size());
  stream.skip(bytes.copy(to, bytes.size()));
  return static_cast<ssize_t>(bytes.size());
}

ssize_t writeDescriptor(int descriptor, const char* from, std::size_t size) {
  if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO) endAsForbidden("write");
  checkRead(from, size);
  standardStream(descriptor).write({from, size});
  return static_cast<ssize_t>(size);
}

off_t seekDescriptor(int descriptor, off_t offset, int origin) {
  Stream& stream = fileBehind(descriptor, "lseek");
  return stream.seek(offset, origin) ? static_cast<off_t>(stream.position()) : fail(EINVAL);
}

int describeDescriptor(int descriptor, struct stat* status) {
  struct stat known{};
  known.st_mode = S_IFREG | S_IRUSR;
  known.st_nlink = 1;
  known.st_size = static_cast<off_t>(fileBehind(descriptor, "fstat").length());
  known.st_blksize = kPageSize;
  storeChecked(status, known);
  return 0;
}

}  // namespace

void addDescriptorFunctions() {
  provide({"open", "open64", "__open_2", "__open64_2"}, openPath);
  provide({"read"}, readDescriptor);
  provide({"write"}, writeDescriptor);
  provide({"lseek", "lseek64"}, seekDescriptor);
  provide({"fstat", "fstat64"}, describeDescriptor);
  provide({"close"}, +[](int descriptor) { return fileBehind(descriptor, "close").close(), 0; });
}

}  // namespace saber::guards
