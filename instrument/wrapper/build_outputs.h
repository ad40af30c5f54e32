// Which of the files that builds have made still stand for the project.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "instrument/index/binary.h"

namespace saber::instrument {

using FileSet = std::set<std::string>;

// Objects and archives that were written since `time`. No wrapper sees those that ar makes or ccache
// restores.
FileSet objectsWrittenSince(const std::filesystem::path& folder, std::filesystem::file_time_type time);

// Reads those that exist and hold modules, in order of path. Leaves out what belongs to a deleted source, and
// an archive or program of an earlier build whose objects have been compiled anew. Says in `notes` what was
// damaged.
std::vector<Binary> currentBinaries(const FileSet& earlier, const FileSet& fresh,
                                    std::span<const store::Move> moves, std::vector<std::string>& notes);

}  // namespace saber::instrument
