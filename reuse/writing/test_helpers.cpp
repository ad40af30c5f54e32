#include "reuse/writing/test_helpers.h"

#include <fmt/core.h>

#include "reuse/writing/test_macros.h"

namespace saber::reuse {
namespace {

// Code that contains the first text needs the second as a header.
using HeaderUse = std::pair<std::string_view, std::string_view>;

constexpr HeaderUse kCxxHeaders[] = {
    {"std::array", "array"},
    {"_EPSILON", "cfloat"},
    {"fabs(", "cmath"},
    {"fflush(", "cstdio"},
    {"STDOUT_FILENO", "unistd.h"},
    {"O_NONBLOCK", "fcntl.h"},
    {"std::isnan", "cmath"},
    {"INT64_MIN", "cstdint"},
    {"int8_t", "cstdint"},
    {"int16_t", "cstdint"},
    {"int32_t", "cstdint"},
    {"int64_t", "cstdint"},
    {"size_t", "cstddef"},
    {"std::free", "cstdlib"},
    {"std::strlen", "cstring"},
    {"std::strcpy", "cstring"},
    {"std::deque", "deque"},
    {"std::numeric_limits", "limits"},
    {"std::list", "list"},
    {"std::map", "map"},
    {"std::multimap", "map"},
    {"std::unique_ptr", "memory"},
    {"std::copy_n", "algorithm"},
    {"std::optional", "optional"},
    {"std::nullopt", "optional"},
    {"std::set", "set"},
    {"std::multiset", "set"},
    {"stringstream", "sstream"},
    {"_error)", "stdexcept"},
    {"std::invalid_argument", "stdexcept"},
    {"std::out_of_range", "stdexcept"},
    {"std::string", "string"},
    {"std::string_view", "string_view"},
    {"std::tuple", "tuple"},
    {"std::unordered_map", "unordered_map"},
    {"std::unordered_set", "unordered_set"},
    {"std::pair", "utility"},
    {"std::move", "utility"},
    {"std::vector", "vector"},
};

constexpr HeaderUse kCHeaders[] = {
    {"errno", "errno.h"},    {"O_NONBLOCK", "fcntl.h"},    {"_EPSILON", "float.h"},   {"fabs(", "math.h"},
    {"isnan(", "math.h"},    {"INFINITY", "math.h"},       {"NAN", "math.h"},         {"bool", "stdbool.h"},
    {"true", "stdbool.h"},   {"false", "stdbool.h"},       {"INT64_MIN", "stdint.h"}, {"8_t", "stdint.h"},
    {"16_t", "stdint.h"},    {"32_t", "stdint.h"},         {"64_t", "stdint.h"},      {"free(", "stdlib.h"},
    {"strcmp(", "string.h"}, {"STDOUT_FILENO", "unistd.h"}};

constexpr std::string_view kChecks = R"(static int failures;

static int test_holds(int holds, const char* condition, const char* file, int line) {
  if (!holds) {
    printf("%s:%d: Failure\n%s\n", file, line, condition);
    ++failures;
  }
  return holds;
}

#define TEST_CHECK(...) test_holds(!!(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__))";

constexpr std::string_view kRequire = R"(// Ends the test if the condition does not hold.
#define TEST_REQUIRE(...)                 \
  do {                                    \
    if (!TEST_CHECK(__VA_ARGS__)) return; \
  } while (0))";

constexpr std::string_view kSameText = R"(static int same_text(const char* actual, const char* expected) {
  return actual && expected ? strcmp(actual, expected) == 0 : actual == expected;
})";

constexpr std::string_view kNearlyEqual = R"(// Allows about four units of rounding error in the last place.
static int nearly_equal(double actual, double expected, double epsilon) {
  return actual == expected || fabs(actual - expected) < 4 * epsilon * fmin(fabs(actual), fabs(expected));
})";

// The placeholder is the type of the text.
constexpr std::string_view kCapture = R"(static int saved_stdout;
static int stdout_pipe[2];

static void capture_stdout(void) {{
  fflush(stdout);
  saved_stdout = dup(STDOUT_FILENO);
  if (pipe(stdout_pipe) != 0) return;
  fcntl(stdout_pipe[1], F_SETFL, O_NONBLOCK);
  dup2(stdout_pipe[1], STDOUT_FILENO);
  close(stdout_pipe[1]);
}}

// Ends the capture, and returns what was printed.
static {} captured_stdout(void) {{
  static char text[65536];
  fflush(stdout);
  dup2(saved_stdout, STDOUT_FILENO);
  close(saved_stdout);
  const ssize_t size = read(stdout_pipe[0], text, sizeof text - 1);
  close(stdout_pipe[0]);
  text[size > 0 ? size : 0] = '\0';
  return text;
}})";

// The placeholder is the rows of the table.
constexpr std::string_view kMain = R"(static const struct {{
  const char* name;
  void (*run)(void);
}} test_table[] = {{
{}}};

// Runs the test with this name, or all tests if the name is null.
static void test_run(const char* name) {{
  int found = 0;
  for (size_t i = 0; i < sizeof test_table / sizeof test_table[0]; ++i) {{
    if (name && strcmp(name, test_table[i].name) != 0) continue;
    const int before = failures;
    test_table[i].run();
    printf("%s %s\n", failures == before ? "passed" : "FAILED", test_table[i].name);
    fflush(stdout);
    found = 1;
  }}
  TEST_CHECK(found);
}}

int main(int argc, char** argv) {{
  if (argc == 1) test_run(NULL);
  for (int i = 1; i < argc; ++i) test_run(argv[i]);
  return failures != 0;
}})";

}  // namespace

std::vector<std::string> helpersFor(const TestStyle& style, std::string_view code) {
  std::vector<std::string> helpers;
  if (style.framework == Framework::GoogleTest) return helpers;
  const auto words = wordsUsedIn(code);
  if (style.isC()) helpers.emplace_back(kChecks);
  if (words.contains("TEST_REQUIRE")) helpers.emplace_back(kRequire);
  if (words.contains("same_text")) helpers.emplace_back(kSameText);
  if (words.contains("nearly_equal")) helpers.emplace_back(kNearlyEqual);
  if (words.contains("capture_stdout"))
    helpers.push_back(fmt::format(kCapture, style.isC() ? "const char*" : "std::string"));
  return helpers;
}

std::vector<std::string> standardHeadersFor(const TestStyle& style, std::string_view code) {
  std::vector<std::string> headers;
  for (const auto& [usage, header] : style.isC() ? std::span<const HeaderUse>(kCHeaders) : kCxxHeaders) {
    if (code.find(usage) != std::string_view::npos) headers.emplace_back(header);
  }
  return headers;
}

std::string cMainFor(std::span<const std::string> tests) {
  std::string rows;
  for (const std::string& test : tests) rows += fmt::format("    {{\"{}\", {}}},\n", test, cFunctionOf(test));
  return fmt::format(kMain, rows);
}

}  // namespace saber::reuse
