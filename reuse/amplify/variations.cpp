#include "reuse/amplify/variations.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/print.h"
#include "core/qualified_names.h"
#include "core/random.h"
#include "core/text.h"
#include "core/tokens.h"
#include "reuse/amplify/fake_gtest.h"

namespace saber::reuse {
namespace {

// All variations are compiled as one file, which takes a few seconds with these limits.
constexpr std::size_t kMaxSingleChanges = 160;
constexpr std::size_t kMaxVariations = 240;

struct Change {
  enum class Kind : std::uint8_t { Literal, Removal, Insertion };

  Kind kind;
  std::size_t step;
  std::string words;
  Edit edit;          // relative to the step's `actual` if it has one, or else to its text
  TestStep inserted;  // goes before the step
  std::vector<FunctionId> added;
};

constexpr std::size_t kMaxConstants = 10;

// Returns other values for a literal: values near it, and values made from the constants of the code under
// test. Returns none if the token is not a literal.
std::vector<std::string> replacementsFor(const Token& literal, const Constants& constants) {
  std::vector<std::string> texts;
  const auto few = [](const auto& all) { return std::span(all).first(std::min(all.size(), kMaxConstants)); };
  if (literal == "true" || literal == "false") return {literal == "true" ? "false" : "true"};
  if (literal.kind == TokenKind::Number) {
    std::int32_t value = 0;
    const std::string_view suffix(std::from_chars(literal.text.begin(), literal.text.end(), value).ptr,
                                  literal.text.end());
    const bool isReal = suffix.starts_with('.');
    // In a hexadecimal or binary literal, what follows the leading 0 is not a suffix.
    const bool hasBasePrefix = suffix.find_first_of("xXbB") == 0;
    const std::string ending(isReal ? (suffix.ends_with('f') ? ".0f" : ".0") : hasBasePrefix ? "" : suffix);
    std::vector<std::int64_t> numbers{0, value + 1L, value - 1L, -1L * value, -1, 2L * value, 1000};
    for (const std::int64_t constant : few(constants.integers)) {
      if (constant > INT32_MIN && constant < INT32_MAX)
        numbers.insert(numbers.end(), {constant, constant + 1, constant - 1});
    }
    for (const std::int64_t number : numbers) {
      if (number >= 0 || ending.find_first_of("uU") == std::string::npos)
        texts.push_back(std::to_string(number) + ending);
    }
    for (const double constant : isReal ? few(constants.reals) : std::span<const double>())
      texts.push_back(print(Value::real(constant + 0.5)));
  }
  std::vector<std::string> pieces{" ", "0", "A"};
  for (const std::int64_t constant : few(constants.integers)) {
    if (constant >= '\t' && constant <= '~') pieces.emplace_back(1, static_cast<char>(constant));
  }
  const auto inside = [](const std::string& bytes) {
    return quote(bytes).substr(1, quote(bytes).size() - 2);
  };
  for (const std::string& piece : literal.kind == TokenKind::Character ? pieces : std::vector<std::string>())
    texts.push_back(piece == "'" ? "'\\''" : "'" + inside(piece) + "'");
  if (literal.kind == TokenKind::String && literal.text.starts_with('"')) {
    const std::string_view old = literal.text.substr(1, literal.text.size() - 2);
    texts = {"\"\"", fmt::format("\"{0}{0}\"", old)};
    for (const std::string& constant : few(constants.strings))
      texts.push_back(quote(pieces.emplace_back(constant)));
    for (const std::string& piece : pieces) {
      texts.push_back(fmt::format("\"{}{}\"", inside(piece), old));
      if (old.find("\\x") == std::string_view::npos)
        texts.push_back(fmt::format("\"{}{}\"", old, inside(piece)));
    }
  }
  return texts;
}

void addLiteralChanges(const TestStep& step, std::size_t index, const Constants& constants,
                       std::vector<Change>& changes) {
  const std::vector<Token> tokens = tokenise(step.actual.empty() ? step.text : step.actual);
  if (std::ranges::any_of(tokens, [](const Token& token) { return token.text.starts_with("expected"); }))
    return;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    // Array bounds and template arguments must not change.
    if (at > 0 && at + 1 < tokens.size() && (tokens[at - 1] == "[" || tokens[at + 1] == ">")) continue;
    const bool isNegative = at > 1 && tokens[at - 1] == "-" &&
                            (tokens[at - 2].opens() || tokens[at - 2] == "," || tokens[at - 2] == "=");
    const std::string_view old = textOf(Tokens(tokens).subspan(at - isNegative, 1 + isNegative));
    std::set<std::string> seen{std::string(old)};
    for (const std::string& text : replacementsFor(tokens[at], constants)) {
      if (seen.insert(text).second)
        changes.push_back({Change::Kind::Literal,
                           index,
                           fmt::format("{} became {}", old, text),
                           {tokens[at - isNegative].offset, tokens[at].end(), text}});
    }
  }
}

std::optional<std::string> plainArgument(TypeRef type, int number) {
  if (type->kind == TypeKind::Reference && type->targetIsConst) type = type.target();
  if (type->kind == TypeKind::Boolean) return number > 0 ? "true" : "false";
  if (type->kind >= TypeKind::Character && type->kind <= TypeKind::Real)
    return std::to_string(type->isSigned ? number : std::abs(number));
  const bool isText =
      type->templateName.starts_with("std::basic_string") ||
      (type->kind == TypeKind::Pointer && type->targetIsConst && type.target()->name == "char");
  return isText ? std::optional<std::string>(number > 0 ? "\"a\"" : "\"\"") : std::nullopt;
}

// For each object on which the test calls a method, adds changes that insert a call of one of its public
// methods.
void addNewCalls(const Program& program, const UserTestFile& original, const Declaration& test,
                 std::size_t before, std::vector<Change>& changes) {
  std::set<std::string> objects;
  for (const Use& use : original.usesIn(test)) {
    const std::size_t at = original.tokenAt(use.offset);
    const auto called = original.functionOf(use);
    const Tokens tokens = original.tokens;
    if (use.kind != UseKind::Method || !called || !tokens[at - 2].isWord() || tokens[at - 3] == "." ||
        tokens[at - 3] == "->")
      continue;
    const std::string object(textOf(tokens.subspan(at - 2, 2)));
    if (!objects.insert(object).second) continue;
    for (const FunctionId id : program.functions()) {
      const Function& method = program.function(id);
      if (method.kind != FunctionKind::Method || !method.isPublic ||
          qualifierOf(method.name) != qualifierOf(use.name) ||
          &program.codeBase(id) != &program.codeBase(*called) ||
          lastPart(method.name).starts_with("operator"))
        continue;
      for (const int number : method.parameters.empty() ? std::vector{0} : std::vector{1, 0, -1}) {
        std::vector<std::string> arguments;
        for (const Parameter& parameter : method.parameters)
          arguments.push_back(plainArgument(program.type(id, parameter.type), number).value_or(""));
        if (std::ranges::count(arguments, "") > 0) continue;
        const std::string call =
            fmt::format("{}{}({})", object, lastPart(method.name), join(arguments, ", "));
        changes.push_back({Change::Kind::Insertion,
                           before,
                           call + " was added",
                           {},
                           {"\n  ", call + ";", method.result == TypeId::Void ? "" : call},
                           {id}});
      }
    }
  }
}

// Applies the changes from the last step to the first, so that the indices of earlier steps stay valid.
Variation applied(const std::vector<TestStep>& steps, std::vector<const Change*> changes) {
  Variation variation{steps};
  std::ranges::sort(changes, std::greater(), [](const Change* change) {
    return std::tuple(change->step, change->kind == Change::Kind::Literal, change->edit.begin);
  });
  for (const Change* change : changes) {
    const auto step = variation.steps.begin() + change->step;
    variation.changes.insert(variation.changes.begin(), change->words);
    variation.added.insert(variation.added.end(), change->added.begin(), change->added.end());
    if (change->kind == Change::Kind::Insertion) {
      variation.steps.insert(step, change->inserted);
    } else if (change->kind == Change::Kind::Removal) {
      variation.steps.erase(step);
    } else {
      std::string& source = step->actual.empty() ? step->text : step->actual;
      const std::string old = source;
      source = edited(old, 0, old.size(), {change->edit});
      if (!step->actual.empty()) step->text.replace(step->text.find(old), old.size(), source);
    }
  }
  return variation;
}

}  // namespace

