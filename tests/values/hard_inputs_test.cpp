// The generators of long, extreme and systematic inputs, and the minimising of long ones.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/print.h"
#include "generation/conform.h"
#include "generation/edges.h"
#include "generation/enumeration.h"
#include "generation/extremes.h"
#include "generation/key_values.h"
#include "generation/long_inputs.h"
#include "generation/shrink.h"

namespace saber::generation {
namespace {

const Shape kInt{NumberShape{}};
const Shape kBool{NumberShape{NumberKind::Boolean, 8, false}};
const Shape kChar{NumberShape{NumberKind::Character, 8, false}};
const Shape kDouble{NumberShape{NumberKind::Real, 64}};
const Shape kText{SequenceShape{.element = &kChar, .zeroFree = true}};
const Shape kSet{SequenceShape{.element = &kInt, .arrangement = Arrangement::Sorted, .unique = true}};
const Shape kMixed{RecordShape{.members = {{"text", &kText}, {"set", &kSet}, {"n", &kInt}, {"x", &kDouble}}}};

bool fits(const Value& value, const Shape& shape) {
  Value converted;
  return convert(value, shape, converted);
}

// Whether the changes make `wanted` out of `input`.
bool reaches(void (*changes)(const Value&, const Shape&, const Constants&, Attempt), const Value& input,
             const Shape& shape, const Constants& constants, const Value& wanted) {
  bool found = false;
  changes(input, shape, constants, [&](Value& changed) { return !(found = found || changed == wanted); });
  return found;
}

TEST(Enumeration, GivesEachValueOfASmallShapeOnce) {
  const Shape maybe{MaybeShape{&kBool}};
  const Shape shape{RecordShape{.members = {{"c", &kChar}, {"flag", &maybe}}}};
  ASSERT_EQ(countValues(shape, 1000), 768U);
  std::set<std::string> seen;
  for (std::size_t number = 0; number < 768; ++number) {
    Value value;
    setNthValue(value, shape, number);
    EXPECT_TRUE(fits(value, shape));
    seen.insert(print(value));
  }
  EXPECT_EQ(seen.size(), 768U);
  EXPECT_FALSE(countValues(shape, 767));
  EXPECT_FALSE(countValues(kText, 1000));
}

TEST(KeyValues, IncludeKeysBoundariesRepeatsAndMultiples) {
  const Constants constants{{400, 10000}, {}, {"../"}};
  EXPECT_TRUE(reaches(tryKeyValues, Value::text(""), kText, constants, Value::text("../")));
  for (const double real : {std::nextafter(0.5, 0.0), -5e-324})
    EXPECT_TRUE(reaches(tryKeyValues, Value::real(1), kDouble, constants, Value::real(real)));
  EXPECT_TRUE(reaches(tryRepeatedTokens, Value::text(""), kText, constants, Value::text("..././")));
  EXPECT_TRUE(reaches(tryMultiples, Value::integer(19960229), kInt, constants, Value::integer(20000229)));
}

TEST(Edges, LieBetweenNeighbouringNumbers) {
  Random random(1);
  const auto isLarge = [](const Value& x) -> std::optional<Hash> { return x.asReal() * 3 > 10; };
  std::optional<Edge> edge;
  for (int i = 0; i < 100 && !edge; ++i) edge = findEdge(Value::real(1), kDouble, random, isLarge);
  ASSERT_TRUE(edge);
  EXPECT_NE(isLarge(edge->inputs[0]), isLarge(edge->inputs[1]));
  EXPECT_EQ(std::nextafter(edge->inputs[0].asReal(), 10.0), edge->inputs[1].asReal());

  const auto itself = [](const Value& n) -> std::optional<Hash> { return n.bits; };
  for (int i = 0; i < 100; ++i) EXPECT_FALSE(findEdge(Value::integer(50), kInt, random, itself));
}

TEST(HardInputs, KeepTheRulesOfTheirShape) {
  Generator generator(1, {{'(', 0, -1}, {0.25}, {"", "if"}});
  for (int i = 0; i < 200; ++i) {
    Value input = generator.make(kMixed, InputStyle::Any);
    makeExtreme(input, kMixed, generator);
    EXPECT_TRUE(fits(input, kMixed));
    ASSERT_TRUE(lengthen(input, kMixed, {300, kFillings[i % kFillings.size()]}, generator));
    EXPECT_TRUE(fits(input, kMixed));
    EXPECT_GE(input.items[0].items.size(), 300U);
    EXPECT_EQ(input.items[1].items.size(), 300U);
  }
}

TEST(LongInputs, PassThePowersOfTwoAndTheConstants) {
  const std::vector<std::size_t> lengths = criticalLengths({{-5, 3000}}, 601, 9000);
  for (const std::size_t length : {2999, 3000, 3001, 4096, 4097, 9000})
    EXPECT_EQ(std::ranges::count(lengths, length), 1) << length;
}

std::size_t depthOf(const Value& tree) {
  return tree.isNothing() ? 0 : 1 + std::max(depthOf(tree.items[0]), depthOf(tree.items[1]));
}

TEST(LongInputs, IncludeDeepTreesThatShrinkAgain) {
  Shape node;
  const Shape link{MaybeShape{&node}};
  node.form = RecordShape{.members = {{"left", &link}, {"right", &link}}};
  Generator generator(1, {});
  Value tree = simplestValue(node);
  ASSERT_TRUE(lengthen(tree, link, {kDeepest}, generator));
  EXPECT_EQ(depthOf(tree), kDeepest);
  shrink(tree, link, [](Value& candidate) { return depthOf(candidate) > 40; });
  EXPECT_EQ(depthOf(tree), 41U);
}

TEST(Shrinking, TurnsALongTextIntoRunsInFewTries) {
  Generator generator(1, {});
  Value text = Value::text("");
  ASSERT_TRUE(lengthen(text, kText, {9000}, generator));
  text.items[4096].setInteger('!');
  int tries = 0;
  shrink(text, kText, [&](Value& candidate) {
    ++tries;
    return candidate.items.size() > 4096 && candidate.items[4096].bits == '!';
  });
  EXPECT_EQ(print(text, &kText), R"(4096 * "a" + "!")");
  EXPECT_LT(tries, 100);
}

}  // namespace
}  // namespace saber::generation
