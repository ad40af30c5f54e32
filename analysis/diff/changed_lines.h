// Works out which lines of an edited function have other code than before, and which branches a search must
// take to run them all. Those branches are the search's goals.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "analysis/diff/edits.h"
#include "evidence/messages.h"
#include "instrument/ir/line_table.h"

namespace saber::diff {

// For each item of both sequences, whether it is outside a longest common subsequence.
std::array<std::vector<bool>, 2> unmatchedItems(std::span<const Hash> before, std::span<const Hash> after);

// Something that must have happened before an edit can be called `same`.
struct Requirement {
  enum class Kind : std::uint8_t {
    LineRuns,
    FunctionRuns,  // for a line that runs in every call
    BranchTaken,   // for each outcome of a condition on a changed line
  };
  Kind kind{};
  evidence::SideIndex side = kNew;
  FunctionId function{};
  std::uint32_t line = 0;
  std::vector<std::size_t> goals;  // indexes into that side's goals, of which any one meets it
};

struct ChangedLines {
  std::array<std::vector<evidence::Goal>, 2> goals;
  std::vector<Requirement> requirements;  // those of the new revision first
  std::uint32_t firstLine = 0;            // in the new revision of the function itself, or 0
};

using LineTableOf = std::function<ir::LineTable(FunctionId)>;

// All lines of a helper that only one revision has count as changed. So do all lines of the function, if no
// line shows the difference.
ChangedLines findChangedLines(const Program& program, const Pairing& pairing, evidence::FunctionPair pair,
                              const LineTableOf& lineTableOf);

}  // namespace saber::diff
