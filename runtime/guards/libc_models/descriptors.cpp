// Models of read, write and the other functions on descriptors. They work on streams in memory.
#include <sys/uio.h>
#include <unistd.h>

#include <climits>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/libc_models/paths.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

ssize_t readFrom(Stream* stream, char* to, std::size_t size) {
  if (stream == nullptr) return -1;
  const std::size_t count = stream->read(to, size);
  return stream->canRead() ? static_cast<ssize_t>(count) : -1;
}

ssize_t writeTo(Stream* stream, const char* from, std::size_t size) {
  if (stream == nullptr) return -1;
  if (!stream->canWrite()) return failWith(EBADF);
  checkRead(from, size);
  return static_cast<ssize_t>(stream->write({from, size}));
}

ssize_t readDescriptor(int descriptor, char* to, std::size_t size) {
  return readFrom(streamToRead(descriptor, "read"), to, size);
}

ssize_t writeDescriptor(int descriptor, const char* from, std::size_t size) {
  return writeTo(streamToWrite(descriptor, "write"), from, size);
}

// Reads or writes through a copy of the stream, which leaves its position as it is.
template <auto kTransfer, class Char>
ssize_t transferAt(int descriptor, Char* buffer, std::size_t size, off_t offset) {
  const Stream* stream = streamOf(descriptor, std::is_const_v<Char> ? "pwrite" : "pread");
  if (stream == nullptr) return -1;
  Stream copy = *stream;
  return copy.seek(offset, SEEK_SET) ? kTransfer(&copy, buffer, size) : -1;
}

template <auto kTransfer>
ssize_t transferParts(int descriptor, const iovec* parts, int count) {
  if (count < 0 || count > IOV_MAX) return failWith(EINVAL);
  ssize_t total = 0;
  for (int index = 0; index < count; ++index) {
    const iovec part = loadChecked(parts + index);
    const ssize_t done = kTransfer(descriptor, static_cast<char*>(part.iov_base), part.iov_len);
    if (done < 0) return -1;
    total += done;
    if (std::cmp_less(done, part.iov_len)) break;
  }
  return total;
}

off_t seekDescriptor(int descriptor, off_t offset, int origin) {
  Stream* stream = streamOf(descriptor, "lseek");
  return stream != nullptr && stream->seek(offset, origin) ? static_cast<off_t>(stream->position()) : -1;
}

int describeDescriptor(int descriptor, struct stat* status) {
  const Stream* stream = streamOf(descriptor, "fstat");
  if (stream == nullptr) return -1;
  const bool outputIsLonger = stream->output().contents().size() > stream->input().contents().size();
  return describeFile(outputIsLonger ? stream->output() : stream->input(), status);
}

int closeDescriptor(int descriptor) {
  return streamOf(descriptor, "close") != nullptr ? (setDescriptor(descriptor, nullptr), 0) : -1;
}

int duplicate(int descriptor) {
  Stream* stream = streamOf(descriptor, "dup");
  return stream != nullptr ? addDescriptor(*stream) : -1;
}

int duplicateTo(int descriptor, int target) {
  requireFileSource("dup2");
  Stream* stream = streamOf(descriptor, "dup2");
  if (stream == nullptr || target < 0) return failWith(EBADF);
  return setDescriptor(target, stream), target;
}

int truncateDescriptor(int descriptor, off_t size) {
  const Stream* stream = streamOf(descriptor, "ftruncate");
  if (stream == nullptr) return -1;
  if (size < 0 || !stream->canWrite()) return failWith(EINVAL);
  return stream->output().resize(size), 0;
}

int changeDirectory(int descriptor) {
  requireFileSource("fchdir");
  const Stream* stream = streamOf(descriptor, "fchdir");
  if (stream == nullptr) return -1;
  return stream->input().isDirectory() ? (setWorkingDirectory(stream->path), 0) : failWith(ENOTDIR);
}

}  // namespace

void addDescriptorFunctions() {
  provide({"read", "__read_chk"}, readDescriptor);
  provide({"write"}, writeDescriptor);
  provide({"pread", "pread64", "__pread_chk", "__pread64_chk"}, transferAt<readFrom, char>);
  provide({"pwrite", "pwrite64"}, transferAt<writeTo, const char>);
  provide({"readv"}, transferParts<readDescriptor>);
  provide({"writev"}, transferParts<writeDescriptor>);
  provide({"lseek", "lseek64"}, seekDescriptor);
  provide({"fstat", "fstat64"}, describeDescriptor);
  provide({"close"}, closeDescriptor);
  provide({"dup"}, duplicate);
  provide({"dup2", "dup3"}, duplicateTo);
  provide({"ftruncate", "ftruncate64"}, truncateDescriptor);
  provide({"fchdir"}, changeDirectory);
  provide(
      {"fsync", "fdatasync", "syncfs", "sync_file_range"},
      +[](int descriptor) { return streamOf(descriptor, "fsync") != nullptr ? 0 : -1; });
  provide(
      {"posix_fadvise", "posix_fadvise64"},
      +[](int descriptor) { return streamOf(descriptor, "posix_fadvise") != nullptr ? 0 : EBADF; });
  provide({"isatty"}, +[](int descriptor) { return errno = descriptor < 0 ? EBADF : ENOTTY, 0; });
  provide(
      {"__fdelt_chk"}, +[](long descriptor) {
        if (descriptor < 0 || descriptor >= FD_SETSIZE) endRun(Ending::Aborted, Cause::CallsAbort);
        return descriptor / NFDBITS;
      });
}

}  // namespace saber::guards
