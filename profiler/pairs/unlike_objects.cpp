#include "profiler/pairs/unlike_objects.h"

#include <algorithm>

namespace saber::profiler::pairs {
namespace {

using namespace evidence;

constexpr int kPointersFollowed = 3;

bool haveSameLayout(const Program& program, TypeRef one, TypeRef other, int pointersLeft) {
  one = program.completed(one);
  other = program.completed(other);
  if (one->name == other->name || one->kind == TypeKind::Void || other->kind == TypeKind::Void) return true;
  if (one->kind != TypeKind::Record && other->kind != TypeKind::Record) {
    const bool bothPoint = one->target != TypeId::Void && other->target != TypeId::Void;
    return !bothPoint || pointersLeft == 0 ||
           haveSameLayout(program, one.sibling(one->target), other.sibling(other->target), pointersLeft - 1);
  }
  return one->kind == other->kind && one->size == other->size &&
         std::ranges::equal(one->fields, other->fields, [&](const Field& left, const Field& right) {
           return left.bitOffset == right.bitOffset &&
                  haveSameLayout(program, one.sibling(left.type), other.sibling(right.type), pointersLeft);
         });
}

// The type of the object behind a port, if that is an argument which the last call got as assumed memory.
std::optional<TypeRef> assumedType(const PairRunner& runner, SideIndex side, std::size_t port) {
  const execution::Harness& harness = runner[side].harness;
  const execution::Slot& slot = harness.slots()[runner[side].inputs[port].path.slot];
  if (runner.run(side).input.items[slot.index].kind != ValueKind::Assumed) return std::nullopt;
  const Program& program = harness.context().program;
  const Function& function = harness.function();
  if (slot.role == SlotRole::This) return program.type(harness.id(), function.owner);
  if (slot.role != SlotRole::Argument) return std::nullopt;
  const TypeRef type =
      program.type(harness.id(), function.parameters[slot.argument - function.takesObject()].type);
  return type->target == TypeId::Void ? type : type.sibling(type->target);
}

}  // namespace

bool noteUnlikeObjects(const PairRunner& runner, Comparison& comparison) {
  if (runner.comparesRevisions() || !(runner.run(0).call.assumed.isUsed || runner.run(1).call.assumed.isUsed))
    return false;
  for (const PortPair& link : runner.mapping().inputs) {
    const std::optional<TypeRef> first = assumedType(runner, 0, link[0]);
    const std::optional<TypeRef> second = assumedType(runner, 1, link[1]);
    if (!first || !second || (*first)->kind == TypeKind::Pointer || (*second)->kind == TypeKind::Pointer ||
        haveSameLayout(runner[0].harness.context().program, *first, *second, kPointersFollowed))
      continue;
    for (const SideIndex side : kSides)
      comparison.sides[side].unmatchedInputs.push_back({runner[side].inputs[link[side]].name});
  }
  return std::ranges::none_of(comparison.sides,
                              [](const Side& side) { return side.unmatchedInputs.empty(); });
}

}  // namespace saber::profiler::pairs
