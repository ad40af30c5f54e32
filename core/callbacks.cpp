#include "core/callbacks.h"

#include <algorithm>

#include "core/portable_key.h"
#include "core/type_traits.h"

namespace saber {
namespace {

// More would leave too few calls for each, and for the stand-ins.
constexpr std::size_t kMostCallbacks = 5;
constexpr int kComparedDepth = 4;

// Unrelated files may have different types of one name, so the fields are compared too.
bool isSameType(const Program& program, TypeRef left, TypeRef right, int depth = kComparedDepth) {
  if (left == right) return true;
  if (left->name != right->name) return false;
  left = program.completed(left);
  right = program.completed(right);
  if (left->size != right->size) return false;
  if (depth == 0) return true;
  const auto isSameField = [&](const Field& one, const Field& other) {
    return one.name == other.name && one.bitOffset == other.bitOffset &&
           isSameType(program, left.sibling(one.type), right.sibling(other.type), depth - 1);
  };
  return isSameType(program, left.target(), right.target(), depth - 1) &&
         std::ranges::equal(left->fields, right->fields, isSameField);
}

bool hasSignature(const Program& program, FunctionId id, TypeRef signature) {
  const Function& function = program.function(id);
  const auto isSame = [&](TypeId own, TypeId wanted) {
    return isSameType(program, program.type(id, own), signature.sibling(wanted));
  };
  return !function.takesObject() && function.refusal.empty() &&
         std::ranges::equal(function.parameters, signature->arguments, isSame, &Parameter::type) &&
         isSame(function.result, signature->target);
}

bool takesCallback(const Program& program, FunctionId id, TypeRef signature) {
  return std::ranges::any_of(program.function(id).parameters, [&](const Parameter& parameter) {
    const std::optional<TypeRef> taken = callbackSignature(program, program.type(id, parameter.type));
    return taken && (*taken)->name == signature->name;
  });
}

std::vector<FunctionId> besideTakers(const Program& program, TypeRef signature) {
  std::vector<bool> isTaker;
  for (const FunctionId id : program.functions()) isTaker.push_back(takesCallback(program, id, signature));
  std::vector<FunctionId> found;
  for (const FunctionId caller : program.functions()) {
    const std::vector<FunctionId> callees = program.callees(caller);
    if (std::ranges::any_of(callees, [&](FunctionId id) { return id != caller && isTaker[indexOf(id)]; }))
      found.insert(found.end(), callees.begin(), callees.end());
  }
  return found;
}

std::vector<FunctionId> inTables(const Program& program) {
  std::vector<FunctionId> found;
  for (std::size_t index = 0; index < program.unitCount(); ++index) {
    const auto unit = static_cast<UnitId>(index);
    for (const Global& global : program.unit(unit).globals) {
      for (const std::string& symbol : global.references) {
        const Program::Target target = program.resolve(unit, symbol);
        if (const auto* at = std::get_if<Definition>(&target)) found.push_back(program.functionAt(*at));
      }
    }
  }
  return found;
}

bool usesVariables(const Program& program, FunctionId id) {
  return std::ranges::any_of(program.reach(id).globals,
                             [&](GlobalId global) { return !program.global(global).isConstant; });
}

}  // namespace

std::optional<TypeRef> callbackSignature(const Program& program, TypeRef parameter) {
  const TypeRef target = isIndirect(parameter) ? parameter.target() : parameter;
  if (target->kind == TypeKind::Function) return target;
  if (target->templateName != "std::function") return std::nullopt;
  const TypeRef wrapper = program.completed(target);
  return wrapper->arguments.empty() ? std::nullopt : std::optional(wrapper.sibling(wrapper->arguments[0]));
}

std::vector<FunctionId> callbacksOf(const Program& program, TypeRef signature) {
  std::vector<bool> fits;
  for (const FunctionId id : program.functions()) fits.push_back(hasSignature(program, id, signature));
  std::vector<FunctionId> callbacks;
  if (std::ranges::count(fits, true) == 0) return callbacks;
  for (const auto& used : {besideTakers(program, signature), inTables(program)}) {
    for (const FunctionId id : used) {
      if (!fits[indexOf(id)] || callbacks.size() == kMostCallbacks) continue;
      fits[indexOf(id)] = false;
      if (!usesVariables(program, id)) callbacks.push_back(id);
    }
  }
  return callbacks;
}

Hash hashOfCallbacks(const Program& program, FunctionId function) {
  Hash hash = 0;
  for (const Parameter& parameter : program.function(function).parameters) {
    const std::optional<TypeRef> signature =
        callbackSignature(program, program.type(function, parameter.type));
    if (!signature) continue;
    for (const FunctionId callback : callbacksOf(program, *signature))
      hash = mix(mix(hash, portableKey(program, callback)), program.dependencyHash(callback));
  }
  return hash;
}

}  // namespace saber
