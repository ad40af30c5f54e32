#include "profiler/scenarios/transcript.h"

#include <algorithm>

#include "profiler/scenarios/performance.h"

namespace saber::profiler {
namespace {

// Each has other addresses, times, random numbers and uninitialised memory.
constexpr std::uint8_t kVariants = 3;

// Where the identifier is in the statement, outside string literals and not as a member.
std::vector<std::size_t> usesOf(const std::string& variable, const std::string& text) {
  const auto isPart = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) || text[at] == '_');
  };
  std::vector<std::size_t> uses;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (quote != 0) {
      if (text[at] == quote) quote = 0;
      at += text[at] == '\\';
    } else if (text[at] == '"' || text[at] == '\'') {
      quote = text[at];
    } else if (text.compare(at, variable.size(), variable) == 0 && !isPart(at + variable.size()) &&
               (at == 0 || (!isPart(at - 1) && text[at - 1] != '.' && text[at - 1] != '>'))) {
      uses.push_back(at);
    }
  }
  return uses;
}

// Drops the variables that nothing uses, and those that only the next check does.
Scenario tidied(const Performance& performance, std::vector<Statement> statements, const Entry& entry,
                const Literals& literals) {
  Scenario scenario{.entry = entry.callable->id,
                    .functions = {performance.functions.begin(), performance.functions.end()},
                    .names = {literals.namesUsed.begin(), literals.namesUsed.end()}};
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const Statement& statement = statements[i];
    std::size_t uses = 0;
    for (std::size_t later = i + 1; later < statements.size() && !statement.variable.empty(); ++later)
      uses += usesOf(statement.variable, statements[later].text).size();
    const std::string call = statement.text.substr(statement.callStart);
    if (uses == 1 && statements[i + 1].isCheck) {
      if (const auto use = usesOf(statement.variable, statements[i + 1].text); !use.empty()) {
        statements[i + 1].text.replace(use[0], statement.variable.size(), call, 0, call.size() - 1);
        continue;
      }
    }
    scenario.statements.push_back(uses == 0 ? call : statement.text);
  }
  return scenario;
}

std::optional<Hindsight> learnToCleanUp(Context& context, Literals& literals, const Entry& entry,
                                        const Value& input) {
  // What is gone without the test's help is not the test's to free.
  Hindsight hindsight;
  std::size_t objects = 0;
  for (int pass = 0; pass < 2; ++pass) {
    Performance performance(context, literals, {.hindsight = hindsight});
    performance.perform(entry, input);
    if (pass == 1) performance.destroyLocals();
    (pass == 0 ? hindsight.givenAway : hindsight.borrowed) =
        pass == 0 ? performance.hindsight().givenAway : performance.hindsight().borrowed;
    objects = performance.objectCount();
  }
  for (; hindsight.order <= 2 * objects; ++hindsight.order) {
    Performance performance(context, literals, {.writes = true, .hindsight = hindsight});
    if (performance.perform(entry, input) && !performance.freesAVariable && performance.freeResults() &&
        performance.destroyLocals())
      return hindsight;
  }
  return std::nullopt;
}

}  // namespace

std::variant<Scenario, std::string> transcribeTest(Context& context, Literals& literals, const Entry& entry,
                                                   const Value& input) {
  const std::string varies =
      "gives results that depend on addresses, the time, chance or uninitialised memory";
  const std::optional<Hindsight> hindsight = learnToCleanUp(context, literals, entry, input);
  if (!hindsight) return "leaves objects that a test cannot free safely";

  std::vector<Statement> statements;
  std::vector<std::uint32_t> branches;
  for (std::uint8_t variant = 0;; ++variant) {
    literals.namesUsed.clear();
    Performance performance(context, literals, {.writes = true, .variant = variant, .hindsight = *hindsight});
    if (!performance.perform(entry, input)) return varies;
    std::vector<std::uint32_t> taken;
    for (const BranchHits& hits : performance.branches) taken.push_back(hits.branch);
    if (!performance.outcome.completed() || !performance.freeResults() || !performance.destroyLocals())
      return varies;
    if (variant == 0) {
      statements = performance.statements;
      branches = taken;
    }
    const auto isUnstable = [&](const Statement& statement) {
      return std::ranges::count(performance.statements, statement.text, &Statement::text) == 0;
    };
    const bool hadChecks = std::ranges::any_of(statements, &Statement::isCheck);
    std::erase_if(statements,
                  [&](const Statement& statement) { return statement.isCheck && isUnstable(statement); });
    if (taken != branches || std::ranges::any_of(statements, isUnstable) ||
        (hadChecks && std::ranges::none_of(statements, &Statement::isCheck)))
      return varies;
    if (variant + 1 < kVariants) continue;
    const auto asserts = [](const Statement& statement) {
      return statement.isCheck || statement.text.starts_with("EXPECT_");
    };
    if (std::ranges::none_of(statements, asserts)) return "leaves nothing that a test can see";
    return tidied(performance, std::move(statements), entry, literals);
  }
}

Scenario transcribeFinding(Context& context, Literals& literals, const Entry& entry, const Value& input) {
  literals.namesUsed.clear();
  Performance performance(context, literals, {.writes = true});
  performance.perform(entry, input);
  Scenario finding = tidied(performance, performance.statements, entry, literals);
  finding.fault = guards::describe(performance.outcome);
  return finding;
}

}  // namespace saber::profiler
