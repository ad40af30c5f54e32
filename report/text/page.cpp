#include "report/text/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "report/safe_text.h"
#include "report/text/wrap.h"

namespace saber::report {
namespace {

constexpr std::size_t kIndent = 2;
// A cell wider than this shifts only its own row, and does not widen the column.
constexpr std::size_t kWidestColumn = 64;

// The ANSI code for each Tone.
constexpr std::array<std::string_view, 6> kColours{"", "1", "2", "32", "33", "31"};

std::size_t widthOf(const Phrase& phrase) {
  return report::widthOf(harmless(phrase.text));
}

std::string addressOf(std::string format, const std::filesystem::path& file, std::uint32_t line) {
  const auto fill = [&](std::string_view field, const std::string& value) {
    if (const std::size_t at = format.find(field); at != std::string::npos)
      format.replace(at, field.size(), value);
  };
  fill("{line}", std::to_string(line));
  fill("{path}", percentEncoded(file.native()));
  return harmless(format);
}

}  // namespace

Phrase whole(Phrase phrase) {
  phrase.staysWhole = true;
  return phrase;
}

void Page::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
}

void Page::heading(std::string title) {
  gap();
  line(0, {{std::move(title), Tone::Strong}});
}

void Page::line(unsigned depth, const Row& phrases) {
  add(depth, phrases, (depth + 2) * kIndent);
}

void Page::paragraph(unsigned depth, const Row& phrases) {
  add(depth, phrases, depth * kIndent);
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
    // Wrapped text continues in the last column that leaves it enough room.
    std::size_t start = depth * kIndent;
    std::size_t hang = (depth + 2) * kIndent;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t width = widthOf(row[column]);
      padded.push_back(row[column]);
      padded.emplace_back(std::string(std::max(widths[column], width) - width + kIndent, ' '));
      if (column > 0 && start <= style_.width / 2) hang = start;
      start += std::max(widths[column], width) + kIndent;
    }
    add(depth, std::move(padded), hang);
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

Phrase Page::place(const std::filesystem::path& file, std::uint32_t line) const {
  Phrase phrase = whole({fmt::format("{}:{}", path(file), line), Tone::Faint});
  if (!style_.hyperlink.empty()) phrase.link = addressOf(style_.hyperlink, file, line);
  return phrase;
}

std::string Page::command(std::string_view words) const {
  return fmt::format("saber {}{}", words,
                     style_.workspace.empty() ? "" : " --workspace " + shellWord(style_.workspace));
}

void Page::add(unsigned depth, Row phrases, std::size_t hang) {
  phrases.insert(phrases.begin(), std::string(depth * kIndent, ' '));
  std::string plain;
  std::vector<bool> unbreakable;
  for (Phrase& phrase : phrases) {
    phrase.text = harmless(phrase.text);
    plain += phrase.text;
    unbreakable.resize(plain.size(), phrase.staysWhole);
  }
  plain.erase(plain.find_last_not_of(' ') + 1);

  const auto breaks =
      style_.width == 0 ? std::vector<Break>() : breaksIn(plain, unbreakable, style_.width, hang);
  auto next = breaks.begin();
  std::size_t at = 0;
  for (const Phrase& phrase : phrases) {
    std::string text;
    for (const std::size_t end = std::min(at + phrase.text.size(), plain.size()); at < end; ++at) {
      if (next == breaks.end() || at < next->start) {
        text += plain[at];
      } else if (at + 1 == next->end) {
        text += '\n' + std::string(hang, ' ');
        ++next;
      }
    }
    text_ += styled(phrase, text);
  }
  text_ += '\n';
}

std::string Page::styled(const Phrase& phrase, const std::string& text) const {
  const bool isColoured = style_.colour && phrase.tone != Tone::Plain && !text.empty();
  const std::string shown =
      isColoured ? fmt::format("\x1b[{}m{}\x1b[0m", kColours[static_cast<std::size_t>(phrase.tone)], text)
                 : text;
  return phrase.link.empty() ? shown : fmt::format("\x1b]8;;{}\x1b\\{}\x1b]8;;\x1b\\", phrase.link, shown);
}

}  // namespace saber::report
