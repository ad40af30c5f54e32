#include "analysis/ranking.h"

#include <algorithm>
#include <tuple>

#include "host/parallel.h"
#include "similarity/classes.h"
#include "similarity/findings.h"
#include "similarity/groups.h"
#include "similarity/scores.h"
#include "similarity/search.h"
#include "similarity/source_place.h"

namespace saber::analysis {
namespace {

using namespace similarity;

// When a subject has hundreds of exact clones, scoring this many of them gives enough choice.
constexpr std::size_t kScoredInferred = 24;
// How many of a subject's clones are compared with it directly when the use case requires that.
constexpr std::size_t kMaxConfirmed = 10;
// A known witness may split a family, which leads to new pairs and so to new witnesses.
constexpr int kMaxRetryRounds = 4;

// The subject's clones, best first, and not yet limited to `Settings::top`.
std::vector<Clone> clonesOf(FunctionId subject, const Query& query, const EquivalenceGraph& graph,
                            Policy& policy) {
  const std::vector<Partner> partners = graph.partnersOf(subject);
  std::vector<std::pair<unsigned, std::size_t>> tiers;
  for (std::size_t index = 0; index < partners.size(); ++index) {
    if (isOneSource(query.program.function(subject), query.program.function(partners[index].function)))
      continue;
    if (const auto tier = policy.tier(subject, partners[index])) tiers.emplace_back(*tier, index);
  }
  std::ranges::sort(tiers);

  const std::size_t top = query.settings.top;
  std::size_t inferredLeft = top == 0 ? partners.size() : std::max(top, kScoredInferred);
  std::vector<std::pair<unsigned, Clone>> listed;
  for (const auto& [tier, index] : tiers) {
    if (partners[index].through) {
      if (inferredLeft == 0) continue;
      --inferredLeft;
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

// The clones of each subject, in the population's order.
std::vector<std::vector<Clone>> allClones(const Query& query, const EquivalenceGraph& graph, Policy& policy) {
  const std::span<const FunctionId> subjects = query.population.subjects();
  std::vector<std::vector<Clone>> clones(subjects.size());
  host::forEach(subjects.size(), query.jobs, [&](std::size_t i, unsigned /*lane*/) {
    clones[i] = clonesOf(subjects[i], query, graph, policy);
  });
  return clones;
}

void confirmListed(const Query& query, EquivalenceGraph& graph, Policy& policy) {
  const std::size_t top = query.settings.top;
  std::vector<evidence::FunctionPair> pairs;
  for (std::vector<Clone>& clones : allClones(query, graph, policy)) {
    clones.resize(std::min({clones.size(), top == 0 ? kMaxConfirmed : top, kMaxConfirmed}));
    for (const Clone& clone : clones) pairs.push_back({clone.subject, clone.candidate});
  }
  graph.run(std::move(pairs));
}

std::vector<evidence::FunctionPair> pastedPairs(const Query& query, const SourceTexts& texts,
                                                const Result& result) {
  std::vector<evidence::FunctionPair> pairs = texts.pastedPairs(query.jobs);
  std::erase_if(pairs, [&](const evidence::FunctionPair& pair) {
    return isOneSource(query.program.function(pair[0]), query.program.function(pair[1])) ||
           std::ranges::none_of(pair, [&](FunctionId id) { return result.functions[indexOf(id)].isSubject; });
  });
  return pairs;
}

std::vector<evidence::FunctionPair> runnableOf(std::vector<evidence::FunctionPair> pairs,
                                               const Population& population) {
  std::erase_if(pairs, [&](const evidence::FunctionPair& pair) {
    return !population[pair[0]].study || !population[pair[1]].study;
  });
  return pairs;
}

}  // namespace

void findAndRank(const Query& query, Policy& policy, Compare compare, Retry retry, Result& result) {
  const auto compareDistinct = [&](std::span<const evidence::FunctionPair> proposed) {
    std::vector<evidence::FunctionPair> pairs(proposed.begin(), proposed.end());
    std::erase_if(pairs, [&](const evidence::FunctionPair& pair) {
      return isOneSource(query.program.function(pair[0]), query.program.function(pair[1]));
    });
    return compare(pairs);
  };
  EquivalenceGraph graph(query.population.idLimit(), compareDistinct);
  using similarity::SearchMode;
  const SearchMode how = query.settings.exhaustive         ? SearchMode::Exhaustive
                         : query.settings.subjects.empty() ? SearchMode::Indexed
                                                           : SearchMode::NamedSubjects;
  similarity::search(query.population, how, query.jobs, graph);

  const SourceTexts texts(
      query.program, query.settings.textOf,
      [&](FunctionId id) { return result.functions[indexOf(id)].exclusion == Exclusion::None; }, query.jobs);
  const std::vector<evidence::FunctionPair> pasted = pastedPairs(query, texts, result);
  graph.run(runnableOf(pasted, query.population));
  const auto updateFindings = [&] {
    result.groups = groupsOf(query.program, query.population, graph, query.scoring);
    result.nearTwins = nearTwinsOf(query.program, query.population, graph, query.scoring);
    result.findings = findingsOf({query.program, query.population, graph, texts, query.scoring, result.groups,
                                  result.nearTwins, pasted});
  };
  updateFindings();
  graph.run(runnableOf(pairsWithoutEvidence(result.findings), query.population));
  KnownWitnesses witnesses(query.population, retry);
  for (int round = 1;; ++round) {
    if (policy.needsOwnEvidence()) confirmListed(query, graph, policy);
    if (!witnesses.tryOn(graph) || round == kMaxRetryRounds) break;
    regroup(query.population, graph);
  }

  std::vector<evidence::FunctionPair> clonePairs;
  for (std::vector<Clone>& clones : allClones(query, graph, policy)) {
    for (const Clone& clone : clones) {
      if (!clone.part) clonePairs.push_back({clone.subject, clone.candidate});
    }
    if (query.settings.top > 0) clones.resize(std::min<std::size_t>(clones.size(), query.settings.top));
    std::ranges::move(clones, std::back_inserter(result.clones));
  }
  result.classes = matchClasses(query.program, clonePairs);
  updateFindings();
  result.stats.pairs = graph.comparedPairs().size();
  policy.finish(result);
}

}  // namespace saber::analysis
