#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace saber::store {

// The bytes, followed by their checksum.
std::string withChecksum(std::string bytes);

// The bytes that were given to `withChecksum`, or nothing if they have changed.
std::optional<std::string_view> verified(std::string_view stored);

}  // namespace saber::store
