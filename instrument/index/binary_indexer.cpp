#include "instrument/index/binary_indexer.h"

#include <map>
#include <set>

#include "core/wire.h"
#include "host/files.h"
#include "host/parallel.h"
#include "host/progress.h"
#include "instrument/index/flags/words.h"
#include "instrument/index/paths.h"

namespace saber::instrument {
namespace {

// The binary, and those among `binaries` that are loaded with it.
std::vector<const Binary*> loadedWith(const Binary& binary, std::span<const Binary> binaries) {
  std::vector<const Binary*> loaded{&binary};
  std::set<std::string> sought;
  for (std::size_t next = 0; next < loaded.size(); ++next) {
    for (const std::string& name : loaded[next]->needed) {
      if (!sought.insert(name).second) continue;
      for (const Binary& library : binaries) {
        if (library.kind == BinaryKind::Linked && library.sharedName == name) loaded.push_back(&library);
      }
    }
  }
  return loaded;
}

std::map<Hash, std::set<std::string>> holdersOfModules(std::span<const Binary> binaries) {
  std::map<Hash, std::set<std::string>> holders;
  for (const Binary& binary : binaries) {
    if (binary.kind == BinaryKind::Object) continue;
    for (const Binary* part : loadedWith(binary, binaries)) {
      for (const KeptModule& module : part->modules) holders[module.header.digest].insert(binary.file);
    }
  }
  return holders;
}

}  // namespace

Outcome indexModule(store::Workspace& workspace, const KeptModule& module,
                    const std::filesystem::path& bitcode) {
  const std::string source = resolved(module.source);
  const Hash digest = module.header.digest;
  if (!module.header.hasDebugInfo) {
    return {.source = source,
            .error = "it was compiled without -g; add -g -fstandalone-debug, or use saber-cc"};
  }
  const Hash key = hashText(source, digest);
  if (const auto known = workspace.cached(store::CacheKind::Description, key);
      known && workspace.hasBitcode(digest)) {
    return {.source = source, .unit = wire::decode<Unit>(*known), .wasCached = true};
  }
  host::writeFile(bitcode, module.readBitcode());
  Outcome outcome = describe(workspace, bitcode, source, digest);
  if (outcome.unit) workspace.cache(store::CacheKind::Description, key, wire::encode(*outcome.unit));
  return outcome;
}

std::vector<Outcome> indexBinaries(store::Workspace& workspace, std::span<const Binary> binaries,
                                   unsigned jobs) {
  std::vector<const KeptModule*> modules;
  std::set<Hash> seen;
  for (const Binary& binary : binaries) {
    for (const KeptModule& module : binary.modules) {
      if (seen.insert(module.header.digest).second) modules.push_back(&module);
    }
  }

  std::vector<Outcome> outcomes(modules.size());
  const host::ScratchFolder scratch;
  host::Progress progress("Indexing", modules.size());
  host::forEach(modules.size(), jobs, [&](std::size_t item, unsigned lane) {
    outcomes[item] = indexModule(workspace, *modules[item], scratch / (std::to_string(lane) + ".bc"));
    outcomes[item].flags = splitWords(modules[item]->flags, Quoting::ResponseFile);
    progress.advance();
  });

  auto holders = holdersOfModules(binaries);
  for (Outcome& outcome : outcomes) {
    if (!outcome.unit) continue;
    const std::set<std::string>& files = holders[outcome.unit->digest];
    outcome.unit->linkedInto.assign(files.begin(), files.end());
  }
  return outcomes;
}

}  // namespace saber::instrument
