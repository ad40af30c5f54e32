// Messages over a socket, each after its length. Uses no system call but read and write, as a worker must.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace saber::host {

// A companion's only descriptor. The number is unusual, so that user code does not hit on it.
inline constexpr int kCompanionChannel = 971;

// False if the other end is gone.
bool sendMessage(int descriptor, std::string_view message);

// Nothing if the other end is gone, or a read timed out.
std::optional<std::string> receiveMessage(int descriptor);

}  // namespace saber::host
