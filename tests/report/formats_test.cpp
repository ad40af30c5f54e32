// What is hard to bring about with real programs; tests/formats has the rest.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "report/alerts.h"
#include "report/excerpt.h"
#include "report/html.h"
#include "report/safe_text.h"
#include "report/sarif.h"
#include "report/saved.h"
#include "report/sources.h"
#include "report/xml.h"
#include "tests/end_to_end/harness.h"

namespace saber::report {
namespace {

using Lines = std::vector<std::string>;

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

// Functions 0 and 1 are near twins, and the others duplicates.
Document resultOf(std::uint32_t functions) {
  const ShownClone twins{.candidate = FunctionId{1}};
  Document result{.project = "/project"};
  result.findings = {{{FindingKind::NearTwin, {twins.subject, twins.candidate}}, {twins}},
                     {{FindingKind::Duplicate}}};
  for (std::uint32_t index = 0; index < functions; ++index) {
    const std::string name = "f" + toHex(mix(0, index));
    result.functions.push_back(
        {.id = name, .name = name, .path = "/project/a.c", .status = Status::Analysed, .isSubject = true});
    if (index >= 2) result.findings[1].summary.members.push_back(FunctionId{index});
  }
  return result;
}

Lines excerpt(std::string_view text, std::uint32_t nameLine, std::uint32_t lastCodeLine) {
  return excerptOf(splitLines(text), nameLine, lastCodeLine).lines;
}

TEST(Excerpt, CountsLinesAsClangDoes) {
  EXPECT_EQ(splitLines("\xef\xbb\xbf"
                       "a\r\nb\rc\fd\n\ne"),
            (std::vector<std::string_view>{"a", "b", "c\fd", "", "e"}));
}

TEST(Excerpt, TakesTheCommentAndTheBracesButNoNeighbour) {
  EXPECT_EQ(excerpt("int n; // x\n// Why; how.\nstatic int\nf() {\n  return 1;\n}\nint g();\n", 4, 5),
            (Lines{"// Why; how.", "static int", "f() {", "  return 1;", "}"}));
  EXPECT_EQ(excerpt("public:\n  int f() { return 1; }\n};\n", 2, 2), Lines{"  int f() { return 1; }"});
  EXPECT_EQ(excerpt("int f() {\n  return '{';\n}\nint g() {}\n", 1, 2).back(), "}");
}

TEST(Excerpt, SurvivesLinesThatTheFileLacksAndHugeOnes) {
  EXPECT_EQ(excerpt("one\n", 0, 0), Lines{});
  EXPECT_EQ(excerpt("one\n", 2, 9), Lines{});
  EXPECT_EQ(excerpt("one {\n", 1, 9), Lines{"one {"});
  EXPECT_LT(excerpt(std::string(9000, '\n'), 1, 9000).size(), 1000U);
  std::string wide;
  while (wide.size() < 9000) wide += "€";
  const std::string cut = excerpt(wide, 1, 1).at(0);
  EXPECT_LT(cut.size(), 2000U);
  EXPECT_EQ(validUtf8(cut), cut);
}

TEST(Sarif, DropsTheLeastPressingResultsToKeepWithinLimits) {
  const Document result = resultOf(200);
  const std::string whole = detectionSarif(result);
  EXPECT_EQ(occurrences(whole, "\"ruleId\""), 200U);
  EXPECT_EQ(occurrences(whole, "left out"), 0U);

  const std::string few = detectionSarif(result, {.results = 3});
  EXPECT_EQ(occurrences(few, "\"ruleId\""), 3U);
  EXPECT_EQ(occurrences(few, R"("ruleId": "near-twin")"), 2U);
  EXPECT_EQ(occurrences(few, "197 results were left out"), 1U);

  const std::string small = detectionSarif(result, {.compressedBytes = 8000});
  EXPECT_EQ(occurrences(small, R"("ruleId": "near-twin")"), 2U);
  EXPECT_EQ(occurrences(small, "left out"), 1U);
}

TEST(Sarif, SaysWhatIsNewOnlyAgainstABaseline) {
  Document result = resultOf(4);
  EXPECT_EQ(occurrences(detectionSarif(result), "baselineState"), 0U);
  result.baseline = "known.json";
  result.findings[1].isNew = true;
  for (const Alert& alert : alertsOf(result)) EXPECT_EQ(alert.isNew, alert.rule == Rule::SameBehaviour);
  EXPECT_EQ(occurrences(detectionSarif(result), R"("baselineState": "new")"), 2U);
}

// What `saber report` makes of a saved result.
nlohmann::json reportedSarif(const Document& result) {
  const testing::Project project;
  {
    store::Workspace workspace(project.path() / ".saber", store::Opening::CreateIfMissing);
    saveResult(workspace, result);
  }
  return nlohmann::json::parse(project.saber({"report", "--format", "sarif"}).output).at("runs").at(0);
}

TEST(Sarif, GivesEveryResultABaselineStateIfAnyHasOne) {
  Document result = resultOf(4);
  result.baseline = "known.json";
  result.useCase = UseCase::Feature;
  result.clones.push_back({.candidate = FunctionId{2}});
  Lines rules;
  const nlohmann::json run = reportedSarif(result);
  for (const nlohmann::json& each : run.at("results")) {
    rules.push_back(each.at("ruleId"));
    EXPECT_EQ(each.value("baselineState", "none"), "unchanged") << rules.back();
  }
  EXPECT_EQ(rules.back(), "similar");
}

TEST(Sarif, HoldsNoMoreResultsThanGitHubKeeps) {
  const nlohmann::json run = reportedSarif(resultOf(5'003));
  EXPECT_EQ(run.at("results").size(), 5'000U);
  EXPECT_EQ(run.at("results").at(0).at("ruleId"), "near-twin");
  EXPECT_EQ(occurrences(run.at("invocations").dump(), "3 results were left out"), 1U);
}

TEST(Sarif, NamesAFileOutsideTheProjectInFull) {
  Document result = resultOf(2);
  result.functions[1].path = "/project 2/b.c";
  EXPECT_EQ(projectPath(result, "/project 2/b.c"), "/project 2/b.c");
  EXPECT_EQ(occurrences(detectionSarif(result), R"("uri": "file:///project%202/b.c")"), 2U);
}

TEST(Markup, KeepsEveryByteAsText) {
  std::string bytes = "</script><!--]]>\uffff";
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  Document result = resultOf(2);
  const std::size_t tags = occurrences(detectionHtml(result), "<");
  for (FunctionEntry& function : result.functions) {
    function.name = function.signature = function.path = bytes;
    function.exhibit.lines = {bytes};
  }
  result.findings[0].pairs[0].evidence.witness = {{bytes, bytes}, {bytes, bytes}};

  EXPECT_EQ(occurrences(detectionHtml(result), "<"), tags);
  for (const std::string& report : {detectionHtml(result), detectionXml(result)})
    EXPECT_TRUE(printable(report) == report);
  EXPECT_TRUE(harmlessLines(detectionSarif(result)) == detectionSarif(result));
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(detectionXml(result).c_str()));
  EXPECT_EQ(document.select_node("//witness/@input").attribute().value(), printable(bytes));
}

}  // namespace
}  // namespace saber::report
