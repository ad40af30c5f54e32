#include "core/copies.h"

#include <gmock/gmock.h>

namespace saber {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::IsEmpty;

Function inHeader(std::string symbol, std::vector<std::string> references = {}) {
  return {.symbol = std::move(symbol),
          .file = "/a.h",
          .isDiscardable = true,
          .references = std::move(references)};
}

std::vector<std::string> symbolsOf(const Unit& unit) {
  std::vector<std::string> symbols;
  for (const Function& function : unit.functions) symbols.push_back(function.symbol);
  return symbols;
}

std::vector<Unit> unitsWithOneHeader() {
  const Unit header{.functions = {inHeader("outer", {"inner"}), inHeader("spare"), inHeader("inner")},
                    .exports = {{"outer", "", true}, {"spare", "", true}}};
  std::vector units{header, header, header};
  units[0].functions.push_back({.symbol = "caller", .file = "/a.c", .references = {"outer"}});
  units[2].functions.push_back({.symbol = "alone", .file = "/c.c"});
  return units;
}

TEST(Copies, AreKeptInTheSmallestUnitAndWhereTheyAreUsed) {
  std::vector<Unit> units = unitsWithOneHeader();
  removeUnusedCopies(units);
  EXPECT_THAT(symbolsOf(units[0]), ElementsAre("outer", "inner", "caller"));
  EXPECT_THAT(units[0].unusedCopies, ElementsAre(1));
  EXPECT_THAT(units[0].exports, ElementsAre(Field(&Export::symbol, "outer")));
  EXPECT_THAT(units[1].unusedCopies, IsEmpty());
  EXPECT_THAT(symbolsOf(units[2]), ElementsAre("alone"));
}

TEST(Copies, HaveTheSameHomesAfterTheUnusedOnesAreRemoved) {
  std::vector<Unit> units = unitsWithOneHeader();
  units[0].functions.back().references = {"inner"};
  removeUnusedCopies(units);
  ASSERT_LT(units[0].functions.size(), units[1].functions.size());
  for (const auto& [unit, index, isHome] : copiesIn(units))
    EXPECT_EQ(isHome, unit == 1 || units[unit].functions[index].file != "/a.h");
}

TEST(Copies, AreKeptIfTheirCodeDiffers) {
  std::vector<Unit> units = unitsWithOneHeader();
  units[2].functions[1].codeHash = 1;
  removeUnusedCopies(units);
  EXPECT_THAT(symbolsOf(units[2]), ElementsAre("spare", "alone"));
}

}  // namespace
}  // namespace saber
