// The standard that first has a library function, and whether a source file may use that function.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/serialize.h"
#include "instrument/index/flags/arguments.h"
#include "store/unit_flags.h"

namespace saber::catalogue {

struct Standard {
  // Of two functions that do the same, the one whose family comes first is offered. The numbers are stored.
  enum class Family : std::uint8_t { Cxx, C, Posix, Gnu, Builtin };
  Family family = Family::C;
  // The edition of C or C++, such as 2011. It is 0 for code that needs only the language.
  std::uint16_t year = 0;
  SABER_SERIALIZE(family, year)
};

// The names are "c99", "c++17" and the like, "c", "c++", "posix", "gnu" and "builtin".
std::optional<Standard> standardNamed(std::string_view name);
std::string nameOf(Standard standard);

// What one source file is compiled as.
struct Dialect {
  instrument::Language language = instrument::Language::C;
  std::uint16_t year = 0;
  bool hasPosix = true;  // the headers declare what POSIX adds to them
  bool hasGnu = false;   // they also declare glibc's own extensions
  bool isHosted = true;  // there is a standard library

  bool has(Standard standard) const;
};

Dialect dialectOf(const Unit& unit, const store::FlagsByDigest& flagsByDigest);

}  // namespace saber::catalogue
