#include "instrument/index/diagnostics.h"

#include <algorithm>
#include <regex>

#include "core/lines.h"
#include "host/files.h"

namespace saber::instrument {
namespace {

constexpr auto kNone = std::string_view::npos;

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != kNone;
}

// Clang quotes a flag whole, or up to its `=`, or quotes the value alone.
bool quotes(std::string_view message, const Argument& flag) {
  message = message.substr(0, std::min(message.find("did you mean"), message.find("allowed with")));
  const auto isQuoted = [&](const std::string& part) { return holds(message, "'" + part + "'"); };
  const std::string& word = flag.words.back();
  const std::size_t equals = word.find('=');
  if (isQuoted(flag.words.front()) || isQuoted(word)) return true;
  return equals != kNone && !word.starts_with("-D") && flag.words.size() == 1 &&
         (isQuoted(word.substr(0, equals + 1)) || isQuoted(word.substr(equals + 1)));
}

// Empty if no word starts there. Lines and columns count from 1.
std::string wordAt(const std::filesystem::path& file, std::uint32_t line, std::size_t column) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return "";
  std::string text(lineOf(host::readFile(file), line));
  text.erase(0, column - 1);
  const auto isInWord = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return {text.begin(), std::ranges::find_if_not(text, isInWord)};
}

}  // namespace

Words Diagnostics::flags() {
  return {"-fdiagnostics-show-category=name", "-fno-diagnostics-show-option", "-fno-caret-diagnostics",
          "-fno-color-diagnostics",           "-fno-crash-diagnostics",       "-fno-spell-checking"};
}

Diagnostics::Diagnostics(std::string_view printed) {
  for (std::string_view rest = printed; !rest.empty();) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    const std::size_t marker = line.find("error: ");
    if (marker == kNone || holds(line.substr(0, marker), "note: ")) continue;
    Error error{.hasPlace = std::ranges::count(line.substr(0, marker), ':') >= 2};
    if (const std::size_t bracket = line.rfind(" ["); bracket != kNone && line.ends_with(']')) {
      error.category = line.substr(bracket + 2, line.size() - bracket - 3);
      line = line.substr(0, bracket);
    }
    error.text = line;
    errors_.push_back(std::move(error));
  }
  if (errors_.empty()) errors_.push_back({.text = "clang crashed or was killed"});
}

bool Diagnostics::lacksHeader() const {
  return std::ranges::any_of(errors_,
                             [](const Error& error) { return holds(error.text, "' file not found"); });
}

Words Diagnostics::undeclaredNames(const std::filesystem::path& directory) const {
  constexpr std::size_t kLongestMessage = 1000;
  static const std::regex kUndeclared(R"(use of undeclared identifier '(\w+)')");
  // After a string literal, as in "version " VERSION, clang does not name the word that it stops at.
  static const std::regex kUnexpected(R"(^(.*):(\d{1,9}):(\d{1,9}): error: expected )");
  Words names;
  for (const Error& error : errors_) {
    if (error.text.size() > kLongestMessage) continue;
    if (std::smatch match; std::regex_search(error.text, match, kUndeclared)) {
      names.push_back(match[1]);
    } else if (std::regex_search(error.text, match, kUnexpected)) {
      names.push_back(wordAt(directory / match.str(1), std::stoul(match[2]), std::stoul(match[3])));
    }
  }
  return names;
}

bool Diagnostics::blamesSource() const {
  const std::string& category = errors_.front().category;
  return category == "Semantic Issue" || category == "Parse Issue" || holds(category, "Preprocessor") ||
         category == "User-Defined Issue" || category == "Lambda Issue" || category == "Concepts Issue";
}

bool Diagnostics::rejects(const Argument& flag) const {
  return std::ranges::any_of(errors_,
                             [&](const Error& error) { return !error.hasPlace && quotes(error.text, flag); });
}

bool Diagnostics::doesNotKnow(const Argument& flag) const {
  return std::ranges::any_of(errors_, [&](const Error& error) {
    return !error.hasPlace && holds(error.text, "unknown argument") && quotes(error.text, flag);
  });
}

}  // namespace saber::instrument
