// How a Performance frees its objects.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "profiler/layout/type_layout.h"
#include "profiler/scenarios/performance.h"

namespace saber::profiler {

using Holds = Handle::Holds;

Performance::Disposal Performance::disposalOf(const Object& object) const {
  const Class* cast = object.cast;
  const auto isSame = [&](const Object& other) { return other.at == object.at; };
  if (object.holds == Holds::Reference || &*std::ranges::find_if(objects_, isSame) != &object)
    return Disposal::None;
  if (!object.maker)
    return object.isChanged && !linksLocals_ && cast->destroyer ? Disposal::Destroyer : Disposal::None;
  if (object.holds != Holds::Pointer) return cast->canBeDestroyed ? Disposal::Scope : Disposal::Closer;

  const auto keeps = [&](const void* global) { return global && layout::loadPointer(global) == object.at; };
  if (!object.wasOnHeap || std::ranges::count(variables_, object.at) > 0 ||
      std::ranges::any_of(object.maker->keepers, keeps) || (object.isConst && (!cast || cast->isC)))
    return Disposal::None;
  if (!cast) return object.maker->usesMalloc ? Disposal::Free : Disposal::DeleteArray;
  if (cast->destroyer && !object.isConst) return Disposal::Destroyer;
  if (!literals_.canSeeInto(cast->type) || !cast->canBeDestroyed) return Disposal::Closer;
  if (cast->isC) return Disposal::Free;
  // A handle may be the start of something larger, of which `delete` would know nothing.
  const auto isInVtable = [&](const Destructor& destructor) {
    return dispatchesTo(object.at, destructor.address);
  };
  const bool isWholeBlock = guards::blockAround(object.at).size() == cast->type->size;
  return isWholeBlock || std::ranges::any_of(cast->destructors, isInVtable) ? Disposal::Delete
                                                                            : Disposal::Closer;
}

bool Performance::destruct(const Object& object) {
  for (const Destructor& destructor : object.cast->destructors) {
    if (destructor.isOwn || dispatchesTo(object.at, destructor.address))
      return runs([&] { reinterpret_cast<void (*)(void*)>(destructor.address)(object.at); });
  }
  return true;
}

bool Performance::dispose(const Object& object, Disposal disposal, bool isWritten) {
  const auto say = [&](std::string_view before, const std::string& what, std::string_view after) {
    if (isWritten && staging_.writes) write(fmt::format("{}{}{};", before, what, after));
  };
  if (disposal == Disposal::Destroyer) {
    const Callable& destroyer = *object.cast->destroyer;
    void* self = object.at;
    void* argument = static_cast<void*>(&self);
    if (!runs([&] { destroyer.thunk(&argument, nullptr); })) return false;
    functions.insert(destroyer.id);
    say(destroyer.function->name + "(",
        destroyer.supplies[0].isPointer() ? object.handle.pointer() : object.handle.object(), ")");
    // It may free only what the object holds.
    if (object.holds != Holds::Pointer || !isAlive(object) || !literals_.canSeeInto(object.cast->type))
      return true;
    disposal = object.cast->isC ? Disposal::Free : Disposal::Delete;
  }
  if (disposal <= Disposal::Delete && !destruct(object)) return false;
  disposal == Disposal::Free
      ? say("std::free(", object.handle.name, ")")
      : say(disposal == Disposal::DeleteArray ? "delete[] " : "delete ", object.handle.name, "");
  // A local's memory goes too, so that a later use of it shows.
  return !object.wasOnHeap || runs([&] { std::free(object.at); });
}

bool Performance::release(Object& object, bool isLast) {
  const Disposal disposal = disposalOf(object);
  const bool isConstructed = object.maker && object.maker->function->kind == FunctionKind::Constructor;
  if (disposal == Disposal::None || disposal == Disposal::Closer ||
      (object.holds != Holds::Pointer && !isConstructed))
    return false;
  Checks checks(stage_.context, literals_);
  // Nothing can be seen of it afterwards.
  if (isLast && staging_.writes) checks.ofObject(object.handle, *object.cast, object.at);
  const bool showsNothing = isLast && staging_.writes && checks.all.empty();
  addChecks(std::move(checks.all));
  if (dispose(object, disposal, true) && showsNothing) wrapLastStatement("EXPECT_NO_THROW", "");
  return true;
}

bool Performance::freedAVariable() const {
  return std::ranges::any_of(variables_,
                             [](const std::byte* at) { return guards::blockAround(at).data() == nullptr; });
}

bool Performance::cleanUp() {
  Hindsight& hindsight = staging_.hindsight;
  outcome = {};
  for (const Act& closer : hindsight.closers) {
    if (!play(closer, "", false) || outcome.ending != guards::Ending::Returned) return false;
  }
  for (Object& object : objects_) object.disposal = disposalOf(object);
  // Statements come first, and then the end of the scope.
  for (const bool isByScope : {false, true}) {
    for (const Object& object : objects_ | std::views::reverse) {
      const bool goesWithScope = object.disposal == Disposal::Scope || object.disposal == Disposal::Delete;
      if (object.disposal == Disposal::None || object.disposal == Disposal::Closer ||
          goesWithScope != isByScope || hindsight.borrowed.contains(object.number) || !isAlive(object))
        continue;
      if (object.disposal == Disposal::Delete) hindsight.owned.insert(object.number);
      if (!dispose(object, object.disposal, !isByScope)) return false;
      if (isByScope) objects_[object.number].disposal = Disposal::None;
    }
  }
  for (std::string& restoration : restorations_) write(std::move(restoration));
  for (const Object& object : objects_) {
    if (object.holds != Holds::Object || !object.maker || object.disposal == Disposal::None) continue;
    if (object.maker->function->kind != FunctionKind::Constructor) return false;
    hindsight.givenAway.insert(object.number);
  }
  return !freedAVariable();
}

void Performance::tryFreeing(std::size_t number) {
  std::set<std::size_t>& borrowed = staging_.hindsight.borrowed;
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

std::vector<std::size_t> Performance::leaks() const {
  std::vector<std::size_t> acts;
  for (const Object& object : objects_) {
    const auto isOwed = [&](const Object& other) {
      return other.at == object.at && other.disposal != Disposal::None;
    };
    if (object.maker && object.holds != Holds::Reference && isAlive(object) &&
        std::ranges::any_of(objects_, isOwed))
      acts.push_back(object.act);
  }
  return acts;
}

}  // namespace saber::profiler
