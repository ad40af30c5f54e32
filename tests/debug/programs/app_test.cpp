#include "app.h"

#include <gtest/gtest.h>

#include <cstdio>
#include <vector>

using Numbers = std::vector<int>;

int balanceAfter(int balance, int amount) {
  Account account(balance);
  account.withdraw(amount);
  const Account* volatile bank = &account;
  return bank->balance();
}

TEST(Account, Valid) {
  EXPECT_EQ(balanceAfter(100, 30), 70);
  EXPECT_EQ(balanceAfter(10, 30), 10);
}
TEST(Account, All) {
  EXPECT_EQ(balanceAfter(50, 50), 0);
}

// These leave open which of the last two arguments of a clone is which.
TEST(Limit, Valid) {
  EXPECT_EQ(limit(5, 1, 9), 5);
  EXPECT_EQ(limit(-3, 2, 9), 2);
}
TEST(Limit, High) {
  EXPECT_EQ(limit(20, 1, 9), 9);
}

Numbers inOrder(Numbers scores) {
  sortScores(scores.data(), scores.size());
  return scores;
}
TEST(Sort, Valid) {
  EXPECT_EQ(inOrder({4, 1, 3, 2}), Numbers({1, 2, 3, 4}));
}
TEST(Sort, SmallestLast) {
  EXPECT_EQ(inOrder({5, 7, 9, 2}), Numbers({2, 5, 7, 9}));
}

TEST(Digit, Valid) {
  int digit = 0;
  EXPECT_FALSE(digitOf('x', &digit));
  EXPECT_TRUE(digitOf('4', &digit));
  EXPECT_EQ(digit, 4);
}
TEST(Digit, Nine) {
  int digit = 0;
  EXPECT_TRUE(digitOf('9', &digit));
  EXPECT_EQ(digit, 9);
}

TEST(Shout, Valid) {
  char text[] = "a b";
  shout(text);
  EXPECT_STREQ(text, "A B");
}
TEST(Shout, LastLetter) {
  char text[] = "jazz";
  shout(text);
  EXPECT_STREQ(text, "JAZZ");
}

Numbers kept(Numbers values) {
  values.resize(keepPositive(values.data(), values.size()));
  return values;
}
TEST(Keep, Valid) {
  EXPECT_EQ(kept({-1, 5, -2, 3}), Numbers({5, 3}));
}
TEST(Keep, Zero) {
  EXPECT_EQ(kept({0, 8, 6}), Numbers({8, 6}));
}

TEST(Slash, Valid) {
  EXPECT_STREQ(lastSlash("ab/c"), "/c");
  EXPECT_EQ(lastSlash("abc"), nullptr);
}
TEST(Slash, Two) {
  const char* path = "a/b/c";
  EXPECT_EQ(lastSlash(path), path + 3);
}

TEST(Score, Valid) {
  highScore = 10;
  noteScore(3);
  noteScore(40);
  EXPECT_EQ(highScore, 40);
}
TEST(Score, ByOne) {
  highScore = 10;
  noteScore(11);
  noteScore(5);
  EXPECT_EQ(highScore, 11);
}

TEST(Nodes, Valid) {
  Node second{4, nullptr};
  Node first{3, &second};
  doubleAll(&first);
  EXPECT_EQ(first.value + first.next->value, 14);
}
TEST(Nodes, Zero) {
  Node second{4, nullptr};
  Node first{0, &second};
  doubleAll(&first);
  EXPECT_EQ(first.next->value, 8);
}

TEST(Halve, Valid) {
  EXPECT_EQ(halve(10), 5);
  EXPECT_EQ(halve(31), 15);
}
TEST(Halve, Again) {
  EXPECT_EQ(halve(halve(halve(800))), 100);
}

TEST(Triple, Valid) {
  EXPECT_EQ(triple(4), 12);
}
TEST(Triple, Seven) {
  EXPECT_EQ(triple(7), 21);
}
TEST(Triple, Eight) {
  EXPECT_EQ(triple(8), 24);
}

TEST(Twice, Valid) {
  for (int number = 10; number < 220; ++number) EXPECT_EQ(twice(number), number * 2);
}
TEST(Twice, Five) {
  EXPECT_EQ(twice(5), 10);
}

TEST(Square, Valid) {
  EXPECT_EQ(square(6), 36);
}
TEST(Square, PassesButIsWrong) {
  EXPECT_EQ(square(-3), -9);
}

TEST(Cube, OnlyFails) {
  EXPECT_EQ(cube(2), 8);
}

TEST(Negate, Valid) {
  EXPECT_EQ(negate(4), -4);
}
TEST(Negate, FailsOnlyTheFirstTime) {
  negate(9);
  EXPECT_NE(std::remove("first-run"), 0);
}

TEST(Share, Valid) {
  EXPECT_EQ(shareOf(12, 4), 3);
  EXPECT_EQ(shareOf(10, 5), 2);
}
// It ends the program, so it must come last.
TEST(Share, Nobody) {
  EXPECT_EQ(shareOf(12, 0), 0);
}
