#include "reuse/amplify/branches.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "core/error.h"
#include "core/lines.h"
#include "core/text.h"
#include "core/tokens.h"
#include "core/wire.h"
#include "driver/function_queries.h"
#include "instrument/index/unused_templates.h"
#include "reuse/writing/test_file.h"

namespace saber::reuse {
namespace {

bool endsOperand(const Token& token) {
  return isOneOf(token,
                 {"&&", "||", "?", ":", ";", ",", "=", "{", "}", "return", "if", "while", "for", "switch"});
}

// Returns the first token of the operand that contains token `at`, skipping over brackets.
std::size_t startOfOperand(Tokens tokens, std::size_t at) {
  for (int depth = 0; at > 0; --at) {
    const Token& previous = tokens[at - 1];
    if (depth == 0 && (previous.opens() || endsOperand(previous))) break;
    depth += previous.closes() - previous.opens();
  }
  return at;
}

// Whether an odd number of `!(…)` enclose the operand that starts at `at`.
bool isNegatedFromOutside(Tokens tokens, std::size_t at) {
  bool isNegated = false;
  while (at > 0 && isOneOf(tokens[at - 1], {"&&", "||", "("})) {
    --at;
    if (tokens[at] == "(" && at > 0 && tokens[at - 1].isWord()) break;
    const std::size_t start = startOfOperand(tokens, at);
    if (tokens[at] == "(") isNegated ^= std::count(tokens.begin() + start, tokens.begin() + at, "!") % 2 == 1;
    at = start;
  }
  return isNegated;
}

void readCondition(BranchState& branch, Tokens tokens, std::size_t at) {
  // If a loop's condition is a bare value, debug information gives the position of the keyword instead.
  if (isOneOf(tokens[at], {"while", "for", "if"}) && at + 2 < tokens.size()) {
    const auto before = std::find(tokens.begin() + at, tokens.end() - 2, tokens[at] == "for" ? ";" : "(");
    at = before - tokens.begin() + 1;
  }
  const std::size_t first = startOfOperand(tokens, at);
  std::size_t end = at;
  while (end < tokens.size() && !tokens[end].closes() && (end == at || !endsOperand(tokens[end])))
    end = (tokens[end].opens() ? closerOf(tokens, end) : end) + 1;
  branch.operand = forComment(textOf(tokens.subspan(first, end - first)));
  branch.operandHolds = branch.way == BranchKind::True;
  const bool isComparison = isOneOf(tokens[at], {"==", "!=", "<", ">", "<=", ">="});
  for (std::size_t sign = first; !isComparison && sign < at && tokens[sign] == "!"; ++sign)
    branch.operandHolds = !branch.operandHolds;
  branch.way =
      branch.operandHolds != isNegatedFromOutside(tokens, first) ? BranchKind::True : BranchKind::False;
}

// The position of a case is that of its first statement, so search backwards for the label.
void readLabel(BranchState& branch, Tokens tokens, std::size_t at) {
  while (at > 0 && !isOneOf(tokens[at], {"case", "switch"})) --at;
  const auto colon = std::find(tokens.begin() + at, tokens.end(), ":");
  if (tokens[at] == "case") branch.operand = forComment(textOf({tokens.begin() + at + 1, colon}));
}

}  // namespace

FunctionBranches branchesOf(Sources& sources, const store::Workspace& workspace, FunctionId id) {
  const Function& function = sources.program.function(id);
  if (instrument::isUninstantiated(function)) throw InputError(function.name + " " + function.refusal);
  FunctionBranches result{
      .id = id,
      .name = function.name,
      .file = function.file,
      .line = function.line,
      .flow = wire::decode<ir::Flow>(driver::askAbout("flow", sources.program, workspace, id))};
  const std::string& source = sources.outline(function.file).source;
  const std::vector<Token> tokens = tokenise(source);
  for (const Branch& branch : function.branches) {
    BranchState& state = result.branches.emplace_back(BranchState{branch.line, branch.column, branch.kind});
    state.operandHolds = branch.kind == BranchKind::True;
    const std::string_view line = lineOf(source, branch.line);
    if (line.empty() || branch.column == 0 || branch.column > line.size()) continue;
    const std::size_t at = std::ranges::lower_bound(
                               tokens, line.data() - source.data() + branch.column, {},
                               [](const Token& token) { return static_cast<std::ptrdiff_t>(token.end()); }) -
                           tokens.begin();
    if (at < tokens.size() && branch.kind <= BranchKind::False) readCondition(state, tokens, at);
    if (at < tokens.size() && branch.kind == BranchKind::Case) readLabel(state, tokens, at);
  }
  std::vector<std::uint32_t> shown = result.flow.decisionLines;
  shown.insert(shown.end(), result.flow.entry.lines.begin(), result.flow.entry.lines.end());
  for (const ir::Stretch& way : result.flow.ways)
    shown.insert(shown.end(), way.lines.begin(), way.lines.end());
  for (const std::uint32_t line : shown) result.lines.try_emplace(line, trimmed(lineOf(source, line)));
  return result;
}

BranchChoice::BranchChoice(std::string_view text) {
  std::string_view rest = text;
  for (std::uint32_t* number : {&line, &column}) {
    const char* end = std::from_chars(rest.data(), rest.data() + rest.size(), *number).ptr;
    if (end != rest.data() && rest.substr(end - rest.data()).starts_with(':'))
      rest.remove_prefix(end - rest.data() + 1);
  }
  for (const BranchKind kind : {BranchKind::True, BranchKind::False, BranchKind::Case, BranchKind::Default}) {
    way = kind;
    if (rest == nameOf(kind) && line != 0) return;
  }
  throw InputError(
      fmt::format("--branch takes LINE:true, LINE:false, LINE:case or LINE:default, not '{}'", text));
}

std::vector<std::uint32_t> BranchChoice::in(const FunctionBranches& function) const {
  std::vector<std::uint32_t> chosen;
  std::vector<std::uint32_t> decisive;
  std::set<std::string> others;
  for (std::uint32_t i = 0; i < function.branches.size(); ++i) {
    const BranchState& branch = function.branches[i];
    others.insert(fmt::format("{:>6}:{}", branch.line, nameOf(branch.way)));
    const bool isThatWay = branch.way == way || (branch.way == BranchKind::Case && way == BranchKind::True);
    if (branch.line != line || !isThatWay || (column != 0 && branch.column != column)) continue;
    chosen.push_back(i);
    const ir::Stretch& next = function.flow.ways.at(i);
    const bool goesOnToAnOperand = next.destination == ir::Destination::Decision &&
                                   next.decision > function.flow.decisionOf[i] &&
                                   function.flow.decisionLines[next.decision] == line;
    if (!goesOnToAnOperand) decisive.push_back(i);
  }
  if (!chosen.empty()) return decisive.empty() ? chosen : decisive;
  std::vector<std::string> names;
  for (const std::string& other : others) names.emplace_back(trimmed(other));
  throw InputError(fmt::format("{} has no branch {}:{}; {}", function.name, line, nameOf(way),
                               names.empty() ? "it has none at all" : "it has " + join(names, ", ")));
}

std::string_view nameOf(BranchKind way) {
  constexpr std::string_view kNames[] = {"true", "false", "case", "default"};
  return kNames[static_cast<std::size_t>(way)];
}

std::string describe(const BranchState& branch) {
  if (branch.way == BranchKind::Default) return "no case matches";
  if (branch.way == BranchKind::Case)
    return branch.operand.empty() ? "a case matches" : fmt::format("the case is `{}`", branch.operand);
  return fmt::format("{} is {}", branch.operand.empty() ? "the condition" : "`" + branch.operand + "`",
                     branch.operandHolds);
}

}  // namespace saber::reuse
