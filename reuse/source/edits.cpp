#include "reuse/source/edits.h"

#include <algorithm>

namespace saber::reuse {

std::string edited(std::string_view source, std::size_t begin, std::size_t end, std::vector<Edit> edits) {
  std::ranges::sort(edits, [](const Edit& left, const Edit& right) {
    return std::pair(left.begin, right.end) < std::pair(right.begin, left.end);
  });
  std::string text;
  for (const Edit& edit : edits) {
    if (edit.begin < begin || edit.end > end) continue;
    text.append(source.substr(begin, edit.begin - begin)).append(edit.text);
    begin = edit.end;
  }
  return text.append(source.substr(begin, end - begin));
}

}  // namespace saber::reuse
