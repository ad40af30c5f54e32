#include "analysis/scope/comments.h"

#include <algorithm>

#include "core/tokens.h"

namespace saber::scope {

Comments commentsIn(std::string_view source) {
  Comments found{.lastCode = std::vector<char>(2 + std::ranges::count(source, '\n'))};
  std::uint32_t line = 1;
  const char* counted = source.data();
  const auto lineAt = [&](const char* place) {
    for (; counted < place; ++counted) line += *counted == '\n';
    return line;
  };
  bool sawCode = false;
  for (Lexer lexer(source); const auto token = lexer.nextRaw();) {
    if (token->kind != TokenKind::Comment) {
      found.lastCode[lineAt(&token->text.back())] = token->text.back();
      sawCode = true;
      continue;
    }
    std::string_view text = token->text.substr(2);
    if (token->text.starts_with("/*") && text.ends_with("*/")) text.remove_suffix(2);
    for (std::size_t at = 0; at <= text.size(); at += found.lines.back().text.size() + 1)
      found.lines.push_back({text.substr(at, text.find('\n', at) - at), lineAt(text.data() + at)});
    if (!sawCode) found.leading = found.lines.size();
  }
  return found;
}

}  // namespace saber::scope
