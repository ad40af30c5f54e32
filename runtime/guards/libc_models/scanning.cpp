// Models of the scanf family. Strings are matched here, and numbers by the C library, one at a time.
#include <unistd.h>

#include <bitset>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <cwchar>

#include "runtime/guards/libc_models/c17_parsers.h"
#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/format.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/scratch.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

using CharacterSet = std::bitset<256>;

// Since C23, `%i` accepts the prefix "0b".
enum class Edition : std::uint8_t { C17, C23 };

bool isSpace(char character) {
  return std::isspace(static_cast<unsigned char>(character)) != 0;
}

class Scanner {
public:
  Scanner(std::string_view input, std::string_view format, ArgumentList* arguments, Edition edition)
      : input_(input), format_(format), arguments_(arguments), edition_(edition) {
    requireStackSpace();
  }

  // Returns what scanf would return.
  int scan() {
    while (!format_.done()) {
      if (!matchDirective()) return assigned_ == 0 && ranOut_ ? EOF : assigned_;
    }
    return assigned_;
  }

  std::size_t consumed() const { return position_; }
  bool sawEnd() const { return sawEnd_; }

private:
  bool atEnd() { return sawEnd_ = position_ == input_.size(); }
  bool hasInput() { return !(ranOut_ = atEnd()); }

  void skipSpace() {
    while (!atEnd() && isSpace(input_[position_])) ++position_;
  }

  bool matchCharacter(char wanted) {
    if (!hasInput() || input_[position_] != wanted) return false;
    ++position_;
    return true;
  }

  bool matchDirective() {
    const char first = format_.next();
    if (isSpace(first)) return skipSpace(), true;
    if (first != '%') return matchCharacter(first);

    burn(kFuelPerConversion);
    argumentNumber_ = format_.argumentNumber();
    isAssigned_ = format_.takeAnyOf("*'I").find('*') == std::string_view::npos;
    width_ = format_.number();
    allocates_ = format_.accept('m');
    length_ = format_.length();
    char conversion = format_.next();
    if (conversion == 'S' || conversion == 'C') {
      length_ = Length::Long;
      conversion = conversion == 'S' ? 's' : 'c';
    }
    if (conversion != 'c' && conversion != '[' && conversion != 'n') skipSpace();
    switch (conversion) {
      case '%':
        return matchCharacter('%');
      case 'n':
        if (isAssigned_) storeInteger(target(), length_, static_cast<std::int64_t>(position_));
        return true;
      case 'c':
        width_ = std::max<std::size_t>(width_, 1);
        return matchText(CharacterSet().set(), conversion);
      case 's':
        return matchText(nonSpaces(), conversion);
      case '[':
        return matchText(readSet(), conversion);
      case 'p':
        length_ = Length::Long;
        return matchInteger('x');
      case 'b':
        return matchBinary<c17::strtoul>();
      case 'i':
        return edition_ == Edition::C23 && hasBinaryPrefix() ? matchBinary<c17::strtol>() : matchInteger('i');
      case 'd':
      case 'o':
      case 'u':
      case 'x':
      case 'X':
        return matchInteger(conversion);
      case 'a':
      case 'A':
      case 'e':
      case 'E':
      case 'f':
      case 'F':
      case 'g':
      case 'G':
        if (length_ == Length::LongDouble) return matchReal<long double>("%Lf%n");
        return length_ == Length::Long ? matchReal<double>("%lf%n") : matchReal<float>("%f%n");
      default:
        endRun(Ending::Trapped, Cause::ScansWithBadFormat);
    }
  }

  static CharacterSet nonSpaces() {
    CharacterSet set = CharacterSet().set();
    for (const char space : std::string_view(" \t\n\v\f\r")) set.reset(space);
    return set;
  }

  CharacterSet readSet() {
    const bool isNegated = format_.accept('^');
    CharacterSet set;
    if (format_.accept(']')) set.set(']');
    const std::string_view members = format_.takeUntil(']');
    if (!format_.accept(']')) endRun(Ending::Trapped, Cause::ScansWithBadFormat);
    const auto at = [&](std::size_t index) { return static_cast<unsigned char>(members[index]); };
    for (std::size_t i = 0; i < members.size(); ++i) {
      const bool isRange = at(i) == '-' && i > 0 && i + 1 < members.size() && at(i - 1) <= at(i + 1);
      for (unsigned member = at(isRange ? i - 1 : i); member <= at(isRange ? i + 1 : i); ++member)
        set.set(member);
    }
    return isNegated ? ~set : set;
  }

