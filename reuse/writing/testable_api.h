// Lists the functions, types and variables of one code base that a separate test file can use, and adds the
// includes or prototypes that the file needs for them.
#pragma once

#include <map>
#include <optional>

#include "evidence/test_generation.h"
#include "reuse/source/declared_names.h"
#include "reuse/source/known_tests.h"
#include "reuse/writing/test_file.h"

namespace saber::reuse {

class TestableApi {
public:
  TestableApi(Sources& sources, const KnownTests& tests, const CodeBase& codeBase, unsigned jobs);

  const evidence::ApiSurface& surface() const { return surface_; }

  // How a test can call the function: directly if possible, or else through a base class. Nothing if it
  // cannot.
  std::optional<evidence::ApiFunction> accessTo(FunctionId function) const;
  // Why a test cannot call the function, as the end of a sentence: "is not public".
  std::string whyHidden(FunctionId function) const;

  // Adds to `piece` the headers that declare these functions and names. For a function that no header
  // declares, adds a prototype to `file`.
  void provide(TestFile& file, Piece& piece, std::span<const FunctionId> functions,
               std::span<const std::string> names) const;

private:
  void addFunction(FunctionId id, const DeclaredNames& declared);
  void addNames(UnitId unit, const DeclaredNames& declared);

  Sources& sources_;
  evidence::ApiSurface surface_;
  std::map<FunctionId, std::optional<Header>> functions_;
  DeclaredNames names_;  // of types and variables, here with their template arguments
};

}  // namespace saber::reuse
