// profiler/execution: callbacks, ranges of iterators, and the library types that need user code to be tested.
#include "core/callbacks.h"

#include "evidence/sufficiency.h"
#include "tests/profiler/fixture.h"

namespace saber::profiler::testing {
namespace {

Value risingStandIn() {
  return Value::record({number(0), {ValueKind::Unknown}});
}

const std::vector<Enumerator>& callbackChoices(const study::PreparedFunction& function) {
  return function.inputs[0].shape->as<NumberShape>()->enumerators;
}

Names userCallbacksOf(std::string_view function) {
  Names names;
  for (const Enumerator& choice : callbackChoices(callable(function))) {
    if (!choice.name.starts_with('<')) names.push_back(choice.name);
  }
  return names;
}

TEST(StandIns, ReceiveArgumentsInRegistersAndOnTheStack) {
  study::PreparedFunction function = callable("sendAll");
  const CallOf call(function, {risingStandIn(), number(1)});
  std::vector<double> received;
  for (const Value& item : call.output("sink").items) received.push_back(item.asReal());
  EXPECT_THAT(received, ElementsAre(1, 2.5, 3, 4, 5, 6, 'a', 0.5, 7, 8, 9, 10, 11));
}

TEST(StandIns, ReturnAnyType) {
  const auto resultOf = [](std::string_view name, std::int64_t operand) {
    study::PreparedFunction function = callable(name);
    return CallOf(function, {risingStandIn(), number(operand)}).output("result");
  };
  EXPECT_EQ(resultOf("fromMixed", 3), Value::real(12));
  EXPECT_EQ(resultOf("fromText", 33), Value::text("B!"));
  EXPECT_EQ(resultOf("fromAllocator", 200), number(200));
}

TEST(UserCallbacks, AreThoseThatTheProgramUsesAndThatHaveNoState) {
  EXPECT_THAT(userCallbacksOf("applyTwice"), ElementsAre("always77", "inTable"));
  EXPECT_EQ(userCallbacksOf("applyInLoop"), userCallbacksOf("applyTwice"));
  EXPECT_THAT(userCallbacksOf("applyWide"), IsEmpty());
}

TEST(UserCallbacks, AreOnlyOrderingsIfThereAreAny) {
  EXPECT_THAT(userCallbacksOf("smaller"), ElementsAre("ascending"));
}

TEST(UserCallbacks, AreCoveredByTheCacheKey) {
  EXPECT_NE(hashOfCallbacks(context().program, functionNamed("applyInLoop")), 0U);
  EXPECT_EQ(hashOfCallbacks(context().program, functionNamed("applyWide")), 0U);
}

TEST(UserCallbacks, FindADifferenceThatStandInsMiss) {
  EXPECT_TRUE(comparisonOf("applyTwice", "applyUnless77").witness);
}

TEST(UserCallbacks, DoNotSeparateClones) {
  const evidence::Comparison comparison = comparisonOf("applyTwice", "applyInLoop");
  EXPECT_FALSE(comparison.witness || comparison.sides[0].handlesMore || comparison.sides[1].handlesMore);
  EXPECT_GT(comparison.agreed, 0U);
}

TEST(UserCallbacks, DoNotWidenTheDomainAgainstAnotherSignature) {
  const evidence::Comparison comparison = comparisonOf("applyTwice", "applyWide");
  EXPECT_FALSE(comparison.witness || comparison.sides[0].handlesMore || comparison.sides[1].handlesMore);
  EXPECT_FALSE(evidence::missingCoverage(comparison));
}

TEST(LibraryTypes, UserCodeCanCastAndCopyAnAny) {
  study::PreparedFunction function = callable("kindOf");
  const auto kindOf = [&](std::int64_t index) {
    const Value any = Value::record({number(index), Value::record(), number(7), Value::real(1),
                                     Value::text("longer than the local buffer")});
    return CallOf(function, {any}).output("result").asInteger();
  };
  EXPECT_THAT((std::array{kindOf(0), kindOf(1), kindOf(2), kindOf(3)}), ElementsAre(-1, 7, -1, 28));
}

TEST(LibraryTypes, WhatIsInsertedIsAnOutput) {
  study::PreparedFunction put = callable("putDigits");
  EXPECT_EQ(CallOf(put, {Value::text("x"), number(12)}).output("out"), Value::text("x21"));
  study::PreparedFunction print = callable("printUpTo");
  EXPECT_EQ(CallOf(print, {Value::list(), number(11)}).output("out"), Value::text("0,1,2,3,4,5,6,7,8,9,10,"));
}

TEST(Ranges, AreSequencesInTheOrderOfIteration) {
  Value ones = Value::list(std::vector<Value>(300, number(1)));
  Value sums = Value::list();
  while (sums.items.size() < ones.items.size()) sums.items.push_back(number(std::ssize(sums.items) + 1));
  int tested = 0;
  for (const FunctionId id : context().program.functions()) {
    const std::string& name = context().program.function(id).name;
    if (!name.starts_with("runningSum<")) continue;
    study::PreparedFunction function = callable(name);
    EXPECT_EQ(CallOf(function, {ones}).output("first"), sums) << name;
    EXPECT_EQ(CallOf(function, {Value::list()}).output("first"), Value::list()) << name;
    ++tested;
  }
  EXPECT_EQ(tested, 4);

  study::PreparedFunction function = callable("lastMapped");
  const Value map =
      Value::list({Value::record({number(1), number(5)}), Value::record({number(2), number(6)})});
  EXPECT_EQ(CallOf(function, {map}).output("result"), number(6));
  EXPECT_EQ(CallOf(function, {Value::list()}).output("result"), number(-1));
}

}  // namespace
}  // namespace saber::profiler::testing
