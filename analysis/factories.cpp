#include "analysis/factories.h"

#include <fmt/core.h>

#include <set>

#include "analysis/function_lookup.h"
#include "core/error.h"
#include "core/type_traits.h"

namespace saber::analysis {
namespace {

bool makesObject(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  if (function.kind == FunctionKind::Constructor) return !program.type(id, function.owner)->isAbstract;
  if (function.takesObject()) return false;
  TypeRef made = program.type(id, function.result);
  if (isIndirect(made)) {
    made = made.target();
  } else if (isSmartPointer(made) && !made->arguments.empty()) {
    made = made.sibling(made->arguments[0]);
  }
  return made->kind == TypeKind::Record && !made->name.starts_with("std::");
}

std::vector<bool> matchesOf(const Program& program, const std::string& pattern) {
  try {
    return selectSubjects(program, {&pattern, 1});
  } catch (const InputError& error) {
    throw InputError(fmt::format("factories: {}", error.what()));
  }
}

}  // namespace

Factories findFactories(const Program& program, std::span<const std::string> patterns) {
  std::set<FunctionId> makers;
  for (const std::string& pattern : patterns) {
    const std::vector<bool> matches = matchesOf(program, pattern);
    bool hasMaker = false;
    for (const FunctionId id : program.functions()) {
      if (!matches[indexOf(id)] || !makesObject(program, id)) continue;
      makers.insert(id);
      hasMaker = true;
    }
    if (!hasMaker) {
      throw InputError(fmt::format(
          "factories: '{}' makes no object; name a constructor, or a free or static function that returns "
          "one of your structs or classes, or a pointer to one",
          pattern));
    }
  }

  Factories factories;
  for (const FunctionId id : makers) {
    const Function& function = program.function(id);
    if (function.refusal.empty()) {
      factories.functions.push_back(id);
    } else {
      factories.warnings.push_back(
          fmt::format("factories: {} is not used: {}", function.name, function.refusal));
    }
  }
  return factories;
}

}  // namespace saber::analysis
