// Describes the modules that binaries hold, unless the workspace knows them.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "instrument/index/binary.h"
#include "instrument/index/describe.h"

namespace saber::instrument {

// `bitcode` is a scratch file. Throws InputError if the binary is damaged.
Outcome indexModule(store::Workspace& workspace, const KeptModule& module,
                    const std::filesystem::path& bitcode);

// One outcome for each different module, in order of first appearance, with `linkedInto` filled.
std::vector<Outcome> indexBinaries(store::Workspace& workspace, std::span<const Binary> binaries,
                                   std::span<const store::Move> moves, unsigned jobs);

}  // namespace saber::instrument
