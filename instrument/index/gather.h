// Turns the outcomes of compiling into a code base, and stores it with its sources, flags and origin.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "instrument/index/describe.h"
#include "instrument/index/index.h"
#include "store/origin.h"

namespace saber::instrument {

// `name`, or the default for a code base at `root`. Throws InputError if functions could not be named by it.
std::string codeBaseName(const std::string& name, const std::filesystem::path& root);

// What is known of a code base before its files are compiled.
struct CodeBasePlan {
  std::string name;
  std::filesystem::path root;
  store::Origin origin;  // how it is indexed, and the files and folders to watch besides those that are read
  // The code files that were there when its build last listed its sources, if that was not just now.
  std::optional<std::vector<std::string>> earlierFiles;
  std::filesystem::file_time_type started = std::filesystem::file_time_type::clock::now();
};

// Stores nothing if the code base has no units.
Indexed gather(store::Workspace& workspace, CodeBasePlan plan, std::vector<Outcome> outcomes);

}  // namespace saber::instrument
