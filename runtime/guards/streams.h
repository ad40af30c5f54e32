// In-memory streams that replace stdin, stdout, stderr and other FILEs for sandboxed user code. They supply
// generated input and collect the output, so that no real file is touched and the output can be compared.
#pragma once

#include <cstdio>
#include <string_view>

namespace saber::guards {

// Reads a text that the worker gave it, and collects what is written.
class Stream {
public:
  void reset(std::string_view input);

  // Returns the input that is left. Calling this marks the stream as read.
  std::string_view unread();
  void skip(std::size_t count) { position_ += count; }
  // Returns the next character, or returns EOF and sets the end-of-file indicator.
  int get();
  // Only the character that was read last can be put back.
  int unget(int character);
  std::size_t position() const { return position_; }
  std::size_t length() const { return input_.size(); }
  void seek(std::size_t position);
  // Works like fseek. Returns false if there is no such position.
  bool seek(long offset, int origin);

  void write(std::string_view text);
  std::string_view written() const { return {output_, writtenSize_}; }

  bool wasRead() const { return wasRead_; }
  bool isAtEnd() const { return isAtEnd_; }
  void setAtEnd(bool isAtEnd) { isAtEnd_ = isAtEnd; }
  bool isClosed() const { return isClosed_; }
  void close() { isClosed_ = true; }

  // Output beyond this size is treated as endless, and ends the run.
  static constexpr std::size_t kMostOutput = std::size_t{1} << 20U;

private:
  std::string_view input_;
  std::size_t position_;
  std::size_t writtenSize_;
  bool wasRead_;
  bool isAtEnd_;
  bool isClosed_;
  char* output_;  // reserved at the first write
};

// Descriptors 0, 1 and 2.
inline constexpr int kStandardStreams = 3;
Stream& standardStream(int descriptor);
// Null if the descriptor is not open.
Stream* openStream(int descriptor);

// A FILE is only a handle: user code that looks inside faults.
std::FILE* fileOf(int descriptor);
// Both end the run if the FILE is not open.
int descriptorOf(std::FILE* file);
Stream& streamOf(std::FILE* file);

void resetStreams();

}  // namespace saber::guards
