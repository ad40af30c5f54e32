#include "instrument/index/flags/arguments.h"

#include <algorithm>
#include <span>

#include "instrument/index/flags/driver_options.h"

namespace saber::instrument {
namespace {

enum class Match : std::uint8_t {
  Option,  // the option's usual spelling is this
  Prefix,  // the option with its value starts with this, which also covers the options that only gcc has
};

struct Rule {
  Role role;
  Match match;
  std::string_view spellings;  // with a space after each
};

using enum Match;
using enum Role;

// The first rule that matches holds.
constexpr Rule kRules[] = {
    {CompileOnly, Option, "-c "},
    {Output, Option, "-o "},
    {InputLanguage, Option, "-x "},
    {Standard, Option, "-ansi -std= "},
    {ForcedInclude, Option, "-include "},
    {ForPreprocessor, Option, "-Wp, -Xpreprocessor "},
    {EndOfOptions, Option, "-- "},
    {NoObject, Option,
     "-E -M -MM -S -fsyntax-only -emit-llvm -emit-ast --precompile --analyze -### --version -help -cc1 "
     "-cc1as "},
    {NoObject, Prefix, "-print- --print- -dumpversion -dumpfullversion -dumpmachine -dumpspecs "},
    {DebugLevel, Option,
     "-g -g0 -g1 -g2 -g3 -gline-tables-only -gfull -glldb -coverage -ftest-coverage -fprofile-arcs "},
    {DebugLevel, Prefix, "-ggdb -gdwarf "},
    {DebugDetail, Prefix,
     "-gsimple-template-names -gno-column-info -gmodules -gtemplate-alias -gomit-unreferenced-methods "
     "-fdebug-prefix-map= -fdebug-compilation-dir= -ffile-compilation-dir= "},
    {FilePrefixMap, Option, "-ffile-prefix-map= "},
    // The resource folder of another clang has built-in headers that saber's clang may not compile.
    {Incidental, Option,
     "-include-pch -Xlinker -Xassembler -Xanalyzer -mllvm -z -u -e -T -rpath --param -dumpdir "
     "-serialize-diagnostics -dependency-file -resource-dir -resource-dir= -MF -MT -MQ -MJ -MD -MMD -MP -MG "
     "-L -l -w -v -H -p -pg -pipe -s -shared -static -rdynamic -fsplit-stack -ftrapv "},
    {Incidental, Prefix,
     "-W -O -g -pedantic -save-temps -flto -ffat-lto -fwhole-program -fsanitize -fno-sanitize -fprofile- "
     "-fcoverage- -finstrument- -fxray- -fstack- -fcf-protection -ftrivial-auto-var-init -fplugin "
     "-fpass-plugin -fembed-bitcode -ftime- -fdiagnostics- -fcolor-diagnostics -fmessage-length "
     "-fmax-errors -ferror-limit -fsave-optimization- -fuse-ld -specs -aux-info -dumpbase "},
};

// Options of clang's front end whose value comes after a second -Xclang.
constexpr std::string_view kFrontEndSideOptions[] = {"-include-pch", "-load", "-add-plugin"};

Role roleOf(const DriverOption& option) {
  const std::string whole = option.name + option.value;
  for (const Rule& rule : kRules) {
    for (std::string_view rest = rule.spellings; !rest.empty();) {
      const std::string_view spelling = rest.substr(0, rest.find(' '));
      rest.remove_prefix(spelling.size() + 1);
      if (rule.match == Option ? option.name == spelling : whole.starts_with(spelling)) return rule.role;
    }
  }
  return Meaningful;
}

Argument inputArgument(const std::string& word) {
  return {Input, {word}, word};
}

Argument firstArgument(std::span<const std::string> words) {
  const std::string& word = words.front();
  if (word == "-" || !word.starts_with('-')) return inputArgument(word);
  if (word == "-Xclang" && words.size() >= 4 && std::ranges::count(kFrontEndSideOptions, words[1]) > 0) {
    return {Incidental, Words(words.begin(), words.begin() + 4)};
  }
  const DriverOption option = readDriverOption(words);
  // The option's value is missing, so clang will report an error. Nothing may be appended, because it would
  // be taken as the value.
  if (option.wordCount > words.size()) return {NoObject, Words(words.begin(), words.end())};
  return {roleOf(option), Words(words.begin(), words.begin() + option.wordCount), option.value, option.name};
}

// Returns the words that `-Wp,A,B` or `-Xpreprocessor A` passes to the preprocessor.
Words preprocessorWords(const Argument& argument) {
  if (argument.option != "-Wp,") return {argument.value};
  Words words(1);
  for (const char c : argument.value) {
    if (c == ',') {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  return words;
}

bool hasExtension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, file.extension().string()) > 0;
}

}  // namespace

std::vector<Argument> parseArguments(const Words& words) {
  std::vector<Argument> arguments;
  bool onlyInputsFollow = false;
  for (std::span rest(words); !rest.empty(); rest = rest.subspan(arguments.back().words.size())) {
    arguments.push_back(onlyInputsFollow ? inputArgument(rest.front()) : firstArgument(rest));
    onlyInputsFollow |= arguments.back().role == EndOfOptions;
  }
  return arguments;
}

std::vector<Argument> withPreprocessorOptionsUnwrapped(std::vector<Argument> arguments) {
  Words passed;
  for (const Argument& argument : arguments) {
    if (argument.role == ForPreprocessor) append(passed, preprocessorWords(argument));
  }
  std::erase_if(arguments, [](const Argument& argument) { return argument.role == ForPreprocessor; });
  // The preprocessor gets these after the others. The file of its `-MD FILE` reads as an input here.
  for (Argument& argument : parseArguments(passed)) {
    if (argument.role == Meaningful || argument.role == ForcedInclude)
      arguments.push_back(std::move(argument));
  }
  return arguments;
}

std::optional<Language> languageOfSource(const std::filesystem::path& file) {
  if (hasExtension(file, {".c", ".i"})) return Language::C;
  if (hasExtension(file, {".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP", ".ii"})) return Language::Cxx;
  return std::nullopt;
}

bool isHeader(const std::filesystem::path& file) {
  return hasExtension(file, {".h", ".hpp", ".hh", ".hxx", ".h++", ".H"});
}

std::optional<Language> languageNamed(std::string_view name) {
  if (name == "c" || name == "cpp-output") return Language::C;
  if (name == "c++" || name == "c++-cpp-output") return Language::Cxx;
  return std::nullopt;
}

Words captureFlags() {
  return {"-O0", "-g", "-fstandalone-debug", "-Xclang", "-disable-O0-optnone"};
}

}  // namespace saber::instrument
