#include "similarity/findings.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/disjoint_sets.h"
#include "similarity/groups.h"
#include "similarity/scores.h"
#include "similarity/source_place.h"

namespace saber::similarity {
namespace {

using evidence::FunctionPair;
using Functions = std::vector<FunctionId>;

// A reader looks at no more comparisons than this in one finding.
constexpr std::size_t kMostPairs = 6;
// A fix adds a check or two, and keeps the rest.
constexpr std::uint32_t kMostAddedComplexity = 3;
constexpr double kKeptByFix = 0.6;

class FindingList {
public:
  explicit FindingList(const FindingSources& sources)
      : in_(sources),
        folding_(sources.program, sources.texts),
        findingsOf_(sources.program.functions().size()) {}

  std::vector<Finding> make() && {
    addDuplicates();
    addNearTwins();
    addPasted();
    std::erase_if(findings_, [](const Finding& finding) { return finding.summary.members.empty(); });
    foldRepeatsOfTemplates();
    for (Finding& finding : findings_) complete(finding);
    return std::move(findings_);
  }

private:
  std::size_t add(FindingKind kind, Functions members, std::optional<Fold> fold = {}) {
    for (const FunctionId member : fold ? Functions() : members)
      findingsOf_[indexOf(member)].push_back(findings_.size());
    findings_.push_back({{.kind = kind, .members = std::move(members), .fold = fold}});
    return findings_.size() - 1;
  }

  bool areTogether(FunctionId one, FunctionId other) const {
    const std::vector<std::size_t>& own = findingsOf_[indexOf(one)];
    return std::ranges::find_first_of(own, findingsOf_[indexOf(other)]) != own.end();
  }

  std::optional<std::size_t> findingWith(FunctionId function, FindingKind kind) const {
    for (const std::size_t index : findingsOf_[indexOf(function)]) {
      if (findings_[index].summary.kind == kind) return index;
    }
    return std::nullopt;
  }

  Functions membersWith(FunctionId function, FindingKind kind) const {
    const std::optional<std::size_t> index = findingWith(function, kind);
    return index ? findings_[*index].summary.members : Functions{function};
  }

  static bool agreesUnderPrecondition(const evidence::Comparison& comparison) {
    return comparison.witness && comparison.agreeWhen && comparison.agreeWhen->isPrecondition;
  }

  // Agreement under a condition is not transitive: two functions can each agree with a third, on other
  // inputs.
  bool differWithoutPrecondition(FunctionId one, FunctionId other) const {
    return std::ranges::any_of(in_.graph.comparisonsOf(one), [&](const ComparedPair* compared) {
      return compared->other(one) == other && compared->comparison.witness &&
             !agreesUnderPrecondition(compared->comparison);
    });
  }

  // Merges the findings of this kind that hold the two, unless that would repeat a pair, list one that folds,
  // or put two functions that differ among duplicates.
  bool join(FunctionPair pair, FindingKind kind) {
    Functions members = membersWith(pair[0], kind);
    const Functions others = membersWith(pair[1], kind);
    for (const FunctionId one : members) {
      if (std::ranges::any_of(others, [&](FunctionId other) {
            return areTogether(one, other) || folding_.ofCopies(one, other) ||
                   (kind == FindingKind::Duplicate && differWithoutPrecondition(one, other));
          }))
        return false;
    }
    for (const FunctionId end : pair) {
      const std::optional<std::size_t> index = findingWith(end, kind);
      for (const FunctionId member :
           index ? std::exchange(findings_[*index].summary.members, {}) : Functions())
        std::erase(findingsOf_[indexOf(member)], *index);
    }
    members.insert(members.end(), others.begin(), others.end());
    add(kind, std::move(members));
    return true;
  }

