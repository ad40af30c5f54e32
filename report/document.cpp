#include "report/document.h"

#include <algorithm>
#include <map>

namespace saber::report {
namespace {

template <class Enum>
std::string_view pick(Enum value, std::initializer_list<std::string_view> names) {
  const auto index = static_cast<std::size_t>(value);
  return index < names.size() ? names.begin()[index] : "unknown";
}

}  // namespace

std::vector<BranchLine> FunctionEntry::branchLines() const {
  std::map<std::uint32_t, bool> isAllTaken;
  for (std::size_t index = 0; index < taken.size(); ++index)
    isAllTaken.try_emplace(branches[index].line, true).first->second &= taken[index];
  std::vector<BranchLine> lines;
  for (const auto& [number, isAll] : isAllTaken) lines.push_back({number, isAll});
  return lines;
}

const ShownClone* ShownFinding::weakestPair() const {
  const auto weakness = [](const ShownClone& pair) {
    return std::pair(pair.judgement.verdict, !pair.evidence.proof);
  };
  return pairs.empty() ? nullptr : &*std::ranges::max_element(pairs, {}, weakness);
}

const LibraryFunction* Document::libraryOf(const ShownFinding& finding) const {
  if (finding.summary.kind != FindingKind::Library) return nullptr;
  return &libraryFunctions.at(indexOf(finding.pairs.at(0).candidate) - functions.size());
}

std::size_t Document::count(Status status) const {
  return std::ranges::count(functions, status, &FunctionEntry::status);
}

std::string_view nameOf(UseCase useCase) {
  return pick(useCase, {"baseline", "refactor", "feature", "debug"});
}

std::string_view nameOf(Status status) {
  return pick(status, {"analysed", "trivial", "skipped", "untried"});
}

std::string_view nameOf(Exclusion exclusion) {
  return pick(exclusion, {"none", "tests", "generated", "vendored", "glob", "silenced", "repeated"});
}

std::string_view nameOf(evidence::InputOrigin origin) {
  return pick(origin, {"generated", "recorded", "built", "harvested", "assumed"});
}

std::string_view nameOf(Verdict verdict) {
  return pick(verdict, {"equivalent", "compatible", "differs", "inconclusive"});
}

std::string_view nameOf(host::Halt halt) {
  return pick(halt, {"time-limit", "memory-limit", "interrupt"});
}

std::string_view nameOf(evidence::CaveatKind kind) {
  constexpr std::string_view kNames[] = {"fault",     "overflow", "hang",     "aliasing",     "allocation",
                                         "ownership", "message",  "rounding", "unused_bytes", "locale"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string_view nameOf(Domain domain) {
  return pick(domain, {"same", "wider", "narrower", "overlapping"});
}

std::string_view nameOf(OnFaulty onFaulty) {
  return pick(onFaulty, {"same", "differs", "fixes"});
}

std::string_view nameOf(Freshness freshness) {
  return pick(freshness, {"current", "edited", "deleted", "absent"});
}

std::string_view nameOf(FindingKind kind) {
  return pick(kind, {"duplicate", "near_twin", "pasted", "library"});
}

std::string_view nameOf(Fold fold) {
  return pick(fold, {"instance", "overload", "wrapper", "shared_callee", "variant", "small", "mirror",
                     "chance", "one_line"});
}

std::string_view nameOf(evidence::Proof::Kind kind) {
  return pick(kind, {"identical", "exhaustive", "solver"});
}

}  // namespace saber::report
