#include "evidence/io_similarity.h"

#include <gtest/gtest.h>

#include <vector>

namespace saber::evidence {
namespace {

// Worked out by hand from (1 − 3e^Jin)(1 − 3e^Jout) / (1 − 3e)².
TEST(ProfileSimilarity, MatchesTheFormula) {
  EXPECT_DOUBLE_EQ(profileSimilarity(1, 1), 1);
  EXPECT_NEAR(profileSimilarity(1, 0.5), 0.5515, 5e-5);
  EXPECT_NEAR(profileSimilarity(1, 0), 0.2795, 5e-5);
  EXPECT_NEAR(profileSimilarity(0.5, 0.5), 0.3042, 5e-5);
  EXPECT_EQ(profileSimilarity(0, 0), 0);
}

TEST(AncestralWalk, IsTheDepthOfTheCommonBaseOverTheDeeperClass) {
  using Chain = std::vector<std::string>;
  const Chain square = {"Shape", "Polygon", "Square"};
  EXPECT_DOUBLE_EQ(ancestralWalkFactor(square, square), 1);
  EXPECT_DOUBLE_EQ(ancestralWalkFactor(square, Chain{"Shape", "Circle"}), 1.0 / 3);
  EXPECT_DOUBLE_EQ(ancestralWalkFactor(square, Chain{"Shape", "Polygon"}), 2.0 / 3);
  EXPECT_DOUBLE_EQ(ancestralWalkFactor(square, Chain{"Invoice"}), 0);
}

}  // namespace
}  // namespace saber::evidence
