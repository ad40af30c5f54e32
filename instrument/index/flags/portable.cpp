#include "instrument/index/flags/portable.h"

#include <algorithm>

namespace saber::instrument {

Words portableFlags(const std::vector<Argument>& arguments, const std::filesystem::path& directory) {
  constexpr std::string_view kKept[] = {"-fsigned-char", "-funsigned-char", "-fwrapv", "-fshort-enums",
                                        "-fcommon",      "-fms-extensions", "-march=", "-msse",
                                        "-mssse",        "-mavx",           "-mbmi",   "-mpopcnt"};
  const auto absolute = [&](const std::string& path) {
    return (directory / path).lexically_normal().string();
  };
  Words flags;
  for (const Argument& argument : arguments) {
    const std::string& word = argument.words.front();
    if (argument.role == Role::Standard) {
      if (!argument.value.empty()) flags.push_back("-std=" + argument.value);
    } else if (argument.role == Role::InputLanguage) {
      if (languageNamed(argument.value)) flags.push_back("-x" + argument.value);
    } else if (argument.role == Role::ForcedInclude) {
      std::error_code ignored;
      const bool isBeside = std::filesystem::exists(absolute(argument.value), ignored);
      flags.push_back("-include" + (isBeside ? absolute(argument.value) : argument.value));
    } else if (argument.role != Role::Meaningful) {
      continue;
    } else if (word.starts_with("-D") || word.starts_with("-U")) {
      flags.push_back(word.substr(0, 2) + argument.value);
    } else if (std::ranges::any_of(kKept, [&](std::string_view kept) { return word.starts_with(kept); })) {
      flags.push_back(word);
    }
    for (const char* search : {"-I", "-isystem", "-iquote", "-idirafter"}) {
      if (word.starts_with(search)) flags.push_back(search + absolute(argument.value));
    }
  }
  return flags;
}

}  // namespace saber::instrument
