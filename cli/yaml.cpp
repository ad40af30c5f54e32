#include "cli/yaml.h"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <new>

namespace saber::cli::yaml {
namespace {

// The two levels are the file itself and a command's section in it.
constexpr unsigned kDeepestMap = 2;

constexpr const char* kQuoteIt = "put a value that starts with *, !, &, [ or { in quotes";

class Parser {
public:
  explicit Parser(std::string_view text) : text_(text) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    const char* start = text.empty() ? "" : text.data();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(start), text.size());
  }
  ~Parser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;

  std::vector<Entry> file() {
    next();
    std::vector<Entry> entries;
    while (next() == YAML_DOCUMENT_START_EVENT) {
      if (next() == YAML_MAPPING_START_EVENT) {
        if (!entries.empty()) refuse("a second document starts here; remove the `---`");
        entries = map(1);
      } else if (!isNull()) {
        refuse("expected `option: value`, with a space after the colon");
      }
      next();
    }
    return entries;
  }

private:
  std::vector<Entry> map(unsigned depth) {
    if (depth > kDeepestMap) refuse("expected a value or a list here");
    std::vector<Entry> entries;
    while (next() != YAML_MAPPING_END_EVENT) {
      Entry& entry = entries.emplace_back(Entry{.key = scalar()});
      next();
      if (event_.type == YAML_MAPPING_START_EVENT) {
        entry.kind = EntryKind::Map;
        entry.entries = map(depth + 1);
      } else if (event_.type == YAML_SEQUENCE_START_EVENT) {
        entry.kind = EntryKind::List;
        while (next() != YAML_SEQUENCE_END_EVENT) entry.values.push_back(scalar());
      } else if (!isNull()) {
        entry.kind = EntryKind::Value;
        entry.values = {scalar()};
      }
    }
    return entries;
  }

  Scalar scalar() const {
    if (event_.type != YAML_SCALAR_EVENT || isDecorated())
      refuse(fmt::format("expected a plain value; {}", kQuoteIt));
    if (value().find('\0') != std::string_view::npos) refuse("a value holds a null character");
    return {std::string(value()), event_.start_mark.line + 1};
  }

  std::string_view value() const {
    return {reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length};
  }

  // YAML reads `!vendor` as a tag and `&x` as an anchor, and would silently drop them from the value.
  bool isDecorated() const {
    return event_.data.scalar.tag != nullptr || event_.data.scalar.anchor != nullptr;
  }

  bool isNull() const {
    return event_.type == YAML_SCALAR_EVENT && event_.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           !isDecorated() && (value().empty() || value() == "~" || value() == "null");
  }

  yaml_event_type_t next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) explainFailure();
    return event_.type;
  }

  [[noreturn]] void explainFailure() const {
    const std::string problem = parser_.problem != nullptr ? parser_.problem : "out of memory";
    if (parser_.error == YAML_READER_ERROR) {
      throw Error(1 + std::ranges::count(text_.substr(0, parser_.problem_offset), '\n'),
                  problem + "; save the file as UTF-8");
    }
    const std::string_view context = parser_.context != nullptr ? parser_.context : "";
    // libyaml notices these errors only on a later line, so report the line where the construct starts.
    const bool isUnfinished = context.ends_with("simple key") || context.ends_with("quoted scalar") ||
                              context.ends_with("flow sequence");
    const bool hasTab = text_.find("\n\t") != std::string_view::npos;
    const char* cure = context.ends_with("alias") ? kQuoteIt
                       : hasTab                   ? "indent with spaces, not tabs"
                                                  : "check its colons, quotes and indents";
    throw Error((isUnfinished ? parser_.context_mark : parser_.problem_mark).line + 1,
                fmt::format("this is not valid YAML ({}); {}", problem, cure));
  }

  [[noreturn]] void refuse(const std::string& cause) const { throw Error(event_.start_mark.line + 1, cause); }

  std::string_view text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

}  // namespace

std::vector<Entry> parse(std::string_view text) {
  return Parser(text).file();
}

}  // namespace saber::cli::yaml
