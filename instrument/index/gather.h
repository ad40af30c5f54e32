#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "instrument/index/describe.h"
#include "instrument/index/index.h"

namespace saber::instrument {

// `name`, or the default for a code base at `root`. Throws InputError if functions could not be named by it.
std::string codeBaseName(const std::string& name, const std::filesystem::path& root);

// Makes a code base of the outcomes, and puts it into the workspace unless it has no units.
Indexed gather(store::Workspace& workspace, std::string name, const std::filesystem::path& root,
               std::vector<Outcome> outcomes);

}  // namespace saber::instrument
