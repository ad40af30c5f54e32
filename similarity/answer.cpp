#include "similarity/answer.h"

#include <algorithm>
#include <tuple>

#include "host/parallel.h"
#include "similarity/catalog.h"
#include "similarity/classes.h"
#include "similarity/groups.h"
#include "similarity/scores.h"
#include "similarity/search.h"

namespace saber::similarity {
namespace {

// Among hundreds of exact clones, scoring this many for each subject gives choice enough.
constexpr std::size_t kScoredRelatives = 24;
// Of a subject's clones, those that get a run of their own when the use case needs one.
constexpr std::size_t kMaxConfirmed = 10;

// Two instances of a template, or one header in two code bases.
bool isOneSource(const Program& program, FunctionId first, FunctionId second) {
  const auto withoutArguments = [](std::string_view name) {
    std::string bare;
    int depth = 0;
    for (const char c : name) {
      depth += c == '<';
      if (depth == 0) bare += c;
      depth -= c == '>' && depth > 0;
    }
    return bare;
  };
  const Function& one = program.function(first);
  const Function& other = program.function(second);
  return one.line == other.line && one.file == other.file &&
         withoutArguments(one.name) == withoutArguments(other.name);
}

// Best first, and not yet cut to the top.
std::vector<Clone> clonesOf(FunctionId subject, const Query& query, const Ledger& ledger, Policy& policy) {
  const std::vector<Partner> partners = ledger.partnersOf(subject);
  std::vector<std::pair<unsigned, std::size_t>> tiers;
  for (std::size_t index = 0; index < partners.size(); ++index) {
    if (isOneSource(query.program, subject, partners[index].function)) continue;
    if (const auto tier = policy.tier(subject, partners[index])) tiers.emplace_back(*tier, index);
  }
  std::ranges::sort(tiers);

  const std::size_t top = query.settings.top;
  std::size_t relativesLeft = top == 0 ? partners.size() : std::max(top, kScoredRelatives);
  std::vector<std::pair<unsigned, Clone>> listed;
  for (const auto& [tier, index] : tiers) {
    if (partners[index].through) {
      if (relativesLeft == 0) continue;
      --relativesLeft;
    }
    Clone clone = cloneOf(query.population, subject, partners[index], query.scoring);
    if (policy.lists(clone)) listed.emplace_back(tier, std::move(clone));
  }
  std::ranges::sort(listed, {}, [](const auto& entry) {
    return std::tuple(entry.first, -entry.second.score, entry.second.candidate);
  });
  std::vector<Clone> clones;
  for (auto& [tier, clone] : listed) clones.push_back(std::move(clone));
  return clones;
}

// By subject, in the population's order.
std::vector<std::vector<Clone>> allClones(const Query& query, const Ledger& ledger, Policy& policy) {
  const std::span<const FunctionId> subjects = query.population.subjects();
  std::vector<std::vector<Clone>> clones(subjects.size());
  host::forEach(subjects.size(), query.jobs, [&](std::size_t i, unsigned /*lane*/) {
    clones[i] = clonesOf(subjects[i], query, ledger, policy);
  });
  return clones;
}

void confirmListed(const Query& query, Ledger& ledger, Policy& policy) {
  const std::size_t top = query.settings.top;
  std::vector<Pair> pairs;
  for (std::vector<Clone>& clones : allClones(query, ledger, policy)) {
    clones.resize(std::min({clones.size(), top == 0 ? kMaxConfirmed : top, kMaxConfirmed}));
    for (const Clone& clone : clones) pairs.push_back({idOf(clone.subject), idOf(clone.candidate)});
  }
  ledger.run(std::move(pairs));
}

}  // namespace

void answer(const Query& query, Compare compare, Result& result) {
  const auto compareDistinct = [&](std::span<const Pair> proposed) {
    std::vector<Pair> pairs(proposed.begin(), proposed.end());
    std::erase_if(pairs, [&](const Pair& pair) { return isOneSource(query.program, pair[0], pair[1]); });
    return compare(pairs);
  };
  Ledger ledger(query.population.idLimit(), compareDistinct);
  search(query.population, query.settings, query.jobs, ledger);
  const std::unique_ptr<Policy> policy = policyFor(query);
  if (policy->needsOwnEvidence()) confirmListed(query, ledger, *policy);

  std::vector<Pair> clonePairs;
  for (std::vector<Clone>& clones : allClones(query, ledger, *policy)) {
    for (const Clone& clone : clones) {
      if (!clone.part) clonePairs.push_back({idOf(clone.subject), idOf(clone.candidate)});
    }
    if (query.settings.top > 0) clones.resize(std::min<std::size_t>(clones.size(), query.settings.top));
    std::ranges::move(clones, std::back_inserter(result.clones));
  }
  result.classes = matchClasses(query.program, clonePairs);
  result.groups = groupsOf(query.program, query.population, ledger, query.scoring);
  result.nearTwins = nearTwinsOf(query.program, query.population, ledger, query.scoring);
  result.stats.pairs = ledger.findings().size();
  policy->finish(result);
}

}  // namespace saber::similarity
