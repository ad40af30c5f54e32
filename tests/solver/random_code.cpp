#include "tests/solver/random_code.h"

#include <algorithm>
#include <span>
#include <string_view>

namespace saber::testing {
namespace {

// Patterns that can stand for one another, and the kinds of their parts:
//   v  an integer that depends on a variable, so that clang does not fold it and lose a check
//   e  the same, or a constant
//   k  a small constant
//   r  a real
//   t  something that can be assigned
//   s  statements
struct Family {
  std::string_view parts;
  std::vector<std::string_view> patterns;
};

const Family kVariables{"", {"a", "b", "c", "u", "v", "w", "i", "global"}};
const Family kTargets{"", {"u", "v", "w", "global", "bytes[1]", "bytes[b & 7]", "local[u & 3]", "local[2]"}};
const Family kSmall{"", {"1", "2", "3", "5", "7", "8", "15", "31"}};
const Family kConstants{
    "", {"0", "1", "-1", "2", "9", "100", "255", "256", "65535", "2147483647", "2147483648u", "4294967296"}};
const Family kReals{
    "", {"x", "(x * 0.5f)", "(float)c", "__builtin_fabsf(x)", "(-x)", "(x + 1.0f)", "__builtin_floorf(x)"}};

const Family kSums{"ve", {"($0 + $1)", "($0 - $1)", "($0 & $1)", "($0 | $1)", "($0 ^ $1)"}};
const Family kComparisons{"ve",
                          {"($0 < $1)", "($0 <= $1)", "($0 == $1)", "($0 != $1)", "($0 > $1)", "($0 >= $1)"}};
const Family kLogic{"vv", {"($0 && $1)", "($0 || $1)"}};
const Family kByConstant{"vk", {"($0 * $1)", "($0 / $1)", "($0 % $1)", "($0 << $1)", "($0 >> $1)"}};
const Family kByVariable{
    "vv",
    {"($0 * (char)$1)", "((short)$0 / (char)$1)", "((unsigned char)$0 % (unsigned char)$1)",
     "($0 << ($1 & 63))", "($0 >> ($1 & 31))"}};
const Family kUnary{"v",
                    {"(~$0)", "(-$0)", "(!$0)", "(signed char)$0", "(unsigned short)$0", "(unsigned)$0",
                     "(int)$0", "(long)$0", "__builtin_popcount($0)", "__builtin_bswap32($0)", "clamp($0)"}};
const Family kLoads{"v",
                    {"table[$0 & 7]", "table[$0 & 15]", "bytes[$0 & 7]", "local[$0 & 3]", "local[$0 & 7]"}};
const Family kChoices{"vee", {"($0 ? $1 : $2)", "($0 ? $2 : $1)"}};
const Family kOfReals{"rr",
                      {"($0 < $1)", "($0 <= $1)", "($0 == $1)", "(!($0 > $1))", "((int)$0 + ($1 > 0))"}};
const std::vector<const Family*> kOperations{
    &kSums,       &kSums,       &kSums,  &kSums,  &kComparisons, &kComparisons, &kLogic,  &kByConstant,
    &kByConstant, &kByVariable, &kUnary, &kUnary, &kLoads,       &kChoices,     &kOfReals};

const Family kAssignments{"tv", {"$0 = $1;", "$0 += $1;", "$0 ^= $1;", "$0 |= $1;"}};
const Family kCalls{"v", {"v = outside($0);", "outside($0);", "u += outside($0);"}};
const Family kExits{"ve", {"if ($0) return $1;", "if (!$0) return $1;"}};
const Family kConditionals{"vss", {"if ($0) { $1 } else { $2 }", "if ($0) { $1 } { $2 }"}};
const Family kSwitches{
    "vss", {"switch ($0 & 3) { case 0: $1 break; case 2: $2 }", "switch ($0 & 3) { case 0: $1 case 2: $2 }"}};
const Family kLoops{"ks",
                    {"for (unsigned i = 0; i < (b & $0); i++) { ROUND $1 }",
                     "for (unsigned i = 1; i < (b & $0); i++) { ROUND $1 }",
                     "for (unsigned i = 0; i <= (b & $0); i++) { ROUND $1 }",
                     "for (unsigned i = 0; i < ($0 & 3); i++) { ROUND $1 }"}};
const Family kSequences{"ss", {"$0 $1", "$1 $0"}};
const std::vector<const Family*> kSimpleStatements{&kAssignments, &kAssignments, &kAssignments,
                                                   &kAssignments, &kCalls,       &kExits};
const std::vector<const Family*> kCompoundStatements{&kConditionals, &kLoops, &kSequences, &kSequences,
                                                     &kSwitches};

// The second of each pair behaves as the first does. No expression has a side effect other than failing.
constexpr std::pair<std::string_view, std::string_view> kRewrites[] = {
    {"($0 + $1)", "($1 + $0)"},
    {"($0 & $1)", "(($0 | $1) ^ ($0 ^ $1))"},
    {"($0 | $1)", "(($0 & $1) ^ $0 ^ $1)"},
    {"($0 ^ $1)", "(($0 | $1) & ~($0 & $1))"},
    {"($0 < $1)", "(!($0 >= $1))"},
    {"($0 <= $1)", "($0 < $1 || $0 == $1)"},
    {"($0 == $1)", "(!($0 ^ $1))"},
    {"($0 > $1)", "($1 < $0)"},
    {"($0 && $1)", "(!(!$0 || !$1))"},
    {"($0 || $1)", "($0 ? 1 : $1 != 0)"},
    {"($0 % $1)", "($0 - $0 / $1 * $1)"},
    {"(~$0)", "($0 ^ -1)"},
    {"(signed char)$0", "((int)(($0 & 255) ^ 128) - 128)"},
    {"(unsigned short)$0", "(int)($0 & 65535)"},
    {"clamp($0)", "((int)$0 > 99 ? 99 : (int)$0 < -9 ? -9 : (int)$0)"},
    {"bytes[$0 & 7]", "bytes[(unsigned char)$0 % 8]"},
    {"($0 ? $1 : $2)", "(!$0 ? $2 : $1)"},
    {"$0 = $1;", "{ long copy = $1; $0 = copy; }"},
    {"$0 ^= $1;", "$0 = ($0 | $1) & ~($0 & $1);"},
    {"if ($0) { $1 } else { $2 }", "if (!$0) { $2 } else { $1 }"},
    {"switch ($0 & 3) { case 0: $1 break; case 2: $2 }",
     "if (($0 & 3) == 0) { $1 } else if (!($0 & 1)) { $2 }"},
    {"for (unsigned i = 0; i < (b & $0); i++) { ROUND $1 }",
     "for (unsigned i = 0, left = b & $0; left; left--, i++) { ROUND $1 }"},
    {"for (unsigned i = 1; i < (b & $0); i++) { ROUND $1 }",
     "for (unsigned j = 0; j + 1 < (b & $0); j++) { unsigned i = j + 1; ROUND $1 }"},
};

Code partOfKind(char kind, int depth, Random& random);

Code memberOf(const Family& family, int depth, Random& random) {
  Code code{std::string(random.pick(family.patterns))};
  for (const char kind : family.parts) code.parts.push_back(partOfKind(kind, depth, random));
  return code;
}

Code partOfKind(char kind, int depth, Random& random) {
  if (kind == 'k') return memberOf(kSmall, 0, random);
  if (kind == 'r') return memberOf(kReals, 0, random);
  if (kind == 't') return memberOf(kTargets, 0, random);
  if (kind == 'e' && random.oneIn(2)) return memberOf(kConstants, 0, random);
  if (kind == 's') {
    const bool isCompound = depth > 0 && !random.oneIn(3);
    return isCompound ? memberOf(*random.pick(kCompoundStatements), depth - 1, random)
                      : memberOf(*random.pick(kSimpleStatements), 1, random);
  }
  if (depth == 0 || random.oneIn(4)) return memberOf(kVariables, 0, random);
  return memberOf(*random.pick(kOperations), depth - 1, random);
}

const Family* familyOf(const Code& code) {
  std::vector<const Family*> families{&kVariables, &kSmall, &kConstants, &kReals};
  for (const auto* more : {&kOperations, &kSimpleStatements, &kCompoundStatements})
    families.insert(families.end(), more->begin(), more->end());
  const auto found = std::ranges::find_if(
      families, [&](const Family* family) { return std::ranges::count(family->patterns, code.pattern) > 0; });
  return found == families.end() ? nullptr : *found;
}

bool isReal(const Code& code) {
  return familyOf(code) == &kReals;
}

void collectMutable(Code& code, std::vector<Code*>& found) {
  if (familyOf(code)) found.push_back(&code);
  const bool hasTarget = familyOf(code) == &kAssignments;
  for (Code& part : std::span(code.parts).subspan(hasTarget ? 1 : 0)) collectMutable(part, found);
}

}  // namespace

std::string Code::text() const {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i)
    text += pattern[i] == '$' ? parts[pattern[++i] - '0'].text() : std::string(1, pattern[i]);
  return text;
}

Code randomBody(Random& random) {
  return {"LOCALS $0 $1 return RESULT($2);",
          {partOfKind('s', 2, random), partOfKind('s', 1, random), partOfKind('v', 2, random)}};
}

void rewrite(Code& code, Random& random) {
  for (Code& part : code.parts) rewrite(part, random);
  if (std::ranges::any_of(code.parts, isReal)) return;
  for (const auto& [from, to] : kRewrites) {
    if (code.pattern != from || random.oneIn(3)) continue;
    code.pattern = to;
    return;
  }
}

void mutate(Code& code, Random& random) {
  std::vector<Code*> places;
  collectMutable(code, places);
  Code& place = *random.pick(places);
  const Family& family = std::ranges::any_of(place.parts, isReal) ? kOfReals : *familyOf(place);
  for (const std::string old = place.pattern; place.pattern == old;)
    place.pattern = random.pick(family.patterns);
}

}  // namespace saber::testing
