// profiler/execution: building the arguments of a call from values, and reading back what it did.
#include "profiler/execution/objects.h"
#include "tests/profiler/fixture.h"

namespace saber::profiler::testing {
namespace {

Names slotNames(const study::PreparedFunction& function) {
  Names names;
  for (std::size_t i = 0; i < function.harness.slots().size(); ++i)
    names.push_back(function.harness.slots()[i].name);
  return names;
}

TEST(Arguments, NumbersAndStructsArePassedAndReturnedByValue) {
  auto rightEdge = callable("right_edge");
  const Value box = Value::record({Value::record({number(-30), number(9)}), number(200)});
  EXPECT_EQ(CallOf(rightEdge, {box, number(-5)}).output("result"), number(165));

  auto mirrored = callable("mirrored");
  const CallOf run(mirrored, {Value::record({number(1), number(2)})});
  EXPECT_EQ(run.output("result.x"), number(2));
  EXPECT_EQ(run.output("result.y"), number(1));
}

TEST(Arguments, ACountOrAnEndPointerComesFromItsBuffer) {
  auto counted = callable("sum");
  EXPECT_THAT(slotNames(counted), ElementsAre("values", "stdout", "result"));
  EXPECT_EQ(counted.harness.slotOf(1), nullptr);
  EXPECT_EQ(CallOf(counted, {numbers({1, 20, 300})}).output("result"), number(321));
  EXPECT_EQ(CallOf(counted, {numbers({})}).output("result"), number(0));

  auto ranged = callable("sum_range");
  EXPECT_EQ(CallOf(ranged, {numbers({1, 20, 300})}).output("result"), number(321));
}

TEST(Arguments, BuffersThatShareACountAreMadeEquallyLong) {
  auto function = callable("count_equal");
  execution::Input input = inputOf(function, {numbers({1, 2, 3}), numbers({3})});
  EXPECT_FALSE(function.harness.tieLengths(input));
  EXPECT_EQ(input.items[1], numbers({3, 3, 3}));
  EXPECT_TRUE(function.harness.tieLengths(input));
  EXPECT_EQ(CallOf(function, input.items).output("result"), number(1));
}

TEST(Arguments, ATypeThatCannotBeMadeIsRefusedWithItsReason) {
  try {
    callable("whole_of");
    FAIL() << "a union was accepted";
  } catch (const Unsupported& error) {
    EXPECT_EQ(error.reason.cause, Cause::CannotMakeParameter);
    EXPECT_THAT(error.reason.names, ElementsAre("word"));
    EXPECT_EQ(error.reason.inner.at(0).cause, Cause::IsUnion);
  }
}

TEST(Outputs, AreReadFromBuffersContainersAndStandardOutput) {
  auto filter = callable("keep_positive");
  EXPECT_EQ(CallOf(filter, {numbers({-1, 5, 0, 7})}).output("values"), numbers({5, 7, 0, 7}));
  auto positives = callable("positives");
  EXPECT_EQ(CallOf(positives, {numbers({-1, 5, 0, 7})}).output("result"), numbers({5, 7}));
  auto copy = callable("copy_text");
  EXPECT_EQ(CallOf(copy, {Value{ValueKind::Unknown}, Value::text("abc")}).output("to").asText(), "abc");
  auto print = callable("print_twice");
  EXPECT_EQ(CallOf(print, {number(21)}).output("stdout").asText(), "42\n");
}

TEST(Outputs, APointerIntoAnInputIsAPlaceInIt) {
  auto function = callable("find_colon");
  EXPECT_EQ(CallOf(function, {Value::text("ab:c")}).output("result"), (Value{ValueKind::Place, 0, 2}));
  EXPECT_EQ(CallOf(function, {Value::text("abc")}).output("result"), Value{});
}

TEST(Outputs, AGlobalStartsFromItsInitialValueInEveryCall) {
  auto function = studied("deposit");
  EXPECT_THAT(slotNames(function), ElementsAre("amount", "total", "stdout"));
  EXPECT_EQ(CallOf(function, {number(5)}).output("total"), number(105));
  EXPECT_EQ(CallOf(function, {number(5), number(1)}).output("total"), number(6));
  EXPECT_EQ(CallOf(function, {number(5)}).output("total"), number(105));
}

TEST(Endings, TellFaultsFromCallsThatAreNoEvidence) {
  struct Case {
    const char* function;
    std::vector<Value> input;
    Cause cause;
    bool faulted;
    bool completed;
  };
  const Case cases[] = {
      {"divide", {number(1), number(0)}, Cause::DividesByZero, true, false},
      {"length", {Value{}}, Cause::ReadsNull, true, false},
      {"sum_of_three", {numbers({1, 2})}, Cause::ReadsOutOfBounds, true, false},
      {"give_up", {}, Cause::CallsAbort, true, false},
      {"successor", {number(INT32_MAX)}, Cause::Overflows, false, false},
      {"half_of_even", {number(3)}, Cause::FailsAssertion, false, false},
      {"spin", {number(1)}, Cause::RunsTooLong, false, false},
      {"requirePositive", {number(-1)}, Cause::Throws, false, true},
  };
  for (const Case& each : cases) {
    SCOPED_TRACE(each.function);
    auto function = callable(each.function);
    const CallOf run(function, each.input);
    ASSERT_FALSE(run.call.returned());
    EXPECT_EQ(run.call.whyNotReturned().cause, each.cause);
    EXPECT_EQ(run.call.faulted(), each.faulted);
    EXPECT_EQ(run.call.completed(), each.completed);
  }
}

TEST(Endings, AnObjectThatItsConstructorRejectsIsNoCall) {
  auto function = callable("Age::years");
  const Hash constructor = function.inputs[0].shape->as<ObjectShape>()->makers.at(0).key;
  const auto age = [&](int years) {
    return Value{ValueKind::Calls, 0, 0, {{ValueKind::Call, 0, constructor, {number(years)}}}};
  };
  EXPECT_EQ(CallOf(function, {age(30)}).output("result"), number(30));
  const CallOf rejected(function, {age(-1)});
  EXPECT_FALSE(rejected.call.completed() || rejected.call.faulted());
  EXPECT_EQ(rejected.call.whyNotReturned().cause, Cause::GetsNoObject);
}

Names makerNames(const Shape& object) {
  Names names;
  for (const Operation& maker : object.as<ObjectShape>()->makers) names.push_back(maker.name);
  return names;
}

TEST(Objects, ComeFromEveryKindOfMaker) {
  struct Case {
    const char* function;
    const char* maker;
    Value argument;
    Value result;
  };
  const Case cases[] = {
      {"Plan::isOwned", "Plan", Value{ValueKind::Unknown}, number(0)},
      {"Ticket::seat", "Ticket::issue", number(7), number(7)},
      {"Session::size", "Session::open", number(7), number(7)},
      {"meter_read", "meter_init", number(7), number(14)},
  };
  for (const Case& each : cases) {
    SCOPED_TRACE(each.function);
    auto function = callable(each.function);
    const Shape& shape = *function.harness.slots()[0].input;
    ASSERT_THAT(makerNames(shape), ElementsAre(each.maker));
    const Value call{ValueKind::Call, 0, shape.as<ObjectShape>()->makers[0].key, {each.argument}};
    EXPECT_EQ(CallOf(function, {Value{ValueKind::Calls, 0, 0, {call}}}).output("result"), each.result);
  }
}

TEST(Objects, ComeOnlyFromNamedFactoriesIfThereAreAny) {
  const std::array factories = {functionNamed("overdrawn")};
  const TypeRef account = returnedBy(context().program, factories[0]);
  EXPECT_THAT(makerNames(context().objects().find(account, 0)->shape()), ElementsAre("Account"));
  execution::Objects objects(context(), factories);
  EXPECT_THAT(makerNames(objects.find(account, 0)->shape()), ElementsAre("overdrawn"));
}

TEST(Calls, HashByTheirOutputsAndRecordTheirBranches) {
  auto function = callable("distance");
  const CallOf down(function, {number(7), number(3)});
  const CallOf up(function, {number(1), number(5)});
  EXPECT_EQ(down.call.hash(), up.call.hash());
  EXPECT_NE(down.call.hash(), CallOf(function, {number(7), number(4)}).call.hash());

  const std::uint32_t first = context().program.firstBranch(function.harness.id());
  EXPECT_THAT(down.call.branches, ElementsAre(execution::BranchHits{first, 1}));
  EXPECT_THAT(up.call.branches, ElementsAre(execution::BranchHits{first + 1, 1}));
}

}  // namespace
}  // namespace saber::profiler::testing
