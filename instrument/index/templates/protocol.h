// How the indexer talks to saber-templates, the plugin that lists and instantiates the user's templates while
// clang compiles a file.
//
// The plugin's first argument is a file to write: the list of TemplateFunctions, in the wire encoding. The
// second is optional. It is a file with the ids of the functions to instantiate first. The source must then
// end with the types to try: the namespace kCandidateNamespace, which holds only typedefs. The name of each
// starts with one of kRolePrefixes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/hash.h"
#include "core/serialize.h"

namespace saber::instrument {

inline constexpr const char* kTemplatePluginName = "saber_templates";

// What a template does with a type parameter.
enum class TypeRole : std::uint8_t { Value, Container, Iterator, Function };
inline constexpr std::array<std::string_view, 4> kRolePrefixes = {"saber_value", "saber_container",
                                                                  "saber_iterator", "saber_function"};
inline constexpr std::string_view kCandidateNamespace = "saber_template_arguments";

// The definition of a function template, or of a function in a class template.
struct TemplateFunction {
  std::string file;  // absolute, with symbolic links resolved
  std::uint32_t line = 0;
  std::uint32_t endLine = 0;
  std::string name;
  std::string signature;
  Hash textHash = 0;
  bool isInstantiated = false;

  // It is the same in all files that include the definition.
  Hash id() const { return hashText(signature, hashText(file, line)); }
  SABER_SERIALIZE(file, line, endLine, name, signature, textHash, isInstantiated)
};

}  // namespace saber::instrument
