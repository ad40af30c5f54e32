// A file of the user's tests, from which pieces are taken for a new one.
#pragma once

#include "reuse/source/tokens.h"
#include "reuse/syntax/syntax.h"
#include "reuse/writing/test_file.h"

namespace saber::reuse {

class Original {
public:
  // Throws Unsupported if the file no longer compiles.
  Original(Sources& sources, const std::string& path, UnitId unit);

  // The index of the token at or after an offset.
  std::size_t tokenAt(std::size_t offset) const;
  std::span<const Use> usesIn(const Declaration& declaration) const;
  std::optional<FunctionId> functionOf(const Use& use) const;

  // The declarations that a test needs, and the `using` directives, in the file's order.
  std::vector<const Declaration*> supportOf(const Declaration& test) const;

  // With the edits made, and the headers for the names that are left. `gone` are the edits that replace
  // names.
  Piece pieceOf(const Declaration& declaration, const std::vector<Edit>& edits = {},
                const std::vector<Edit>& gone = {}) const;

  const Outline& outline;
  const std::vector<Token> tokens;

private:
  Sources& sources_;
  UnitId unit_;
  Syntax syntax_;
  std::vector<std::string> systemHeaders_;
  std::vector<Header> ownHeaders_;
};

}  // namespace saber::reuse
