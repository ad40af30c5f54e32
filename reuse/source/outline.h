// What a file includes and declares, read from its tokens. Both sides of an `#if` count.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace saber::reuse {

enum class DeclarationKind : std::uint8_t {
  Function,
  Class,
  Test,   // of GoogleTest, Catch2 or doctest
  Using,  // brings names into scope
  Other,  // a variable, an alias, an enum, a macro
};

struct Declaration {
  DeclarationKind kind = DeclarationKind::Other;
  std::string name;  // qualified; a test's is "Suite.Name", or its title
  std::string key;   // the identifier by which other code at namespace scope comes to need it
  std::vector<std::string> namespaces;  // around it; an anonymous one is ""
  std::string head;                     // a function's signature, or a test's macro
  bool isMember = false;
  bool isAccessible = true;  // from another file
  std::uint32_t line = 0;
  std::size_t begin = 0;  // with the comment above it
  std::size_t end = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & kind & name & key & namespaces & head & isMember & isAccessible & line & begin & end;
  }
};

struct Include {
  std::string path;
  bool isAngled = false;
};

struct Outline {
  std::string source;
  std::vector<Include> includes;
  std::vector<Declaration> declarations;  // in order of their ends

  std::string_view textOf(const Declaration& declaration) const {
    return std::string_view(source).substr(declaration.begin, declaration.end - declaration.begin);
  }
  // A test, or a function that is one.
  const Declaration* test(std::string_view name) const;
  // The fixtures, helpers, constants and macros that it needs, directly or not, in the file's order.
  std::vector<const Declaration*> contextOf(const Declaration& test) const;
};

Outline outlineOf(std::string source);
// That of a file which cannot be read is empty.
std::string sourceOfFile(const std::string& path);

}  // namespace saber::reuse
