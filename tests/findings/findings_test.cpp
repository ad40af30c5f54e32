// Which functions the ranked list of findings holds, and which it folds.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/text.h"
#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

// Each finding as "KIND: NAME NAME", or for a folded one, "WHY: NAME NAME".
Words summariesOf(const Json& result, const char* list) {
  Words summaries;
  for (const Json& finding : result.at(list)) {
    std::multiset<std::string> names;
    for (const Json& function : result.at("functions")) {
      if (std::ranges::count(finding.at("members"), function.at("id")) > 0) names.insert(function.at("name"));
    }
    const Json& label = finding.at(finding.at("folded").is_null() ? "kind" : "folded");
    summaries.push_back(label.get<std::string>() + ": " + join(Words(names.begin(), names.end()), " "));
  }
  return summaries;
}

Json detect(const std::string& file, const std::string& source) {
  const Project project;
  project.write(file, source);
  return project.json({"detect", file});
}

std::string longBody(const std::string& signature, const std::string& firstLine = "") {
  return signature + " {\n" + firstLine + R"(
  unsigned total = 0;
  for (int i = 0; i < 4; ++i) {
    if (item->width > 100 + i) total += item->height / 3;
    else if (item->height < -7) total ^= 0x55u << i;
    else total = total * 31 + (unsigned)item->width;
    if (total % 11 == 3) total += 1000;
  }
  if (total > 100000) total -= (unsigned)item->height * 2;
  return total % 65521;
}
)";
}

constexpr const char* kTwoStructs = R"(
struct Box { int width, height; };
struct Window { const char* title; int height, width; };
)";

TEST(Findings, AreRankedByWhatRemovingTheCopiesWouldSave) {
  const Json result = detect("a.c", R"(
unsigned low(unsigned n) { return n ? n & -n : 1; }
unsigned lowest(unsigned n) { if (n == 0) return 1; return n ^ (n & (n - 1)); }
int clamp(int n) { return n < -5 ? -5 : n > 90 ? 90 : n % 7 == 0 ? 1 : n / 2; }
int limit(int n) { if (n > 90) return 90; if (n < -5) return -5; if (n % 7) return n / 2; return 1; }
int bound(int n) { if (n >= -5 && n <= 90) return n % 7 ? n / 2 : 1; return n < 0 ? -5 : 90; }
)");
  EXPECT_THAT(summariesOf(result, "findings"),
              ElementsAre("duplicate: bound clamp limit", "duplicate: low lowest"));
  EXPECT_EQ(result.at("findings")[0].at("complexity"), 4 + 5);
  EXPECT_EQ(result.at("findings")[0].at("lines"), 2);
}

TEST(Findings, FoldWhatIsAlikeOnPurpose) {
  const Json result = detect("a.cpp", R"(#include <string>
#define DEFINE_DIGITS(name) int name(unsigned n) { int count = 1; while (n /= 10) ++count; return count; }
DEFINE_DIGITS(digitsOfId)
DEFINE_DIGITS(digitsOfPort)
int spaces(const char* text) { int count = 0; for (; *text; ++text) count += *text == ' '; return count; }
int spaces(char* text) { int count = 0; while (*text) if (*text++ == ' ') ++count; return count; }
unsigned scramble(unsigned n) { return n % 3 ? n * 2654435761U : n >> 3; }
unsigned checkedScramble(unsigned n) { return n == 0 ? 0 : scramble(n); }
)");
  EXPECT_THAT(summariesOf(result, "findings"), IsEmpty());
  EXPECT_THAT(summariesOf(result, "folded"),
              UnorderedElementsAre("instance: digitsOfId digitsOfPort", "overload: spaces spaces",
                                   "wrapper: checkedScramble scramble"));
}

TEST(Findings, KeepALongBodyThatWasPastedBetweenOverloads) {
  const Json result = detect("a.cpp", kTwoStructs + longBody("unsigned weigh(const Box* item)") +
                                          longBody("unsigned weigh(const Window* item)"));
  EXPECT_THAT(summariesOf(result, "findings"), ElementsAre(EndsWith(": weigh weigh")));
}

TEST(Findings, DoNotTakeTwoLongListsOfOneMacroForCopies) {
  std::string source =
      "int same(int, int);\n#define COMPARE(field) if (!same(a->field, b->field)) return 0\n";
  for (const auto& [name, count] : {std::pair<std::string, int>{"query", 24}, {"plan", 25}}) {
    std::string fields;
    std::string body;
    for (int i = 0; i < count; ++i) {
      fields += " int " + name + std::to_string(i) + ";";
      body += "  COMPARE(" + name + std::to_string(i) + ");\n";
    }
    source += fmt::format(
        "struct {0} {{{1} }};\nint equal_{0}(struct {0}* a, struct {0}* b) {{\n{2}  return 1;\n}}\n", name,
        fields, body);
  }
  const Json result = detect("a.c", source);
  EXPECT_THAT(summariesOf(result, "findings"), IsEmpty());
  EXPECT_THAT(summariesOf(result, "folded"), ElementsAre("variant: equal_plan equal_query"));
}

