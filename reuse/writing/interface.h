// What a test in a file of its own can use of one code base, and what it must include or declare for that.
#pragma once

#include <map>
#include <optional>

#include "profiler/evidence/scenario.h"
#include "reuse/recommend/known_tests.h"
#include "reuse/writing/test_file.h"

namespace saber::reuse {

class Interface {
public:
  Interface(Sources& sources, const KnownTests& tests, const CodeBase& codeBase);

  const profiler::Surface& surface() const { return surface_; }

  // Directly if it can be, or else through a base class.
  std::optional<profiler::Access> accessTo(FunctionId function) const;
  // Of a function without access: "is static".
  std::string whyHidden(FunctionId function) const;

  // Gives the piece the headers for these, and the file a prototype for a function that no header declares.
  void provide(TestFile& file, Piece& piece, std::span<const FunctionId> functions,
               std::span<const std::string> names) const;

private:
  void addFunction(FunctionId id);
  void addNames(UnitId unit);

  Sources& sources_;
  profiler::Surface surface_;
  std::map<FunctionId, std::optional<Header>> functions_;
  std::map<std::string, Header> names_;
  std::set<std::string> opaque_;
};

}  // namespace saber::reuse
