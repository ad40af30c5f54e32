// Runs `git` for a query, in a way that neither a hook's environment nor the repository's config can
// redirect.
#pragma once

#include <filesystem>
#include <string>

#include "host/process.h"
#include "instrument/index/flags/words.h"

namespace saber::instrument {

host::Finished runGit(const std::filesystem::path& folder, const Words& arguments, std::string input = {});

}  // namespace saber::instrument
