// What the reports say about how far a run got: branches, inputs, costs, cures and assumed witnesses.
#include <gmock/gmock.h>

#include <deque>
#include <nlohmann/json.hpp>
#include <regex>

#include "host/files.h"
#include "report/html.h"
#include "report/json.h"
#include "report/make_document.h"
#include "report/sarif.h"
#include "report/saved.h"
#include "report/text.h"
#include "report/wording/cures.h"
#include "report/wording/evidence.h"
#include "report/wording/reasons.h"
#include "report/xml.h"
#include "store/database.h"
#include "tests/support/source_tree.h"

namespace saber::report {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

const TextStyle kBrief{.directory = "/project"};
const TextStyle kVerbose{.verbose = true, .directory = "/project"};

// A run on made-up studies.
class Figures : public Test {
protected:
  // Each letter of `branches` is a line, from line 1: both of its branches were taken (2), one was (1), none
  // was (0), or it has no branch (-).
  evidence::Study& add(const std::string& name, std::string_view branches) {
    Function function{.symbol = name, .name = name, .signature = name + "()", .file = "/project/a.c"};
    function.line = unit_.functions.size() + 1;
    evidence::Study& study = studies_.emplace_back();
    for (std::uint32_t line = 1; line <= branches.size(); ++line) {
      if (branches[line - 1] == '-') continue;
      function.branches.insert(function.branches.end(), {{line}, {line}});
      study.branches.insert(study.branches.end(), {branches[line - 1] >= '1', branches[line - 1] == '2'});
    }
    unit_.functions.push_back(std::move(function));
    result_.functions.push_back({.isSubject = true});
    return study;
  }

  Document document() {
    for (std::size_t index = 0; index < studies_.size(); ++index) {
      if (result_.functions[index].exclusion == Exclusion::None)
        result_.functions[index].study = &studies_[index];
    }
    return makeDocument(Program({{"app", "/project", {unit_}}}), result_);
  }

  // Makes the first two functions near twins.
  void addTwins(bool isAssumed) {
    similarity::Clone& twins = result_.nearTwins.emplace_back();
    twins.candidate = FunctionId{1};
    twins.judgement.verdict = Verdict::Differs;
    twins.comparison.witness = evidence::StoredExample(evidence::Example{});
    twins.comparison.isWitnessAssumed = isAssumed;
    result_.findings = {{{FindingKind::NearTwin, {twins.subject, twins.candidate}}, {twins}}};
  }

