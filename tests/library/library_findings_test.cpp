// What `detect` says about functions that rewrite a library function.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

constexpr const char* kLength = R"(unsigned long size_of(const char* s) {
  unsigned long n = 0;
  while (s[n]) n++;
  return n;
}
)";

constexpr const char* kLimit = R"(int limit(int low, int high, int value) {
  if (value < low) return low;
  if (value > high) return high;
  return value;
}
)";

// Each library finding as "FUNCTION: LIBRARY, VERDICT", or with the reason if it is folded.
Words libraryFindings(const Json& result, const char* list = "findings") {
  Words found;
  for (const Json& finding : result.at(list)) {
    for (const Json& function : result.at("functions")) {
      if (finding.at("kind") != "library" || finding.at("members") != Json::array({function.at("id")}))
        continue;
      const Json& outcome = finding.at(finding.at("folded").is_null() ? "verdict" : "folded");
      found.push_back(function.at("name").get<std::string>() + ": " +
                      finding.at("library").get<std::string>() + ", " + outcome.get<std::string>());
    }
  }
  return found;
}

TEST(Library, IsNamedInEveryFormatAndIsNoFunctionOfTheProgram) {
  const Project project;
  project.write("a.cpp", kLimit);
  const Json result = project.json({"detect", "a.cpp"});
  EXPECT_THAT(libraryFindings(result), ElementsAre("limit: std::clamp, equivalent"));
  EXPECT_THAT(result.at("functions"), SizeIs(1));
  EXPECT_THAT(project.json({"list"}).at("functions"), SizeIs(1));
  for (const char* key : {"groups", "clones", "near_twins"}) EXPECT_THAT(result.at(key), IsEmpty()) << key;
  const Json& clamp = result.at("library_functions").at(0);
  EXPECT_EQ(clamp.at("id"), result.at("findings").at(0).at("pairs").at(0).at("candidate"));
  EXPECT_EQ(clamp.at("header"), "<algorithm>");

  EXPECT_THAT(project.output({"report"}),
              AllOf(HasSubstr("This is std::clamp"), HasSubstr("<algorithm>, c++17, requires low <= high"),
                    HasSubstr("1 function: 1 analysed"), HasSubstr("Found 1 rewritten library function")));
  EXPECT_THAT(project.output({"report", "--format", "sarif"}),
              AllOf(HasSubstr(R"("ruleId": "library")"), HasSubstr("limit is std::clamp")));
  EXPECT_THAT(project.output({"report", "--format", "html"}),
              HasSubstr("return std::clamp(value, low, high);"));
  EXPECT_THAT(project.json({"detect", "--no-catalogue"}).at("findings"), IsEmpty());
}

TEST(Library, ThatReturnsAPointerIsNoFunctionThatReturnsAnObject) {
  const Project project;
  project.write("a.cpp", R"(#include <string>
std::string textOf(const char* characters) {
  std::string text;
  while (*characters != 0) text += *characters++;
  return text;
})");
  EXPECT_THAT(libraryFindings(project.json({"detect", "a.cpp"})), Each(Not(HasSubstr("strdup"))));
}

TEST(Library, IsOfferedOnlyIfTheLanguageAndTheStandardHaveIt) {
  const auto findingsIn = [](const std::string& file, const std::string& standard) {
    const Project project;
    project.write(file, std::string(kLimit) + R"(int ones(unsigned x) {
  int count = 0;
  for (; x; x &= x - 1) count++;
  return count;
})");
    return libraryFindings(project.json({"detect", file, "--", standard}));
  };
  EXPECT_THAT(findingsIn("a.c", "-std=c17"), ElementsAre("ones: __builtin_popcount, equivalent"));
  EXPECT_THAT(findingsIn("a.cpp", "-std=c++14"), ElementsAre("ones: __builtin_popcount, equivalent"));
  EXPECT_THAT(findingsIn("a.cpp", "-std=c++20"),
              ElementsAre("limit: std::clamp, equivalent", "ones: std::popcount, equivalent"));
}

TEST(Library, ANearTwinIsShownWithItsInput) {
  const Project project;
  project.copy("samples/library");
  EXPECT_THAT(libraryFindings(project.json({"detect", "library"})),
              Contains("compare_names: strcasecmp, differs"));
  EXPECT_THAT(project.output({"report"}), AllOf(HasSubstr("This is strcasecmp, except on some inputs"),
                                                ContainsRegex("strcasecmp.*\"Z\"")));
}

TEST(Library, WhatALaterStandardHasIsNoNearTwinOfSomethingElse) {
  const Project project;
  project.write("a.cpp", R"(#include <string>
bool has_tail(const std::string& text, const std::string& tail) {
  if (tail.size() > text.size()) return false;
  return text.substr(text.size() - tail.size()) == tail;
})");
  EXPECT_THAT(libraryFindings(project.json({"detect", "a.cpp", "--", "-std=c++17"})), IsEmpty());
  EXPECT_THAT(libraryFindings(project.json({"detect", "a.cpp", "--", "-std=c++20"})),
              ElementsAre("has_tail: std::string::ends_with, equivalent"));
}

