// Models of the functions that parse and print numbers, and of the arithmetic that can overflow or that
// writes through a pointer.
#include <math.h>

#include <cerrno>
#include <cstdlib>
#include <cwchar>
#include <limits>
#include <utility>

#include "runtime/guards/libc_models/c17_parsers.h"
#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/format.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

constexpr std::uint64_t kFuelPerParse = 8;

// The result of ecvt and fcvt, which is long enough for any double.
constexpr std::size_t kMostDigits = 400;
char* digitText = nullptr;

// How far the real function reads is known only afterwards. So the text is only peeked at before, and the
// check comes then. Reading too far is harmless meanwhile.
template <auto kParse, class Char, class... Base>
auto parse(const Char* text, Char** end, Base... base) {
  constexpr std::size_t kLongestNumber = 512;
  checkReadThrough(text, 0);
  peekText(text, kLongestNumber);
  Char* stop = const_cast<Char*>(text);
  const auto number = kParse(text, &stop, base...);
  checkReadThrough(text, stop - text);
  burn(kFuelPerParse + (stop - text));
  if (end != nullptr) storeChecked(end, stop);
  return number;
}

// Since C23, the bases 0 and 2 accept the prefix "0b". The C library of this machine may be older.
template <class Integer, class Char, Integer (*kParse)(const Char*, Char**, int)>
Integer parseC23(const Char* text, Char** end, int base) {
  const Char* next = text;
  while (*next == ' ' || (*next >= '\t' && *next <= '\r')) ++next;
  const bool isNegative = *next == '-';
  if (*next == '-' || *next == '+') ++next;
  const auto isBit = [](Char digit) { return digit == '0' || digit == '1'; };
  if ((base != 0 && base != 2) || next[0] != '0' || (next[1] != 'b' && next[1] != 'B') || !isBit(next[2]))
    return kParse(text, end, base);

  // Parse a copy that has neither the prefix nor leading zeros. More digits than it holds overflow anyway.
  Char digits[2 + 8 * sizeof(Integer) + 2] = {isNegative ? '-' : '+', '0'};
  std::size_t size = 2;
  for (next += 2; isBit(*next); ++next) {
    if ((size > 2 || *next == '1') && size + 1 < std::size(digits)) digits[size++] = *next;
  }
  *end = const_cast<Char*>(next);
  return kParse(digits, nullptr, 2);
}

// Unlike strtol, these are undefined for a number that does not fit.
template <class Integer>
Integer parseDecimal(const char* text) {
  const int before = std::exchange(errno, 0);
  const long number = parse<c17::strtol, char>(text, nullptr, 10);
  if (errno == ERANGE || !std::in_range<Integer>(number)) endRun(Ending::Overflowed, Cause::Overflows);
  errno = before;
  return static_cast<Integer>(number);
}

template <class Integer>
Integer absolute(Integer number) {
  if (number == std::numeric_limits<Integer>::min()) endRun(Ending::Overflowed, Cause::Overflows);
  return number < 0 ? -number : number;
}

template <class Real, class Part, Real (*kSplit)(Real, Part*)>
Real split(Real number, Part* part) {
  checkWrite(part, sizeof *part);
  return kSplit(number, part);
}

template <class Real, Real (*kDivide)(Real, Real, int*)>
Real remainderAndQuotient(Real dividend, Real divisor, int* quotient) {
  checkWrite(quotient, sizeof *quotient);
  return kDivide(dividend, divisor, quotient);
}

template <class Real, void (*kBoth)(Real, Real*, Real*)>
void sineAndCosine(Real angle, Real* sine, Real* cosine) {
  checkWrite(sine, sizeof *sine);
  checkWrite(cosine, sizeof *cosine);
  kBoth(angle, sine, cosine);
}

char* printSignificant(double number, int digits, char* to) {
  requireStackSpace();
  burn(kFuelPerConversion);
  char text[32];  // gcvt prints at most 17 digits
  return writeText(to, std::string_view(gcvt(number, digits, text))), to;
}

