#include "profiler/sequences/test_writer.h"

#include <algorithm>

#include "core/qualified_names.h"
#include "profiler/sequences/ownership.h"

namespace saber::profiler::sequences {
namespace {

using evidence::GeneratedTest;

// Each variant has different addresses, times, random numbers and uninitialised memory. In one of them every
// file is missing.
constexpr std::uint8_t kVariants = 4;

// Returns the offsets at which the statement uses the variable. String literals and members of that name do
// not count.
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

// Builds the test. It drops unused variables, and inlines those that only the next check uses.
GeneratedTest tidied(const SequenceRunner& runner, std::vector<TestStatement> statements,
                     const StepKind& last, const Literals& literals) {
  const bool isThroughABase = last.callable && last.callable->isVirtual;
  GeneratedTest test{
      .lastCallee = !last.callable ? ""
                    : isThroughABase
                        ? last.api.base + "::" + std::string(lastPart(last.callable->function->name))
                        : last.callable->function->name,
      .mayBeMisuse = runner.mayBeMisuse,
      .functions = {runner.functions.begin(), runner.functions.end()},
      .names = {literals.namesUsed.begin(), literals.namesUsed.end()}};
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const TestStatement& statement = statements[i];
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
    test.statements.push_back(uses == 0 ? call : statement.text);
  }
  return test;
}

}  // namespace

std::variant<GeneratedTest, Reason> writeTest(SequenceContext& shared, const CallSequence& sequence) {
  const Reason varies{Cause::ResultsVary};
  const auto learned = planCleanUp(shared, sequence);
  const auto* ownership = std::get_if<OwnershipFacts>(&learned);
  if (!ownership) return std::get<Reason>(learned);

  std::vector<TestStatement> statements;
  std::vector<std::uint32_t> branches;
  for (std::uint8_t variant = 0;; ++variant) {
    shared.literals.namesUsed.clear();
    SequenceRunner runner(shared, sequence, {.writes = true, .variant = variant, .ownership = *ownership});
    if (!runner.ranFully() || !runner.cleanUp()) return varies;
    std::vector<std::uint32_t> taken;
    for (const execution::BranchHits& hits : runner.results.back().branches) taken.push_back(hits.branch);
    std::ranges::sort(taken);
    if (variant == 0) {
      statements = runner.statements;
      branches = taken;
    }
    const auto isUnstable = [&](const TestStatement& statement) {
      return std::ranges::count(runner.statements, statement.text, &TestStatement::text) == 0;
    };
    const bool hadChecks = std::ranges::any_of(statements, &TestStatement::isCheck);
    std::erase_if(statements,
                  [&](const TestStatement& statement) { return statement.isCheck && isUnstable(statement); });
    if (taken != branches || std::ranges::any_of(statements, isUnstable) ||
        (hadChecks && std::ranges::none_of(statements, &TestStatement::isCheck)))
      return varies;
    if (variant + 1 < kVariants) continue;
    const auto asserts = [](const TestStatement& statement) {
      return statement.isCheck || statement.text.starts_with("EXPECT_");
    };
    if (std::ranges::none_of(statements, asserts)) return Reason{Cause::NothingToCheck};
    return tidied(runner, std::move(statements), shared.catalog[sequence.back().kind], shared.literals);
  }
}

GeneratedTest writeReproducer(SequenceContext& shared, const CallSequence& sequence) {
  shared.literals.namesUsed.clear();
  const SequenceRunner runner(shared, sequence, {.writes = true});
  return tidied(runner, runner.statements, shared.catalog[sequence.back().kind], shared.literals);
}

}  // namespace saber::profiler::sequences
