#include <gtest/gtest.h>

int mean_bad(int, int);
int parse(int);

TEST(Mean, Small) {
  EXPECT_EQ(mean_bad(2, 4), 3);
  EXPECT_EQ(mean_bad(1, 7), 4);
}
TEST(Mean, Large) {
  EXPECT_EQ(mean_bad(10, 20), 15);
  EXPECT_EQ(mean_bad(0, 8), 4);
}
TEST(Mean, Equal) {
  EXPECT_EQ(mean_bad(4, 4), 4);
}
TEST(Mean, Bug) {
  EXPECT_EQ(mean_bad(9, 11), 10);
}
TEST(Mean, Skipped) {
  mean_bad(9, 1);
  GTEST_SKIP();
}

struct Throwing : testing::Test {
  int value = parse(-1);
};
TEST_F(Throwing, Constructor) {}

struct ThrowingSuite : testing::Test {
  static void SetUpTestSuite() { parse(-1); }
};
TEST_F(ThrowingSuite, NeverRuns) {}

struct Sound : testing::Test {
  static void SetUpTestSuite() { ASSERT_EQ(parse(1), 2); }
};
TEST_F(Sound, Runs) {}

struct FailingSuite : Sound {
  static void SetUpTestSuite() {
    Sound::SetUpTestSuite();
    ASSERT_EQ(mean_bad(9, 3), 6);
  }
  static void TearDownTestSuite() { parse(2); }
};
TEST_F(FailingSuite, NeverRuns) {}

struct Untidy : testing::Test {
  static void TearDownTestSuite() { EXPECT_EQ(parse(1), 3); }
};
TEST_F(Untidy, Runs) {}
