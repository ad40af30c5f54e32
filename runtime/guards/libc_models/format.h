// Parses printf and scanf format strings, for the models that replace those functions when the user's code
// runs in the sandbox (see models.h).
#pragma once

#include <algorithm>
#include <climits>
#include <cstdarg>
#include <cstdint>
#include <string_view>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"

namespace saber::guards {

// The type of a va_list once it has been passed as an argument.
using VariadicArguments = std::decay_t<std::va_list>;

// The fuel (work budget) charged for one conversion, which takes the C library about as long as this many
// basic blocks.
inline constexpr std::uint64_t kFuelPerConversion = 32;

enum class Length : std::uint8_t { Char, Short, Plain, Long, LongDouble };

class FormatReader {
public:
  explicit FormatReader(std::string_view format) : rest_(format) {}

  bool done() const { return rest_.empty(); }
  // Both return 0 at the end.
  char peek() const { return done() ? '\0' : rest_.front(); }
  char next() { return done() ? '\0' : take(1).front(); }

  bool accept(char wanted) { return peek() == wanted && next() == wanted; }
  std::string_view takeUntil(char stop) { return take(rest_.find(stop)); }
  std::string_view takeAnyOf(std::string_view set) { return take(rest_.find_first_not_of(set)); }

  // Returns 0 if there are no digits.
  int number() {
    std::int64_t value = 0;
    for (const char digit : takeAnyOf("0123456789"))
      value = std::min<std::int64_t>(value * 10 + (digit - '0'), INT_MAX);
    if (peek() == '$') endAsForbidden("printf or scanf with numbered arguments");
    return static_cast<int>(value);
  }

  Length length() {
    const std::string_view letters = takeAnyOf("hlLqjzt");
    if (letters.empty()) return Length::Plain;
    if (letters == "hh") return Length::Char;
    if (letters == "h") return Length::Short;
    return letters == "L" ? Length::LongDouble : Length::Long;
  }

private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
};

inline void storeInteger(void* to, Length length, std::int64_t value) {
  switch (length) {
    case Length::Char:
      return storeChecked(static_cast<char*>(to), value);
    case Length::Short:
      return storeChecked(static_cast<short*>(to), value);
    case Length::Plain:
      return storeChecked(static_cast<int*>(to), value);
    default:
      return storeChecked(static_cast<long*>(to), value);
  }
}

// Makes the model of a variadic function, such as printf, from that of its `v` form, such as vprintf.
template <auto kWithList, class... Fixed>
int variadic(Fixed... fixed, const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  const int result = kWithList(fixed..., format, arguments);
  va_end(arguments);
  return result;
}

}  // namespace saber::guards
