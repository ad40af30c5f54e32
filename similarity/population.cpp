#include "similarity/population.h"

#include <algorithm>
#include <set>

namespace saber::similarity {
namespace {

// The call with the largest trace may not have run the pasted code, so a second trace is kept.
constexpr std::size_t kBodies = 2;

}  // namespace

Traits traitsOf(const evidence::Study& study, Hash code, bool isSubject) {
  std::set<std::string> relations;
  for (const metamorphic::Property& property : study.properties) relations.insert(relation(property));
  Traits traits{&study, isSubject, code, {relations.begin(), relations.end()}};
  for (const traces::Graph& graph : study.traces) {
    if (traits.bodies.size() < kBodies) traits.bodies.push_back(traces::bodyOf(graph));
  }
  return traits;
}

void Population::add(FunctionId id, Traits traits) {
  members_.push_back(id);
  if (traits.isSubject) subjects_.push_back(id);
  traits_[indexOf(id)] = std::move(traits);
}

std::vector<std::string> sharedRelations(const Traits& first, const Traits& second) {
  std::vector<std::string> shared;
  std::ranges::set_intersection(first.relations, second.relations, std::back_inserter(shared));
  return shared;
}

std::optional<double> metamorphicSimilarity(const Traits& first, const Traits& second) {
  const std::size_t shared = sharedRelations(first, second).size();
  const std::size_t all = first.relations.size() + second.relations.size() - shared;
  if (all == 0) return std::nullopt;
  return static_cast<double>(shared) / static_cast<double>(all);
}

bool sharesProperties(const Traits& first, const Traits& second) {
  return sharedRelations(first, second).size() >= kMinSharedRelations &&
         metamorphicSimilarity(first, second) >= kPropertyLikeness;
}

bool hasLongTrace(const Traits& traits) {
  return !traits.bodies.empty() && traits.bodies[0].nodes.size() >= traces::kMinPartNodes;
}

std::optional<traces::PartMatch> findInside(const Traits& part, const Traits& whole) {
  std::optional<traces::PartMatch> best;
  if (!hasLongTrace(part)) return best;
  for (const traces::Graph& body : whole.bodies) {
    const auto match = traces::findPart(part.bodies[0], body);
    if (match && match->similarity >= (best ? best->similarity : kTraceLikeness)) best = match;
  }
  return best;
}

}  // namespace saber::similarity
