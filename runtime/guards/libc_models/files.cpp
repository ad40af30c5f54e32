// Models of the <stdio.h> functions that read, write and position a FILE without a format string.
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cwchar>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

int putCharacter(int character, std::FILE* file) {
  const char byte = static_cast<char>(character);
  return streamOf(file).write({&byte, 1}) == 1 ? static_cast<unsigned char>(byte) : EOF;
}

int putText(const char* from, std::FILE* file) {
  const std::string_view text = readText(from);
  return streamOf(file).write(text) == text.size() ? 1 : EOF;
}

int putLine(const char* text) {
  const std::string_view line = readText(text);
  Stream& stream = standardStream(STDOUT_FILENO);
  stream.write(line);
  return stream.write("\n") == 1 ? static_cast<int>(line.size() + 1) : EOF;
}

std::size_t writeItems(const char* from, std::size_t size, std::size_t count, std::FILE* file) {
  const std::size_t bytes = saturatedProduct(size, count);
  checkRead(from, bytes);
  const std::size_t written = streamOf(file).write({from, bytes});
  return size != 0 ? written / size : 0;
}

std::size_t readItems(char* to, std::size_t size, std::size_t count, std::FILE* file) {
  const std::size_t wanted = saturatedProduct(size, count);
  if (wanted == 0) return 0;
  Stream& stream = streamOf(file);
  const std::size_t bytes = stream.read(to, wanted);
  if (bytes < wanted) stream.setAtEnd();
  return bytes / size;
}

// The returned line includes its delimiter.
std::string_view takeLine(Stream& stream, char delimiter, std::size_t limit) {
  std::string_view line = stream.unread().substr(0, limit);
  if (const std::size_t end = line.find(delimiter); end != std::string_view::npos) {
    line = line.substr(0, end + 1);
  } else if (line.size() < limit) {
    stream.setAtEnd();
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
  return streamOf(file).seek(offset, origin) ? 0 : -1;
}

int descriptorOf(std::FILE* file) {
  const int descriptor = handleOf(file).descriptor;
  if (descriptor < 0) errno = EBADF;
  return descriptor;
}

int succeed(std::FILE* file) {
  return handleOf(file), 0;
}

// In the C locale a wide character is one byte in a file. As in glibc, one that has no byte is written as a
// question mark.
wint_t putWide(wchar_t character, std::FILE* file) {
  const int byte = std::wctob(character);
  return putCharacter(byte != EOF ? byte : '?', file) != EOF ? character : WEOF;
}

int putWideText(const wchar_t* text, std::FILE* file) {
  for (const wchar_t character : readText(text)) {
    if (putWide(character, file) == WEOF) return EOF;
  }
  return 1;
}

wint_t getWide(std::FILE* file) {
  const int byte = streamOf(file).get();
  const wint_t character = std::btowc(byte);
  if (byte != EOF && character == WEOF) errno = EILSEQ;
  return character;
}

wchar_t* getWideLine(wchar_t* to, int capacity, std::FILE* file) {
  int count = 0;
  for (wint_t last = 0; count + 1 < capacity && last != L'\n' && (last = getWide(file)) != WEOF;)
    storeChecked(to + count++, last);
  if (count == 0 && capacity != 1) return nullptr;
  return storeChecked(to + count, 0), to;
}

void addWideFunctions() {
  provide({"fputwc", "putwc"}, putWide);
  provide({"putwchar"}, +[](wchar_t character) { return putWide(character, standardFile(STDOUT_FILENO)); });
  provide({"fputws"}, putWideText);
  provide({"fgetwc", "getwc"}, getWide);
  provide({"getwchar"}, +[] { return getWide(standardFile(STDIN_FILENO)); });
  provide(
      {"ungetwc"},
      +[](wint_t c, std::FILE* file) { return std::btowc(streamOf(file).unget(std::wctob(c))); });
  provide({"fgetws"}, getWideLine);
  provide(
      {"__fgetws_chk"}, +[](wchar_t* to, std::size_t, int capacity, std::FILE* file) {
        return getWideLine(to, capacity, file);
      });
  provide({"fwide"}, +[](std::FILE* file, int wanted) { return handleOf(file), wanted; });
}

}  // namespace

void addFileFunctions() {
  provide({"stdin"}, libraryVariable<std::FILE*>(standardFile(STDIN_FILENO)));
  provide({"stdout"}, libraryVariable<std::FILE*>(standardFile(STDOUT_FILENO)));
  provide({"stderr"}, libraryVariable<std::FILE*>(standardFile(STDERR_FILENO)));

  provide({"fputc", "putc", "fputc_unlocked", "putc_unlocked"}, putCharacter);
  provide(
      {"putchar", "putchar_unlocked"}, +[](int c) { return putCharacter(c, standardFile(STDOUT_FILENO)); });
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

  provide(
      {"__fgets_chk", "__fgets_unlocked_chk"},
      +[](char* to, std::size_t, int capacity, std::FILE* file) { return getLine(to, capacity, file); });
  provide(
      {"__fread_chk", "__fread_unlocked_chk"},
      +[](char* to, std::size_t, std::size_t size, std::size_t count, std::FILE* file) {
        return readItems(to, size, count, file);
      });

  provide({"fseek", "fseeko", "fseeko64"}, seek);
  provide({"rewind"}, +[](std::FILE* file) { seek(file, 0, SEEK_SET), streamOf(file).clearIndicators(); });
  provide({"ftell", "ftello", "ftello64"}, +[](std::FILE* file) { return streamOf(file).position(); });
  provide(
      {"fgetpos", "fgetpos64"}, +[](std::FILE* file, std::fpos_t* place) {
        return storeChecked(place, std::fpos_t{static_cast<off_t>(streamOf(file).position())}), 0;
      });
  provide(
      {"fsetpos", "fsetpos64"}, +[](std::FILE* file, const std::fpos_t* place) {
        return seek(file, loadChecked(place).__pos, SEEK_SET);
      });
  provide({"feof", "feof_unlocked"}, +[](std::FILE* file) -> int { return streamOf(file).isAtEnd(); });
  provide({"ferror", "ferror_unlocked"}, +[](std::FILE* file) -> int { return streamOf(file).hasFailed(); });
  provide({"clearerr", "clearerr_unlocked"}, +[](std::FILE* file) { streamOf(file).clearIndicators(); });
  provide({"fileno", "fileno_unlocked"}, descriptorOf);
  provide({"setvbuf", "setbuf", "setbuffer", "setlinebuf", "flockfile", "ftrylockfile", "funlockfile",
           "__fpurge"},
          succeed);
  addWideFunctions();
}

}  // namespace saber::guards
