// Indexes "loose" sources: files and folders that come without a build system or a compile database. It
// decides which files to compile, and guesses their language, standard and include folders.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "instrument/index/source_indexer.h"

namespace saber::instrument {

struct LooseOptions {
  std::vector<Argument> flags;          // may be empty
  std::filesystem::path directory;      // the folder that the flags are relative to
  std::filesystem::path standInFolder;  // for the headers that the build has not generated
};

struct LooseOutcomes {
  std::vector<IndexedFile> outcomes;  // an unreadable folder has one too
  std::size_t ignoredSources = 0;     // left out because Git ignores them
};

// Indexes the sources, and then the headers with code that no source includes.
LooseOutcomes indexLooseSources(SourceIndexer& indexer, std::span<const std::filesystem::path> paths,
                                const LooseOptions& options);

}  // namespace saber::instrument
