// A function's branches in the words of its source, with what covers each.
#pragma once

#include <string>
#include <vector>

#include "instrument/ir/flow.h"
#include "reuse/source/sources.h"

namespace saber::reuse {

struct BranchState {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  // For an operand of a condition, the value of the whole condition that it leans to: the compiler's own true
  // and false are swapped under a `!`.
  BranchKind way = BranchKind::True;
  std::string operand;        // its source, or that of a case's label
  bool operandHolds = false;  // on this way

  bool wasCovered = false;  // by recorded tests
  bool isWanted = false;
  std::vector<std::string> tests;  // new ones
  std::string whyNot;
};

struct FunctionBranches {
  FunctionId id{};
  std::string name;
  std::string file;
  std::uint32_t line = 0;
  std::vector<BranchState> branches;
  ir::Flow flow;
  std::map<std::uint32_t, std::string> lines;  // the source of those that the flow names
  std::string whyNone;                         // if it got no test, and no branch says why
};

FunctionBranches branchesOf(Sources& sources, const store::Workspace& workspace, FunctionId function);

// `LINE:WAY` or `LINE:COLUMN:WAY`. Throws InputError if it is not of that form.
struct BranchChoice {
  explicit BranchChoice(std::string_view text);

  // Any of these makes the line's condition go that way. Throws InputError, with the lines that have
  // branches, if there is none.
  std::vector<std::uint32_t> in(const FunctionBranches& function) const;

  std::uint32_t line = 0;
  std::uint32_t column = 0;
  BranchKind way = BranchKind::True;
};

std::string_view nameOf(BranchKind way);
// "`n < 0` is false"
std::string describe(const BranchState& branch);

}  // namespace saber::reuse
