#include "core/tokens.h"

#include <algorithm>
#include <cctype>

#include "core/lines.h"

namespace saber {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::string_view kBlanks = "\n \t\r\f\v";
constexpr std::string_view kBlanksInLine = kBlanks.substr(1);

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

bool isWordByte(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '$' || c < 0;
}

// Each of the following functions returns the length of the construct at the start of `rest`.

// A backslash at the end of a line, which joins the next line to it. 0 if there is none.
std::size_t continuationLength(std::string_view rest) {
  return rest.starts_with("\\\n") ? 2 : rest.starts_with("\\\r\n") ? 3 : 0;
}

std::size_t lengthThrough(std::string_view rest, std::string_view ending, std::size_t from) {
  const std::size_t at = rest.find(ending, from);
  return at == kNone ? rest.size() : at + ending.size();
}

std::size_t lineCommentLength(std::string_view rest) {
  std::size_t at = 2;
  while (at < rest.size() && rest[at] != '\n')
    at += std::max<std::size_t>(1, continuationLength(rest.substr(at)));
  return at;
}

std::size_t quotedLength(std::string_view rest) {
  std::size_t at = 1;
  while (at < rest.size() && rest[at] != '\n') {
    if (rest[at] == rest[0]) return at + 1;
    at += rest[at] == '\\' ? std::max<std::size_t>(2, continuationLength(rest.substr(at))) : 1;
  }
  return std::min(at, rest.size());
}

std::size_t numberLength(std::string_view rest) {
  const std::string_view exponents = rest.starts_with("0x") ? "pP" : "eE";
  std::size_t at = 1;
  const auto continues = [&](char c) {
    const bool isExponentSign = (c == '+' || c == '-') && exponents.find(rest[at - 1]) != kNone;
    return isWordByte(c) || c == '.' || c == '\'' || isExponentSign;
  };
  while (at < rest.size() && continues(rest[at])) ++at;
  return at;
}

std::pair<TokenKind, std::size_t> firstToken(std::string_view rest) {
  if (rest.starts_with("//")) return {TokenKind::Comment, lineCommentLength(rest)};
  if (rest.starts_with("/*")) return {TokenKind::Comment, lengthThrough(rest, "*/", 2)};
  if (rest[0] == '"') return {TokenKind::String, quotedLength(rest)};
  if (rest[0] == '\'') return {TokenKind::Character, quotedLength(rest)};
  if (isDigit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && isDigit(rest[1])))
    return {TokenKind::Number, numberLength(rest)};
  if (isWordByte(rest[0])) {
    const std::size_t size = std::ranges::find_if_not(rest, isWordByte) - rest.begin();
    // A raw string starts with R or a prefix such as u8R, a quote, at most 16 characters, and `(`.
    const bool isRawPrefix = size <= 3 && rest.substr(size - 1).starts_with("R\"");
    const std::size_t delimiter = isRawPrefix ? rest.substr(size + 1, 17).find('(') : kNone;
    if (delimiter == kNone) return {TokenKind::Word, size};
    const std::string ending = ')' + std::string(rest.substr(size + 1, delimiter)) + '"';
    return {TokenKind::String, lengthThrough(rest, ending, size + 1 + delimiter)};
  }
  for (const std::string_view symbol : {"...", "::", "->", "&&", "||", "==", "!=", "<=", ">="}) {
    if (rest.starts_with(symbol)) return {TokenKind::Punctuation, symbol.size()};
  }
  return {TokenKind::Punctuation, 1};
}

}  // namespace

Lexer::Lexer(std::string_view source)
    : source_(source), at_(source.size() - withoutByteOrderMark(source).size()) {}

// Also skips line continuations.
void Lexer::skipAny(std::string_view blanks) {
  for (std::size_t continuation = 1; continuation > 0; at_ += continuation) {
    at_ = std::min(source_.find_first_not_of(blanks, at_), source_.size());
    continuation = continuationLength(source_.substr(at_));
  }
}

std::optional<Token> Lexer::nextRaw() {
  skipAny(kBlanks);
  if (at_ == source_.size()) return std::nullopt;
  const auto [kind, size] = firstToken(source_.substr(at_));
  const Token token{kind, source_.substr(at_, size), at_};
  at_ += size;
  return token;
}

std::optional<Token> Lexer::next() {
  std::optional<Token> token = nextRaw();
  while (token && token->kind == TokenKind::Comment) token = nextRaw();
  if (!token || *token != "#") return token;
  for (skipAny(kBlanksInLine); at_ < source_.size() && source_[at_] != '\n'; skipAny(kBlanksInLine))
    nextRaw();
  return Token{TokenKind::Directive, source_.substr(token->offset, at_ - token->offset), token->offset};
}

std::vector<Token> tokenise(std::string_view source) {
  std::vector<Token> tokens;
  for (Lexer lexer(source); const auto token = lexer.next();) tokens.push_back(*token);
  return tokens;
}

std::set<std::string, std::less<>> wordsUsedIn(std::string_view source) {
  std::set<std::string, std::less<>> words;
  for (Lexer lexer(source); const auto token = lexer.nextRaw();) {
    if (token->isWord()) words.emplace(token->text);
  }
  return words;
}

std::optional<Inclusion> inclusionIn(const Token& directive) {
  Lexer lexer(directive.text.substr(1));
  const std::optional<Token> open = lexer.next() == "include" ? lexer.next() : std::nullopt;
  if (!open || (*open != "<" && !open->text.starts_with('"'))) return std::nullopt;
  const std::string_view rest = directive.text.substr(open->offset + 2);
  const std::size_t close = rest.find_first_of("\">");
  if (close == 0 || close == kNone) return std::nullopt;
  return Inclusion{std::string(rest.substr(0, close)), *open != "<"};
}

bool isOneOf(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, token.text) != words.end();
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

}  // namespace saber
