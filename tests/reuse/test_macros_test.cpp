#include "reuse/writing/test_macros.h"

#include <gtest/gtest.h>

namespace saber::reuse {
namespace {

std::string inCatch2(std::string_view source) {
  return withMacrosOf(Framework::Catch2, source);
}

std::string inC(std::string_view source) {
  return withMacrosOf(Framework::WholeProgram, source);
}

TEST(TestMacros, KeepThePrecedenceOfOperands) {
  EXPECT_EQ(inCatch2("EXPECT_EQ(a & 1, b ? 1 : 2);"), "CHECK((a & 1) == (b ? 1 : 2));");
  EXPECT_EQ(inCatch2("ASSERT_TRUE(a && f(b, c));"), "REQUIRE((a && f(b, c)));");
  EXPECT_EQ(inCatch2("EXPECT_FALSE(a - b);"), "CHECK(!(a - b));");
  EXPECT_EQ(inC("ASSERT_LE(p->n, -1);"), "TEST_REQUIRE(p->n <= -1);");
}

TEST(TestMacros, LeaveStringsAndCommentsAlone) {
  EXPECT_EQ(inCatch2("EXPECT_STREQ(f(), \"EXPECT_EQ(1, 2)\");  // TEST(A, B)"),
            "CHECK(std::string(f()) == \"EXPECT_EQ(1, 2)\");  // TEST(A, B)");
}

TEST(TestMacros, DropAStreamedMessage) {
  EXPECT_EQ(inCatch2("EXPECT_NE(a, b) << \"for \" << a;"), "CHECK(a != b);");
}

TEST(TestMacros, CompareTheContentsOfArraysInC) {
  EXPECT_EQ(inC("EXPECT_EQ(std::vector<int>(out, out + 2), (std::vector<int>{1, 2}));"),
            "TEST_CHECK(memcmp(out, (int[]){1, 2}, 2 * sizeof(int)) == 0);");
  EXPECT_EQ(inC("EXPECT_EQ(name(), \"a\");"), "TEST_CHECK(same_text(name(), \"a\"));");
}

}  // namespace
}  // namespace saber::reuse
