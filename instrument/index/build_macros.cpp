#include "instrument/index/build_macros.h"

#include <fmt/core.h>

#include <algorithm>

namespace saber::instrument {
namespace {

bool isTextMacro(std::string_view name) {
  const auto isCapital = [](char c) { return (c >= 'A' && c <= 'Z') || c == '_'; };
  return std::ranges::all_of(name, isCapital) && (name.starts_with("PACKAGE") || name.ends_with("PACKAGE") ||
                                                  name == "VERSION" || name.ends_with("DIR"));
}

std::string flagFor(std::string_view name) {
  return fmt::format("-D{0}=\"{0}\"", name);
}

}  // namespace

Words placeholderFlags(const Words& undeclaredNames) {
  Words flags;
  for (const std::string& name : undeclaredNames) {
    if (isTextMacro(name) && std::ranges::count(flags, flagFor(name)) == 0) flags.push_back(flagFor(name));
  }
  if (!flags.empty()) append(flags, {"-Werror=int-conversion", "-Werror=pointer-integer-compare"});
  return flags;
}

std::optional<std::string> placeholderName(std::string_view flag) {
  if (!flag.starts_with("-D")) return std::nullopt;
  const std::string_view name = flag.substr(2, flag.find('=') - 2);
  return isTextMacro(name) && flag == flagFor(name) ? std::optional(std::string(name)) : std::nullopt;
}

}  // namespace saber::instrument
