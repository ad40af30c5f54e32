#include "analysis/library/candidates.h"

#include <algorithm>

#include "analysis/library/signatures.h"
#include "host/parallel.h"
#include "similarity/key_index.h"

namespace saber::library {
namespace {

using catalogue::Catalogue;
using similarity::KeyIndex;

// One function often has several entries, for different types and ways to give its result.
constexpr std::size_t kMostCandidates = 6;
constexpr std::size_t kShortlist = 24;
// The share of answers that two fingerprints must have in common. It is higher than for two functions of the
// project, because each comparison takes time and few functions rewrite a library function.
constexpr double kLeastOverlap = 0.3;
// Each difference between the signatures lowers the overlap by this much when candidates are ranked. Many
// predicates have equal fingerprints, and only their signatures tell them apart.
constexpr double kCostOfDistance = 0.15;

}  // namespace

std::vector<Proposal> proposalsFor(const Program& program, const analysis::Result& result,
                                   std::span<const Catalogue> catalogues, const store::FlagsByDigest& flags,
                                   unsigned jobs) {
  std::vector<Candidate> all;
  std::vector<Signature> signatures;
  std::vector<KeyIndex::Keys> answers;
  for (const Catalogue& catalogue : catalogues) {
    for (const catalogue::Entry& entry : catalogue.entries) {
      all.push_back({&catalogue, &entry});
      signatures.push_back(signatureOf(catalogue.codeBase.units[entry.unit], catalogue.function(entry)));
      answers.push_back(entry.answers);
    }
  }
  std::vector<FunctionId> subjects;
  for (const FunctionId id : program.functions()) {
    const analysis::FunctionResult& function = result.functions[indexOf(id)];
    const auto definesIt = [&](const Catalogue& catalogue) {
      return catalogue.source(program.function(id).file) != nullptr;
    };
    if (!function.isSubject || !function.isAnalysed() || std::ranges::any_of(catalogues, definesIt)) continue;
    subjects.push_back(id);
    answers.push_back(function.study->fingerprint.keys);
  }
  const KeyIndex index(std::move(answers));

  std::vector<catalogue::Dialect> dialects;
  for (std::size_t unit = 0; unit < program.unitCount(); ++unit)
    dialects.push_back(catalogue::dialectOf(program.unit(static_cast<UnitId>(unit)), flags));
  std::vector<Proposal> proposals(subjects.size());
  host::forEach(subjects.size(), jobs, [&](std::size_t i, unsigned /*lane*/) {
    const UnitId home = program.home(subjects[i]).unit;
    const catalogue::Dialect dialect = dialects[indexOf(home)];
    const Signature own = signatureOf(program.unit(home), program.function(subjects[i]));
    const auto isUsable = [&](std::size_t set) {
      return set < all.size() && canStandIn(signatures[set], own);
    };
    auto nearest = index.nearest(all.size() + i, KeyIndex::Measure::Overlap, kShortlist, isUsable);
    std::erase_if(nearest, [](KeyIndex::Neighbour near) { return near.score < kLeastOverlap; });
    std::ranges::sort(nearest, {}, [&](KeyIndex::Neighbour near) {
      return std::tuple(kCostOfDistance * distance(signatures[near.set], own) - near.score,
                        all[near.set].entry->label.standard.family, near.set);
    });
    Proposal& proposal = proposals[i] = {subjects[i]};
    for (const KeyIndex::Neighbour near : nearest) {
      const bool isAvailable = dialect.has(all[near.set].entry->label.standard);
      std::vector<Candidate>& list = isAvailable ? proposal.candidates : proposal.unavailable;
      if (list.size() < kMostCandidates) list.push_back(all[near.set]);
    }
  });
  std::erase_if(proposals, [](const Proposal& proposal) { return proposal.candidates.empty(); });
  return proposals;
}

}  // namespace saber::library
