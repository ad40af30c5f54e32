#include "reuse/amplify/mutation_check.h"

#include <algorithm>

#include "core/lines.h"
#include "core/text.h"
#include "host/parallel.h"
#include "host/progress.h"
#include "reuse/writing/tool_output.h"

namespace saber::reuse {
namespace {

using SiteId = MutatedProgram::SiteId;
// A test, and a line of its text counted from 0.
using Assertion = std::pair<std::string, std::size_t>;

// Each mutant costs one run of the test program.
constexpr std::size_t kMutantsForAFile = 150;
constexpr std::size_t kMutantsForATarget = 10;
constexpr std::size_t kMaxTestsForAMutant = 100;
// A test's first expectations show what the call does, and real bugs are more varied than mutants.
constexpr std::size_t kExpectationsAlwaysKept = 4;

// At most `count` of the items, evenly spaced.
template <class Item>
std::vector<Item> sampleOf(const std::vector<Item>& items, std::size_t count) {
  if (items.size() <= count) return items;
  std::vector<Item> sample;
  for (std::size_t i = 0; i < count; ++i) sample.push_back(items[i * items.size() / count]);
  return sample;
}

std::vector<FunctionId> withCallees(const Program& program, std::span<const FunctionId> targets) {
  std::vector<FunctionId> functions(targets.begin(), targets.end());
  std::set<FunctionId> seen(targets.begin(), targets.end());
  for (const FunctionId target : targets) {
    for (const FunctionId callee : program.reach(target).functions) {
      if (seen.insert(callee).second) functions.push_back(callee);
    }
  }
  return functions;
}

// The expectations of a test that may go if they catch nothing.
std::vector<Assertion> optionalIn(const Piece& test) {
  std::vector<Assertion> optional;
  std::size_t number = 0;
  std::size_t expectations = 0;
  for (const std::string_view line : splitLines(test.text)) {
    if (line.starts_with("  EXPECT_") && ++expectations > kExpectationsAlwaysKept)
      optional.emplace_back(test.test, number);
    ++number;
  }
  return optional;
}

class MutationCheck {
public:
  MutationCheck(const Program& program, TestValidator& validator, TestFile& file,
                std::span<const FunctionId> targets, unsigned jobs)
      : program_(program),
        file_(file),
        targets_(targets),
        jobs_(jobs),
        rendered_(validator.lastProgram().rendered()),
        mutated_(validator.withMutantsIn(withCallees(program, targets))) {}

  MutationScore run() {
    const std::vector<SiteId> mutants = chooseMutants();
    std::vector<host::Finished> runs(mutants.size());
    host::Progress progress("Checking the tests against mutants", mutants.size());
    host::forEach(mutants.size(), jobs_, [&](std::size_t i, unsigned) {
      runs[i] = mutated_.runMutant(mutants[i], testsOf_.at(mutants[i]));
      progress.advance();
    });

    MutationScore score{.tried = mutants.size()};
    std::set<Assertion> surplus = removable({mutants.begin(), mutants.end()});
    for (std::size_t i = 0; i < mutants.size(); ++i) {
      const CodeSite& site = mutated_.site(mutants[i]);
      if (runs[i].succeeded()) {
        if (isTarget(site.function))
          score.survivors.push_back({program_.function(site.function).name, site.line, site.kind});
        continue;
      }
      ++score.killed;
      const std::vector<Assertion> failed = failedIn(runs[i].output);
      const auto isSurplus = [&](const Assertion& assertion) { return surplus.contains(assertion); };
      if (!failed.empty() && std::ranges::all_of(failed, isSurplus)) surplus.erase(failed.front());
    }
    score.assertionsRemoved = surplus.size();
    remove(surplus);
    return score;
  }

private:
  bool isTarget(FunctionId id) const { return std::ranges::count(targets_, id) > 0; }

  // The targets' own mutants come first, and those of their callees get what is left.
  std::vector<SiteId> chooseMutants() {
    const std::vector<std::string> tests = file_.tests();
    const std::vector<std::set<SiteId>> reached = mutated_.sitesReachedBy(tests);
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (reached[i].empty()) partlyChecked_.insert(tests[i]);
      for (const SiteId id : reached[i]) {
        if (mutated_.site(id).kind == ir::MutationKind::None) continue;
        std::vector<std::string>& own = testsOf_[id];
        own.size() < kMaxTestsForAMutant ? own.push_back(tests[i]) : void(partlyChecked_.insert(tests[i]));
      }
    }
    std::vector<SiteId> own;
    std::vector<SiteId> ofCallees;
    for (const auto& [id, itsTests] : testsOf_)
      (isTarget(mutated_.site(id).function) ? own : ofCallees).push_back(id);
    const std::size_t budget = kMutantsForAFile + kMutantsForATarget * targets_.size();
    own = sampleOf(own, budget);
    std::ranges::copy(sampleOf(ofCallees, budget - own.size()), std::back_inserter(own));
    return own;
  }

  // A test that reaches a mutant which was not tried keeps all its assertions, since any of them may kill it.
  std::set<Assertion> removable(const std::set<SiteId>& tried) {
    for (const auto& [id, tests] : testsOf_) {
      if (!tried.contains(id)) partlyChecked_.insert(tests.begin(), tests.end());
    }
    std::set<Assertion> assertions;
    for (const Piece& piece : file_.pieces) {
      if (!piece.test.empty() && !partlyChecked_.contains(piece.test))
        std::ranges::copy(optionalIn(piece), std::inserter(assertions, assertions.end()));
    }
    return assertions;
  }

  std::vector<Assertion> failedIn(std::string_view output) const {
    const std::vector<const Piece*>& pieceAt = rendered_.pieceAt;
    std::vector<Assertion> failed;
    for (const std::string_view message : splitLines(output)) {
      const std::uint32_t line = lineNamedIn(message);
      if (line >= pieceAt.size() || !pieceAt[line]) continue;
      const std::size_t within = line - (std::ranges::find(pieceAt, pieceAt[line]) - pieceAt.begin());
      // Catch2 and doctest also name the line on which the test starts.
      if (!lineOf(pieceAt[line]->text, within + 1).starts_with("TEST("))
        failed.emplace_back(pieceAt[line]->test, within);
    }
    return failed;
  }

  void remove(const std::set<Assertion>& surplus) {
    for (Piece& piece : file_.pieces) {
      std::vector<std::string> kept;
      for (std::size_t number = 0; const std::string_view line : splitLines(piece.text)) {
        if (!surplus.contains({piece.test, number++})) kept.emplace_back(line);
      }
      piece.text = join(kept, "\n");
    }
  }

  const Program& program_;
  TestFile& file_;
  std::span<const FunctionId> targets_;
  unsigned jobs_;
  const RenderedFile& rendered_;
  MutatedProgram mutated_;
  std::map<SiteId, std::vector<std::string>> testsOf_;  // the tests that reach each mutant
  std::set<std::string> partlyChecked_;
};

}  // namespace

MutationScore checkAgainstMutants(const Program& program, TestValidator& validator, TestFile& file,
                                  std::span<const FunctionId> targets, unsigned jobs) {
  if (file.tests().empty()) return {};
  try {
    return MutationCheck(program, validator, file, targets, jobs).run();
  } catch (const Unsupported& error) {
    return {.whyNotChecked = error.reason};
  }
}

}  // namespace saber::reuse
