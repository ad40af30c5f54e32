#include "core/demangle.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace saber {

std::string demangled(const std::string& mangled) {
  const std::unique_ptr<char, decltype(&std::free)> plain(
      __cxxabiv1::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), &std::free);
  return plain ? plain.get() : mangled;
}

}  // namespace saber
