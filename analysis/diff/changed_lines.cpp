#include "analysis/diff/changed_lines.h"

#include <algorithm>

namespace saber::diff {
namespace {

using evidence::Goal;
using evidence::kSides;
using evidence::SideIndex;

// The limit on the table that finds a longest common subsequence. Beyond it, all lines from the first
// difference to the last count as changed.
constexpr std::size_t kMostCells = 16 << 20;

struct Line {
  FunctionId function{};
  ir::CodeLine code;
};

std::size_t addGoal(std::vector<Goal>& goals, FunctionId function, std::uint32_t branch) {
  const auto known = std::ranges::find_if(
      goals, [&](const Goal& goal) { return goal.function == function && goal.branch == branch; });
  if (known != goals.end()) return known - goals.begin();
  goals.push_back({function, branch});
  return goals.size() - 1;
}

// The outcomes of its first condition. Any of them shows that the function was called.
std::vector<std::uint32_t> firstBranchesOf(const Program& program, FunctionId id) {
  const std::vector<Branch>& branches = program.function(id).branches;
  const bool isSwitch = !branches.empty() && branches[0].kind >= BranchKind::Case;
  std::vector<std::uint32_t> first;
  for (std::uint32_t i = 0; i < branches.size() && (isSwitch ? branches[i].kind >= BranchKind::Case : i < 2);
       ++i)
    first.push_back(i);
  return first;
}

void require(const Program& program, SideIndex side, const Line& line, ChangedLines& changed) {
  const auto add = [&](Requirement::Kind kind, std::span<const std::uint32_t> branches) {
    Requirement& requirement =
        changed.requirements.emplace_back(Requirement{kind, side, line.function, line.code.line});
    for (const std::uint32_t branch : branches)
      requirement.goals.push_back(addGoal(changed.goals[side], line.function, branch));
  };
  if (line.code.runsInEveryCall) {
    add(Requirement::Kind::FunctionRuns, firstBranchesOf(program, line.function));
  } else {
    add(Requirement::Kind::LineRuns, line.code.reachedBy);
  }
  for (const std::uint32_t& branch : line.code.branches) add(Requirement::Kind::BranchTaken, {&branch, 1});
}

}  // namespace

std::array<std::vector<bool>, 2> unmatchedItems(std::span<const Hash> before, std::span<const Hash> after) {
  std::array unmatched{std::vector<bool>(before.size()), std::vector<bool>(after.size())};
  const std::size_t start = std::ranges::mismatch(before, after).in1 - before.begin();
  before = before.subspan(start);
  after = after.subspan(start);
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before = before.first(before.size() - 1);
    after = after.first(after.size() - 1);
  }
  std::fill_n(unmatched[kOld].begin() + static_cast<std::ptrdiff_t>(start), before.size(), true);
  std::fill_n(unmatched[kNew].begin() + static_cast<std::ptrdiff_t>(start), after.size(), true);
  if (before.size() * after.size() > kMostCells) return unmatched;

  // longest[i][j] is for the items from i and from j on.
  std::vector longest(before.size() + 1, std::vector<std::uint32_t>(after.size() + 1));
  for (std::size_t i = before.size(); i-- > 0;) {
    for (std::size_t j = after.size(); j-- > 0;)
      longest[i][j] =
          before[i] == after[j] ? longest[i + 1][j + 1] + 1 : std::max(longest[i + 1][j], longest[i][j + 1]);
  }
  for (std::size_t i = 0, j = 0; i < before.size() && j < after.size();) {
    if (before[i] == after[j]) {
      unmatched[kOld][start + i++] = false;
      unmatched[kNew][start + j++] = false;
    } else {
      ++(longest[i + 1][j] >= longest[i][j + 1] ? i : j);
    }
  }
  return unmatched;
}

ChangedLines findChangedLines(const Program& program, const Pairing& pairing, evidence::FunctionPair pair,
                              const LineTableOf& lineTableOf) {
  std::array<std::vector<Line>, 2> own;
  std::array<std::vector<Line>, 2> ofHelpers;
  std::array<std::vector<Hash>, 2> hashes;
  for (const SideIndex side : kSides) {
    std::vector<FunctionId> functions = unpairedCalleesOf(program, pairing, pair[side]);
    functions.insert(functions.begin(), pair[side]);
    for (const FunctionId id : functions) {
      const bool isOwn = id == pair[side] || isLocal(program.function(id));
      for (ir::CodeLine& code : lineTableOf(id))
        (isOwn ? own : ofHelpers)[side].push_back({id, std::move(code)});
    }
    for (const Line& line : own[side]) hashes[side].push_back(line.code.hash);
  }
  const auto unmatched = unmatchedItems(hashes[kOld], hashes[kNew]);
  const bool isAllChanged = hashes[kOld] == hashes[kNew];

  ChangedLines changed;
  for (const SideIndex side : {kNew, kOld}) {
    for (std::size_t i = 0; i < own[side].size(); ++i) {
      if (!unmatched[side][i] && !isAllChanged) continue;
      if (side == kNew && changed.firstLine == 0) changed.firstLine = own[side][i].code.line;
      require(program, side, own[side][i], changed);
    }
    for (const Line& line : ofHelpers[side]) require(program, side, line, changed);
  }
  // A search disregards the calls that take no goal, so a line without one needs a goal that every call
  // takes.
  if (std::ranges::any_of(changed.requirements, [](const Requirement& each) { return each.goals.empty(); })) {
    for (const SideIndex side : kSides) {
      for (const std::uint32_t branch : firstBranchesOf(program, pair[side]))
        addGoal(changed.goals[side], pair[side], branch);
    }
  }
  return changed;
}

}  // namespace saber::diff
