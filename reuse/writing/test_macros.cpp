#include "reuse/writing/test_macros.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/reason.h"
#include "core/text.h"
#include "core/tokens.h"
#include "reuse/source/edits.h"
#include "reuse/source/name_words.h"
#include "reuse/writing/frameworks.h"

namespace saber::reuse {
namespace {

using Arguments = std::vector<Tokens>;

constexpr std::pair<std::string_view, std::string_view> kComparisons[] = {
    {"EQ", "=="}, {"NE", "!="}, {"LT", "<"}, {"LE", "<="}, {"GT", ">"}, {"GE", ">="}};

bool hasOuterOperator(Tokens tokens, std::initializer_list<std::string_view> signs) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (at > 0 && isOneOf(tokens[at], signs)) return true;
    // The angle brackets of a cast are no comparisons.
    if (tokens[at].text.ends_with("_cast")) {
      while (at + 1 < tokens.size() && tokens[at] != "(") ++at;
    }
    if (tokens[at].opens()) at = closerOf(tokens, at);
  }
  return false;
}

// The expression, in parentheses if a comparison would bind more tightly than it does.
std::string operand(Tokens tokens) {
  const bool isLoose =
      hasOuterOperator(tokens, {"==", "!=", "<", ">", "<=", ">=", "&&", "||", "&", "|", "^", "?", "="});
  return fmt::format(fmt::runtime(isLoose ? "({})" : "{}"), textOf(tokens));
}

// The arguments of `std::NAME(...)` or `std::NAME<T>(...)`, if that is the whole expression.
Arguments argumentsOfConstructor(Tokens tokens, std::string_view name) {
  const std::size_t open = std::ranges::find(tokens, "(", &Token::text) - tokens.begin();
  if (tokens.size() < 5 || tokens[0] != "std" || tokens[2] != name || open == tokens.size() ||
      closerOf(tokens, open) + 1 != tokens.size())
    return {};
  return splitAtCommas(tokens.subspan(open + 1, tokens.size() - open - 2));
}

// The drafts compare arrays by copying them into a string or a vector. C compares their bytes.
std::optional<std::string> arrayComparisonInC(Tokens actual, Tokens expected) {
  const Arguments text = argumentsOfConstructor(actual, "string");
  const Arguments literal = argumentsOfConstructor(expected, "string");
  if (text.size() == 2 && literal.size() == 2)
    return fmt::format("memcmp({}, {}, {}) == 0", textOf(text[0]), textOf(literal[0]), textOf(text[1]));
  if (literal.size() == 2) return fmt::format("same_text({}, {})", textOf(actual), textOf(literal[0]));

  // `std::vector<T>(array, array + count)` and `(std::vector<T>{items})`
  const Arguments range = argumentsOfConstructor(actual, "vector");
  const auto items = std::ranges::find(expected, "{", &Token::text);
  if (range.size() != 2 || items == expected.end() || items - expected.begin() < 7) return std::nullopt;
  const std::string_view type = textOf(Tokens(expected.begin() + 5, items - 1));
  return fmt::format("memcmp({}, ({}[]){}, {} * sizeof({})) == 0", textOf(range[0]), type,
                     textOf(Tokens(items, expected.end() - 1)), range[1].back().text, type);
}

class MacroRewriter {
public:
  explicit MacroRewriter(Framework framework) : framework_(framework) {}

  // Returns what replaces `macro(arguments)`.
  std::optional<std::string> rewrite(std::string_view macro, const Arguments& arguments) const {
    if (arguments.empty() || std::ranges::any_of(arguments, &Tokens::empty)) return std::nullopt;
    if (macro == "TEST" && arguments.size() == 2) {
      const std::string name = fmt::format("{}.{}", textOf(arguments[0]), textOf(arguments[1]));
      return isC() ? fmt::format("static void {}(void)", cFunctionOf(name))
                   : fmt::format("TEST_CASE(\"{}\")", name);
    }
    const bool stops = macro.starts_with("ASSERT_");
    if (!stops && !macro.starts_with("EXPECT_")) return std::nullopt;
    const std::string check = std::string(isC() ? "TEST_" : "") + (stops ? "REQUIRE" : "CHECK");
    const std::string_view kind = macro.substr(macro.find('_') + 1);
    if (kind.ends_with("THROW")) return throwing(check, kind, arguments);
    const auto holds = condition(kind, arguments);
    return holds ? std::optional(fmt::format("{}({})", check, *holds)) : std::nullopt;
  }

private:
  bool isC() const { return framework_ == Framework::WholeProgram; }

