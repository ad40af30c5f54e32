#include "reuse/amplify/derived_tests.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/error.h"
#include "core/lines.h"
#include "core/reason.h"
#include "core/text.h"
#include "reuse/amplify/fake_gtest.h"
#include "reuse/amplify/test_names.h"
#include "reuse/amplify/variation_runner.h"
#include "reuse/source/name_words.h"
#include "reuse/writing/framework_choice.h"
#include "reuse/writing/test_macros.h"

namespace saber::reuse {
namespace {

using evidence::TestOutput;

constexpr std::size_t kMaxFaults = 3;
constexpr std::size_t kMaxAdditionsInAComment = 4;

const KnownTest& findTest(const Program& program, const KnownTests& tests, const std::string& name) {
  std::vector<const KnownTest*> found;
  std::vector<std::string> names;
  const KnownTest* nearest = nullptr;
  for (const KnownTest& test : tests.all()) {
    if (test.file.empty()) continue;
    if (!nearest || nameLikeness(name, test.name) > nameLikeness(name, nearest->name)) nearest = &test;
    const std::string full = program.codeBase(test.unit).name + ":" + test.name;
    const std::string place = fmt::format("{}:{}", test.file, test.line);
    if (test.name != name && full != name && !place.ends_with("/" + name) && place != name) continue;
    found.push_back(&test);
    names.push_back(full + "  " + place);
  }
  if (found.size() > 1)
    throw InputError(fmt::format("'{}' is ambiguous; give CODEBASE:name or FILE:LINE of one of these:\n  {}",
                                 name, join(names, "\n  ")));
  if (!found.empty()) return *found[0];
  throw InputError(
      fmt::format("no test matches '{}'; {}", name,
                  nearest ? "the nearest is " + nearest->name : "index the files of the tests too"));
}

// Parses the output of a variation into the assertion that it printed for each step.
std::map<std::size_t, std::string> assertionsIn(std::string_view printed) {
  std::map<std::size_t, std::string> assertions;
  for (std::size_t at = 0; (at = printed.find(std::string{'\n', kValueMark}, at)) != std::string_view::npos;
       ++at) {
    const std::string_view line = lineOf(printed.substr(at + 2), 1);
    std::size_t step = 0;
    std::from_chars(line.begin(), line.end(), step);
    if (line.ends_with(';') && line.find(kValueMark) != std::string_view::npos)
      assertions[step] = line.substr(line.find(' ') + 1);
  }
  return assertions;
}

class Deriver {
public:
  Deriver(const Program& program, store::Workspace& workspace, const DeriveRequest& request)
      : program_(program),
        workspace_(workspace),
        request_(request),
        sources_(program, workspace),
        tests_(sources_, workspace),
        known_(findTest(program, tests_, request.test)),
        suite_(known_.name.substr(0, known_.name.find('.'))) {}

  Derived run() {
    result_.original = known_.name;
    try {
      if (known_.framework != Framework::GoogleTest) throw Unsupported("it is no GoogleTest test");
      original_.emplace(sources_, known_.file, known_.unit);
      test_ = original_->outline.test(known_.name);
      if (!test_) throw Unsupported("its file no longer holds it; index again");
      style_ = chooseStyle(sources_, tests_, known_.targets, request_.framework.value_or(known_.framework),
                           request_.output);
      checkCanBeCopied(*test_, known_.framework, style_.framework);
      variations_ = variationsOf(program_, *original_, *test_, constants(), request_.options.seed);
      BatchResult batch = runVariations(sources_, workspace_, tests_,
                                        {known_, *original_, *test_, variations_}, request_.options.jobs);
      covered_ = std::move(batch.covered);
      keepWhatAdds(batch.results);
    } catch (const Unsupported& error) {
      result_.whyNone = error.reason;
    }
    return std::move(result_);
  }

private:
  Constants constants() const {
    Constants all;
    for (const FunctionId target : known_.targets) {
      for (const FunctionId id : program_.reach(target).functions) {
        const Constants& own = program_.function(id).constants;
        std::ranges::copy_if(own.integers, std::back_inserter(all.integers), [&](std::int64_t number) {
          return std::ranges::count(all.integers, number) == 0;
        });
        all.reals.insert(all.reals.end(), own.reals.begin(), own.reals.end());
        all.strings.insert(all.strings.end(), own.strings.begin(), own.strings.end());
      }
    }
    return all;
  }

  // GoogleTest refuses two fixtures with the same name, so the copied fixture is renamed.
  std::string newSuite() const { return suite_ + "Pinned"; }
  const BranchState& stateOf(const BranchKey& key) {
    const auto [known, isNew] = branches_.try_emplace(key.first);
    if (isNew) known->second = branchesOf(sources_, workspace_, *program_.withKey(key.first));
    return known->second.branches.at(key.second);
  }

