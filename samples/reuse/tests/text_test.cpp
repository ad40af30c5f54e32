#include "text.h"

#include <gtest/gtest.h>

namespace {

const std::string kSentence = "one small step";

// Runs of blanks count as one.
TEST(Words, AreSplitAtBlanks) {
  EXPECT_EQ(text::countWords(kSentence), 3);
  EXPECT_EQ(text::countWords("far   apart"), 2);  // not 4
}

TEST(Words, NoneInAnEmptyLine) {
  EXPECT_EQ(text::countWords(""), 0);
}

class QueueTest : public testing::Test {
protected:
  void SetUp() override { queue.pushValue(1); }

  text::Queue queue;
};

TEST_F(QueueTest, CountsItsValues) {
  queue.pushValue(2);
  EXPECT_EQ(queue.getNumberOfValues(), 2);
}

TEST_F(QueueTest, GivesTheOldestFirst) {
  queue.pushValue(2);
  EXPECT_EQ(queue.popValue(), 1);
}

}  // namespace
