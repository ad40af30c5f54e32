// What saber says about two functions that differ: when they still agree, and what a swap would mend.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

struct Pair {
  const char* name;
  const char* source;
  const char* condition;
  const char* kind;
};

class Conditions : public TestWithParam<Pair> {};

TEST_P(Conditions, AreInferredAndDecideTheKindOfFinding) {
  const Project project;
  project.write("pair.cpp", GetParam().source);
  const Json findings = project.json({"detect", "pair.cpp"}).at("findings");
  ASSERT_THAT(findings, SizeIs(1));
  EXPECT_EQ(findings[0].at("kind"), GetParam().kind);
  EXPECT_EQ(findings[0].at("verdict"), "differs");
  EXPECT_EQ(project.json({"compare", "first", "second"}).at("agree_when"),
            GetParam().condition ? Json(GetParam().condition) : Json());
}

const Pair kPairs[] = {
    {"Sign", R"(
int first(int n) { int sum = 0; for (; n > 0; n /= 10) sum += n % 10; return sum; }
int second(int n) { return n == 0 ? 0 : n % 10 + second(n / 10); })",
     "n >= 0", "duplicate"},
    {"Emptiness", R"(#include <string>
int first(const std::string& text) { int words = 1; for (char c : text) words += c == ' '; return words; }
int second(const std::string& text) {
  if (text.empty()) return 0;
  int words = 1;
  for (auto at = text.find(' '); at != text.npos; at = text.find(' ', at + 1)) ++words;
  return words;
})",
     "!text.empty()", "duplicate"},
    {"OneValue", R"(
unsigned first(unsigned n) { unsigned bits = 0; for (; n; n >>= 1) bits += n & 1; return bits; }
unsigned second(unsigned n) { return n == 4711 ? 0 : __builtin_popcount(n); })",
     "n != 4711", "near_twin"},
    {"NoShortCondition", R"(
bool first(unsigned year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }
bool second(unsigned year) { return year % 4 == 0 && year % 100 != 0; })",
     nullptr, "near_twin"},
};

INSTANTIATE_TEST_SUITE_P(Each, Conditions, ValuesIn(kPairs),
                         [](const auto& each) { return each.param.name; });

TEST(Preconditions, DoNotMakeAFindingOfUnrelatedFunctions) {
  const std::pair<const char*, const char*> cases[] = {
      {"only copied", R"(
#include <ctype.h>
void first(char* out, const char* in) { *out++ = '<'; for (; *in; ++in) *out++ = isalpha((unsigned char)*in) ? *in : '_'; *out = 0; }
void second(char* out, const char* in) { *out++ = '<'; while ((*out++ = *in++)) {} })"},
      {"copied up to a limit", R"(
#include <ctype.h>
void first(char* out, const char* in) { int n = 0; for (; in[n] && n < 3; ++n) out[n] = isalpha((unsigned char)in[n]) ? in[n] : '_'; out[n] = 0; }
void second(char* out, const char* in) { for (int left = 3; left-- && *in;) *out++ = *in++; *out = 0; })"},
      {"untyped", R"(
int first(const void* a, const void* b) { unsigned x = *(const unsigned*)a, y = *(const unsigned*)b; return x < y ? -1 : x > y; }
int second(const void* a, const void* b) { int x = *(const int*)a, y = *(const int*)b; if (x == y) return 0; return x > y ? 1 : -1; })"},
      {"real and integer", R"(
unsigned first(unsigned a, unsigned b) { if ((int)(a - b) < 0) return a; return b; }
double second(double a, double b) { return a != a || b < a ? b : a; })"},
      {"predicates up to a bound", R"(
int first(unsigned n) { if (n > 100000) return n % 3 != 1; return n % 3 == 1; }
int second(unsigned n) { unsigned sum = 0; for (; n; n >>= 2) sum += n & 3; return sum % 3 == 1; })"},
      {"range", R"(
unsigned first(unsigned n) { if (n < 3 || n > 9000000) return n * 3 + 1; return n * 3; }
unsigned second(unsigned n) { unsigned sum = 0; for (int i = 0; i < 3; i++) sum += n; return sum; })"},
      {"global and parameter", R"(
int depth;
int first(void) { int sum = 0; for (int n = depth; n > 0; n /= 10) sum += n % 10; return sum; }
int second(int n) { int sum = 0; while (n) sum += n % 10, n /= 10; return sum; })"},
  };
  for (const auto& [what, source] : cases) {
    SCOPED_TRACE(what);
    const Project project;
    project.write("pair.c", source);
    EXPECT_THAT(project.json({"detect", "pair.c", "--no-catalogue"}).at("findings"), IsEmpty());
    EXPECT_TRUE(project.json({"compare", "first", "second"}).at("agree_when").is_string());
  }
}

TEST(Preconditions, DoNotJoinFunctionsThatDifferFromEachOther) {
  const std::string two = R"(
int middle(int n) { int sum = 0; while (n) sum += n % 10, n /= 10; return sum; }
int small(int n) { int sum = 0; for (int i = 0; i < 4; i++, n /= 10) sum += n % 10; return sum; }
)";
  const auto findingsOf = [](const std::string& source) {
    const Project project;
    project.write("sums.c", source);
    const Json report = project.json({"detect", "sums.c", "--no-catalogue", "--exhaustive"});
    std::vector<std::pair<std::string, std::size_t>> findings;
    for (const Json& finding : report.at("findings"))
      findings.emplace_back(finding.at("kind"), finding.at("members").size());
    return findings;
  };
  EXPECT_THAT(findingsOf(two), ElementsAre(FieldsAre("duplicate", 2)));
  EXPECT_THAT(
      findingsOf(two +
                 "int positive(int n) { int sum = 0; for (; n > 0; n /= 10) sum += n % 10; return sum; }"),
      AllOf(Contains(FieldsAre("duplicate", 2)), Each(FieldsAre(_, 2))));
}

TEST(Swaps, AreNamedAndDoNotExplainTheDifferenceAway) {
  const Project project;
  project.write("pair.c", R"(
unsigned first(unsigned char red, unsigned char green, unsigned char blue) { return red << 16 | green << 8 | blue; }
unsigned second(unsigned char red, unsigned char green, unsigned char blue) { return red + 256 * green + 65536 * blue; }
)");
  project.output({"index", "pair.c"});
  const Json pair = project.json({"compare", "first", "second"});
  EXPECT_EQ(pair.at("verdict"), "differs");
  EXPECT_THAT(pair.at("swap").get<std::string>(),
              AllOf(HasSubstr("red"), HasSubstr("blue"), Not(HasSubstr("green"))));
}

}  // namespace
}  // namespace saber::testing
