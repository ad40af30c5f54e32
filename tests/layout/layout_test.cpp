#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "core/print.h"
#include "core/random.h"
#include "report/wording/reasons.h"
#include "tests/layout/specimen.h"

namespace saber {
void PrintTo(const Value& value, std::ostream* out) {
  *out << print(value);
}
}  // namespace saber

namespace saber::layout::testing {
namespace {

Value number(std::int64_t whole) {
  return Value::integer(whole);
}
Value text(std::string_view bytes) {
  return Value::text(bytes);
}
Value list(std::vector<Value> items) {
  return Value::list(std::move(items));
}
Value record(std::vector<Value> items) {
  return Value::record(std::move(items));
}
Value numbers(const std::vector<std::int64_t>& wholes) {
  Value value = Value::list();
  for (const std::int64_t whole : wholes) value.items.push_back(number(whole));
  return value;
}
Value range(std::int64_t first, std::int64_t end) {
  Value value = Value::list();
  for (; first < end; ++first) value.items.push_back(number(first));
  return value;
}
const Value kNull;
const Value kUnknown{ValueKind::Unknown};
const std::string kLong = "too long to be kept within the string";

const Shape& shapeOf(std::string_view field) {
  return layouts().of(typeOf(field)).shape;
}

std::string refusalOf(std::string_view field) {
  return report::describe(layouts().whyNotBuildable(typeOf(field)));
}

Value randomNumber(const NumberShape& shape, Random& random) {
  if (shape.kind == NumberKind::Real) return Value::real(static_cast<double>(random.between(-99, 99)) / 4);
  if (shape.kind == NumberKind::Enum) return number(random.pick(shape.enumerators).value);
  const unsigned spare = 64 - (random.oneIn(2) ? shape.bits : std::min<unsigned>(shape.bits, 3));
  const std::uint64_t bits = random.next();
  return shape.isSigned ? number(static_cast<std::int64_t>(bits) >> spare) : Value::natural(bits >> spare);
}

// `room` bounds the length of sequences, and shrinks with depth.
Value randomValue(const Shape& shape, Random& random, std::size_t room) {
  if (const auto* whole = shape.as<NumberShape>()) return randomNumber(*whole, random);
  if (const auto* maybe = shape.as<MaybeShape>()) {
    return room == 0 || random.oneIn(5) ? kNull : randomValue(*maybe->inner, random, room / 3);
  }
  if (const auto* fields = shape.as<RecordShape>()) {
    Value value = Value::record();
    for (const Member& member : fields->members)
      value.items.push_back(randomValue(*member.shape, random, room));
    return value;
  }
  const auto& sequence = std::get<SequenceShape>(shape.form);
  Value value = Value::list();
  for (std::size_t left = sequence.length.value_or(random.below(room + 1)); left > 0; --left) {
    Value item = randomValue(*sequence.element, random, room / 4);
    if (!sequence.zeroFree || item.bits != 0) value.items.push_back(std::move(item));
  }
  if (sequence.arrangement != Arrangement::AsGiven) sortItems(value);
  const auto sameKey = [&](const Value& left, const Value& right) {
    return sequence.keyed ? left.items[0] == right.items[0] : left == right;
  };
  if (sequence.unique)
    value.items.erase(std::unique(value.items.begin(), value.items.end(), sameKey), value.items.end());
  return value;
}

TEST(EveryLayout, ReadsBackWhatItBuilt) {
  Random random(1);
  for (const std::string& field : buildableFields()) {
    EXPECT_EQ(refusalOf(field), "");
    EXPECT_FALSE(layouts().hidesState(typeOf(field))) << field;
    for (const std::size_t room : {0, 1, 2, 3, 5, 8, 16, 17, 30, 70, 70, 150}) {
      const Value value = randomValue(shapeOf(field), random, room);
      Built built(field, value);
      ASSERT_EQ(built.read(), value) << field;
      ASSERT_FALSE(built.cut || built.broken) << field;
    }
  }
}

TEST(EveryLayout, ReportsThatMemoryRanOut) {
  Random random(2);
  for (const std::string& field : buildableFields()) {
    const Value value = randomValue(shapeOf(field), random, 20);
    Built built(field, value);
    const std::size_t needed = SIZE_MAX - built.memory.blocksLeft - 1;
    for (std::size_t blocks = 0; blocks < std::min<std::size_t>(needed, 20); ++blocks) {
      std::memset(built.at, 0, built.layout.size);
      built.memory.blocksLeft = blocks;
      EXPECT_FALSE(built.layout.build(value, built.at, built.memory)) << field << " with " << blocks;
    }
  }
}

TEST(EveryLayout, CallsWildPointersBroken) {
  for (const std::string& field : buildableFields()) {
    Built built(field, kNull);
    std::memset(built.at, 0x01, built.layout.size);
    built.at[0] = std::byte{0x41};
    built.read();
    Random random(3);
    Built full(field, randomValue(shapeOf(field), random, 150));
    const bool allocates = full.memory.blocksLeft < SIZE_MAX - 1;
    EXPECT_TRUE(!allocates || built.broken || built.cut) << field;
  }
}

TEST(Numbers, HaveTheirNativeBytes) {
  EXPECT_EQ(*SPECIMEN(flag, number(1)), true);
  EXPECT_EQ(*SPECIMEN(character, number(200)), '\310');
  EXPECT_EQ(*SPECIMEN(natural, Value::natural(~0UL)), ~0UL);
  EXPECT_TRUE(*SPECIMEN(huge, number(-5)) == -5);
  EXPECT_EQ(*SPECIMEN(precise, Value::real(0.1)), static_cast<long double>(0.1));
  EXPECT_EQ(*SPECIMEN(colour, number(-1)), specimens::Colour::Red);
  EXPECT_EQ(SPECIMEN(word, number(0x3f800000))->real, 1.0F);
  EXPECT_EQ(SPECIMEN(bitset, number(0x205))->to_string(), "1000000101");
  EXPECT_EQ(SPECIMEN(duration, number(7))->count(), 7);
  EXPECT_EQ(SPECIMEN(atomic, number(-7))->load(), -7);
}

TEST(Numbers, ThatNoValueHoldsAreCut) {
  auto huge = SPECIMEN(huge, number(1));
  *huge <<= 100;
  EXPECT_EQ(huge.read(), kUnknown);
  EXPECT_TRUE(huge.cut);
}

TEST(Records, HoldBitFieldsBasesAndReferences) {
  auto bits = SPECIMEN(bits, record({number(5), number(-4096), number(1)}));
  EXPECT_TRUE(bits->low == 5 && bits->wide == -4096 && bits->flag);
  bits->wide = -2;
  EXPECT_EQ(bits.read(), record({number(5), number(-2), number(1)}));

  auto labelled = SPECIMEN(labelled, record({number(1), number(2), text("abc")}));
  EXPECT_TRUE(labelled->y == 2 && labelled->label[2] == 'c');
  EXPECT_EQ(shapeOf("labelled").as<RecordShape>()->ancestry,
            (std::vector<std::string>{"specimens::Point", "specimens::Labelled"}));
  EXPECT_EQ(SPECIMEN(referrer, record({number(9)}))->number, 9);
}

TEST(Pointers, AreNullAStringOrOneValue) {
  EXPECT_EQ(*SPECIMEN(text, kNull), nullptr);
  EXPECT_STREQ(*SPECIMEN(text, text("abc")), "abc");
  EXPECT_STREQ(*SPECIMEN(wideText, text("abc")), L"abc");
  EXPECT_EQ((*SPECIMEN(point, record({number(1), number(2)})))->y, 2);
}

TEST(Pointers, ToMoreThanOneValueAreCut) {
  auto point = SPECIMEN(point, kNull);
  *point = reinterpret_cast<specimens::Point*>(point.memory.allocate(2 * sizeof(specimens::Point), 4));
  point.read();
  EXPECT_TRUE(point.cut);
}

TEST(Pointers, ToUnterminatedTextAreBroken) {
  auto string = SPECIMEN(text, text("abc"));
  const_cast<char*>(*string)[3] = 'd';
  EXPECT_EQ(string.read(), kUnknown);
  EXPECT_TRUE(string.broken);
}

TEST(Buffers, FillInTheirLengthsAndCapacities) {
  auto buffer = SPECIMEN(buffer, numbers({4, 5, 6}));
  EXPECT_TRUE(buffer->size == 3 && buffer->capacity == 4 && buffer->data[2] == 6);
  buffer->data[buffer->size++] = 7;
  EXPECT_EQ(buffer.read(), range(4, 8));
  buffer->size = -1;
  EXPECT_EQ(buffer.read(), kUnknown);

  auto entry = SPECIMEN(entry, record({number(1), text("key"), numbers({8, 9})}));
  EXPECT_TRUE(entry->keyLength == 3 && entry->end - entry->begin == 2 && entry->begin[1] == 9);
  EXPECT_EQ(SPECIMEN(slice, text("abc"))->view(), "abc");
}

TEST(Buffers, AreNotMadeOfUnrelatedCounts) {
  EXPECT_EQ(SPECIMEN(wordCount, record({text("the"), number(40)}))->count, 40);
}

TEST(LinkedLists, AreSequencesOfTheirPayloads) {
  EXPECT_EQ((*SPECIMEN(chain, numbers({1, 2})))->onward->amount, 2);
  auto owned = SPECIMEN(ownedChain, list({text("a"), text(kLong)}));
  *owned = std::move((*owned)->next);
  EXPECT_EQ(owned.readTrusting(), list({text(kLong)}));
}

TEST(LinkedLists, FillInAndCheckBackLinksTailsAndCounts) {
  auto chain = SPECIMEN(doubleChain, list({record({number(1), number(2)}), record({number(3), number(4)})}));
  EXPECT_TRUE((*chain)->next->prev == *chain && (*chain)->next->y == 4);
  (*chain)->next->prev = nullptr;
  EXPECT_EQ(chain.read(), kUnknown);

  auto queue = SPECIMEN(linkedQueue, numbers({1, 2, 3}));
  EXPECT_TRUE(queue->size == 3 && queue->tail == queue->head->onward->onward);
  queue->head = queue->head->onward;
  EXPECT_EQ(queue.read(), kUnknown);
  --queue->size;
  EXPECT_EQ(queue.read(), numbers({2, 3}));
}

TEST(Trees, OfDifferentNodeTypesAreEqualValues) {
  const Value value =
      record({number(2), record({number(1), kNull, kNull}), record({number(3), kNull, kNull})});
  auto raw = SPECIMEN(tree, value);
  EXPECT_TRUE((*raw)->parent == nullptr && (*raw)->right->parent == *raw && (*raw)->right->key == 3);
  EXPECT_EQ((*SPECIMEN(ownedTree, value))->high->key, 3);
  (*raw)->left->parent = nullptr;
  raw.read();
  EXPECT_TRUE(raw.broken);
}

TEST(Trees, GetParentsThroughContainersAndSiblings) {
  auto folder = SPECIMEN(folder, record({number(1), list({record({number(2), list({})})})}));
  EXPECT_EQ((*folder)->children[0]->parent, *folder);

  const Value second = record({number(3), kNull, kNull});
  auto json = SPECIMEN(json, record({number(1), kNull, record({number(2), second, kNull})}));
  const specimens::Json* first = (*json)->child;
  EXPECT_TRUE(first->prev == nullptr && first->next->prev == first && first->next->parent == *json);
}

TEST(Cycles, AreCut) {
  auto chain = SPECIMEN(chain, numbers({1, 2, 3}));
  (*chain)->onward->onward->onward = (*chain)->onward;
  EXPECT_EQ(chain.read(), kUnknown);
  EXPECT_TRUE(chain.cut);

  auto tree = SPECIMEN(tree, record({number(1), kNull, kNull}));
  (*tree)->left = (*tree)->right = (*tree)->parent = *tree;
  EXPECT_LT(weight(tree.read()), 4 * Reading::kMaxDepth);
  EXPECT_TRUE(tree.cut);
}

TEST(Strings, CanGrowFromEveryLength) {
  for (std::size_t length = 0; length < kLong.size(); ++length) {
    auto string = SPECIMEN(string, text(kLong.substr(0, length)));
    EXPECT_EQ(string->c_str(), kLong.substr(0, length));
    *string += kLong.substr(length);
    EXPECT_EQ(string.readTrusting(), text(kLong));
    std::destroy_at(&*string);
  }
  EXPECT_EQ(*SPECIMEN(wideString, text("seven..")), u"seven..");
  EXPECT_EQ(*SPECIMEN(wideString, text("eight...")), u"eight...");
}

TEST(Views, ShowTheirItems) {
  EXPECT_EQ(*SPECIMEN(view, text("abc")), "abc");
  EXPECT_EQ(SPECIMEN(span, numbers({1, 2, 3}))->back(), 3);
  EXPECT_EQ(SPECIMEN(fixedSpan, numbers({1, 2}))->back(), 2);
  EXPECT_EQ(std::max(*SPECIMEN(initializers, numbers({1, 7, 3}))), 7);
}

TEST(Sequences, WorkWithTheRealLibrary) {
  for (const int count : {0, 1, 63, 64, 65, 200}) {
    auto vector = SPECIMEN(vector, range(0, count));
    auto deque = SPECIMEN(deque, range(0, count));
    for (int item = count; item < 700; ++item) {
      vector->push_back(item);
      deque->push_back(item);
      deque->push_front(count - 1 - item);
    }
    EXPECT_EQ(vector.readTrusting(), range(0, 700));
    EXPECT_EQ(deque.readTrusting(), range(count - 700, 700));
    std::destroy_at(&*vector);
    std::destroy_at(&*deque);

    Value ones = list(std::vector(count, number(1)));
    auto bits = SPECIMEN(bitVector, ones);
    EXPECT_EQ(*bits, std::vector<bool>(count, true));
    bits->push_back(false);
    ones.items.push_back(number(0));
    EXPECT_EQ(bits.readTrusting(), ones);
    std::destroy_at(&*bits);
  }
}

TEST(Lists, WorkWithTheRealLibrary) {
  auto strings = SPECIMEN(list, list({text("b"), text(kLong), text("a")}));
  EXPECT_EQ(strings->size(), 3U);
  strings->pop_back();
  strings->reverse();
  strings->push_back("c");
  EXPECT_EQ(strings.readTrusting(), list({text(kLong), text("b"), text("c")}));
  std::destroy_at(&*strings);

  auto reals = SPECIMEN(forwardList, numbers({2, 1}));
  reals->push_front(3);
  reals->sort();
  EXPECT_EQ(order(reals.readTrusting(), range(1, 4)), std::weak_ordering::equivalent);
  std::destroy_at(&*reals);

  EXPECT_EQ(SPECIMEN(stack, numbers({1, 2}))->top(), 2);
  EXPECT_EQ(SPECIMEN(queue, numbers({1, 2}))->front(), 1);
}

// Copying inserts each item afresh, so a misplaced node or a wrong hash shows as a failed search.
template <class Container>
void checkAssociative(std::string_view field) {
  SCOPED_TRACE(field);
  Random random(4);
  for (const std::size_t room : {0, 1, 5, 20, 90, 200}) {
    const Value value = randomValue(shapeOf(field), random, room);
    Specimen<Container> built(field, value);
    ASSERT_EQ(built->size(), value.items.size());
    Container real(built->begin(), built->end());
    ASSERT_TRUE(real == *built && *built == real);
    for (const auto& item : real) {
      const auto& key = reinterpret_cast<const typename Container::key_type&>(item);
      ASSERT_EQ(built->count(key), real.count(key));
      built->erase(built->find(key));
      built->insert(item);
    }
    ASSERT_EQ(built->size(), real.size());
    *built = std::move(real);
    ASSERT_EQ(built.readTrusting(), value);
    std::destroy_at(&*built);
  }
}
#define CHECK_ASSOCIATIVE(field) checkAssociative<decltype(specimens::Buildable::field)>(#field)

TEST(SortedContainers, WorkWithTheRealLibrary) {
  CHECK_ASSOCIATIVE(characterSet);
  CHECK_ASSOCIATIVE(descendingSet);
  CHECK_ASSOCIATIVE(pairSet);
  CHECK_ASSOCIATIVE(multiset);
  CHECK_ASSOCIATIVE(map);
  CHECK_ASSOCIATIVE(multimap);
}

TEST(HashTables, WorkWithTheRealLibrary) {
  CHECK_ASSOCIATIVE(hashedInts);
  CHECK_ASSOCIATIVE(hashedCharacters);
  CHECK_ASSOCIATIVE(hashedFloats);
  CHECK_ASSOCIATIVE(hashedLongDoubles);
  CHECK_ASSOCIATIVE(hashedColours);
  CHECK_ASSOCIATIVE(hashedWideStrings);
  CHECK_ASSOCIATIVE(hashedMultiset);
  CHECK_ASSOCIATIVE(hashedMap);
  CHECK_ASSOCIATIVE(hashedMultimap);
}

TEST(HashTables, Rehash) {
  auto table = SPECIMEN(hashedInts, range(0, 5));
  for (int item = 0; item < 100; ++item) table->insert(item);
  EXPECT_LE(table->load_factor(), 1);
  EXPECT_EQ(table.readTrusting(), range(0, 100));
}

TEST(Sets, DropRepeatedKeys) {
  EXPECT_EQ(SPECIMEN(descendingSet, numbers({3, 1, 3, 2})).read(), range(1, 4));
  EXPECT_EQ(SPECIMEN(hashedInts, numbers({3, 1, 3, 2})).read(), range(1, 4));
}

TEST(Wrappers, WorkWithTheRealLibrary) {
  auto tuple =
      SPECIMEN(tuple, record({number('a'), record({}), text("b"), record({number(1), Value::real(2.5)})}));
  EXPECT_TRUE(std::get<0>(*tuple) == 'a' && std::get<2>(*tuple) == "b" &&
              std::get<3>(*tuple) == std::tuple(1, 2.5));
  EXPECT_EQ(SPECIMEN(array, list({text("a"), text("b")}))->back(), "b");

  auto optional = SPECIMEN(optional, text(kLong));
  EXPECT_EQ(*optional, kLong);
  optional->reset();
  EXPECT_EQ(optional.read(), kNull);

  auto shared = SPECIMEN(shared, record({number(1), number(2)}));
  const std::weak_ptr<specimens::Point> weak = *shared;
  EXPECT_TRUE(shared->use_count() == 1 && weak.lock()->y == 2);
  shared->reset();
  EXPECT_TRUE(weak.expired());
}

TEST(Variants, BuildTheActiveAlternativeAndReadTheOthersAsSimplest) {
  Specimen<decltype(specimens::Others::variant)> variant(
      "variant", record({number(2), record({}), number(9), text(kLong)}));
  EXPECT_EQ(std::get<std::string>(*variant), kLong);
  EXPECT_EQ(variant.read(), record({number(2), record({}), number(0), text(kLong)}));
  *variant = 5;
  EXPECT_EQ(variant.read(), record({number(1), record({}), number(5), text("")}));
}

TEST(Paths, HaveTheComponentsOfTheirText) {
  for (const char* written : {"", "/", "//", "a", "a/", "/a//b.c/../a name that is not short", "./."}) {
    const std::filesystem::path expected = written;
    auto path = SPECIMEN(path, text(written));
    EXPECT_TRUE(std::ranges::equal(*path, expected)) << written;
    EXPECT_EQ(path->parent_path().native(), expected.parent_path().native());
    *path /= "more";
    EXPECT_EQ(path.readTrusting(), text((expected / "more").native()));
    std::destroy_at(&*path);
  }
}

TEST(PriorityQueues, AreHeaps) {
  auto heap = SPECIMEN(heap, numbers({1, 4, 4, 9}));
  heap->push(5);
  heap->pop();
  EXPECT_EQ(heap->top(), 5);
  EXPECT_EQ(heap.readTrusting(), numbers({1, 4, 4, 5}));
  auto minimum = SPECIMEN(minimumHeap, numbers({1, 255}));
  EXPECT_EQ(minimum->top(), '\xff');
}

TEST(Inserters, InsertAtTheEnd) {
  const auto insertThree = [](auto inserter) {
    *inserter = 3;
    return inserter.readTrusting();
  };
  EXPECT_EQ(insertThree(SPECIMEN(backInserter, numbers({1, 2}))), numbers({1, 2, 3}));
  EXPECT_EQ(insertThree(SPECIMEN(vectorInserter, numbers({1, 2}))), numbers({1, 2, 3}));
  EXPECT_EQ(insertThree(SPECIMEN(stringInserter, numbers({1, 2}))), numbers({1, 2, 3}));
  EXPECT_EQ(insertThree(SPECIMEN(dequeInserter, numbers({1, 2}))), numbers({1, 2, 3}));
  EXPECT_EQ(insertThree(SPECIMEN(setInserter, numbers({1, 4}))), numbers({1, 3, 4}));
}

TEST(Refusals, NameTheTypeAndTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"hidden", "specimens::Hidden has constructors and private fields"},
      {"hiddenItems", "specimens::Hidden has constructors and private fields"},
      {"polymorphic", "specimens::Polymorphic has virtual functions"},
      {"untyped", "void * points to something that is not known"},
      {"oddSet", "the comparator specimens::ByLength"},
      {"oddTable", "the hasher specimens::Halving"},
      {"pooled", "the allocator specimens::Pool<int>"},
      {"oddHeap", "the comparator specimens::ByLength"},
      {"iterator", "std::_List_iterator<int> has a layout that is not known"},
      {"wrappedLoop", "refers to an object that holds it"},
      {"loop", "refers to an object that holds it"},
  };
  for (const auto& [field, words] : cases)
    EXPECT_NE(refusalOf(field).find(words), std::string::npos) << refusalOf(field);
}

