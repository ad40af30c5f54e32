// How tests, generated code and vendored code are told from a project's own.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "similarity/scope/comments.h"
#include "similarity/settings.h"

namespace saber::scope {

using similarity::Exclusion;

// By its name, or because a build system has made it.
std::optional<Exclusion> kindOfFolder(const std::filesystem::path& folder);

// The kinds of each folder on the way from `top` down to `file`, and then those of the file's name.
std::vector<Exclusion> kindsOfPath(const std::filesystem::path& file, const std::filesystem::path& top);

// Whether the comments that open a file say that a tool wrote it.
bool saysItIsGenerated(const Comments& comments);

}  // namespace saber::scope
