// The part of SequenceRunner that frees the test's objects.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "layout/type_layout.h"
#include "profiler/sequences/sequence_runner.h"

namespace saber::profiler::sequences {

using Holds = Handle::Holds;

SequenceRunner::Disposal SequenceRunner::disposalOf(const Object& object) const {
  const ClassInfo* cls = object.cls;
  const auto isSame = [&](const Object& other) { return other.at == object.at; };
  if (object.holds == Holds::Reference || &*std::ranges::find_if(objects_, isSame) != &object)
    return Disposal::None;
  if (!object.maker)
    return object.isChanged && !linksLocals_ && cls->destroyer ? Disposal::Destroyer : Disposal::None;
  if (object.holds != Holds::Pointer) return cls->canBeDestroyed ? Disposal::Scope : Disposal::Closer;

  const auto keeps = [&](const void* global) { return global && layout::loadPointer(global) == object.at; };
  if (!object.wasOnHeap || std::ranges::count(variables_, object.at) > 0 ||
      std::ranges::any_of(object.maker->owningGlobals, keeps) || (object.isConst && (!cls || cls->isC)))
    return Disposal::None;
  if (!cls) return object.maker->usesMalloc ? Disposal::Free : Disposal::DeleteArray;
  if (cls->destroyer && !object.isConst) return Disposal::Destroyer;
  if (!literals_.canSeeInto(cls->type) || !cls->canBeDestroyed) return Disposal::Closer;
  if (cls->isC) return Disposal::Free;
  // The object may be the first part of a larger allocation, which `delete` would not destroy correctly.
  const auto isInVtable = [&](const Destructor& destructor) {
    return dispatchesTo(object.at, destructor.address);
  };
  const bool isWholeBlock = guards::blockAround(object.at).size() == cls->type->size;
  return isWholeBlock || std::ranges::any_of(cls->destructors, isInVtable) ? Disposal::Delete
                                                                           : Disposal::Closer;
}

bool SequenceRunner::destruct(const Object& object) {
  for (const Destructor& destructor : object.cls->destructors) {
    if (destructor.isOwn || dispatchesTo(object.at, destructor.address))
      return runs([&] { reinterpret_cast<void (*)(void*)>(destructor.address)(object.at); });
  }
  return true;
}

bool SequenceRunner::dispose(const Object& object, Disposal disposal, bool isWritten) {
  const auto emit = [&](std::string_view before, const std::string& what, std::string_view after) {
    if (isWritten && options_.writes) write(fmt::format("{}{}{};", before, what, after));
  };
  if (disposal == Disposal::Destroyer) {
    const Callable& destroyer = *object.cls->destroyer;
    void* self = object.at;
    void* argument = static_cast<void*>(&self);
    if (!runs([&] { destroyer.thunk(&argument, nullptr); })) return false;
    functions.insert(destroyer.id);
    emit(destroyer.function->name + "(",
         destroyer.params[0].isPointer() ? object.handle.pointer() : object.handle.object(), ")");
    // The function may have freed only the object's contents, and not the object itself.
    if (object.holds != Holds::Pointer || !isAlive(object) || !literals_.canSeeInto(object.cls->type))
      return true;
    disposal = object.cls->isC ? Disposal::Free : Disposal::Delete;
  }
  if (disposal <= Disposal::Delete && !destruct(object)) return false;
  disposal == Disposal::Free
      ? emit("std::free(", object.handle.name, ")")
      : emit(disposal == Disposal::DeleteArray ? "delete[] " : "delete ", object.handle.name, "");
  // The memory of a local variable is freed too, so that a later use of it faults.
  return !object.wasOnHeap || runs([&] { std::free(object.at); });
}

bool SequenceRunner::release(Object& object, bool isLast) {
  const Disposal disposal = disposalOf(object);
  const bool isConstructed = object.maker && object.maker->function->kind == FunctionKind::Constructor;
  if (disposal == Disposal::None || disposal == Disposal::Closer ||
      (object.holds != Holds::Pointer && !isConstructed))
    return false;
  Checks checks(shared_.context, literals_);
  // Check the object now, because it cannot be inspected after it is freed.
  if (isLast && options_.writes) checks.ofObject(object.handle, *object.cls, object.at);
  const bool showsNothing = isLast && options_.writes && checks.all.empty();
  addChecks(std::move(checks.all));
  if (dispose(object, disposal, true) && showsNothing) wrapLastStatement("EXPECT_NO_THROW", "");
  return true;
}

bool SequenceRunner::freedAVariable() const {
  return std::ranges::any_of(variables_,
                             [](const std::byte* at) { return guards::blockAround(at).data() == nullptr; });
}

bool SequenceRunner::cleanUp() {
  OwnershipFacts& ownership = options_.ownership;
  outcome = {};
  for (const CallStep& closer : ownership.closers) {
    if (!runStep(closer, "", false) || outcome.ending != guards::Ending::Returned) return false;
  }
  for (Object& object : objects_) object.disposal = disposalOf(object);
  // Explicit calls that free objects run first. Then come the destructors at the end of the scope.
  for (const bool isByScope : {false, true}) {
    for (const Object& object : objects_ | std::views::reverse) {
      const bool goesWithScope = object.disposal == Disposal::Scope || object.disposal == Disposal::Delete;
      if (object.disposal == Disposal::None || object.disposal == Disposal::Closer ||
          goesWithScope != isByScope || ownership.borrowed.contains(object.number) || !isAlive(object))
        continue;
      if (object.disposal == Disposal::Delete) ownership.owned.insert(object.number);
      if (!dispose(object, object.disposal, !isByScope)) return false;
      if (isByScope) objects_[object.number].disposal = Disposal::None;
    }
  }
  for (std::string& restoration : restorations_) write(std::move(restoration));
  for (const Object& object : objects_) {
    if (object.holds != Holds::Object || !object.maker || object.disposal == Disposal::None) continue;
    if (object.maker->function->kind != FunctionKind::Constructor) return false;
    ownership.givenAway.insert(object.number);
  }
  return !freedAVariable();
}

void SequenceRunner::tryFreeing(std::size_t number) {
  std::set<std::size_t>& borrowed = options_.ownership.borrowed;
  const Object& object = objects_[number];
  const Disposal disposal = disposalOf(object);
  if (disposal == Disposal::None || disposal == Disposal::Closer || borrowed.contains(number) ||
      !isAlive(object))
    return;
  if (!dispose(object, disposal, false) || freedAVariable()) {
    if (object.holds == Holds::Pointer || !object.maker) borrowed.insert(number);
    return;
  }
  for (const Object& other : objects_) {
    if (other.at != object.at && !isAlive(other)) borrowed.insert(other.number);
  }
}

std::vector<std::size_t> SequenceRunner::leaks() const {
  std::vector<std::size_t> steps;
  for (const Object& object : objects_) {
    const auto isOwed = [&](const Object& other) {
      return other.at == object.at && other.disposal != Disposal::None;
    };
    if (object.maker && object.holds != Holds::Reference && isAlive(object) &&
        std::ranges::any_of(objects_, isOwed))
      steps.push_back(object.step);
  }
  return steps;
}

}  // namespace saber::profiler::sequences
