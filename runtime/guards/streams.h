// The descriptors and FILEs of sandboxed user code. Each leads to a stream in memory, so that no real file is
// touched and the output can be compared. A function that fails sets errno.
#pragma once

#include <cstdio>
#include <string_view>

#include "runtime/guards/memory_file.h"

namespace saber::guards {

// Descriptors 0, 1 and 2.
inline constexpr int kStandardStreams = 3;
// The stream that one of those leads to now. If it was closed, every use of the stream fails.
Stream& standardStream(int descriptor);

// Returns null if the descriptor is not open. A descriptor that the call did not open, even a standard one,
// belongs to the user's process. Without a file source, using it ends the run, and `function` is reported.
Stream* streamOf(int descriptor, std::string_view function);
// The same, but it always allows reading standard input, or writing standard output and standard error.
Stream* streamToRead(int descriptor, std::string_view function);
Stream* streamToWrite(int descriptor, std::string_view function);

// Returns a new descriptor, or -1 if too many are open.
int addDescriptor(Stream& stream);
// A null stream closes the descriptor.
void setDescriptor(int descriptor, Stream* stream);

// What a FILE stands for. The FILE itself is only an address: user code that looks inside faults.
struct FileHandle {
  int descriptor = -1;
  Stream* stream = nullptr;  // for a FILE that has no descriptor
  // Where open_memstream publishes the text and its size.
  char** publishedText = nullptr;
  std::size_t* publishedSize = nullptr;
  char* publishedBlock = nullptr;
  bool isClosed = false;
};

// Returns null if the call has opened too many.
std::FILE* addFile(const FileHandle& handle);
std::FILE* standardFile(int descriptor);
// Both end the run if the FILE is not open.
FileHandle& handleOf(std::FILE* file);
Stream& streamOf(std::FILE* file);

// Forgets all streams and files.
void resetStreams();

}  // namespace saber::guards
