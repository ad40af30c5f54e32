// Bounds-checked reading and writing of C strings, for the models that replace C library functions in the
// sandbox (see models.h). A bad pointer ends the run of the user's function instead of crashing the worker.
// All counts are in characters.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"

namespace saber::guards {

inline constexpr std::size_t kUnbounded = SIZE_MAX;

template <class Char>
std::size_t bytesOf(std::size_t count) {
  return saturatedProduct(count, sizeof(Char));
}

template <class Char>
std::string_view asBytes(std::basic_string_view<Char> text) {
  return {reinterpret_cast<const char*>(text.data()), text.size() * sizeof(Char)};
}

// Returns the characters up to `stop`, the limit, or the first one that cannot be read. It never ends the run
// for a bad access, and does not notify the observer.
template <class Char>
std::basic_string_view<Char> peekUntil(const Char* text, Char stop, std::size_t limit) {
  constexpr std::size_t kStep = 64;  // most strings end within it
  std::size_t length = 0;
  while (length < limit) {
    const std::size_t wanted = std::min(kStep, limit - length);
    const std::size_t readable = readableBytes(text + length, wanted * sizeof(Char)) / sizeof(Char);
    if (const Char* found = std::char_traits<Char>::find(text + length, readable, stop)) {
      length = found - text;
      break;
    }
    length += readable;
    if (readable == 0) break;
  }
  burnForBytes(length * sizeof(Char));
  return {text, length};
}

template <class Char>
std::basic_string_view<Char> peekText(const Char* text, std::size_t limit = kUnbounded) {
  return peekUntil(text, Char{}, limit);
}

// Checks the read of a scan that stopped at `index`. The scan has read that character too, unless it lies at
// the limit.
template <class Char>
void checkReadThrough(const Char* text, std::size_t index, std::size_t limit = kUnbounded) {
  checkRead(text, std::min(index + 1, limit) * sizeof(Char));
}

// Returns a string without its terminator, or its first `limit` characters, and checks the read.
template <class Char>
std::basic_string_view<Char> readText(const Char* text, std::size_t limit = kUnbounded) {
  const auto view = peekText(text, limit);
  checkReadThrough(text, view.size(), limit);
  return view;
}

template <class Char>
std::basic_string_view<Char> readArray(const Char* array, std::size_t count) {
  checkRead(array, bytesOf<Char>(count));
  burnForBytes(bytesOf<Char>(count));
  return {array, count};
}

// A checked memchr. Like the real one, it reads no further than the match.
template <class Char>
const Char* findChecked(const Char* text, Char wanted, std::size_t limit) {
  const std::size_t index = peekUntil(text, wanted, limit).size();
  checkReadThrough(text, index, limit);
  return index < limit ? text + index : nullptr;
}

// Writes `text` and a terminator, and returns the address of the terminator.
template <class Char>
Char* writeText(Char* to, std::basic_string_view<Char> text) {
  checkWrite(to, (text.size() + 1) * sizeof(Char));
  std::char_traits<Char>::move(to, text.data(), text.size());
  to[text.size()] = Char{};
  return to + text.size();
}

}  // namespace saber::guards
