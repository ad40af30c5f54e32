#include "core/type_names.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include <vector>

#include "core/text.h"

namespace saber {
namespace {

constexpr std::string_view kStd = "std::";

struct Defaults {
  std::string_view templates;  // each between spaces
  std::size_t required;
  // The templates that the next arguments default to. All but the allocator take the first argument.
  std::array<std::string_view, 3> next;
};

constexpr Defaults kDefaults[] = {
    {" vector deque list forward_list ", 1, {"allocator"}},
    {" set multiset ", 1, {"less", "allocator"}},
    {" map multimap ", 2, {"less", "allocator"}},
    {" unordered_set unordered_multiset ", 1, {"hash", "equal_to", "allocator"}},
    {" unordered_map unordered_multimap ", 2, {"hash", "equal_to", "allocator"}},
    {" basic_string basic_string_view basic_istream basic_ostream ", 1, {"char_traits", "allocator"}},
    {" stack queue ", 1, {"deque"}},
    {" priority_queue ", 1, {"vector", "less"}},
    {" unique_ptr ", 1, {"default_delete"}},
};

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos;)
    text.replace(at, from.size(), to);
}

bool isDefault(const Defaults& defaults, const std::vector<std::string>& arguments) {
  const std::size_t last = arguments.size() - 1;
  if (last < defaults.required || last - defaults.required >= defaults.next.size()) return false;
  const std::string_view name = defaults.next[last - defaults.required];
  const std::string start = std::string(kStd).append(name) + '<';
  return name == "allocator" ? arguments[last].starts_with(start)
                             : arguments[last] == start + arguments[0] + '>';
}

// `text` has "std::" at `start`.
void shorten(std::string& text, std::size_t start) {
  const std::size_t open = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", start + kStd.size());
  if (open == std::string::npos || text[open] != '<') return;
  const std::string name = text.substr(start + kStd.size(), open - start - kStd.size());
  const auto* defaults = std::ranges::find_if(kDefaults, [&](const Defaults& each) {
    return each.templates.find(' ' + name + ' ') != std::string_view::npos;
  });
  if (defaults == std::end(kDefaults)) return;

  std::vector<std::string> arguments(1);
  std::size_t close = open + 1;
  for (int depth = 0; close < text.size() && (depth > 0 || text[close] != '>'); ++close) {
    depth += (text[close] == '<' || text[close] == '(') - (text[close] == '>' || text[close] == ')');
    if (depth == 0 && text.compare(close, 2, ", ") == 0) {
      arguments.emplace_back();
      ++close;
    } else {
      arguments.back() += text[close];
    }
  }
  if (close == text.size()) return;
  while (isDefault(*defaults, arguments)) arguments.pop_back();
  constexpr std::string_view kBasic = "basic_";
  const bool hasAlias = name.starts_with(kBasic) && arguments.size() == 1 && arguments[0] == "char";
  text.replace(start + kStd.size(), close + 1 - start - kStd.size(),
               hasAlias ? name.substr(kBasic.size()) : name + '<' + join(arguments, ", ") + '>');
}

}  // namespace

std::string withoutDefaultArguments(std::string text) {
  replaceAll(text, "std::__cxx11::", kStd);
  replaceAll(text, "(anonymous namespace)::", "");
  replaceAll(text, "> >", ">>");
  // From the right, so that arguments are short before they are compared.
  for (std::size_t at = text.size(); at > 0 && (at = text.rfind(kStd, at - 1)) != std::string::npos;) {
    const auto before = static_cast<unsigned char>(at == 0 ? ' ' : text[at - 1]);
    if (std::isalnum(before) == 0 && before != '_' && before != ':') shorten(text, at);
  }
  return text;
}

}  // namespace saber
