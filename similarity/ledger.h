// The comparisons made so far, and what follows from them.
//
// Functions that are equivalent on the same domain form a *family*. What holds for one member holds for all,
// so n clones cost n comparisons and not n².
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/function_ref.h"
#include "profiler/driver/profiler.h"
#include "similarity/verdict.h"

namespace saber::similarity {

using profiler::Pair;

inline Pair ordered(FunctionId one, FunctionId other) {
  return one < other ? Pair{one, other} : Pair{other, one};
}

struct Finding;

// A function that a subject was compared with, or is known to agree with.
struct Partner {
  FunctionId function{};
  Judgement judgement;
  const Finding* finding = nullptr;   // of the two, or of their families; null inside one family
  std::size_t subjectSide = 0;        // in that finding
  std::optional<FunctionId> through;  // set unless the finding is of these very two
};

struct Finding {
  Pair pair{};  // ordered
  profiler::Comparison comparison;
  Judgement judgement;

  FunctionId other(FunctionId one) const { return pair[pair[0] == one ? 1 : 0]; }
  std::size_t sideOf(FunctionId one) const { return pair[0] == one ? 0 : 1; }
  // The other function, with its domain relative to `subject`.
  Partner partnerOf(FunctionId subject) const;
};

// Runs ordered pairs, and gives one finding for each.
using Compare = FunctionRef<std::vector<Finding>(std::span<const Pair>)>;

class Ledger {
public:
  // What is known of two families, from all comparisons of their members.
  struct Bond {
    const Finding* agreement = nullptr;
    bool hasWitness = false;
    unsigned attempts = 0;

    bool agrees() const { return agreement != nullptr && !hasWitness; }
  };

  Ledger(std::size_t idLimit, Compare compare);

  // Compares those that are new, and draws the families again.
  void run(std::vector<Pair> pairs);

  const std::map<Pair, Finding>& findings() const { return findings_; }
  std::span<const Finding* const> findingsOf(FunctionId id) const { return findingsOf_[indexOf(id)]; }
  bool has(FunctionId one, FunctionId other) const { return findings_.contains(ordered(one, other)); }

  // A family is named by its first member.
  FunctionId familyOf(FunctionId id) const { return familyOf_[indexOf(id)]; }
  std::span<const FunctionId> members(FunctionId family) const { return members_[indexOf(family)]; }
  // The other families that agree with it, in order.
  std::span<const FunctionId> allies(FunctionId family) const { return allies_[indexOf(family)]; }
  // Of the families of any two functions.
  Bond bond(FunctionId one, FunctionId other) const;
  bool knowsToAgree(FunctionId one, FunctionId other) const;

  std::vector<Partner> partnersOf(FunctionId subject) const;

private:
  void drawFamilies();
  void merge(FunctionId one, FunctionId other);

  Compare compare_;
  std::map<Pair, Finding> findings_;
  std::vector<std::vector<const Finding*>> findingsOf_;
  std::vector<FunctionId> familyOf_;
  std::vector<std::vector<FunctionId>> members_;
  std::vector<std::vector<FunctionId>> allies_;
  std::map<Pair, Bond> bonds_;
};

}  // namespace saber::similarity
