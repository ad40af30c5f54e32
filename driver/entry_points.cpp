#include "driver/entry_points.h"

#include <algorithm>
#include <map>

#include "core/signature.h"
#include "core/type_traits.h"

namespace saber::driver {
namespace {

constexpr std::size_t kFewestEntries = 3;
constexpr std::size_t kMostEntries = 8;
constexpr std::size_t kFunctionsPerEntry = 100;
// An entry point that adds fewer functions than this is not worth running.
constexpr double kLeastGain = 6;
// Whether an entry point can be run is not known yet, so a function that one already reaches still counts a
// little.
constexpr double kWorthOnceReached = 0.25;

bool isInputText(TypeRef type) {
  const TypeRef target = isIndirect(type) ? type.target() : type;
  if (target->templateName == "std::basic_istream") return true;
  if (isIndirect(type) && !type->targetIsConst) return false;
  return target->templateName == "std::basic_string" || target->templateName == "std::basic_string_view" ||
         (type->kind == TypeKind::Pointer && target->size <= 1 && target->kind <= TypeKind::Character);
}

bool canBeEntry(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  return function.isPublic && !function.isInternal && function.refusal.empty() && !isVariadic(function) &&
         function.kind != FunctionKind::Constructor &&
         std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
           return isInputText(program.type(id, parameter.type));
         });
}

struct Candidate {
  FunctionId entry{};
  std::vector<FunctionId> inner;
};

void chooseAmong(const Program& program, std::span<const Candidate> candidates, std::size_t count,
                 std::vector<FunctionId>& entries) {
  std::vector<double> worth(program.functions().size(), 1);
  for (std::size_t i = 0; i < count; ++i) {
    const Candidate* best = nullptr;
    double most = kLeastGain;
    for (const Candidate& candidate : candidates) {
      if (std::ranges::count(entries, candidate.entry) > 0) continue;
      double gain = 0;
      for (const FunctionId inner : candidate.inner) gain += worth[indexOf(inner)];
      // Each further argument is one more thing that must be right before anything happens.
      constexpr double kCostPerParameter = 0.03;
      const Function& entry = program.function(candidate.entry);
      gain /= 1 + kCostPerParameter *
                      static_cast<double>(entry.parameters.size() + (entry.takesObject() ? 1 : 0));
      if (gain <= most) continue;
      most = gain;
      best = &candidate;
    }
    if (!best) return;
    entries.push_back(best->entry);
    for (const FunctionId inner : best->inner) worth[indexOf(inner)] *= kWorthOnceReached;
  }
}

}  // namespace

bool takesObjects(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  return function.takesObject() || std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
           const TypeRef type = program.type(id, parameter.type);
           return isIndirect(type) && !isNumber(type.target());
         });
}

std::vector<FunctionId> entryPointsOf(const Program& program) {
  std::vector<bool> isInner;
  for (const FunctionId id : program.functions())
    isInner.push_back(program.function(id).trivial.empty() && takesObjects(program, id));
  std::vector<FunctionId> entries;
  for (const CodeBase& codeBase : program.codeBases()) {
    std::vector<Candidate> candidates;
    std::size_t size = 0;
    for (const FunctionId id : program.functions()) {
      if (&program.codeBase(id) != &codeBase) continue;
      ++size;
      if (!canBeEntry(program, id)) continue;
      std::vector<FunctionId> inner = program.reach(id).functions;
      std::erase_if(inner, [&](FunctionId other) { return other == id || !isInner[indexOf(other)]; });
      candidates.push_back({id, std::move(inner)});
    }
    chooseAmong(program, candidates, std::clamp(size / kFunctionsPerEntry, kFewestEntries, kMostEntries),
                entries);
  }
  return entries;
}

}  // namespace saber::driver
