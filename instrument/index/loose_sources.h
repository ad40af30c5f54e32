// Files and folders that came without a build: what to compile, and how.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "instrument/index/source_indexer.h"

namespace saber::instrument {

// Indexes the sources, and then the headers with code that no source includes. `flags` may be empty.
// `standIn` is where to put an empty config.h for sources whose own has not been generated.
std::vector<Outcome> indexLooseSources(SourceIndexer& indexer, std::span<const std::filesystem::path> paths,
                                       const std::vector<Argument>& flags,
                                       const std::filesystem::path& standIn);

// Whether `indexLooseSources` would find anything there.
bool holdsSources(const std::filesystem::path& folder);

}  // namespace saber::instrument
