#include "instrument/refresh/refresh.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "instrument/index/paths.h"
#include "instrument/index/relocation.h"
#include "instrument/index/watching.h"
#include "instrument/refresh/outdated.h"
#include "instrument/wrapper/build.h"
#include "store/database.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;
using store::Origin;

bool isUpToDate(const Origin& origin) {
  return origin.stamp != 0 && scanFiles(origin, fs::file_time_type::clock::now()).stamp == origin.stamp;
}

// Returns nothing if what the code base was indexed from is gone.
std::optional<Indexed> indexedAgain(store::Workspace& workspace, const CodeBase& codeBase,
                                    const Origin& origin, unsigned jobs) {
  if (origin.method == store::IndexMethod::Build)
    return indexBuildOutputsAgain(workspace, codeBase, origin, jobs);
  try {
    return indexAgain(workspace, codeBase, origin, jobs);
  } catch (const MissingInput&) {
    return std::nullopt;
  }
}

bool hasSameUnits(const CodeBase& left, const CodeBase& right) {
  return std::ranges::equal(left.units, right.units, {}, &Unit::digest, &Unit::digest);
}

// Updates `codeBase` and `origin`, and their copies in the workspace.
void bringUpToDate(store::Workspace& workspace, CodeBase& codeBase, Origin& origin, unsigned jobs,
                   std::vector<std::string>& notes) {
  const auto started = fs::file_time_type::clock::now();
  if (std::optional<Indexed> indexed = indexedAgain(workspace, codeBase, origin, jobs)) {
    if (!hasSameUnits(codeBase, indexed->codeBase))
      notes.push_back(
          fmt::format("the sources of {} have changed or moved, so it was indexed again", codeBase.name));
    codeBase = std::move(indexed->codeBase);
    origin = std::move(indexed->origin);
    return;
  }
  const std::vector<std::string> earlierFiles = origin.codeFiles;
  recordFileState(origin, codeBase, started, &earlierFiles);
  store::putOrigin(workspace, codeBase.name, origin);
}

Origin storedOrigin(const store::Workspace& workspace, const std::string& name) {
  auto origin = store::originOf(workspace, name);
  if (!origin) workspace.database().reportDamagedCodeBase(name);
  return std::move(*origin);
}

}  // namespace

CurrentProgram refresh(store::Workspace& workspace, unsigned jobs, std::vector<Indexed> justIndexed) {
  followMoves(workspace);
  std::vector<std::string> notes;
  std::vector<Indexed> all = std::move(justIndexed);
  for (const std::string& name : workspace.codeBaseNames()) {
    if (std::ranges::any_of(all, [&](const Indexed& given) { return given.codeBase.name == name; })) continue;
    std::optional<CodeBase> codeBase = workspace.codeBase(name);
    if (!codeBase) continue;  // another saber has removed it
    Origin origin = storedOrigin(workspace, name);
    if (!isUpToDate(origin)) bringUpToDate(workspace, *codeBase, origin, jobs, notes);
    all.push_back({.codeBase = std::move(*codeBase), .origin = std::move(origin)});
  }
  std::ranges::sort(all, {}, [](const Indexed& indexed) { return std::string_view(indexed.codeBase.name); });

  std::map<std::string, std::vector<fs::path>> namedPaths;
  for (const Indexed& indexed : all)
    namedPaths[indexed.codeBase.name].assign(indexed.origin.paths.begin(), indexed.origin.paths.end());
  MarkedProgram marked = markOutdated(std::move(all), notes);
  return {std::move(marked.program), std::move(marked.outdated), std::move(namedPaths), std::move(notes)};
}

std::vector<std::string> refreshStored(store::Workspace& workspace, unsigned jobs) {
  followMoves(workspace);
  const auto isCurrent = [&](const std::string& name) { return isUpToDate(storedOrigin(workspace, name)); };
  if (std::ranges::all_of(workspace.codeBaseNames(), isCurrent)) return {};
  return refresh(workspace, jobs).notes;
}

}  // namespace saber::instrument
