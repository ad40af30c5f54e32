#pragma once

#include <cstdint>
#include <string_view>

namespace saber::guards {

// From here on a system call is forbidden again, until `answerSystemCalls`.
void resetKernel();

// Empty if the number has none.
std::string_view systemCallName(std::int64_t number);

}  // namespace saber::guards
