#include "report/excerpt.h"

#include <algorithm>

namespace saber::report {
namespace {

constexpr std::size_t kMostLinesBefore = 12;
constexpr std::size_t kMostLinesAfter = 12;
// Generated code can have a whole file in one function, or on one line.
constexpr std::size_t kMostLines = 600;
constexpr std::size_t kLongestLine = 1000;

// Whether the line may belong to the declaration below it.
bool leadsIn(std::string_view line) {
  line = trimmed(line);
  if (line.empty() || line.starts_with('#')) return false;
  if (line.starts_with("//") || line.starts_with("/*") || line.starts_with('*')) return true;
  return line.find_first_of(";{}") == std::string_view::npos && !line.ends_with(':');
}

std::ptrdiff_t bracesOpened(std::string_view line) {
  return std::ranges::count(line, '{') - std::ranges::count(line, '}');
}

std::string shortened(std::string_view line) {
  if (line.size() <= kLongestLine) return std::string(line);
  std::size_t end = kLongestLine;
  const auto continuesCharacter = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80;
  };
  while (end > kLongestLine - 3 && continuesCharacter(line[end])) --end;
  return std::string(line.substr(0, end)) + "…";
}

}  // namespace

Excerpt excerptOf(std::span<const std::string_view> lines, std::uint32_t nameLine,
                  std::uint32_t lastCodeLine) {
  if (nameLine == 0 || nameLine > lines.size()) return {};
  const std::size_t name = nameLine - 1;
  std::size_t begin = name;
  while (begin > 0 && name - begin < kMostLinesBefore && leadsIn(lines[begin - 1])) --begin;

  const std::size_t codeEnd = std::clamp<std::size_t>(lastCodeLine, nameLine, lines.size());
  std::size_t end = name;
  std::ptrdiff_t open = 0;
  while (end < codeEnd) open += bracesOpened(lines[end++]);
  while (open > 0 && end < std::min(lines.size(), codeEnd + kMostLinesAfter)) {
    // A brace in a literal can spoil the count, but one in the first column ends any function.
    if (lines[end - 1].starts_with('}')) break;
    open += bracesOpened(lines[end++]);
  }

  Excerpt excerpt{.firstLine = static_cast<std::uint32_t>(begin + 1)};
  for (const std::string_view line : lines.subspan(begin, std::min(end - begin, kMostLines)))
    excerpt.lines.push_back(shortened(line));
  return excerpt;
}

}  // namespace saber::report
