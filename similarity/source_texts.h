// Measures how alike the source texts of functions are, and finds those that were pasted. It needs no run,
// so it also covers the functions that saber cannot call, and the lines that the preprocessor leaves out.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/program.h"
#include "evidence/comparison.h"

namespace saber::similarity {

// The text of a file as it was indexed, or an empty string if that is not known.
using TextOf = std::function<std::string(const CodeBase& codeBase, const std::string& file)>;

// Shorter bodies are often the same without having been pasted.
inline constexpr std::size_t kFewestSameTokens = 40;

// One function's tokens. They are *normalised* by ignoring the names of types, parameters and local
// variables.
struct SourceText {
  bool isFromMacro = false;  // it has no body of its own
  std::size_t tokens = 0;
  std::size_t bodyTokens = 0;
  std::size_t statements = 0;  // the semicolons in the body
  // Hashes of the unqualified names that the body calls, except in a call of itself.
  std::set<Hash> calledFunctions;
  std::set<Hash> calledMethods;
  Hash body = 0;   // of the normalised body
  Hash names = 0;  // of the fields, globals, functions and macros that the body names
  // Hashes of each run of a few tokens, sorted.
  std::vector<Hash> runs;
  std::vector<Hash> normalisedRuns;
};

class SourceTexts {
public:
  // Reads only the functions that `isWanted` accepts. `textOf` may be empty.
  SourceTexts(const Program& program, const TextOf& textOf, FunctionRef<bool(FunctionId)> isWanted,
              unsigned jobs);

  const SourceText& operator[](FunctionId id) const { return texts_[indexOf(id)]; }

  // The share of their runs of tokens that both have, from 0 to 1.
  double similarity(FunctionId one, FunctionId other) const;
  // The same, without ignoring any name.
  double literalSimilarity(FunctionId one, FunctionId other) const;
  // The share of the runs of `part` that `whole` has too.
  double containment(FunctionId part, FunctionId whole) const;
  // Whether they compile to the same code, or have the same normalised body.
  bool areSame(FunctionId one, FunctionId other) const;
  // Whether both are long, and nearly the same.
  bool areLongCopies(FunctionId one, FunctionId other) const;

  // Whether they are long copies that a reader would still call so if they stood side by side.
  bool areEvidentCopies(FunctionId one, FunctionId other) const;

  // The pairs that are long copies, or the same and not tiny. The most alike come first.
  std::vector<evidence::FunctionPair> pastedPairs(unsigned jobs) const;

private:
  const Program& program_;
  std::vector<SourceText> texts_;
};

std::uint32_t lineCountOf(const Function& function);

}  // namespace saber::similarity
