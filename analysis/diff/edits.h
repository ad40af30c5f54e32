// Finds the functions whose own code differs between the revisions. It compares compiled code, so it sees
// what an edited macro, constant, table or type changes, and ignores comments and formatting.
#pragma once

#include <string>
#include <vector>

#include "analysis/diff/pairing.h"

namespace saber::diff {

struct Edit {
  evidence::FunctionPair pair{};
  // A global that both revisions use under this name, with different initial values. Or empty.
  std::string changedGlobal;
};

// A function is not edited just because one that it calls was edited or renamed, because a struct's fields
// have moved, or because it is on another line.
std::vector<Edit> findEdits(const Program& program, const Pairing& pairing);

// The functions without a partner that `id` reaches without passing one that has: its lambdas, and the
// helpers that were extracted from it or merged into it.
std::vector<FunctionId> unpairedCalleesOf(const Program& program, const Pairing& pairing, FunctionId id);

// The functions that `id` calls or takes the address of, also through the tables that it uses.
std::vector<FunctionId> directlyReached(const Program& program, FunctionId id);

}  // namespace saber::diff
