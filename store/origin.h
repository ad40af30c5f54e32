// Stores the origin of each code base (an indexed project): the command options and the files that it was
// indexed from, with their hashes. saber uses it to notice that sources were edited or moved, and to index
// them again in the same way. A unit is one compiled source file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/workspace.h"

namespace saber::store {

// A folder that was renamed, moved or copied. Both paths are absolute.
struct Move {
  std::string from;
  std::string to;
};

// A source or header of the project that was read when some units were compiled.
struct InputFile {
  std::string path;
  Hash digest = 0;                   // of its text when it was compiled
  std::vector<std::uint32_t> units;  // indexes into CodeBase::units
};

// The numeric values are stored in workspaces, so add new ones at the end.
enum class IndexMethod : std::uint8_t {
  Paths,      // `saber index` or `saber detect PATH`
  Build,      // `saber build`
  UnitFlags,  // format 1 did not store the method, so each unit is compiled with its stored flags
};

// All paths are absolute.
struct Origin {
  IndexMethod method = IndexMethod::Paths;
  bool hasDefaultName = true;      // the user did not name the code base, so it is named after its folder
  bool hasBinaries = false;        // whether any of `paths` is a binary
  std::vector<std::string> paths;  // the paths that the user named
  std::string compileDatabase;     // empty if there is none
  std::vector<std::string> flags;
  std::string directory;  // where saber ran, which the flags are relative to

  // Where the folder that holds the workspace and the code base's own folder were. These detect a move.
  std::string workspaceParent;
  std::string root;
  std::uint64_t rootInode = 0;
  std::vector<Move> moves;  // oldest first. Binaries and compile databases may still hold the old paths.

  // These detect edits.
  std::vector<InputFile> inputs;
  std::vector<std::string> watchedFiles;    // besides the inputs: system headers, binaries, response files
  std::vector<std::string> watchedFolders;  // searched for sources and headers
  std::vector<std::string> codeFiles;       // the sources and headers that were in them; sorted
  // Sources that have appeared since the build last listed its files.
  std::vector<std::string> unbuiltSources;
  Hash compileDatabaseDigest = 0;
  // A hash of the sizes and times of the files above. While it stays the same, their contents need not be
  // read again. It is 0 if the last check found that the index was out of date.
  Hash stamp = 0;
};

// The code base must be in the workspace.
void putOrigin(Workspace& workspace, std::string_view codeBase, const Origin& origin);

// Returns nothing if the code base was stored without an origin. Throws Damaged.
std::optional<Origin> originOf(const Workspace& workspace, std::string_view codeBase);

// Returns the origins by code base name, and skips damaged ones. Indexing uses this, because it is what
// repairs the damage and so must not fail on it.
std::map<std::string, Origin> undamagedOrigins(const Workspace& workspace);

// What a workspace of format 1 stores instead of an origin.
struct PartialOrigin {
  std::vector<std::string> paths;
  std::filesystem::file_time_type indexedAt;
};
PartialOrigin partialOriginOf(const Workspace& workspace, std::string_view codeBase);

}  // namespace saber::store
