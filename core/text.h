// Formats lists and numbers for messages.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace saber {

std::string join(std::span<const std::string> parts, std::string_view separator);

// "48,000".
std::string withCommas(std::uint64_t number);

// "1 file", "2 files". The plural defaults to the singular and an s.
std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = {});

}  // namespace saber
