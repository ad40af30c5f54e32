#include "reuse/patches/linkage.h"

#include <algorithm>
#include <set>

#include "instrument/index/flags/arguments.h"

namespace saber::reuse {
namespace {

// The units whose symbols a unit needs, directly or not.
std::set<UnitId> dependenciesOf(const Program& program, UnitId unit) {
  std::set<UnitId> found;
  for (std::vector<UnitId> open{unit}; !open.empty();) {
    const UnitId next = open.back();
    open.pop_back();
    for (const std::string& symbol : program.unit(next).imports) {
      const std::optional<UnitId> provider = program.provider(next, symbol);
      if (provider && found.insert(*provider).second) open.push_back(*provider);
    }
  }
  return found;
}

// Without a record of the build, only a file that has a `main` of its own is known to be in another program.
bool isLinkedWith(const Unit& callee, const Unit& caller) {
  if (callee.linkedInto.empty() || caller.linkedInto.empty())
    return std::ranges::count(callee.exports, "main", &Export::symbol) == 0;
  return std::ranges::all_of(caller.linkedInto, [&](const std::string& binary) {
    return std::ranges::count(callee.linkedInto, binary) > 0;
  });
}

}  // namespace

std::optional<PatchRejection::Cause> whyNotLinkable(const Program& program, FunctionId subject,
                                                    FunctionId candidate) {
  const Function& callee = program.function(candidate);
  if (callee.file == program.function(subject).file || instrument::isHeader(callee.file)) return std::nullopt;
  if (callee.isInternal) return PatchRejection::Cause::NotVisible;
  const UnitId from = program.home(subject).unit;
  const UnitId to = program.home(candidate).unit;
  if (from == to || dependenciesOf(program, from).contains(to)) return std::nullopt;
  if (!isLinkedWith(program.unit(to), program.unit(from))) return PatchRejection::Cause::NotLinked;
  if (dependenciesOf(program, to).contains(from)) return PatchRejection::Cause::MakesCycle;
  return std::nullopt;
}

}  // namespace saber::reuse
