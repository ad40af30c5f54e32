#include "similarity/use_cases.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include "similarity/catalog.h"

namespace saber::similarity {
namespace {

// Functions that take the same inputs and never agree score 0.28; this asks for agreement on about half.
constexpr double kIoLikeness = 0.6;

// Puts each subject's run of clones in the order of the key of its first one.
template <class Key>
void orderSubjects(std::vector<Clone>& clones, Key keyOf) {
  std::map<std::pair<decltype(keyOf(clones[0])), FunctionIndex>, std::vector<Clone>> runs;
  std::vector<Clone>* run = nullptr;
  for (Clone& clone : clones) {
    if (run == nullptr || run->back().subject != clone.subject) run = &runs[{keyOf(clone), clone.subject}];
    run->push_back(std::move(clone));
  }
  clones.clear();
  for (auto& [key, moved] : runs) std::ranges::move(moved, std::back_inserter(clones));
}

// What else does what this does?
class Baseline : public Policy {
public:
  explicit Baseline(const Query& query) : query_(query) {}

  // A near miss is often the subject's own code with one change, and so outscores a true twin. The verdict is
  // I/O evidence, so it leads only when I/O has a weight.
  std::optional<unsigned> tier(FunctionId /*subject*/, const Partner& partner) override {
    if (query_.scoring.weights.io == 0) return 0;
    if (partner.judgement.verdict == Verdict::Equivalent) return 0;
    return partner.judgement.agrees() ? 1 : kTiers - 1;
  }

  bool lists(const Clone& clone) const override {
    const bool reaches = clone.score >= query_.scoring.threshold;
    if (query_.settings.threshold) return reaches;
    const Weights& weights = query_.scoring.weights;
    if ((weights.io > 0 && clone.judgement.agrees()) || (weights.trace > 0 && clone.part)) return true;
    return (reaches && standsOut(clone)) || (weights.io > 0 && nearlyAgrees(clone.evidence));
  }

  void finish(Result& result) const override {
    orderSubjects(result.clones,
                  [](const Clone& best) { return std::pair(!best.judgement.agrees(), -best.score); });
  }

protected:
  static constexpr unsigned kTiers = 3;

  const Query& query() const { return query_; }

private:
  // Even unrelated traces score well, so a total can be high with nothing behind it when a dimension is
  // missing.
  bool standsOut(const Clone& clone) const {
    const Weights& weights = query_.scoring.weights;
    const Traits& subject = query_.population[idOf(clone.subject)];
    const Traits& candidate = query_.population[idOf(clone.candidate)];
    const bool tracesTell = hasTellingTrace(subject) && hasTellingTrace(candidate);
    return (weights.io > 0 && clone.io.value >= kIoLikeness) ||
           (weights.trace > 0 && tracesTell && clone.trace.value >= kTraceLikeness) ||
           (weights.metamorphic > 0 && respondAlike(subject, candidate));
  }

  const Query& query_;
};

// Where has this been built before?
class Feature : public Baseline {
public:
  using Baseline::Baseline;

  std::optional<unsigned> tier(FunctionId subject, const Partner& partner) override {
    const bool isAtHome = &query().program.codeBase(subject) == &query().program.codeBase(partner.function);
    return *Baseline::tier(subject, partner) + (isAtHome ? kTiers : 0);
  }

  void finish(Result& result) const override {
    const auto isAtHome = [&](FunctionIndex subject, FunctionIndex candidate) {
      return result.function(subject).codeBase == result.function(candidate).codeBase;
    };
    orderSubjects(result.clones, [&](const Clone& best) {
      return std::tuple(isAtHome(best.subject, best.candidate), !best.judgement.agrees(), -best.score);
    });
    std::ranges::sort(result.classes, {}, [](const ClassMatch& match) {
      return std::tuple(match.lcom, -match.similarity, match.methods[0]);
    });

    std::map<std::pair<std::string, std::string>, FeatureSite> sites;
    for (const Clone& clone : result.clones) {
      const FunctionEntry& candidate = result.function(clone.candidate);
      if (candidate.path == result.function(clone.subject).path) continue;
      FeatureSite& site = sites
                              .try_emplace({candidate.codeBase, candidate.file},
                                           FeatureSite{candidate.codeBase, candidate.file})
                              .first->second;
      if (!site.matches.empty() && site.matches.back()[0] == clone.subject) continue;
      site.matches.push_back({clone.subject, clone.candidate});
      site.score += clone.score / static_cast<double>(query().population.subjects().size());
    }
    for (auto& [place, site] : sites) result.sites.push_back(std::move(site));
    std::ranges::sort(result.sites, {}, [&](const FeatureSite& site) {
      const bool isHome =
          std::ranges::all_of(site.matches, [&](auto match) { return isAtHome(match[0], match[1]); });
      return std::tuple(isHome, -site.score, site.matches[0]);
    });
  }
};

// What can I replace this with?
class Refactor : public Policy {
public:
  explicit Refactor(const Query& query) : query_(query) {}

  std::optional<unsigned> tier(FunctionId subject, const Partner& partner) override {
    const Judgement& judgement = partner.judgement;
    const bool handlesAll = judgement.domain == Domain::Same || judgement.domain == Domain::Wider;
    const bool faults =
        partner.finding != nullptr && partner.finding->comparison.sides[1 - partner.subjectSide].fault;
    if (!judgement.agrees() || !handlesAll || faults) return std::nullopt;

    const unsigned complexity = query_.program.function(partner.function).complexity;
    if (!query_.settings.showAll && complexity >= query_.program.function(subject).complexity)
      return std::nullopt;
    if (calls(partner.function, subject)) return std::nullopt;
    return complexity;
  }

  // The verdict is what says that a clone is exact.
  bool lists(const Clone& clone) const override {
    return !query_.settings.threshold || clone.score >= query_.scoring.threshold;
  }

  bool needsOwnEvidence() const override { return true; }

  void finish(Result& result) const override {
    orderSubjects(result.clones, [&](const Clone& best) {
      return std::int64_t{result.function(best.candidate).complexity} -
             result.function(best.subject).complexity;
    });
  }

private:
  bool calls(FunctionId caller, FunctionId callee) {
    const std::lock_guard lock(mutex_);
    const auto [reached, isNew] = reached_.try_emplace(caller);
    if (isNew) reached->second = query_.program.reach(caller).functions;
    return std::ranges::count(reached->second, callee) > 0;
  }

  const Query& query_;
  std::mutex mutex_;
  std::map<FunctionId, std::vector<FunctionId>> reached_;
};

}  // namespace

std::unique_ptr<Policy> policyFor(const Query& query) {
  switch (query.settings.useCase) {
    case UseCase::Refactor:
      return std::make_unique<Refactor>(query);
    case UseCase::Feature:
      return std::make_unique<Feature>(query);
    case UseCase::Baseline:
    case UseCase::Debug:

      break;
  }
  return std::make_unique<Baseline>(query);
}

}  // namespace saber::similarity
