#include "similarity/scope/comments.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace saber::scope {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

// `rest` starts at the opening quote. A stray apostrophe, as in an #error, spoils one line at most.
std::size_t literalLength(std::string_view rest) {
  for (std::size_t at = 1; at < rest.size(); ++at) {
    if (rest[at] == '\n') return at;
    if (rest[at] == rest[0]) return at + 1;
    if (rest[at] == '\\') ++at;
  }
  return rest.size();
}

// `rest` starts at the R.
std::size_t rawLiteralLength(std::string_view rest) {
  constexpr std::size_t kLongestOpening = 19;  // R", a delimiter of 16 characters, and the parenthesis
  const std::size_t open = rest.substr(0, kLongestOpening).find_first_of("( \n");
  if (open == std::string_view::npos || rest[open] != '(') return 1;
  const std::string end = ')' + std::string(rest.substr(2, open - 2)) + '"';
  const std::size_t close = rest.find(end, open);
  return close == std::string_view::npos ? rest.size() : close + end.size();
}

class Scanner {
public:
  explicit Scanner(std::string_view source) : rest_(source) {
    if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
    found_.lastCode.resize(2);
  }

  Comments scan() && {
    while (!rest_.empty()) {
      if (rest_.starts_with("//")) {
        takeComment("\n", 0);
      } else if (rest_.starts_with("/*")) {
        takeComment("*/", 2);
      } else if (rest_.starts_with("R\"")) {
        takeCode(rawLiteralLength(rest_));
      } else {
        takeCode(rest_[0] == '"' || (rest_[0] == '\'' && !inNumber_) ? literalLength(rest_) : 1);
      }
    }
    return std::move(found_);
  }

private:
  void takeComment(std::string_view end, std::size_t endLength) {
    rest_.remove_prefix(2);
    std::string_view text = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(std::min(text.size() + endLength, rest_.size()));
    for (;;) {
      const std::size_t lineEnd = text.find('\n');
      found_.lines.push_back(
          {text.substr(0, lineEnd), static_cast<std::uint32_t>(found_.lastCode.size() - 1)});
      if (lineEnd == std::string_view::npos) break;
      text.remove_prefix(lineEnd + 1);
      found_.lastCode.push_back(0);
    }
    if (!sawCode_) found_.leading = found_.lines.size();
  }

  void takeCode(std::size_t length) {
    for (const unsigned char c : rest_.substr(0, length)) {
      if (c == '\n') found_.lastCode.push_back(0);
      inNumber_ = std::isdigit(c) != 0 || (inNumber_ && (std::isxdigit(c) != 0 || c == 'x' || c == '\''));
      if (std::isspace(c) != 0) continue;
      found_.lastCode.back() = static_cast<char>(c);
      sawCode_ = true;
    }
    rest_.remove_prefix(std::min(length, rest_.size()));
  }

  std::string_view rest_;
  Comments found_;
  bool sawCode_ = false;
  bool inNumber_ = false;  // where an apostrophe separates digits
};

}  // namespace

Comments commentsIn(std::string_view source) {
  return Scanner(source).scan();
}

}  // namespace saber::scope
