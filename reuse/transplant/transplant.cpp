#include "reuse/transplant/transplant.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/reason.h"
#include "core/text.h"
#include "reuse/source/name_words.h"
#include "reuse/transplant/donor_finder.h"
#include "reuse/writing/framework_choice.h"
#include "reuse/writing/test_macros.h"

namespace saber::reuse {
namespace {

constexpr std::size_t kMaxAttempts = 3;  // how many donors are tried until one gives a passing test

class Transplanter {
public:
  Transplanter(const Program& program, store::Workspace& workspace, const TransplantRequest& request)
      : program_(program),
        request_(request),
        sources_(program, workspace),
        tests_(sources_, workspace),
        driver_(program, workspace, request.options),
        finder_(sources_, tests_, driver_),
        validator_(sources_, workspace, request.options.jobs) {}

  std::vector<Transplanted> run(FunctionRef<void(const std::filesystem::path&)> checkPath) {
    const bool isOfAll = request_.target.empty();
    const std::vector<Recipient> recipients =
        isOfAll ? finder_.untested() : std::vector{finder_.named(request_.target)};
    finder_.study(recipients);

    std::vector<Transplanted> results;
    std::vector<std::vector<std::vector<DonorMatch>>> matches;
    std::vector<TestStyle> styles;
    for (const Recipient& recipient : recipients) {
      Transplanted result{recipient.name};
      auto itsMatches = finder_.matchesFor(recipient, result.skips);
      if (isOfAll && itsMatches.empty()) continue;
      const TestStyle& style =
          styles.emplace_back(chooseStyle(sources_, tests_, recipient.functions, frameworkFor(recipient),
                                          isOfAll ? std::filesystem::path() : request_.output));
      result.file.path = isOfAll ? freshPath(recipient, style, results) : request_.output.string();
      checkPath(result.file.path);
      results.push_back(std::move(result));
      matches.push_back(std::move(itsMatches));
    }
    for (std::size_t i = 0; i < results.size(); ++i) fill(results[i], styles[i], matches[i]);
    return results;
  }

private:
  // A request for plain C does not stop a run over a whole project that also has C++.
  std::optional<Framework> frameworkFor(const Recipient& recipient) const {
    const bool isC = sources_.isC(program_.home(recipient.functions.front()).unit);
    const bool cannotBeMet = request_.framework == Framework::WholeProgram && !isC;
    return cannotBeMet && request_.target.empty() ? std::nullopt : request_.framework;
  }

  std::string freshPath(const Recipient& recipient, const TestStyle& style,
                        const std::vector<Transplanted>& earlier) const {
    for (int number = 1;; ++number) {
      std::string path =
          request_.output / fmt::format("{}{}_test.{}", join(wordsOfName(recipient.name), "_"),
                                        number == 1 ? "" : std::to_string(number), style.isC() ? "c" : "cpp");
      if (std::ranges::none_of(earlier, [&](const Transplanted& other) { return other.file.path == path; }))
        return path;
    }
  }

  // Rewrites the donor's tests into the file, and returns the names of the new tests.
  std::vector<std::string> addTestsOf(const DonorMatch& match, TestFile& file, Transplanted& result) {
    std::set<const KnownTest*> tests;
    for (const FunctionId id : match.tested)
      tests.insert(tests_.byTarget().at(id).begin(), tests_.byTarget().at(id).end());
    std::vector<const KnownTest*> ordered(tests.begin(), tests.end());
    std::ranges::sort(ordered, {},
                      [](const KnownTest* test) { return std::tie(test->file, test->line, test->name); });
    std::vector<std::string> added;
    for (const KnownTest* test : ordered) {
      try {
        if (test->framework == Framework::WholeProgram)
          throw Unsupported("it uses no test framework, so saber cannot tell how it reports a failure");
        const UserTestFile& original =
            originals_.try_emplace(test->file, sources_, test->file, test->unit).first->second;
        const Declaration* declaration = original.outline.test(test->name);
        if (!declaration) throw Unsupported("its file no longer holds it; index again");
        checkCanBeCopied(*declaration, test->framework, file.style.framework);
        added.push_back(addRewritten(file, original, *declaration, match.translation,
                                     finder_.interfaceOf(match.translation.rewrites.begin()->second.target)));
      } catch (const Unsupported& error) {
        result.skips.push_back({Cause::ForTest, {test->name}, {error.reason}});
      }
    }
    if (added.empty()) return added;
    UsedDonor& used =
        result.donors.emplace_back(UsedDonor{match.translation.donor, match.translation.target, match.why});
    for (const FunctionId id : match.tested) {
      const CallRewrite& rewrite = match.translation.rewrites.at(id);
      used.rewrites.push_back(fmt::format("{} -> {}: {}", program_.function(id).name,
                                          program_.function(rewrite.target).name, rewrite.how));
    }
    return added;
  }

