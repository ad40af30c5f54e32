#include "similarity/groups.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "similarity/scores.h"

namespace saber::similarity {
namespace {

// A reader does not look at more than this.
constexpr std::size_t kMaxCaveats = 5;

using Functions = std::vector<FunctionId>;

// There can be exponentially many maximal cliques. Growing one from each pair that is in no clique yet is
// enough to cover every pair.
std::vector<Functions> cliquesOf(const Population& population, const EquivalenceGraph& graph) {
  std::vector<Functions> cliques;
  std::set<evidence::FunctionPair> held;
  for (const FunctionId family : population.members()) {
    if (graph.members(family).size() > 1 && graph.neighbours(family).empty()) cliques.push_back({family});
    for (const FunctionId neighbour : graph.neighbours(family)) {
      if (held.contains({family, neighbour})) continue;
      Functions clique{family, neighbour};
      for (const FunctionId next : graph.neighbours(family)) {
        const auto agrees = [&](FunctionId member) { return graph.edge(member, next).agrees(); };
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
              const EquivalenceGraph& graph, const Scoring& scoring) {
  const auto isMember = [&](FunctionId id) { return std::ranges::binary_search(members, id); };
  Group group{.agreed = UINT64_MAX};
  for (const FunctionId id : members) {
    GroupMember member{id};
    if (const auto callee = forwardee(program, id); callee && *callee != id && isMember(*callee))
      member.merelyCalls = *callee;
    for (const ComparedPair* compared : graph.comparisonsOf(id)) {
      if (!compared->judgement.agrees() || !isMember(compared->other(id))) continue;
      const evidence::Coverage& own = compared->comparison.sides[compared->sideOf(id)].own;
      if (own.covered >= member.coverage.covered) member.coverage = own;
      group.agreed = std::min(group.agreed, compared->comparison.agreed);

      const bool isCompatible = compared->judgement.verdict == Verdict::Compatible;
      if (isCompatible) group.verdict = Verdict::Compatible;
      const bool isCaveat = isCompatible || compared->judgement.domain != Domain::Same;
      if (isCaveat && compared->pair[0] == id && group.caveats.size() < kMaxCaveats)
        group.caveats.push_back(cloneOf(population, id, compared->partnerOf(id), scoring));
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

bool isNearTwin(const ComparedPair& compared) {
  const evidence::Comparison& comparison = compared.comparison;
  if (compared.judgement.verdict != Verdict::Differs || !comparison.whole()) return false;
  return comparison.likeness != evidence::Likeness::None || nearlyAgrees(comparison);
}

}  // namespace

std::vector<Group> groupsOf(const Program& program, const Population& population,
                            const EquivalenceGraph& graph, const Scoring& scoring) {
  std::vector<Functions> memberLists;
  for (const Functions& clique : cliquesOf(population, graph)) {
    Functions members;
    for (const FunctionId family : clique)
      std::ranges::copy(graph.members(family), std::back_inserter(members));
    std::ranges::sort(members);
    if (std::ranges::any_of(members, [&](FunctionId id) { return population[id].isSubject; }))
      memberLists.push_back(std::move(members));
  }
  std::ranges::sort(memberLists, [](const Functions& left, const Functions& right) {
    return left.size() != right.size() ? left.size() > right.size() : left < right;
  });
  std::vector<Group> groups;
  for (const Functions& members : memberLists)
    groups.push_back(groupOf(members, program, population, graph, scoring));
  return groups;
}

std::vector<Functions> mergeOverlapping(std::span<const Group> groups, const EquivalenceGraph& graph) {
  std::map<FunctionId, FunctionId> leaderOf;   // by family
  std::map<FunctionId, Functions> familiesOf;  // by leader
  std::map<FunctionId, FunctionId> partnerOf;  // for each function, another one of its first group
  const auto leader = [&](FunctionId id) {
    const FunctionId family = graph.familyOf(id);
    const auto [entry, isNew] = leaderOf.try_emplace(family, family);
    if (isNew) familiesOf[family] = {family};
    return entry->second;
  };
  const auto merge = [&](FunctionId kept, FunctionId added) {
    if (kept == added) return;
    for (const FunctionId one : familiesOf[kept]) {
      const auto differs = [&](FunctionId other) { return graph.edge(one, other).hasWitness; };
      if (std::ranges::any_of(familiesOf[added], differs)) return;
    }
    for (const FunctionId family : familiesOf[added]) {
      leaderOf[family] = kept;
      familiesOf[kept].push_back(family);
    }
    familiesOf.erase(added);
  };
  for (const Group& group : groups) {
    const FunctionId first = group.members[0].function;
    for (const GroupMember& member : group.members) {
      merge(leader(first), leader(member.function));
      partnerOf.try_emplace(member.function, member.function == first ? group.members[1].function : first);
    }
  }

  std::vector<Functions> sets;
  for (const auto& [first, families] : familiesOf) {
    Functions& set = sets.emplace_back();
    for (const FunctionId family : families)
      std::ranges::copy(graph.members(family), std::back_inserter(set));
    if (set.size() == 1) set.push_back(partnerOf.at(first));
  }
  return sets;
}

std::vector<Clone> nearTwinsOf(const Program& program, const Population& population,
                               const EquivalenceGraph& graph, const Scoring& scoring) {
  std::vector<const ComparedPair*> near;
  for (const auto& [pair, compared] : graph.comparedPairs()) {
    if (isNearTwin(compared) && (population[pair[0]].isSubject || population[pair[1]].isSubject) &&
        !callsDirectly(program, pair[0], pair[1]) && !callsDirectly(program, pair[1], pair[0])) {
      near.push_back(&compared);
    }
  }
  std::ranges::sort(near, {}, [](const ComparedPair* compared) {
    return std::tuple(-compared->comparison.agreement, compared->pair);
  });
  std::vector<Clone> twins;
  std::set<evidence::FunctionPair> shown;
  for (const ComparedPair* compared : near) {
    if (!shown.insert(ordered(graph.familyOf(compared->pair[0]), graph.familyOf(compared->pair[1]))).second)
      continue;
    const FunctionId subject = compared->pair[population[compared->pair[0]].isSubject ? 0 : 1];
    twins.push_back(cloneOf(population, subject, compared->partnerOf(subject), scoring));
  }
  return twins;
}

}  // namespace saber::similarity
