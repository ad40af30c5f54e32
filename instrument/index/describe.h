// The indexing step that follows compilation. It runs `saber-ir describe` on the LLVM bitcode of one source
// file to get a Unit, the description of the file's functions, globals and types, and stores the bitcode in
// the workspace.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/unit.h"
#include "instrument/index/compilation.h"
#include "instrument/index/templates/protocol.h"
#include "store/workspace.h"

namespace saber::instrument {

struct FileRead {
  std::string path;  // absolute
  Hash digest = 0;   // of its text when it was compiled

  bool operator==(const FileRead&) const = default;
  SABER_SERIALIZE(path, digest)
};

// The result of indexing one source file.
struct IndexedFile {
  std::string source;
  std::optional<Unit> unit;
  std::string error;  // if there is no unit
  bool wasCached = false;
  bool lacksHeader = false;
  std::vector<FileRead> filesRead;  // including the source
  std::vector<std::string> droppedFlags;
  std::vector<std::string> flags;  // the flags that it was compiled with, as `portableFlags` returns them
  std::vector<TemplateFunction> templates;  // those that the user's files define, if saber compiled it
  Compilation compilation;                  // how to compile it again, with only the dialect that worked
};

// Copies of a source in two folders have the same bitcode, but need flags of their own. So the path counts
// too.
Hash unitDigest(const std::string& source, std::string_view bitcode);

// Has saber-ir describe a module, and stores its pruned bitcode in the workspace, under `digest` if one is
// given. Writes temporary files beside `bitcode`. `flags` are the portable flags that it was compiled with.
IndexedFile describe(store::Workspace& workspace, const std::filesystem::path& bitcode,
                     const std::string& source, const std::vector<std::string>& flags,
                     std::optional<Hash> digest = {});

}  // namespace saber::instrument
