// One of the user's test files, parsed so that its tests and helpers can be copied into a generated file.
#pragma once

#include "core/tokens.h"
#include "reuse/source/edits.h"
#include "reuse/syntax/syntax.h"
#include "reuse/writing/test_file.h"

namespace saber::reuse {

class UserTestFile {
public:
  // Throws Unsupported if the file no longer compiles.
  UserTestFile(Sources& sources, const std::string& path, UnitId unit);

  // The index of the token at or after an offset.
  std::size_t tokenAt(std::size_t offset) const;
  std::span<const Use> usesIn(const Declaration& declaration) const;
  std::optional<FunctionId> functionOf(const Use& use) const;

  // The declarations that a test uses, and the `using` directives before it, in the file's order.
  std::vector<const Declaration*> supportOf(const Declaration& test) const;

  // Copies a declaration, applies `edits`, and lists the headers that the copy needs. `renames` are the edits
  // that replace a name; the replaced names need no header.
  Piece pieceOf(const Declaration& declaration, const std::vector<Edit>& edits = {},
                const std::vector<Edit>& renames = {}) const;

  const Outline& outline;
  const std::vector<Token> tokens;

private:
  // The header that this file includes to get `header`. An inner header may not compile by itself.
  std::string outerHeaderOf(const std::string& header) const;

  Sources& sources_;
  UnitId unit_;
  Syntax syntax_;
  std::vector<std::string> systemHeaders_;
  std::vector<Header> ownHeaders_;
};

}  // namespace saber::reuse
