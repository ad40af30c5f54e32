// The interface through which a use case of `saber detect` (baseline, refactor or feature) decides which
// clones are listed and in what order. A subject is a function that the user asked about, and a partner is a
// function that it was compared with or is known to agree with.
#pragma once

#include <algorithm>
#include <map>
#include <memory>

#include "analysis/result.h"
#include "similarity/equivalence_graph.h"
#include "similarity/population.h"

namespace saber::analysis {

struct Query {
  const Program& program;
  const similarity::Population& population;
  const Settings& settings;
  similarity::Scoring scoring;
  unsigned jobs = 1;
};

// Safe to use from several threads.
class Policy {
public:
  virtual ~Policy() = default;

  // A lower tier ranks first whatever the scores, and nullopt leaves the partner out. This is called before
  // scoring, so it must be quick.
  virtual std::optional<unsigned> tier(FunctionId subject, const similarity::Partner& partner) = 0;
  virtual bool lists(const similarity::Clone& clone) const = 0;
  // Whether a listed clone must have been compared with its subject directly, not inferred through others.
  virtual bool needsOwnEvidence() const { return false; }
  // Orders the subjects and the classes, and adds the results that only this use case has.
  virtual void finish(Result& result) const = 0;
};

// The query must outlive the policy.
using MakePolicy = std::unique_ptr<Policy> (*)(const Query& query);

// Sorts the subjects by the key of their best clone. The clones of one subject stay together and in order.
template <class Key>
void orderSubjects(std::vector<similarity::Clone>& clones, Key keyOf) {
  std::map<std::pair<decltype(keyOf(clones[0])), FunctionId>, std::vector<similarity::Clone>> runs;
  std::vector<similarity::Clone>* run = nullptr;
  for (similarity::Clone& clone : clones) {
    if (run == nullptr || run->back().subject != clone.subject) run = &runs[{keyOf(clone), clone.subject}];
    run->push_back(std::move(clone));
  }
  clones.clear();
  for (auto& [key, moved] : runs) std::ranges::move(moved, std::back_inserter(clones));
}

}  // namespace saber::analysis
