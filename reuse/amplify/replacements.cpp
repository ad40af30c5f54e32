#include "reuse/amplify/replacements.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/print.h"

namespace saber::reuse {
namespace {

constexpr std::size_t kMostConstants = 10;

}  // namespace

std::vector<std::string> replacementsFor(const Token& literal, const Constants& constants) {
  std::vector<std::string> texts;
  const auto few = [](const auto& all) { return std::span(all).first(std::min(all.size(), kMostConstants)); };
  if (literal == "true" || literal == "false") return {literal == "true" ? "false" : "true"};
  if (literal.kind == TokenKind::Number) {
    std::int32_t value = 0;
    const std::string_view suffix(std::from_chars(literal.text.begin(), literal.text.end(), value).ptr,
                                  literal.text.end());
    const bool isReal = suffix.starts_with('.');
    const std::string ending(isReal                    ? (suffix.ends_with('f') ? ".0f" : ".0")
                             : suffix.starts_with('x') ? ""
                                                       : suffix);
    std::vector<std::int64_t> numbers{0, value + 1L, value - 1L, -1L * value, -1, 2L * value, 1000};
    for (const std::int64_t constant : few(constants.integers)) {
      if (constant > INT32_MIN && constant < INT32_MAX)
        numbers.insert(numbers.end(), {constant, constant + 1, constant - 1});
    }
    for (const std::int64_t number : numbers) {
      if (number >= 0 || ending.find_first_of("uU") == std::string::npos)
        texts.push_back(std::to_string(number) + ending);
    }
    for (const double constant : isReal ? few(constants.reals) : std::span<const double>())
      texts.push_back(print(Value::real(constant + 0.5)));
  }
  std::vector<std::string> pieces{" ", "0", "A"};
  for (const std::int64_t constant : few(constants.integers)) {
    if (constant >= '\t' && constant <= '~') pieces.emplace_back(1, static_cast<char>(constant));
  }
  const auto inside = [](const std::string& bytes) {
    return quote(bytes).substr(1, quote(bytes).size() - 2);
  };
  for (const std::string& piece : literal.kind == TokenKind::Character ? pieces : std::vector<std::string>())
    texts.push_back(piece == "'" ? "'\\''" : "'" + inside(piece) + "'");
  if (literal.kind == TokenKind::String && literal.text.starts_with('"')) {
    const std::string_view old = literal.text.substr(1, literal.text.size() - 2);
    texts = {"\"\"", fmt::format("\"{0}{0}\"", old)};
    for (const std::string& constant : few(constants.strings))
      texts.push_back(quote(pieces.emplace_back(constant)));
    for (const std::string& piece : pieces) {
      texts.push_back(fmt::format("\"{}{}\"", inside(piece), old));
      if (old.find("\\x") == std::string_view::npos)
        texts.push_back(fmt::format("\"{}{}\"", old, inside(piece)));
    }
  }
  return texts;
}

}  // namespace saber::reuse
