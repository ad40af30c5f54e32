// What each use case lists, and in which order.
#pragma once

#include <memory>

#include "similarity/ledger.h"
#include "similarity/population.h"
#include "similarity/result.h"

namespace saber::similarity {

struct Query {
  const Program& program;
  const Population& population;
  const Settings& settings;
  Scoring scoring;
  unsigned jobs = 1;
};

// Safe to use from several threads.
class Policy {
public:
  virtual ~Policy() = default;

  // Before scoring, so it must be quick. A lower tier ranks first whatever the scores; nothing leaves it out.
  virtual std::optional<unsigned> tier(FunctionId subject, const Partner& partner) = 0;
  virtual bool lists(const Clone& clone) const = 0;
  // Whether a listed clone must have been run beside its subject.
  virtual bool needsOwnEvidence() const { return false; }
  // Orders the subjects and the classes, and adds what only this use case has.
  virtual void finish(Result& result) const = 0;
};

// The query must outlive it.
std::unique_ptr<Policy> policyFor(const Query& query);

}  // namespace saber::similarity
