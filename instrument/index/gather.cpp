#include "instrument/index/gather.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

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

Indexed gather(store::Workspace& workspace, CodeBasePlan plan, std::vector<Outcome> outcomes) {
  // Variants of one source stay in the order that they came in, which does not depend on the checkout's path.
  std::vector<Outcome*> ordered;
  for (Outcome& outcome : outcomes) ordered.push_back(&outcome);
  std::ranges::sort(ordered, {}, [](const Outcome* outcome) {
    return std::pair(std::string_view(outcome->source), outcome);
  });

  Indexed indexed{.codeBase = {.name = std::move(plan.name), .root = plan.root},
                  .origin = std::move(plan.origin)};
  std::vector<const Outcome*> ofUnits;
  std::set<std::pair<std::string_view, Hash>> seen;
  std::set<std::string> dropped;
  store::FlagsByDigest flags;
  for (Outcome* outcome : ordered) {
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
  if (!dropped.empty()) {
    indexed.notes.push_back("left out flags that clang does not take: " +
                            join(std::vector(dropped.begin(), dropped.end()), " "));
  }
  store::Origin& origin = indexed.origin;
  origin.workspaceParent = parentOf(workspace);
  origin.root = plan.root;
  origin.rootInode = inodeOf(plan.root);
  for (const FailedFile& failure : indexed.codeBase.failures) origin.watchedFiles.push_back(failure.file);
  watchInputs(origin, ofUnits);
  recordFileState(origin, indexed.codeBase, plan.started, plan.earlierFiles ? &*plan.earlierFiles : nullptr);

  if (!indexed.codeBase.units.empty()) {
    // Functions with the sources or the flags of an earlier run would be on the wrong lines.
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
