// A function's code, line by line. `saber-ir lines` produces it. `saber diff` compares the tables of two
// revisions to find the lines whose code has changed, also where only a macro or a constant was edited.
#pragma once

#include <cstdint>
#include <vector>

#include "core/hash.h"
#include "core/serialize.h"

namespace saber::ir {

// Branches are numbered as in Function::branches.
struct CodeLine {
  std::uint32_t line = 0;
  Hash hash = 0;  // of its instructions; it does not depend on the rest of the function

  std::vector<std::uint32_t> branches;  // the outcomes of the conditions on this line
  // The line has run if any of these was taken. Only an exception leads to a line that has none, unless it
  // runs in every call.
  std::vector<std::uint32_t> reachedBy;
  bool runsInEveryCall = false;
  SABER_SERIALIZE(line, hash, branches, reachedBy, runsInEveryCall)
};

// In order of line.
using LineTable = std::vector<CodeLine>;

}  // namespace saber::ir
