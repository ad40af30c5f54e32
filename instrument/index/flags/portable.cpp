#include "instrument/index/flags/portable.h"

#include <algorithm>

namespace saber::instrument {

namespace {

constexpr std::string_view kIncludeFolderOptions[] = {"-I", "-isystem", "-iquote", "-idirafter"};

}  // namespace

bool namesIncludeFolder(const Argument& flag) {
  return std::ranges::count(kIncludeFolderOptions, flag.option) > 0;
}

Words portableFlags(const std::vector<Argument>& arguments, const std::filesystem::path& directory) {
  constexpr std::string_view kKept[] = {"-D",
                                        "-U",
                                        "-fsigned-char",
                                        "-funsigned-char",
                                        "-fwrapv",
                                        "-fshort-enums",
                                        "-fcommon",
                                        "-fms-extensions",
                                        "-march=",
                                        "-msse",
                                        "-mssse",
                                        "-mavx",
                                        "-mbmi",
                                        "-mpopcnt"};
  const auto absolute = [&](const std::string& path) {
    return (directory / path).lexically_normal().string();
  };
  Words flags;
  for (const Argument& argument : withPreprocessorOptionsUnwrapped(arguments)) {
    const std::string whole = argument.option + argument.value;
    if (argument.role == Role::Standard) {
      if (!argument.value.empty()) flags.push_back(whole);
    } else if (argument.role == Role::InputLanguage) {
      if (languageNamed(argument.value)) flags.push_back(whole);
    } else if (argument.role == Role::ForcedInclude) {
      std::error_code ignored;
      const bool isBeside = std::filesystem::exists(absolute(argument.value), ignored);
      flags.push_back("-include" + (isBeside ? absolute(argument.value) : argument.value));
    } else if (namesIncludeFolder(argument)) {
      flags.push_back(argument.option + absolute(argument.value));
    } else if (std::ranges::any_of(kKept, [&](std::string_view kept) { return whole.starts_with(kept); })) {
      flags.push_back(whole);
    }
  }
  return flags;
}

Words includeFolders(const Words& portable) {
  Words folders;
  for (const Argument& flag : parseArguments(portable)) {
    if (namesIncludeFolder(flag)) folders.push_back(flag.value);
  }
  return folders;
}

std::string systemFolderList(const Words& portable) {
  std::string list;
  for (const Argument& flag : parseArguments(portable)) {
    if (flag.option == "-isystem") list += flag.value + '\n';
  }
  return list;
}

}  // namespace saber::instrument