TEST(Refusals, NameLibcxx) {
  const Type vector{
      .kind = TypeKind::Record, .name = "std::__1::vector<int>", .templateName = "std::vector", .size = 24};
  const Program program({{.units = {{.types = {{}, vector}}}}});
  EXPECT_EQ(report::describe(Layouts(program).whyNotBuildable({&program.unit({}), TypeId{1}})),
            "std::__1::vector<int> is from libc++, and only the layouts of libstdc++ are known");
}

TEST(Refusals, DoNotStopReading) {
  Specimen<specimens::Polymorphic> polymorphic("polymorphic", kNull);
  std::construct_at(&*polymorphic)->sides = 3;
  EXPECT_EQ(polymorphic.read(), record({number(3)}));

  Specimen<decltype(specimens::Others::oddSet)> set("oddSet", kNull);
  set->insert({"b", "aa"});
  EXPECT_EQ(set.readTrusting(), list({text("aa"), text("b")}));
}

TEST(PlainStructs, LeaveOpaqueFieldsZero) {
  EXPECT_EQ(refusalOf("hooks"), "");
  EXPECT_TRUE(layouts().hidesState(typeOf("hooks")));
  const Value value = record({number(1), kUnknown, kUnknown, kUnknown});
  Specimen<specimens::Hooks> hooks("hooks", value);
  EXPECT_TRUE(hooks->context == nullptr && hooks->callback == nullptr && hooks->log == nullptr);
  EXPECT_EQ(hooks.read(), value);
}

}  // namespace
}  // namespace saber::layout::testing
