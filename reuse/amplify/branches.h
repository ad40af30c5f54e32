// Describes the branches of a function in terms of its source code, such as "`n < 0` is false", and records
// which tests cover each one. `saber amplify` uses this to choose the branches that need new tests, and to
// report on them. It also parses the `--branch` option.
#pragma once

#include <string>
#include <vector>

#include "core/reason.h"
#include "core/value.h"
#include "instrument/ir/flow.h"
#include "reuse/source/sources.h"

namespace saber::reuse {

struct BranchState {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  // Which way the branch goes. For an operand of a larger condition, this is the value towards which it moves
  // the whole condition, so the compiler's true and false are swapped under a `!`.
  BranchKind way = BranchKind::True;
  std::string operand;        // the source text of the operand, or of a case label
  bool operandHolds = false;  // the operand's value when this branch is taken

  bool wasCovered = false;  // a recorded test already takes it
  bool isWanted = false;
  bool isDead = false;              // the solver has proved that no input takes it
  std::vector<Value> solvedInputs;  // named inputs that the solver expects to take it
  std::vector<std::string> tests;   // the new tests that take it
  Reason whyNot;
};

struct FunctionBranches {
  FunctionId id{};
  std::string name;
  std::string file;
  std::uint32_t line = 0;
  std::vector<BranchState> branches;
  ir::Flow flow;
  std::map<std::uint32_t, std::string> lines;  // the text of each source line that `flow` mentions
  // Why the function got no test, if no branch gives a reason.
  Reason whyNone;
};

FunctionBranches branchesOf(Sources& sources, const store::Workspace& workspace, FunctionId function);

// The value of `--branch`: `LINE:WAY` or `LINE:COLUMN:WAY`. The constructor throws InputError for any other
// form.
struct BranchChoice {
  explicit BranchChoice(std::string_view text);

  // Returns the branches that each make the line's condition go the chosen way. If there is none, it throws
  // an InputError that lists the function's branches.
  std::vector<std::uint32_t> in(const FunctionBranches& function) const;

  std::uint32_t line = 0;
  std::uint32_t column = 0;
  BranchKind way = BranchKind::True;
};

std::string_view nameOf(BranchKind way);
// Returns a phrase such as "`n < 0` is false".
std::string describe(const BranchState& branch);

}  // namespace saber::reuse
