#include "reuse/recommend/donors.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "reuse/source/signature.h"

namespace saber::reuse {
namespace {

// Studying this many takes a few seconds. Among more, the likeliest are chosen by their types and names.
constexpr std::size_t kMostStudied = 48;
constexpr std::size_t kMostCompared = 12;  // for each function
// With few different outputs unrelated functions agree often. A comparison stops counting them at its first
// witness, so a low count proves little, and only a predicate is held to the strictest bound.
constexpr std::uint32_t kVariedOutputs = 4;
constexpr double kLeastAgreement = 0.3;
constexpr double kLeastAgreementOnFewOutputs = 0.5;
constexpr double kLeastAgreementOfAPredicate = 0.85;

// What a function takes and gives, as coarsely as conversion sees it.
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

template <class Merit>
std::vector<FunctionId> best(const std::vector<FunctionId>& functions, std::size_t count, Merit meritOf) {
  std::vector<std::pair<double, FunctionId>> ranked;
  for (const FunctionId id : functions) ranked.emplace_back(-meritOf(id), id);
  std::ranges::sort(ranked);
  std::vector<FunctionId> chosen;
  for (std::size_t i = 0; i < std::min(count, ranked.size()); ++i) chosen.push_back(ranked[i].second);
  return chosen;
}

// Whether one of the two was only seen to give two answers, whatever its type: C's predicates return `int`.
bool hasAPredicate(const profiler::Comparison& comparison) {
  std::array<std::set<std::string>, 2> answers;
  for (const std::size_t side : {0, 1}) {
    for (const profiler::ShownCall& call : comparison.samples) answers[side].insert(call.outputs[side]);
    if (comparison.witness) answers[side].insert(comparison.witness->outputs[side]);
  }
  return comparison.distinctOutputs <= 2 && std::min(answers[0].size(), answers[1].size()) <= 2;
}

double sharedAnswers(const profiler::Study& one, const profiler::Study& other) {
  const std::vector<Hash>& keys = other.fingerprint.keys;
  return static_cast<double>(std::ranges::count_if(
      one.fingerprint.keys, [&](Hash key) { return std::ranges::binary_search(keys, key); }));
}

}  // namespace

std::optional<double> likenessOf(const profiler::Comparison& comparison,
                                 const similarity::Judgement& judgement) {
  if (judgement.agrees()) return judgement.verdict == similarity::Verdict::Equivalent ? 3 : 2;
  const double least = comparison.distinctOutputs >= kVariedOutputs ? kLeastAgreement
                       : hasAPredicate(comparison)                  ? kLeastAgreementOfAPredicate
                                                                    : kLeastAgreementOnFewOutputs;
  // Any two functions that seldom give anything but zero agree almost everywhere, on that one answer.
  const bool agreeOnOneAnswer = comparison.distinctOutputs < 2 && comparison.samples.size() < 2;
  if (!comparison.whole() || agreeOnOneAnswer || comparison.agreement < least) return std::nullopt;
  return std::min(comparison.agreement, 0.99);
}

std::string describeLikeness(double likeness) {
  if (likeness > 2) return "behaves the same";
  if (likeness > 1) return "behaves the same wherever both complete";
  return fmt::format("agrees on {:.0f}% of the inputs tried", 100 * likeness);
}

std::vector<std::vector<Donor>> findDonors(const Program& program, profiler::Profiler& profiler,
                                           const KnownTests& tests, std::span<const FunctionId> functions) {
  std::vector<FunctionId> tested;
  std::map<FunctionId, std::set<std::string>> traits;
  for (const auto& [id, itsTests] : tests.byTarget()) {
    if (!program.function(id).trivial.empty() || !program.function(id).refusal.empty()) continue;
    tested.push_back(id);
    traits[id] = traitsOf(program, id);
  }
  std::vector<std::vector<Donor>> donors(functions.size());
  profiler.study(functions);

  std::vector<profiler::Pair> pairs;
  std::vector<std::size_t> askers;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const FunctionId function = functions[i];
    if (!profiler.studyOf(function).analysed()) continue;
    const std::set<std::string> own = traitsOf(program, function);
    const auto looksAlike = [&](FunctionId id) {
      return jaccard(own, traits[id]) +
             nameLikeness(program.function(function).name, program.function(id).name) / 2 +
             (program.function(id).codeHash == program.function(function).codeHash);
    };
    std::vector<FunctionId> likely = best(tested, kMostStudied, looksAlike);
    profiler.study(likely);
    std::erase_if(likely, [&](FunctionId id) { return id == function || !profiler.studyOf(id).analysed(); });
    const auto answersAlike = [&](FunctionId id) {
      return sharedAnswers(profiler.studyOf(function), profiler.studyOf(id)) + looksAlike(id);
    };
    for (const FunctionId other : best(likely, kMostCompared, answersAlike)) {
      pairs.push_back({function, other});
      askers.push_back(i);
    }
  }

  std::vector<profiler::Comparison> comparisons = profiler.compare(pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto likeness = likenessOf(
        comparisons[i],
        similarity::judge(comparisons[i], profiler.studyOf(pairs[i][0]), profiler.studyOf(pairs[i][1])));
    if (likeness)
      donors[askers[i]].push_back(
          {pairs[i][1], *likeness, describeLikeness(*likeness), std::move(comparisons[i])});
  }
  for (std::vector<Donor>& found : donors) {
    std::ranges::sort(found, {},
                      [](const Donor& donor) { return std::pair(-donor.likeness, donor.function); });
  }
  return donors;
}

}  // namespace saber::reuse
