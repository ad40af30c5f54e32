// The solver against natively compiled code. bench/proofs runs the second test at length.
#include <gmock/gmock.h>

#include "tests/solver/random_trials.h"

namespace saber::testing {
namespace {

using ::testing::IsEmpty;

TEST(RandomFunctions, TheEncodingComputesWhatNativeCodeDoes) {
  constexpr std::size_t kCount = 100;
  const CallTrials trials = tryRandomCalls(1, kCount);
  EXPECT_THAT(trials.contradicted, IsEmpty());
  EXPECT_GE(trials.confirmed, kCount * 8 / 10);
}

TEST(RandomFunctions, NoPairThatDiffersIsProved) {
  PairTrials trials;
  tryRandomPairs(2, 100, trials);
  EXPECT_THAT(trials.wrongProofs, IsEmpty());
  EXPECT_EQ(trials.rewritten.differing, 0U);
  EXPECT_GE(trials.rewritten.identical + trials.rewritten.solved, trials.rewritten.pairs * 7 / 10);
  EXPECT_GE(trials.mutated.differing, trials.mutated.pairs / 2);
  EXPECT_GE(trials.mutated.refuted, trials.mutated.differing * 7 / 10);
}

}  // namespace
}  // namespace saber::testing
