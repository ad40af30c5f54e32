// Models of the functions that parse numbers, and of the arithmetic that can overflow or that writes through
// a pointer.
#include <math.h>

#include <cerrno>
#include <cstdlib>
#include <cwchar>
#include <limits>
#include <utility>

#include "runtime/guards/libc_models/checked_text.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

constexpr std::uint64_t kFuelPerParse = 8;

// How far the real function reads is known only afterwards, so the check comes then. Reading too far is
// harmless meanwhile.
template <auto kParse, class Char, class... Base>
auto parse(const Char* text, Char** end, Base... base) {
  checkReadThrough(text, 0);
  Char* stop = const_cast<Char*>(text);
  const auto number = kParse(text, &stop, base...);
  checkReadThrough(text, stop - text);
  burn(kFuelPerParse + (stop - text));
  if (end != nullptr) storeChecked(end, stop);
  return number;
}

// Unlike strtol, these are undefined for a number that does not fit.
template <class Integer>
Integer parseDecimal(const char* text) {
  const int before = std::exchange(errno, 0);
  const long number = parse<strtol, char>(text, nullptr, 10);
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

}  // namespace

void addNumberFunctions() {
  provide({"strtol", "strtoll", "strtoq", "strtoimax"}, parse<strtol, char, int>);
  provide({"strtoul", "strtoull", "strtouq", "strtoumax"}, parse<strtoul, char, int>);
  provide({"strtof"}, parse<strtof, char>);
  provide({"strtod"}, parse<strtod, char>);
  provide({"strtold"}, parse<strtold, char>);
  provide({"wcstol", "wcstoll", "wcstoimax"}, parse<wcstol, wchar_t, int>);
  provide({"wcstoul", "wcstoull", "wcstoumax"}, parse<wcstoul, wchar_t, int>);
  provide({"wcstof"}, parse<wcstof, wchar_t>);
  provide({"wcstod"}, parse<wcstod, wchar_t>);
  provide({"wcstold"}, parse<wcstold, wchar_t>);
  provide({"atoi"}, parseDecimal<int>);
  provide({"atol", "atoll"}, parseDecimal<long>);
  provide({"atof"}, +[](const char* text) { return parse<strtod, char>(text, nullptr); });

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
