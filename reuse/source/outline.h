// Lists the includes and declarations of a source file, with their positions, so that tests and their helpers
// can be shown or copied. It works on tokens alone, so it is quick and needs no compile flags, but it does
// not expand macros and it reads every branch of an `#if`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/serialize.h"
#include "core/tokens.h"

namespace saber::reuse {

enum class DeclarationKind : std::uint8_t {
  Function,
  Class,
  Test,   // a test macro of GoogleTest, Catch2 or doctest
  Using,  // a using-directive or using-declaration
  Other,  // a variable, an alias, an enum, a macro
};

struct Declaration {
  DeclarationKind kind = DeclarationKind::Other;
  std::string name;  // qualified; a test's is "Suite.Name", or its title
  std::string key;   // the first identifier of the name as written; code that uses this word needs it
  std::vector<std::string> namespaces;  // the enclosing ones; an anonymous one is ""
  std::string head;                     // a function's signature, or the name of a test's macro
  bool isMember = false;
  std::uint32_t line = 0;
  std::size_t begin = 0;  // byte offsets; the range includes the comments above and after it
  std::size_t end = 0;
  SABER_SERIALIZE(kind, name, key, namespaces, head, isMember, line, begin, end)
};

struct Outline {
  std::string source;
  std::vector<Inclusion> includes;
  std::vector<Declaration> declarations;  // sorted by `end`

  std::string_view textOf(const Declaration& declaration) const {
    return std::string_view(source).substr(declaration.begin, declaration.end - declaration.begin);
  }
  // The test macro or the function with this name, or null.
  const Declaration* test(std::string_view name) const;
  // The fixtures, helpers, constants and macros that the test uses, directly or indirectly, in the file's
  // order.
  std::vector<const Declaration*> contextOf(const Declaration& test) const;
};

Outline outlineOf(std::string source);
// The text of a file, or an empty string if it cannot be read.
std::string sourceOfFile(const std::string& path);

}  // namespace saber::reuse
