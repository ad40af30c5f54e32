// Indexes the LLVM modules found in binaries: turns each into a Unit, or takes the Unit from the cache.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "instrument/index/binary.h"
#include "instrument/index/describe.h"

namespace saber::instrument {

// `bitcode` is the path of a scratch file that this may overwrite. Throws InputError if the binary is
// damaged.
IndexedFile indexModule(store::Workspace& workspace, const KeptModule& module,
                        const std::filesystem::path& bitcode);

// Returns one outcome for each distinct module, in order of first appearance. Fills in `Unit::linkedInto`.
std::vector<IndexedFile> indexBinaries(store::Workspace& workspace, std::span<const Binary> binaries,
                                       std::span<const store::Move> moves, unsigned jobs);

}  // namespace saber::instrument
