// Placeholders for the text macros that a build defines, such as VERSION and LOCALEDIR. They let a file
// compile although its project has not been configured.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "instrument/index/flags/words.h"

namespace saber::instrument {

// The flags that define each of these names that builds commonly define as text. The text is the name itself.
// Code that uses such a macro as a number does not compile with them.
Words placeholderFlags(const Words& undeclaredNames);

// The name that a flag defines, if `placeholderFlags` made the flag.
std::optional<std::string> placeholderName(std::string_view flag);

}  // namespace saber::instrument
