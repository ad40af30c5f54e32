#include "instrument/index/relocation.h"

#include <sys/stat.h>

#include <algorithm>

#include "host/paths.h"
#include "instrument/index/first_origin.h"
#include "instrument/index/moves.h"
#include "instrument/index/paths.h"
#include "store/database.h"
#include "store/recordings.h"
#include "store/sources.h"
#include "store/unit_flags.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;
using store::Move;
using store::Origin;

bool findsASource(const Move& move, const CodeBase& codeBase) {
  return std::ranges::any_of(codeBase.units, [&](const Unit& unit) {
    std::string source = unit.source;
    applyMoves({&move, 1}, source);
    std::error_code ignored;
    return source != unit.source && fs::exists(source, ignored);
  });
}

// If only the workspace was moved or copied, no source is found at the new place, and there is no move.
std::optional<Move> checkoutMove(const CodeBase& codeBase, const fs::path& before, const fs::path& now) {
  const auto move = commonMove(before, now, codeBase.root);
  return move && findsASource(*move, codeBase) ? move : std::nullopt;
}

// A renamed folder keeps its inode.
std::optional<Move> folderRename(const CodeBase& codeBase, const Origin& origin) {
  if (inodeOf(codeBase.root) != 0 || !host::isWithin(codeBase.root, origin.workspaceParent))
    return std::nullopt;
  std::optional<Move> found;
  const auto enters = [&](const fs::path& folder) {
    const Move move{codeBase.root, folder};
    if (inodeOf(folder) == origin.rootInode && findsASource(move, codeBase)) found = move;
    return !found && !folder.filename().string().starts_with('.');
  };
  walk(origin.workspaceParent, enters, [](const fs::path&) {});
  return found;
}

void moveRecordings(store::Workspace& workspace, const std::string& codeBase, std::span<const Move> moves) {
  store::Recordings recordings(workspace);
  if (recordings.tests(codeBase).empty()) return;
  std::vector<Recording> all = recordings.all();
  std::erase_if(all, [&](const Recording& recording) { return recording.codeBase != codeBase; });
  for (Recording& recording : all) {
    applyMoves(moves, recording.command.directory);
    applyMoves(moves, recording.command.arguments);
    for (auto& [name, value] : recording.command.environment) applyMoves(moves, value);
  }
  recordings.put(all);
}

void moveOrigin(Origin& origin, const Move& move) {
  const std::span moves(&move, 1);
  for (std::string* path : {&origin.compileDatabase, &origin.directory}) applyMoves(moves, *path);
  for (auto* paths : {&origin.paths, &origin.flags, &origin.watchedFiles, &origin.watchedFolders,
                      &origin.codeFiles, &origin.unbuiltSources}) {
    applyMoves(moves, *paths);
  }
  std::ranges::sort(origin.codeFiles);
  for (store::InputFile& input : origin.inputs) applyMoves(moves, input.path);
  origin.moves.push_back(move);
  origin.stamp = 0;
}

void moveCodeBase(store::Workspace& workspace, CodeBase& codeBase, const Move& move) {
  const std::span moves(&move, 1);
  applyMoves(moves, codeBase.root);
  applyMoves(moves, codeBase.units);
  for (FailedFile& failure : codeBase.failures) applyMoves(moves, failure.file);
  workspace.put(codeBase);

  store::renameKeptSources(workspace, codeBase.name, [&](std::string& file) { applyMoves(moves, file); });
  store::FlagsByDigest flags = store::unitFlags(workspace, codeBase.name);
  for (auto& [digest, words] : flags) applyMoves(moves, words);
  store::putUnitFlags(workspace, codeBase.name, flags);
  std::vector<std::string> outputs = workspace.buildOutputs(codeBase.name);
  applyMoves(moves, outputs);
  workspace.putBuildOutputs(codeBase.name, outputs);
  moveRecordings(workspace, codeBase.name, moves);
}

void follow(store::Workspace& workspace, const std::string& name) {
  store::Transaction transaction(workspace.database());
  std::optional<CodeBase> codeBase = workspace.codeBase(name);
  if (!codeBase) return;  // another saber has removed it
  std::optional<Origin> origin = store::originOf(workspace, name);
  if (!origin) origin = firstOriginOf(workspace, *codeBase);

  const std::string parent = parentOf(workspace);
  std::optional<Move> move = checkoutMove(*codeBase, origin->workspaceParent, parent);
  origin->workspaceParent = parent;
  if (!move) move = folderRename(*codeBase, *origin);
  if (move) {
    moveCodeBase(workspace, *codeBase, *move);
    moveOrigin(*origin, *move);
  }
  origin->root = codeBase->root;
  if (const std::uint64_t inode = inodeOf(codeBase->root)) origin->rootInode = inode;
  store::putOrigin(workspace, name, *origin);
  transaction.commit();
}

}  // namespace

void followMoves(store::Workspace& workspace) {
  for (const std::string& name : workspace.codeBaseNames()) {
    try {
      const std::optional<Origin> origin = store::originOf(workspace, name);
      if (!origin || origin->workspaceParent != parentOf(workspace) || inodeOf(origin->root) == 0)
        follow(workspace, name);
    } catch (const store::Damaged&) {
      // Indexing the code base again repairs it, and must not fail here. Any command that reads it reports
      // the damage.
    }
  }
}

std::optional<Predecessor> predecessorOf(const store::Workspace& workspace, const CodeBaseSetup& setup) {
  std::optional<Predecessor> found;
  const auto isBuilt = [](const Origin& origin) { return origin.method == store::IndexMethod::Build; };
  for (auto& [name, origin] : store::undamagedOrigins(workspace)) {
    if (name == setup.name) return Predecessor{name, std::move(origin)};
    const bool hasSamePaths = origin.paths == setup.origin.paths ||
                              (origin.method == store::IndexMethod::UnitFlags && origin.paths.empty());
    const bool isSame = isBuilt(origin) == isBuilt(setup.origin) && origin.root == setup.root && hasSamePaths;
    if (isSame && !origin.moves.empty() && origin.hasDefaultName && setup.origin.hasDefaultName)
      found = {name, std::move(origin)};
  }
  return found;
}

std::string parentOf(const store::Workspace& workspace) {
  return resolved(workspace.folder()).parent_path();
}

std::uint64_t inodeOf(const fs::path& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace saber::instrument
