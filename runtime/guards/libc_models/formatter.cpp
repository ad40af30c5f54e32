#include "runtime/guards/libc_models/formatter.h"

#include <cerrno>
#include <cstdlib>
#include <cwchar>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/messages.h"
#include "runtime/guards/memory_file.h"

namespace saber::guards {
namespace {

template <class Char>
Char formatted[File::kLargest / sizeof(Char)];

[[noreturn]] void endForBadFormat() {
  endRun(Ending::Trapped, Cause::PrintsWithBadFormat);
}

// How an argument is passed.
enum class Kind : std::uint8_t { None, Word, Double, LongDouble };

union Argument {
  long word;
  double real;
  long double longReal;
};

// A width or a precision.
struct Amount {
  int value = 0;
  bool isArgument = false;
  int argumentNumber = 0;
};

// One conversion, such as `%-8.3f`.
struct Directive {
  template <class Char>
  explicit Directive(FormatReader<Char>& format) : argumentNumber(format.argumentNumber()) {
    for (const Char flag : format.takeAnyOf("-+ #0'I")) {
      if (!hasFlag(static_cast<char>(flag))) flags[std::strlen(flags)] = static_cast<char>(flag);
    }
    const auto readAmount = [&] {
      return format.accept('*') ? Amount{0, true, format.argumentNumber()} : Amount{format.number()};
    };
    width = readAmount();
    if (format.accept('.')) precision = readAmount();
    length = format.length();
    const Char letter = format.next();
    conversion = letter == 'S' ? 's' : letter == 'C' ? 'c' : letter > 0 && letter <= 'z' ? letter : '\0';
    if (letter == 'S' || letter == 'C') length = Length::Long;
  }

  bool hasFlag(char flag) const { return std::strchr(flags, flag) != nullptr; }
  bool isOneOf(std::string_view letters) const { return letters.find(conversion) != std::string_view::npos; }

  Kind kind() const {
    if (isOneOf("sdiuxcpoXbBn")) return Kind::Word;
    if (isOneOf("fgeaFGEA")) return length == Length::LongDouble ? Kind::LongDouble : Kind::Double;
    if (isOneOf("%m")) return Kind::None;
    endForBadFormat();
  }

  int argumentNumber;
  char flags[sizeof "-+ #0'I"] = {};
  Amount width;
  Amount precision{-1};
  Length length;
  char conversion;
};

template <class Char>
class Formatter {
public:
  using View = std::basic_string_view<Char>;

  Formatter(const Char* format, ArgumentList* arguments) : format_(readText(format)), arguments_(arguments) {
    requireStackSpace();
  }

  std::optional<View> text() {
    for (FormatReader<Char> format(format_); !format.done();) {
      append(format.takeUntil('%'));
      if (format.accept('%')) convert(Directive(format));
    }
    if (hasFailed_) return errno = EILSEQ, std::nullopt;
    return View(formatted<Char>, size_);
  }

private:
  Argument nextOfKind(Kind kind) {
    if (kind == Kind::Double) return {.real = nextArgument<double>(arguments_)};
    if (kind == Kind::LongDouble) return {.longReal = nextArgument<long double>(arguments_)};
    return {.word = nextArgument<long>(arguments_)};
  }

  // Arguments can only be read in order, and only if their kinds are known. So this reads the whole format.
  void readNumberedArguments() {
    Kind kinds[kMostNumberedArguments + 1] = {};
    for (FormatReader<Char> format(format_); format.takeUntil('%'), format.accept('%');) {
      const Directive directive(format);
      kinds[directive.width.argumentNumber] = kinds[directive.precision.argumentNumber] = Kind::Word;
      kinds[directive.argumentNumber] = directive.kind();
      numberedCount_ = std::max({numberedCount_, directive.argumentNumber, directive.width.argumentNumber,
                                 directive.precision.argumentNumber});
    }
    for (int number = 1; number <= numberedCount_; ++number) {
      if (kinds[number] == Kind::None) endForBadFormat();
      numbered_[number - 1] = nextOfKind(kinds[number]);
    }
  }

  // A format must number all of its arguments or none.
  Argument argument(int number, Kind kind) {
    if (number != 0 ? usedUnnumbered_ : numberedCount_ != 0) endForBadFormat();
    if (number == 0) return usedUnnumbered_ = true, nextOfKind(kind);
    if (numberedCount_ == 0) readNumberedArguments();
    return numbered_[number - 1];
  }

  void resolve(Amount& amount) {
    if (amount.isArgument) amount.value = static_cast<int>(argument(amount.argumentNumber, Kind::Word).word);
  }