  // Removes the tests that pass without running their target, such as one that only shares a fixture with
  // tests that do. A constructor counts only if the test itself calls it.
  void removeTestsThatMiss(const std::vector<FunctionId>& targets, TestFile& file, Transplanted& result) {
    const std::vector<std::string> tests = file.tests();
    if (tests.empty()) return;
    std::vector<Reason> reasons(tests.size(), message("it never calls " + result.target));
    try {
      const MutatedProgram observed = validator_.withMutantsIn(targets);
      const auto reached = observed.sitesReachedBy(tests);
      for (std::size_t i = 0; i < tests.size(); ++i) {
        const Piece& piece = *std::ranges::find(file.pieces, tests[i], &Piece::test);
        for (const MutatedProgram::SiteId site : reached[i]) {
          const FunctionId id = observed.site(site).function;
          if (program_.function(id).kind != FunctionKind::Constructor ||
              std::ranges::count(piece.functions, id) > 0)
            reasons[i] = {};
        }
      }
    } catch (const Unsupported& error) {
      std::ranges::fill(reasons, error.reason);
    }
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (!reasons[i]) continue;
      result.skips.push_back({Cause::ForTest, {tests[i]}, {reasons[i]}});
      file.remove(tests[i]);
    }
  }

  void fill(Transplanted& result, const TestStyle& style, std::vector<std::vector<DonorMatch>> matches) {
    TestFile file{.path = result.file.path, .style = style};
    std::vector<FunctionId> targets;
    std::vector<std::string> donors;
    for (std::size_t attempt = 0; attempt < kMaxAttempts && !matches.empty(); ++attempt) {
      std::vector<std::vector<std::string>> added;
      for (const std::vector<DonorMatch>& list : matches) {
        added.push_back(addTestsOf(list[attempt], file, result));
        for (const auto& [donor, rewrite] : list[attempt].translation.rewrites)
          targets.push_back(rewrite.target);
      }
      if (!std::ranges::all_of(added, &std::vector<std::string>::empty)) {
        std::ranges::move(validator_.removeFailingTests(file), std::back_inserter(result.rejections));
        removeTestsThatMiss(targets, file, result);
      }
      const std::vector<std::string> passing = file.tests();
      for (std::size_t i = matches.size(); i-- > 0;) {
        const bool hasGiven = std::ranges::find_first_of(added[i], passing) != added[i].end();
        if (hasGiven) donors.insert(donors.begin(), forComment(matches[i][attempt].translation.donor));
        if (hasGiven || matches[i].size() == attempt + 1) matches.erase(matches.begin() + i);
      }
    }
    file.heading = fmt::format(
        "// Tests of {}, which `saber transplant` rewrote from those of\n// {}.\n// No expectation was "
        "changed, and today's code meets them all.",
        forComment(result.target), join(donors, ", "));
    result.file = validator_.finish(file);
  }

  const Program& program_;
  const TransplantRequest& request_;
  Sources sources_;
  KnownTests tests_;
  driver::Driver driver_;
  DonorFinder finder_;
  TestValidator validator_;
  std::map<std::string, UserTestFile> originals_;
};

}  // namespace

std::vector<Transplanted> transplant(const Program& program, store::Workspace& workspace,
                                     const TransplantRequest& request,
                                     FunctionRef<void(const std::filesystem::path&)> checkPath) {
  return Transplanter(program, workspace, request).run(checkPath);
}

}  // namespace saber::reuse
