#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/print.h"
#include "metamorphic/checkers.h"
#include "metamorphic/profile.h"
#include "metamorphic/transformers.h"

namespace saber::metamorphic {
namespace {

using Names = std::set<std::string>;

const Shape kInt{NumberShape{}};
const Shape kByte{NumberShape{NumberKind::Integer, 8, false}};
const Shape kChar{NumberShape{NumberKind::Character, 8, false}};
const Shape kDouble{NumberShape{NumberKind::Real, 64}};
const Shape kInts{SequenceShape{&kInt}};
const Shape kDoubles{SequenceShape{&kDouble}};
const Shape kText{SequenceShape{.element = &kChar, .zeroFree = true}};

Value ints(std::initializer_list<int> numbers) {
  Value list = Value::list();
  for (const int number : numbers) list.items.push_back(Value::integer(number));
  return list;
}

std::optional<Value> transformed(std::string_view name, Value value, const Shape& shape) {
  Random random(1);
  const bool changed =
      std::ranges::find(transformers(), name, &Transformer::name)->apply(value, shape, random);
  return changed ? std::optional(value) : std::nullopt;
}

TEST(Transformers, ChangeAListOfNumbers) {
  const Value list = ints({4, 9, 1, 9, 6});
  const std::map<std::string, Value> expected{{"add", ints({7, 12, 4, 12, 9})},
                                              {"multiply", ints({8, 18, 2, 18, 12})},
                                              {"negate", ints({-4, -9, -1, -9, -6})},
                                              {"reverse", ints({6, 9, 1, 9, 4})},
                                              {"append max", ints({4, 9, 1, 9, 6, 10})},
                                              {"append min", ints({4, 9, 1, 9, 6, 0})},
                                              {"append middle", ints({4, 9, 1, 9, 6, 7})},
                                              {"remove max", ints({4, 1, 6})},
                                              {"remove min", ints({4, 9, 9, 6})},
                                              {"remove middle", ints({4, 9, 1, 9})}};
  for (const auto& [name, value] : expected)
    EXPECT_EQ(print(*transformed(name, list, kInts)), print(value)) << name;
  const Value shuffled = *transformed("shuffle", list, kInts);
  EXPECT_NE(shuffled, list);
  EXPECT_TRUE(std::ranges::is_permutation(shuffled.items, list.items));
  EXPECT_EQ(transformers().size(), 11U);
}

TEST(Transformers, GrowAndRepeatText) {
  EXPECT_EQ(transformed("add", Value::text("ab"), kText)->asText(), "abm");
  EXPECT_EQ(transformed("multiply", Value::text("ab"), kText)->asText(), "abab");
  EXPECT_FALSE(transformed("negate", Value::text("ab"), kText));
}

TEST(Transformers, StayInsideTheShape) {
  const Shape set{SequenceShape{&kInt, Arrangement::Sorted, true}};
  const Shape array{SequenceShape{.element = &kInt, .length = 2}};
  EXPECT_FALSE(transformed("add", Value::integer(254), kByte));
  EXPECT_FALSE(transformed("negate", Value::integer(1), kByte));
  EXPECT_FALSE(transformed("append min", Value::text("\1"), kText));
  EXPECT_FALSE(transformed("append max", ints({1, 2}), array));
  EXPECT_FALSE(transformed("reverse", ints({1, 2}), set));
  EXPECT_EQ(transformed("negate", ints({1, 2}), set), ints({-2, -1}));
}

TEST(Transformers, ReachIntoRecordsAndObjects) {
  const Shape record{RecordShape{"Pair", {{"n", &kInt}, {"rest", &kInts}}}};
  EXPECT_EQ(transformed("reverse", Value::record({Value::integer(1), ints({1, 2})}), record),
            Value::record({Value::integer(1), ints({2, 1})}));
  const Shape object{ObjectShape{"Counter", {{7, "Counter", {{"start", &kInt}}}}}};
  const Value counter{ValueKind::Calls, 0, 0, {{ValueKind::Call, 0, 7, {Value::integer(5)}}}};
  EXPECT_EQ(transformed("negate", counter, object)->items[0].items[0], Value::integer(-5));
}

Names holding(const Value& x, const Value& newX, const Value& y, const Value& newY) {
  std::array<Series, 4> series;
  std::size_t next = 0;
  for (const Value* value : {&x, &newX, &y, &newY}) series[next++].add(*value);
  Names names;
  for (const Checker& checker : checkers()) {
    if (checker.check({{series[0], series[1]}, {series[2], series[3]}, y, newY}) == CheckResult::Holds) {
      names.emplace(checker.name);
    }
  }
  return names;
}

Names holdingForTheIdentity(const Value& x, const Value& newX) {
  return holding(x, newX, x, newX);
}

TEST(Checkers, RecogniseChangesOfAList) {
  const Value list = ints({4, 9, 1, 6});
  const auto expect = [&](std::initializer_list<int> changed, const Names& names) {
    EXPECT_EQ(holdingForTheIdentity(list, ints(changed)), names);
  };
  expect({5, 10, 2, 7}, {"additive", "directly correlated"});
  expect({12, 27, 3, 18}, {"multiplicative", "directly correlated"});
  expect({-4, -9, -1, -6}, {"negatable", "directly correlated"});
  expect({6, 1, 9, 4}, {"invertible", "shufflable", "directly correlated"});
  expect({9, 4, 1, 6}, {"shufflable"});
  expect({4, 9, 1, 6, 10}, {"inclusive by max", "size"});
  expect({4, 9, 1, 6, 0}, {"inclusive by min", "size"});
  expect({4, 9, 1, 6, 5}, {"inclusive by middle", "size"});
  expect({4, 9, 1, 6, 10, 11}, {"size"});
  expect({4, 1, 6}, {"exclusive by max", "size"});
  expect({4, 9, 6}, {"exclusive by min", "size"});
  expect({9, 1}, {"exclusive by middle", "size"});
  EXPECT_EQ(checkers().size(), 17U);
}

TEST(Checkers, RelateCorrelations) {
  const Value list = ints({4, 9, 1, 6});
  EXPECT_EQ(holding(list, ints({-4, -9, -1, -6}), list, ints({4, 10, 1, 6})), Names{"inversely correlated"});
  EXPECT_EQ(holding(list, ints({9, 4, 1, 6}), list, ints({4, 10, 1, 6})), Names{"constructs a correlation"});
}

TEST(Checkers, HoldAScalarToTheChangeOfTheInput) {
  const auto scalar = [](const Value& newX, int newY) {
    return holding(ints({1, 2}), newX, Value::integer(10), Value::integer(newY));
  };
  EXPECT_EQ(scalar(ints({4, 5}), 13), Names{"additive"});
  EXPECT_EQ(scalar(ints({4, 5}), 16), Names{});
  EXPECT_EQ(scalar(ints({2, 4}), 20), Names{"multiplicative"});
  EXPECT_EQ(scalar(ints({2, 4}), 40), Names{});
  EXPECT_EQ(scalar(ints({1, 2, 3}), 13), Names{"inclusive by max"});
  EXPECT_EQ(scalar(ints({2, 1}), 10), (Names{"equal", "equal within tolerance"}));
}

TEST(Checkers, AllowRoundingOnlyWithinTolerance) {
  EXPECT_EQ(holding(ints({1, 2}), ints({2, 1}), Value::real(0.1 + 0.2), Value::real(0.3)),
            Names{"equal within tolerance"});
}

TEST(Checkers, SayNothingOfEmptyLists) {
  EXPECT_EQ(holding(ints({1, 2}), ints({2, 1}), ints({}), ints({})), Names{});
}

TEST(Pearson, GivesAValueWorkedByHand) {
  // Deviations (-1.5, -0.5, 0.5, 1.5) and (-1.5, 0.5, -0.5, 1.5): 4 / 5.
  const Series before{{1, 2, 3, 4}};
  const Series after{{1, 3, 2, 4}};
  EXPECT_NEAR(*(Change{before, after}.correlation()), 0.8, 1e-12);
}

Profile profileOf(const std::vector<Member>& inputs, const Shape& result, Value (*function)(const Values&)) {
  Values simplest;
  for (const Member& input : inputs) simplest.push_back(simplestValue(*input.shape));
  return profile(inputs, std::vector<Member>{{"result", &result}}, std::vector<Values>{simplest}, 1,
                 [&](Values& in, Values& out) {
                   out[0] = function(in);
                   return true;
                 });
}

Names namesOf(const Profile& found, std::string (*spell)(const Property&)) {
  Names names;
  for (const Property& property : found.properties) names.insert(spell(property));
  return names;
}

Value sum(const Values& in) {
  std::int64_t total = 0;
  for (const Value& item : in[0].items) total += item.asInteger();
  return Value::integer(total);
}

TEST(Profile, FindsThePropertiesOfASumAndIgnoresAnUnusedInput) {
  const Profile found = profileOf({{"values", &kInts}, {"unused", &kInt}}, kInt, sum);
  const Names names = namesOf(found, notation);
  EXPECT_TRUE(names.contains("values: shuffle => equal"));
  EXPECT_TRUE(names.contains("values: multiply => multiplicative"));
  EXPECT_TRUE(names.contains("values: negate => negatable"));
  EXPECT_FALSE(names.contains("values: add => additive"));
  EXPECT_FALSE(names.contains("values: shuffle => equal within tolerance"));
  for (const Property& property : found.properties)
    EXPECT_EQ(property.inputs, std::vector<std::string>{"values"});
  EXPECT_TRUE(namesOf(found, describe).contains("shuffling `values` leaves the result unchanged"));
  EXPECT_EQ(found.tests.size(), 4U);
}

TEST(Profile, TransformsInputsTogether) {
  const Names names = namesOf(
      profileOf({{"a", &kInt}, {"b", &kInt}}, kInt,
                [](const Values& in) { return Value::integer(in[0].asInteger() - in[1].asInteger()); }),
      notation);
  EXPECT_EQ(names,
            (Names{"a: add => additive", "a: multiply => additive", "a: negate => additive",
                   "a, b: add => equal", "a, b: multiply => multiplicative", "a, b: negate => negatable"}));
}

Value sorted(const Values& in) {
  Value list = in[0];
  sortItems(list);
  return list;
}

TEST(Profile, AShiftedSortHasTheRelationsOfASort) {
  const Profile shifted =
      profileOf({{"values", &kDoubles}, {"shift", &kDouble}}, kDoubles, [](const Values& in) {
        Value list = sorted(in);
        for (Value& item : list.items) item.setReal(item.asReal() + in[1].asReal());
        return list;
      });
  Names expected = namesOf(profileOf({{"values", &kInts}}, kInts, sorted), relation);
  EXPECT_EQ(expected.size(), 20U);
  expected.insert({"multiply => additive", "negate => additive"});  // of `shift`
  EXPECT_EQ(namesOf(shifted, relation), expected);
}

TEST(Profile, DropsAPropertyThatHoldsOnlyForOneOffset) {
  const Names names =
      namesOf(profileOf({{"n", &kInt}}, kInt,
                        [](const Values& in) { return Value::integer((in[0].asInteger() + 300) % 3); }),
              notation);
  EXPECT_FALSE(names.contains("n: add => equal"));
}

TEST(Profile, AppendingALetterChangesTheCountOfThatLetter) {
  const auto count = [](Values& in, Values& out) {
    out[0] = Value::integer(
        std::ranges::count_if(in[0].asText(), [](char c) { return c == 'e' || c == 'k' || c == 'r'; }));
    return true;
  };
  const Names names =
      namesOf(profile(std::vector<Member>{{"s", &kText}}, std::vector<Member>{{"result", &kInt}},
                      std::vector<Values>{{Value::text("")}}, 1, count, {.characters = "ekr"}),
              notation);
  EXPECT_TRUE(names.contains("s: shuffle => equal"));
  for (const char* transformer : {"add", "append max", "append min", "append middle"})
    EXPECT_FALSE(names.contains(std::string("s: ") + transformer + " => equal")) << transformer;
}

TEST(Profile, SaysWhyThereAreNoProperties) {
  EXPECT_EQ(profileOf({{"n", &kInt}}, kInt, [](const Values&) { return Value::integer(7); }).whyNone,
            "no relation held on all of its tests");
  const std::vector<Member> one{{"n", &kInt}};
  const auto fault = [](Values&, Values&) { return false; };
  EXPECT_EQ(profile(one, one, std::vector<Values>{{Value::integer(1)}}, 1, fault).whyNone,
            "too few calls on plain values completed");
}

}  // namespace
}  // namespace saber::metamorphic
