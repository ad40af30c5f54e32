// How each code base was indexed and from which files, so that saber can notice changes and index it again.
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

// A source or header of the project that was compiled into some units.
struct InputFile {
  std::string path;
  Hash digest = 0;                   // of its text when it was compiled
  std::vector<std::uint32_t> units;  // indexes into CodeBase::units
};

// The numbers are stored: add at the end.
enum class IndexMethod : std::uint8_t {
  Paths,      // `saber index` or `saber detect PATH`
  Build,      // `saber build`
  UnitFlags,  // not known, as in a workspace of format 1: each unit is compiled with its stored flags
};

// All paths are absolute.
struct Origin {
  IndexMethod method = IndexMethod::Paths;
  bool hasDefaultName = true;
  bool hasBinaries = false;        // among its paths
  std::vector<std::string> paths;  // that the user named
  std::string compileDatabase;     // or empty
  std::vector<std::string> flags;
  std::string directory;  // where saber ran, which the flags are relative to

  // To notice that the checkout or the code base's folder has moved.
  std::string workspaceParent;
  std::string root;
  std::uint64_t rootInode = 0;
  std::vector<Move> moves;  // oldest first. Binaries and compile databases may still hold the old paths.

  // To notice edits.
  std::vector<InputFile> inputs;
  std::vector<std::string> watchedFiles;    // besides the inputs: system headers, binaries, response files
  std::vector<std::string> watchedFolders;  // searched for sources and headers
  std::vector<std::string> codeFiles;       // the sources and headers that were in them; sorted
  std::vector<std::string>
      unbuiltSources;  // sources that have appeared since the build last listed its files
  Hash compileDatabaseDigest = 0;
  // Of the sizes and times of all those files, at a moment when the code base matched them. 0 if it did not.
  Hash stamp = 0;
};

// The code base must be in the workspace.
void putOrigin(Workspace& workspace, std::string_view codeBase, const Origin& origin);

// Nothing if the code base was stored without one. Throws Damaged.
std::optional<Origin> originOf(const Workspace& workspace, std::string_view codeBase);

// By code base. For indexing, which is the cure for damage and so must not stop at it.
std::map<std::string, Origin> undamagedOrigins(const Workspace& workspace);

// All that a workspace of format 1 has in place of an origin.
struct PartialOrigin {
  std::vector<std::string> paths;
  std::filesystem::file_time_type indexedAt;
};
PartialOrigin partialOriginOf(const Workspace& workspace, std::string_view codeBase);

}  // namespace saber::store
