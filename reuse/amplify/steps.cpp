#include "reuse/amplify/steps.h"

#include <algorithm>

namespace saber::reuse {
namespace {

bool isAssertion(Tokens statement) {
  return statement.size() > 3 && statement[1] == "(" &&
         (statement[0].text.starts_with("EXPECT_") || statement[0].text.starts_with("ASSERT_"));
}

// Returns the assertion's argument that calls the code under test. If there is none, returns the first that
// is not a literal or an expected value.
Tokens actualOf(Tokens assertion, std::span<const Use> uses) {
  const std::vector<Tokens> arguments = splitAtCommas(assertion.subspan(2, closerOf(assertion, 1) - 2));
  const auto score = [&](Tokens argument) {
    const auto isCallInIt = [&](const Use& use) {
      return use.kind <= UseKind::Method && argument.front().offset <= use.offset &&
             use.offset < argument.back().end();
    };
    if (argument.empty()) return -1;
    return std::ranges::any_of(uses, isCallInIt)                               ? 2
           : argument[0].isWord() && !argument[0].text.starts_with("expected") ? 1
                                                                               : 0;
  };
  return arguments.empty() ? Tokens() : *std::ranges::max_element(arguments, {}, score);
}

}  // namespace

std::vector<TestStep> stepsOf(const UserTestFile& original, const Declaration& test) {
  const Tokens tokens = original.tokens;
  const std::size_t open = closerOf(tokens, original.tokenAt(test.begin) + 1) + 1;
  const std::size_t close = closerOf(tokens, open);
  std::vector<TestStep> steps;
  for (std::size_t first = open + 1, last = first; first < close; first = ++last) {
    const bool isBlock = tokens[first] == "{" || tokens[first] == "for" || tokens[first] == "while" ||
                         tokens[first] == "if" || tokens[first] == "switch" || tokens[first] == "try";
    for (; last + 1 < close; ++last) {
      if (tokens[last].opens()) last = closerOf(tokens, last);
      const bool goesOn = tokens[last + 1] == "else" || tokens[last + 1] == "catch";
      if (last + 1 >= close || (!goesOn && (tokens[last] == ";" || (isBlock && tokens[last] == "}")))) break;
    }
    const Tokens statement = tokens.subspan(first, last + 1 - first);
    const std::size_t gap = tokens[first - 1].end();
    TestStep& step = steps.emplace_back(TestStep{
        original.outline.source.substr(gap, tokens[first].offset - gap), std::string(textOf(statement))});
    std::erase(step.lead, '\r');
    // A comment at the end of a line is about the old expectation.
    const std::size_t lineEnd = step.lead.find('\n');
    step.lead = lineEnd == std::string::npos ? "\n  " : step.lead.substr(lineEnd);
    if (isAssertion(statement)) step.actual = textOf(actualOf(statement, original.usesIn(test)));
    // A call looks like `a.b(…);` or `f(…);`, whereas `Type name(…);` is a declaration.
    const auto list = std::ranges::find(statement, "(", &Token::text);
    const auto areBothWords = [](const Token& left, const Token& right) {
      return (left.isWord() || left == ">") && right.isWord();
    };
    step.isCall = !isBlock && !isAssertion(statement) && list != statement.end() &&
                  std::find(statement.begin(), list, "=") == list &&
                  std::adjacent_find(statement.begin(), list, areBothWords) == list;
  }
  return steps;
}

}  // namespace saber::reuse
