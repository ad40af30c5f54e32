// Records the pairs of functions that have been compared, and infers which other pairs must agree.
//
// Functions that are equivalent and accept the same inputs form a *family*. What holds for one member holds
// for all, so n clones cost n comparisons and not n². Families are the nodes of the graph, and an edge sums
// up the comparisons between two families. A witness is an input on which two functions differ.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/function_ref.h"
#include "similarity/verdict.h"

namespace saber::similarity {

inline evidence::FunctionPair ordered(FunctionId one, FunctionId other) {
  return one < other ? evidence::FunctionPair{one, other} : evidence::FunctionPair{other, one};
}

struct ComparedPair;

// A function that a subject (the function asked about) was compared with, or is known to agree with.
struct Partner {
  FunctionId function{};
  Judgement judgement;
  // The comparison of the two or of their families; null within a family.
  const ComparedPair* compared = nullptr;
  // 0 if the subject, or its family, comes first in `compared`, and otherwise 1.
  std::size_t subjectSide = 0;
  // If the two were not compared directly: the equivalent function that the judgement is inferred from.
  std::optional<FunctionId> through;
};

struct ComparedPair {
  evidence::FunctionPair pair{};  // the lower id first
  evidence::Comparison comparison;
  Judgement judgement;

  FunctionId other(FunctionId one) const { return pair[pair[0] == one ? 1 : 0]; }
  std::size_t sideOf(FunctionId one) const { return pair[0] == one ? 0 : 1; }
  // The other function. Its judgement says whether it handles more or fewer inputs than `subject`.
  Partner partnerOf(FunctionId subject) const;
};

// Compares each pair, whose lower id comes first, and returns one result for each.
using Compare = FunctionRef<std::vector<ComparedPair>(std::span<const evidence::FunctionPair>)>;

class EquivalenceGraph {
public:
  // What is known of two families, from all comparisons of their members.
  struct Edge {
    const ComparedPair* agreement = nullptr;
    bool hasWitness = false;
    unsigned attempts = 0;  // the number of those comparisons

    bool agrees() const { return agreement != nullptr && !hasWitness; }
  };

  EquivalenceGraph(std::size_t idLimit, Compare compare);

  // Compares the pairs that have not been compared yet, and recomputes the families.
  void run(std::vector<evidence::FunctionPair> pairs);
  // Replaces the comparisons of pairs that have been compared, and recomputes the families.
  void replace(std::vector<ComparedPair> revised);

  const std::map<evidence::FunctionPair, ComparedPair>& comparedPairs() const { return comparedPairs_; }
  std::span<const ComparedPair* const> comparisonsOf(FunctionId id) const {
    return comparisonsOf_[indexOf(id)];
  }
  bool has(FunctionId one, FunctionId other) const { return comparedPairs_.contains(ordered(one, other)); }

  // A family is named by its first member.
  FunctionId familyOf(FunctionId id) const { return familyOf_[indexOf(id)]; }
  std::span<const FunctionId> members(FunctionId family) const { return members_[indexOf(family)]; }
  // The other families that agree with this one, in order of id.
  std::span<const FunctionId> neighbours(FunctionId family) const { return neighbours_[indexOf(family)]; }
  // The edge between the families of any two functions.
  Edge edge(FunctionId one, FunctionId other) const;
  bool knowsToAgree(FunctionId one, FunctionId other) const;

  std::vector<Partner> partnersOf(FunctionId subject) const;

private:
  void rebuildFamilies();
  void merge(FunctionId one, FunctionId other);

  Compare compare_;
  std::map<evidence::FunctionPair, ComparedPair> comparedPairs_;
  std::vector<std::vector<const ComparedPair*>> comparisonsOf_;
  std::vector<FunctionId> familyOf_;
  std::vector<std::vector<FunctionId>> members_;
  std::vector<std::vector<FunctionId>> neighbours_;
  std::map<evidence::FunctionPair, Edge> edges_;
};

}  // namespace saber::similarity
