// Turns the compiler's encoded name of a C++ type or symbol back into its name in the source.
#pragma once

#include <string>

namespace saber {

// Gives `mangled` itself if it is not a valid encoding.
std::string demangled(const std::string& mangled);

}  // namespace saber
