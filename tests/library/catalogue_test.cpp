// Labels, and which standards a file has.
#include <gmock/gmock.h>

#include "catalogue/label.h"
#include "core/error.h"

namespace saber::catalogue {
namespace {

TEST(Label, HasOptionalFieldsAndRefusesAnUnknownStandard) {
  const Label whole = labelIn("  // library: std::min({a, b}); c++11; <algorithm>; a > 0").value_or(Label());
  EXPECT_EQ(whole.name, "std::min({a, b})");
  EXPECT_EQ(nameOf(whole.standard), "c++11");
  EXPECT_EQ(whole.header, "<algorithm>");
  EXPECT_EQ(whole.precondition, "a > 0");
  EXPECT_EQ(labelIn("// library: ffs; posix").value_or(whole).header, "");
  EXPECT_FALSE(labelIn("// The library: ffs; posix"));
  for (const char* line : {"// library: ffs", "// library: ffs; c++19", "// library: ; c"})
    EXPECT_THROW(labelIn(line), InputError) << line;
}

TEST(Dialect, HasTheStandardsThatItsFlagsAllow) {
  struct Case {
    std::string file;
    instrument::Words flags;
    std::string standards;
  };
  const Case cases[] = {
      {"a.c", {}, "c c89 c99 c11 posix builtin"},
      {"a.c", {"-ansi"}, "c c89 builtin"},
      {"a.c", {"-std=c11", "-std=c99"}, "c c89 c99 builtin"},
      {"a.c", {"-std=c99", "-D_POSIX_C_SOURCE=200809L"}, "c c89 c99 posix builtin"},
      {"a.c", {"-std=iso9899:1990", "-D", "_GNU_SOURCE"}, "c c89 posix gnu builtin"},
      {"a.c", {"-ffreestanding"}, "c builtin"},
      {"a.c", {"-xc++", "-std=c++03"}, "c c89 c++ c++98 posix gnu builtin"},
      {"a.cpp", {"-std=c++14"}, "c c89 c99 c++ c++98 posix gnu builtin"},
      {"a.cpp", {}, "c c89 c99 c11 c++ c++98 c++17 posix gnu builtin"},
      {"a.cpp", {"-std=gnu++2a"}, "c c89 c99 c11 c++ c++98 c++17 c++20 posix gnu builtin"},
  };
  for (const auto& [file, flags, expected] : cases) {
    const Dialect dialect = dialectOf({.source = file}, {{0, flags}});
    std::string standards;
    for (const std::string name :
         {"c", "c89", "c99", "c11", "c++", "c++98", "c++17", "c++20", "posix", "gnu", "builtin"}) {
      const std::optional<Standard> standard = standardNamed(name);
      if (standard && dialect.has(*standard)) standards += (standards.empty() ? "" : " ") + name;
    }
    EXPECT_EQ(standards, expected) << file << ' ' << ::testing::PrintToString(flags);
  }
}

}  // namespace
}  // namespace saber::catalogue
