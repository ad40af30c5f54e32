#include "instrument/index/template_flags.h"

#include <fmt/core.h>

#include "core/wire.h"
#include "host/files.h"
#include "host/installation.h"

namespace saber::instrument {
namespace {

struct Candidate {
  TypeRole role;
  std::string_view type;
};

// Within a role, the first type that compiles is used. A function without a result comes first: it compiles
// only where the result is unused, and the arguments that it receives are then an output.
constexpr Candidate kCandidates[] = {
    {TypeRole::Value, "int"},
    {TypeRole::Value, "double"},
    {TypeRole::Value, "std::string"},
    {TypeRole::Value, "unsigned"},
    {TypeRole::Value, "std::allocator<int>"},
    {TypeRole::Container, "std::vector<int>"},
    {TypeRole::Container, "std::string"},
    {TypeRole::Iterator, "int*"},
    {TypeRole::Function, "void (*)(int)"},
    {TypeRole::Function, "int (*)(int)"},
    {TypeRole::Function, "bool (*)(int, int)"},
    {TypeRole::Function, "int (*)()"},
};

// It goes after the source, so that the headers that it includes cannot change what the user's code means.
std::string candidateDeclarations(bool usesLibrary) {
  std::string text = usesLibrary ? "\n\n#include <string>\n#include <vector>\n" : "\n\n";
  text += fmt::format("namespace {} {{\n", kCandidateNamespace);
  for (const Candidate& candidate : kCandidates) {
    if (!usesLibrary && candidate.type.starts_with("std::")) continue;
    text += fmt::format("typedef __typeof__({}) {}{};\n", candidate.type,
                        kRolePrefixes[static_cast<std::size_t>(candidate.role)], &candidate - kCandidates);
  }
  return text + "}\n";
}

std::string listFileOf(const std::filesystem::path& bitcode) {
  return bitcode.string() + ".templates";
}

std::string pluginArgument(const std::string& value) {
  return fmt::format("-fplugin-arg-{}-{}", kTemplatePluginName, value);
}

}  // namespace

Words prepareTemplatePlugin(const Compilation& compilation, const std::filesystem::path& bitcode) {
  // The plugin does not run if the flags select C after all.
  host::writeFile(listFileOf(bitcode), wire::encode(std::vector<TemplateFunction>()));
  Words flags{"-fplugin=" + host::installedPart("saber-templates.so").string(),
              pluginArgument(listFileOf(bitcode))};
  const TemplateRequest& request = compilation.templates;
  if (request.ids.empty()) return flags;

  const std::string idFile = bitcode.string() + ".wanted";
  const std::string longerSource = bitcode.string() + ".source";
  host::writeFile(idFile, wire::encode(request.ids));
  host::writeFile(longerSource,
                  host::readFile(compilation.source) + candidateDeclarations(request.usesLibrary));
  // The option cannot take a path with a semicolon, so it names the source through a link.
  const std::string link = bitcode.string() + ".link";
  std::filesystem::remove(link);
  std::filesystem::create_symlink(compilation.source, link);
  append(flags, {pluginArgument(idFile), "-Xclang", "-remap-file", "-Xclang", link + ";" + longerSource});
  return flags;
}

std::vector<TemplateFunction> readTemplates(const std::filesystem::path& bitcode) {
  return wire::decode<std::vector<TemplateFunction>>(host::readFile(listFileOf(bitcode)));
}

}  // namespace saber::instrument
