#include "reuse/source/tokens.h"

#include <algorithm>
#include <cctype>

namespace saber::reuse {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

bool isWordByte(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '$' || c < 0;
}

// Each of these gives the length of what `rest` starts with.

std::size_t through(std::string_view rest, std::string_view ending, std::size_t from) {
  const std::size_t at = rest.find(ending, from);
  return at == kNone ? rest.size() : at + ending.size();
}

std::size_t quoted(std::string_view rest) {
  std::size_t at = 1;
  while (at < rest.size() && rest[at] != rest[0] && rest[at] != '\n') at += rest[at] == '\\' ? 2 : 1;
  return std::min(at + 1, rest.size());
}

std::size_t directive(std::string_view rest) {
  std::size_t at = 0;
  while (at < rest.size() && rest[at] != '\n') {
    const std::string_view here = rest.substr(at);
    at += here.starts_with("/*")       ? through(here, "*/", 2)
          : here.starts_with("\\\r\n") ? 3
          : here[0] == '\\'            ? 2
                                       : 1;
  }
  return std::min(at, rest.size());
}

std::size_t number(std::string_view rest) {
  std::size_t at = 1;
  const auto continues = [&](char c) {
    const bool afterExponent =
        std::string_view(rest.starts_with("0x") ? "pP" : "eE").find(rest[at - 1]) != kNone;
    return isWordByte(c) || c == '.' || c == '\'' || ((c == '+' || c == '-') && afterExponent);
  };
  while (at < rest.size() && continues(rest[at])) ++at;
  return at;
}

std::pair<TokenKind, std::size_t> firstToken(std::string_view rest) {
  if (rest[0] == '#') return {TokenKind::Directive, directive(rest)};
  if (rest[0] == '"') return {TokenKind::String, quoted(rest)};
  if (rest[0] == '\'') return {TokenKind::Character, quoted(rest)};
  if (isDigit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && isDigit(rest[1])))
    return {TokenKind::Number, number(rest)};
  if (isWordByte(rest[0])) {
    const std::size_t size = std::ranges::find_if_not(rest, isWordByte) - rest.begin();
    if (size <= 3 && rest.substr(size - 1).starts_with("R\"")) {
      const std::size_t open = std::min(rest.find('('), rest.size());
      return {TokenKind::String,
              through(rest, ")" + std::string(rest.substr(size + 1, open - size - 1)) + '"', open)};
    }
    return {TokenKind::Word, size};
  }
  for (const std::string_view sign : {"...", "::", "->", "&&", "||", "==", "!=", "<=", ">="}) {
    if (rest.starts_with(sign)) return {TokenKind::Sign, sign.size()};
  }
  return {TokenKind::Sign, 1};
}

}  // namespace

bool isOneOf(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, token.text) != words.end();
}

std::vector<Token> tokenise(std::string_view source) {
  std::vector<Token> tokens;
  for (std::size_t at = source.starts_with("\xef\xbb\xbf") ? 3 : 0; at < source.size();) {
    const std::string_view rest = source.substr(at);
    if (std::isspace(static_cast<unsigned char>(rest[0])) || rest[0] == '\\') {
      ++at;
    } else if (rest.starts_with("//") || rest.starts_with("/*")) {
      at += through(rest, rest[1] == '/' ? "\n" : "*/", 2);
    } else {
      const auto [kind, size] = firstToken(rest);
      tokens.push_back({kind, rest.substr(0, size), at});
      at += size;
    }
  }
  return tokens;
}

std::size_t closerOf(Tokens tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    depth += tokens[at].opens() - tokens[at].closes();
    if (depth <= 0) return at;
  }
  return tokens.size() - 1;
}

std::vector<Tokens> splitAtCommas(Tokens tokens, bool inTypes) {
  std::vector<Tokens> parts;
  std::size_t first = 0;
  int angles = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].opens()) at = closerOf(tokens, at);
    if (inTypes) angles += (tokens[at] == "<") - (tokens[at] == ">");
    if (tokens[at] != "," || angles > 0) continue;
    parts.push_back(tokens.subspan(first, at - first));
    first = at + 1;
  }
  if (first < tokens.size()) parts.push_back(tokens.subspan(first));
  return parts;
}

std::string_view textOf(Tokens tokens) {
  if (tokens.empty()) return {};
  return {tokens.front().text.data(), tokens.back().end() - tokens.front().offset};
}

std::set<std::string, std::less<>> wordsUsedIn(std::string_view source) {
  std::set<std::string, std::less<>> words;
  for (const Token& token : tokenise(source)) {
    if (token.isWord()) words.emplace(token.text);
    if (token.kind != TokenKind::Directive) continue;
    // Each further `#` would start another directive.
    std::string body(token.text);
    std::ranges::replace(body, '#', ' ');
    words.merge(wordsUsedIn(body));
  }
  return words;
}

std::string_view lineOf(std::string_view source, std::uint32_t number) {
  if (number == 0) return {};
  while (--number > 0) source.remove_prefix(through(source, "\n", 0));
  return source.substr(0, source.find_first_of("\r\n"));
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n\f";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string edited(std::string_view source, std::size_t begin, std::size_t end, std::vector<Edit> edits) {
  std::ranges::sort(edits, [](const Edit& left, const Edit& right) {
    return std::pair(left.begin, right.end) < std::pair(right.begin, left.end);
  });
  std::string text;
  for (const Edit& edit : edits) {
    if (edit.begin < begin || edit.end > end) continue;
    text.append(source.substr(begin, edit.begin - begin)).append(edit.text);
    begin = edit.end;
  }
  return text.append(source.substr(begin, end - begin));
}

}  // namespace saber::reuse
