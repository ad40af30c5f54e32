// Small helpers for text: lists and numbers for messages, and quoting for a shell.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace saber {

std::string join(std::span<const std::string> parts, std::string_view separator);

// "48,000".
std::string withCommas(std::uint64_t number);

// "1 file", "2 files". The plural defaults to the singular and an s.
std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = {});

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words);

// The text in single quotes, so that a shell reads it as one word.
std::string shellQuoted(std::string_view text);

// Whether the character needs no quoting or escape, in a shell or in a URI.
bool isPlainInPath(unsigned char character);

// One word of a suggested command. It is quoted unless it is a plain name or path.
std::string shellWord(std::string_view text);

}  // namespace saber