  Unit unit_{.source = "/project/a.c", .types = {Type{}}};
  std::deque<evidence::Study> studies_;
  analysis::Result result_;
};

TEST_F(Figures, TheShareOfBranchesCountsSkippedFunctionsButNotTrivialOrLeftOutOnes) {
  add("shallow", "1000");
  add("stuck", "0").skipped = {Cause::EndsWorker};
  add("getter", "22");
  unit_.functions.back().trivial = "only returns a field";
  add("theirs", "000");
  result_.functions.back().exclusion = Exclusion::Vendored;

  for (const std::string& text : {detectionText(document(), kBrief), listingText(document(), kBrief)})
    EXPECT_THAT(text,
                HasSubstr("1 analysed, 1 trivial, 1 skipped, 1 left out. Reached 1 of 10 branches (10%)."));
  EXPECT_EQ(Json::parse(detectionJson(document())).at("stats").at("branches"),
            (Json{{"covered", 1}, {"total", 10}}));

  Document untried = document();
  untried.functions[0].status = Status::Untried;
  EXPECT_THAT(listingText(untried, kBrief), Not(HasSubstr("Reached")));
}

TEST_F(Figures, AListingHasTheLinesWithABranchThatNoCallTook) {
  add("whole", "22");
  EXPECT_THAT(listingText(document(), kBrief), Not(HasSubstr("never taken")));

  add("partial", "2120--1-2");
  add("patchy", "020202020202020");
  EXPECT_THAT(listingText(document(), kBrief),
              AllOf(ContainsRegex("partial\\(\\) +never taken: 2, 4-7\n"),
                    HasSubstr("never taken: 1, 3, 5, 7, 9, 11 and 2 more\n"),
                    HasSubstr("never taken: the lines with a branch that no call took")));
  EXPECT_THAT(listingText(document(), kVerbose), HasSubstr("never taken: 1, 3, 5, 7, 9, 11, 13, 15\n"));
  EXPECT_EQ(Json::parse(listingJson(document())).at("functions")[1].at("untaken_lines"), (Json{2, 4, 7}));
}

TEST_F(Figures, AListingSaysWhereInputsCameFrom) {
  add("plain", "").origins = {4};
  EXPECT_THAT(listingText(document(), kBrief), Not(HasSubstr("inputs:")));

  add("stateful", "1").origins = {0, 1, 2, 0, 12};
  EXPECT_THAT(listingText(document(), kBrief),
              AllOf(HasSubstr("never taken: 1; inputs: 1 recorded, 2 built, 12 assumed\n"),
                    HasSubstr("filled in by saber")));
  EXPECT_EQ(Json::parse(listingJson(document())).at("functions")[1].at("input_origins"),
            (Json{{"generated", 0}, {"recorded", 1}, {"built", 2}, {"harvested", 0}, {"assumed", 12}}));
}

TEST_F(Figures, VerboseTextNamesTheCostliestFunctions) {
  for (int index = 0; index < 10; ++index) add("cheap" + std::to_string(index), "").work = 25;
  add("costly", "").work = 750;
  for (const auto render : {detectionText, listingText}) {
    EXPECT_THAT(render(document(), kBrief), Not(HasSubstr("Costliest")));
    EXPECT_THAT(render(document(), kVerbose),
                AllOf(ContainsRegex("Costliest[^\n]*\n  75% +a.c:11 +costly\n  2.5% +a.c:1 +cheap0\n"),
                      HasSubstr("cheap8\n\n")));
  }
}

TEST_F(Figures, TextGivesACureOnceAndJsonForEachFunction) {
  const auto neverCompletes = [](Reason why) { return Reason{Cause::NoCallCompleted, {}, {std::move(why)}}; };
  add("first", "").skipped = neverCompletes({Cause::FailsAssertion});
  add("second", "").skipped = neverCompletes({Cause::ReadsNull});
  add("third", "").skipped = neverCompletes({Cause::UsesUndefined, {"zip"}});
  add("fourth", "").skipped = neverCompletes({Cause::WritesNull});
  add("check", "");
  result_.functions.back().exclusion = Exclusion::Test;

  EXPECT_THAT(listingText(document(), kBrief), HasSubstr(R"(Skipped functions
  no call completed: it fails an assertion (1)
  no call completed: it reads through a null pointer (1)
  no call completed: it writes through a null pointer (1)
  What to do: supply valid inputs: record your tests with `saber record`, or name `factories` or `samples` in .saber.yaml.

  no call completed: it uses zip, which nothing defines (1)
  What to do: index the sources that define the symbol, in the same code base.
)"));
  for (const auto render : {detectionHtml, detectionXml})
    EXPECT_THAT(render(document()), HasSubstr("index the sources"));
  EXPECT_THAT(detectionSarif(document()), HasSubstr("What to do: index the sources"));
  const Json listing = Json::parse(listingJson(document()));
  for (const Json& function : listing.at("functions"))
    EXPECT_TRUE(function.at("cure").is_string()) << function;
}

TEST_F(Figures, EveryFormatSaysThatAWitnessIsAssumed) {
  add("first", "");
  add("second", "");
  for (const bool isAssumed : {false, true}) {
    result_.nearTwins.clear();
    addTwins(isAssumed);
    const Document result = document();
    for (const std::string& report :
         {detectionText(result, kBrief), pairText(result, result.nearTwins[0], kBrief), detectionJson(result),
          detectionXml(result), detectionHtml(result), detectionSarif(result)})
      EXPECT_EQ(report.find(kAssumedWitnessNote) != std::string::npos, isAssumed) << report.substr(0, 200);
    EXPECT_EQ(Json::parse(pairJson(result, result.nearTwins[0])).at("witness").at("assumed"), isAssumed);
  }
}

TEST_F(Figures, AreSavedWithTheResult) {
  add("first", "10").origins = {1, 2, 3, 4, 5};
  add("second", "").work = 7;
  add("third", "").skipped = {Cause::EndsWorker};
  addTwins(true);
  const host::ScratchFolder folder;
  store::Workspace workspace(folder / "workspace", store::Opening::CreateIfMissing);
  saveResult(workspace, document());
  EXPECT_EQ(detectionJson(savedResult(workspace)), detectionJson(document()));
}

// The result in a workspace that the SQL files make.
Document resultIn(const std::vector<std::string>& files) {
  const host::ScratchFolder folder;
  std::string script;
  for (const std::string& file : files) script += host::readFile(testing::sourceTree() / file);
  store::Database::create(folder / "workspace.db", script);
  return savedResult(store::Workspace(folder.path(), store::Opening::ReadOnly));
}

TEST(EarlierResults, StillOpen) {
  EXPECT_THAT(resultIn({"tests/secrets/format-1.sql"}).functions,
              Contains(::testing::Field(&FunctionEntry::name, "sum_bad")));
  EXPECT_THAT(resultIn({"tests/store/boost-1.83.sql"}).functions,
              Contains(::testing::Field(&FunctionEntry::name, "doubled")));

  const Document result = resultIn({"tests/secrets/format-1.sql", "tests/report/result-without-cures.sql"});
  EXPECT_THAT(detectionText(result, kVerbose),
              AllOf(HasSubstr("1. Near twins"), HasSubstr("nearly(x = 77)"),
                    HasSubstr("is the program's entry point"), HasSubstr("Reached 6 of 8 branches"),
                    Not(HasSubstr("What to do")), Not(HasSubstr(kAssumedWitnessNote))));
}

// The causes from Throws to StoppedBeforeItsTurn say how a call ended, why a type cannot be made, or why a
// function cannot be run.
TEST(Cures, EveryCauseOfASkipHasOne) {
  for (auto index = indexOf(Cause::Throws); index <= indexOf(Cause::StoppedBeforeItsTurn); ++index) {
    const Reason reason{static_cast<Cause>(index), {"One", "Two"}};
    EXPECT_NE(cureFor(reason), "") << describe(reason);
    if (reason.cause == Cause::CannotMakeParameter) continue;
    EXPECT_EQ(cureFor({Cause::NoCallCompleted, {}, {reason}}), cureFor(reason)) << describe(reason);
  }
}

TEST(Cures, EveryRefusalHasOneOfItsOwn) {
  const std::string source = host::readFile(testing::sourceTree() / "instrument/ir/source/call_abi.cpp");
  const std::regex refusal(R"re((return|refusal =) "([^;]*)"[;}])re");
  std::vector<std::string> refusals{"a.c has changed since it was compiled; run `saber build` again"};
  for (std::sregex_iterator match(source.begin(), source.end(), refusal), end; match != end; ++match)
    refusals.push_back((*match)[2]);
  ASSERT_THAT(refusals, Contains("is a coroutine"));

  const std::string_view general = cureFor(message("an error that nobody foresaw"));
  EXPECT_NE(general, "");
  for (const std::string& text : refusals) EXPECT_NE(cureFor(message(text)), general) << text;
}

}  // namespace
}  // namespace saber::report