std::string Variation::bodyToRun() const {
  std::string body;
  for (std::size_t i = 0; i < steps.size(); ++i)
    body += "\n" +
            (steps[i].actual.empty() ? steps[i].text : fmt::format("SABER_SEE({}, {});", i, steps[i].actual));
  return body + "\n";
}

std::string Variation::bodyToKeep(const std::map<std::size_t, std::string>& assertions) const {
  std::string body = "\n";
  std::set<std::string, std::less<>> oldWords;
  for (std::size_t i = steps.size(); i-- > 0;) {
    std::string text = steps[i].text;
    if (const auto assertion = assertions.find(i); assertion != assertions.end()) {
      oldWords.merge(wordsUsedIn(text));
      text = assertion->second;
      const bool needsBrackets =
          text.find(std::string{kValueMark, '.'}) != std::string::npos && steps[i].actual.starts_with('*');
      if (!text.empty())
        text.replace(text.find(kValueMark), 1, needsBrackets ? "(" + steps[i].actual + ")" : steps[i].actual);
    }
    // Drop a constant that only a replaced assertion used.
    const std::vector<Token> tokens = tokenise(text);
    const auto value =
        std::ranges::find_if(tokens, [](const Token& token) { return token == "=" || token.opens(); });
    const bool isConstant = value != tokens.end() && value != tokens.begin() &&
                            (tokens[0] == "const" || value[-1].text.starts_with("expected"));
    if (text.empty() ||
        (isConstant && oldWords.contains(value[-1].text) && !wordsUsedIn(body).contains(value[-1].text)))
      continue;
    body.insert(0, steps[i].lead + text);
  }
  return body;
}

