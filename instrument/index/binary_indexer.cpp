#include "instrument/index/binary_indexer.h"

#include <map>
#include <set>

#include "core/wire.h"
#include "host/files.h"
#include "host/parallel.h"
#include "host/progress.h"
#include "instrument/index/flags/words.h"
#include "instrument/index/moves.h"
#include "instrument/index/paths.h"
#include "instrument/index/watching.h"

namespace saber::instrument {
namespace {

// The binary itself, and the shared libraries among `binaries` that it loads, directly or indirectly.
std::vector<const Binary*> loadedWith(const Binary& binary, std::span<const Binary> binaries) {
  std::vector<const Binary*> loaded{&binary};
  std::set<std::string> seen;
  for (std::size_t next = 0; next < loaded.size(); ++next) {
    for (const std::string& name : loaded[next]->needed) {
      if (!seen.insert(name).second) continue;
      for (const Binary& library : binaries) {
        if (library.kind == BinaryKind::Linked && library.sharedName == name) loaded.push_back(&library);
      }
    }
  }
  return loaded;
}

std::map<Hash, std::set<std::string>> binariesByModule(std::span<const Binary> binaries) {
  std::map<Hash, std::set<std::string>> holders;
  for (const Binary& binary : binaries) {
    if (binary.kind == BinaryKind::Object) continue;
    for (const Binary* part : loadedWith(binary, binaries)) {
      for (const KeptModule& module : part->modules) holders[module.header.digest].insert(binary.file);
    }
  }
  return holders;
}

// If several binaries hold the same module, this takes the copy in the newest one. An edit to a comment gives
// the same module, and only the newest copy has the digest of the edited file.
std::vector<const KeptModule*> distinctModules(std::span<const Binary> binaries) {
  std::vector<const KeptModule*> modules;
  std::map<Hash, std::size_t> positions;
  for (const Binary& binary : binaries) {
    for (const KeptModule& module : binary.modules) {
      const auto [entry, isNew] = positions.try_emplace(module.header.digest, modules.size());
      if (isNew) modules.push_back(&module);
      const KeptModule*& known = modules[entry->second];
      if (known->filesRead != module.filesRead &&
          std::filesystem::last_write_time(module.file) > std::filesystem::last_write_time(known->file)) {
        known = &module;
      }
    }
  }
  return modules;
}

// Estimates a module's source files, for a module that does not list them.
std::vector<FileRead> filesWithFunctions(const Unit& unit, std::filesystem::file_time_type builtAt) {
  std::set<std::string> files{unit.source};
  for (const Function& function : unit.functions) files.insert(function.file);
  std::vector<FileRead> read;
  for (const std::string& file : files) {
    // A file that is newer than the binary may not be what was compiled. The digest 0 marks it as changed.
    std::error_code ignored;
    const bool isNewer = std::filesystem::last_write_time(file, ignored) > builtAt;
    read.push_back({file, isNewer ? 0 : digestOfFile(file)});
  }
  return read;
}

}  // namespace

IndexedFile indexModule(store::Workspace& workspace, const KeptModule& module,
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
  IndexedFile outcome = describe(workspace, bitcode, source, {}, digest);
  if (outcome.unit) workspace.cache(store::CacheKind::Description, key, wire::encode(*outcome.unit));
  return outcome;
}

std::vector<IndexedFile> indexBinaries(store::Workspace& workspace, std::span<const Binary> binaries,
                                       std::span<const store::Move> moves, unsigned jobs) {
  const std::vector<const KeptModule*> modules = distinctModules(binaries);
  std::vector<IndexedFile> outcomes(modules.size());
  const host::ScratchFolder scratch;
  host::Progress progress("Indexing", modules.size());
  host::forEach(modules.size(), jobs, [&](std::size_t item, unsigned lane) {
    const KeptModule& module = *modules[item];
    IndexedFile& outcome = outcomes[item];
    outcome = indexModule(workspace, module, scratch / (std::to_string(lane) + ".bc"));
    outcome.flags = module.flags;
    outcome.filesRead = module.filesRead;
    if (outcome.unit) {
      for (Function& function : outcome.unit->functions) applyMoves(moves, function.file);
      if (module.filesRead.empty())
        outcome.filesRead = filesWithFunctions(*outcome.unit, std::filesystem::last_write_time(module.file));
    }
    progress.advance();
  });

  auto holders = binariesByModule(binaries);
  for (IndexedFile& outcome : outcomes) {
    if (!outcome.unit) continue;
    const std::set<std::string>& files = holders[outcome.unit->digest];
    outcome.unit->linkedInto.assign(files.begin(), files.end());
  }
  return outcomes;
}

}  // namespace saber::instrument
