#include <gtest/gtest.h>

#include "shop.h"

TEST(Half, Small) {
  EXPECT_EQ(half(10), 5);
}
TEST(Half, Large) {
  EXPECT_EQ(half(300), 150);
}
TEST(Half, Twice) {
  ASSERT_EQ(half(400), 200);
  ASSERT_EQ(half(200), 100);
}
TEST(Half, Many) {
  for (int n = 0; n <= 101; ++n) EXPECT_EQ(half(n), n / 2);
}

class Halves : public testing::TestWithParam<int> {};
TEST_P(Halves, Double) {
  EXPECT_EQ(half(2 * GetParam()), GetParam());
}
INSTANTIATE_TEST_SUITE_P(Some, Halves, testing::Values(4, 70));

class Shop : public testing::Test {
protected:
  void SetUp() override { till.ring("tea", 200); }
  Till till{10};
};
TEST_F(Shop, Adds) {
  till.ring("a rather long name for a cake", 100);
  till.ring("zest", 10);
  EXPECT_EQ(till.takings(), 279);
}

class Untidy : public testing::Test {
  void TearDown() override { EXPECT_EQ(half(102), 51); }
};
TEST_F(Untidy, FailsAfterwards) {}

TEST(Text, Trimmed) {
  EXPECT_EQ(trimmed("  more than fifteen characters "), "more than fifteen characters");
}
TEST(Text, Short) {
  EXPECT_EQ(trimmed(" a "), "a");
}
TEST(Text, Initials) {
  char letters[4];
  initials("Ada King", letters);
  EXPECT_STREQ(letters, "AK");
}
TEST(Text, LastWord) {
  const char* text = "a b c";
  EXPECT_EQ(lastWord(text), text + 4);
}

TEST(Prices, Sorted) {
  std::vector<int> prices{3, 2, 1};
  sortPrices(prices);
  EXPECT_EQ(prices, (std::vector<int>{1, 2, 3}));
}
TEST(Prices, Containers) {
  EXPECT_EQ(countAll({1, 2}, {{"a", 4}, {"b", 5}}, std::nullopt), 7);
}
TEST(Prices, Throws) {
  EXPECT_THROW(checked(-1), std::invalid_argument);
}
TEST(Prices, Ticket) {
  EXPECT_GT(ticket(1), 0);
}
TEST(Prices, Dies) {
  EXPECT_DEATH(share(1, 0), "");
}

// Last, since it ends the program.
TEST(Share, Nobody) {
  EXPECT_EQ(share(10, 0), 0);
}
