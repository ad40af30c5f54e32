#include "profiler/execution/passing.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/signature.h"
#include "profiler/assumed/small_types.h"
#include "profiler/execution/objects.h"
#include "profiler/execution/slots.h"

namespace saber::profiler::execution {
namespace {

bool leadsBackTo(const Shape& shape, const Shape* node, int depth) {
  if (&shape == node) return true;
  if (depth == 0) return false;
  if (const auto* maybe = shape.as<MaybeShape>()) return leadsBackTo(*maybe->inner, node, depth - 1);
  if (const auto* sequence = shape.as<SequenceShape>())
    return leadsBackTo(*sequence->element, node, depth - 1);
  const auto* record = shape.as<RecordShape>();
  return record && std::any_of(record->members.begin(), record->members.end(), [&](const Member& member) {
           return leadsBackTo(*member.shape, node, depth - 1);
         });
}

bool pointsToNodes(const Shape& pointer) {
  if (pointer.as<SequenceShape>()) return true;
  const auto* maybe = pointer.as<MaybeShape>();
  const auto* node = maybe ? maybe->inner->as<RecordShape>() : nullptr;
  return node && std::any_of(node->members.begin(), node->members.end(), [&](const Member& member) {
           return leadsBackTo(*member.shape, maybe->inner, 3);
         });
}

bool looksLikeLength(std::string name) {
  std::transform(name.begin(), name.end(), name.begin(), [](unsigned char c) { return std::tolower(c); });
  constexpr std::array kWords = {"len", "size", "count", "num"};
  return name == "n" || std::any_of(kWords.begin(), kWords.end(),
                                    [&](const char* word) { return name.find(word) != std::string::npos; });
}

}  // namespace

TypeRef withoutIterator(TypeRef type) {
  const bool wraps = type->templateName == "__gnu_cxx::__normal_iterator" && type->fields.size() == 1;
  return wraps ? type.sibling(type->fields[0].type) : type;
}

bool isCharacterPointer(TypeRef type) {
  return type->kind == TypeKind::Pointer && type.target()->kind == TypeKind::Character;
}

Passed classifyTarget(Context& context, TypeRef target, unsigned nesting) {
  Passed passed{.type = target, .target = context.program.completed(target)};
  if (passed.target->kind == TypeKind::Function || passed.target->templateName == "std::function") {
    passed.how = Passing::Callback;
  } else if (isStream(passed.target)) {
    passed.how = Passing::Stream;
  } else if (context.objects().find(passed.target, nesting)) {
    passed.how = Passing::Object;
  } else if (nesting != kInSourceCode && !assumed::isSmall(context.program, passed.target)) {
    passed.whyUnbuildable = {Cause::NoValues, {passed.target->name}};
  } else if (auto reason = context.layouts.whyNotBuildable(passed.target)) {
    passed.whyUnbuildable = std::move(reason);
  } else if (context.layouts.of(passed.target).shape.as<OpaqueShape>()) {
    passed.whyUnbuildable = {Cause::NoValues, {passed.target->name}};
  } else {
    passed.how = Passing::ByValue;
  }
  return passed;
}

Passed classify(Context& context, TypeRef type, unsigned nesting) {
  type = withoutIterator(type);
  const bool isPointer = type->kind == TypeKind::Pointer;
  if (!isPointer && type->kind != TypeKind::Reference) return classifyTarget(context, type, nesting);

  const bool isVoid = type.target()->kind == TypeKind::Void;
  Passed passed = isVoid ? Passed{Passing::ByValue, type, type.target()}
                         : classifyTarget(context, type.target(), nesting);
  passed.type = type;
  passed.isIndirect = true;
  passed.isWritable = !type->targetIsConst;
  if (passed.how != Passing::ByValue) return passed;
  if (!isPointer || passed.target->name.starts_with("std::")) {
    passed.how = Passing::Referent;
  } else if (passed.target->kind == TypeKind::Record && pointsToNodes(context.layouts.of(type).shape)) {
    passed.how = Passing::Nodes;
  } else {
    passed.how = Passing::Buffer;
  }
  return passed;
}

bool isPlain(Context& context, TypeRef type) {
  return assumed::isSmall(context.program, type) && !context.layouts.whyNotBuildable(type) &&
         !context.layouts.hidesState(type);
}

bool needsAssuming(Context& context, FunctionId id) {
  const Program& program = context.program;
  const Function& function = program.function(id);
  const auto isLarge = [&](TypeId type) { return !assumed::isSmall(program, program.type(id, type)); };
  return function.kind == FunctionKind::Destructor || isVariadic(function) || isLarge(function.result) ||
         (function.takesObject() && isLarge(function.owner)) ||
         std::ranges::any_of(function.parameters,
                             [&](const Parameter& parameter) { return isLarge(parameter.type); });
}

CallPlan assumingPlan(const Function& function) {
  // Many assumed states are cyclic, so calls that never end are common, and must end early.
  constexpr std::int64_t kFuel = 15'000;
  return {.assumption = Assumption::Everything,
          .parameters = std::vector<PointerUse>(function.parameters.size()),
          .fuel = kFuel};
}

CallPlan guessPlan(Context& context, FunctionId function, unsigned nesting) {
  const auto& parameters = context.program.function(function).parameters;
  CallPlan plan;
  plan.parameters.resize(parameters.size());
  for (std::uint32_t i = 0; i < parameters.size(); ++i) {
    const Passed passed = classify(context, context.program.type(function, parameters[i].type), nesting);
    if (passed.how != Passing::Buffer) continue;
    const bool lengthFollows =
        i + 1 < parameters.size() && looksLikeLength(parameters[i + 1].name) &&
        context.program.type(function, parameters[i + 1].type)->kind == TypeKind::Integer;
    if (lengthFollows) {
      plan.parameters[i].extent = extent::Tied{extent::Tied::By::Count, i + 1};
    } else if (passed.target->kind == TypeKind::Character || passed.target->kind == TypeKind::Void) {
      plan.parameters[i].extent = extent::Terminated{};
    }
  }
  return plan;
}

}  // namespace saber::profiler::execution
