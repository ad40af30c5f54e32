// Models of the scanf family. Strings are matched here, and numbers by the C library, one at a time.
#include <unistd.h>

#include <bitset>
#include <cctype>
#include <cstdlib>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/format.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

using CharacterSet = std::bitset<256>;

bool isSpace(char character) {
  return std::isspace(static_cast<unsigned char>(character)) != 0;
}

class Scanner {
public:
  Scanner(std::string_view input, const char* format, VariadicArguments arguments)
      : input_(input), format_(readText(format)), arguments_(arguments) {
    checkRead(arguments, sizeof *arguments);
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
    isAssigned_ = !format_.accept('*');
    width_ = format_.number();
    allocates_ = format_.accept('m');
    length_ = format_.length();
    const char conversion = format_.next();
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
      case 'd':
      case 'i':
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

  void* target() { return va_arg(arguments_, void*); }
  std::string_view field() const { return input_.substr(position_, width_ != 0 ? width_ : kUnbounded); }

  bool matchText(const CharacterSet& set, char conversion) {
    if (length_ != Length::Plain) endAsForbidden("scanf for wide characters");
    if (!hasInput()) return false;
    std::string_view text = field();
    const auto stop = std::find_if(text.begin(), text.end(), [&](unsigned char c) { return !set[c]; });
    text = text.substr(0, stop - text.begin());
    if (text.empty()) return false;
    advance(text.size());
    if (!isAssigned_) return true;

    auto* to = static_cast<char*>(target());
    if (allocates_) {
      auto** result = reinterpret_cast<char**>(to);
      storeChecked(result, to = static_cast<char*>(std::malloc(text.size() + 1)));
    }
    if (conversion == 'c') {
      checkWrite(to, text.size());
      std::memmove(to, text.data(), text.size());
    } else {
      writeText(to, text);
    }
    ++assigned_;
    return true;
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
    if (std::sscanf(digits, directive, &number, &count) != 1) {
      if (digits[0] == '-' || digits[0] == '+') advance(1);
      return false;
    }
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

  template <class Real>
  bool matchReal(const char* directive) {
    Real number = 0;
    if (!matchNumber(directive, number)) return false;
    if (isAssigned_) storeChecked(static_cast<Real*>(target()), number);
    return true;
  }

  std::string_view input_;
  FormatReader format_;
  VariadicArguments arguments_;
  std::size_t position_ = 0;
  int assigned_ = 0;
  bool sawEnd_ = false;
  bool ranOut_ = false;  // a directive failed for want of input

  // The state of the current directive:
  bool isAssigned_ = true;
  bool allocates_ = false;
  std::size_t width_ = 0;
  Length length_ = Length::Plain;
};

int scanText(const char* text, const char* format, VariadicArguments arguments) {
  return Scanner(readText(text), format, arguments).scan();
}

int scanFile(std::FILE* file, const char* format, VariadicArguments arguments) {
  Stream& stream = streamOf(file);
  Scanner scanner(stream.unread(), format, arguments);
  const int result = scanner.scan();
  stream.skip(scanner.consumed());
  if (scanner.sawEnd()) stream.setAtEnd(true);
  return result;
}

int scan(const char* format, VariadicArguments arguments) {
  return scanFile(fileOf(STDIN_FILENO), format, arguments);
}

}  // namespace

void addScanning() {
  provide({"vscanf", "__isoc99_vscanf"}, scan);
  provide({"scanf", "__isoc99_scanf"}, variadic<scan>);
  provide({"vfscanf", "__isoc99_vfscanf"}, scanFile);
  provide({"fscanf", "__isoc99_fscanf"}, variadic<scanFile, std::FILE*>);
  provide({"vsscanf", "__isoc99_vsscanf"}, scanText);
  provide({"sscanf", "__isoc99_sscanf"}, variadic<scanText, const char*>);
}

}  // namespace saber::guards
