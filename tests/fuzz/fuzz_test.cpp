// Keeps the fuzz targets alive in the ordinary suite: each runs on its seeds, and on seeded mutations of
// them.
#include <gtest/gtest.h>

#include <random>

#include "tests/fuzz/targets.h"

namespace saber::fuzz {
namespace {

constexpr int kMutations = 300;

std::string mutated(std::string bytes, std::mt19937& random) {
  for (unsigned edits = 1 + random() % 3; edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random() % bytes.size();
    switch (random() % 4) {
      case 0:
        bytes[at] = static_cast<char>(random());
        break;
      case 1:
        bytes.erase(at, 1 + random() % 8);
        break;
      case 2:
        bytes.insert(at, bytes.substr(random() % bytes.size(), 12));
        break;
      default:
        bytes.resize(at);
    }
  }
  return bytes;
}

TEST(FuzzTargets, AcceptTheirSeeds) {
  for (const Target& target : targets()) {
    EXPECT_FALSE(target.seeds.empty()) << target.name;
    for (const std::string& seed : target.seeds) EXPECT_NO_THROW(target.read(seed)) << target.name;
  }
}

TEST(FuzzTargets, AcceptOrRefuseMutations) {
  for (const Target& target : targets()) {
    std::mt19937 random(0);
    for (int round = 0; round < kMutations; ++round) {
      const std::string bytes = mutated(target.seeds[round % target.seeds.size()], random);
      ASSERT_NO_THROW(target.accepts(bytes)) << target.name << ": " << ::testing::PrintToString(bytes);
    }
  }
}

}  // namespace
}  // namespace saber::fuzz
