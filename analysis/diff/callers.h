// Finds the functions through which an edit can show: its callers, and the public methods of its class.
#pragma once

#include <span>
#include <vector>

#include "analysis/diff/pairing.h"
#include "analysis/settings.h"

namespace saber::diff {

// Whether code outside the project can call it.
bool isPublic(const Function& function);

// All its answers are functions of the new revision that are in scope.
class Callers {
public:
  Callers(const Program& program, const Pairing& pairing, std::span<const analysis::Exclusion> exclusions);

  // All that reach the function, the nearest first.
  std::vector<FunctionId> all(FunctionId id) const;
  // On each call path, the nearest caller that both revisions have with the same parameters.
  std::vector<FunctionId> direct(FunctionId id) const;
  // The same, among the public ones.
  std::vector<FunctionId> nearestPublic(FunctionId id) const;
  // Those of the program's entry points, such as its parser, that reach it.
  std::vector<FunctionId> entryPoints(FunctionId id) const;
  // The public methods of its class that both revisions have, and that return or write something.
  std::vector<FunctionId> observersOfClass(FunctionId method) const;

  // Whether `direct` skips a public caller, because that one is out of scope or its parameters have changed.
  bool hasUncomparableCaller(FunctionId id) const;

private:
  bool isComparable(FunctionId id) const;
  // The callers up to and including the first on each path for which `stops` holds.
  std::vector<FunctionId> walk(FunctionId id, const std::function<bool(FunctionId)>& stops) const;
  std::vector<FunctionId> nearest(FunctionId id, const std::function<bool(FunctionId)>& wanted) const;

  const Program& program_;
  const Pairing& pairing_;
  std::span<const analysis::Exclusion> exclusions_;
  std::vector<std::vector<FunctionId>> callers_;
  std::vector<FunctionId> entryPoints_;
};

}  // namespace saber::diff