  // Splits functions that behave the same into sets in which no two fold. What is left alone is folded.
  void addEquals(Functions equals) {
    std::ranges::sort(equals, {}, [&](FunctionId id) {
      return std::pair(-std::int64_t{in_.program.function(id).complexity}, id);
    });
    std::vector<Functions> sets;
    std::map<Fold, Functions> folded;
    for (const FunctionId id : equals) {
      const auto isWrapped = [&](FunctionId other) {
        return folding_.wraps(id, other) && !folding_.wraps(other, id);
      };
      const auto isCopy = [&](FunctionId other) {
        return other != id && in_.texts.areSame(id, other) && !folding_.ofCopies(id, other);
      };
      const auto callee = std::ranges::find_if(equals, isWrapped);
      if (callee != equals.end() && std::ranges::none_of(equals, isCopy)) {
        folded.try_emplace(Fold::Wrapper, Functions{*callee}).first->second.push_back(id);
        continue;
      }
      const auto fits = std::ranges::find_if(sets, [&](const Functions& set) {
        return std::ranges::none_of(
            set, [&](FunctionId other) { return folding_.ofCopies(id, other).has_value(); });
      });
      (fits == sets.end() ? sets.emplace_back() : *fits).push_back(id);
    }
    for (const Functions& set : sets) {
      if (set.size() > 1) add(FindingKind::Duplicate, set);
      for (const FunctionId other : set.size() > 1 || &set == sets.data() ? Functions() : sets[0]) {
        const std::optional<Fold> fold = folding_.ofCopies(set[0], other);
        if (!fold) continue;
        folded.try_emplace(*fold, Functions{other}).first->second.push_back(set[0]);
        break;
      }
    }
    for (auto& [fold, members] : folded) {
      std::ranges::sort(members);
      members.erase(std::unique(members.begin(), members.end()), members.end());
      add(FindingKind::Duplicate, std::move(members), fold);
    }
  }

  void addDuplicates() {
    for (Functions& equals : mergeOverlapping(in_.groups, in_.graph)) addEquals(std::move(equals));
    for (const auto& [pair, compared] : in_.graph.comparedPairs()) {
      const bool isAskedFor = in_.population[pair[0]].isSubject || in_.population[pair[1]].isSubject;
      if (isAskedFor && agreesUnderPrecondition(compared.comparison) &&
          !folding_.ofDiffering(pair[0], pair[1]))
        join(pair, FindingKind::Duplicate);
    }
  }

  std::optional<FunctionId> fixedCopyOf(FunctionId one, FunctionId other) const {
    const auto extends = [&](FunctionId fixed, FunctionId original) {
      const std::uint32_t added =
          in_.program.function(fixed).complexity - in_.program.function(original).complexity;
      return added >= 1 && added <= kMostAddedComplexity &&
             in_.texts.containment(original, fixed) >= kKeptByFix;
    };
    if (extends(one, other)) return one;
    return extends(other, one) ? std::optional(other) : std::nullopt;
  }

  void addNearTwins() {
    std::multiset<FunctionId> pasted;
    for (const FunctionPair pair : in_.pasted) pasted.insert(pair.begin(), pair.end());
    for (const Clone& twins : in_.nearTwins) {
      // Two of several pasted copies are listed with the others, unless one seems to have got a fix.
      const bool areAmongCopies = in_.texts.areLongCopies(twins.subject, twins.candidate) &&
                                  pasted.count(twins.subject) > 1 && pasted.count(twins.candidate) > 1 &&
                                  !fixedCopyOf(twins.subject, twins.candidate);
      if (areAmongCopies || areTogether(twins.subject, twins.candidate)) continue;
      const std::size_t index =
          add(FindingKind::NearTwin, {twins.subject, twins.candidate}, folding_.ofNearTwins(twins));
      findings_[index].summary.fixedCopy = fixedCopyOf(twins.subject, twins.candidate);
    }
  }

  void addPasted() {
    for (const FunctionPair pair : in_.pasted) {
      if (areTogether(pair[0], pair[1])) continue;
      const std::optional<Fold> fold = folding_.ofPasted(pair[0], pair[1]);
      if (fold && in_.graph.knowsToAgree(pair[0], pair[1])) continue;
      if (fold || !join(pair, FindingKind::Pasted)) add(FindingKind::Pasted, {pair[0], pair[1]}, fold);
    }
  }

  // Two templates that are alike give one finding for each instance. Only the first is listed.
  void foldRepeatsOfTemplates() {
    using Place = std::pair<const CodeBase*, SourcePlace>;
    std::set<std::set<Place>> listed;
    for (auto& [summary, pairs] : findings_) {
      std::set<Place> places;
      for (const FunctionId id : summary.fold ? Functions() : summary.members)
        places.emplace(&in_.program.codeBase(id), sourcePlaceOf(in_.program.function(id)));
      if (!summary.fold && !listed.insert(std::move(places)).second) summary.fold = Fold::Instance;
    }
  }

