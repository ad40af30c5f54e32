// Models of the printf family. The format is parsed here, so that every pointer is checked and every field
// width costs fuel. The C library then does one conversion at a time.
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/format.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

char formatted[Stream::kMostOutput];

class Formatter {
public:
  Formatter(const char* format, VariadicArguments arguments)
      : format_(readText(format)), arguments_(arguments) {
    checkRead(arguments, sizeof *arguments);
    requireStackSpace();
  }

  // Valid until the next Formatter runs.
  std::string_view text() {
    while (!format_.done()) {
      append(format_.takeUntil('%'));
      if (format_.accept('%')) convert();
    }
    return {formatted, size_};
  }

private:
  void requireSpace(std::size_t count) const {
    if (count >= sizeof formatted - size_) endRun(Ending::OutOfFuel, Cause::PrintsTooMuch);
  }

  void append(std::string_view text) {
    requireSpace(text.size());
    size_ += text.copy(formatted + size_, text.size());
  }

  int numberOrArgument() { return format_.accept('*') ? va_arg(arguments_, int) : format_.number(); }

  void convert() {
    flags_ = format_.takeAnyOf("-+ #0'I");
    width_ = numberOrArgument();
    precision_ = format_.accept('.') ? numberOrArgument() : -1;
    const Length length = format_.length();
    const bool isLong = length >= Length::Long;
    const std::size_t limit = precision_ >= 0 ? precision_ : kUnbounded;
    switch (const char conversion = format_.next()) {
      case 'd':
      case 'i':
      case 'o':
      case 'u':
      case 'x':
      case 'X':
      case 'b':
      case 'B':
        if (isLong) return print("l", conversion, va_arg(arguments_, long));
        return print(length == Length::Char    ? "hh"
                     : length == Length::Short ? "h"
                                               : "",
                     conversion, va_arg(arguments_, int));
      case 'a':
      case 'A':
      case 'e':
      case 'E':
      case 'f':
      case 'F':
      case 'g':
      case 'G':
        if (length == Length::LongDouble) return print("L", conversion, va_arg(arguments_, long double));
        return print("", conversion, va_arg(arguments_, double));
      case 'c':
        return print(isLong ? "l" : "", 'c', va_arg(arguments_, int));
      case 'p':
        return print("", 'p', va_arg(arguments_, void*));
      case 's':
        if (isLong) return printText("l", readText(va_arg(arguments_, const wchar_t*), limit));
        return printText("", readText(va_arg(arguments_, const char*), limit));
      case 'm':
        return append(strerrordesc_np(errno) != nullptr ? strerrordesc_np(errno) : "Unknown error");
      case 'n':
        return storeInteger(va_arg(arguments_, void*), length, static_cast<std::int64_t>(size_));
      case '%':
        return append("%");
      default:
        endRun(Ending::Trapped, Cause::PrintsWithBadFormat);
    }
  }

  template <class Char>
  void printText(std::string_view length, std::basic_string_view<Char> text) {
    precision_ = static_cast<int>(text.size());
    print(length, 's', text.data());
  }

  template <class Value>
  void print(std::string_view length, char conversion, Value value) {
    const std::size_t padding = std::max<std::int64_t>(std::abs(std::int64_t{width_}), precision_);
    requireSpace(padding);
    burn(kFuelPerConversion + padding / 8);

    constexpr std::size_t kMostFlags = 8;
    char directive[kMostFlags + sizeof "%*.*hhd"] = "%";
    char* end = directive + 1;
    for (const std::string_view part : {flags_.substr(0, kMostFlags), std::string_view("*.*"), length}) {
      end += part.copy(end, part.size());
    }
    *end = conversion;
    const int count =
        std::snprintf(formatted + size_, sizeof formatted - size_, directive, width_, precision_, value);
    if (count < 0) endAsForbidden("printf with a wide character beyond ASCII");
    requireSpace(count);
    size_ += count;
  }

  FormatReader format_;
  VariadicArguments arguments_;
  std::size_t size_ = 0;
  std::string_view flags_;
  int width_ = 0;
  int precision_ = -1;
};

int printToStream(Stream& stream, const char* format, VariadicArguments arguments) {
  const std::string_view text = Formatter(format, arguments).text();
  stream.write(text);
  return static_cast<int>(text.size());
}

int print(const char* format, VariadicArguments arguments) {
  return printToStream(standardStream(STDOUT_FILENO), format, arguments);
}

int printToFile(std::FILE* file, const char* format, VariadicArguments arguments) {
  return printToStream(streamOf(file), format, arguments);
}

int printToDescriptor(int descriptor, const char* format, VariadicArguments arguments) {
  if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO) endAsForbidden("dprintf");
  return printToStream(standardStream(descriptor), format, arguments);
}

int printBounded(char* to, std::size_t capacity, const char* format, VariadicArguments arguments) {
  const std::string_view text = Formatter(format, arguments).text();
  if (capacity != 0) writeText(to, text.substr(0, capacity - 1));
  return static_cast<int>(text.size());
}

int printUnbounded(char* to, const char* format, VariadicArguments arguments) {
  return printBounded(to, kUnbounded, format, arguments);
}

int printAllocated(char** result, const char* format, VariadicArguments arguments) {
  const std::string_view text = Formatter(format, arguments).text();
  storeChecked(result, std::malloc(text.size() + 1));
  writeText(*result, text);
  return static_cast<int>(text.size());
}

}  // namespace

void addPrinting() {
  provide({"vprintf"}, print);
  provide({"printf"}, variadic<print>);
  provide({"vfprintf"}, printToFile);
  provide({"fprintf"}, variadic<printToFile, std::FILE*>);
  provide({"vdprintf"}, printToDescriptor);
  provide({"dprintf"}, variadic<printToDescriptor, int>);
  provide({"vsnprintf"}, printBounded);
  provide({"snprintf"}, variadic<printBounded, char*, std::size_t>);
  provide({"vsprintf"}, printUnbounded);
  provide({"sprintf"}, variadic<printUnbounded, char*>);
  provide({"vasprintf"}, printAllocated);
  provide({"asprintf"}, variadic<printAllocated, char**>);
  // These only write to stderr.
  provide({"perror", "warn", "warnx", "vwarn", "vwarnx"}, +[] { burn(kFuelPerConversion); });
}

}  // namespace saber::guards
