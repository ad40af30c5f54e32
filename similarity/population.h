// The analysed functions, with what scores and indexes need of each worked out once.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/program.h"
#include "profiler/evidence/study.h"
#include "traces/part.h"

namespace saber::similarity {

struct Traits {
  const profiler::Study* study = nullptr;
  bool isSubject = false;
  Hash code = 0;
  std::vector<std::string> relations;  // sorted, each once
  std::vector<traces::Graph> bodies;   // of its richest traces
};

// The study must outlive them.
Traits traitsOf(const profiler::Study& study, Hash code, bool isSubject);

class Population {
public:
  explicit Population(std::size_t functionCount) : traits_(functionCount) {}

  // In order of id.
  void add(FunctionId id, Traits traits);

  std::span<const FunctionId> members() const { return members_; }
  std::span<const FunctionId> subjects() const { return subjects_; }
  const Traits& operator[](FunctionId id) const { return traits_[indexOf(id)]; }
  // Above every id.
  std::size_t idLimit() const { return traits_.size(); }

private:
  std::vector<Traits> traits_;
  std::vector<FunctionId> members_;
  std::vector<FunctionId> subjects_;
};

// Likeness that needs no run. Jaro-Winkler is generous to any two lists of few labels, so its bound is high.
inline constexpr double kTraceLikeness = 0.9;
inline constexpr double kPropertyLikeness = 0.7;
// One or two relations, such as "add => additive", are shared by chance.
inline constexpr std::size_t kMinSharedRelations = 3;

std::vector<std::string> sharedRelations(const Traits& first, const Traits& second);
// Jaccard's coefficient; nothing if neither has a property.
std::optional<double> metamorphicSimilarity(const Traits& first, const Traits& second);
bool respondAlike(const Traits& first, const Traits& second);

// Whether its trace is large enough for a match to mean something.
bool hasTellingTrace(const Traits& traits);
// The best window of `whole` that reaches kTraceLikeness.
std::optional<traces::PartMatch> findInside(const Traits& part, const Traits& whole);

}  // namespace saber::similarity
