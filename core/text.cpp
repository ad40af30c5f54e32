#include "core/text.h"

#include <algorithm>
#include <cctype>

namespace saber {

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string withCommas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural) {
  std::string text = withCommas(number) + ' ';
  if (number == 1) return text.append(singular);
  return plural.empty() ? text.append(singular).append("s") : text.append(plural);
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string shellQuoted(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

bool isPlainInPath(unsigned char character) {
  return (character < 0x80 && std::isalnum(character) != 0) || character == '/' || character == '-' ||
         character == '.' || character == '_';
}

std::string shellWord(std::string_view text) {
  return std::ranges::all_of(text, isPlainInPath) ? std::string(text) : shellQuoted(text);
}

}  // namespace saber