TEST(Findings, HoldPastedFunctionsThatCannotRunWithTheReason) {
  const std::string neverReturns = "  for (volatile int spin = 1; spin;) {}";
  const Json result =
      detect("a.c", kTwoStructs + longBody("unsigned weigh(const struct Box* item)", neverReturns) +
                        longBody("unsigned measure(const struct Window* item)", neverReturns) +
                        "int sign(int n) { return n < 0 ? -1 : n > 0; }\n");
  ASSERT_THAT(summariesOf(result, "findings"), ElementsAre("pasted: measure weigh"));
  EXPECT_THAT(result.at("findings")[0].at("reason").get<std::string>(), HasSubstr("cannot be run"));
}

TEST(Findings, DoNotTakeMirrorImagesOrPickyChecksForTwins) {
  const Json result = detect("a.c", R"(
int before(double a, double b) { if (a < b) return 1; return 0; }
int not_after(double x, double y) { if (x <= y) return 1; return 0; }
int is_gif(const char* s) { return s[0] == 'G' && s[1] == 'I' && s[2] == 'F'; }
int is_pdf(const char* s) { return s[0] == '%' && s[1] == 'P' && s[2] == 'D'; }
)");
  EXPECT_THAT(summariesOf(result, "findings"), IsEmpty());
}

TEST(Findings, ListCopiesOfAWrapperButNotWhatTheyWrap) {
  const Project project;
  const std::string declarations = "#include <string.h>\nunsigned hash(const char* bytes, size_t size);\n";
  project.write("src/hash.c", declarations + R"(unsigned hash(const char* bytes, size_t size) {
  unsigned sum = 7;
  while (size--) sum = sum * 33 + *bytes++;
  return sum;
})");
  project.write("src/a.c", declarations + "unsigned hashName(const char* s) { return hash(s, strlen(s)); }");
  project.write("src/b.c", declarations + "unsigned hashKey(const char* k) { return hash(k, strlen(k)); }");
  EXPECT_THAT(summariesOf(project.json({"detect", "src"}), "findings"),
              ElementsAre("duplicate: hashKey hashName"));
}

TEST(Findings, DoNotTakeEncodingsThatAgreeOnSmallNumbersForTwins) {
  const Json result = detect("a.c", R"(
int varint(unsigned char* out, unsigned short n) {
  if (n < 128) { out[0] = n; return 1; }
  if (n < 16384) { out[0] = 128 | n >> 7; out[1] = n & 127; return 2; }
  if (n < 32768) { out[0] = 192; out[1] = n >> 8; out[2] = n; return 3; }
  out[0] = 255; out[1] = n; out[2] = n >> 8; return 3;
}
int escaped(unsigned char* to, unsigned short value) {
  int size = 0;
  while (value > 253) { to[size++] = 254; value /= 4; }
  to[size] = value;
  return size + 1;
})");
  EXPECT_THAT(summariesOf(result, "findings"), Not(Contains(StartsWith("near_twin"))));
}

TEST(Findings, DoNotJoinTwoFunctionsThatDifferThroughAThird) {
  const Json result = detect("order.c", R"(
int order(long a, long b) { return a < b ? -1 : a > b ? 1 : 0; }
int as_unsigned(unsigned long a, unsigned long b) { if (a == b) return 0; return a > b ? 1 : -1; }
int as_signed(unsigned long a, unsigned long b) { long x = a, y = b; if (x > y) return 1; return -(x != y); }
)");
  EXPECT_THAT(summariesOf(result, "findings"),
              AllOf(IsSupersetOf({"duplicate: as_signed order", "duplicate: as_unsigned order"}),
                    Not(Contains("duplicate: as_signed as_unsigned order"))));
}

TEST(Findings, SayWhenOnlyOneCopySeemsToHaveGotAFix) {
  const Project project;
  project.write(
      "a.c", kTwoStructs + longBody("unsigned weigh(const struct Box* item)") +
                 longBody("unsigned measure(const struct Box* item)", "if (item->width == 4711) return 9;"));
  EXPECT_THAT(project.output({"detect", "a.c"}), HasSubstr("1. Near twins: perhaps only measure got a fix"));
}

}  // namespace
}  // namespace saber::testing
