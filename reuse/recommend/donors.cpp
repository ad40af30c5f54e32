#include "reuse/recommend/donors.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "analysis/judging.h"
#include "reuse/source/name_words.h"
#include "similarity/candidates.h"

namespace saber::reuse {
namespace {

// Studying this many functions takes a few seconds. If there are more, the most likely ones are chosen by
// their types and names.
constexpr std::size_t kMaxStudied = 48;
constexpr std::size_t kMaxCompared = 12;  // for each function
// Unrelated functions often agree if they have few distinct outputs, so more agreement is required then. But
// a comparison stops counting distinct outputs at its first witness, so a low count proves little. Only
// predicates must therefore meet the strictest bound.
constexpr std::uint32_t kVariedOutputs = 4;
constexpr double kMinAgreement = 0.3;
constexpr double kMinAgreementOnFewOutputs = 0.5;
constexpr double kMinAgreementOfAPredicate = 0.85;

// Describes the function's parameters and result by coarse categories, such as "number" and "text", within
// which saber can convert values.
std::set<std::string> traitsOf(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  const auto kindOf = [&](TypeId of) -> std::string {
    TypeRef type = program.type(id, of);
    if (type->kind == TypeKind::Reference) type = type.target();
    if (type->kind <= TypeKind::Enum) return type->kind == TypeKind::Void ? "nothing" : "number";
    if (type->name.find("char") != std::string::npos) return "text";
    if (type->kind == TypeKind::Pointer) type = type.target();
    return type->kind == TypeKind::Record && !type->name.starts_with("std::") ? type->name : "list";
  };
  std::set<std::string> traits{"gives " + kindOf(function.result),
                               function.branches.empty() ? "straight" : "branches"};
  for (const Parameter& parameter : function.parameters) traits.insert(kindOf(parameter.type));
  return traits;
}

template <class Score>
std::vector<FunctionId> best(const std::vector<FunctionId>& functions, std::size_t count, Score scoreOf) {
  std::vector<std::pair<double, FunctionId>> ranked;
  for (const FunctionId id : functions) ranked.emplace_back(-scoreOf(id), id);
  std::ranges::sort(ranked);
  std::vector<FunctionId> chosen;
  for (std::size_t i = 0; i < std::min(count, ranked.size()); ++i) chosen.push_back(ranked[i].second);
  return chosen;
}

// Chooses the functions to compare with. Those that the candidate search of `detect` proposes come first. The
// remaining places are filled from `studied`, which is sorted by similarity of types and names.
std::vector<FunctionId> candidatesFor(FunctionId function, const std::vector<FunctionId>& studied,
                                      const Program& program, const driver::Driver& driver) {
  std::set<FunctionId> members(studied.begin(), studied.end());
  members.insert(function);
  similarity::Population population(program.functions().size());
  for (const FunctionId id : members)
    population.add(id,
                   similarity::traitsOf(driver.studyOf(id), program.function(id).codeHash, id == function));
  std::vector<FunctionId> chosen = similarity::nearestByAnswers(population, function, kMaxCompared);
  for (const FunctionId id : studied) {
    if (chosen.size() < kMaxCompared && std::ranges::count(chosen, id) == 0) chosen.push_back(id);
  }
  return chosen;
}

}  // namespace

std::optional<double> likenessOf(const Agreement& pair) {
  using similarity::Verdict;
  if (pair.verdict <= Verdict::Compatible) return pair.verdict == Verdict::Equivalent ? 3 : 2;
  // A predicate is known by giving only two answers, whatever its type: those of C return `int`.
  const bool hasPredicate = pair.distinctOutputs <= 2 && pair.fewestAnswers <= 2;
  const double least = pair.distinctOutputs >= kVariedOutputs ? kMinAgreement
                       : hasPredicate                         ? kMinAgreementOfAPredicate
                                                              : kMinAgreementOnFewOutputs;
  // Any two functions that nearly always return zero agree on most inputs, which means nothing.
  const bool agreeOnOneAnswer = pair.distinctOutputs < 2 && pair.sampleCount < 2;
  if (!pair.hasWholeMapping || agreeOnOneAnswer || pair.share < least) return std::nullopt;
  return std::min(pair.share, 0.99);
}

std::string describeLikeness(double likeness) {
  if (likeness > 2) return "behaves the same";
  if (likeness > 1) return "behaves the same wherever both complete";
  return fmt::format("agrees on {:.0f}% of the inputs tried", 100 * likeness);
}

std::vector<std::vector<Donor>> findDonors(const Program& program, driver::Driver& driver,
                                           const KnownTests& tests, std::span<const FunctionId> functions) {
  std::vector<FunctionId> tested;
  std::map<FunctionId, std::set<std::string>> traits;
  for (const auto& [id, itsTests] : tests.byTarget()) {
    if (!program.function(id).trivial.empty() || !program.function(id).refusal.empty()) continue;
    tested.push_back(id);
    traits[id] = traitsOf(program, id);
  }
  std::vector<std::vector<Donor>> donors(functions.size());
  driver.study(functions);

  std::vector<evidence::FunctionPair> pairs;

  for (std::size_t i = 0; i < functions.size(); ++i) {
    const FunctionId function = functions[i];
    if (!driver.studyOf(function).analysed()) continue;
    const std::set<std::string> own = traitsOf(program, function);
    const auto looksAlike = [&](FunctionId id) {
      return jaccard(own, traits[id]) +
             nameLikeness(program.function(function).name, program.function(id).name) / 2 +
             (program.function(id).codeHash == program.function(function).codeHash);
    };
    std::vector<FunctionId> likely = best(tested, kMaxStudied, looksAlike);
    driver.study(likely);
    std::erase_if(likely, [&](FunctionId id) { return id == function || !driver.studyOf(id).analysed(); });
    for (const FunctionId other : candidatesFor(function, likely, program, driver))
      pairs.push_back({function, other});
  }

  for (auto& [pair, comparison, judgement] : analysis::compareAndJudge(driver, pairs)) {
    const auto likeness = likenessOf({judgement.verdict, comparison});
    if (!likeness) continue;
    donors[std::ranges::find(functions, pair[0]) - functions.begin()].push_back(
        {pair[1], *likeness, describeLikeness(*likeness), std::move(comparison)});
  }
  for (std::vector<Donor>& found : donors) {
    std::ranges::sort(found, {},
                      [](const Donor& donor) { return std::pair(-donor.likeness, donor.function); });
  }
  return donors;
}

}  // namespace saber::reuse
