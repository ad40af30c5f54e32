#include "reuse/amplify/test_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "reuse/source/signature.h"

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
  for (const Token& token : tokensOfCondition(branch.operand)) {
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

}  // namespace saber::reuse
