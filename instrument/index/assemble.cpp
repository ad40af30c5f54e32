#include "instrument/index/assemble.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/copies.h"
#include "core/error.h"
#include "core/text.h"
#include "instrument/index/relocation.h"
#include "instrument/index/watching.h"
#include "store/database.h"
#include "store/sources.h"
#include "store/unit_flags.h"

namespace saber::instrument {

std::string codeBaseName(const std::string& name, const std::filesystem::path& root) {
  if (name.find(':') != std::string::npos) {
    throw InputError(
        fmt::format("the name '{}' has a colon, which would make NAME:function ambiguous; "
                    "choose another",
                    name));
  }
  if (!name.empty()) return name;
  std::string folder = root.has_filename() ? root.filename() : "root";
  std::ranges::replace(folder, ':', '-');
  return folder;
}

Indexed assembleCodeBase(store::Workspace& workspace, CodeBaseSetup setup,
                         std::vector<IndexedFile> outcomes) {
  // Several compilations of one source keep their given order, which does not depend on the checkout's path.
  std::vector<IndexedFile*> ordered;
  for (IndexedFile& outcome : outcomes) ordered.push_back(&outcome);
  std::ranges::sort(ordered, {}, [](const IndexedFile* outcome) {
    return std::pair(std::string_view(outcome->source), outcome);
  });

  Indexed indexed{.codeBase = {.name = std::move(setup.name), .root = setup.root},
                  .origin = std::move(setup.origin)};
  std::vector<const IndexedFile*> ofUnits;
  std::set<std::pair<std::string_view, Hash>> seen;
  std::set<std::string> dropped;
  store::FlagsByDigest flags;
  for (IndexedFile* outcome : ordered) {
    dropped.insert(outcome->droppedFlags.begin(), outcome->droppedFlags.end());
    if (!seen.emplace(outcome->source, outcome->unit ? outcome->unit->digest : 0).second) continue;
    if (outcome->unit) {
      flags[outcome->unit->digest] = std::move(outcome->flags);
      indexed.codeBase.units.push_back(std::move(*outcome->unit));
      indexed.unchanged += outcome->wasCached;
      ofUnits.push_back(outcome);
    } else {
      indexed.codeBase.failures.push_back({outcome->source, outcome->error});
    }
  }
  removeUnusedCopies(indexed.codeBase.units);
  if (!dropped.empty()) {
    indexed.notes.push_back("left out flags that clang does not take: " +
                            join(std::vector(dropped.begin(), dropped.end()), " "));
  }
  store::Origin& origin = indexed.origin;
  origin.workspaceParent = parentOf(workspace);
  origin.root = setup.root;
  origin.rootInode = inodeOf(setup.root);
  for (const FailedFile& failure : indexed.codeBase.failures) origin.watchedFiles.push_back(failure.file);
  watchInputs(origin, ofUnits);
  recordFileState(origin, indexed.codeBase, setup.started,
                  setup.earlierFiles ? &*setup.earlierFiles : nullptr);

  if (!indexed.codeBase.units.empty()) {
    // Use one transaction: new functions with the sources or flags of an earlier run would point to the wrong
    // lines.
    store::Transaction transaction(workspace.database());
    workspace.put(indexed.codeBase);
    store::keepSources(workspace, indexed.codeBase);
    store::putUnitFlags(workspace, indexed.codeBase.name, flags);
    store::putOrigin(workspace, indexed.codeBase.name, origin);
    transaction.commit();
  }
  return indexed;
}

}  // namespace saber::instrument
