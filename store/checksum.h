// Appends a checksum to data before it is stored, and verifies it when the data is read, to detect
// corruption.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace saber::store {

// Returns the bytes, followed by their checksum.
std::string withChecksum(std::string bytes);

// Returns the bytes that were given to `withChecksum`, or nothing if they have changed.
std::optional<std::string_view> verified(std::string_view stored);

}  // namespace saber::store
