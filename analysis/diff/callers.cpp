#include "analysis/diff/callers.h"

#include <algorithm>
#include <set>

#include "analysis/diff/edits.h"
#include "core/same_signature.h"
#include "core/type_traits.h"
#include "driver/entry_points.h"

namespace saber::diff {

bool isPublic(const Function& function) {
  return function.isPublic && !function.isInternal && !isLocal(function);
}

Callers::Callers(const Program& program, const Pairing& pairing,
                 std::span<const analysis::Exclusion> exclusions)
    : program_(program),
      pairing_(pairing),
      exclusions_(exclusions),
      callers_(program.functions().size()),
      entryPoints_(driver::entryPointsOf(program)) {
  for (const FunctionId id : program.functions()) {
    if (sideOf(program, id) == kOld || exclusions[indexOf(id)] == analysis::Exclusion::Test) continue;
    for (const FunctionId callee : directlyReached(program, id)) callers_[indexOf(callee)].push_back(id);
  }
}

bool Callers::isComparable(FunctionId id) const {
  const std::optional<FunctionId> older = pairing_.partnerOf(id);
  return older && exclusions_[indexOf(id)] == analysis::Exclusion::None &&
         takeSameParameters(program_, *older, id);
}

std::vector<FunctionId> Callers::walk(FunctionId id, const std::function<bool(FunctionId)>& stops) const {
  std::vector<FunctionId> found{id};
  std::set<FunctionId> seen{id};
  for (std::size_t next = 0; next < found.size(); ++next) {
    if (next > 0 && stops(found[next])) continue;
    for (const FunctionId caller : callers_[indexOf(found[next])]) {
      if (seen.insert(caller).second) found.push_back(caller);
    }
  }
  found.erase(found.begin());
  return found;
}

std::vector<FunctionId> Callers::nearest(FunctionId id, const std::function<bool(FunctionId)>& wanted) const {
  std::vector<FunctionId> found = walk(id, wanted);
  std::erase_if(found, std::not_fn(wanted));
  return found;
}

std::vector<FunctionId> Callers::all(FunctionId id) const {
  std::vector<FunctionId> found = walk(id, [](FunctionId) { return false; });
  std::erase_if(found, [&](FunctionId caller) {
    return isLocal(program_.function(caller)) || exclusions_[indexOf(caller)] != analysis::Exclusion::None;
  });
  return found;
}

std::vector<FunctionId> Callers::direct(FunctionId id) const {
  return nearest(id, [&](FunctionId caller) { return isComparable(caller); });
}

std::vector<FunctionId> Callers::nearestPublic(FunctionId id) const {
  return nearest(
      id, [&](FunctionId caller) { return isComparable(caller) && isPublic(program_.function(caller)); });
}

std::vector<FunctionId> Callers::entryPoints(FunctionId id) const {
  const std::vector<FunctionId> callers = all(id);
  std::vector<FunctionId> found;
  std::ranges::copy_if(entryPoints_, std::back_inserter(found), [&](FunctionId entry) {
    return std::ranges::count(callers, entry) > 0 && isComparable(entry);
  });
  return found;
}

bool Callers::hasUncomparableCaller(FunctionId id) const {
  return std::ranges::any_of(
      walk(id, [&](FunctionId caller) { return isComparable(caller); }), [&](FunctionId caller) {
        return pairing_.partnerOf(caller) && !isComparable(caller) && isPublic(program_.function(caller));
      });
}

std::vector<FunctionId> Callers::observersOfClass(FunctionId method) const {
  const std::string& owner = program_.type(method, program_.function(method).owner)->name;
  const auto givesOutput = [&](FunctionId id) {
    const Function& function = program_.function(id);
    return function.result != TypeId::Void ||
           std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
             const TypeRef type = program_.type(id, parameter.type);
             return isIndirect(type) && !type->targetIsConst;
           });
  };
  std::vector<FunctionId> observers;
  for (const FunctionId id : program_.functions()) {
    const Function& function = program_.function(id);
    if (id != method && sideOf(program_, id) == kNew && function.kind == FunctionKind::Method &&
        function.isPublic && program_.type(id, function.owner)->name == owner &&
        !function.name.ends_with("operator=") && isComparable(id) && givesOutput(id))
      observers.push_back(id);
  }
  return observers;
}

}  // namespace saber::diff
