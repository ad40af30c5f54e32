#include "driver/object_files.h"

#include "core/wire.h"
#include "driver/job_log.h"

namespace saber::driver {

using namespace evidence;

Hash objectKey(const store::Workspace& workspace, const Unit& unit, ir::Tier tier) {
  return hashText(wire::encode(unit.unusedCopies),
                  mix(workspace.bitcodeDigest(unit.digest), static_cast<Hash>(tier)));
}

ObjectFile ObjectFiles::of(const Unit& unit, ir::Tier tier) {
  const Hash key = objectKey(workspace_, unit, tier);
  if (auto cached = workspace_.cached(store::CacheKind::Object, key, store::CacheScope::Shared))
    return Done{std::move(*cached)};
  const LoggedJob logged((tier == ir::Tier::Quick ? "compile " : "optimise ") + unit.source);
  ObjectFile object = compilers_.compile({tier, workspace_.bitcode(unit.digest), unit.unusedCopies});
  if (const auto* done = std::get_if<Done>(&object))
    workspace_.cache(store::CacheKind::Object, key, done->answer, store::CacheScope::Shared);
  return object;
}

// A worker loads a unit together with all those that it imports from.
void ObjectFiles::noteNeeded(UnitId unit) {
  const std::lock_guard lock(listing_);
  for (std::vector open{unit}; !open.empty();) {
    const UnitId next = open.back();
    open.pop_back();
    if (isNeeded_.at(indexOf(next))) continue;
    isNeeded_[indexOf(next)] = true;
    ahead_.push_back(next);
    for (const std::string& symbol : program_.unit(next).imports) {
      if (const std::optional<UnitId> provider = program_.provider(next, symbol)) open.push_back(*provider);
    }
  }
}

bool ObjectFiles::compileAhead() {
  std::unique_lock listing(listing_);
  if (ahead_.empty()) return false;
  const UnitId unit = ahead_.back();
  ahead_.pop_back();
  listing.unlock();
  if (const std::unique_lock lock(compiling_[indexOf(unit)], std::try_to_lock); lock)
    of(program_.unit(unit), ir::Tier::Quick);
  return true;
}

ObjectFile ObjectFiles::of(UnitId id) {
  noteNeeded(id);
  std::unique_lock lock(compiling_[indexOf(id)], std::defer_lock);
  while (!lock.try_lock() && compileAhead()) {
  }
  if (!lock) lock.lock();
  const Unit& unit = program_.unit(id);
  if (tiers.of(id) == ir::Tier::Optimised) {
    // Some assembly compiles in one tier only.
    if (ObjectFile object = of(unit, ir::Tier::Optimised); std::holds_alternative<Done>(object))
      return object;
  }
  return of(unit, ir::Tier::Quick);
}

}  // namespace saber::driver
