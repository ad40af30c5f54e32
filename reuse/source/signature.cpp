#include "reuse/source/signature.h"

#include <algorithm>

namespace saber::reuse {
namespace {

bool isBuiltInType(const Token& token) {
  return isOneOf(token, {"void", "bool", "_Bool", "char", "short", "int", "long", "float", "double", "signed",
                         "unsigned"});
}

bool isLower(char c) {
  return c >= 'a' && c <= 'z';
}

// If the comma at `at` is followed by a default template argument such as `std::allocator<T>`, the index of
// that argument's last token.
std::optional<std::size_t> endOfDefaultArgument(Tokens type, std::size_t at) {
  if (at + 3 >= type.size() ||
      !isOneOf(type[at + 3], {"allocator", "char_traits", "less", "hash", "equal_to", "default_delete"}))
    return std::nullopt;
  int depth = 0;
  for (at += 4; at < type.size(); ++at) {
    depth += (type[at] == "<") - (type[at] == ">");
    if (depth == 0) break;
  }
  return at;
}

std::string plainType(Tokens parameter) {
  std::string type;
  bool hasType = false;
  int angles = 0;
  for (std::size_t at = 0; at < parameter.size() && parameter[at] != "="; ++at) {
    const Token& token = parameter[at];
    const bool isQualifier = at + 1 < parameter.size() && parameter[at + 1] == "::";
    if (isQualifier || isOneOf(token, {"::", "&", "&&", "const", "volatile", "restrict", "__restrict",
                                       "struct", "class", "enum", "union"}))
      continue;
    angles += (token == "<") - (token == ">");
    if (const auto end = token == "," ? endOfDefaultArgument(parameter, at) : std::nullopt) {
      at = *end;
    } else if (token == "[") {
      type += '*';
      at = closerOf(parameter, at);
    } else if (token == "int" &&
               (type.ends_with("unsigned") || type.ends_with("long") || type.ends_with("short"))) {
      continue;
    } else if (!token.isWord() || angles > 0 || isBuiltInType(token) || !hasType) {
      if (token.isWord() && !type.empty() && isLower(type.back())) type += ' ';
      type += token == "_Bool" ? "bool" : token.text;
      hasType |= token.isWord();
    }
  }
  return type == "basic_string<char>" ? "string" : type;
}

}  // namespace

std::optional<std::size_t> parameterListIn(Tokens head) {
  std::optional<std::size_t> afterCapitals;
  int angles = 0;
  for (std::size_t at = 0; at < head.size() && head[at] != "="; ++at) {
    if (head[at] == "operator") {
      const auto open = std::find(head.begin() + std::min(at + 2, head.size()), head.end(), "(");
      return open == head.end() ? std::nullopt : std::optional<std::size_t>(open - head.begin());
    }
    angles += (head[at] == "<") - (head[at] == ">");
    if (!head[at].opens()) continue;
    const bool isPointer = at + 1 < head.size() && head[at + 1] == "*";
    if (head[at] == "(" && at > 0 && angles <= 0 && !isPointer) {
      const Token& name = head[at - 1];
      const bool isName = name.isWord() && !isBuiltInType(name) &&
                          !isOneOf(name, {"__attribute__", "__declspec", "decltype", "alignas", "noexcept"});
      // A name in capitals may be a macro, as in `EXPORT(int) parse(char* text)`. It counts as the function's
      // name only if no better one follows.
      if (name == ">" || (isName && std::ranges::any_of(name.text, isLower))) return at;
      if (isName && afterCapitals.value_or(1) == 1) afterCapitals = at;
    }
    at = closerOf(head, at);
  }
  return afterCapitals;
}

std::string qualifiedNameEndingAt(Tokens head, std::size_t last) {
  std::string name;
  while (true) {
    for (int angles = 0; last > 0 && (angles > 0 || head[last] == ">"); --last)
      angles += (head[last] == ">") - (head[last] == "<");
    name.insert(0, head[last].text);
    if (last > 0 && head[last - 1] == "~") name.insert(0, head[--last].text);
    if (last < 2 || head[last - 1] != "::") return name;
    name.insert(0, "::");
    last -= 2;
  }
}

std::string functionNameBefore(Tokens head, std::size_t open) {
  const std::size_t keyword = std::find(head.begin(), head.begin() + open, "operator") - head.begin();
  std::string name = qualifiedNameEndingAt(head, std::min(keyword, open - 1));
  for (std::size_t at = keyword + 1; at < open; ++at)
    name.append(head[at].isWord() ? " " : "").append(head[at].text);
  return name;
}

std::optional<Signature> parseSignature(std::string_view text) {
  const std::vector<Token> tokens = tokenise(text);
  const auto open = parameterListIn(tokens);
  if (!open) return std::nullopt;
  const std::size_t close = closerOf(tokens, *open);
  if (tokens[close] != ")") return std::nullopt;
  Signature signature{functionNameBefore(tokens, *open)};
  for (const Tokens parameter : splitAtCommas(Tokens(tokens).subspan(*open + 1, close - *open - 1), true)) {
    if (std::string type = plainType(parameter); type != "void")
      signature.parameters.push_back(std::move(type));
  }
  return signature;
}

}  // namespace saber::reuse
