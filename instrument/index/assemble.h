// The last step of indexing: combines the results of the single source files into one code base (an indexed
// project), and stores it in the workspace with its sources, its flags and the record of how it was indexed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "instrument/index/describe.h"
#include "instrument/index/index.h"
#include "store/origin.h"

namespace saber::instrument {

// Returns `name`, or if that is empty the default name for a code base at `root`. Throws InputError if the
// name has a colon, which would make NAME:function ambiguous.
std::string codeBaseName(const std::string& name, const std::filesystem::path& root);

// What is known of a code base before its files are compiled.
struct CodeBaseSetup {
  std::string name;
  std::filesystem::path root;
  store::Origin origin;  // how it is indexed, and the files and folders to watch besides those that are read
  // The sources and headers that existed when the build last listed its sources. Not set if it has just done
  // so.
  std::optional<std::vector<std::string>> earlierFiles;
  std::filesystem::file_time_type started = std::filesystem::file_time_type::clock::now();
};

// Stores nothing if no file was indexed successfully.
Indexed assembleCodeBase(store::Workspace& workspace, CodeBaseSetup setup, std::vector<IndexedFile> outcomes);

}  // namespace saber::instrument
