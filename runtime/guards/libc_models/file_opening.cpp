// Models of the <stdio.h> functions that open, flush and close a FILE.
#include <cstdlib>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/libc_models/paths.h"
#include "runtime/guards/scratch.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

// Returns the flags of open(2) that a mode such as "r+" stands for.
std::optional<int> flagsOf(const char* text) {
  const std::string_view mode = readText(text);
  const auto has = [&](char letter) { return mode.substr(0, mode.find(',')).find(letter) != mode.npos; };
  const int creating = (has('+') ? O_RDWR : O_WRONLY) | O_CREAT | (has('x') ? O_EXCL : 0);
  if (mode.starts_with('r')) return has('+') ? O_RDWR : O_RDONLY;
  if (mode.starts_with('w')) return creating | O_TRUNC;
  if (mode.starts_with('a')) return creating | O_APPEND;
  return errno = EINVAL, std::nullopt;
}

Stream* openWithMode(const char* path, const char* mode) {
  const std::optional<int> flags = flagsOf(mode);
  if (!flags) return nullptr;
  Stream* stream = openStream(AT_FDCWD, path, *flags, DEFFILEMODE, "fopen other than to read a file");
  if (stream != nullptr && (*flags & O_APPEND) != 0 && !stream->canRead()) stream->seek(0, SEEK_END);
  return stream;
}

std::FILE* fileWithDescriptor(Stream* stream) {
  const int descriptor = stream != nullptr ? addDescriptor(*stream) : -1;
  return descriptor >= 0 ? addFile({descriptor}) : nullptr;
}

std::FILE* openDescriptor(int descriptor, const char* mode) {
  const std::optional<int> flags = flagsOf(mode);
  if (!flags) return nullptr;
  const int access = *flags & O_ACCMODE;
  Stream* stream =
      access == O_RDONLY ? streamToRead(descriptor, "fdopen") : streamToWrite(descriptor, "fdopen");
  if (stream == nullptr) return nullptr;
  if ((access != O_WRONLY && !stream->canRead()) || (access != O_RDONLY && !stream->canWrite()))
    return errno = EINVAL, nullptr;
  if ((*flags & O_APPEND) != 0) stream->setAppending();
  stream->clearIndicators();
  return addFile({descriptor});
}

std::FILE* openTemporary() {
  requireFileSource("tmpfile");
  File* file = makeInScratch<File>();
  return fileWithDescriptor(makeInScratch<Stream>(*file, *file, O_RDWR));
}

// The stream reads what the buffer held when it was opened.
std::FILE* openBuffer(char* buffer, std::size_t size, const char* mode) {
  const std::optional<int> flags = flagsOf(mode);
  if (!flags) return nullptr;
  if (buffer == nullptr) buffer = static_cast<char*>(std::calloc(1, size));
  std::string_view contents;
  if ((*flags & O_APPEND) != 0) {
    contents = readText(buffer, size);
  } else if ((*flags & O_TRUNC) == 0) {
    contents = readArray(buffer, size);
  } else if ((*flags & O_ACCMODE) == O_RDWR && size != 0) {
    storeChecked(buffer, '\0');
  }
  File* file = makeInScratch<File>(joinInScratch({contents}));
  Stream* stream = makeInScratch<Stream>(*file, *file, *flags);
  stream->mirrorTo({buffer, size});
  if ((*flags & O_APPEND) != 0) stream->seek(0, SEEK_END);
  return addFile({.stream = stream});
}

std::FILE* openGrowingBuffer(char** text, std::size_t* size) {
  File* file = makeInScratch<File>();
  return addFile({.stream = makeInScratch<Stream>(*file, *file, O_WRONLY),
                  .publishedText = text,
                  .publishedSize = size});
}

int flush(std::FILE* file) {
  if (file == nullptr) return 0;
  FileHandle& handle = handleOf(file);
  if (handle.publishedText == nullptr) return 0;
  const std::string_view text = handle.stream->output().contents();
  handle.publishedBlock = static_cast<char*>(std::realloc(handle.publishedBlock, text.size() + 1));
  writeText(handle.publishedBlock, text);
  storeChecked(handle.publishedText, handle.publishedBlock);
  storeChecked(handle.publishedSize, std::min(text.size(), handle.stream->position()));
  return 0;
}

int closeFile(std::FILE* file) {
  FileHandle& handle = handleOf(file);
  flush(file);
  if (handle.descriptor >= 0) setDescriptor(handle.descriptor, nullptr);
  handle.isClosed = true;
  return 0;
}

std::FILE* reopen(const char* path, const char* mode, std::FILE* file) {
  FileHandle& handle = handleOf(file);
  if (path == nullptr) return flagsOf(mode) ? file : nullptr;
  Stream* stream = openWithMode(path, mode);
  flush(file);
  // If opening fails, the FILE stays valid but leads nowhere, so that the caller can still close it.
  handle = {handle.descriptor, stream};
  if (handle.descriptor >= 0) setDescriptor(handle.descriptor, stream);
  return stream != nullptr ? file : nullptr;
}

}  // namespace

void addFileOpening() {
  provide(
      {"fopen", "fopen64"},
      +[](const char* path, const char* mode) { return fileWithDescriptor(openWithMode(path, mode)); });
  provide({"fdopen"}, openDescriptor);
  provide({"freopen", "freopen64"}, reopen);
  provide({"tmpfile", "tmpfile64"}, openTemporary);
  provide({"fmemopen"}, openBuffer);
  provide({"open_memstream"}, openGrowingBuffer);
  provide({"fflush", "fflush_unlocked"}, flush);
  provide({"fclose"}, closeFile);
}

}  // namespace saber::guards
