#include "reuse/amplify/test_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/qualified_names.h"
#include "core/tokens.h"
#include "reuse/source/name_words.h"

namespace saber::reuse {
namespace {

constexpr std::size_t kMaxNameLength = 48;

struct ComparisonWords {
  std::string_view sign, ifTrue, ifFalse;
};
constexpr ComparisonWords kComparisons[] = {{"==", "is", "is_not"},     {"!=", "is_not", "is"},
                                            {"<", "below", "at_least"}, {">", "above", "at_most"},
                                            {"<=", "at_most", "above"}, {">=", "at_least", "below"}};

using Wording = std::pair<std::string_view, std::string_view>;
constexpr Wording kOperators[] = {{"+", "plus"}, {"-", "minus"}, {"*", "times"}, {"/", "over"}, {"%", "mod"},
                                  {"<<", "shl"}, {">>", "shr"},  {"&", "and"},   {"|", "or"},   {"^", "xor"}};
constexpr Wording kOverloads[] = {{"==", "equal"},   {"!=", "unequal"},  {"<", "less"},   {">", "greater"},
                                  {"<=", "at_most"}, {">=", "at_least"}, {"[]", "index"}, {"()", "call"}};
constexpr Wording kCharacters[] = {
    {"\\0", "nul"},        {"\\n", "newline"},     {"\\r", "return"},   {"\\t", "tab"},
    {" ", "space"},        {"\\\\", "backslash"},  {"/", "slash"},      {"\"", "quote"},
    {"\\\"", "quote"},     {"\\'", "apostrophe"},  {",", "comma"},      {".", "dot"},
    {":", "colon"},        {";", "semicolon"},     {"-", "minus"},      {"+", "plus"},
    {"*", "star"},         {"=", "equals"},        {"_", "underscore"}, {"~", "tilde"},
    {"#", "hash"},         {"%", "percent"},       {"(", "open_paren"}, {")", "close_paren"},
    {"[", "open_bracket"}, {"]", "close_bracket"}, {"{", "open_brace"}, {"}", "close_brace"}};

std::string_view wordFor(std::span<const Wording> table, std::string_view sign, std::string_view otherwise) {
  const auto found = std::ranges::find(table, sign, &Wording::first);
  return found == table.end() ? otherwise : found->second;
}

// Tokenises a condition so that every remaining `<` or `>` is a comparison: a shift becomes one token, and
// template arguments are dropped.
std::vector<Token> tokensOfCondition(std::string_view condition) {
  const std::vector<Token> all = tokenise(condition);
  const auto endsArguments = [](const Token& one, const Token& next) {
    return one == ">" && one.text.end() == next.text.begin() && isOneOf(next, {"(", "::"});
  };
  std::vector<Token> tokens;
  for (auto at = all.begin(); at != all.end(); ++at) {
    const bool touches = !tokens.empty() && tokens.back().text.end() == at->text.begin();
    const auto closer = std::adjacent_find(at, all.end(), endsArguments);
    if (touches && isOneOf(*at, {"<", ">"}) && tokens.back() == at->text) {
      tokens.back().text = {tokens.back().text.begin(), at->text.end()};
    } else if (touches && *at == "<" && tokens.back().isWord() && closer != all.end()) {
      if (tokens.back().text.ends_with("_cast")) tokens.pop_back();
      at = closer;
    } else {
      tokens.push_back(*at);
    }
  }
  return tokens;
}

// Whether the parentheses at `open` are a C cast to a pointer or to a built-in type.
bool isCast(Tokens tokens, std::size_t open) {
  const std::size_t close = closerOf(tokens, open);
  if (tokens[open] != "(" || close + 1 >= tokens.size() || (open > 0 && tokens[open - 1].isWord()))
    return false;
  const Token& last = tokens[close - 1];
  return isOneOf(last, {"*", "char", "short", "int", "long", "unsigned", "float", "double"}) ||
         (close == open + 2 && last.text.ends_with("_t"));
}

// Drops casts, and the arguments of a call unless there is only one simple one.
std::vector<Token> withoutDetail(Tokens tokens) {
  std::vector<Token> kept;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const bool isCall = tokens[at] == "(" && at > 0 && tokens[at - 1].isWord() &&
                        tokens[at - 1].text.end() == tokens[at].text.begin();
    if (isCast(tokens, at) || (isCall && closerOf(tokens, at) > at + 2)) {
      if (isCall) kept.push_back(tokens[closerOf(tokens, at)]);
      at = closerOf(tokens, at);
    } else {
      kept.push_back(tokens[at]);
    }
  }
  return kept;
}

// Returns an empty string for punctuation that would add little to a name.
std::string_view wordFor(const Token& token, bool followsAnOperand) {
  if (token.kind == TokenKind::Character) {
    const std::string_view inside = token.text.substr(1, token.text.size() - 2);
    const bool isPlain = inside.size() == 1 && std::isalnum(static_cast<unsigned char>(inside[0]));
    return isPlain ? inside : wordFor(kCharacters, inside, "sign");
  }
  if (token.kind != TokenKind::Punctuation) return token == "nullptr" ? "null" : token.text;
  return followsAnOperand || token == "-" ? wordFor(kOperators, token.text, "") : "";
}

}  // namespace