TEST(Library, AFunctionWithABranchForOtherLocalesIsNoNearTwinOfSomethingElse) {
  const Project project;
  project.write("a.c", R"(#include <ctype.h>
static int small(unsigned char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }
int compare_names(const char* a, const char* b) {
  for (;; a++, b++) {
    unsigned char x = *a, y = *b;
    if (x > 127 && isupper(x)) x = tolower(x);
    if (small(x) != small(y)) return small(x) - small(y);
    if (!x) return 0;
  }
})");
  EXPECT_THAT(libraryFindings(project.json({"detect", "a.c"})), Not(Contains(HasSubstr("strcmp"))));
}

TEST(Library, OneLineFunctionsAndCallersOfTheLibraryAreFolded) {
  const Project project;
  project.write("a.c", R"(#include <stdlib.h>
#include <string.h>
int is_figure(char c) {
  return c >= '0' && c <= '9';
}
size_t size_or_zero(const char* s) {
  if (s == NULL) return 0;
  return strlen(s);
}
double number_in(const char* s) {
  double number = strtod(s, NULL);
  return number;
})");
  const Json result = project.json({"detect", "a.c"});
  EXPECT_THAT(libraryFindings(result), IsEmpty());
  EXPECT_THAT(libraryFindings(result, "folded"),
              UnorderedElementsAre("is_figure: isdigit, one_line", "size_or_zero: strlen, wrapper",
                                   "number_in: atof, wrapper"));
}

TEST(Library, AFunctionThatOnlyAConversionMakesTheSameIsNotNamed) {
  const Project project;
  project.write("a.c", R"(int lesser(int a, int b) {
  if (a < b) return a;
  return b;
}
const char* search_bytes(const char* bytes, unsigned long size, const char* part, unsigned long part_size) {
  for (unsigned long at = 0; at + part_size <= size; at++) {
    unsigned long same = 0;
    while (same < part_size && bytes[at + same] == part[same]) same++;
    if (same == part_size) return bytes + at;
  }
  return 0;
})");
  EXPECT_THAT(libraryFindings(project.json({"detect", "a.c"})), IsEmpty()) << "neither fmin nor strstr";
  EXPECT_THAT(libraryFindings(project.json({"detect", "a.c", "--", "-D_GNU_SOURCE"})),
              ElementsAre(StartsWith("search_bytes: memmem")));
}

TEST(Library, TheGateFailsOnlyOnANewOne) {
  const Project project;
  project.write("src/a.cpp", kLength);
  const Words gate{"detect", "src", "--baseline", "known.json", "--fail-on-new"};
  project.output({"detect", "src", "--no-catalogue", "--write-baseline", "known.json"});
  EXPECT_EQ(project.saber(gate).status, 0)
      << "the baseline has no library findings, but the code is unchanged";

  project.output({"detect", "src", "--write-baseline", "known.json"});
  project.write(
      "src/a.cpp",
      "unsigned long size_of(const char* s) {\n  if (!*s) return 0;\n  return 1 + size_of(s + 1);\n}\n");
  EXPECT_EQ(project.saber(gate).status, 0) << "an accepted one may be edited";

  project.write("src/b.cpp", kLimit);
  const host::Finished run = project.saber(gate);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.errors, AllOf(HasSubstr("limit (src/b.cpp:1) is std::clamp"), Not(HasSubstr("size_of"))));
}

TEST(Library, UsersCanAddTheirOwn) {
  const Project project;
  project.write("base/digits.c",
                R"(unsigned digit_sum(unsigned n) { return n < 10 ? n : n % 10 + digit_sum(n / 10); }
// library: SQUARES; c99; "base/squares.h"
unsigned wrap_squares(unsigned char n) { return n * (n + 1u) * (2u * n + 1u) / 6u; }
)");
  project.write("app.c", R"(unsigned cross_sum(unsigned x) {
  unsigned sum = 0;
  for (; x; x /= 10) sum += x % 10;
  return sum;
}
unsigned pyramid(unsigned char layers) {
  unsigned sum = 0;
  for (unsigned i = 1; i <= layers; i++) sum += i * i;
  return sum;
})");
  const auto both = UnorderedElementsAre("cross_sum: digit_sum, equivalent", "pyramid: SQUARES, equivalent");
  const Json result = project.json({"detect", "app.c", "--library", "base"});
  EXPECT_THAT(libraryFindings(result), both);
  EXPECT_THAT(result.at("functions"), SizeIs(2));

  const host::Finished missing = project.saber({"detect", "--library", "gone"});
  EXPECT_EQ(missing.status, 2);
  EXPECT_THAT(missing.errors, HasSubstr("gone"));

  project.write(".saber.yaml", "library: [base/digits.c]\n");
  EXPECT_THAT(libraryFindings(project.json({"detect", "base"})), both)
      << "and the library is not its own copy";
}

TEST(Library, TheResultDoesNotDependOnTheNumberOfCores) {
  const auto findingsWith = [](const char* jobs) {
    const Project project;
    project.copy("samples/library");
    return project.json({"detect", "library", "-j", jobs}).at("findings");
  };
  const Json findings = findingsWith("1");
  EXPECT_THAT(findings, SizeIs(2));
  EXPECT_EQ(findings, findingsWith("3"));
}

}  // namespace
}  // namespace saber::testing
