#include "similarity/groups.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "similarity/catalog.h"
#include "similarity/scores.h"

namespace saber::similarity {
namespace {

// As many as a reader looks at.
constexpr std::size_t kMaxCaveats = 5;

using Functions = std::vector<FunctionId>;

// There can be exponentially many maximal cliques. Growing one from each pair that none holds yet loses no
// pair.
std::vector<Functions> cliquesOf(const Population& population, const Ledger& ledger) {
  std::vector<Functions> cliques;
  std::set<Pair> held;
  for (const FunctionId family : population.members()) {
    if (ledger.members(family).size() > 1 && ledger.allies(family).empty()) cliques.push_back({family});
    for (const FunctionId ally : ledger.allies(family)) {
      if (held.contains({family, ally})) continue;
      Functions clique{family, ally};
      for (const FunctionId next : ledger.allies(family)) {
        const auto agrees = [&](FunctionId member) { return ledger.bond(member, next).agrees(); };
        if (std::ranges::all_of(clique, agrees)) clique.push_back(next);
      }
      for (const FunctionId one : clique) {
        for (const FunctionId other : clique) held.insert({one, other});
      }
      cliques.push_back(std::move(clique));
    }
  }
  return cliques;
}

std::optional<FunctionId> forwardee(const Program& program, FunctionId id) {
  const std::string& symbol = program.function(id).forwardsTo;
  if (symbol.empty()) return std::nullopt;
  const Program::Target target = program.resolve(program.home(id).unit, symbol);
  const auto* definition = std::get_if<Definition>(&target);
  return definition != nullptr ? std::optional(program.functionAt(*definition)) : std::nullopt;
}

Group groupOf(const Functions& members, const Program& program, const Population& population,
              const Ledger& ledger, const Scoring& scoring) {
  const auto isMember = [&](FunctionId id) { return std::ranges::binary_search(members, id); };
  Group group{.agreed = UINT64_MAX};
  for (const FunctionId id : members) {
    GroupMember member{entryOf(id)};
    if (const auto callee = forwardee(program, id); callee && *callee != id && isMember(*callee)) {
      member.merelyCalls = entryOf(*callee);
    }
    for (const Finding* finding : ledger.findingsOf(id)) {
      if (!finding->judgement.agrees() || !isMember(finding->other(id))) continue;
      const profiler::Coverage& own = finding->comparison.sides[finding->sideOf(id)].own;
      if (own.covered >= member.coverage.covered) member.coverage = own;
      group.agreed = std::min(group.agreed, finding->comparison.agreed);

      const bool isCompatible = finding->judgement.verdict == Verdict::Compatible;
      if (isCompatible) group.verdict = Verdict::Compatible;
      const bool isCaveat = isCompatible || finding->judgement.domain != Domain::Same;
      if (isCaveat && finding->pair[0] == id && group.caveats.size() < kMaxCaveats) {
        group.caveats.push_back(cloneOf(population, id, finding->partnerOf(id), scoring));
      }
    }
    group.members.push_back(member);
  }
  return group;
}

// A function that is built on another differs from it on purpose.
bool callsDirectly(const Program& program, FunctionId caller, FunctionId callee) {
  return std::ranges::any_of(program.function(caller).references, [&](const std::string& symbol) {
    const Program::Target target = program.resolve(program.home(caller).unit, symbol);
    const auto* definition = std::get_if<Definition>(&target);
    return definition != nullptr && program.functionAt(*definition) == callee;
  });
}

bool isNearTwin(const Finding& finding) {
  const profiler::Comparison& comparison = finding.comparison;
  if (finding.judgement.verdict != Verdict::Differs || !comparison.whole()) return false;
  // Any two functions that leave most values as they are agree almost everywhere.
  return comparison.likeness != profiler::Likeness::None ||
         (nearlyAgrees(comparison) && !comparison.onlyEchoed);
}

}  // namespace

std::vector<Group> groupsOf(const Program& program, const Population& population, const Ledger& ledger,
                            const Scoring& scoring) {
  std::vector<Functions> memberLists;
  for (const Functions& clique : cliquesOf(population, ledger)) {
    Functions members;
    for (const FunctionId family : clique)
      std::ranges::copy(ledger.members(family), std::back_inserter(members));
    std::ranges::sort(members);
    if (std::ranges::any_of(members, [&](FunctionId id) { return population[id].isSubject; })) {
      memberLists.push_back(std::move(members));
    }
  }
  std::ranges::sort(memberLists, [](const Functions& left, const Functions& right) {
    return left.size() != right.size() ? left.size() > right.size() : left < right;
  });
  std::vector<Group> groups;
  for (const Functions& members : memberLists) {
    groups.push_back(groupOf(members, program, population, ledger, scoring));
  }
  return groups;
}

std::vector<Clone> nearTwinsOf(const Program& program, const Population& population, const Ledger& ledger,
                               const Scoring& scoring) {
  std::vector<const Finding*> near;
  for (const auto& [pair, finding] : ledger.findings()) {
    if (isNearTwin(finding) && (population[pair[0]].isSubject || population[pair[1]].isSubject) &&
        !callsDirectly(program, pair[0], pair[1]) && !callsDirectly(program, pair[1], pair[0])) {
      near.push_back(&finding);
    }
  }
  std::ranges::sort(near, {}, [](const Finding* finding) {
    return std::tuple(-finding->comparison.agreement, finding->pair);
  });
  std::vector<Clone> twins;
  std::set<Pair> shown;
  for (const Finding* finding : near) {
    if (!shown.insert(ordered(ledger.familyOf(finding->pair[0]), ledger.familyOf(finding->pair[1]))).second)
      continue;
    const FunctionId subject = finding->pair[population[finding->pair[0]].isSubject ? 0 : 1];
    twins.push_back(cloneOf(population, subject, finding->partnerOf(subject), scoring));
  }
  return twins;
}

}  // namespace saber::similarity
