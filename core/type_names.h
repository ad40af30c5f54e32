// Shortens the names of standard library types for display.
#pragma once

#include <string>

namespace saber {

// Removes default template arguments from a type or a signature: `std::vector<int>` for `std::vector<int,
// std::allocator<int> >`. Unnamed namespaces are removed too.
std::string withoutDefaultArguments(std::string text);

}  // namespace saber
