// Models of the printf family, and of the functions that only log a message.
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cwchar>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/formatter.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

int printToStream(Stream& stream, const char* format, ArgumentList* arguments) {
  const auto text = formatText(format, arguments);
  return text && stream.write(*text) == text->size() ? static_cast<int>(text->size()) : -1;
}

// As in glibc, a character that has no byte in the C locale is written as a question mark.
int printToStream(Stream& stream, const wchar_t* format, ArgumentList* arguments) {
  const auto text = formatText(format, arguments);
  if (!text) return -1;
  for (const wchar_t character : *text) {
    const char byte = std::wctob(character) != EOF ? static_cast<char>(character) : '?';
    if (stream.write({&byte, 1}) != 1) return -1;
  }
  return static_cast<int>(text->size());
}

template <class Char>
int print(const Char* format, ArgumentList* arguments) {
  return printToStream(standardStream(STDOUT_FILENO), format, arguments);
}

template <class Char>
int printToFile(std::FILE* file, const Char* format, ArgumentList* arguments) {
  return printToStream(streamOf(file), format, arguments);
}

int printToDescriptor(int descriptor, const char* format, ArgumentList* arguments) {
  Stream* stream = streamToWrite(descriptor, "dprintf");
  return stream != nullptr ? printToStream(*stream, format, arguments) : -1;
}

template <class Char>
int printBounded(Char* to, std::size_t capacity, const Char* format, ArgumentList* arguments) {
  libraryState.printingInto = capacity != 0 ? to : nullptr;
  const auto text = formatText(format, arguments);
  libraryState.printingInto = nullptr;
  if (!text) return -1;
  if (capacity != 0) writeText(to, text->substr(0, capacity - 1));
  // Unlike snprintf, swprintf fails if the text does not fit.
  return sizeof(Char) == 1 || text->size() < capacity ? static_cast<int>(text->size()) : -1;
}

int printUnbounded(char* to, const char* format, ArgumentList* arguments) {
  return printBounded(to, kUnbounded, format, arguments);
}

int printAllocated(char** result, const char* format, ArgumentList* arguments) {
  const auto text = formatText(format, arguments);
  if (!text) return -1;
  storeChecked(result, std::malloc(text->size() + 1));
  writeText(*result, *text);
  return static_cast<int>(text->size());
}

// The fortified form of a function has more parameters before the format. The models check every access
// anyway, so they ignore those.
template <class... Ignored>
struct Fortified {
  template <auto kPrint, class Char, class... Fixed>
  static int print(Fixed... fixed, Ignored... /*ignored*/, const Char* format, ArgumentList* arguments) {
    return kPrint(fixed..., format, arguments);
  }

  // The names are those of the plain function, its `v` form, and the fortified forms of the two.
  template <auto kPrint, class Char, class... Fixed>
  static void provideAll(std::array<std::string_view, 4> names) {
    constexpr int (*kFortified)(Fixed..., Ignored..., const Char*, ArgumentList*) =
        print<kPrint, Char, Fixed...>;
    provide({names[0]}, variadic<kPrint, Fixed...>);
    provide({names[1]}, kPrint);
    provide({names[2]}, variadic<kFortified, Fixed..., Ignored...>);
    provide({names[3]}, kFortified);
  }
};

int printMessage(const char* format, ArgumentList* arguments) {
  return format != nullptr ? printToStream(standardStream(STDERR_FILENO), format, arguments) : 0;
}

int logMessage(int /*priority*/, const char* format, ArgumentList* arguments) {
  return printMessage(format, arguments);
}

void reportError(int status) {
  burn(kFuelPerConversion);
  if (status != 0) endRun(Ending::Aborted, Cause::CallsExit);
}

}  // namespace

void addPrinting() {
  using WithFlag = Fortified<int>;
  using WithFlagAndSize = Fortified<int, std::size_t>;
  WithFlag::provideAll<print<char>, char>({"printf", "vprintf", "__printf_chk", "__vprintf_chk"});
  WithFlag::provideAll<print<wchar_t>, wchar_t>({"wprintf", "vwprintf", "__wprintf_chk", "__vwprintf_chk"});
  WithFlag::provideAll<printToFile<char>, char, std::FILE*>(
      {"fprintf", "vfprintf", "__fprintf_chk", "__vfprintf_chk"});
  WithFlag::provideAll<printToFile<wchar_t>, wchar_t, std::FILE*>(
      {"fwprintf", "vfwprintf", "__fwprintf_chk", "__vfwprintf_chk"});
  WithFlag::provideAll<printToDescriptor, char, int>(
      {"dprintf", "vdprintf", "__dprintf_chk", "__vdprintf_chk"});
  WithFlag::provideAll<printAllocated, char, char**>(
      {"asprintf", "vasprintf", "__asprintf_chk", "__vasprintf_chk"});
  WithFlagAndSize::provideAll<printUnbounded, char, char*>(
      {"sprintf", "vsprintf", "__sprintf_chk", "__vsprintf_chk"});
  WithFlagAndSize::provideAll<printBounded<char>, char, char*, std::size_t>(
      {"snprintf", "vsnprintf", "__snprintf_chk", "__vsnprintf_chk"});
  WithFlagAndSize::provideAll<printBounded<wchar_t>, wchar_t, wchar_t*, std::size_t>(
      {"swprintf", "vswprintf", "__swprintf_chk", "__vswprintf_chk"});

  // What these would add to the caller's text, such as the program's name, is left out.
  provide({"warn", "warnx"}, variadic<printMessage>);
  provide({"vwarn", "vwarnx"}, printMessage);
  WithFlag::provideAll<logMessage, char, int>({"syslog", "vsyslog", "__syslog_chk", "__vsyslog_chk"});
  provide(
      {"perror", "herror"},
      +[](const char* text) { standardStream(STDERR_FILENO).write(text != nullptr ? readText(text) : ""); });
  provide({"psignal", "openlog", "closelog"}, +[] { burn(kFuelPerConversion); });
  provide({"setlogmask"}, +[] { return UCHAR_MAX; });
  provide({"error", "error_at_line"}, reportError);
}

}  // namespace saber::guards