  std::optional<std::string> throwing(const std::string& check, std::string_view kind,
                                      const Arguments& arguments) const {
    const std::string call(textOf(arguments[0]));
    if (kind == "NO_THROW") return isC() ? call : fmt::format("{}_NOTHROW({})", check, call);
    if (isC()) return std::nullopt;
    return arguments.size() == 2 ? fmt::format("{}_THROWS_AS({}, {})", check, call, textOf(arguments[1]))
                                 : fmt::format("{}_THROWS({})", check, call);
  }

  std::optional<std::string> condition(std::string_view kind, const Arguments& arguments) const {
    const Tokens first = arguments[0];
    if (kind == "TRUE") {
      // Catch2 and doctest refuse `a && b` without parentheses.
      const bool isCompound = !isC() && hasOuterOperator(first, {"&&", "||", "&", "|", "^", "?"});
      return isCompound ? operand(first) : std::string(textOf(first));
    }
    if (kind == "FALSE") {
      const bool isArithmetic = hasOuterOperator(first, {"+", "-", "*", "/", "%"});
      return "!" + (isArithmetic ? fmt::format("({})", textOf(first)) : operand(first));
    }
    if (arguments.size() < 2) return std::nullopt;
    const Tokens second = arguments[1];
    if (kind == "EQ" && isC()) {
      if (auto comparison = arrayComparisonInC(first, second)) return comparison;
      if (second.size() == 1 && second[0].kind == TokenKind::String) kind = "STREQ";
    }
    for (const auto& [name, sign] : kComparisons) {
      if (kind == name) return fmt::format("{} {} {}", operand(first), sign, operand(second));
    }
    if (kind == "STREQ") {
      return fmt::format(fmt::runtime(isC() ? "same_text({}, {})" : "std::string({}) == {}"), textOf(first),
                         textOf(second));
    }
    if (kind == "FLOAT_EQ" || kind == "DOUBLE_EQ") {
      return fmt::format("nearly_equal({}, {}, {}_EPSILON)", textOf(first), textOf(second),
                         kind == "FLOAT_EQ" ? "FLT" : "DBL");
    }
    if (kind == "NEAR" && arguments.size() == 3)
      return fmt::format("fabs(({}) - ({})) <= {}", textOf(first), textOf(second), operand(arguments[2]));
    return std::nullopt;
  }

  Framework framework_;
};

std::string withOwnCapture(std::string source) {
  constexpr std::pair<std::string_view, std::string_view> kCalls[] = {
      {"testing::internal::CaptureStdout()", "capture_stdout()"},
      {"testing::internal::GetCapturedStdout()", "captured_stdout()"}};
  const std::vector<Token> tokens = tokenise(source);
  std::vector<Edit> edits;
  for (const Token& token : tokens) {
    for (const auto& [call, own] : kCalls) {
      if (token == "testing" && source.compare(token.offset, call.size(), call) == 0)
        edits.push_back({token.offset, token.offset + call.size(), std::string(own)});
    }
  }
  return edited(source, 0, source.size(), edits);
}

}  // namespace

std::string withMacrosOf(Framework framework, std::string_view draft) {
  if (framework == Framework::GoogleTest) return std::string(draft);
  const std::string source = withOwnCapture(std::string(draft));
  const std::vector<Token> all = tokenise(source);
  const Tokens tokens = all;
  std::vector<Edit> edits;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (!tokens[at].isWord() || tokens[at + 1] != "(") continue;
    std::size_t last = closerOf(tokens, at + 1);
    const auto text = MacroRewriter(framework).rewrite(tokens[at].text,
                                                       splitAtCommas(tokens.subspan(at + 2, last - at - 2)));
    if (!text) continue;
    // Only GoogleTest can stream a message into an assertion.
    if (last + 1 < tokens.size() && tokens[last + 1] == "<") {
      while (last + 1 < tokens.size() && tokens[last + 1] != ";") ++last;
    }
    edits.push_back({tokens[at].offset, tokens[last].end(), *text});
    at = last;
  }
  return edited(source, 0, source.size(), edits);
}

std::string cFunctionOf(std::string_view test) {
  return "test_" + join(wordsOfName(test), "_");
}

void checkCanBeCopied(const Declaration& test, Framework own, Framework wanted) {
  const std::initializer_list<std::string_view> known{"TEST", "TEST_F", "TEST_CASE", "TEST_CASE_METHOD",
                                                      "TEST_CASE_FIXTURE"};
  if (std::ranges::count(known, test.head) == 0)
    throw Unsupported(fmt::format("it is a {}, which saber cannot rewrite", test.head));
  if (own != wanted && test.head != "TEST") {
    throw Unsupported(fmt::format("it is a {} of {}, which cannot be written as {}", test.head,
                                  traitsOf(own).name, traitsOf(wanted).name));
  }
}

}  // namespace saber::reuse
