#include "reuse/source/name_words.h"

#include <algorithm>
#include <cctype>

namespace saber::reuse {
namespace {

bool isUpper(char c) {
  return c >= 'A' && c <= 'Z';
}

bool isLower(char c) {
  return c >= 'a' && c <= 'z';
}

}  // namespace

std::vector<std::string> wordsOfName(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const auto isPart = [&](std::size_t index) {
      return std::isalnum(static_cast<unsigned char>(name[index])) != 0;
    };
    if (!isPart(at)) continue;
    const bool startsWord =
        at == 0 || !isPart(at - 1) ||
        (isUpper(name[at]) && (!isUpper(name[at - 1]) || (at + 1 < name.size() && isLower(name[at + 1]))));
    if (startsWord) words.emplace_back();
    words.back() += static_cast<char>(std::tolower(name[at]));
  }
  return words;
}

std::string camelCase(std::string_view name) {
  std::string camel;
  for (std::string& word : wordsOfName(name)) {
    word[0] = static_cast<char>(std::toupper(word[0]));
    camel += word;
  }
  return camel.empty() || !isUpper(camel[0]) ? "Function" + camel : camel;
}

double jaccard(const std::set<std::string>& left, const std::set<std::string>& right) {
  const std::size_t shared =
      std::ranges::count_if(left, [&](const std::string& item) { return right.contains(item); });
  return shared == 0 ? 0
                     : static_cast<double>(shared) / static_cast<double>(left.size() + right.size() - shared);
}

double nameLikeness(std::string_view left, std::string_view right) {
  const auto setOf = [](std::string_view name) {
    const std::vector<std::string> words = wordsOfName(name);
    return std::set(words.begin(), words.end());
  };
  return jaccard(setOf(left), setOf(right));
}

}  // namespace saber::reuse
