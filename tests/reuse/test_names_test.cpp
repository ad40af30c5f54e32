#include "reuse/amplify/test_names.h"

#include <gtest/gtest.h>

namespace saber::reuse {
namespace {

std::string nameWhen(std::string condition, bool holds = true) {
  return testNameFor({.line = 7, .operand = std::move(condition), .operandHolds = holds});
}

TEST(TestNames, SayWhichWayTheConditionGoes) {
  EXPECT_EQ(nameWhen("size < 4"), "WhenSizeBelow4");
  EXPECT_EQ(nameWhen("size < 4", false), "WhenSizeAtLeast4");
  EXPECT_EQ(nameWhen("!list.empty()"), "WhenNotListEmpty");
  EXPECT_EQ(nameWhen(std::string(60, 'x')), "WhenLine7IsTrue");
}

TEST(TestNames, KeepArithmeticAndCharactersApart) {
  EXPECT_EQ(nameWhen("v < (1 << 28)"), "WhenVBelow1Shl28");
  EXPECT_EQ(nameWhen("(v >> 3) != -1"), "WhenVShr3IsNotMinus1");
  EXPECT_EQ(nameWhen("*end - start > n * 2"), "WhenEndMinusStartAboveNTimes2");
  EXPECT_EQ(nameWhen("static_cast<int>(c) >= limit"), "WhenCAtLeastLimit");
  EXPECT_EQ(nameWhen("c == '\\n'"), "WhenCIsNewline");
}

TEST(TestNames, LeaveOutCastsAndArgumentLists) {
  EXPECT_EQ(nameWhen("!check_utf8(anchor, strlen((char *)anchor))"), "WhenNotCheckUtf8");
  EXPECT_EQ(nameWhen("strlen((char *)anchor) > (size_t)4"), "WhenStrlenAbove4");
  EXPECT_EQ(nameWhen("isdigit(c)"), "WhenIsdigitC");
}

TEST(TestNames, SayWhatTheCallIsExpectedToDo) {
  Function function;
  function.name = "Stack::pop";
  const auto outcomeOf = [&](std::string statement) { return outcomeNameFor(function, {&statement, 1}); };
  EXPECT_EQ(outcomeOf("EXPECT_EQ(stack.pop(1, 2), -1);"), "ReturnsMinus1");
  EXPECT_EQ(outcomeOf("EXPECT_EQ(stack->pop(), nullptr);"), "ReturnsNull");
  EXPECT_EQ(outcomeOf("EXPECT_FALSE(stack.pop());"), "ReturnsFalse");
  EXPECT_EQ(outcomeOf("EXPECT_THROW(stack.pop(), std::out_of_range);"), "Throws");
  EXPECT_EQ(outcomeOf("EXPECT_EQ(stack.size(), 1u);"), "");
  EXPECT_EQ(outcomeOf("EXPECT_EQ(stack.pop().size(), 1u);"), "");
}

TEST(TestNames, TellOperatorsApart) {
  const auto suiteOf = [](std::string name) {
    Function function;
    function.name = std::move(name);
    function.kind = FunctionKind::Method;
    return suiteNameFor(function);
  };
  EXPECT_EQ(suiteOf("text::Stack<int>::pop"), "StackPopPinned");
  EXPECT_EQ(suiteOf("Value::operator=="), "ValueOperatorEqualPinned");
  EXPECT_EQ(suiteOf("Value::operator<"), "ValueOperatorLessPinned");
  EXPECT_EQ(suiteOf("Value::operator+"), "ValueOperatorPlusPinned");
}

}  // namespace
}  // namespace saber::reuse