  void* target() {
    if (argumentNumber_ == 0) return nextArgument<void*>(arguments_);
    ArgumentList list = loadChecked(arguments_);
    for (int skipped = 1; skipped < argumentNumber_; ++skipped) nextArgument<void*>(&list);
    return nextArgument<void*>(&list);
  }

  std::string_view field() const { return input_.substr(position_, width_ != 0 ? width_ : kUnbounded); }

  bool matchText(const CharacterSet& set, char conversion) {
    if (!hasInput()) return false;
    std::string_view text = field();
    const auto stop = std::find_if(text.begin(), text.end(), [&](unsigned char c) { return !set[c]; });
    text = text.substr(0, stop - text.begin());
    if (text.empty()) return false;
    advance(text.size());
    if (!isAssigned_) return true;
    if (length_ >= Length::Long) {
      if (std::ranges::any_of(text, [](unsigned char byte) { return std::btowc(byte) == WEOF; }))
        return errno = EILSEQ, false;
      storeText<wchar_t>(text, conversion != 'c');
    } else {
      storeText<char>(text, conversion != 'c');
    }
    ++assigned_;
    return true;
  }

  template <class Char>
  void storeText(std::string_view text, bool isTerminated) {
    auto* to = static_cast<Char*>(target());
    if (allocates_) {
      auto** result = reinterpret_cast<Char**>(to);
      storeChecked(result, to = static_cast<Char*>(std::malloc(bytesOf<Char>(text.size() + 1))));
    }
    checkWrite(to, bytesOf<Char>(text.size() + (isTerminated ? 1 : 0)));
    std::copy(text.begin(), text.end(), to);
    if (isTerminated) to[text.size()] = Char{};
  }

  void advance(std::size_t count) {
    position_ += count;
    if (count != width_) atEnd();  // scanf looked at the next character, and may have seen the end
  }

  template <class Number>
  bool matchNumber(const char* directive, Number& number) {
    if (!hasInput()) return false;
    char digits[512];  // more than the longest double that is written in full
    digits[field().copy(digits, sizeof digits - 1)] = '\0';
    int count = 0;
    if (c17::sscanf(digits, directive, &number, &count) != 1) {
      if (digits[0] == '-' || digits[0] == '+') advance(1);
      return false;
    }
    if (count == sizeof digits - 1) endAsForbidden("scanf with a number of over 510 characters");
    advance(count);
    assigned_ += isAssigned_ ? 1 : 0;
    return true;
  }

  bool matchInteger(char conversion) {
    const char directive[] = {'%', 'l', conversion, '%', 'n', '\0'};
    long number = 0;
    if (!matchNumber(directive, number)) return false;
    if (isAssigned_) storeInteger(target(), length_, number);
    return true;
  }

  std::size_t signSize() const { return field().starts_with('-') || field().starts_with('+') ? 1 : 0; }

  bool hasBinaryPrefix() const {
    const std::string_view prefix = field().substr(signSize(), 2);
    return prefix == "0b" || prefix == "0B";
  }

  // The C library of this machine may be too old to scan binary numbers.
  template <auto kParse>
  bool matchBinary() {
    if (!hasInput()) return false;
    const std::string_view text = field();
    const bool hasPrefix = hasBinaryPrefix();
    const std::size_t start = signSize() + (hasPrefix ? 2 : 0);
    const std::string_view bits = text.substr(start, text.find_first_not_of("01", start) - start);
    advance(start + bits.size());
    if (bits.empty() && !hasPrefix) return false;
    if (!isAssigned_) return true;

    // A sign, a zero, one bit more than fits, and the terminator.
    char digits[2 + 65 + 1] = {text.front() == '-' ? '-' : '+', '0'};
    bits.copy(digits + 2, sizeof digits - 3, std::min(bits.find('1'), bits.size()));
    storeInteger(target(), length_, static_cast<std::int64_t>(kParse(digits, nullptr, 2)));
    ++assigned_;
    return true;
  }

  template <class Real>
  bool matchReal(const char* directive) {
    Real number = 0;
    if (!matchNumber(directive, number)) return false;
    if (isAssigned_) storeChecked(static_cast<Real*>(target()), number);
    return true;
  }

