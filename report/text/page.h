// Lays out the text of a terminal report: headings, indented lines and tables, with colours, links and line
// wrapping.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "report/text.h"

namespace saber::report {

enum class Tone : std::uint8_t { Plain, Strong, Faint, Good, Doubtful, Bad };

struct Phrase {
  Phrase(std::string words, Tone colour = Tone::Plain) : text(std::move(words)), tone(colour) {}
  Phrase(const char* words, Tone colour = Tone::Plain) : text(words), tone(colour) {}

  std::string text;
  Tone tone;
  bool staysWhole = false;  // it is meant to be copied or clicked, so it is never wrapped
  std::string link;
};

Phrase whole(Phrase phrase);

using Row = std::vector<Phrase>;

// All text that is added is escaped here with `harmless`, so no caller can forget to.
class Page {
public:
  explicit Page(TextStyle style) : style_(std::move(style)) {}

  const TextStyle& style() const { return style_; }

  // Adds an empty line, unless the text already ends with one.
  void gap();
  void heading(std::string title);
  void line(unsigned depth, const Row& phrases);
  // Like `line`, but wrapped lines continue at the same depth.
  void paragraph(unsigned depth, const Row& phrases);
  // Each phrase of a row is a column.
  void table(unsigned depth, std::span<const Row> rows);

  // The first `most` items, or all on a verbose page. Follow them with `more`.
  template <class Item>
  std::span<const Item> firstOf(const std::vector<Item>& items, std::size_t most) const {
    return std::span(items).first(style_.verbose ? items.size() : std::min(most, items.size()));
  }
  // Says how many `firstOf` left out, if any.
  void more(unsigned depth, std::size_t total, std::size_t most);

  std::string path(const std::filesystem::path& file) const;
  // "src/a.c:12", linked if the terminal allows.
  Phrase place(const std::filesystem::path& file, std::uint32_t line) const;
  // A saber command line, with `--workspace` if the current command had it.
  std::string command(std::string_view words) const;

  std::string finish() && { return std::move(text_); }

private:
  // `hang` is the column at which wrapped lines continue.
  void add(unsigned depth, Row phrases, std::size_t hang);
  std::string styled(const Phrase& phrase, const std::string& text) const;

  TextStyle style_;
  std::string text_;
};

}  // namespace saber::report
