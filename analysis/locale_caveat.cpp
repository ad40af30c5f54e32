#include "analysis/locale_caveat.h"

#include <algorithm>
#include <cctype>
#include <regex>
#include <set>

namespace saber::analysis {
namespace {

bool refersTo(const Function& function, const std::set<std::string_view>& symbols) {
  return std::ranges::any_of(function.references,
                             [&](const std::string& symbol) { return symbols.contains(symbol); });
}

// glibc's isalpha and its relatives are macros that mask an entry of a table. Digits are the same in any
// locale.
bool classifiesLetters(const Function& function) {
  const auto isMaskOfLetters = [](std::int64_t mask) {
    return std::ranges::count(
               std::array{_ISupper, _ISlower, _ISalpha, _ISalnum, _ISprint, _ISgraph, _ISpunct}, mask) > 0;
  };
  return refersTo(function, {"__ctype_b_loc"}) &&
         std::ranges::any_of(function.constants.integers, isMaskOfLetters);
}

bool formatsReals(const Function& function) {
  static const std::regex kRealConversion("(^|[^%])%[-+ #0-9.*]*[lL]?[efgEFG]");
  const auto isFormatted = [](std::string_view symbol) {
    return symbol.ends_with("printf") || symbol.ends_with("scanf");
  };
  return std::ranges::any_of(function.references, isFormatted) &&
         std::ranges::any_of(function.constants.strings, [](const std::string& text) {
           return std::regex_search(text, kRealConversion);
         });
}

bool dependsOnLocale(const Program& program, FunctionId id) {
  static const std::set<std::string_view> kSymbols = {"atof",
                                                      "strtod",
                                                      "strtof",
                                                      "strtold",
                                                      "localeconv",
                                                      "nl_langinfo",
                                                      "strftime",
                                                      "strcoll",
                                                      "strxfrm",
                                                      "strcasecmp",
                                                      "strncasecmp",
                                                      "tolower",
                                                      "toupper",
                                                      "isalpha",
                                                      "isalnum",
                                                      "islower",
                                                      "isupper",
                                                      "isprint",
                                                      "isgraph",
                                                      "ispunct",
                                                      "__ctype_tolower_loc",
                                                      "__ctype_toupper_loc",
                                                      "towlower",
                                                      "towupper",
                                                      "mblen",
                                                      "mbtowc",
                                                      "mbrtowc",
                                                      "mbstowcs",
                                                      "wctomb",
                                                      "wcrtomb",
                                                      "wcstombs",
                                                      "wcwidth"};
  return std::ranges::any_of(program.reach(id).functions, [&](FunctionId reached) {
    const Function& function = program.function(reached);
    return refersTo(function, kSymbols) || classifiesLetters(function) || formatsReals(function);
  });
}

bool setsLocale(const CodeBase& codeBase) {
  static const std::set<std::string_view> kSymbols = {"setlocale", "uselocale", "_ZNSt6locale6globalERKS_"};
  return std::ranges::any_of(codeBase.units, [](const Unit& unit) {
    return std::ranges::any_of(unit.functions,
                               [](const Function& function) { return refersTo(function, kSymbols); });
  });
}

}  // namespace

void addLocaleCaveat(const Program& program, evidence::FunctionPair pair, evidence::Comparison& comparison) {
  if (comparison.witness || comparison.samples.empty() || !comparison.searched) return;
  const bool isOfSecond = dependsOnLocale(program, pair[1]);
  if (isOfSecond != dependsOnLocale(program, pair[0]) &&
      setsLocale(program.codeBase(pair[isOfSecond ? 1 : 0])))
    comparison.sides[isOfSecond ? 1 : 0].caveats.push_back(
        {evidence::CaveatKind::Locale, comparison.samples.back()});
}

}  // namespace saber::analysis
