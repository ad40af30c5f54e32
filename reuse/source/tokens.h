// C and C++ as written, before the preprocessor. It needs no flags and takes any bytes, so it suits questions
// about many files; what needs types is asked of Clang.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace saber::reuse {

enum class TokenKind : std::uint8_t { Word, Number, String, Character, Sign, Directive };

struct Token {
  TokenKind kind = TokenKind::Sign;
  std::string_view text;
  std::size_t offset = 0;

  std::size_t end() const { return offset + text.size(); }
  bool isWord() const { return kind == TokenKind::Word; }
  bool opens() const { return text == "(" || text == "[" || text == "{"; }
  bool closes() const { return text == ")" || text == "]" || text == "}"; }
  bool operator==(std::string_view other) const { return text == other; }
};
using Tokens = std::span<const Token>;

bool isOneOf(const Token& token, std::initializer_list<std::string_view> words);

// Without comments. A directive is one token.
std::vector<Token> tokenise(std::string_view source);

// The index of the bracket that closes the one at `open`, or of the last token if none does.
std::size_t closerOf(Tokens tokens, std::size_t open);

// The parts between the commas that are in no brackets. With `inTypes`, angle brackets count too.
std::vector<Tokens> splitAtCommas(Tokens tokens, bool inTypes = false);

// The source from the first token to the last. They must be of one call of `tokenise`.
std::string_view textOf(Tokens tokens);

// The identifiers of a text, those in its directives too.
std::set<std::string, std::less<>> wordsUsedIn(std::string_view source);

// Line `number`, counted from 1, without its ending; empty if there is none.
std::string_view lineOf(std::string_view source, std::uint32_t number);
std::string_view trimmed(std::string_view text);

// A change of the bytes from `begin` to `end`.
struct Edit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};
// The part of `source` from `begin` to `end`, with the edits that lie in it. Of overlapping edits the outer
// holds.
std::string edited(std::string_view source, std::size_t begin, std::size_t end, std::vector<Edit> edits);

}  // namespace saber::reuse
