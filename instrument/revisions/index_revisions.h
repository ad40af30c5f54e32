// Indexes the two revisions that `saber diff` compares, with the same flags, as two code bases. They are not
// stored in the workspace, but their compilations are cached there. A file that is the same in both
// revisions, with all that it includes, is compiled once.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "instrument/revisions/build_settings.h"
#include "instrument/revisions/revision.h"
#include "store/unit_flags.h"

namespace saber::instrument {

struct IndexedRevisions {
  // The old one, then the new one, or none if no source was edited. All their paths are in the home folder
  // of the RevisionPair. Their `failures` are the files that the edit may affect and that do not compile in
  // that revision. Neither has a unit for such a file.
  std::vector<CodeBase> codeBases;
  // Where each revision's files can be read.
  std::array<std::filesystem::path, 2> folders;
  store::FlagsByDigest flags;  // for a unit of both revisions, those of the new one
};

IndexedRevisions indexRevisions(store::Workspace& workspace, const RevisionPair& revisions,
                                const GivenFlags& given, unsigned jobs);

}  // namespace saber::instrument
