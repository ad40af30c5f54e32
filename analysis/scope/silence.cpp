#include "analysis/scope/silence.h"

#include <algorithm>
#include <cctype>
#include <optional>

namespace saber::scope {
namespace {

enum class Mark : std::uint8_t { None, Function, File };

// The mark must start the comment's line, so that a sentence about it does not count. A reason may follow it.
Mark markOf(std::string_view text) {
  const auto take = [&](std::string_view padding, std::string_view word) {
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    if (!text.starts_with(word)) return false;
    text.remove_prefix(word.size());
    return true;
  };
  if (!take(" \t*/!<", "saber:") || !take(" \t", "ignore")) return Mark::None;
  const Mark mark = take("", "-file") ? Mark::File : Mark::Function;
  return text.empty() || std::isalnum(static_cast<unsigned char>(text[0])) == 0 ? mark : Mark::None;
}

// The function that starts below this line. Comments, attributes, a template head and the return type may
// come between, but no line that ends with `;`, `{` or `}`.
std::optional<Lines> functionBelow(std::uint32_t line, const Comments& comments,
                                   std::span<const Lines> functions) {
  if (comments.lastCode[line] != 0) return std::nullopt;
  for (++line; line < comments.lastCode.size(); ++line) {
    std::optional<Lines> widest;
    for (const Lines& function : functions) {
      if (function.first == line && (!widest || function.last > widest->last)) widest = function;
    }
    if (widest || std::string_view(";{}").find(comments.lastCode[line]) != std::string_view::npos)
      return widest;
  }
  return std::nullopt;
}

std::optional<Lines> functionAround(std::uint32_t line, std::span<const Lines> functions) {
  std::optional<Lines> innermost;
  for (const Lines& function : functions) {
    const bool holds = function.first <= line && line <= function.last;
    if (holds && (!innermost ||
                  std::pair(function.first, function.last) > std::pair(innermost->first, innermost->last)))
      innermost = function;
  }
  return innermost;
}

}  // namespace

Silence silenceIn(const Comments& comments, std::span<const Lines> functions) {
  Silence silence{.silenced = std::vector<bool>(functions.size())};
  for (const CommentLine& comment : comments.lines) {
    const Mark mark = markOf(comment.text);
    if (mark == Mark::File) return {.silenced = std::vector<bool>(functions.size(), true)};
    if (mark == Mark::None) continue;
    std::optional<Lines> owner = functionBelow(comment.line, comments, functions);
    if (!owner) owner = functionAround(comment.line, functions);
    if (!owner) silence.strays.push_back(comment.line);
    for (std::size_t index = 0; owner && index < functions.size(); ++index) {
      if (owner->first <= functions[index].first && functions[index].last <= owner->last)
        silence.silenced[index] = true;
    }
  }
  return silence;
}

}  // namespace saber::scope
