#pragma once

#include <string>

namespace saber {

// A type or a signature as people write it: `std::vector<int>` for `std::vector<int, std::allocator<int> >`.
std::string withoutDefaultArguments(std::string text);

}  // namespace saber
