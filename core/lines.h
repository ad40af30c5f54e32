// Helpers for reading a text line by line.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace saber {

std::string_view withoutByteOrderMark(std::string_view text);

// Splits as clang does: LF, CRLF and CR end a line, and a form feed does not. Drops a byte order mark.
std::vector<std::string_view> splitLines(std::string_view text);

// Line `number`, counted from 1, without its line ending. Empty if there is no such line.
std::string_view lineOf(std::string_view text, std::uint32_t number);

// Without the white space at both ends.
std::string_view trimmed(std::string_view text);

}  // namespace saber
