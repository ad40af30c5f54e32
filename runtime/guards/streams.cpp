#include "runtime/guards/streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "runtime/guards/bounded_list.h"
#include "runtime/guards/call.h"
#include "runtime/guards/file_tree.h"
#include "runtime/guards/scratch.h"

namespace saber::guards {
namespace {

// FILEs are not reused, so that a use after fclose is always detected.
constexpr std::size_t kFileSpacing = 256;
static_assert(sizeof(std::FILE) <= kFileSpacing);
constexpr std::size_t kMostFiles = kFileHandles.size() / kFileSpacing;

// With a file source, small numbers may be descriptors that the function was given. New descriptors start
// above those, and stay small enough for an fd_set.
constexpr int kFirstDescriptorWithSource = 600;
constexpr int kDescriptorLimit = 1024;

struct StandardStream {
  File input;
  File output;
  Stream original;
  Stream* current = nullptr;
};

struct OpenedFile {
  FileHandle handle;
  const File* output;  // for a FILE that the worker opened
};

constinit StandardStream standard[kStandardStreams];
constinit Stream closedStream;
// The descriptors from 3 on that the call has used. One that is not open has a null stream.
ScratchMap<int, Stream*>* descriptors = nullptr;
constinit BoundedList<OpenedFile, kMostFiles> files{};
// Most calls use no stream, so they are set up at the first use.
bool isSetUp = false;

void resetStandardStream(int descriptor, std::string_view input) {
  StandardStream& stream = standard[descriptor];
  stream.input = File(input);
  stream.output = File();
  stream.original = Stream(stream.input, stream.output, descriptor == STDIN_FILENO ? O_RDONLY : O_WRONLY);
  stream.current = &stream.original;
}

void setUp() {
  if (isSetUp) return;
  files.clear();
  for (int descriptor = 0; descriptor < kStandardStreams; ++descriptor) {
    resetStandardStream(descriptor, {});
    files.add({{descriptor}});
  }
  descriptors = nullptr;
  isSetUp = true;
}

ScratchMap<int, Stream*>& descriptorTable() {
  setUp();
  if (descriptors == nullptr) descriptors = makeInScratch<ScratchMap<int, Stream*>>();
  return *descriptors;
}

Stream* currentStream(int descriptor) {
  setUp();
  Stream* stream =
      descriptor < kStandardStreams ? standard[descriptor].current : descriptorTable()[descriptor];
  if (stream == nullptr) errno = EBADF;
  return stream;
}

std::FILE* fileAt(std::size_t index) {
  return pointerTo<std::FILE>(kFileHandles.begin + index * kFileSpacing);
}

OpenedFile* findOpenedFile(const std::FILE* file) {
  setUp();
  const std::size_t offset = addressOf(file) - kFileHandles.begin;
  return offset % kFileSpacing == 0 && offset / kFileSpacing < files.size() ? &files[offset / kFileSpacing]
                                                                            : nullptr;
}

}  // namespace

Stream& standardStream(int descriptor) {
  Stream* stream = currentStream(descriptor);
  return stream != nullptr ? *stream : closedStream = Stream();
}

Stream* streamOf(int descriptor, std::string_view function) {
  requireStackSpace();
  burn(1);
  if (descriptor < 0) return errno = EBADF, nullptr;
  if (!descriptorTable().contains(descriptor)) {
    requireFileSource(function);
    if (descriptor >= kStandardStreams) setDescriptor(descriptor, inheritedStream(descriptor));
  }
  return currentStream(descriptor);
}

Stream* streamToRead(int descriptor, std::string_view function) {
  return descriptor == STDIN_FILENO ? currentStream(descriptor) : streamOf(descriptor, function);
}

Stream* streamToWrite(int descriptor, std::string_view function) {
  const bool isStandard = descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO;
  return isStandard ? currentStream(descriptor) : streamOf(descriptor, function);
}

int addDescriptor(Stream& stream) {
  auto& table = descriptorTable();
  int descriptor = hasFileSource() ? kFirstDescriptorWithSource : kStandardStreams;
  for (auto used = table.find(descriptor);
       used != table.end() && used->first == descriptor && used->second != nullptr; ++used) {
    ++descriptor;
  }
  if (descriptor >= kDescriptorLimit) return errno = EMFILE, -1;
  table[descriptor] = &stream;
  return descriptor;
}

void setDescriptor(int descriptor, Stream* stream) {
  setUp();
  (descriptor < kStandardStreams ? standard[descriptor].current : descriptorTable()[descriptor]) = stream;
}

std::FILE* addFile(const FileHandle& handle) {
  setUp();
  if (files.full()) return errno = EMFILE, nullptr;
  files.add({handle});
  return fileAt(files.size() - 1);
}

std::FILE* standardFile(int descriptor) {
  return fileAt(descriptor);
}

FileHandle& handleOf(std::FILE* file) {
  OpenedFile* opened = findOpenedFile(file);
  if (opened == nullptr || opened->handle.isClosed) endRun(Ending::BadAccess, Cause::UsesClosedFile);
  return opened->handle;
}

Stream& streamOf(std::FILE* file) {
  const FileHandle& handle = handleOf(file);
  Stream* stream = handle.descriptor < 0 ? handle.stream : currentStream(handle.descriptor);
  return stream != nullptr ? *stream : closedStream = Stream();
}

void resetStreams() {
  isSetUp = false;
  resetFileTree();
  resetScratch();
}

void setStandardInput(std::string_view text) {
  setUp();
  resetStandardStream(STDIN_FILENO, text);
}
bool standardInputWasRead() {
  return isSetUp && standard[STDIN_FILENO].original.wasRead();
}
std::string_view printed() {
  return isSetUp ? standard[STDOUT_FILENO].output.contents() : std::string_view();
}
std::string_view messages() {
  return isSetUp ? standard[STDERR_FILENO].output.contents() : std::string_view();
}
void forgetPrinted() {
  if (!isSetUp) return;
  resetStandardStream(STDOUT_FILENO, {});
  resetStandardStream(STDERR_FILENO, {});
}

std::FILE* openFile(std::string_view text) {
  setUp();
  if (files.full()) return nullptr;
  File* output = makeInScratch<File>();
  Stream* stream = makeInScratch<Stream>(*makeInScratch<File>(text), *output, O_RDWR);
  // When no descriptor is left, the FILE does without one.
  files.add({{addDescriptor(*stream), stream}, output});
  return fileAt(files.size() - 1);
}

std::size_t positionIn(std::FILE* file) {
  const OpenedFile* opened = findOpenedFile(file);
  return opened != nullptr && !opened->handle.isClosed && opened->handle.stream != nullptr
             ? opened->handle.stream->position()
             : 0;
}

std::string_view writtenTo(std::FILE* file) {
  const OpenedFile* opened = findOpenedFile(file);
  return opened != nullptr && opened->output != nullptr ? opened->output->contents() : std::string_view();
}

}  // namespace saber::guards