template <int (*kSplit)(double, int, int*, int*, char*, std::size_t)>
char* printDigits(double number, int count, int* point, int* isNegative) {
  requireStackSpace();
  burn(kFuelPerConversion);
  checkWrite(point, sizeof *point);
  checkWrite(isNegative, sizeof *isNegative);
  kSplit(number, count, point, isNegative, digitText, kMostDigits);
  return digitText;
}

}  // namespace

void addNumberFunctions() {
  provide({"strtol", "strtoll", "strtoq", "strtoimax", "strtol_l", "strtoll_l"},
          parse<c17::strtol, char, int>);
  provide({"strtoul", "strtoull", "strtouq", "strtoumax", "strtoul_l", "strtoull_l"},
          parse<c17::strtoul, char, int>);
  provide({"strtof", "strtof_l"}, parse<strtof, char>);
  provide({"strtod", "strtod_l"}, parse<strtod, char>);
  provide({"strtold", "strtold_l"}, parse<strtold, char>);
  provide({"wcstol", "wcstoll", "wcstoimax", "wcstol_l", "wcstoll_l"}, parse<c17::wcstol, wchar_t, int>);
  provide({"wcstoul", "wcstoull", "wcstoumax", "wcstoul_l", "wcstoull_l"}, parse<c17::wcstoul, wchar_t, int>);
  provide({"wcstof"}, parse<wcstof, wchar_t>);
  provide({"wcstod"}, parse<wcstod, wchar_t>);
  provide({"wcstold"}, parse<wcstold, wchar_t>);
  provide({"__isoc23_strtol", "__isoc23_strtoll", "__isoc23_strtoimax", "__isoc23_strtol_l",
           "__isoc23_strtoll_l"},
          parse<parseC23<long, char, c17::strtol>, char, int>);
  provide({"__isoc23_strtoul", "__isoc23_strtoull", "__isoc23_strtoumax", "__isoc23_strtoul_l",
           "__isoc23_strtoull_l"},
          parse<parseC23<unsigned long, char, c17::strtoul>, char, int>);
  provide({"__isoc23_wcstol", "__isoc23_wcstoll", "__isoc23_wcstoimax", "__isoc23_wcstol_l",
           "__isoc23_wcstoll_l"},
          parse<parseC23<long, wchar_t, c17::wcstol>, wchar_t, int>);
  provide({"__isoc23_wcstoul", "__isoc23_wcstoull", "__isoc23_wcstoumax", "__isoc23_wcstoul_l",
           "__isoc23_wcstoull_l"},
          parse<parseC23<unsigned long, wchar_t, c17::wcstoul>, wchar_t, int>);
  provide({"atoi"}, parseDecimal<int>);
  provide({"atol", "atoll"}, parseDecimal<long>);
  provide({"atof"}, +[](const char* text) { return parse<strtod, char>(text, nullptr); });

  digitText = libraryBuffer(kMostDigits);
  provide({"gcvt"}, printSignificant);
  provide({"ecvt"}, printDigits<ecvt_r>);
  provide({"fcvt"}, printDigits<fcvt_r>);

  provide({"abs"}, absolute<int>);
  provide({"labs", "llabs", "imaxabs"}, absolute<long>);

  provide({"frexpf"}, split<float, int, frexpf>);
  provide({"frexp"}, split<double, int, frexp>);
  provide({"frexpl"}, split<long double, int, frexpl>);
  provide({"modff"}, split<float, float, modff>);
  provide({"modf"}, split<double, double, modf>);
  provide({"modfl"}, split<long double, long double, modfl>);
  provide({"lgammaf_r"}, split<float, int, lgammaf_r>);
  provide({"lgamma_r"}, split<double, int, lgamma_r>);
  provide({"remquof"}, remainderAndQuotient<float, remquof>);
  provide({"remquo"}, remainderAndQuotient<double, remquo>);
  provide({"sincosf"}, sineAndCosine<float, sincosf>);
  provide({"sincos"}, sineAndCosine<double, sincos>);
}

}  // namespace saber::guards
