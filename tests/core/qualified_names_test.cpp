// The helpers on qualified names.
#include "core/qualified_names.h"

#include <gtest/gtest.h>

namespace saber {
namespace {

struct Case {
  std::string_view name, qualifier, last, plain;
};

constexpr Case kCases[] = {
    {"", "", "", ""},
    {"f", "", "f", "f"},
    {"::f", "", "f", "::f"},
    {"a::Box<b::C<int> >::get<d::E>", "a::Box<b::C<int> >", "get<d::E>", "a::Box::get"},
    {"Box<int>::~Box", "Box<int>", "~Box", "Box::~Box"},
    {"Box<int>::operator<", "Box<int>", "operator<", "Box::operator<"},
    {"a::operator<<", "a", "operator<<", "a::operator<<"},
    {"a::operator<<b::C>", "a", "operator<<b::C>", "a::operator<"},
    {"a::operator<<<b::C>", "a", "operator<<<b::C>", "a::operator<<"},
    {"a::operator<=><int>", "a", "operator<=><int>", "a::operator<=>"},
    {"a::operator>>=", "a", "operator>>=", "a::operator>>="},
    {"a::operator->", "a", "operator->", "a::operator->"},
    {"f::(lambda)::operator()<int>", "f::(lambda)", "operator()<int>", "f::(lambda)::operator()"},
    {"A::operator<::(lambda)::operator()", "A::operator<::(lambda)", "operator()",
     "A::operator<::(lambda)::operator()"},
    {"A::operator std::string", "A", "operator std::string", "A::operator std::string"},
    {"operators::cooperator<int>::f", "operators::cooperator<int>", "f", "operators::cooperator::f"},
};

TEST(QualifiedNames, AreSplitAndStrippedOfTemplateArguments) {
  for (const Case& each : kCases) {
    EXPECT_EQ(qualifierOf(each.name), each.qualifier) << each.name;
    EXPECT_EQ(lastPart(each.name), each.last) << each.name;
    EXPECT_EQ(withoutTemplateArguments(each.name), each.plain) << each.name;
  }
}

}  // namespace
}  // namespace saber
