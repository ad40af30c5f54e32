// The questions that saber can ask the `saber-syntax` program about a source file, and the answers, which
// come from Clang's syntax tree.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/serialize.h"

namespace saber::reuse {

// Which list of the Syntax to fill. The character is the first argument of `saber-syntax`.
enum class Question : char { Uses = 'u', Declarations = 'd' };

enum class UseKind : std::uint8_t { Function, Method, Constructor, Type, Other };

// A place where the file refers to something that one of the project's other files declares or defines.
struct Use {
  UseKind kind = UseKind::Other;
  std::uint64_t offset = 0;  // of the name's last part; for a constructor, of the variable or the type
  std::string name;          // qualified
  std::string symbol;        // of a function
  std::string header;        // that declares it; empty if the file has its own prototype of the function
  SABER_SERIALIZE(kind, offset, name, symbol, header)
};

// A declaration in the file or in one of its headers, which is not private, protected or in an anonymous
// namespace. System headers are left out.
struct HeaderDeclaration {
  std::string name;  // qualified, without template arguments
  std::string header;
  bool isComplete = false;  // it is the definition of a type
  bool isDeprecated = false;
  SABER_SERIALIZE(name, header, isComplete, isDeprecated)
};

struct Syntax {
  std::string error;      // the first error, if the file does not compile
  std::vector<Use> uses;  // in order of offset
  std::vector<HeaderDeclaration> declarations;
  SABER_SERIALIZE(error, uses, declarations)
};

}  // namespace saber::reuse
