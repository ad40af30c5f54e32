#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "runtime/guards/guards.h"

namespace saber::guards {
namespace {

std::string demangled(std::string_view mangled) {
  std::string name(mangled);
  const std::unique_ptr<char, decltype(&std::free)> plain(
      __cxxabiv1::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), &std::free);
  return plain ? plain.get() : name;
}

// The demangler would read a C function called `f` as the type float.
std::string symbolName(std::string_view symbol) {
  return symbol.starts_with("_Z") ? demangled(symbol) : std::string(symbol);
}

}  // namespace

std::string describe(const Outcome& outcome) {
  switch (outcome.ending) {
    case Ending::Returned:
      return "returns";
    case Ending::Threw:
      return "throws " + demangled(outcome.detail);
    case Ending::Forbidden:
      return "calls " + symbolName(outcome.detail) + ", which is not allowed";
    case Ending::Unresolved:
      return "uses " + symbolName(outcome.detail) + ", which nothing defines";
    default:
      return std::string(outcome.detail);
  }
}

}  // namespace saber::guards