std::string suiteNameFor(const Function& function) {
  constexpr std::string_view kOperator = "operator";
  const std::string plain = withoutTemplateArguments(function.name);
  const bool isOwned = function.kind != FunctionKind::Free && function.kind != FunctionKind::Constructor;
  std::string name(function.kind == FunctionKind::Destructor ? "destructor" : lastPart(plain));
  if (name.starts_with(kOperator)) {
    const std::string sign = name.substr(kOperator.size());
    name += fmt::format(" {}", wordFor(kOverloads, sign, wordFor(kOperators, sign, "")));
  }
  return camelCase(fmt::format("{} {} pinned", isOwned ? lastPart(qualifierOf(plain)) : "", name));
}

std::string testNameFor(const BranchState& branch) {
  if (branch.way == BranchKind::Default) return "WhenNoCaseMatches";
  bool holds = branch.operandHolds || branch.way == BranchKind::Case;
  std::string words;
  bool compares = false;
  bool followsAnOperand = false;
  for (const Token& token : withoutDetail(tokensOfCondition(branch.operand))) {
    const auto* comparison = std::ranges::find(kComparisons, token.text, &ComparisonWords::sign);
    if (token == "!" && words.empty()) {
      holds = !holds;
    } else if (comparison != std::end(kComparisons) && !std::exchange(compares, true)) {
      words += fmt::format(" {}", holds ? comparison->ifTrue : comparison->ifFalse);
    } else if (const std::string_view word = wordFor(token, followsAnOperand); !word.empty()) {
      words += fmt::format(" {}", word);
    }
    followsAnOperand = token.kind != TokenKind::Punctuation || token.closes();
  }
  if (words.empty() || words.size() > kMaxNameLength)
    return camelCase(fmt::format("when line {} is {}", branch.line, nameOf(branch.way)));
  return camelCase((branch.way == BranchKind::Case ? "in case"
                    : compares || holds            ? "when"
                                                   : "when not") +
                   words);
}

std::string outcomeNameFor(const Function& function, std::span<const std::string> statements) {
  constexpr std::size_t kMaxValueLength = 12;
  const std::string plain = withoutTemplateArguments(function.name);
  for (const std::string& statement : statements) {
    const std::vector<Token> tokens = tokenise(statement);
    if (!statement.starts_with("EXPECT_") || tokens.size() < 7) continue;
    const std::vector<Tokens> arguments = splitAtCommas(Tokens(tokens).subspan(2, tokens.size() - 4));
    const Tokens actual = arguments.front();
    const std::size_t open = std::ranges::find(actual, "(", &Token::text) - actual.begin();
    if (open == 0 || open == actual.size() || actual[open - 1] != lastPart(plain) ||
        closerOf(actual, open) + 1 != actual.size())
      continue;
    if (isOneOf(tokens[0], {"EXPECT_THROW", "EXPECT_ANY_THROW"})) return "Throws";
    if (isOneOf(tokens[0], {"EXPECT_TRUE", "EXPECT_FALSE"}))
      return tokens[0] == "EXPECT_TRUE" ? "ReturnsTrue" : "ReturnsFalse";
    const Tokens expected = arguments.back();
    const Token& last = expected.back();
    if (tokens[0] != "EXPECT_EQ" || (!last.isWord() && last.kind != TokenKind::Number)) return "";
    std::string_view value = wordFor(last, false);
    if (!last.isWord() && value.ends_with('u')) value.remove_suffix(1);
    if (value.size() > kMaxValueLength) return "";
    return camelCase(fmt::format("returns {} {}", expected[0] == "-" ? "minus" : "", value));
  }
  return "";
}

}  // namespace saber::reuse
