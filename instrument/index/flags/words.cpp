#include "instrument/index/flags/words.h"

#include <algorithm>

#include "host/files.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool isOneOf(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

bool escapes(Quoting quoting, char quote, char next) {
  return quoting == Quoting::ResponseFile || quote == 0 || (quote == '"' && isOneOf(next, "\"\\$`"));
}

// `open` holds the files being expanded, so that one which names itself ends.
void expand(const Words& words, const fs::path& directory, std::vector<fs::path>& open, Words& expanded) {
  for (const std::string& word : words) {
    std::error_code error;
    const fs::path file = word.starts_with('@') ? fs::canonical(directory / word.substr(1), error) : "";
    if (file.empty() || !fs::is_regular_file(file, error) || std::ranges::count(open, file) > 0) {
      expanded.push_back(word);
      continue;
    }
    open.push_back(file);
    expand(splitWords(host::readFile(file), Quoting::ResponseFile), directory, open, expanded);
    open.pop_back();
  }
}

}  // namespace

Words splitWords(std::string_view text, Quoting quoting) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  Words words;
  bool inWord = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == 0 && isOneOf(c, kSpaces)) {
      inWord = false;
      continue;
    }
    if (!inWord) words.emplace_back();
    inWord = true;
    if (c == '\\' && at + 1 < text.size() && escapes(quoting, quote, text[at + 1])) {
      words.back() += text[++at];
    } else if (quote == 0 ? isOneOf(c, "'\"") : c == quote) {
      quote = quote == 0 ? c : 0;
    } else {
      words.back() += c;
    }
  }
  return words;
}

std::string responseFileText(const Words& words) {
  std::string text;
  for (const std::string& word : words) {
    text += '"';
    for (const char c : word) {
      if (isOneOf(c, "\"\\")) text += '\\';
      text += c;
    }
    text += "\"\n";
  }
  return text;
}

Words expandResponseFiles(const Words& words, const fs::path& directory) {
  std::vector<fs::path> open;
  Words expanded;
  expand(words, directory, open, expanded);
  return expanded;
}

}  // namespace saber::instrument
