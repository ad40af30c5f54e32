// Sends and receives length-prefixed messages over a socket, between saber and its helper processes. It uses
// only the system calls read and write, so it also works inside a sandboxed worker process.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace saber::host {

// The descriptor on which a helper process finds its socket to saber. The number is unusual so that the
// user's code, which runs in the worker, does not use it by accident.
inline constexpr int kHelperChannel = 971;

// Returns false if the other end has been closed.
bool sendMessage(int descriptor, std::string_view message);

// Returns nothing if the other end has been closed or a read timed out.
std::optional<std::string> receiveMessage(int descriptor);

}  // namespace saber::host
