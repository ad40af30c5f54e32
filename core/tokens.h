// Splits C and C++ source text into tokens, without running the preprocessor. It needs no compile flags and
// accepts any bytes, so it suits quick questions about many files. Questions about types go to Clang.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace saber {

enum class TokenKind : std::uint8_t {
  Word,  // an identifier or a keyword
  Number,
  String,
  Character,
  Punctuation,  // `<<` and `>>` are two tokens each, so that angle brackets can be counted
  Comment,
  Directive,  // a whole preprocessor line, with its continuation lines and comments
};

struct Token {
  TokenKind kind = TokenKind::Punctuation;
  std::string_view text;  // points into the source
  std::size_t offset = 0;

  std::size_t end() const { return offset + text.size(); }
  bool isWord() const { return kind == TokenKind::Word; }
  bool opens() const { return text == "(" || text == "[" || text == "{"; }
  bool closes() const { return text == ")" || text == "]" || text == "}"; }
  bool operator==(std::string_view other) const { return text == other; }
};
using Tokens = std::span<const Token>;

// Reads one token at a time, and returns nothing at the end. A quote that is not closed ends with its line.
class Lexer {
public:
  explicit Lexer(std::string_view source);

  // Includes comments. A directive comes as `#` followed by its other tokens.
  std::optional<Token> nextRaw();
  // Skips comments. A directive comes as one token.
  std::optional<Token> next();

private:
  void skipAny(std::string_view blanks);

  std::string_view source_;
  std::size_t at_;
};

// All the tokens that `Lexer::next` returns.
std::vector<Token> tokenise(std::string_view source);

// The identifiers and keywords of a source, including those inside directives.
std::set<std::string, std::less<>> wordsUsedIn(std::string_view source);

struct Inclusion {
  std::string name;
  bool isQuoted = false;  // `#include "name"`, and not `#include <name>`
};
// The file that a directive includes. Nothing for other directives, or if a macro gives the name.
std::optional<Inclusion> inclusionIn(const Token& directive);

bool isOneOf(const Token& token, std::initializer_list<std::string_view> words);

// The index of the bracket that closes the one at `open`, or of the last token if none does.
std::size_t closerOf(Tokens tokens, std::size_t open);

// Splits at the commas that are outside all brackets. With `inTypes`, `<` and `>` count as brackets too.
std::vector<Tokens> splitAtCommas(Tokens tokens, bool inTypes = false);

// The source text from the first token to the last. The tokens must all come from the same source.
std::string_view textOf(Tokens tokens);

}  // namespace saber
