#include "instrument/index/flags/words.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "core/error.h"
#include "core/lines.h"
#include "core/text.h"
#include "host/limits.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSpaces = " \t\r\n";

bool isOneOf(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

bool escapes(Quoting quoting, char quote, char next) {
  return quoting == Quoting::ResponseFile || quote == 0 || (quote == '"' && isOneOf(next, "\"\\$`"));
}

// Response files that each name the next one twice grow exponentially, so the limits apply to the total for
// one command.
constexpr host::SizeLimit kLimit{64, "one command's response files", "check what they name"};
constexpr std::size_t kMostFiles = 2000;  // as in gcc
constexpr std::size_t kDeepest = 64;

class Expansion {
public:
  explicit Expansion(const fs::path& directory) : directory_(directory) {}

  Words of(const Words& words) && {
    expand(words);
    return std::move(expanded_);
  }

private:
  void expand(const Words& words) {
    for (const std::string& word : words) {
      std::error_code error;
      const fs::path file = word.starts_with('@') ? fs::canonical(directory_ / word.substr(1), error) : "";
      if (file.empty() || !fs::is_regular_file(file, error) || access(file.c_str(), R_OK) != 0 ||
          std::ranges::count(open_, file) > 0) {
        expanded_.push_back(word);
        continue;
      }
      open_.push_back(file);
      expand(splitWords(read(file), Quoting::ResponseFile));
      open_.pop_back();
    }
  }

  std::string read(const fs::path& file) {
    const std::string& outermost = open_.front().native();
    if (++files_ > kMostFiles || open_.size() > kDeepest) {
      throw InputError(fmt::format("{} leads to more than {} response files, or more than {} deep; {}",
                                   outermost, withCommas(kMostFiles), kDeepest, kLimit.cure));
    }
    std::string text = host::readFile(file, kLimit);
    bytes_ += text.size();
    if (bytes_ > kLimit.bytes()) throw InputError(kLimit.refusalOf(outermost + " with all that it names"));
    return text;
  }

  const fs::path& directory_;
  std::vector<fs::path> open_;  // the files being expanded, to stop one that names itself
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
  Words expanded_;
};

}  // namespace

Words splitWords(std::string_view text, Quoting quoting) {
  text = withoutByteOrderMark(text);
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
  return Expansion(directory).of(words);
}

}  // namespace saber::instrument
