#include "report/text/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "core/text.h"
#include "report/safe_text.h"

namespace saber::report {
namespace {

constexpr std::size_t kIndent = 2;
// One longer cell pushes on its own row, not the whole column.
constexpr std::size_t kWidestColumn = 64;

// By tone.
constexpr std::array<std::string_view, 6> kColours{"", "1", "2", "32", "33", "31"};

std::size_t widthOf(const Phrase& phrase) {
  const auto startsCharacter = [](unsigned char byte) { return (byte & 0xc0U) != 0x80; };
  return std::ranges::count_if(harmless(phrase.text), startsCharacter);
}

std::string shellWord(std::string_view word) {
  const auto isPlain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '/' || c == '.' || c == '_' || c == '-';
  };
  if (std::ranges::all_of(word, isPlain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

void Page::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
}

void Page::heading(std::string title) {
  gap();
  line(0, {{std::move(title), Tone::Strong}});
}

void Page::line(unsigned depth, const Row& phrases) {
  text_.append(depth * kIndent, ' ');
  for (const Phrase& phrase : phrases) add(phrase);
  text_.erase(text_.find_last_not_of(' ') + 1);
  text_ += '\n';
}

void Page::table(unsigned depth, std::span<const Row> rows) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      const std::size_t width = widthOf(row[column]);
      if (width <= kWidestColumn) widths[column] = std::max(widths[column], width);
    }
  }
  for (const Row& row : rows) {
    Row padded;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t width = widthOf(row[column]);
      padded.push_back(row[column]);
      padded.emplace_back(std::string(std::max(widths[column], width) - width + kIndent, ' '));
    }
    line(depth, padded);
  }
}

void Page::more(unsigned depth, std::size_t total, std::size_t most) {
  if (style_.verbose || total <= most) return;
  line(depth, {{fmt::format("and {} more (--verbose shows all)", withCommas(total - most)), Tone::Faint}});
}

std::string Page::path(const std::filesystem::path& file) const {
  const std::string relative = file.lexically_relative(style_.directory).string();
  // Further up, a relative path is harder to read than the absolute one.
  const bool isFar = relative.empty() || relative.starts_with("../../../");
  return isFar || relative.size() > file.native().size() ? file.string() : relative;
}

std::string Page::command(std::string_view words) const {
  return fmt::format("saber {}{}", words,
                     style_.workspace.empty() ? "" : " --workspace " + shellWord(style_.workspace));
}

void Page::add(const Phrase& phrase) {
  const std::string text = harmless(phrase.text);
  if (style_.colour && phrase.tone != Tone::Plain && !text.empty()) {
    text_ += fmt::format("\x1b[{}m{}\x1b[0m", kColours[static_cast<std::size_t>(phrase.tone)], text);
  } else {
    text_ += text;
  }
}

}  // namespace saber::report