  void convert(Directive directive) {
    const Kind kind = directive.kind();
    resolve(directive.width);
    resolve(directive.precision);
    const Argument value = kind != Kind::None ? argument(directive.argumentNumber, kind) : Argument{};
    if (kind == Kind::Double) return printNumber(directive, "", value.real);
    if (kind == Kind::LongDouble) return printNumber(directive, "L", value.longReal);

    const bool isLong = directive.length >= Length::Long;
    const std::size_t limit = directive.precision.value >= 0 ? directive.precision.value : kUnbounded;
    switch (directive.conversion) {
      case '%':
        return append(std::string_view("%"));
      case 'm':
        return printText(directive, std::string_view(errorText(errno)).substr(0, limit));
      case 'n':
        return storeInteger(pointerTo(value.word), directive.length, static_cast<std::int64_t>(size_));
      case 's':
        if (value.word != 0 && pointerTo<const void>(value.word) == libraryState.printingInto)
          endRun(Ending::BadAccess, Cause::PrintsIntoItself);
        if (isLong) return printText(directive, readText(pointerTo<const wchar_t>(value.word), limit));
        return printText(directive, readText(pointerTo<const char>(value.word), limit));
      case 'c':
        return isLong ? printCharacter(directive, static_cast<wchar_t>(value.word))
                      : printCharacter(directive, static_cast<char>(value.word));
      case 'p':
        return printNumber(directive, "", pointerTo<void>(value.word));
      default:
        if (isLong) return printNumber(directive, "l", value.word);
        return printNumber(directive,
                           directive.length == Length::Char    ? "hh"
                           : directive.length == Length::Short ? "h"
                                                               : "",
                           static_cast<int>(value.word));
    }
  }

  void requireSpace(std::size_t count) const {
    if (count >= std::size(formatted<Char>) - size_) endRun(Ending::OutOfFuel, Cause::PrintsTooMuch);
  }

  template <class Other>
  void append(std::basic_string_view<Other> text) {
    requireSpace(text.size());
    if constexpr (std::is_same_v<Other, Char>) {
      size_ += text.copy(formatted<Char> + size_, text.size());
    } else {
      for (const Other character : text) {
        const int converted = sizeof(Char) == 1
                                  ? std::wctob(character)
                                  : static_cast<int>(std::btowc(static_cast<unsigned char>(character)));
        hasFailed_ |= converted == EOF;
        formatted<Char>[size_++] = static_cast<Char>(converted);
      }
    }
  }

  template <class Other>
  void printText(const Directive& directive, std::basic_string_view<Other> text) {
    const std::size_t width = std::abs(std::int64_t{directive.width.value});
    const std::size_t padding = width - std::min(width, text.size());
    const bool isLeftAligned = directive.width.value < 0 || directive.hasFlag('-');
    requireSpace(padding + text.size());
    burn(kFuelPerConversion + (padding + text.size()) / 8);
    if (isLeftAligned) append(text);
    std::fill_n(formatted<Char> + size_, padding, ' ');
    size_ += padding;
    if (!isLeftAligned) append(text);
  }

  template <class Other>
  void printCharacter(const Directive& directive, Other character) {
    printText(directive, std::basic_string_view<Other>(&character, 1));
  }

  template <class Value>
  void printNumber(const Directive& directive, std::string_view length, Value value) {
    const int width = directive.width.value;
    const int precision = directive.precision.value;
    const std::size_t padding = std::max<std::int64_t>(std::abs(std::int64_t{width}), precision);
    requireSpace(padding);
    burn(kFuelPerConversion + padding / 8);

    char format[sizeof directive.flags + sizeof "%*.*hhd"] = "%";
    char* end = format + 1;
    for (const std::string_view part : {std::string_view(directive.flags), {"*.*"}, length})
      end += part.copy(end, part.size());
    *end = directive.conversion;
    // Narrow text is printed in place. Wide text goes through the narrow buffer.
    const std::size_t start = sizeof(Char) == 1 ? size_ : 0;
    const std::size_t count = std::snprintf(formatted<char> + start, sizeof formatted<char> - start, format,
                                            width, precision, value);
    requireSpace(count);
    if (sizeof(Char) != 1) std::copy_n(formatted<char>, count, formatted<Char> + size_);
    size_ += count;
  }

  View format_;
  ArgumentList* arguments_;
  std::size_t size_ = 0;
  bool hasFailed_ = false;
  bool usedUnnumbered_ = false;
  int numberedCount_ = 0;
  Argument numbered_[kMostNumberedArguments];
};

}  // namespace

std::optional<std::string_view> formatText(const char* format, ArgumentList* arguments) {
  return Formatter<char>(format, arguments).text();
}

std::optional<std::wstring_view> formatText(const wchar_t* format, ArgumentList* arguments) {
  return Formatter<wchar_t>(format, arguments).text();
}

}  // namespace saber::guards
