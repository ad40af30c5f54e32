// Parses printf and scanf format strings and reads their arguments, for the models that replace those
// functions when the user's code runs in the sandbox (see models.h).
#pragma once

#include <algorithm>
#include <climits>
#include <cstdarg>
#include <cstdint>
#include <string_view>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"

namespace saber::guards {

// A va_list, as the x86-64 ABI lays it out.
struct ArgumentList {
  unsigned integerOffset;
  unsigned realOffset;
  const std::byte* stack;
  const std::byte* registers;
};
static_assert(sizeof(ArgumentList) == sizeof(std::va_list));

// A checked va_arg. A function that takes a va_list may have been given any bytes for it.
template <class T>
T nextArgument(ArgumentList* list) {
  constexpr unsigned kEndOfIntegers = 48;
  constexpr unsigned kEndOfReals = 176;
  constexpr bool kIsReal = std::is_floating_point_v<T>;
  const auto load = []<class Loaded>(const Loaded* from) {
    return kStack.holds(addressOf(from)) ? *from : loadChecked(from);
  };
  ArgumentList next = load(list);
  unsigned& offset = kIsReal ? next.realOffset : next.integerOffset;
  const std::byte* place = nullptr;
  if (!std::is_same_v<T, long double> && offset < (kIsReal ? kEndOfReals : kEndOfIntegers)) {
    place = next.registers + offset;
    offset += kIsReal ? 16 : 8;
  } else {
    place = pointerTo(alignUp(addressOf(next.stack), alignof(T)));
    next.stack = place + alignUp(sizeof(T), 8);
  }
  if (!kStack.holds(addressOf(list))) checkWrite(list, sizeof *list);
  *list = next;
  return load(reinterpret_cast<const T*>(place));
}

// The fuel (work budget) charged for one conversion, which takes the C library about as long as this many
// basic blocks.
inline constexpr std::uint64_t kFuelPerConversion = 32;

// The highest n that a format may use in `%n$`.
inline constexpr int kMostNumberedArguments = 64;

enum class Length : std::uint8_t { Char, Short, Plain, Long, LongDouble };

template <class Char>
class FormatReader {
public:
  using View = std::basic_string_view<Char>;

  explicit FormatReader(View format) : rest_(format) {}

  bool done() const { return rest_.empty(); }
  // Both return 0 at the end.
  Char peek() const { return done() ? Char{} : rest_.front(); }
  Char next() { return done() ? Char{} : take(1).front(); }

  bool accept(Char wanted) { return peek() == wanted && next() == wanted; }
  View takeUntil(Char stop) { return take(rest_.find(stop)); }
  View takeAnyOf(std::string_view set) {
    const auto isOutside = [&](Char c) { return std::find(set.begin(), set.end(), c) == set.end(); };
    return take(std::find_if(rest_.begin(), rest_.end(), isOutside) - rest_.begin());
  }

  // Returns 0 if there are no digits.
  int number() {
    std::int64_t value = 0;
    while (peek() >= '0' && peek() <= '9')
      value = std::min<std::int64_t>(value * 10 + (next() - '0'), INT_MAX);
    return static_cast<int>(value);
  }

  // Reads the `n$` that selects an argument. Returns 0 if there is none.
  int argumentNumber() {
    const View start = rest_;
    const int value = number();
    if (value != 0 && value <= kMostNumberedArguments && accept('$')) return value;
    rest_ = start;
    return 0;
  }

  Length length() {
    if (peek() == 'w') return lengthInBits();
    const View letters = takeAnyOf("hlLqjzt");
    if (letters.empty()) return Length::Plain;
    if (letters.front() == 'h') return letters.size() == 1 ? Length::Short : Length::Char;
    return letters.front() == 'L' ? Length::LongDouble : Length::Long;
  }

private:
  // C23's `wN` for intN_t and `wfN` for int_fastN_t. For any other N, the `w` is left as a bad conversion.
  Length lengthInBits() {
    const View start = rest_;
    next();
    const bool isFast = accept('f');
    const int bits = number();
    if (bits == 8) return Length::Char;
    if (bits == 16) return isFast ? Length::Long : Length::Short;
    if (bits == 32) return isFast ? Length::Long : Length::Plain;
    if (bits != 64) rest_ = start;
    return Length::Long;
  }

  View take(std::size_t count) {
    const View taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  View rest_;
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
int variadic(Fixed... fixed, const void* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  // The format is narrow or wide, whichever `kWithList` takes.
  struct {
    const void* text;
    operator const char*() const { return static_cast<const char*>(text); }
    operator const wchar_t*() const { return static_cast<const wchar_t*>(text); }
  } const anyFormat{format};
  const int result = kWithList(fixed..., anyFormat, reinterpret_cast<ArgumentList*>(arguments));
  va_end(arguments);
  return result;
}

}  // namespace saber::guards
