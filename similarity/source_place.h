// Tells which functions were compiled from one definition in the source: the instances of a template, or the
// copies of a header's function in several code bases.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/qualified_names.h"
#include "core/unit.h"

namespace saber::similarity {

struct SourcePlace {
  std::string_view file;
  std::uint32_t line = 0;
  std::string name;  // without template arguments; one macro can define several functions on one line

  auto operator<=>(const SourcePlace&) const = default;
};

// The result refers to the function, which must outlive it.
inline SourcePlace sourcePlaceOf(const Function& function) {
  return {function.file, function.line, withoutTemplateArguments(function.name)};
}

inline bool isOneSource(const Function& one, const Function& other) {
  // Nearly all pairs differ in their lines, which are much cheaper to compare.
  return one.line == other.line && sourcePlaceOf(one) == sourcePlaceOf(other);
}

}  // namespace saber::similarity
