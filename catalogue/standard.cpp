#include "catalogue/standard.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "instrument/index/compilation.h"

namespace saber::catalogue {
namespace {

using Family = Standard::Family;
using instrument::Language;
using instrument::Role;

// Indexed by Family.
constexpr std::array<std::string_view, 5> kFamilyNames = {"c++", "c", "posix", "gnu", "builtin"};

// How the value of a -std= flag ends, for each edition.
constexpr std::pair<std::string_view, std::uint16_t> kEditions[] = {
    {"89", 1989}, {"90", 1989}, {"199409", 1989}, {"98", 1998}, {"99", 1999}, {"9x", 1999},
    {"03", 2003}, {"0x", 2011}, {"11", 2011},     {"1x", 2011}, {"14", 2014}, {"1y", 2014},
    {"17", 2017}, {"18", 2017}, {"1z", 2017},     {"20", 2020}, {"2a", 2020}, {"23", 2023},
    {"2b", 2023}, {"2x", 2023}, {"26", 2026},     {"2c", 2026}, {"2y", 2026}};

// The edition that clang takes for both languages if no flag names one.
constexpr std::uint16_t kDefaultYear = 2017;

std::optional<std::uint16_t> yearOf(std::string_view standard) {
  for (const auto& [ending, year] : kEditions) {
    if (standard.ends_with(ending)) return year;
  }
  return std::nullopt;
}

// The edition of C whose library this edition of C++ includes.
std::uint16_t cYearInCxx(std::uint16_t year) {
  if (year >= 2017) return 2011;
  return year >= 2011 ? 1999 : 1989;
}

bool defines(const std::vector<instrument::Argument>& arguments, std::string_view macro) {
  return std::ranges::any_of(arguments, [&](const instrument::Argument& argument) {
    return argument.option == "-D" && argument.value.substr(0, argument.value.find('=')) == macro;
  });
}

}  // namespace

std::string nameOf(Standard standard) {
  const std::string_view family = kFamilyNames.at(static_cast<std::size_t>(standard.family));
  return standard.year == 0 ? std::string(family) : fmt::format("{}{:02}", family, standard.year % 100);
}

std::optional<Standard> standardNamed(std::string_view name) {
  for (std::size_t family = 0; family < kFamilyNames.size(); ++family) {
    Standard standard{static_cast<Family>(family)};
    if (standard.family <= Family::C) standard.year = yearOf(name).value_or(0);
    if (nameOf(standard) == name) return standard;
  }
  return std::nullopt;
}

bool Dialect::has(Standard standard) const {
  const bool isCxx = language == Language::Cxx;
  const bool hasLibrary = isHosted || standard.year == 0;
  switch (standard.family) {
    case Family::Cxx:
      return hasLibrary && isCxx && standard.year <= year;
    case Family::C:
      return hasLibrary && standard.year <= (isCxx ? cYearInCxx(year) : year);
    case Family::Posix:
      return isHosted && hasPosix;
    case Family::Gnu:
      return isHosted && hasGnu;
    case Family::Builtin:
      break;
  }
  return true;
}

Dialect dialectOf(const Unit& unit, const store::FlagsByDigest& flagsByDigest) {
  const auto stored = flagsByDigest.find(unit.digest);
  const instrument::Words flags = stored == flagsByDigest.end() ? instrument::Words() : stored->second;
  const std::vector<instrument::Argument> arguments = instrument::parseArguments(flags);
  const std::optional<Language> stated = instrument::statedLanguage(arguments);
  Dialect dialect{stated.value_or(instrument::languageOfSource(unit.source).value_or(Language::Cxx)),
                  kDefaultYear};
  const bool isCxx = dialect.language == Language::Cxx;
  for (const instrument::Argument& argument : arguments) {
    if (argument.role != Role::Standard || !instrument::isStandardOf(argument, dialect.language)) continue;
    // The flag without a value is -ansi.
    dialect.year = yearOf(argument.value).value_or(isCxx ? 1998 : 1989);
    dialect.hasPosix = argument.value.starts_with("gnu");
  }
  // Compilers of C++ define _GNU_SOURCE by themselves.
  dialect.hasGnu = isCxx || defines(arguments, "_GNU_SOURCE");
  dialect.hasPosix |= dialect.hasGnu || defines(arguments, "_DEFAULT_SOURCE") ||
                      defines(arguments, "_POSIX_C_SOURCE") || defines(arguments, "_XOPEN_SOURCE");
  dialect.isHosted = std::ranges::count(flags, "-ffreestanding") == 0;
  return dialect;
}

}  // namespace saber::catalogue
