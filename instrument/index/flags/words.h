// Splits the text of a command line into words, by the quoting rules of the shell or of compiler response
// files, and expands and writes response files (`@file`).
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace saber::instrument {

using Words = std::vector<std::string>;

enum class Quoting : std::uint8_t {
  Shell,         // a backslash is literal in single quotes, and mostly so in double quotes
  ResponseFile,  // a backslash always escapes
};

Words splitWords(std::string_view text, Quoting quoting);

// The text of a response file that holds these words.
std::string responseFileText(const Words& words);

// Replaces each `@file` by its words, and those that it names in turn. As in gcc, one that cannot be read
// stays as it is. Throws InputError if they are too many or too large.
Words expandResponseFiles(const Words& words, const std::filesystem::path& directory);

inline void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

}  // namespace saber::instrument
