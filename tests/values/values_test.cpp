// Values and shapes: comparing, printing, generating, mutating, converting and shrinking them.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

#include "core/print.h"
#include "core/type_names.h"
#include "core/wire.h"
#include "generation/conform.h"
#include "generation/mutator.h"
#include "generation/neighbours.h"
#include "generation/shrink.h"

namespace saber::generation {
namespace {

const Shape kInt{NumberShape{}};
const Shape kByte{NumberShape{NumberKind::Integer, 8, false}};
const Shape kChar{NumberShape{NumberKind::Character, 8, false}};
const Shape kFloat{NumberShape{NumberKind::Real, 32}};
const Shape kColour{NumberShape{NumberKind::Enum, 32, true, {{"Red", 1}, {"Blue", 40}}}};
const Shape kInts{SequenceShape{.element = &kInt}};
const Shape kText{SequenceShape{.element = &kChar}};
const Shape kCString{SequenceShape{.element = &kChar, .zeroFree = true}};
const Shape kSet{SequenceShape{.element = &kInt, .arrangement = Arrangement::Sorted, .unique = true}};
const Shape kTriple{SequenceShape{.element = &kByte, .length = 3}};
const Shape kGrid{SequenceShape{.element = &kInts, .rectangular = true}};
const Shape kEntry{RecordShape{.name = "Entry", .members = {{"key", &kCString}, {"colour", &kColour}}}};
const Shape kMap{
    SequenceShape{.element = &kEntry, .arrangement = Arrangement::Sorted, .unique = true, .keyed = true}};
const Shape kMaybeFloat{MaybeShape{&kFloat}};
const Shape kEverything{RecordShape{.members = {{"text", &kCString},
                                                {"set", &kSet},
                                                {"triple", &kTriple},
                                                {"grid", &kGrid},
                                                {"map", &kMap},
                                                {"real", &kMaybeFloat}}}};

Value ints(std::initializer_list<std::int64_t> numbers) {
  Value list = Value::list();
  for (const std::int64_t number : numbers) list.items.push_back(Value::integer(number));
  return list;
}

bool fits(const Value& value, const Shape& shape) {
  Value converted;
  return convert(value, shape, converted) && order(value, converted) == 0;
}

TEST(Values, CompareByMeaning) {
  EXPECT_TRUE(agree(Value::integer(2), Value::real(2)));
  EXPECT_EQ(hashValue(Value::integer(2)), hashValue(Value::real(2)));
  EXPECT_FALSE(agree(Value::integer(-1), Value::natural(~0ULL)));
  EXPECT_TRUE(agree(Value::real(NAN), Value::real(NAN)));
  EXPECT_FALSE(agree(Value::real(NAN), Value::real(0)));
  EXPECT_TRUE(agree(Value::real(0.1 + 0.2), Value::real(0.3)));
  EXPECT_FALSE(agree(Value::real(0.3001), Value::real(0.3)));
}

TEST(Values, HashesRespectOrderAndRepeats) {
  const std::set<Hash> hashes = {hashValue(ints({1, 2})), hashValue(ints({2, 1})), hashValue(ints({1, 2, 2})),
                                 hashValue(Value::list({ints({1}), ints({2})}))};
  EXPECT_EQ(hashes.size(), 4);
}

TEST(Values, PrintAsSource) {
  EXPECT_EQ(print(Value::text("a\t\"b"), &kText), R"("a\t\"b")");
  EXPECT_EQ(print(ints({1, -2}), &kInts), "{1, -2}");
  EXPECT_EQ(print(Value::record({Value::text("k"), Value::integer(40)}), &kEntry),
            R"({.key = "k", .colour = Blue})");
}

TEST(Conversion, RefusesWhatWouldBeLost) {
  EXPECT_TRUE(fits(Value::integer(255), kByte));
  EXPECT_FALSE(fits(Value::integer(256), kByte));
  EXPECT_FALSE(fits(Value::real(0.5), kInt));
  EXPECT_FALSE(fits(Value::integer((1 << 24) + 1), kFloat));
  EXPECT_FALSE(fits(Value::integer(2), kColour));
  EXPECT_FALSE(fits(ints({'a', 0}), kCString));
  EXPECT_FALSE(fits(ints({2, 1}), kSet));
  EXPECT_FALSE(fits(ints({1, 2}), kTriple));
}

TEST(Generation, MadeAndMutatedValuesKeepTheRulesOfTheirShape) {
  Generator generator(1, {{1000, -5}, {0.25}, {"word"}});
  Mutator mutator(generator);
  std::set<Hash> seen;
  for (int round = 0; round < 50; ++round) {
    Value value = generator.make(kEverything, round % 2 == 0 ? InputStyle::Plain : InputStyle::Any);
    for (int step = 0; step < 40; ++step) {
      ASSERT_TRUE(fits(value, kEverything)) << print(value, &kEverything);
      ASSERT_EQ(wire::decode<Value>(wire::encode(value)), value);
      seen.insert(hashValue(value));
      const Value parent = value;
      mutator.mutate(value, kEverything, parent);
    }
  }
  EXPECT_GT(seen.size(), 1500);
}

TEST(Generation, TheSeedDecides) {
  const auto made = [](std::uint64_t seed) { return Generator(seed, {}).make(kEverything, InputStyle::Any); };
  EXPECT_EQ(made(7), made(7));
  EXPECT_NE(made(7), made(8));
}

TEST(Neighbours, PutTheOtherOperandWhereTheInputHoldsOne) {
  bool found = false;
  replaceOperands(ints({5, 17}), kInts, {.integers = {{17, 123456789}}}, [&](Value& neighbour) {
    found |= neighbour == ints({5, 123456789});
    return true;
  });
  EXPECT_TRUE(found);
}

TEST(Shrinking, EndsAtTheSmallestInputThatShows) {
  Value list = ints({40, 7, -3, 90000, 12, 5, 5, 8, 1, 2});
  shrink(list, kInts, [](Value& candidate) {
    return std::any_of(candidate.items.begin(), candidate.items.end(),
                       [](const Value& item) { return item.asInteger() >= 1000; });
  });
  EXPECT_EQ(list, ints({1000}));
}

TEST(Shrinking, SettlesOnALongListThatMustStayLong) {
  Value list = ints({9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9});
  int tries = 0;
  shrink(list, kInts, [&](Value& candidate) { return ++tries, candidate.items.size() >= 10; });
  EXPECT_EQ(list, ints({0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
  EXPECT_LT(tries, 300);
}

TEST(TypeNames, LoseTheirDefaultArguments) {
  const std::string text = "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >";
  EXPECT_EQ(withoutDefaultArguments("int f(const std::map<" + text +
                                    ", std::vector<int, std::allocator<int> >, std::less<" + text +
                                    " >, std::allocator<std::pair<const int, int> > > &m, int n)"),
            "int f(const std::map<std::string, std::vector<int>> &m, int n)");
  for (const char* kept :
       {"std::set<int, std::less<void>>", "std::map<int, std::less<int>>", "std::vector<int, Pool<int>>",
        "my::std::vector<int, std::allocator<int>>", "bool operator<(std::vector<void (*)(int, int)> a)"})
    EXPECT_EQ(withoutDefaultArguments(kept), kept);
}

}  // namespace
}  // namespace saber::generation
