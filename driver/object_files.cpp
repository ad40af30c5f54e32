#include "driver/object_files.h"

#include "driver/job_log.h"

namespace saber::driver {

using namespace evidence;

Hash objectKey(const store::Workspace& workspace, const Unit& unit, ir::Tier tier) {
  return mix(workspace.bitcodeDigest(unit.digest), static_cast<Hash>(tier));
}

ObjectFile ObjectFiles::of(const Unit& unit, ir::Tier tier) {
  const Hash key = objectKey(workspace_, unit, tier);
  if (auto cached = workspace_.cached(store::CacheKind::Object, key, store::CacheScope::Shared))
    return Done{std::move(*cached)};
  const LoggedJob logged((tier == ir::Tier::Quick ? "compile " : "optimise ") + unit.source);
  ObjectFile object = compilers_.compile(workspace_.bitcode(unit.digest), tier);
  if (const auto* done = std::get_if<Done>(&object))
    workspace_.cache(store::CacheKind::Object, key, done->answer, store::CacheScope::Shared);
  return object;
}

ObjectFile ObjectFiles::of(UnitId id) {
  const std::lock_guard lock(compiling_.at(indexOf(id)));
  const Unit& unit = program_.unit(id);
  if (tiers.of(id) == ir::Tier::Optimised) {
    // Some assembly compiles in one tier only.
    if (ObjectFile object = of(unit, ir::Tier::Optimised); std::holds_alternative<Done>(object))
      return object;
  }
  ObjectFile object = of(unit, ir::Tier::Quick);
  if (const auto* done = std::get_if<Done>(&object)) tiers.noteLoaded(id, done->answer.size());
  return object;
}

}  // namespace saber::driver
