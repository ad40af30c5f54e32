#include "instrument/wrapper/invocation.h"

#include <algorithm>
#include <span>

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

bool has(const std::vector<Argument>& arguments, Role role) {
  return std::ranges::count(arguments, role, &Argument::role) > 0;
}

bool isStream(std::string_view file) {
  return file == "-" || file.starts_with("/proc/") ||
         (file.starts_with("/dev/") && !file.starts_with("/dev/shm/"));
}

// CMake and Meson run their checks inside these folders, and real compilations outside them.
bool isConfigureCheckFolder(const fs::path& folder) {
  return std::any_of(folder.begin(), folder.end(),
                     [](const fs::path& part) { return part == "CMakeFiles" || part == "meson-private"; });
}

struct Inputs {
  std::vector<fs::path> all;
  std::vector<fs::path> sources;
  bool hasHeader = false;
};

Inputs inputsOf(const std::vector<Argument>& arguments, const fs::path& directory) {
  Inputs inputs;
  std::string language = "none";
  for (const Argument& argument : arguments) {
    if (argument.role == Role::InputLanguage) language = argument.value;
    if (argument.role != Role::Input) continue;
    const fs::path& file = inputs.all.emplace_back(directory / argument.value);
    if (language == "none" ? languageOfSource(file) : languageNamed(language)) inputs.sources.push_back(file);
    if (language == "none" ? isHeader(file) : language.ends_with("-header")) inputs.hasHeader = true;
  }
  return inputs;
}

std::vector<fs::path> outputsOf(const std::vector<Argument>& arguments, const Inputs& inputs,
                                const fs::path& directory) {
  const auto named = std::ranges::find(arguments.rbegin(), arguments.rend(), Role::Output, &Argument::role);
  if (named != arguments.rend()) return {directory / named->value};
  if (!has(arguments, Role::CompileOnly)) return {directory / "a.out"};
  std::vector<fs::path> objects;
  for (const fs::path& source : inputs.sources) {
    objects.push_back(directory / source.filename().replace_extension(".o"));
  }
  return objects;
}

Purpose purposeOf(const std::vector<Argument>& arguments, const Inputs& inputs, const fs::path& directory) {
  const auto isAutoconfTest = [](const fs::path& file) { return file.stem() == "conftest"; };
  if (isConfigureCheckFolder(directory) || std::ranges::any_of(inputs.all, isAutoconfTest))
    return Purpose::ConfigureCheck;
  const auto usesStream = [](const Argument& argument) {
    return (argument.role == Role::Input || argument.role == Role::Output) && isStream(argument.value);
  };
  if (inputs.all.empty() || has(arguments, Role::NoObject) || std::ranges::any_of(arguments, usesStream)) {
    return Purpose::Other;
  }
  if (!inputs.sources.empty()) return Purpose::Compile;
  return inputs.hasHeader ? Purpose::Precompile : Purpose::Link;
}

// Whether this is the last link of a program or library that names a library of Catch2.
bool linksCatch2(const std::vector<Argument>& arguments) {
  const auto isPartialLink = [](const Argument& argument) { return argument.words.front() == "-r"; };
  const auto isCatch2 = [](const Argument& argument) {
    if (argument.option == "-l") return argument.value.starts_with("Catch2");
    return argument.role == Role::Input &&
           fs::path(argument.value).filename().string().starts_with("libCatch2");
  };
  return !has(arguments, Role::CompileOnly) && std::ranges::none_of(arguments, isPartialLink) &&
         std::ranges::any_of(arguments, isCatch2);
}

}  // namespace

Invocation classify(const Words& words, const fs::path& directory) {
  const std::vector<Argument> arguments = parseArguments(expandResponseFiles(words, directory));
  const Inputs inputs = inputsOf(arguments, directory);
  Invocation invocation{.purpose = purposeOf(arguments, inputs, directory),
                        .sources = inputs.sources,
                        .outputs = outputsOf(arguments, inputs, directory),
                        .linksCatch2 = linksCatch2(arguments)};
  const auto endOfOptions = std::ranges::find(arguments, Role::EndOfOptions, &Argument::role);
  for (const Argument& argument : std::span(arguments.begin(), endOfOptions)) {
    if (argument.role == Role::DebugLevel) invocation.wantsDebugInfo = !argument.option.ends_with('0');
    if (argument.role == Role::FilePrefixMap) {
      invocation.capturingArguments.push_back("-fmacro-prefix-map=" + argument.value);
    } else if (argument.role != Role::DebugDetail) {
      append(invocation.capturingArguments, argument.words);
    }
  }
  append(invocation.capturingArguments, captureFlags());
  if (!invocation.wantsDebugInfo) invocation.capturingArguments.emplace_back("-gno-split-dwarf");
  // Turn off LTO, because such an object is bitcode and has no section to hold the module.
  if (has(arguments, Role::CompileOnly)) invocation.capturingArguments.emplace_back("-fno-lto");
  for (const Argument& argument : std::span(endOfOptions, arguments.end()))
    append(invocation.capturingArguments, argument.words);
  return invocation;
}

}  // namespace saber::instrument
