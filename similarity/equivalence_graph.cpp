#include "similarity/equivalence_graph.h"

#include <algorithm>

namespace saber::similarity {
namespace {

bool makesFamily(const ComparedPair& compared) {
  return compared.judgement.verdict == Verdict::Equivalent && compared.judgement.domain == Domain::Same;
}

}  // namespace

Partner ComparedPair::partnerOf(FunctionId subject) const {
  return {other(subject), subject == pair[0] ? judgement : judgement.mirrored(), this, sideOf(subject)};
}

EquivalenceGraph::EquivalenceGraph(std::size_t idLimit, Compare compare)
    : compare_(compare),
      comparisonsOf_(idLimit),
      familyOf_(idLimit),
      members_(idLimit),
      neighbours_(idLimit) {
  rebuildFamilies();
}

void EquivalenceGraph::run(std::vector<evidence::FunctionPair> pairs) {
  for (evidence::FunctionPair& pair : pairs) pair = ordered(pair[0], pair[1]);
  std::erase_if(pairs, [&](const evidence::FunctionPair& pair) {
    return pair[0] == pair[1] || comparedPairs_.contains(pair);
  });
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  if (pairs.empty()) return;

  for (ComparedPair& compared : compare_(pairs)) {
    const evidence::FunctionPair pair = compared.pair;
    const ComparedPair& kept = comparedPairs_.emplace(pair, std::move(compared)).first->second;
    for (const FunctionId id : pair) comparisonsOf_[indexOf(id)].push_back(&kept);
  }
  rebuildFamilies();
}

void EquivalenceGraph::replace(std::vector<ComparedPair> revised) {
  for (ComparedPair& compared : revised) {
    ComparedPair& kept = comparedPairs_.at(compared.pair);
    kept = std::move(compared);
  }
  rebuildFamilies();
}

// Starts from scratch each time, since a new witness may split a family.
void EquivalenceGraph::rebuildFamilies() {
  for (std::size_t index = 0; index < familyOf_.size(); ++index) {
    familyOf_[index] = static_cast<FunctionId>(index);
    members_[index] = {familyOf_[index]};
    neighbours_[index].clear();
  }
  for (const auto& [pair, compared] : comparedPairs_) {
    if (makesFamily(compared)) merge(familyOf(pair[0]), familyOf(pair[1]));
  }
  for (std::size_t index = 0; index < members_.size(); ++index) {
    if (members_[index].size() < 2) continue;
    std::ranges::sort(members_[index]);
    const FunctionId first = members_[index][0];
    for (const FunctionId member : members_[index]) familyOf_[indexOf(member)] = first;
    members_[index].swap(members_[indexOf(first)]);
  }

  edges_.clear();
  for (const auto& [pair, compared] : comparedPairs_) {
    if (familyOf(pair[0]) == familyOf(pair[1])) continue;
    Edge& edge = edges_[ordered(familyOf(pair[0]), familyOf(pair[1]))];
    ++edge.attempts;
    edge.hasWitness |= compared.judgement.verdict == Verdict::Differs;
    if (edge.agreement == nullptr && compared.judgement.agrees()) edge.agreement = &compared;
  }
  for (const auto& [families, edge] : edges_) {
    if (!edge.agrees()) continue;
    neighbours_[indexOf(families[0])].push_back(families[1]);
    neighbours_[indexOf(families[1])].push_back(families[0]);
  }
}

// The smaller family joins the larger, unless a comparison tells two of their members apart.
void EquivalenceGraph::merge(FunctionId one, FunctionId other) {
  if (one == other) return;
  if (members(one).size() < members(other).size()) std::swap(one, other);
  for (const FunctionId member : members(other)) {
    for (const ComparedPair* compared : comparisonsOf(member)) {
      const bool tellsApart = compared->judgement.verdict != Verdict::Inconclusive && !makesFamily(*compared);
      if (tellsApart && familyOf(compared->other(member)) == one) return;
    }
  }
  for (const FunctionId member : members(other)) {
    familyOf_[indexOf(member)] = one;
    members_[indexOf(one)].push_back(member);
  }
  members_[indexOf(other)].clear();
}

EquivalenceGraph::Edge EquivalenceGraph::edge(FunctionId one, FunctionId other) const {
  const auto found = edges_.find(ordered(familyOf(one), familyOf(other)));
  return found == edges_.end() ? Edge{} : found->second;
}

bool EquivalenceGraph::knowsToAgree(FunctionId one, FunctionId other) const {
  return familyOf(one) == familyOf(other) || edge(one, other).agrees();
}

std::vector<Partner> EquivalenceGraph::partnersOf(FunctionId subject) const {
  std::vector<Partner> partners;
  std::vector<FunctionId> settled{subject};
  std::optional<FunctionId> sibling;
  const FunctionId family = familyOf(subject);
  for (const ComparedPair* compared : comparisonsOf(subject)) {
    const FunctionId other = compared->other(subject);
    // Other members of their families have settled what this comparison left open.
    if (compared->judgement.verdict == Verdict::Inconclusive && knowsToAgree(subject, other)) continue;
    partners.push_back(compared->partnerOf(subject));
    settled.push_back(other);
    if (!sibling && familyOf(other) == family) sibling = other;
  }
  std::ranges::sort(settled);

  const auto addFamily = [&](FunctionId added, Partner partner) {
    for (const FunctionId member : members(added)) {
      partner.function = member;
      if (!std::ranges::binary_search(settled, member)) partners.push_back(partner);
    }
  };
  addFamily(family, {.judgement = {Verdict::Equivalent, Domain::Same}, .through = sibling});
  for (const FunctionId neighbour : neighbours(family)) {
    const ComparedPair* compared = edge(family, neighbour).agreement;
    const FunctionId near = compared->pair[familyOf(compared->pair[0]) == family ? 0 : 1];
    Partner partner = compared->partnerOf(near);
    partner.through = near == subject ? partner.function : near;
    addFamily(neighbour, partner);
  }
  return partners;
}

}  // namespace saber::similarity
