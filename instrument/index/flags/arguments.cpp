#include "instrument/index/flags/arguments.h"

#include <algorithm>
#include <span>

namespace saber::instrument {
namespace {

enum class Form : std::uint8_t {
  Alone,
  Prefix,    // -Wall
  Separate,  // -mllvm X
  Either,    // -Ifolder or -I folder
};

struct Rule {
  Role role;
  Form form;
  std::string_view spellings;  // with a space after each
};

using enum Form;
using enum Role;

// The first rule that matches holds.
constexpr Rule kRules[] = {
    {CompileOnly, Alone, "-c "},
    {NoObject, Alone,
     "-E -M -MM -S -fsyntax-only -emit-llvm -emit-ast --precompile --analyze -### --version "
     "--help -dumpversion -dumpfullversion -dumpmachine -dumpspecs -cc1 -cc1as "},
    {NoObject, Prefix, "-print- --print- "},
    {Standard, Alone, "-ansi "},
    {Standard, Prefix, "-std= --std= "},
    {Standard, Separate, "--std "},
    {DebugLevel, Alone,
     "-g -g0 -g1 -g2 -g3 -gline-tables-only -gmlt -gfull -glldb "
     "--coverage -coverage -ftest-coverage -fprofile-arcs "},
    {DebugLevel, Prefix, "-ggdb -gdwarf "},
    {DebugDetail, Prefix,
     "-gsimple-template-names -gno-column-info -gmodules -gtemplate-alias "
     "-gomit-unreferenced-methods -fdebug-prefix-map= -fdebug-compilation-dir= "
     "-ffile-compilation-dir= "},
    {DebugDetail, Separate, "-fdebug-compilation-dir "},
    {FilePrefixMap, Prefix, "-ffile-prefix-map= "},
    {Incidental, Separate,
     "-include-pch -Xlinker -Xassembler -Xanalyzer -mllvm -z -u -e -T -rpath --param "
     "-aux-info -dumpbase -dumpdir --serialize-diagnostics -dependency-file "},
    {ForcedInclude, Either, "-include "},
    {Meaningful, Separate, "-Xclang -Xpreprocessor -target -arch --sysroot --config "},
    {Meaningful, Either,
     "-I -D -U -B -F -isystem-after -isystem -iquote -idirafter -imacros -isysroot -iprefix "
     "-iwithprefixbefore -iwithprefix -imultilib -ivfsoverlay -cxx-isystem "},
    {Meaningful, Prefix, "-Wp,-D -Wp,-U -Wp,-I "},
    {Incidental, Either, "-MF -MT -MQ -MJ -L -l "},
    {Incidental, Alone,
     "-MD -MMD -MP -MG -w -v -H -p -pg -pipe -s -shared -static -rdynamic "
     "-fsplit-stack -ftrapv "},
    {Incidental, Prefix,
     "-W -O -g -pedantic -save-temps --save-temps -flto -ffat-lto -fwhole-program -fsanitize "
     "-fno-sanitize -fprofile- -fcoverage- -finstrument- -fxray- -fstack- -fcf-protection "
     "-ftrivial-auto-var-init -fplugin -fpass-plugin -fembed-bitcode -ftime- -fdiagnostics- "
     "-fcolor-diagnostics -fmessage-length -fmax-errors -ferror-limit -fsave-optimization- "
     "-fuse-ld -specs --specs --param= "},
    {Output, Either, "-o --output= --output "},
    {InputLanguage, Either, "-x "},
};

// Options of clang's front end whose value comes after a second -Xclang.
constexpr std::string_view kFrontEndSideOptions[] = {"-include-pch", "-load", "-add-plugin"};

// The argument that `words` starts with, if the rule describes it.
std::optional<Argument> match(const Rule& rule, std::span<const std::string> words) {
  const std::string& word = words.front();
  for (std::string_view rest = rule.spellings; !rest.empty();) {
    const std::string_view spelling = rest.substr(0, rest.find(' '));
    rest.remove_prefix(spelling.size() + 1);
    if (word == spelling && (rule.form == Separate || rule.form == Either)) {
      // Clang will complain, and nothing may be put after it, to be taken for its value.
      if (words.size() == 1) return Argument{NoObject, {word}};
      return Argument{rule.role, {word, words[1]}, words[1]};
    }
    if (word == spelling || ((rule.form == Prefix || rule.form == Either) && word.starts_with(spelling))) {
      return Argument{rule.role, {word}, word.substr(spelling.size())};
    }
  }
  return std::nullopt;
}

Argument firstArgument(std::span<const std::string> words) {
  const std::string& word = words.front();
  if (word == "-" || !word.starts_with('-')) return {Input, {word}, word};
  if (word == "-Xclang" && words.size() >= 4 && std::ranges::count(kFrontEndSideOptions, words[1]) > 0) {
    return {Incidental, Words(words.begin(), words.begin() + 4)};
  }
  for (const Rule& rule : kRules) {
    if (auto argument = match(rule, words)) return std::move(*argument);
  }
  return {Meaningful, {word}};
}

bool hasExtension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, file.extension().string()) > 0;
}

}  // namespace

std::vector<Argument> parseArguments(const Words& words) {
  std::vector<Argument> arguments;
  for (std::span rest(words); !rest.empty(); rest = rest.subspan(arguments.back().words.size())) {
    arguments.push_back(firstArgument(rest));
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