  std::string_view input_;
  FormatReader<char> format_;
  ArgumentList* arguments_;
  Edition edition_;
  std::size_t position_ = 0;
  int assigned_ = 0;
  bool sawEnd_ = false;
  bool ranOut_ = false;  // a directive failed for want of input

  // The state of the current directive:
  int argumentNumber_ = 0;
  bool isAssigned_ = true;
  bool allocates_ = false;
  std::size_t width_ = 0;
  Length length_ = Length::Plain;
};

std::string_view readNarrow(const char* text) {
  return readText(text);
}

// The wide functions scan a narrow copy.
std::string_view readNarrow(const wchar_t* text) {
  const std::wstring_view wide = readText(text);
  char* narrow = allocateScratch(wide.size());
  std::ranges::transform(wide, narrow, [](wchar_t character) {
    if (std::wctob(character) == EOF) endAsForbidden("wscanf with a character beyond ASCII");
    return static_cast<char>(character);
  });
  return {narrow, wide.size()};
}

template <class Char, Edition kEdition>
int scanText(const Char* text, const Char* format, ArgumentList* arguments) {
  const std::string_view input = readNarrow(text);
  return Scanner(input, readNarrow(format), arguments, kEdition).scan();
}

template <class Char, Edition kEdition>
int scanFile(std::FILE* file, const Char* format, ArgumentList* arguments) {
  Stream& stream = streamOf(file);
  Scanner scanner(stream.unread(), readNarrow(format), arguments, kEdition);
  const int result = scanner.scan();
  stream.skip(scanner.consumed());
  if (scanner.sawEnd()) stream.setAtEnd();
  return result;
}

template <class Char, Edition kEdition>
int scan(const Char* format, ArgumentList* arguments) {
  return scanFile<Char, kEdition>(standardFile(STDIN_FILENO), format, arguments);
}

}  // namespace

void addScanning() {
  using enum Edition;
  provide({"vscanf", "__isoc99_vscanf"}, scan<char, C17>);
  provide({"scanf", "__isoc99_scanf"}, variadic<scan<char, C17>>);
  provide({"vfscanf", "__isoc99_vfscanf"}, scanFile<char, C17>);
  provide({"fscanf", "__isoc99_fscanf"}, variadic<scanFile<char, C17>, std::FILE*>);
  provide({"vsscanf", "__isoc99_vsscanf"}, scanText<char, C17>);
  provide({"sscanf", "__isoc99_sscanf"}, variadic<scanText<char, C17>, const char*>);
  provide({"vwscanf", "__isoc99_vwscanf"}, scan<wchar_t, C17>);
  provide({"wscanf", "__isoc99_wscanf"}, variadic<scan<wchar_t, C17>>);
  provide({"vfwscanf", "__isoc99_vfwscanf"}, scanFile<wchar_t, C17>);
  provide({"fwscanf", "__isoc99_fwscanf"}, variadic<scanFile<wchar_t, C17>, std::FILE*>);
  provide({"vswscanf", "__isoc99_vswscanf"}, scanText<wchar_t, C17>);
  provide({"swscanf", "__isoc99_swscanf"}, variadic<scanText<wchar_t, C17>, const wchar_t*>);

  provide({"__isoc23_vscanf"}, scan<char, C23>);
  provide({"__isoc23_scanf"}, variadic<scan<char, C23>>);
  provide({"__isoc23_vfscanf"}, scanFile<char, C23>);
  provide({"__isoc23_fscanf"}, variadic<scanFile<char, C23>, std::FILE*>);
  provide({"__isoc23_vsscanf"}, scanText<char, C23>);
  provide({"__isoc23_sscanf"}, variadic<scanText<char, C23>, const char*>);
  provide({"__isoc23_vwscanf"}, scan<wchar_t, C23>);
  provide({"__isoc23_wscanf"}, variadic<scan<wchar_t, C23>>);
  provide({"__isoc23_vfwscanf"}, scanFile<wchar_t, C23>);
  provide({"__isoc23_fwscanf"}, variadic<scanFile<wchar_t, C23>, std::FILE*>);
  provide({"__isoc23_vswscanf"}, scanText<wchar_t, C23>);
  provide({"__isoc23_swscanf"}, variadic<scanText<wchar_t, C23>, const wchar_t*>);
}

}  // namespace saber::guards
