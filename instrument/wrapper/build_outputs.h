// Finds the objects, archives and programs that `saber build` should index. It combines the outputs of this
// build with those of earlier builds, and drops the outdated ones.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "instrument/index/binary.h"

namespace saber::instrument {

using FileSet = std::set<std::string>;

// Returns the objects and archives that were written since `time`. This search is needed because no compiler
// wrapper sees the files that ar makes or ccache restores.
FileSet objectsWrittenSince(const std::filesystem::path& folder, std::filesystem::file_time_type time);

// Reads the files that still exist and hold embedded bitcode, in order of path. Leaves out the objects of
// deleted sources, and any archive or program of an earlier build whose objects have been recompiled. Reports
// damaged files in `notes`.
std::vector<Binary> currentBinaries(const FileSet& earlier, const FileSet& fresh,
                                    std::span<const store::Move> moves, std::vector<std::string>& notes);

}  // namespace saber::instrument
