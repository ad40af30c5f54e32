#include "core/qualified_names.h"

#include <cctype>

namespace saber {
namespace {

constexpr std::string_view kOperator = "operator";

bool isIdentifierByte(std::string_view text, std::size_t at) {
  return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
}

// If the name of an operator that contains `<` or `>` starts at `at`, its length; otherwise 0.
std::size_t angledOperatorLength(std::string_view name, std::size_t at) {
  if (!name.substr(at).starts_with(kOperator) || isIdentifierByte(name, at - 1)) return 0;
  const std::string_view rest = name.substr(at + kOperator.size());
  // Clang writes `operator<` with the template argument `int` as "operator<<int>".
  if (rest.starts_with("<<") && isIdentifierByte(rest, 2)) return kOperator.size() + 1;
  for (const std::string_view symbol : {"<=>", "<<=", ">>=", "<<", ">>", "<=", ">=", "->", "<", ">"}) {
    if (rest.starts_with(symbol)) return kOperator.size() + symbol.size();
  }
  return 0;
}

// Calls `visit(offset)` for each character that is outside all template arguments.
template <class Visit>
void forEachOuterCharacter(std::string_view name, Visit visit) {
  std::size_t operatorEnd = 0;
  for (std::size_t at = 0, depth = 0; at < name.size(); ++at) {
    if (depth == 0 && at >= operatorEnd) operatorEnd = at + angledOperatorLength(name, at);
    if (name[at] == '<' && at >= operatorEnd) ++depth;
    if (depth == 0) visit(at);
    if (name[at] == '>' && depth > 0) --depth;
  }
}

}  // namespace

std::string_view lastPart(std::string_view name) {
  std::size_t start = 0;
  forEachOuterCharacter(name, [&](std::size_t at) {
    // All of `operator std::string` is one part.
    if (name.substr(at).starts_with("::") && !name.substr(start).starts_with("operator ")) start = at + 2;
  });
  return name.substr(start);
}

std::string_view qualifierOf(std::string_view name) {
  name.remove_suffix(lastPart(name).size());
  return name.substr(0, name.size() - 2);
}

std::string withoutTemplateArguments(std::string_view name) {
  std::string plain;
  forEachOuterCharacter(name, [&](std::size_t at) { plain += name[at]; });
  return plain;
}

}  // namespace saber
