// profiler/conversion: the ports of a function, views of its outputs, and inputs made from the values of
// ports.
#include "core/print.h"
#include "tests/profiler/fixture.h"

namespace saber::profiler::testing {
namespace {

using conversion::PortKind;
using evidence::AccessPath;
using evidence::SlotRole;
using evidence::View;

TEST(Ports, AStructHasOneForEachNumberInIt) {
  const auto function = callable("right_edge");
  ASSERT_THAT(inputNames(function), ElementsAre("box.corner.x", "box.corner.y", "box.side", "margin"));
  EXPECT_EQ(function.inputs[1].name, (AccessPath{SlotRole::Argument, "box", {"corner", "y"}}));
  EXPECT_EQ(function.inputs[1].path, (conversion::Path{0, {0, 1}}));
  EXPECT_EQ(function.inputs[3].path, (conversion::Path{1, {}}));
}

TEST(Ports, AnObjectHasOneForItselfAndOneForEachMember) {
  const auto function = callable("Account::available");
  ASSERT_THAT(inputNames(function), ElementsAre("*this", "balance_", "fee_", "closings_"));
  EXPECT_EQ(function.inputs[0].kind, PortKind::Object);
  EXPECT_EQ(function.inputs[2].kind, PortKind::Member);
  EXPECT_EQ(function.inputs[2].name, (AccessPath{SlotRole::This, "this", {"fee_"}}));
}

TEST(Ports, TheResultIsTheFirstOutputAndAnUpdatedPlaceKnowsItsInput) {
  const auto function = callable("keep_positive");
  EXPECT_EQ(function.outputs[0].name.role, SlotRole::Result);
  EXPECT_EQ(function.outputs[0].ownInput, std::nullopt);
  const auto mover = callable("move_right");
  EXPECT_EQ(mover.outputs[outputNamed(mover, "point.y")].ownInput, 1U);
}

TEST(Views, APrefixIsAsLongAsTheCountSays) {
  auto function = callable("keep_positive");
  EXPECT_EQ(CallOf(function, {numbers({-1, 5, 0, 7})}).output("values", View::Prefix), numbers({5, 7}));
  const evidence::Port port = function.outputs.describe(outputNamed(function, "values", View::Prefix));
  EXPECT_EQ(evidence::expressionOf(port), "values[0 .. result)");
}

TEST(Views, AGuardedOutputIsNothingIfTheResultIsFalse) {
  auto function = callable("digit_of");
  EXPECT_EQ(CallOf(function, {number('7')}).output("digit", View::Guarded), number(7));
  EXPECT_EQ(CallOf(function, {number('x')}).output("digit", View::Guarded), Value{});
}

TEST(Views, AReturnedPointerIsAlsoTheTextThatItPointsTo) {
  auto function = callable("find_colon");
  EXPECT_EQ(CallOf(function, {Value::text("ab:c")}).output("result", View::TextAt), Value::text(":c"));
  EXPECT_EQ(CallOf(function, {Value::text("abc")}).output("result", View::TextAt), Value{});
}

TEST(Views, PrintedTextIsAlsoALineAndANumber) {
  auto printing = callable("print_twice");
  const CallOf printed(printing, {number(21)});
  EXPECT_EQ(printed.output("stdout", View::Line), Value::text("42"));
  EXPECT_EQ(printed.output("stdout", View::Parsed), number(42));

  auto silent = callable("twice");
  const CallOf returned(silent, {number(21)});
  EXPECT_EQ(returned.output("stdout", View::Line).kind, ValueKind::Unknown);
  EXPECT_EQ(returned.output("stdout", View::Parsed).kind, ValueKind::Unknown);
}

TEST(Assembly, SetsTheGivenPortsAndKeepsTheRest) {
  const auto function = callable("right_edge");
  const auto box = [](int x, int y, int side) {
    return Value::record({Value::record({number(x), number(y)}), number(side)});
  };
  const Value y = number(-8);
  const Value margin = Value::real(6.0);
  execution::Input input;
  ASSERT_TRUE(function.inputs.assemble({nullptr, &y, nullptr, &margin},
                                       inputOf(function, {box(1, 2, 3), number(4)}), input));
  EXPECT_EQ(input, inputOf(function, {box(1, -8, 3), number(6)}));
}

TEST(Assembly, RefusesAValueThatWouldBeChanged) {
  const auto function = callable("right_edge");
  const auto takesMargin = [&](const Value& margin) {
    execution::Input input;
    return function.inputs.assemble({nullptr, nullptr, nullptr, &margin}, function.harness.simplestInput(),
                                    input);
  };
  EXPECT_TRUE(takesMargin(number(32767)));
  EXPECT_FALSE(takesMargin(number(32768)));
  EXPECT_FALSE(takesMargin(Value::real(0.5)));
  EXPECT_FALSE(takesMargin(Value{}));
}

TEST(Assembly, RefusesBuffersOfUnequalLengthThatShareACount) {
  const auto function = callable("count_equal");
  const Value two = numbers({1, 2});
  const Value three = numbers({1, 2, 3});
  execution::Input input;
  EXPECT_TRUE(function.inputs.assemble({&two, &two}, function.harness.simplestInput(), input));
  EXPECT_FALSE(function.inputs.assemble({&two, &three}, function.harness.simplestInput(), input));
}

TEST(Assembly, NothingInAFieldMakesTheWholePointerNull) {
  const auto function = callable("x_or_zero");
  const Value nothing;
  execution::Input input;
  ASSERT_TRUE(function.inputs.assemble({&nothing, nullptr}, function.harness.simplestInput(), input));
  EXPECT_EQ(input.items[0], Value{});
}

TEST(MemberSetters, UseTheConstructorAndThenASetter) {
  auto function = callable("Account::available");
  const Value balance = number(50);
  const Value fee = number(8);
  study::Run run;
  ASSERT_TRUE(function.runOn({nullptr, &balance, &fee, nullptr}, function.primary(), run));
  EXPECT_EQ(print(run.input.items[0], function.inputs[0].shape), "Account(50).setFee(8)");
  EXPECT_EQ(run.outputs[0], number(42));
  EXPECT_EQ(function.input(2, run), fee);
}

TEST(MemberSetters, CallAnAdderForEachItem) {
  auto function = callable("Bag::size");
  const Value items = numbers({4, 5, 6});
  study::Run run;
  ASSERT_TRUE(function.runOn({nullptr, &items}, function.primary(), run));
  EXPECT_EQ(print(run.input.items[0], function.inputs[0].shape), "Bag().put(4).put(5).put(6)");
  EXPECT_EQ(run.outputs[0], number(3));
}

TEST(MemberSetters, CannotSetAMemberThatTakesNoArgument) {
  auto function = callable("Account::available");
  EXPECT_TRUE(function.inputs[2].isSettable);
  EXPECT_FALSE(function.inputs[3].isSettable);
  const Value closings = number(1);
  study::Run run;
  EXPECT_FALSE(function.runOn({nullptr, nullptr, nullptr, &closings}, function.primary(), run));
}

TEST(MemberSetters, NoticeAValueThatTheClassAdjustsOrRejects) {
  auto function = callable("Age::years");
  const auto takes = [&](const Value& years) {
    study::Run run;
    return function.runOn({nullptr, &years}, function.primary(), run);
  };
  EXPECT_TRUE(takes(number(150)));
  EXPECT_FALSE(takes(number(151)));
  EXPECT_FALSE(takes(number(-1)));
}

}  // namespace
}  // namespace saber::profiler::testing
