// The set of functions among which clones are searched for. For each it holds the traits that indexing and
// scoring need, computed once from its study (the result of running it alone). The functions below compare
// traits without running anything.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/program.h"
#include "evidence/study.h"
#include "traces/part.h"

namespace saber::similarity {

struct Traits {
  const evidence::Study* study = nullptr;
  bool isSubject = false;
  Hash code = 0;
  std::vector<std::string> relations;  // its metamorphic relations, sorted and without duplicates
  std::vector<traces::Graph> bodies;   // the bodies of its largest instruction traces
};

// The study must outlive the result. A subject is a function that the user asked about.
Traits traitsOf(const evidence::Study& study, Hash code, bool isSubject);

class Population {
public:
  explicit Population(std::size_t functionCount) : traits_(functionCount) {}

  // Functions must be added in order of id.
  void add(FunctionId id, Traits traits);

  std::span<const FunctionId> members() const { return members_; }
  std::span<const FunctionId> subjects() const { return subjects_; }
  const Traits& operator[](FunctionId id) const { return traits_[indexOf(id)]; }
  // A number greater than every id.
  std::size_t idLimit() const { return traits_.size(); }

private:
  std::vector<Traits> traits_;
  std::vector<FunctionId> members_;
  std::vector<FunctionId> subjects_;
};

// The similarities from which traces and properties count as alike. Jaro-Winkler scores any two lists of few
// labels highly, so the bound for traces is high.
inline constexpr double kTraceLikeness = 0.9;
inline constexpr double kPropertyLikeness = 0.7;
// One or two relations, such as "add => additive", are shared by chance.
inline constexpr std::size_t kMinSharedRelations = 3;

std::vector<std::string> sharedRelations(const Traits& first, const Traits& second);
// The Jaccard coefficient of the two sets of relations; nothing if both are empty.
std::optional<double> metamorphicSimilarity(const Traits& first, const Traits& second);
bool sharesProperties(const Traits& first, const Traits& second);

// Whether the function's trace is large enough for a match to mean something.
bool hasLongTrace(const Traits& traits);
// The section of `whole`'s traces that is most like `part`, if its similarity reaches kTraceLikeness.
std::optional<traces::PartMatch> findInside(const Traits& part, const Traits& whole);

}  // namespace saber::similarity
