// Models of the <stdio.h> functions that take no format string.
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "runtime/guards/heap.h"
#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

int putCharacter(int character, std::FILE* file) {
  const char byte = static_cast<char>(character);
  streamOf(file).write({&byte, 1});
  return static_cast<unsigned char>(byte);
}

int putText(const char* text, std::FILE* file) {
  streamOf(file).write(readText(text));
  return 1;
}

int putLine(const char* text) {
  const std::string_view line = readText(text);
  standardStream(STDOUT_FILENO).write(line);
  standardStream(STDOUT_FILENO).write("\n");
  return static_cast<int>(line.size() + 1);
}

std::size_t writeItems(const char* from, std::size_t size, std::size_t count, std::FILE* file) {
  const std::size_t bytes = saturatedProduct(size, count);
  checkRead(from, bytes);
  streamOf(file).write({from, bytes});
  return size != 0 ? count : 0;
}

std::size_t readItems(char* to, std::size_t size, std::size_t count, std::FILE* file) {
  const std::size_t wanted = saturatedProduct(size, count);
  if (wanted == 0) return 0;
  Stream& stream = streamOf(file);
  const std::string_view bytes = stream.unread().substr(0, wanted);
  checkWrite(to, bytes.size());
  burnForBytes(bytes.size());
  stream.skip(bytes.copy(to, bytes.size()));
  if (bytes.size() < wanted) stream.setAtEnd(true);
  return bytes.size() / size;
}

// The returned line includes its delimiter.
std::string_view takeLine(Stream& stream, char delimiter, std::size_t limit) {
  std::string_view line = stream.unread().substr(0, limit);
  if (const std::size_t end = line.find(delimiter); end != std::string_view::npos) {
    line = line.substr(0, end + 1);
  } else if (line.size() < limit) {
    stream.setAtEnd(true);
  }
  burnForBytes(line.size());
  stream.skip(line.size());
  return line;
}

char* getLine(char* to, int capacity, std::FILE* file) {
  if (capacity <= 0) return nullptr;
  const std::string_view line = takeLine(streamOf(file), '\n', capacity - 1);
  if (line.empty() && capacity > 1) return nullptr;
  writeText(to, line);
  return to;
}

ssize_t getDelimited(char** buffer, std::size_t* capacity, int delimiter, std::FILE* file) {
  constexpr std::size_t kFirstCapacity = 120;  // glibc's
  const std::string_view line = takeLine(streamOf(file), static_cast<char>(delimiter), kUnbounded);
  if (loadChecked(buffer) == nullptr || loadChecked(capacity) <= line.size()) {
    storeChecked(capacity, std::max(kFirstCapacity, line.size() + 1));
    storeChecked(buffer, std::realloc(*buffer, *capacity));
  }
  if (line.empty()) return -1;
  writeText(*buffer, line);
  return static_cast<ssize_t>(line.size());
}

int seek(std::FILE* file, long offset, int origin) {
  Stream& stream = streamOf(file);
  if (!stream.written().empty()) endAsForbidden("fseek on output");
  stream.unread();
  if (stream.seek(offset, origin)) return 0;
  errno = EINVAL;
  return -1;
}

int closeFile(std::FILE* file) {
  if (descriptorOf(file) < kStandardStreams) endAsForbidden("fclose on a standard stream");
  streamOf(file).close();
  return 0;
}

int succeed(std::FILE* file) {
  return descriptorOf(file), 0;
}

}  // namespace

void addFileFunctions() {
  provide({"stdin"}, libraryVariable<std::FILE*>(fileOf(STDIN_FILENO)));
  provide({"stdout"}, libraryVariable<std::FILE*>(fileOf(STDOUT_FILENO)));
  provide({"stderr"}, libraryVariable<std::FILE*>(fileOf(STDERR_FILENO)));

  provide({"fputc", "putc", "fputc_unlocked", "putc_unlocked"}, putCharacter);
  provide({"putchar", "putchar_unlocked"}, +[](int c) { return putCharacter(c, fileOf(STDOUT_FILENO)); });
  provide({"fputs", "fputs_unlocked"}, putText);
  provide({"puts"}, putLine);
  provide({"fwrite", "fwrite_unlocked"}, writeItems);

  provide(
      {"fgetc", "getc", "fgetc_unlocked", "getc_unlocked"}, +[](std::FILE* f) { return streamOf(f).get(); });
  provide({"getchar", "getchar_unlocked"}, +[] { return standardStream(STDIN_FILENO).get(); });
  provide({"ungetc"}, +[](int character, std::FILE* file) { return streamOf(file).unget(character); });
  provide({"fgets", "fgets_unlocked"}, getLine);
  provide({"getdelim", "__getdelim"}, getDelimited);
  provide(
      {"getline"}, +[](char** buffer, std::size_t* capacity, std::FILE* file) {
        return getDelimited(buffer, capacity, '\n', file);
      });
  provide({"fread", "fread_unlocked"}, readItems);

  provide({"fseek", "fseeko", "fseeko64"}, seek);
  provide({"rewind"}, +[](std::FILE* file) { seek(file, 0, SEEK_SET); });
  provide(
      {"ftell", "ftello", "ftello64"},
      +[](std::FILE* file) { return streamOf(file).position() + streamOf(file).written().size(); });
  provide(
      {"feof", "feof_unlocked"}, +[](std::FILE* file) { return static_cast<int>(streamOf(file).isAtEnd()); });
  provide({"clearerr", "clearerr_unlocked"}, +[](std::FILE* file) { streamOf(file).setAtEnd(false); });
  provide({"fileno", "fileno_unlocked"}, descriptorOf);
  provide({"fclose"}, closeFile);
  provide(
      {"fflush", "fflush_unlocked"}, +[](std::FILE* file) { return file != nullptr ? succeed(file) : 0; });
  provide({"ferror", "ferror_unlocked", "setvbuf", "setbuf", "setlinebuf", "flockfile", "funlockfile"},
          succeed);
}

}  // namespace saber::guards