std::vector<Variation> variationsOf(const Program& program, const UserTestFile& original,
                                    const Declaration& test, const Constants& constants, std::uint64_t seed) {
  const std::vector<TestStep> steps = stepsOf(original, test);
  std::vector<Change> changes;
  std::size_t lastAssertion = steps.size();
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const TestStep& step = steps[i];
    addLiteralChanges(step, i, constants, changes);
    if (!step.actual.empty()) lastAssertion = i;
    const std::string call =
        forComment(step.actual.empty() ? step.text.substr(0, step.text.size() - 1) : step.actual);
    if (step.isCall) changes.push_back({Change::Kind::Removal, i, call + " was removed"});
    if (step.isCall || call.ends_with(')'))
      changes.push_back({Change::Kind::Insertion,
                         i,
                         call + " was repeated",
                         {},
                         {"\n  ", step.text, step.actual, step.isCall}});
  }
  addNewCalls(program, original, test, lastAssertion, changes);

  Random random(seed);
  while (changes.size() > kMaxSingleChanges) {
    const auto dropped = changes.begin() + random.below(changes.size());
    // Prefer to drop changes of literals, because there are many of those and few changes of calls.
    if (dropped->kind == Change::Kind::Literal || random.oneIn(8)) changes.erase(dropped);
  }
  std::vector<Variation> variations{{steps}};
  for (const Change& change : changes) variations.push_back(applied(steps, {&change}));
  std::set<std::string> seen;
  for (std::size_t tries = 0;
       !changes.empty() && tries < 4 * kMaxVariations && variations.size() < kMaxVariations; ++tries) {
    const Change& one = random.pick(changes);
    const Change& other = random.pick(changes);
    const bool collide =
        one.step == other.step &&
        (one.kind == Change::Kind::Removal || other.kind == Change::Kind::Removal ||
         (one.kind == Change::Kind::Literal && other.kind == one.kind && one.edit.begin == other.edit.begin));
    if (collide) continue;
    if (Variation variation = applied(steps, {&one, &other}); seen.insert(variation.bodyToRun()).second)
      variations.push_back(std::move(variation));
  }
  return variations;
}

}  // namespace saber::reuse
