// Recognises the functions that are alike on purpose, or by chance. A report counts such findings and does
// not list them: it *folds* them.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "similarity/clone.h"
#include "similarity/source_texts.h"

namespace saber::similarity {

// Whether two functions that differ agree enough to be near twins, even if neither is a copy of the other.
bool agreeClosely(const evidence::Comparison& comparison);

class Folding {
public:
  Folding(const Program& program, const SourceTexts& texts);

  // Whether `caller` is built on `callee`.
  bool wraps(FunctionId caller, FunctionId callee) const;
  // For two functions that behave the same or have the same text. A long pasted body is never folded.
  std::optional<Fold> ofCopies(FunctionId one, FunctionId other) const;
  // For two functions with nearly the same text that were not found to behave the same.
  std::optional<Fold> ofPasted(FunctionId one, FunctionId other) const;
  // For two functions that have a witness.
  std::optional<Fold> ofDiffering(FunctionId one, FunctionId other) const;
  // For two functions that agree on most inputs.
  std::optional<Fold> ofNearTwins(const Clone& twins) const;

private:
  // What a function calls within a few steps, without the helpers that much of the program uses.
  const std::set<FunctionId>& nearCallees(FunctionId id) const;
  bool areInOneFile(FunctionId one, FunctionId other) const;
  bool areOverloads(FunctionId one, FunctionId other) const;
  bool haveSameTypes(FunctionId one, FunctionId other) const;
  bool leaveWorkToOneCallee(FunctionId one, FunctionId other) const;

  const Program& program_;
  const SourceTexts& texts_;
  std::vector<std::uint32_t> callerCounts_;
  mutable std::map<FunctionId, std::set<FunctionId>> nearCallees_;
};

}  // namespace saber::similarity