  void addTest(TestFile& file, const Variation& variation,
               const std::map<std::size_t, std::string>& assertions, const std::vector<BranchKey>& gained) {
    DerivedTest& derived = result_.tests.emplace_back(DerivedTest{
        file.freshName(newSuite(),
                       known_.name.substr(suite_.size() + 1) + testNameFor(stateOf(gained.front()))),
        variation.changes});
    std::string comment =
        fmt::format("// From {}: {}.\n", known_.name, forComment(join(variation.changes, ", and ")));
    for (const BranchKey& key : gained) {
      const BranchState& branch = stateOf(key);
      derived.additions.push_back(
          fmt::format("{}, line {}: {}", branches_.at(key.first).name, branch.line, describe(branch)));
      if (derived.additions.size() <= kMaxAdditionsInAComment)
        comment += fmt::format("// Pins today's behaviour of {} when {}.\n",
                               forComment(branches_.at(key.first).name), describe(branch));
    }
    Piece piece = original_->pieceOf(*test_);
    piece.test = derived.name;
    piece.text = fmt::format("{}{}({}, {}) {{{}}}", comment, test_->head, newSuite(),
                             derived.name.substr(newSuite().size() + 1), variation.bodyToKeep(assertions));
    piece.functions.insert(piece.functions.end(), variation.added.begin(), variation.added.end());
    file.pieces.push_back(std::move(piece));
  }

  void keepWhatAdds(const std::vector<VariationResult>& results) {
    TestFile file{
        request_.output,
        fmt::format("// Derived from {} by `saber amplify`. These tests pin what the code does today, which "
                    "may\n// not be what it should do: read each expectation before you keep it.",
                    known_.name),
        style_};
    result_.tried = variations_.size() - 1;

    for (const Declaration* part : original_->supportOf(*test_)) {
      std::vector<Edit> edits;
      for (const Token& token : original_->tokens) {
        if (test_->head == "TEST_F" && token == suite_)
          edits.push_back({token.offset, token.end(), newSuite()});
      }
      Piece& piece = file.pieces.emplace_back(original_->pieceOf(*part, edits));
      if (!edits.empty() && piece.key == suite_) piece.key = newSuite();
    }
    for (std::size_t i = 1; i < variations_.size(); ++i) {
      const TestOutput& output = results[i].output;
      if (output.faulted && result_.faults.size() < kMaxFaults &&
          std::ranges::count(result_.faults, output.ending, &FaultingInput::fault) == 0) {
        std::map<std::size_t, std::string> bare;
        for (std::size_t step = 0; step < variations_[i].steps.size(); ++step) {
          if (!variations_[i].steps[step].actual.empty()) bare[step] = std::string{kValueMark, ';'};
        }
        result_.faults.push_back(
            {fmt::format("{}, when {}", known_.name, join(variations_[i].changes, " and ")), output.ending,
             variations_[i].bodyToKeep(bare).substr(1)});
      }
      std::vector<BranchKey> gained;
      std::ranges::set_difference(results[i].branches, covered_, std::back_inserter(gained));
      if (output.ending || gained.empty()) continue;
      std::map<std::size_t, std::string> assertions = assertionsIn(output.printed);
      if (assertions != assertionsIn(output.printedAgain)) continue;
      covered_.insert(gained.begin(), gained.end());
      addTest(file, variations_[i], assertions, gained);
    }

    TestValidator validator(sources_, workspace_, request_.options.jobs);
    result_.rejections = validator.removeFailingTests(file);
    for (const Rejection& rejection : result_.rejections)
      std::erase_if(result_.tests, [&](const DerivedTest& test) { return test.name == rejection.test; });
    result_.file = validator.finish(file);
    if (!result_.tests.empty()) return;
    result_.whyNone = message(result_.rejections.empty()
                                  ? fmt::format("none of its {} takes a branch that is not covered already",
                                                counted(result_.tried, "variation"))
                                  : "the variations that add coverage do not pass when compiled: " +
                                        forComment(result_.rejections.front().detail));
  }

  const Program& program_;
  store::Workspace& workspace_;
  const DeriveRequest& request_;
  Sources sources_;
  KnownTests tests_;
  const KnownTest& known_;
  std::string suite_;
  TestStyle style_;
  std::optional<UserTestFile> original_;
  const Declaration* test_ = nullptr;
  std::vector<Variation> variations_;
  std::set<BranchKey> covered_;
  std::map<Hash, FunctionBranches> branches_;
  Derived result_;
};

}  // namespace

Derived amplifyTest(const Program& program, store::Workspace& workspace, const DeriveRequest& request) {
  return Deriver(program, workspace, request).run();
}

}  // namespace saber::reuse
