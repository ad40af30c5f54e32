#include "similarity/candidates.h"

#include <algorithm>
#include <map>
#include <set>

#include "host/parallel.h"
#include "similarity/key_index.h"
#include "traces/similarity.h"

namespace saber::similarity {
namespace {

using evidence::FunctionPair;
using Keys = KeyIndex::Keys;
using Measure = KeyIndex::Measure;

// How many of an index's nearest functions are examined more closely, which needs no run.
constexpr std::size_t kShortlist = 16;
// Among this many subjects, a reader wants the findings and not each function's five nearest. A function then
// gets half as many partners, and at most as many extra ones. The pairs that it loses nearly always differ.
constexpr std::size_t kManySubjects = 1'000;
// How many members of a family are each compared with a function that has its properties. A larger family
// fills its members' lists of clones by itself.
constexpr std::size_t kMaxFamilyMembers = 5;
// The length of the instruction sequences used as keys: long enough to be rare, short enough to survive an
// edit nearby.
constexpr std::size_t kRunLength = 4;
// Jaro-Winkler rewards a common prefix up to this length.
constexpr std::size_t kRankedPrefix = 5;

struct Dimension {
  Keys (*keysOf)(const Traits&);
  Measure measure;
  double minOverlap;
  // How promising the pair is, or nothing if it is not worth a run.
  std::optional<double> (*promise)(const Traits& query, const Traits& other, double overlap);
  std::size_t partners;
  // Whether a function is proposed even when there are already `partners` proposals.
  bool (*isExtra)(const Traits& query, const Traits& other, double promise) = nullptr;
};

std::optional<double> traceSimilarity(const Traits& first, const Traits& second) {
  if (first.study->traces.empty() || second.study->traces.empty()) return std::nullopt;
  return traces::similarity(first.study->traces[0], second.study->traces[0]);
}

Keys relationKeys(const Traits& traits) {
  Keys keys;
  for (const std::string& relation : traits.relations) keys.push_back(hashText(relation));
  return keys;
}

Keys runKeys(const Traits& traits) {
  Keys keys;
  if (!hasLongTrace(traits)) return keys;
  for (const traces::Graph& body : traits.bodies) {
    for (std::size_t start = 0; start + kRunLength <= body.nodes.size(); ++start) {
      Hash key = 0;
      for (const traces::Node& node : std::span(body.nodes).subspan(start, kRunLength))
        key = mix(key, node.label);
      keys.push_back(key);
    }
  }
  return keys;
}

// The keys are the instruction sequences, each prefix of the ranking, and "has an nth instruction of this
// label".
Keys traceKeys(const Traits& traits) {
  Keys keys = runKeys(traits);
  if (keys.empty()) return keys;
  const std::vector<traces::Label>& ranked = traits.study->traces[0].ranked;
  std::map<traces::Label, std::uint64_t> counts;
  Hash prefix = 1;
  for (std::size_t place = 0; place < ranked.size(); ++place) {
    if (place < kRankedPrefix) keys.push_back(prefix = mix(prefix, ranked[place]));
    keys.push_back(mix(mix(2, ranked[place]), ++counts[ranked[place]]));
  }
  return keys;
}

// Near misses that accept the same probes would crowd out a true clone that accepts only some of them, as
// memcmp accepts only some of strcmp's.
bool takesOtherProbes(const Traits& query, const Traits& other, double promise) {
  constexpr double kLeastPromise = 0.4;
  return promise >= kLeastPromise &&
         query.study->fingerprint.keys.size() != other.study->fingerprint.keys.size();
}

// Functions that look constant on the probes all tie, and the other dimensions decide among them.
constexpr double kTieBreak = 0.05;
constexpr Dimension kAnswers{
    [](const Traits& traits) { return traits.study->fingerprint.keys; },
    Measure::Overlap,
    0.12,
    [](const Traits& query, const Traits& other, double overlap) -> std::optional<double> {
      return overlap + kTieBreak * (metamorphicSimilarity(query, other).value_or(0) +
                                    traceSimilarity(query, other).value_or(0));
    },
    5,
    takesOtherProbes};

constexpr Dimension kProperties{relationKeys, Measure::Overlap, 0.5,
                                [](const Traits& query, const Traits& other, double overlap) {
                                  return sharesProperties(query, other) ? std::optional(overlap)
                                                                        : std::nullopt;
                                },
                                2};

constexpr Dimension kTraces{traceKeys, Measure::Overlap, 0.2,
                            [](const Traits& query, const Traits& other, double /*overlap*/) {
                              const std::optional<double> score = traceSimilarity(query, other);
                              return score >= kTraceLikeness ? score : std::nullopt;
                            },
                            2};

constexpr Dimension kParts{runKeys, Measure::Containment, 0.4,
                           [](const Traits& query, const Traits& other, double /*overlap*/) {
                             const auto match = findInside(query, other);
                             return match ? std::optional(match->similarity) : std::nullopt;
                           },
                           2};

struct Index {
  std::vector<FunctionId> functions;  // the function for each set of keys
  KeyIndex keys;
};

// Members of one family with the same keys are indexed once, by a subject if there is one. Otherwise hundreds
// of clones would crowd out everything else.
Index indexFor(const Dimension& dimension, const Population& population, const EquivalenceGraph& graph) {
  std::vector<FunctionId> functions;
  std::vector<Keys> sets;
  std::set<std::pair<FunctionId, Hash>> seen;
  for (const auto ids : {population.subjects(), population.members()}) {
    for (const FunctionId id : ids) {
      Keys keys = dimension.keysOf(population[id]);
      Hash all = 0;
      for (const Hash key : keys) all = mix(all, key);
      if (keys.empty() || !seen.emplace(graph.familyOf(id), all).second) continue;
      functions.push_back(id);
      sets.push_back(std::move(keys));
    }
  }
  return {std::move(functions), KeyIndex(std::move(sets))};
}

// The functions to compare with one indexed function, best first and each from a different family.
std::vector<FunctionId> partnersFor(std::size_t set, const Index& index, const Dimension& dimension,
                                    const Population& population, const EquivalenceGraph& graph) {
  const FunctionId query = index.functions[set];
  // A containment query starts from the part, and the subject may be the whole, so any function may be a
  // query.
  if (!population[query].isSubject && dimension.measure == Measure::Overlap) return {};
  // Two functions whose answers both vary from call to call cannot be called the same, and seldom
  // have a witness that repeats.
  const auto isWanted = [&](std::size_t other) {
    const FunctionId id = index.functions[other];
    return (population[query].isSubject || population[id].isSubject) &&
           graph.familyOf(id) != graph.familyOf(query) &&
           !(population[query].study->varies && population[id].study->varies);
  };
  std::vector<std::pair<double, FunctionId>> promising;
  for (const auto [other, overlap] : index.keys.nearest(set, dimension.measure, kShortlist, isWanted)) {
    const FunctionId id = index.functions[other];
    if (overlap < dimension.minOverlap || graph.knowsToAgree(query, id)) continue;
    if (const auto promise = dimension.promise(population[query], population[id], overlap))
      promising.emplace_back(-*promise, id);
  }
  std::ranges::sort(promising);
  std::vector<FunctionId> partners;
  std::set<FunctionId> families;
  const bool areMany = population.subjects().size() >= kManySubjects;
  const std::size_t places = areMany ? (dimension.partners + 1) / 2 : dimension.partners;
  for (const auto& [promise, id] : promising) {
    if (areMany && partners.size() == 2 * places) break;
    const bool hasPlace =
        partners.size() < places ||
        (dimension.isExtra && dimension.isExtra(population[query], population[id], -promise));
    if (hasPlace && families.insert(graph.familyOf(id)).second) partners.push_back(id);
  }
  return partners;
}

void propose(const Dimension& dimension, const Index& index, const Population& population,
             const EquivalenceGraph& graph, unsigned jobs, std::vector<FunctionPair>& pairs) {
  std::vector<std::vector<FunctionId>> partners(index.functions.size());
  host::forEach(partners.size(), jobs, [&](std::size_t set, unsigned /*lane*/) {
    partners[set] = partnersFor(set, index, dimension, population, graph);
  });
  for (std::size_t set = 0; set < partners.size(); ++set) {
    for (const FunctionId partner : partners[set]) pairs.push_back({index.functions[set], partner});
  }
}

}  // namespace

std::vector<FunctionPair> pairsByAnswers(const Population& population, const EquivalenceGraph& graph,
                                         unsigned jobs) {
  std::vector<FunctionPair> proposed;
  propose(kAnswers, indexFor(kAnswers, population, graph), population, graph, jobs, proposed);
  std::vector<FunctionPair> pairs;
  std::set<FunctionPair> families;
  for (const auto [one, other] : proposed) {
    if (graph.edge(one, other).hasWitness || graph.has(one, other)) continue;
    if (families.insert(ordered(graph.familyOf(one), graph.familyOf(other))).second)
      pairs.push_back({one, other});
  }
  return pairs;
}

std::vector<FunctionId> nearestByAnswers(const Population& population, FunctionId subject,
                                         std::size_t count) {
  const EquivalenceGraph nothingKnown(population.idLimit(), [](auto) { return std::vector<ComparedPair>(); });
  const Index index = indexFor(kAnswers, population, nothingKnown);
  const auto set = std::ranges::find(index.functions, subject);
  if (set == index.functions.end()) return {};
  Dimension dimension = kAnswers;
  dimension.partners = count;
  dimension.isExtra = nullptr;
  return partnersFor(set - index.functions.begin(), index, dimension, population, nothingKnown);
}

std::vector<FunctionPair> pairsByLikeness(const Population& population, const EquivalenceGraph& graph,
                                          unsigned jobs) {
  constexpr std::array kDimensions = {kProperties, kTraces, kParts};
  std::array<std::optional<Index>, kDimensions.size()> indexes;
  host::forEach(indexes.size(), jobs, [&](std::size_t i, unsigned /*lane*/) {
    indexes[i] = indexFor(kDimensions[i], population, graph);
  });
  std::vector<FunctionPair> pairs;
  propose(kProperties, *indexes[0], population, graph, jobs, pairs);
  // Members of a family share their properties but not their witnesses, so each needs its own run to list the
  // match.
  for (const auto [query, found] : std::vector(pairs)) {
    for (const auto [one, other] : {FunctionPair{query, found}, FunctionPair{found, query}}) {
      const auto siblings = graph.members(graph.familyOf(one));
      for (const FunctionId sibling : siblings.first(std::min(siblings.size(), kMaxFamilyMembers))) {
        if (population[sibling].isSubject) pairs.push_back({sibling, other});
      }
    }
  }
  for (std::size_t i = 1; i < indexes.size(); ++i)
    propose(kDimensions[i], *indexes[i], population, graph, jobs, pairs);
  return pairs;
}

}  // namespace saber::similarity
