#include "report/text/wrap.h"

#include <algorithm>

namespace saber::report {
namespace {

// The runs of spaces at which the line may be broken, apart from its indent.
std::vector<Break> gapsIn(std::string_view line, const std::vector<bool>& unbreakable) {
  std::vector<Break> gaps;
  bool isQuoted = false;
  for (std::size_t at = line.find_first_not_of(' '); at < line.size(); ++at) {
    if (line[at] == '"') isQuoted = !isQuoted;
    if (line[at] == '\\' && isQuoted) {
      ++at;
    } else if (line[at] == ' ' && !isQuoted && !unbreakable[at]) {
      if (gaps.empty() || gaps.back().end != at) gaps.push_back({at, at});
      ++gaps.back().end;
    }
  }
  return gaps;
}

}  // namespace

std::size_t widthOf(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0U) != 0x80; });
}

std::vector<Break> breaksIn(std::string_view line, const std::vector<bool>& unbreakable, std::size_t width,
                            std::size_t hang) {
  const std::vector<Break> gaps = gapsIn(line, unbreakable);
  std::vector<Break> breaks;
  std::size_t column = gaps.empty() ? 0 : widthOf(line.substr(0, gaps.front().start));
  for (std::size_t index = 0; index < gaps.size(); ++index) {
    const auto [start, end] = gaps[index];
    const std::size_t next = index + 1 < gaps.size() ? gaps[index + 1].start : line.size();
    const std::size_t word = widthOf(line.substr(end, next - end));
    column += end - start;
    if (column + word > width && column > hang) {
      breaks.push_back(gaps[index]);
      column = hang;
    }
    column += word;
  }
  return breaks;
}

}  // namespace saber::report
