#include "instrument/index/first_origin.h"

#include <algorithm>
#include <map>
#include <set>

#include "host/files.h"
#include "host/paths.h"
#include "instrument/index/assemble.h"
#include "instrument/index/code_files.h"
#include "instrument/index/moves.h"
#include "instrument/index/paths.h"
#include "instrument/index/relocation.h"
#include "store/sources.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// Only the files that define functions were stored.
std::vector<store::InputFile> storedInputs(const store::Workspace& workspace, const CodeBase& codeBase) {
  std::map<std::string, std::set<std::uint32_t>> readers;
  for (std::uint32_t unit = 0; unit < codeBase.units.size(); ++unit) {
    for (const Function& function : codeBase.units[unit].functions) readers[function.file].insert(unit);
  }
  std::vector<store::InputFile> inputs;
  for (const auto& [file, units] : readers) {
    if (const auto text = store::keptSource(workspace, codeBase.name, file))
      inputs.push_back({file, host::digest(*text), {units.begin(), units.end()}});
  }
  return inputs;
}

// Returns the folder that held the workspace when it was indexed. If the workspace is now near none of its
// code bases, the checkout may have moved. The old place is then taken to be the nearest folder above the
// root whose relative path to a source also leads to a file from the new place.
fs::path earlierParentOf(const store::Workspace& workspace, const CodeBase& codeBase) {
  const fs::path parent = parentOf(workspace);
  for (const CodeBase& other : workspace.codeBases()) {
    const auto origin = store::originOf(workspace, other.name);
    const bool hasMoved = origin && !origin->moves.empty();
    if (!hasMoved && (host::isWithin(other.root, parent) || host::isWithin(parent, other.root)))
      return parent;
  }
  for (fs::path folder = codeBase.root; folder.has_relative_path(); folder = folder.parent_path()) {
    const auto isThere = [&](const Unit& unit) {
      return host::isWithin(unit.source, folder) &&
             inodeOf(parent / fs::path(unit.source).lexically_relative(folder)) != 0;
    };
    if (std::ranges::any_of(codeBase.units, isThere)) return folder;
  }
  return parent;
}

}  // namespace

store::Origin firstOriginOf(const store::Workspace& workspace, const CodeBase& codeBase) {
  const store::PartialOrigin known = store::partialOriginOf(workspace, codeBase.name);
  const bool isLinked =
      std::ranges::any_of(codeBase.units, [](const Unit& unit) { return !unit.linkedInto.empty(); });
  const bool isBuilt = !workspace.buildOutputs(codeBase.name).empty();
  store::Origin origin{.method = isBuilt    ? store::IndexMethod::Build
                                 : isLinked ? store::IndexMethod::Paths
                                            : store::IndexMethod::UnitFlags,
                       .hasDefaultName = codeBase.name == codeBaseName("", codeBase.root),
                       .hasBinaries = isLinked,
                       .paths = known.paths,
                       .directory = codeBase.root,
                       .workspaceParent = earlierParentOf(workspace, codeBase),
                       .inputs = storedInputs(workspace, codeBase),
                       .watchedFolders = {codeBase.root}};
  // Files that were written after indexing may be new, so they are not listed. If the checkout was copied,
  // the original still has the true times.
  fs::path root = codeBase.root;
  if (inodeOf(root) == 0) root = parentOf(workspace) / root.lexically_relative(origin.workspaceParent);
  for (const fs::path& file : findCodeFiles(root).own) {
    std::error_code ignored;
    if (fs::last_write_time(file, ignored) <= known.indexedAt)
      origin.codeFiles.push_back(codeBase.root / file.lexically_relative(root));
  }
  std::ranges::sort(origin.codeFiles);
  return origin;
}

}  // namespace saber::instrument
