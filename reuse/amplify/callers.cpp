#include "reuse/amplify/callers.h"

#include <algorithm>

namespace saber::reuse {
namespace {

using evidence::ApiFunction;

constexpr std::size_t kMaxEntries = 24;
constexpr std::size_t kMaxCallersFollowed = 400;

}  // namespace

Callers::Callers(const Program& program, const KnownTests& tests) : edges_(program.functions().size()) {
  for (const FunctionId caller : program.functions()) {
    if (tests.isTestCode(caller)) continue;
    const FunctionKind kind = program.function(caller).kind;
    for (const Definition callee : referencesOf(program, program.home(caller))) {
      // A constructor or destructor refers to every virtual method through the vtable, without calling it.
      const bool isByVtable = (kind == FunctionKind::Constructor || kind == FunctionKind::Destructor) &&
                              program.function(callee).kind == FunctionKind::Method &&
                              program.function(callee).isPublic;
      edges_[indexOf(program.functionAt(callee))].push_back({caller, isByVtable});
    }
  }
}

std::vector<ApiFunction> Callers::entriesTo(FunctionId function, const TestableApi& interface) const {
  std::vector<ApiFunction> entries;
  std::vector<FunctionId> queue{function};
  std::size_t visited = 0;
  for (const bool followsVtables : {false, true}) {
    for (std::size_t next = 0;
         next < std::min(queue.size(), kMaxCallersFollowed) && entries.size() < kMaxEntries; ++next) {
      if (const auto access = next == visited ? interface.accessTo(queue[visited++]) : std::nullopt)
        entries.push_back(*access);
      for (const auto& [caller, isByVtable] : edges_[indexOf(queue[next])]) {
        if ((followsVtables || !isByVtable) && std::ranges::count(queue, caller) == 0)
          queue.push_back(caller);
      }
    }
  }
  std::ranges::stable_partition(
      entries, [&](const ApiFunction& entry) { return !entry.isDeprecated || entry.function == function; });
  return entries;
}

}  // namespace saber::reuse
