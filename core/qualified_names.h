// Takes apart qualified C++ names such as `ns::Box<int>::operator<`. These functions know that the `<` or `>`
// of an operator's name is not a bracket, and that a `::` inside template arguments does not split the name.
#pragma once

#include <string>
#include <string_view>

namespace saber {

// "get<b::C>" for `a::Box<int>::get<b::C>`.
std::string_view lastPart(std::string_view name);

// "a::Box<int>" for `a::Box<int>::get<b::C>`. Empty if the name is not qualified.
std::string_view qualifierOf(std::string_view name);

// "a::Box::get" for `a::Box<int>::get<b::C>`.
std::string withoutTemplateArguments(std::string_view name);

}  // namespace saber
