// A file in memory, and the stream through which user code reads and writes it. Both last for one call.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace saber::guards {

class File {
public:
  // A file that grows beyond this size is treated as endless output, and ends the run.
  static constexpr std::size_t kLargest = std::size_t{1} << 20U;

  // The contents are not copied until they change.
  constexpr explicit File(std::string_view contents = {}, mode_t typeAndPermissions = S_IFREG | 0644)
      : mode(typeAndPermissions), contents_(contents) {}

  std::string_view contents() const { return contents_; }
  bool isDirectory() const { return S_ISDIR(mode); }
  bool wasWritten() const { return wasWritten_; }

  // Both fill a gap with zeros. A device drops what is written.
  void write(std::size_t position, std::string_view text);
  void resize(std::size_t size);

  mode_t mode;
  std::uint32_t inode = 0;
  bool isListed = false;  // for a directory: all the names in it are known

private:
  void makeWritable(std::size_t size);

  bool wasWritten_ = false;
  std::string_view contents_;
  char* buffer_ = nullptr;
  std::size_t capacity_ = 0;
};

// An open file. Nothing is buffered, so a FILE and its descriptor share one stream.
//
// A stream may read one file and write another, as a socket does. The streams that the worker passes in are
// of that kind, which keeps the input of a function apart from its output.
class Stream {
public:
  constexpr Stream() = default;
  // `flags` are those of open(2).
  constexpr Stream(File& input, File& output, int flags) : input_(&input), output_(&output), flags_(flags) {}

  File& input() const { return *input_; }
  File& output() const { return *output_; }
  bool canRead() const;
  bool canWrite() const;

  // Returns the input that is left, and marks the stream as read. If the stream cannot be read, it sets errno
  // and the error indicator.
  std::string_view unread();
  void skip(std::size_t count);
  // Copies up to `size` bytes to the user's memory, and returns their number.
  std::size_t read(char* to, std::size_t size);
  // Returns the next character, or returns EOF and sets the end-of-file indicator.
  int get();
  int unget(int character);

  // Returns how many bytes it wrote. If that is too few, it sets errno and the error indicator.
  std::size_t write(std::string_view text);
  // Makes every write go to this buffer of the user's too, and limits the file to its size, as fmemopen does.
  void mirrorTo(std::span<char> buffer) { mirror_ = buffer; }
  void setAppending();

  std::size_t position() const { return readPosition_ + writePosition_ - lastSeek_; }
  // Works like fseek. Returns false and sets errno if there is no such position.
  bool seek(long offset, int origin);

  bool wasRead() const { return wasRead_; }
  bool isAtEnd() const { return isAtEnd_; }
  bool hasFailed() const { return hasFailed_; }
  void setAtEnd() { isAtEnd_ = !hasFailed_; }
  void clearIndicators() { isAtEnd_ = hasFailed_ = false; }

  std::string_view path;  // absolute; empty if the stream was not opened by a path

private:
  void fail(int error);
  void moveTo(std::size_t position);
  std::string_view writeToMirror(std::size_t position, std::string_view text);

  File* input_ = nullptr;
  File* output_ = nullptr;
  int flags_ = 0;
  bool wasRead_ = false;
  bool isAtEnd_ = false;
  bool hasFailed_ = false;
  std::size_t readPosition_ = 0;
  std::size_t writePosition_ = 0;
  std::size_t lastSeek_ = 0;  // where both positions were last equal
  // After a character was put back that is not in the file: a copy of the input that is left, which starts
  // with that character, and the number of its bytes that have been read.
  std::span<char> edited_;
  std::size_t editedRead_ = 0;
  std::span<char> mirror_;
};

}  // namespace saber::guards
