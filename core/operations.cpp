#include "core/operations.h"

#include <algorithm>

#include "core/type_traits.h"

namespace saber {
namespace {

constexpr int kMaxInheritance = 8;
constexpr unsigned kNestingHashed = 2;

TypeRef targetOf(TypeRef type) {
  return isIndirect(type) ? type.target() : type;
}

bool isOwnClass(TypeRef type) {
  return type->kind == TypeKind::Record && !type->name.starts_with("std::");
}

}  // namespace

OperationIndex::OperationIndex(const Program& program) : program_(program) {
  for (const CodeBase& codeBase : program.codeBases()) {
    for (const Unit& unit : codeBase.units) codeBases_.emplace(&unit, &codeBase);
  }
  for (const FunctionId function : program.functions()) add(function);
}

const CodeBase* OperationIndex::codeBaseOf(TypeRef type) const {
  const auto found = codeBases_.find(type.unit);
  return found == codeBases_.end() ? nullptr : found->second;
}

std::string OperationIndex::identity(TypeRef type) const {
  type = program_.completed(type);
  std::string identity = type->name;
  for (const Field& field : type->fields)
    identity += ' ' + field.name + '@' + std::to_string(field.bitOffset);
  return identity;
}

void OperationIndex::add(FunctionId id) {
  const Function& function = program_.function(id);
  if (!function.refusal.empty() || !function.isPublic) return;
  const TypeRef owner = program_.type(id, function.owner);
  const auto takes = [&](TypeRef type) {
    return std::any_of(function.parameters.begin(), function.parameters.end(),
                       [&](const Parameter& parameter) {
                         return targetOf(program_.type(id, parameter.type))->name == type->name;
                       });
  };
  if (function.kind == FunctionKind::Constructor) {
    if (!owner->isAbstract && !takes(owner)) addMaker(owner, {id, Making::Constructs}, 0);
  } else if (function.kind == FunctionKind::Method) {
    if (!function.isConst) operations_[keyOf(owner)].steps.push_back({id});
  } else if (!function.takesObject() && !function.isInternal) {
    const TypeRef result = program_.type(id, function.result);
    if (const TypeRef made = targetOf(result); isOwnClass(made) && !takes(made)) {
      addMaker(made, {id, isIndirect(result) ? Making::ReturnsPointer : Making::ReturnsValue}, 0);
    }
    if (function.parameters.empty()) return;
    const TypeRef first = program_.type(id, function.parameters[0].type);
    if (isIndirect(first) && !first->targetIsConst && isOwnClass(first.target())) {
      operations_[keyOf(first.target())].steps.push_back({id});
    }
  }
}

void OperationIndex::addMaker(TypeRef made, Related maker, int depth) {
  made = program_.completed(made);
  operations_[keyOf(made)].makers.push_back(maker);
  for (const Field& field : made->fields) {
    if (field.role != FieldRole::Base || depth >= kMaxInheritance) continue;
    addMaker(made.sibling(field.type), {maker.function, maker.making, true, maker.offset + field.offset()},
             depth + 1);
  }
}

void OperationIndex::addSteps(TypeRef type, std::uint64_t offset, int depth,
                              std::vector<Related>& steps) const {
  type = program_.completed(type);
  if (const auto found = operations_.find(keyOf(type)); found != operations_.end()) {
    for (const Related& step : found->second.steps)
      steps.push_back({step.function, Making::Nothing, depth > 0, offset});
  }
  for (const Field& field : type->fields) {
    if (field.role == FieldRole::Base && field.isPublic && depth < kMaxInheritance) {
      addSteps(type.sibling(field.type), offset + field.offset(), depth + 1, steps);
    }
  }
}

Operations OperationIndex::on(TypeRef type) const {
  Operations operations;
  if (const auto found = operations_.find(keyOf(type)); found != operations_.end())
    operations.makers = found->second.makers;
  // A class that can be made itself is not stood in for by those derived from it.
  const auto isOwn = [](const Related& maker) {
    return !maker.isOfRelative && maker.making == Making::Constructs;
  };
  if (std::any_of(operations.makers.begin(), operations.makers.end(), isOwn)) {
    std::erase_if(operations.makers, [](const Related& maker) { return maker.isOfRelative; });
  }
  std::multimap<std::size_t, Related> byParameterCount;
  for (const Related& maker : operations.makers)
    byParameterCount.emplace(program_.function(maker.function).parameters.size(), maker);
  operations.makers.clear();
  for (const auto& [count, maker] : byParameterCount) operations.makers.push_back(maker);
  addSteps(type, 0, 0, operations.steps);
  return operations;
}

Hash OperationIndex::hashFor(FunctionId function) const {
  return hashFor(function, 0);
}

Hash OperationIndex::hashFor(FunctionId id, unsigned nesting) const {
  const Function& function = program_.function(id);
  std::vector<TypeId> types{function.owner};
  for (const Parameter& parameter : function.parameters) types.push_back(parameter.type);
  Hash hash = 0;
  for (const TypeId taken : types) {
    const TypeRef type = targetOf(program_.type(id, taken));
    if (!isOwnClass(type) || nesting >= kNestingHashed) continue;
    const auto [known, isNew] = hashes_.try_emplace({keyOf(type), nesting}, hashText(identity(type)));
    if (isNew) {
      const Operations operations = on(type);
      for (const auto* group : {&operations.makers, &operations.steps}) {
        for (const Related& related : *group) {
          const Hash own = mix(program_.key(related.function), program_.reachHash(related.function));
          known->second = mix(mix(known->second, own), hashFor(related.function, nesting + 1));
        }
      }
    }
    hash = mix(hash, known->second);
  }
  return hash;
}

}  // namespace saber
