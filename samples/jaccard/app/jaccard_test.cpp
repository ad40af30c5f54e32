#include "jaccard.h"

#include <gtest/gtest.h>

TEST(Jaccard, Overlapping) {
  EXPECT_DOUBLE_EQ(jaccard({1, 2, 3}, {2, 3, 4, 5}), 0.4);
}

TEST(Jaccard, Disjoint) {
  EXPECT_DOUBLE_EQ(jaccard({1, 2}, {7}), 0);
}

TEST(Jaccard, BothEmpty) {
  EXPECT_DOUBLE_EQ(jaccard({}, {}), 0);
}
