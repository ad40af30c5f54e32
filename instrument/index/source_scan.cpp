#include "instrument/index/source_scan.h"

#include <algorithm>
#include <cctype>

namespace saber::instrument {
namespace {

constexpr auto kNone = std::string_view::npos;

bool isWordCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) || c == '_';
}

// Gives words, literals and single marks, without comments.
class Tokens {
public:
  explicit Tokens(std::string_view text) : rest_(text) {}

  // Empty at the end.
  std::string_view next() {
    for (;;) {
      take(rest_.find_first_not_of(" \t\r\n\f\v"));
      if (rest_.starts_with("//")) {
        restOfLine();
      } else if (rest_.starts_with("/*")) {
        take(rest_.find("*/", 2));
        take(2);
      } else {
        return take(tokenLength());
      }
    }
  }

  std::string_view restOfLine() {
    std::size_t end = rest_.find('\n');
    while (end != kNone && (rest_.substr(0, end).ends_with('\\') || rest_.substr(0, end).ends_with("\\\r"))) {
      end = rest_.find('\n', end + 1);
    }
    return take(end);
  }

private:
  std::size_t tokenLength() const {
    if (rest_.empty()) return 0;
    std::size_t end = 1;
    if (isWordCharacter(rest_[0])) {
      while (end < rest_.size() && isWordCharacter(rest_[end])) ++end;
    } else if (rest_[0] == '"' || rest_[0] == '\'') {
      while (end < rest_.size() && rest_[end] != rest_[0] && rest_[end] != '\n')
        end += rest_[end] == '\\' ? 2 : 1;
      ++end;
    } else if (rest_.starts_with("::")) {
      end = 2;
    }
    return end;
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
};

void readDirective(std::string_view line, SourceScan& scan) {
  Tokens tokens(line);
  const std::string_view directive = tokens.next();
  if (directive == "include") {
    const std::size_t open = line.find_first_of("<\"");
    const std::size_t close = open == kNone ? kNone : line.find_first_of(">\"", open + 1);
    if (close == kNone || close == open + 1) return;
    scan.inclusions.push_back({std::string(line.substr(open + 1, close - open - 1)), line[open] == '"'});
  } else if (directive == "if" || directive == "ifdef") {
    for (auto word = tokens.next(); !word.empty(); word = tokens.next()) {
      if (word.ends_with("_IMPLEMENTATION")) scan.implementationMacros.emplace_back(word);
    }
  }
}

}  // namespace

SourceScan scanSource(std::string_view text) {
  SourceScan scan;
  Tokens tokens(text);
  bool followsParameters = false;
  for (auto token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (token == "#") readDirective(tokens.restOfLine(), scan);
    if (token == "::" || token == "namespace" || token == "template" || token == "class")
      scan.looksLikeCxx = true;
    if (token == "{" && followsParameters) scan.hasFunctionBodies = true;
    if (token == ")" || token == ";" || token == "{") followsParameters = token == ")";
  }
  return scan;
}

}  // namespace saber::instrument
