#include "profiler/scenarios/transcript.h"

#include <algorithm>

#include "profiler/scenarios/ownership.h"

namespace saber::profiler {
namespace {

// Each has other addresses, times, random numbers and uninitialised memory, and every file is missing in one.
constexpr std::uint8_t kVariants = 4;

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
Scenario tidied(const Performance& performance, std::vector<Statement> statements, const Move& last,
                const Literals& literals) {
  const bool isThroughABase = last.callable && last.callable->isVirtual;
  Scenario scenario{.through = !last.callable   ? ""
                               : isThroughABase ? last.access.base +
                                                      "::" + std::string(memberName(*last.callable->function))
                                                : last.callable->function->name,
                    .takesLiberties = performance.takesLiberties,
                    .functions = {performance.functions.begin(), performance.functions.end()},
                    .names = {literals.namesUsed.begin(), literals.namesUsed.end()}};
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const Statement& statement = statements[i];
    std::size_t uses = 0;
    for (std::size_t later = i + 1; later < statements.size() && !statement.variable.empty(); ++later)
      uses += usesOf(statement.variable, statements[later].text).size();
    const std::string call = statement.text.substr(statement.callStart);
    if (uses == 1 && statements[i + 1].isCheck) {
      std::string& check = statements[i + 1].text;
      const auto use = usesOf(statement.variable, check);
      const auto standsAlone = [&](char next) { return next == ',' || next == ')'; };
      if (!use.empty() && (!statement.isInfix || standsAlone(check[use[0] + statement.variable.size()]))) {
        check.replace(use[0], statement.variable.size(), call, 0, call.size() - 1);
        continue;
      }
    }
    scenario.statements.push_back(uses == 0 ? call : statement.text);
  }
  return scenario;
}

}  // namespace

std::variant<Scenario, std::string> transcribeTest(Stage& stage, const Script& script) {
  const std::string varies =
      "gives results that depend on addresses, the time, chance, files or uninitialised memory";
  const auto learned = learnToCleanUp(stage, script);
  const auto* hindsight = std::get_if<Hindsight>(&learned);
  if (!hindsight) return std::get<std::string>(learned);

  std::vector<Statement> statements;
  std::vector<std::uint32_t> branches;
  for (std::uint8_t variant = 0;; ++variant) {
    stage.literals.namesUsed.clear();
    Performance performance(stage, script, {.writes = true, .variant = variant, .hindsight = *hindsight});
    if (!performance.isWhole() || !performance.cleanUp()) return varies;
    std::vector<std::uint32_t> taken;
    for (const BranchHits& hits : performance.takes.back().branches) taken.push_back(hits.branch);
    std::ranges::sort(taken);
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
    return tidied(performance, std::move(statements), stage.repertoire[script.back().move], stage.literals);
  }
}

Scenario transcribeFinding(Stage& stage, const Script& script) {
  stage.literals.namesUsed.clear();
  const Performance performance(stage, script, {.writes = true});
  return tidied(performance, performance.statements, stage.repertoire[script.back().move], stage.literals);
}

}  // namespace saber::profiler