  // Adds the comparisons that tie the members together, those that agree before those that do not.
  void addPairs(Finding& finding) const {
    const Functions& members = finding.summary.members;
    DisjointSets tied(members.size());
    for (const bool mustAgree : {true, false}) {
      for (std::size_t i = 0; i < members.size(); ++i) {
        for (const ComparedPair* compared : in_.graph.comparisonsOf(members[i])) {
          const std::size_t j = std::ranges::find(members, compared->other(members[i])) - members.begin();
          const bool isTelling =
              finding.summary.kind != FindingKind::Duplicate || compared->comparison.agreeWhen;
          if (j == members.size() || finding.pairs.size() == kMostPairs ||
              !(compared->judgement.agrees() || (!mustAgree && isTelling)))
            continue;
          if (tied.join(i, j))
            finding.pairs.push_back(
                cloneOf(in_.population, members[i], compared->partnerOf(members[i]), in_.scoring));
        }
      }
    }
  }

  // Of duplicates the simplest can be kept. Of other copies, the one that is kept must do all that they do.
  void complete(Finding& finding) const {
    FindingSummary& summary = finding.summary;
    const auto sizeOf = [&](FunctionId id) {
      return std::pair(in_.program.function(id).complexity, lineCountOf(in_.program.function(id)));
    };
    const FunctionId kept = summary.kind == FindingKind::Duplicate
                                ? std::ranges::min(summary.members, {}, sizeOf)
                                : std::ranges::max(summary.members, {}, sizeOf);
    for (const FunctionId member : summary.members) {
      if (member == kept) continue;
      summary.complexity += sizeOf(member).first;
      summary.lines += sizeOf(member).second;
    }
    std::ranges::sort(summary.members);
    summary.textSimilarity = in_.texts.literalSimilarity(summary.members[0], summary.members[1]);
    addPairs(finding);
  }

  const FindingSources& in_;
  Folding folding_;
  std::vector<Finding> findings_;
  std::vector<std::vector<std::size_t>> findingsOf_;  // for each function, its findings that are not folded
};

void putFixesFirst(std::vector<Finding>& findings) {
  std::vector<Finding*> places;
  std::array<std::vector<Finding>, 2> fixesAndOthers;
  for (Finding& finding : findings) {
    if (finding.summary.kind != FindingKind::NearTwin || finding.summary.fold) continue;
    places.push_back(&finding);
    fixesAndOthers[finding.summary.fixedCopy ? 0 : 1].push_back(std::move(finding));
  }
  auto place = places.begin();
  for (std::vector<Finding>& twins : fixesAndOthers) {
    for (Finding& finding : twins) **place++ = std::move(finding);
  }
}

bool isOnlyTested(const Finding& finding) {
  return finding.pairs.empty() ||
         !std::ranges::all_of(finding.pairs, [](const Clone& pair) { return isProved(pair.comparison); });
}

}  // namespace

std::vector<Finding> findingsOf(const FindingSources& sources) {
  std::vector<Finding> findings = FindingList(sources).make();
  std::ranges::sort(findings, [](const Finding& left, const Finding& right) {
    const FindingSummary& one = left.summary;
    const FindingSummary& other = right.summary;
    return std::tuple(one.fold.has_value(), other.complexity, other.lines, isOnlyTested(left), one.members,
                      one.kind) < std::tuple(other.fold.has_value(), one.complexity, one.lines,
                                             isOnlyTested(right), other.members, other.kind);
  });
  putFixesFirst(findings);
  return findings;
}

std::vector<FunctionPair> pairsWithoutEvidence(std::span<const Finding> findings) {
  std::vector<FunctionPair> pairs;
  for (const auto& [summary, shown] : findings) {
    if (summary.fold || shown.size() == kMostPairs) continue;
    for (const FunctionId member :
         std::span(summary.members).first(std::min(summary.members.size(), kMostPairs))) {
      const bool isShown = std::ranges::any_of(
          shown, [&](const Clone& pair) { return pair.subject == member || pair.candidate == member; });
      const FunctionId other = summary.members[member == summary.members[0] ? 1 : 0];
      if (!isShown) pairs.push_back({member, other});
    }
  }
  return pairs;
}

}  // namespace saber::similarity
