// profiler/jit/share_sizes.h: the room that each unit has at a fixed address.
#include "profiler/jit/share_sizes.h"

#include <gmock/gmock.h>

#include <numeric>

namespace saber::profiler::jit {
namespace {

using ::testing::Each;

constexpr std::size_t kMebibyte = 1 << 20;
constexpr std::size_t kArea = 256 * kMebibyte;

std::vector<std::size_t> codeShares(const std::vector<UnitSize>& units) {
  return shareSizes(units, guards::Area::Code, kArea);
}

TEST(ShareSizes, GiveALargeUnitRoomAmongManySmallOnes) {
  std::vector<UnitSize> units(1'500, {.instructions = 2'000});
  units[7].instructions = 100'000;
  const std::vector<std::size_t> shares = codeShares(units);
  EXPECT_GE(shares[7], 4 * kMebibyte);
  EXPECT_GE(shares[0], 80'000U);
  EXPECT_LE(std::reduce(shares.begin(), shares.end()), kArea / 4 * 3);
}

TEST(ShareSizes, StayTheSameAfterAnOrdinaryEdit) {
  std::vector<UnitSize> units(30, {.instructions = 5'000});
  const std::vector<std::size_t> before = codeShares(units);
  units[3].instructions += 500;
  EXPECT_EQ(codeShares(units), before);
}

TEST(ShareSizes, LeaveHalfOfTheAreaForAHugeArray) {
  const std::vector<UnitSize> units{{.variableBytes = 100 * kMebibyte}, {.instructions = 100}};
  const std::vector<std::size_t> shares = shareSizes(units, guards::Area::Data, kArea);
  EXPECT_EQ(shares[0], shares[1]);
  EXPECT_LE(shares[0] + shares[1], kArea / 2);
}

TEST(ShareSizes, AreNotGivenIfTheProgramCannotFit) {
  EXPECT_THAT(codeShares(std::vector<UnitSize>(1'000, {.instructions = 50'000})), Each(0U));
}

}  // namespace
}  // namespace saber::profiler::jit
