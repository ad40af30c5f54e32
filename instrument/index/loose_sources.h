// Files and folders that came without a build: what to compile, and how.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "instrument/index/source_indexer.h"

namespace saber::instrument {

struct LooseOptions {
  std::vector<Argument> flags;      // may be empty
  std::filesystem::path directory;  // that the flags are relative to
  std::filesystem::path standIn;    // where to put an empty config.h for sources whose own was not generated
};

struct LooseOutcomes {
  std::vector<Outcome> outcomes;   // an unreadable folder has one too
  std::size_t ignoredSources = 0;  // left out because Git ignores them
};

// Indexes the sources, and then the headers with code that no source includes.
LooseOutcomes indexLooseSources(SourceIndexer& indexer, std::span<const std::filesystem::path> paths,
                                const LooseOptions& options);

}  // namespace saber::instrument
