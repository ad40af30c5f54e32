#include "analysis/feature/feature.h"

#include <set>
#include <tuple>

#include "analysis/baseline/baseline.h"
#include "analysis/function_lookup.h"

namespace saber::analysis::feature {
namespace {

using namespace similarity;

class FeaturePolicy : public baseline::BaselinePolicy {
public:
  using BaselinePolicy::BaselinePolicy;

  std::optional<unsigned> tier(FunctionId subject, const Partner& partner) override {
    const bool inSameCodeBase =
        &query_.program.codeBase(subject) == &query_.program.codeBase(partner.function);
    return *BaselinePolicy::tier(subject, partner) + (inSameCodeBase ? kTiers : 0);
  }

  void finish(Result& result) const override {
    const auto inSameCodeBase = [&](FunctionId subject, FunctionId candidate) {
      return &query_.program.codeBase(subject) == &query_.program.codeBase(candidate);
    };
    orderSubjects(result.clones, [&](const Clone& best) {
      return std::tuple(inSameCodeBase(best.subject, best.candidate), !best.judgement.agrees(), -best.score);
    });
    std::ranges::sort(result.classes, {}, [](const ClassMatch& match) {
      return std::tuple(match.lcom, -match.similarity, match.methods[0]);
    });

    std::map<std::pair<std::string, std::string>, FeatureSite> sites;
    std::set<evidence::FunctionPair> exact;
    for (const Clone& clone : result.clones) {
      if (query_.program.function(clone.candidate).file == query_.program.function(clone.subject).file)
        continue;
      const std::pair place(query_.program.codeBase(clone.candidate).name,
                            shortFile(query_.program, clone.candidate));
      FeatureSite& site = sites.try_emplace(place, FeatureSite{place.first, place.second}).first->second;
      if (!site.matches.empty() && site.matches.back()[0] == clone.subject) continue;
      site.matches.push_back({clone.subject, clone.candidate});
      if (clone.judgement.agrees()) exact.insert(site.matches.back());
      site.score += clone.score / static_cast<double>(query_.population.subjects().size());
    }
    for (auto& [place, site] : sites) result.sites.push_back(std::move(site));
    std::ranges::sort(result.sites, {}, [&](const FeatureSite& site) {
      const bool isSameCodeBase =
          std::ranges::all_of(site.matches, [&](auto match) { return inSameCodeBase(match[0], match[1]); });
      const auto exactCount =
          std::ranges::count_if(site.matches, [&](auto match) { return exact.contains(match); });
      return std::tuple(isSameCodeBase, -exactCount, -site.score, site.matches[0]);
    });
  }
};

}  // namespace

std::unique_ptr<Policy> makePolicy(const Query& query) {
  return std::make_unique<FeaturePolicy>(query);
}

}  // namespace saber::analysis::feature
