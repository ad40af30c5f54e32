#include "similarity/ledger.h"

#include <algorithm>

namespace saber::similarity {
namespace {

bool makesFamily(const Finding& finding) {
  return finding.judgement.verdict == Verdict::Equivalent && finding.judgement.domain == Domain::Same;
}

}  // namespace

Partner Finding::partnerOf(FunctionId subject) const {
  return {other(subject), subject == pair[0] ? judgement : judgement.mirrored(), this, sideOf(subject)};
}

Ledger::Ledger(std::size_t idLimit, Compare compare)
    : compare_(compare), findingsOf_(idLimit), familyOf_(idLimit), members_(idLimit), allies_(idLimit) {
  drawFamilies();
}

void Ledger::run(std::vector<Pair> pairs) {
  for (Pair& pair : pairs) pair = ordered(pair[0], pair[1]);
  std::erase_if(pairs, [&](const Pair& pair) { return pair[0] == pair[1] || findings_.contains(pair); });
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  if (pairs.empty()) return;

  for (Finding& finding : compare_(pairs)) {
    const Pair pair = finding.pair;
    const Finding& kept = findings_.emplace(pair, std::move(finding)).first->second;
    for (const FunctionId id : pair) findingsOf_[indexOf(id)].push_back(&kept);
  }
  drawFamilies();
}

// From nothing each time, since a new witness may split a family.
void Ledger::drawFamilies() {
  for (std::size_t index = 0; index < familyOf_.size(); ++index) {
    familyOf_[index] = static_cast<FunctionId>(index);
    members_[index] = {familyOf_[index]};
    allies_[index].clear();
  }
  for (const auto& [pair, finding] : findings_) {
    if (makesFamily(finding)) merge(familyOf(pair[0]), familyOf(pair[1]));
  }
  for (std::size_t index = 0; index < members_.size(); ++index) {
    if (members_[index].size() < 2) continue;
    std::ranges::sort(members_[index]);
    const FunctionId first = members_[index][0];
    for (const FunctionId member : members_[index]) familyOf_[indexOf(member)] = first;
    members_[index].swap(members_[indexOf(first)]);
  }

  bonds_.clear();
  for (const auto& [pair, finding] : findings_) {
    if (familyOf(pair[0]) == familyOf(pair[1])) continue;
    Bond& bond = bonds_[ordered(familyOf(pair[0]), familyOf(pair[1]))];
    ++bond.attempts;
    bond.hasWitness |= finding.judgement.verdict == Verdict::Differs;
    if (bond.agreement == nullptr && finding.judgement.agrees()) bond.agreement = &finding;
  }
  for (const auto& [families, bond] : bonds_) {
    if (!bond.agrees()) continue;
    allies_[indexOf(families[0])].push_back(families[1]);
    allies_[indexOf(families[1])].push_back(families[0]);
  }
}

// The smaller joins the larger, unless a comparison tells two of their members apart.
void Ledger::merge(FunctionId one, FunctionId other) {
  if (one == other) return;
  if (members(one).size() < members(other).size()) std::swap(one, other);
  for (const FunctionId member : members(other)) {
    for (const Finding* finding : findingsOf(member)) {
      const bool tellsApart = finding->judgement.verdict != Verdict::Inconclusive && !makesFamily(*finding);
      if (tellsApart && familyOf(finding->other(member)) == one) return;
    }
  }
  for (const FunctionId member : members(other)) {
    familyOf_[indexOf(member)] = one;
    members_[indexOf(one)].push_back(member);
  }
  members_[indexOf(other)].clear();
}

Ledger::Bond Ledger::bond(FunctionId one, FunctionId other) const {
  const auto found = bonds_.find(ordered(familyOf(one), familyOf(other)));
  return found == bonds_.end() ? Bond{} : found->second;
}

bool Ledger::knowsToAgree(FunctionId one, FunctionId other) const {
  return familyOf(one) == familyOf(other) || bond(one, other).agrees();
}

std::vector<Partner> Ledger::partnersOf(FunctionId subject) const {
  std::vector<Partner> partners;
  std::vector<FunctionId> settled{subject};
  std::optional<FunctionId> relative;
  const FunctionId family = familyOf(subject);
  for (const Finding* finding : findingsOf(subject)) {
    const FunctionId other = finding->other(subject);
    // Their relatives settled what these two left open.
    if (finding->judgement.verdict == Verdict::Inconclusive && knowsToAgree(subject, other)) continue;
    partners.push_back(finding->partnerOf(subject));
    settled.push_back(other);
    if (!relative && familyOf(other) == family) relative = other;
  }
  std::ranges::sort(settled);

  const auto addFamily = [&](FunctionId added, Partner partner) {
    for (const FunctionId member : members(added)) {
      partner.function = member;
      if (!std::ranges::binary_search(settled, member)) partners.push_back(partner);
    }
  };
  addFamily(family, {.judgement = {Verdict::Equivalent, Domain::Same}, .through = relative});
  for (const FunctionId ally : allies(family)) {
    const Finding* finding = bond(family, ally).agreement;
    const FunctionId near = finding->pair[familyOf(finding->pair[0]) == family ? 0 : 1];
    Partner partner = finding->partnerOf(near);
    partner.through = near == subject ? partner.function : near;
    addFamily(ally, partner);
  }
  return partners;
}

}  // namespace saber::similarity
