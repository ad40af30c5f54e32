#include "report/safe_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "core/text.h"

namespace saber::report {
namespace {

struct Character {
  std::uint32_t code;
  std::size_t size;
};

std::optional<Character> firstCharacter(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return Character{lead, 1};
  if (size == 1 || size > 4 || size > bytes.size()) return std::nullopt;
  std::uint32_t code = lead & (0x7fU >> size);
  for (const char byte : bytes.substr(1, size - 1)) {
    const auto bits = static_cast<unsigned char>(byte);
    if (std::countl_one(bits) != 1) return std::nullopt;
    code = code << 6U | (bits & 0x3fU);
  }
  // By size: a smaller code has a shorter encoding, and only the shortest is valid.
  constexpr std::array<std::uint32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  const bool isSurrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < kLeast[size] || code > 0x10ffff || isSurrogate) return std::nullopt;
  return Character{code, size};
}

bool controlsTerminal(std::uint32_t code) {
  const bool isControl = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const bool breaksOrReorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return isControl || breaksOrReorders;
}

std::string escaped(std::string_view bytes, bool (*isUnwanted)(std::uint32_t code)) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto character = firstCharacter(bytes);
    const std::size_t size = character ? character->size : 1;
    if (character && !isUnwanted(character->code)) {
      text += bytes.substr(0, size);
    } else if (size == 1) {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
    } else {
      text += fmt::format("\\u{:04x}", character->code);
    }
    bytes.remove_prefix(size);
  }
  return text;
}

}  // namespace

std::string validUtf8(std::string_view bytes) {
  return escaped(bytes, [](std::uint32_t) { return false; });
}

std::string harmless(std::string_view bytes) {
  return escaped(bytes, controlsTerminal);
}

std::string harmlessLines(std::string_view bytes) {
  return escaped(bytes, [](std::uint32_t code) { return code != '\n' && controlsTerminal(code); });
}

std::string printable(std::string_view bytes) {
  return escaped(bytes, [](std::uint32_t code) {
    return code == 0xfffe || code == 0xffff || (code != '\n' && code != '\t' && controlsTerminal(code));
  });
}

std::string sarifLiteral(std::string_view text) {
  std::string literal;
  for (const char c : harmless(text)) {
    if (c == '[' || c == ']' || c == '\\') literal += '\\';
    if (c == '{' || c == '}') literal += c;
    literal += c;
  }
  return literal;
}

std::string percentEncoded(std::string_view path) {
  std::string uri;
  for (const unsigned char c : path)
    uri += isPlainInPath(c) ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  return uri;
}

}  // namespace saber::report
