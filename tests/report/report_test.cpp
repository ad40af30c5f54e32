#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "host/files.h"
#include "report/json.h"
#include "report/outcome.h"
#include "report/safe_text.h"
#include "report/saved.h"
#include "report/text.h"

namespace saber::report {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

constexpr FunctionId kLoop{0}, kTrick{1}, kWrapper{2}, kBuggy{3};
const TextStyle kPlain{.directory = "/project"};

FunctionEntry entry(const std::string& name, std::uint32_t line) {
  return {.id = "id-" + name,
          .name = name,
          .signature = "int " + name + "(int x)",
          .codeBase = "app",
          .file = "src/a.c",
          .path = "/project/src/a.c",
          .line = line,
          .complexity = 3,
          .status = Status::Analysed,
          .isSubject = true,
          .coverage = {7, 8},
          .properties = {{{"x"}, "negate", "equal"}}};
}

ShownClone equivalent() {
  ShownClone clone{.subject = kLoop,
                   .candidate = kTrick,
                   .score = 0.9,
                   .io = {1},
                   .trace = {0.8},
                   .metamorphic = {{}, "neither has a property"}};
  clone.judgement.verdict = Verdict::Equivalent;
  clone.evidence = {.inputs = {{"x", "bits"}},
                    .agreed = 48000,
                    .searched = true,
                    .samples = {{{"x = 3", "bits = 3"}, {"2", "2"}}}};
  clone.replacement = "trick(x)";
  return clone;
}

ShownClone differing() {
  ShownClone clone{.subject = kLoop, .candidate = kBuggy, .score = 0.9999, .io = {0.9999}};
  clone.judgement.verdict = Verdict::Differs;
  clone.evidence.agreement = 0.99999;
  clone.evidence.witness = {{"x = -1", "n = -1"}, {"32", "0"}};
  return clone;
}

Document example() {
  Document result{
      .codeBases = {{"app", "/project", {{"/project/src/bad.c", "error: no such thing\nsecond line"}}}},
      .functions = {entry("loop", 3), entry("trick", 12), entry("wrapper", 20), entry("buggy", 30),
                    entry("io", 40)},
      .groups = {{.members = {{kLoop, {}, {8, 8}}, {kTrick, {}, {6, 6}}, {kWrapper, kLoop, {}}},
                  .agreed = 48000}},
      .nearTwins = {differing()},
      .clones = {equivalent(), differing()}};
  result.findings = {{{FindingKind::Duplicate, {kLoop, kTrick}, 3, 8}, {equivalent()}},
                     {{FindingKind::NearTwin, {kLoop, kBuggy}, 3, 5}, {differing()}}};
  result.folded = {{{FindingKind::Duplicate, {kLoop, kWrapper}, 3, 2, Fold::Wrapper}}};
  result.functions.back().status = Status::Skipped;
  result.functions.back().reason = "opens a file";
  result.functions.back().cure = "leave it out";
  result.functions.back().coverage.covered = 0;
  return result;
}

TEST(SafeText, EscapesAllThatIsNotUtf8) {
  EXPECT_EQ(validUtf8("é€😀\n"), "é€😀\n");
  EXPECT_EQ(validUtf8("caf\xe9!"), "caf\\xe9!");
  EXPECT_EQ(validUtf8("\xc0\x80"), "\\xc0\\x80") << "overlong";
  EXPECT_EQ(validUtf8("\xed\xa0\x80"), "\\xed\\xa0\\x80") << "a surrogate";
  EXPECT_EQ(validUtf8("\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80") << "past the last character";
  EXPECT_EQ(validUtf8("\xe2\x82"), "\\xe2\\x82") << "cut short";
}

TEST(SafeText, EscapesWhatSteersATerminal) {
  EXPECT_EQ(harmless("\x1b[2J\r\n\x7f\u009b\u202eé"), "\\x1b[2J\\x0d\\x0a\\x7f\\u009b\\u202eé");
  EXPECT_EQ(harmlessLines("a\nb\r"), "a\nb\\x0d");
}

TEST(Json, HasTheKeysThatScriptsRelyOn) {
  const Json json = Json::parse(detectionJson(example()));
  const Json expected = Json::parse(R"({
    "format": 1, "use_case": "baseline", "error": null,
    "functions": [{"id": "id-loop", "name": "loop", "codebase": "app", "file": "src/a.c", "line": 3, "complexity": 3,
                   "status": "analysed", "reason": null, "branches": {"covered": 7, "total": 8},
                   "properties": ["x: negate => equal"]}],
    "groups": [{"members": ["id-loop", "id-trick", "id-wrapper"]}],
    "clones": [{"subject": "id-loop", "candidate": "id-trick", "score": 0.9, "io": 1.0, "trace": 0.8,
                "metamorphic": null, "verdict": "equivalent", "domain": "same", "witness": null, "on_faulty": null},
               {"witness": {"input": "x = -1", "subject": "32", "candidate": "0"}}],
    "stats": {"executions": 0, "seconds": 0.0}})")
                            .flatten();
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(json.at(Json::json_pointer(key)), value) << key;
  EXPECT_EQ(json.at("classes"), Json::array());
  EXPECT_EQ(Json::parse(listingJson(example())), (Json{{"format", 1}, {"functions", json.at("functions")}}));

  const Json pair = Json::parse(pairJson(example(), differing()));
  for (const auto& [key, value] : json.at("clones")[1].items()) EXPECT_EQ(pair.at(key), value) << key;
}

TEST(AllFormats, KeepAnyBytesAsText) {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  Document result = example();
  for (FunctionEntry& function : result.functions)
    function.name = function.signature = function.path = function.reason = bytes;
  result.codeBases[0].failures = {{bytes, bytes}};
  ShownClone& clone = result.findings[1].pairs[0];
  clone.evidence.witness = {{bytes, bytes}, {bytes, bytes}};
  clone.trace.whyNone = bytes;

  for (const std::string& json : {detectionJson(result), listingJson(result), pairJson(result, clone)}) {
    EXPECT_TRUE(Json::accept(json));
  }
  for (const std::string& text :
       {detectionText(result, kPlain), listingText(result, kPlain), pairText(result, clone, kPlain)}) {
    EXPECT_EQ(text, harmlessLines(text));
    EXPECT_THAT(text, HasSubstr("\\x1b"));
  }
}

TEST(Text, ShowsALongWitnessOnceAndItsResultsWhereTheyPart) {
  Document result = example();
  std::string members;
  for (int i = 0; i < 30; ++i) members += ".m = 0, ";
  ShownComparison& evidence = result.findings[1].pairs[0].evidence;
  evidence.agreement = 1;
  const std::string input = "x = " + std::string(60, '1');
  evidence.witness = {{input, input}, {members + ".odd = 1, " + members, members + ".odd = 2, " + members}};
  EXPECT_THAT(
      detectionText(result, kPlain),
      AllOf(ContainsRegex("\n +x = 1+\n +loop +→  … [^\n]*odd = 1[^\n]* …\n +buggy +→  … [^\n]*odd = 2"),
            Not(HasSubstr(members)), Not(HasSubstr("100%"))));
  EXPECT_THAT(pairText(result, result.findings[1].pairs[0], {.verbose = true}),
              HasSubstr(evidence.witness->outputs[0].substr(0, 400)));
}

TEST(Text, CountsFailedTestFilesInsteadOfListingThem) {
  Document result = example();
  result.codeBases[0].failures.push_back({"/project/tests/t.c", "/project/tests/t.c:1: no framework"});
  EXPECT_THAT(detectionText(result, kPlain),
              AllOf(HasSubstr("src/bad.c"), HasSubstr("1 file of test, "), Not(HasSubstr("framework"))));
  EXPECT_THAT(detectionText(result, {.verbose = true, .directory = "/project"}),
              HasSubstr(" tests/t.c:1: no framework"));
}

TEST(Text, ShowsABaseline) {
  EXPECT_EQ(detectionText(example(), kPlain),
            R"(Findings, by the complexity and then the lines that removing the copies would save

  1. Duplicates (complexity 3, 8 lines)
    src/a.c:3   int loop(int x)
    src/a.c:12  int trick(int x)
    equivalent: agreed on 48,000 inputs

  2. Near twins: one may have a bug (complexity 3, 5 lines)
    src/a.c:3   int loop(int x)
    src/a.c:30  int buggy(int x)
    differs: the same on 99.9% of inputs
    They differ on:
      loop(x = -1)   →  32
      buggy(n = -1)  →  0

Skipped functions
  opens a file (1)
    src/a.c:40  io
  What to do: leave it out.

Files that could not be indexed
  src/bad.c
    error: no such thing
    second line

5 functions: 4 analysed, 1 skipped. Reached 28 of 40 branches (70%). 1 file could not be indexed.
Folded 1 finding: wrappers (1). --verbose shows them.
Found 1 set of duplicates, 1 pair of near twins (0 calls in 0.0 s).
Next: saber compare loop trick  # all the evidence on one pair
)");
}

TEST(Text, ShowsFoldedFindingsOnlyOnRequest) {
  EXPECT_THAT(detectionText(example(), kPlain), Not(HasSubstr("int wrapper(int x)")));
  EXPECT_THAT(detectionText(example(), {.verbose = true}), HasSubstr("int wrapper(int x)"));
}

TEST(Text, SuggestsACommandThatWorks) {
  Document result = example();
  result.functions[1].name = "loop";
  EXPECT_THAT(detectionText(result, {.workspace = "my work"}),
              HasSubstr("saber compare id-loop id-trick --workspace 'my work'"));
}

TEST(Text, IsColouredOnlyOnRequestAndRelativeToTheReader) {
  EXPECT_THAT(detectionText(example(), {.colour = true}), HasSubstr("\x1b[32mequivalent\x1b[0m"));
  EXPECT_THAT(detectionText(example(), {.directory = "/project/build"}), HasSubstr(" ../src/a.c:3"));
  EXPECT_THAT(detectionText(example(), {.directory = "/far/a/way"}), HasSubstr(" /project/src/a.c:3"));
}

TEST(Text, ShowsEachUseCasesRanking) {
  Document result = example();
  result.functions[1].isSubject = false;
  EXPECT_THAT(detectionText(result, kPlain),
              HasSubstr("0.99   0.99     -      -           differs     src/a.c:30"));

  result.useCase = UseCase::Feature;
  result.sites = {{"lib", "bits.c", 0.5, {{kLoop, kTrick}}}};
  result.classes = {{"A", "B", {"app", "lib"}, 0.25, 0.4, {{kLoop, kTrick}}}};
  EXPECT_THAT(detectionText(result, kPlain),
              AllOf(HasSubstr("bits.c in lib: score 0.50"), HasSubstr("app:A and lib:B: 1 pair of methods")));

  result.useCase = UseCase::Refactor;
  result.clones.pop_back();
  EXPECT_THAT(detectionText(result, kPlain), HasSubstr("use trick(x), complexity 3, at src/a.c:12"));
}

TEST(Text, ShowsAllTheEvidenceOnAPair) {
  ShownClone clone = equivalent();
  clone.judgement = {Verdict::Compatible, Domain::Narrower};
  clone.evidence.sides[1].caveats = {
      {evidence::CaveatKind::Fault, {{"x = 0", "bits = 0"}, {"0", "divides by zero"}}}};
  clone.sharedProperties = {"negate => equal"};
  clone.part = {kTrick, 14, 17, 0.9};
  const std::string text = pairText(example(), clone, kPlain);
  for (const char* expected :
       {"compatible: agreed on 48,000 inputs", "trick faults where loop does not", "divides by zero",
        "x ↔ bits", "neither has a property", "trick(bits = 3)  →  2", "7 of 8",
        "`x` leaves the result unchanged", "loop works like lines 14-17 of trick"}) {
    EXPECT_THAT(text, HasSubstr(expected));
  }
}

TEST(Text, ListsSignatureComplexityAndReason) {
  EXPECT_THAT(listingText(example(), kPlain),
              ContainsRegex("src/a.c:40 +3 +-/8 +int io\\(int x\\) +skipped: opens a file"));
}

TEST(Outcome, NothingAnalysedNeverLooksLikeNoClones) {
  Document result{.functions = example().functions};
  EXPECT_EQ(whyNothingAnalysed(result), std::nullopt);
  EXPECT_THAT(detectionText(result, kPlain), HasSubstr("Found no clones"));

  for (FunctionEntry& function : result.functions) function.isSubject = function.name == "io";
  EXPECT_THAT(whyNothingAnalysed(result), Optional(HasSubstr("io is skipped: opens a file")));

  result.functions = {result.functions.back()};
  EXPECT_THAT(detectionText(result, kPlain),
              AllOf(Not(HasSubstr("no clones")), HasSubstr("Nothing could be analysed")));
  EXPECT_THAT(Json::parse(detectionJson(result)).at("error").get<std::string>(), HasSubstr("opens a file"));
}

TEST(Saved, ComesBackWholeOrIsRefused) {
  const host::ScratchFolder folder;
  store::Workspace workspace(folder / "workspace", store::Opening::CreateIfMissing);
  EXPECT_THROW(savedResult(workspace), InputError);
  saveResult(workspace, example());
  EXPECT_EQ(detectionJson(savedResult(workspace)), detectionJson(example()));

  std::string newer = *workspace.savedResult();
  ++newer[newer.find('\n') - 1];
  workspace.saveResult(newer);
  EXPECT_THROW(savedResult(workspace), InputError);
}

}  // namespace
}  // namespace saber::report
